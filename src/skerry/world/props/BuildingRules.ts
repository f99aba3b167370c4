// The rules of the props that stand where they were planned: a village's buildings, and a game's structures.
import type { Building } from "../../atlas/Items";
import { isMainland, type Recipe } from "../../recipe/Recipe";
import type { ScatterRule } from "./Rules";

/** Studs under its deck that a jetty's piles reach, and under the water that a boat's keel does. */
export const JETTY_DEPTH = 16;
export const BOAT_DRAUGHT = 0.9;

/** A building suits any surface. */
const BUILDING = { spacing: 34, surface: -1, building: "house" } as const;

export function buildingRules(recipe: Recipe): ScatterRule[] {
	const { stages, landscapes = [], structures = [] } = recipe;
	const houses = isMainland(recipe) ? ["well", "stall", "lighthouse"] : [];
	if (stages.some(({ name }) => name === "sites")) houses.push("cottage");
	for (const { settling } of landscapes)
		for (const name of [settling.house, settling.townHouse, settling.landmark, settling.mill ?? settling.house])
			if (!houses.includes(name)) houses.push(name);
	// A mainland's houses stand on small pads, between which the ground is steeper.
	const rules = houses.map((model): ScatterRule => ({
		...BUILDING,
		model,
		maxGradient: isMainland(recipe) ? 0.6 : 0.2,
	}));
	const fixed = { ...BUILDING, building: "fixed", maxGradient: math.huge } as const;
	if (isMainland(recipe))
		rules.push({ ...fixed, model: "jetty", sink: JETTY_DEPTH }, { ...fixed, model: "boat", sink: BOAT_DRAUGHT });
	for (const structure of structures) rules.push({ ...fixed, model: structure.name, structure });
	return rules;
}

export function ruleOf(rules: ScatterRule[], { name, isStructure = false }: Building): ScatterRule {
	return rules.find(({ model, structure }) => model === name && (structure !== undefined) === isStructure)!;
}
