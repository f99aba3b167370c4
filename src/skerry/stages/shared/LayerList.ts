//!native
//!optimize 2

export const NO_WATER = -math.huge;

export interface LayerDescription {
	/**
	 * How a region stores it: as floats, as bytes that stand for 0 to 1, or as bytes that count. A layer without storage
	 * is worked out from the others when it is read, and stages cannot see it.
	 */
	readonly storage?: "float" | "share" | "index";
	/** What each cell holds before the first stage, as it is stored. */
	readonly initial?: number;
	/** Its name in `world.layerNames()`, where that differs. */
	readonly publicName?: string;
	/**
	 * True if a user's stage may not add a layer of this name. Never set it on a new layer: a game may be using that name
	 * already, and its own layer then hides ours.
	 */
	readonly isReserved?: boolean;
}

/** Every built-in layer. */
export const LAYERS = {
	/** Studs above the world's origin. */
	height: { storage: "float", isReserved: true },
	/** The level of a lake or river, or NO_WATER. */
	water: { storage: "float", initial: NO_WATER, isReserved: true },
	/** 1 in a river. */
	river: { storage: "index", isReserved: true },
	moisture: { storage: "share", initial: 128, isReserved: true },
	temperature: { storage: "share", initial: 170, isReserved: true },
	/** An index into the recipe's biomes. */
	biome: { storage: "index", publicName: "biomes", isReserved: true },
	/** An index into the recipe's surfaces followed by its biomes. */
	surface: { storage: "index", isReserved: true },
	land: { isReserved: true },
	elevation: { isReserved: true },
	final: { isReserved: true },
	slope: {},
} as const satisfies Record<string, LayerDescription>;

export type LayerName = keyof typeof LAYERS;
export type StoredLayer = {
	[Name in LayerName]: (typeof LAYERS)[Name] extends { storage: string } ? Name : never;
}[LayerName];

export const LAYER_LIST = LAYERS as unknown as ReadonlyMap<LayerName, LayerDescription>;

export function readStored(data: buffer, storage: LayerDescription["storage"], index: number): number {
	if (storage === "float") return buffer.readf32(data, 4 * index);
	return buffer.readu8(data, index) / (storage === "share" ? 255 : 1);
}
