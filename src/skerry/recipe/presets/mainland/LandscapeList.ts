// The eight landscapes, and how a user's list of them is read.
import { expectName, findName, keysOf, plainName } from "../../../core/Names";
import * as read from "../../../core/Readers";
import { BIOME_FIELDS, LANDSCAPE_FIELDS, MOST_LANDSCAPES, RELIEF_FIELDS, SETTLING_FIELDS } from "../../Landscapes";
import type { Landscape, LandscapeBiomes, Relief, Settling } from "../../Landscapes";

/** A changed copy of one of the eight. What it leaves out, in `relief`, `biomes` and `settling` too, stays as it is there. */
export interface LandscapeCopy extends Partial<Omit<Landscape, "relief" | "biomes" | "settling">> {
	name: string;
	like: string;
	relief?: Partial<Relief>;
	biomes?: Partial<LandscapeBiomes>;
	settling?: Partial<Settling>;
}

// prettier-ignore
const FLAT: Relief = {
	uplift: 0, ridges: 0, hills: 0, walls: 0, scarps: 0, dunes: 0, cones: 0,
	plains: 1, gullies: 0, lakes: 0, pools: 0, drowned: 0, cliffs: 0,
};

const PLASTER = { house: "cottage", townHouse: "townHouse", landmark: "chapel" };
const TIMBER = { house: "cabin", townHouse: "lodge", landmark: "watchtower" };
const CLAY = { house: "adobe", townHouse: "adobeTower", landmark: "dome" };

function patches(...list: [string, number][]): LandscapeBiomes["patches"] {
	return list.map(([biome, share]) => ({ biome, share }));
}

// prettier-ignore
export function standardLandscapes(): Landscape[] {
	return [
		{
			name: "farmland", warmth: 0.74, rain: 0.8,
			niche: { temperature: [0.36, 0.8], moisture: [0.3, 0.52], ruggedness: [0, 0.5] },
			relief: { ...FLAT, uplift: 30, hills: 44, plains: 1.1, lakes: 0.05, cliffs: 0.25 },
			biomes: {
				patches: patches(["pasture", 0.62], ["meadow", 0.2], ["copse", 0.18]),
				valley: "meadow", fields: ["pasture", "pasture", "wheat", "wheat", "ploughed", "meadow"], hedge: "hedge",
			},
			settling: { ...PLASTER, share: 0.95, mill: "windmill", ground: "garden", fields: ["wheat", "wheat", "ploughed"] },
		},
		{
			name: "forest", warmth: 0.7, rain: 1.15,
			niche: { temperature: [0.28, 0.8], moisture: [0.5, 0.8], ruggedness: [0, 0.5] },
			relief: { ...FLAT, uplift: 120, ridges: 90, hills: 85, scarps: 32, plains: 0.55, gullies: 0.45, lakes: 0.08, cliffs: 0.5 },
			biomes: { patches: patches(["meadow", 0.15], ["woodland", 0.45], ["pineForest", 0.4]) },
			settling: { ...PLASTER, house: "cabin", share: 0.65, ground: "garden", fields: ["wheat", "ploughed"] },
		},
		{
			name: "mountains", warmth: 0.64, rain: 1.1,
			niche: { temperature: [0, 0.78], ruggedness: [0.5, 1] },
			relief: { ...FLAT, uplift: 470, ridges: 400, plains: 0.3, gullies: 1, lakes: 0.07, cliffs: 0.7 },
			biomes: { patches: patches(["meadow", 0.25], ["pineForest", 0.45], ["moor", 0.3]), valley: "meadow" },
			settling: { ...TIMBER, landmark: "chapel", share: 0.4, ground: "garden", fields: [] },
		},
		{
			name: "desert", warmth: 0.95, rain: 0.02,
			niche: { temperature: [0.52, 1], moisture: [0, 0.38], ruggedness: [0, 0.5] },
			relief: { ...FLAT, uplift: 70, hills: 20, scarps: 85, dunes: 17, plains: 0.7, gullies: 0.3, cliffs: 0.3 },
			biomes: { patches: patches(["desert", 1]), valley: "wash", waterside: "oasis", dunes: "dunes" },
			surfaces: { rock: "sandstone", cliff: "sandstone", scree: "talus" },
			settling: { ...CLAY, share: 0.5, ground: "desert", fields: ["oasis"] },
		},
		{
			name: "marsh", warmth: 0.76, rain: 1.4,
			niche: { temperature: [0.42, 1], moisture: [0.72, 1], ruggedness: [0, 0.25] },
			relief: { ...FLAT, hills: 3, plains: 1.8, pools: 1 },
			biomes: { patches: patches(["reedBed", 0.55], ["swamp", 0.45]) },
			surfaces: { sand: "mud", riverbed: "mud" },
			settling: { ...TIMBER, house: "stiltHouse", townHouse: "stiltHouse", share: 0.5, ground: "garden", fields: [] },
		},
		{
			name: "tundra", warmth: 0.27, rain: 0.7,
			niche: { temperature: [0, 0.28], ruggedness: [0, 0.5], inland: [0.45, 1] },
			relief: { ...FLAT, uplift: 80, ridges: 65, hills: 70, scarps: 26, plains: 0.9, gullies: 0.3, lakes: 0.1, cliffs: 0.4 },
			biomes: { patches: patches(["barrens", 0.5], ["taiga", 0.5]) },
			surfaces: { snow: "snowfield", sand: "gravel" },
			settling: { ...TIMBER, share: 0.4, ground: "barrens", fields: [] },
		},
		{
			name: "fjords", warmth: 0.52, rain: 1.3,
			niche: { temperature: [0, 0.42], inland: [0, 0.55] },
			relief: { ...FLAT, uplift: 140, ridges: 130, hills: 40, walls: 170, plains: 0.4, gullies: 0.7, lakes: 0.08, drowned: 1, cliffs: 0.9 },
			biomes: { patches: patches(["moor", 0.45], ["pineForest", 0.55]), valley: "meadow" },
			surfaces: { sand: "gravel" },
			settling: { ...TIMBER, landmark: "chapel", share: 0.6, ground: "garden", fields: ["ploughed"] },
		},
		{
			name: "volcanic", warmth: 1, rain: 0.25,
			niche: { temperature: [0.74, 1], ruggedness: [0.25, 1] },
			relief: { ...FLAT, uplift: 110, ridges: 85, hills: 42, scarps: 34, cones: 520, plains: 0.5, gullies: 0.7, cliffs: 0.7 },
			biomes: { patches: patches(["cinders", 0.3], ["ash", 0.7]), waterside: "oasis", lava: "lava" },
			surfaces: { rock: "basalt", cliff: "basalt", scree: "basalt", sand: "basalt" },
			settling: { ...CLAY, share: 0.3, ground: "ash", fields: [] },
		},
	];
}

export function standardLandscape(name: unknown, path: string): Landscape {
	const all = standardLandscapes();
	const names = all.map((landscape) => landscape.name);
	return all[names.indexOf(expectName(name, names, path))];
}

/** The same fields, each of which may be left out. */
function partial<T>(fields: read.Fields<T>): read.Fields<Partial<T>> {
	const all = fields as Record<string, read.Reader<unknown>>;
	const loose: Record<string, read.Reader<unknown>> = {};
	for (const name of keysOf(all)) loose[name] = read.optional(all[name]);
	return loose as read.Fields<Partial<T>>;
}

const readCopy = read.record<LandscapeCopy>({
	...partial(LANDSCAPE_FIELDS),
	name: read.text,
	like: read.text,
	relief: read.optional(read.record(partial(RELIEF_FIELDS))),
	biomes: read.optional(read.record(partial(BIOME_FIELDS))),
	settling: read.optional(read.record(partial(SETTLING_FIELDS))),
});

const readEntry: read.Reader<Landscape> = (value, path) => {
	if (!typeIs(value, "table")) return standardLandscape(value, path);
	const copy = readCopy(value, path);
	const original = standardLandscape(copy.like, `${path}.like`);
	const { name, niche = original.niche, warmth = original.warmth, rain = original.rain } = copy;
	return {
		name,
		niche,
		warmth,
		rain,
		relief: { ...original.relief, ...copy.relief },
		biomes: { ...original.biomes, ...copy.biomes },
		settling: { ...original.settling, ...copy.settling },
		surfaces: copy.surfaces ?? original.surfaces,
	};
};

/** Takes a list of names and changed copies, names with commas between, or "all". */
export const readLandscapeList: read.Reader<Landscape[]> = (value = "all", path) => {
	const entries = typeIs(value, "string") ? value.split(",").filter((name) => read.trim(name) !== "") : value;
	const isAll = typeIs(value, "string") && findName(value, ["all"]) !== undefined;
	const list = isAll ? standardLandscapes() : read.list(readEntry, MOST_LANDSCAPES)(entries, path);
	if (list.isEmpty()) error(`${path} is empty; name a landscape, or leave it out for all of them.`, 0);
	// The order shows in the borders, and should not depend on how the list was written.
	return list.sort((a, b) => plainName(a.name) < plainName(b.name));
};
