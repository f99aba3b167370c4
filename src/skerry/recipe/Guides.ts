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

export interface PathGuide {
	kind: "river" | "road";
	name?: string;
	/** Points as `[x, z]`. A river's run from its source down. */
	path: [number, number][];
}

/** Says where something goes. The land around it is shaped to suit. */
export type Guide = SpotGuide | CaveGuide | PathGuide;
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
	site: {
		help: "The ground is dry, level within a stud, and reached by road.",
		fields: [...PLACE, { ...RADIUS, min: 40, max: 600 }, HEIGHT],
		optional: ["height"],
	},
	cave: { help: "A cave has its mouth within 60 studs.", fields: PLACE },
	river: { help: "A river passes within 40 studs of each point.", fields: [] },
	road: { help: "A road passes within 40 studs of each point.", fields: [] },
};

export function guidesOf<K extends GuideKind>(
	{ guides = [] }: { guides?: Guide[] },
	...kinds: K[]
): (K extends PathGuide["kind"] ? PathGuide : K extends "cave" ? CaveGuide : SpotGuide)[] {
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

/** Checks what depends on the rest of the recipe. `width` is the map's, in studs. */
export function checkGuides(guides: Guide[], width: number, biomes: string[]): void {
	const names = new Set<string>();
	for (const guide of guides) {
		for (const [x, z] of "path" in guide ? guide.path : [[guide.x, guide.z]]) {
			if (math.min(x, z) < 0 || math.max(x, z) > width)
				error(
					`${describeGuide(guide)} is off the map: it has x ${x} and z ${z}, and both must be from 0 to ${width}.`,
					0,
				);
		}
		if (guide.kind === "biome") guide.biome = expectName(guide.biome, biomes, `${describeGuide(guide)}: biome`);
		if (guide.name === undefined) continue;
		if (names.has(plainName(guide.name))) error(`Two guides are named ${show(guide.name)}; rename one.`, 0);
		names.add(plainName(guide.name));
	}
}
