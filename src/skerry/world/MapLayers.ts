//!native
//!optimize 2
import { findName, keysOf } from "../core/Names";
import { LAYER_LIST, LAYERS, readStored, type LayerName, type StoredLayer } from "../stages/shared/LayerList";
import type { Region } from "../stages/shared/Region";
import { indexIn } from "./Ground";
import type { Land } from "./Land";

/** A layer's value in a cell, and its colour on a map as 0xRRGGBB. */
export interface CellLayer {
	readonly value: (region: Region, x: number, z: number) => number | undefined;
	readonly rgb: (region: Region, x: number, z: number) => number;
}

const [WHITE, BLACK] = [0xffffff, 0x000000];
const [SHALLOWS, DEEPS, FRESH] = [0x6fc6cf, 0x17497c, 0x3f8fbf];

function blend(from: number, to: number, share: number): number {
	const t = math.clamp(share, 0, 1);
	const red = math.round((from >>> 16) + ((to >>> 16) - (from >>> 16)) * t);
	const green = math.round(((from >>> 8) & 255) + (((to >>> 8) & 255) - ((from >>> 8) & 255)) * t);
	return 65_536 * red + 256 * green + math.round((from & 255) + ((to & 255) - (from & 255)) * t);
}

const parseHex = (hex: string): number => tonumber(hex, 16)!;

/** How to read and colour each layer of a world, by its public name. A user's layer hides a built-in one of its name. */
export function mapLayers(land: Land, addedLayers: ReadonlySet<string>): Map<string, CellLayer> {
	const { recipe } = land;
	const { seaLevel, colors } = recipe;
	const waterLight = parseHex(colors.waterLight);
	const waterDark = parseHex(colors.waterDark);
	const [landLight, landDark, cold, hot] = [colors.landLight, colors.landDark, colors.cold, colors.hot].map(parseHex);
	const surfaceColors = land.ground.surfaces.map(({ color }) => parseHex(color));
	const biomeColors = recipe.biomes.map(({ mapColor, color }) => parseHex(mapColor ?? color));

	type Read = (region: Region, x: number, z: number) => number;
	const stored =
		(name: StoredLayer): Read =>
		(region, x, z) =>
			readStored(region[name], LAYERS[name].storage, indexIn(region, x, z));
	const height: Read = (region, x, z) => land.ground.height(region, x, z);
	/** Studs of water over the cell; not positive on dry land. */
	const depth: Read = (region, x, z) => land.ground.waterLevel(region, x, z) - height(region, x, z);
	const deepness: Read = (region, x, z) => depth(region, x, z) / math.max(seaLevel - recipe.seabed, 1);
	const elevation: Read = (region, x, z) =>
		math.max(height(region, x, z) - seaLevel, 0) / math.max(recipe.ceiling - seaLevel, 1);
	const relief: Read = (region, x, z) => math.sqrt(elevation(region, x, z));
	const water: Read = (region, x, z) => blend(waterLight, waterDark, deepness(region, x, z));
	const surface: Read = (region, x, z) => land.ground.surface(region, x, z);
	const [moisture, temperature, biome, river] = (["moisture", "temperature", "biome", "river"] as const).map(stored);
	const biomeColor: Read = (region, x, z) => biomeColors[biome(region, x, z)] ?? surfaceColors[surface(region, x, z)];
	const onLand =
		(dry: Read, wet: Read = () => WHITE): Read =>
		(region, x, z) =>
			(depth(region, x, z) > 0 ? wet : dry)(region, x, z);

	const final = onLand((region, x, z) => blend(biomeColor(region, x, z), landDark, relief(region, x, z)), water);
	const seenThroughWater: Read = (region, x, z) => {
		if (land.ground.freshWater(region, x, z) > -math.huge)
			return blend(SHALLOWS, FRESH, 0.45 + depth(region, x, z) / 8);
		const share = deepness(region, x, z);
		return blend(
			surfaceColors[surface(region, x, z)],
			blend(SHALLOWS, DEEPS, math.sqrt(share) * 1.25 - 0.25),
			0.55 + 4 * share,
		);
	};

	const slope: Read = (region, x, z) => math.deg(math.atan(land.ground.gradient(region, x, z)));

	const builtIn: Record<LayerName, CellLayer> = {
		surface: {
			value: surface,
			rgb: onLand((region, x, z) => surfaceColors[surface(region, x, z)], seenThroughWater),
		},
		land: {
			value: onLand(
				() => 1,
				() => 0,
			),
			rgb: onLand((region, x, z) => blend(landDark, landLight, relief(region, x, z)), water),
		},
		elevation: { value: elevation, rgb: onLand((region, x, z) => blend(BLACK, WHITE, relief(region, x, z))) },
		moisture: {
			value: moisture,
			rgb: onLand((region, x, z) => blend(waterLight, waterDark, moisture(region, x, z))),
		},
		temperature: { value: temperature, rgb: onLand((region, x, z) => blend(cold, hot, temperature(region, x, z))) },
		biome: {
			value: (region, x, z) => (biomeColors.isEmpty() ? undefined : biome(region, x, z)),
			rgb: onLand(biomeColor),
		},
		slope: { value: slope, rgb: (region, x, z) => blend(WHITE, BLACK, slope(region, x, z) / 90) },
		final: { value: final, rgb: final },
		height: {
			value: (region, x, z) => land.coordinates.origin.y + height(region, x, z),
			rgb: (region, x, z) =>
				blend(BLACK, WHITE, (height(region, x, z) - recipe.floor) / (recipe.ceiling - recipe.floor)),
		},
		water: {
			value: (region, x, z) =>
				depth(region, x, z) > 0 ? land.coordinates.origin.y + land.ground.waterLevel(region, x, z) : undefined,
			rgb: onLand(() => WHITE, water),
		},
		river: {
			value: river,
			rgb: (region, x, z) =>
				river(region, x, z) === 1 ? waterDark : depth(region, x, z) > 0 ? waterLight : WHITE,
		},
	};
	const layers = new Map<string, CellLayer>();
	for (const [name, { publicName }] of LAYER_LIST) {
		if (findName(name, keysOf(addedLayers)) === undefined) layers.set(publicName ?? name, builtIn[name]);
	}
	for (const name of addedLayers) {
		// A stage may add its layer in some regions only.
		const value: Read = (region, x, z) => {
			const data = region.added.get(name);
			return data ? buffer.readf32(data, 4 * indexIn(region, x, z)) : 0;
		};
		layers.set(name, { value, rgb: (region, x, z) => blend(BLACK, WHITE, value(region, x, z)) });
	}
	return layers;
}
