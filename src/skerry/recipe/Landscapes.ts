import { expectName, keysOf, plainName } from "../core/Names";
import * as read from "../core/Readers";

/** Where a landscape lies. Each is a range within 0 to 1, and one that is left out does not matter. */
export interface Niche {
	temperature?: [number, number];
	moisture?: [number, number];
	/** 1 along the middle of a range, and 0 far from any. */
	ruggedness?: [number, number];
	/** 0 at the coast. */
	inland?: [number, number];
}

/** A landscape's landforms. Heights are studs on an endless mainland, and a small map has less. */
export interface Relief {
	/** The height of its highest valley floors. */
	uplift: number;
	/** The heights of sharp ridges, of rounded hills, and of the walls of tablelands, over their valleys. */
	ridges: number;
	hills: number;
	walls: number;
	/** The heights of ledges and mesas, of dunes, and of volcanoes. */
	scarps: number;
	dunes: number;
	cones: number;
	/** From 0 to 2: how wide its valley floors are. */
	plains: number;
	/** The rest are from 0 to 1: how deeply slopes are gullied, and how many valleys have a lake. */
	gullies: number;
	lakes: number;
	/** How much of the low ground is pools, how far the sea runs up its valleys, and how much of its coast is cliff. */
	pools: number;
	drowned: number;
	cliffs: number;
}

/** Which of the recipe's biomes grow where in a landscape. */
export interface LandscapeBiomes {
	/** These share the land, in patches. The shares are weights, and need not add up to 1. */
	patches: { biome: string; share: number }[];
	/** On valley floors, and beside water. */
	valley?: string;
	waterside?: string;
	dunes?: string;
	lava?: string;
	/** With these, the first of the patches is divided into fields, with a hedge around each. */
	fields?: string[];
	hedge?: string;
}

/** How a landscape is settled. */
export interface Settling {
	/** From 0 to 1: the chance of a site where there could be one. */
	share: number;
	/** The models of its houses, and of those in the middle of a town. */
	house: string;
	townHouse: string;
	/** The model that stands by a village's green, and the one that stands among its fields. */
	landmark: string;
	mill?: string;
	/** The biome around its houses, and those of its fields. */
	ground: string;
	fields: string[];
}

/** One kind of country on a mainland. */
export interface Landscape {
	name: string;
	/** Without one, it lies only where a guide puts it. */
	niche?: Niche;
	/** Its temperature at sea level, from 0 to 1. */
	warmth: number;
	/** How much it feeds rivers: 1 is a wet forest. */
	rain: number;
	relief: Relief;
	biomes: LandscapeBiomes;
	settling: Settling;
	/** Surfaces that take the place of others there, such as `{ rock: "sandstone" }`. */
	surfaces?: Record<string, string>;
}

/** In the preset's list. Guides may add any of the standard eight. */
export const MOST_LANDSCAPES = 16;

const share = read.between(0, 1);
const studs = read.between(0, 1000);
const span = read.optional(read.range(0, 1));
const biome = read.optional(read.text);

// prettier-ignore
export const RELIEF_FIELDS: read.Fields<Relief> = {
	uplift: studs, ridges: studs, hills: studs, walls: studs, scarps: read.between(0, 150), dunes: read.between(0, 40), cones: studs,
	plains: read.between(0, 2), gullies: share, lakes: share, pools: share, drowned: share, cliffs: share,
};

export const BIOME_FIELDS: read.Fields<LandscapeBiomes> = {
	patches: read.list(read.record({ biome: read.text, share: read.between(0.001, 100) }), 8),
	valley: biome,
	waterside: biome,
	dunes: biome,
	lava: biome,
	fields: read.optional(read.list(read.text, 8)),
	hedge: biome,
};

export const SETTLING_FIELDS: read.Fields<Settling> = {
	share,
	house: read.text,
	townHouse: read.text,
	landmark: read.text,
	mill: read.optional(read.text),
	ground: read.text,
	fields: read.list(read.text, 8),
};

export const LANDSCAPE_FIELDS: read.Fields<Landscape> = {
	name: read.text,
	niche: read.optional(read.record<Niche>({ temperature: span, moisture: span, ruggedness: span, inland: span })),
	warmth: share,
	rain: read.between(0, 3),
	relief: read.record(RELIEF_FIELDS),
	biomes: read.record(BIOME_FIELDS),
	settling: read.record(SETTLING_FIELDS),
	surfaces: read.optional(read.dictionary(read.text)),
};

export const readLandscapes = read.list(read.record(LANDSCAPE_FIELDS), MOST_LANDSCAPES + 8);

/** Checks and cleans the names that landscapes give. `surfaces` include the biomes. */
export function checkLandscapes(landscapes: Landscape[], path: string, biomes: string[], surfaces: string[]): void {
	if (!landscapes.some(({ niche }) => niche !== undefined)) error(`${path} needs a landscape that has a niche.`, 0);
	landscapes.forEach((landscape, index) => {
		const own = read.entryPath(path, landscapes, index);
		if (landscapes.findIndex(({ name }) => plainName(name) === plainName(landscape.name)) !== index)
			error(`${path} has "${landscape.name}" twice.`, 0);
		const plants = landscape.biomes;
		if (plants.patches.isEmpty()) error(`${own}.biomes.patches is empty; it needs a biome.`, 0);
		for (const patch of plants.patches) patch.biome = expectName(patch.biome, biomes, `${own}.biomes.patches`);
		plants.fields = plants.fields?.map((name) => expectName(name, biomes, `${own}.biomes.fields`));
		for (const role of ["valley", "waterside", "dunes", "lava", "hedge"] as const)
			if (plants[role] !== undefined) plants[role] = expectName(plants[role], biomes, `${own}.biomes.${role}`);
		const { settling } = landscape;
		settling.ground = expectName(settling.ground, biomes, `${own}.settling.ground`);
		settling.fields = settling.fields.map((name) => expectName(name, biomes, `${own}.settling.fields`));
		for (const name of keysOf(landscape.surfaces ?? {})) {
			expectName(name, surfaces, `A name in ${own}.surfaces`);
			landscape.surfaces![name] = expectName(landscape.surfaces![name], surfaces, `${own}.surfaces.${name}`);
		}
	});
}
