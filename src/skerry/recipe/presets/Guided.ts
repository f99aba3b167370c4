// What the presets that take guides share.
import { checkGuides, guidesOf, type Guide } from "../Guides";
import type { Recipe, StageSpec } from "../Recipe";
import { CAVES, COTTAGES, SITES } from "../StageParams";
import { checkStructures } from "../Structures";
import type { Placed } from "./Preset";

export const GUIDED_OPTIONS = [
	{ ...SITES, default: 0 },
	COTTAGES,
	{ ...CAVES, default: "auto" },
	{
		name: "roads",
		type: "boolean",
		default: true,
		help: "Whether there are roads between the sites, and those of the guides.",
	},
] as const;

interface GuidedValues extends Placed {
	readonly sites: number | "auto";
	readonly cottages: number;
	readonly caves: number | "auto";
	readonly roads: boolean;
}

/** The height of the highest ground, with the guides' mountains and sites. */
export function highestWith(own: { guides: Guide[] }, highest: number): number {
	return guidesOf(own, "mountain", "site").reduce((most, { height = 0 }) => math.max(most, height), highest);
}

/**
 * Gives a recipe its guides, and all its stages. `relief` makes the land that the guides change, `landforms` works on
 * the result, and `waters` runs on the finished ground.
 */
export function addGuidedStages(
	recipe: Recipe,
	{ guides, structures, sites, cottages, roads, caves }: GuidedValues,
	{ relief, landforms, waters }: Record<"relief" | "landforms" | "waters", StageSpec[]>,
): Recipe {
	const hasGuides = !guides.isEmpty();
	const hasSites = sites !== 0 || guides.some(({ kind }) => kind === "site");
	const when = (isWanted: boolean, stage: StageSpec): StageSpec[] => (isWanted ? [stage] : []);
	recipe.guides = hasGuides ? guides : undefined;
	recipe.structures = structures.isEmpty() ? undefined : structures;
	checkGuides(recipe);
	checkStructures(recipe);
	recipe.stages = [
		...relief,
		...when(hasGuides, { name: "guides" }),
		...landforms,
		...when(hasGuides, { name: "regrade" }),
		...waters,
		...when(hasSites, { name: "sites", params: { count: sites, cottages } }),
		...when(roads && (hasSites || hasGuides), { name: "roads" }),
		...when(caves !== 0 || guides.some(({ kind }) => kind === "cave"), { name: "caves", params: { count: caves } }),
		...when(!structures.isEmpty(), { name: "structures" }),
		{ name: "biomes" },
		{ name: "cover" },
	];
	return recipe;
}
