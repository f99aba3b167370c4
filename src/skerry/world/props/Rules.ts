import { plainName } from "../../core/Names";
import { gradientOf } from "../../grid/Field";
import { hashSeed, hashText } from "../../noise/Hash";
import { allSurfaces, type PropRule, type Recipe } from "../../recipe/Recipe";
import type { StructureRule } from "../../recipe/Structures";

export interface ScatterRule extends PropRule {
	readonly spacing: number;
	readonly surface: number;
	readonly maxGradient: number;
	/** A "house" follows the ground, and goes if that is dug away. One that is "fixed" stays at the height that it was planned at. */
	readonly building?: "house" | "fixed";
	readonly structure?: StructureRule;
}

/** The rules in the order that the "prop" layer numbers them. */
export function scatterRules(recipe: Recipe): ScatterRule[] {
	const rules: ScatterRule[] = [];
	allSurfaces(recipe).forEach(({ props = [] }, surface) => {
		for (const rule of props)
			rules.push({ ...rule, spacing: rule.spacing ?? 10, surface, maxGradient: gradientOf(rule.maxSlope ?? 30) });
	});
	return rules;
}

export function propSeed(recipe: Recipe): number {
	return hashText(hashSeed(recipe.seed), "props");
}

/** Whether a place, in studs from the world's origin, lies in one of the recipe's clearings. */
export function isInClearing({ keepClear }: Recipe, x: number, z: number): boolean {
	return (
		keepClear !== undefined &&
		keepClear.some((area) => (area.x - x) * (area.x - x) + (area.z - z) * (area.z - z) < area.radius * area.radius)
	);
}

/** A line for each rule that cannot place anything. */
export function listIdleRules(recipe: Recipe): string[] {
	const riverbed = allSurfaces(recipe).find(({ name }) => plainName(name) === "riverbed");
	return (riverbed?.props ?? [])
		.filter(({ water = "dry", density }) => water === "dry" && density !== undefined)
		.map(
			({ model }) =>
				`The "${model}" rule of "riverbed" places nothing under water. For that, give it water = "under", with stable scatter.`,
		);
}
