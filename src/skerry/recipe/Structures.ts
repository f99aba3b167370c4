// The rules that place a game's own buildings.
import { expectName, findName, plainName, show } from "../core/Names";
import * as read from "../core/Readers";
import { guidesOf, limitsOf, readPoint, roadWidthOf, type Guide } from "./Guides";

export const SITINGS = ["flat", "hilltop", "shore", "cave", "plot"] as const;
export type Siting = (typeof SITINGS)[number];

/** Where one kind of building stands. Lengths are studs. Give one of `at`, `count`, `density` and `along`. */
export interface StructureRule {
	name: string;
	/** Its level pad, along its own X and Z. */
	size: [number, number];
	/** The name under which `build` is given its model; `name` by default. */
	model?: string;
	/** One, at this x and z from the world's origin. */
	at?: [number, number];
	count?: number;
	/** How many in a square of 1,000 studs. */
	density?: number;
	/** At steps along a road guide. `offset` is to the right of the road's middle, and 0 is on it. */
	along?: { road: string; every: number; offset?: number };
	/** "flat" by default. "plot" takes the place of a village's house. */
	on?: Siting;
	/** From its middle to that of every other structure. */
	spacing?: number;
	/** How far it stands from a named guide, from the structures of an earlier rule, or from a place. */
	from?: { feature?: string; at?: [number, number]; range: [number, number] };
	landscapes?: string[];
	/** The lowest and highest ground that it stands on. */
	heights?: [number, number];
	/** True joins it to the nearest road, site or earlier structure. */
	trail?: boolean;
}

export const WIDEST_STRUCTURE = 400;
/** Studs on a side of a site's plot, and of the largest structure that a cave's room can hold. */
export const PLOT_SIDE = 24;
const WIDEST_IN_CAVE = 24;
const MOST_RULES = 32;
/** Those that `at` and `count` ask for are all placed before the world starts. */
const MOST_COUNTED = 1000;

const readSize: read.Reader<[number, number]> = (value, path) => {
	const typed = typeIs(value, "Vector3") ? [value.X, value.Z] : typeIs(value, "Vector2") ? [value.X, value.Y] : value;
	const sides = typeIs(typed, "table") ? read.list(read.between(1, WIDEST_STRUCTURE), 2)(typed, path) : [];
	return sides.size() === 2
		? [sides[0], sides[1]]
		: read.refuse(path, value, "a list of two numbers: its studs along X and along Z");
};

const readFields = read.record<StructureRule>({
	name: read.text,
	size: readSize,
	model: read.optional(read.text),
	at: read.optional(readPoint),
	count: read.optional(read.whole(0, MOST_COUNTED)),
	density: read.optional(read.between(0.001, 25)),
	along: read.optional(
		read.record({
			road: read.text,
			every: read.between(50, 100_000),
			offset: read.optional(read.between(-500, 500)),
		}),
	),
	on: read.optional(read.oneOf(SITINGS)),
	spacing: read.optional(read.between(0, 5000)),
	from: read.optional(
		read.record({ feature: read.optional(read.text), at: read.optional(readPoint), range: read.range(0, 50_000) }),
	),
	landscapes: read.optional(read.list(read.text, 24)),
	heights: read.optional(read.range(-2000, 2000)),
	trail: read.optional(read.flag),
});

const readRule: read.Reader<StructureRule> = (value, path) => {
	const rule = readFields(value, path);
	const { size, along, on = "flat", from, trail } = rule;
	const given = (["at", "count", "density", "along"] as const).filter((name) => rule[name] !== undefined);
	if (given.size() !== 1)
		error(
			`${path} needs one of at, count, density and along; it has ${given.isEmpty() ? "none" : given.join(" and ")}.`,
			0,
		);
	if (from && (from.feature === undefined) === (from.at === undefined))
		error(`${path}.from needs a feature or an at, not both.`, 0);
	if (along && on !== "flat") error(`${path} stands along a road, so it cannot be on "${on}" too.`, 0);
	if (rule.landscapes?.isEmpty()) error(`${path}.landscapes is empty; name one, or leave it out.`, 0);
	const widest = { plot: PLOT_SIDE, cave: WIDEST_IN_CAVE }[on as "plot"] ?? WIDEST_STRUCTURE;
	if (math.max(size[0], size[1]) > widest)
		error(`${path}.size is ${size[0]} by ${size[1]}; on "${on}", each side may be ${widest} studs.`, 0);
	if (trail && on === "cave") error(`${path} is in a cave, where no trail can go.`, 0);
	return rule;
};

export const readStructures = read.list(readRule, MOST_RULES);

/** What the rules are checked against. */
interface Built {
	readonly structures?: StructureRule[];
	readonly guides?: Guide[];
	readonly size: number | "endless";
	readonly cellSize: number;
	readonly landscapes?: { name: string }[];
}

export function describeRule({ name }: StructureRule): string {
	return `The structure ${show(name)}`;
}

function checkRoadside(recipe: Built, rule: StructureRule, along: NonNullable<StructureRule["along"]>): void {
	const label = describeRule(rule);
	const roads = guidesOf(recipe, "road");
	along.road = expectName(
		along.road,
		roads.mapFiltered(({ name }) => name),
		`${label}: along.road`,
	);
	const pitch = math.max(rule.size[0] + 40, rule.spacing ?? 0);
	if (along.every < pitch)
		error(`${label} comes every ${along.every} studs, but its size and spacing need ${pitch} or more.`, 0);
	const least = (roadWidthOf(roads.find(({ name }) => name === along.road)!) + rule.size[1]) / 2;
	if (along.offset !== undefined && along.offset !== 0 && math.abs(along.offset) < least)
		error(
			`${label} has an offset of ${along.offset}, which is half on its road. Give it ${least} or more, or 0.`,
			0,
		);
}

/** Checks what depends on the rest of the recipe, and cleans the names that rules give. */
export function checkStructures(recipe: Built): void {
	const { structures = [], guides = [], size, landscapes } = recipe;
	const [low, high] = limitsOf(recipe);
	const taken = guides.mapFiltered(({ name }) => name);
	const landmarks = [...taken];
	let counted = 0;
	for (const rule of structures) {
		const { name, at, count, along, from } = rule;
		const label = describeRule(rule);
		if (findName(name, taken) !== undefined || plainName(name) === "")
			error(`${label} has the name of a guide or of another structure; rename one.`, 0);
		for (const [x, z] of [at ?? [low, low], from?.at ?? [low, low]])
			if (math.min(x, z) < low || math.max(x, z) > high)
				error(`${label} is off the map: it has x ${x} and z ${z}, and both must be from ${low} to ${high}.`, 0);
		if (count !== undefined && size === "endless" && !from)
			error(`${label} has a count, which in an endless world needs a from. Or give it a density.`, 0);
		if (from?.feature !== undefined) from.feature = expectName(from.feature, landmarks, `${label}: from.feature`);
		if (along) checkRoadside(recipe, rule, along);
		if (rule.landscapes && !landscapes) error(`${label} has landscapes, which only mainland has.`, 0);
		const names = (landscapes ?? []).map((landscape) => landscape.name);
		rule.landscapes = rule.landscapes?.map((typed) => expectName(typed, names, `${label}: a landscape`));
		taken.push(name);
		if (at || count !== undefined) landmarks.push(name);
		counted += count ?? 0;
	}
	if (counted > MOST_COUNTED)
		error(`The structures' counts add up to ${counted}; they may to ${MOST_COUNTED}. For more, give a density.`, 0);
}

/** The rules with `at` that come before all others. A mainland makes room for these, as it does for a guide. */
export function leadingRules({ structures = [] }: Built): StructureRule[] {
	const others = structures.findIndex(({ at, on = "flat" }) => !at || on !== "flat");
	return structures.filter((_, index) => others < 0 || index < others);
}
