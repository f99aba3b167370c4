import { expectName, findName, keysOf, plainName, show } from "../core/Names";
import { optionFields, type Option } from "../core/Options";
import * as read from "../core/Readers";

/** A guide at one place. Lengths are studs from the world's origin, and north is -Z. */
export interface SpotGuide {
	kind: "land" | "plain" | "bay" | "lake" | "mountain" | "cliffs" | "biome" | "site";
	name?: string;
	x: number;
	z: number;
	radius: number;
	/** A mountain's summit, or if you wish a site's ground. */
	height?: number;
	/** For a biome guide, the name of one of the recipe's biomes. */
	biome?: string;
}

export interface CaveGuide {
	kind: "cave";
	name?: string;
	x: number;
	z: number;
}

export interface LandscapeGuide {
	kind: "landscape";
	name?: string;
	x: number;
	z: number;
	radius: number;
	/** The name of a landscape, which need not be among the mainland's own. */
	landscape: string;
}

export interface PathGuide {
	kind: "river" | "road";
	name?: string;
	/** Points as `[x, z]`. A river's run from its source down. */
	path: [number, number][];
}

/** Says where something goes. The land around it is shaped to suit. */
export type Guide = SpotGuide | CaveGuide | LandscapeGuide | PathGuide;
export type GuideKind = Guide["kind"];

export interface GuideDescription {
	/** What the guide promises. */
	readonly help: string;
	/** Its fields beside `kind` and `name`. A guide with none has a `path`. */
	readonly fields: readonly Option[];
	/** The fields that may be left out. */
	readonly optional?: readonly string[];
}

export const MOST_GUIDES = 128;
const MOST_POINTS = 32;
/** Studs from the origin of an endless world within which a guide must lie, and along the longest river that one may ask for. */
const ENDLESS_REACH = 95_000;
const LONGEST_RIVER = 100_000;

const STUDS = { type: "number", unit: "studs" } as const;
const ANYWHERE = { ...STUDS, min: -1_000_000, max: 1_000_000 } as const;
const PLACE = [
	{ ...ANYWHERE, name: "x", help: "How far east of the map's corner it is." },
	{ ...ANYWHERE, name: "z", help: "How far south of the map's corner it is." },
];
const RADIUS = { ...STUDS, name: "radius", min: 20, max: 4000, help: "About how far it reaches." };
const HEIGHT = { ...STUDS, name: "height", min: 2, max: 1200, help: "Its height above the world's origin." };
const SPOT = [...PLACE, RADIUS];

export const GUIDE_KINDS: Record<GuideKind, GuideDescription> = {
	land: { help: "That spot is land.", fields: SPOT },
	plain: { help: "That spot is gentle land.", fields: SPOT },
	bay: { help: "That spot is sea, which opens to the ocean.", fields: SPOT },
	lake: { help: "There is a lake.", fields: SPOT },
	mountain: {
		help: "There is a summit within half the radius, and within a tenth of that height.",
		fields: [...SPOT, HEIGHT],
	},
	cliffs: { help: "The coast there is cliffs.", fields: SPOT },
	biome: {
		help: "That biome grows there.",
		fields: [...SPOT, { name: "biome", type: "text", help: "The name of one of the recipe's biomes." }],
	},
	landscape: {
		help: "That landscape lies there.",
		fields: [
			...PLACE,
			{ ...RADIUS, min: 200, max: 50_000 },
			{ name: "landscape", type: "text", help: "The name of a landscape, such as desert." },
		],
	},
	site: {
		help: "The ground is dry, level within a stud, and reached by road.",
		fields: [...PLACE, { ...RADIUS, min: 40, max: 600 }, HEIGHT],
		optional: ["height"],
	},
	cave: { help: "A cave has its mouth within 60 studs.", fields: PLACE },
	river: { help: "A river passes within 40 studs of each point.", fields: [] },
	road: { help: "A road passes within 40 studs of each point.", fields: [] },
};

const allBut = (...left: GuideKind[]): GuideKind[] =>
	(keysOf(GUIDE_KINDS) as GuideKind[]).filter((kind) => !left.includes(kind));

/** The kinds that highlands and its family take, and those that mainland does. */
export const ISLAND_GUIDES = allBut("landscape");
export const MAINLAND_GUIDES = allBut("site", "road");

export function guidesOf<K extends GuideKind>(
	{ guides = [] }: { guides?: Guide[] },
	...kinds: K[]
): (K extends PathGuide["kind"]
	? PathGuide
	: K extends "cave"
		? CaveGuide
		: K extends "landscape"
			? LandscapeGuide
			: SpotGuide)[] {
	return guides.filter(({ kind }) => kinds.includes(kind as K)) as never;
}

/** A guide as a message names it. */
export function describeGuide(guide: Guide): string {
	if (guide.name !== undefined) return `The ${guide.kind} ${show(guide.name)}`;
	const [x, z] = "path" in guide ? guide.path[0] : [guide.x, guide.z];
	return `The ${guide.kind} ${"path" in guide ? "from" : "at"} ${x}, ${z}`;
}

const readPoint: read.Reader<[number, number]> = (value, path) => {
	const numbers = typeIs(value, "table") ? read.list(read.finite, 2)(value, path) : [];
	return numbers.size() === 2 ? [numbers[0], numbers[1]] : read.refuse(path, value, "a list of two numbers: x and z");
};

const readPath: read.Reader<[number, number][]> = (value, path) => {
	const points = read.list(readPoint, MOST_POINTS)(value, path);
	if (points.size() < 2) error(`${path} has ${points.size()} of the two or more points that it needs.`, 0);
	return points;
};

/** A reader for each field of a kind of guide. */
export function guideFields(kind: GuideKind): Record<string, read.Reader<unknown>> {
	const { fields, optional = [] } = GUIDE_KINDS[kind];
	const readers: Record<string, read.Reader<unknown>> = fields.isEmpty() ? { path: readPath } : optionFields(fields);
	for (const name of optional) readers[name] = read.optional(readers[name]);
	return { ...readers, kind: () => kind, name: read.optional(read.text) };
}

const readGuide: read.Reader<Guide> = (value, path) => {
	const given = read.ofType("table")(value, path) as Record<string, unknown>;
	const kind = expectName(given[findName("kind", keysOf(given)) ?? "kind"], keysOf(GUIDE_KINDS), `${path}.kind`);
	return read.record(guideFields(kind as GuideKind))(value, path) as unknown as Guide;
};

export const readGuides = read.list(readGuide, MOST_GUIDES);

/** What a guide is checked against. */
interface Guided {
	readonly guides?: Guide[];
	readonly size: number | "endless";
	readonly cellSize: number;
	readonly biomes: { name: string }[];
	readonly landscapes?: { name: string }[];
}

function lengthOf({ path }: PathGuide): number {
	return path.reduce((sum, [x, z], index) => {
		const [lastX, lastZ] = path[math.max(index - 1, 0)];
		return sum + math.sqrt((x - lastX) * (x - lastX) + (z - lastZ) * (z - lastZ));
	}, 0);
}

/** Checks what depends on the rest of the recipe, and cleans the names that guides give. */
export function checkGuides({ guides = [], size, cellSize, biomes, landscapes }: Guided): void {
	const [low, high] = size === "endless" ? [-ENDLESS_REACH, ENDLESS_REACH] : [0, size * cellSize];
	const namesOf = (list: { name: string }[]): string[] => list.map(({ name }) => name);
	const names = new Set<string>();
	for (const guide of guides) {
		const label = describeGuide(guide);
		if (size === "endless" && !landscapes)
			error(`recipe.size is "endless"; guides need a number, or a mainland.`, 0);
		if (!(landscapes ? MAINLAND_GUIDES : ISLAND_GUIDES).includes(guide.kind))
			error(`${label} is a guide that ${landscapes ? "mainland does not take" : "only mainland takes"}.`, 0);
		for (const [x, z] of "path" in guide ? guide.path : [[guide.x, guide.z]]) {
			if (math.min(x, z) < low || math.max(x, z) > high)
				error(`${label} is off the map: it has x ${x} and z ${z}, and both must be from ${low} to ${high}.`, 0);
		}
		if (landscapes && guide.kind === "river" && lengthOf(guide) > LONGEST_RIVER)
			error(`${label} is ${math.round(lengthOf(guide))} studs long; it may be ${LONGEST_RIVER}.`, 0);
		if (guide.kind === "biome") guide.biome = expectName(guide.biome, namesOf(biomes), `${label}: biome`);
		if (guide.kind === "landscape")
			guide.landscape = expectName(guide.landscape, namesOf(landscapes!), `${label}: landscape`);
		if (guide.name === undefined) continue;
		if (names.has(plainName(guide.name))) error(`Two guides are named ${show(guide.name)}; rename one.`, 0);
		names.add(plainName(guide.name));
	}
}
