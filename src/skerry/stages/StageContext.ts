//!native
//!optimize 2
import { refuseDot, refuseThird, withColonCheck } from "../core/Methods";
import { expectName, findName, keysOf, show } from "../core/Names";
import { text } from "../core/Readers";
import { createField } from "../grid/Field";
import { createRng } from "../noise/Rng";
import { allSurfaces, type StageSpec } from "../recipe/Recipe";
import { LAYER_LIST, LAYERS, NO_WATER, type StoredLayer } from "./shared/LayerList";
import { namedNoise, type RawContext } from "./shared/RawContext";
import { readFeature, type StageFeature } from "./StageFeatures";

/** One layer of the cells that a stage is making. */
export interface StageLayer {
	/** Past the last cell, the nearest cell's value. */
	get(x: number, z: number): number;
	set(x: number, z: number, value: number): void;
}

/** All that a stage may use. Coordinates are cells, and heights are studs above the world's origin. */
export interface StageContext {
	/** The cells to make, both ends included: the whole map, or one region of an endless world. */
	readonly minX: number;
	readonly minZ: number;
	readonly maxX: number;
	readonly maxZ: number;
	readonly cellSize: number;
	readonly seaLevel: number;
	/** One of the stage's `params` in the recipe. */
	param<T extends number | string | boolean = number>(name: string): T;
	/** One of the recipe's `noises`. */
	noise(name: string): (x: number, z: number) => number;
	/** "height", "water", "river", "moisture", "temperature", "biome", "surface", or one that a stage has added. */
	layer(name: string): StageLayer;
	/** A new layer of zeros, which later stages and `world.layer` can read. */
	addLayer(name: string): StageLayer;
	/** The number that stands for a surface or biome in the "surface" layer. */
	surface(name: string): number;
	/** Adds a feature, which `world.features` then lists. */
	addFeature(feature: StageFeature): void;
	/** From 0 up to 1, fixed by the seed and the region. */
	random(): number;
	/** Visits every cell, and yields when the frame's budget is spent. */
	forEachCell(visit: (x: number, z: number) => void): void;
	/** Call this every row or so in loops of your own. */
	pace(): void;
}

/** A step of generation. It keeps no state between calls. */
export type Stage = (context: StageContext) => void;

function stageLayer({ recipe, region }: RawContext, name: string): StageLayer {
	const { x0, z0, width } = region;
	const kind = region.added.has(name) ? "float" : LAYERS[name as StoredLayer].storage;
	const data = region.added.get(name) ?? region[name as StoredLayer];
	const limits: Record<string, number> = {
		river: 2,
		biome: recipe.biomes.size(),
		surface: allSurfaces(recipe).size(),
	};
	const isFloat = kind === "float";
	const isShare = kind === "share";
	const isWater = name === "water";
	const limit = limits[name];
	const last = width - 1;
	// These run for each cell, so they check their receiver themselves, which saves a call.
	const layer: StageLayer = {
		get(x, z, third?: unknown) {
			if (!rawequal(this, layer)) refuseDot("get");
			if (third !== undefined && typeIs(third, "number")) refuseThird("get");
			const index = math.clamp(math.round(z) - z0, 0, last) * width + math.clamp(math.round(x) - x0, 0, last);
			return isFloat ? buffer.readf32(data, 4 * index) : buffer.readu8(data, index) / (isShare ? 255 : 1);
		},
		set(x, z, value) {
			if (!rawequal(this, layer)) refuseDot("set");
			const [column, row] = [x - x0, z - z0];
			if (!(column >= 0 && column < width && row >= 0 && row < width) || x % 1 !== 0 || z % 1 !== 0) {
				error(`it set "${name}" at ${x}, ${z}, which is not one of its cells`, 0);
			}
			const isNumber = typeIs(value, "number") && (math.abs(value) < 1e38 || (isWater && value === NO_WATER));
			if (!isNumber || (!isFloat && !isShare && (value % 1 !== 0 || value < 0 || value >= limit))) {
				error(`it set "${name}" to ${show(value)} at ${x}, ${z}`, 0);
			}
			const index = row * width + column;
			if (isFloat) buffer.writef32(data, 4 * index, value);
			else buffer.writeu8(data, index, isShare ? math.round(255 * math.clamp(value, 0, 1)) : value);
		},
	};
	return layer;
}

/** Remembers what a name stands for, as a stage may look it up for each cell. */
function remembering<T>(lookUp: (name: string) => T): (name: string) => T {
	const known = new Map<string, T>();
	return (name) => {
		const value = known.get(name) ?? lookUp(name);
		known.set(name, value);
		return value;
	};
}

export function createStageContext(context: RawContext, { params = {} }: StageSpec): StageContext {
	const { recipe, region, pace } = context;
	const { x0, z0, width } = region;
	const rng = createRng(context.seed);
	const [stored, reserved]: string[][] = [[], []];
	for (const [name, { storage, isReserved, publicName }] of LAYER_LIST) {
		if (storage !== undefined) stored.push(name);
		if (isReserved) reserved.push(name, publicName ?? name);
	}
	stored.sort();
	const surfaceNames = allSurfaces(recipe).map(({ name }) => name);
	const paramOf = remembering((name) => params[expectName(name, keysOf(params), "The parameter")]);
	const noiseOf = remembering((name) => namedNoise(recipe, name));
	const layerOf = remembering((name) =>
		stageLayer(context, expectName(name, [...keysOf(region.added), ...stored], "The layer")),
	);
	const surfaceOf = remembering((name) => surfaceNames.indexOf(expectName(name, surfaceNames, "The surface")));
	return withColonCheck<StageContext>({
		minX: x0,
		minZ: z0,
		maxX: x0 + width - 1,
		maxZ: z0 + width - 1,
		cellSize: recipe.cellSize,
		seaLevel: recipe.seaLevel,
		param<T>(name: string) {
			return paramOf(name) as T;
		},
		noise(name) {
			return noiseOf(name);
		},
		layer(name) {
			return layerOf(name);
		},
		addLayer(typed) {
			const name = text(typed, "A layer's name");
			if (findName(name, [...keysOf(region.added), ...reserved]) !== undefined) {
				error(`there is a layer named "${name}" already`, 0);
			}
			region.added.set(name, createField(width, pace).data);
			return stageLayer(context, name);
		},
		surface(name) {
			return surfaceOf(name);
		},
		addFeature(feature) {
			region.features.push(readFeature(context, feature));
		},
		random() {
			return rng();
		},
		forEachCell(visit) {
			for (const z of $range(z0, z0 + width - 1)) {
				for (const x of $range(x0, x0 + width - 1)) {
					visit(x, z);
					if (x % 64 === 0) pace();
				}
				pace();
			}
		},
		pace() {
			pace();
		},
	});
}
