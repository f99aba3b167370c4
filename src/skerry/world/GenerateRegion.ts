import type { Work } from "../core/Pace";
import type { Rect } from "../core/Rect";
import { regionSideOf, type Recipe } from "../recipe/Recipe";
import { runStages, type Supplies } from "../stages/RunStages";
import { createRegion, type Region } from "../stages/shared/Region";
import { listIdleRules } from "./props/Rules";
import { scatter } from "./props/Scatter";
import { prepareStableScatter } from "./props/StableScatter";

/** How a world is divided into regions, and where they come from. */
export interface RegionSource {
	/** Cells on a side of each. Undefined if the whole world is one region. */
	readonly side?: number;
	/** `cells` include the rim. */
	readonly generate: (cells: Rect, work: Work) => Region;
}

export function sourceOf(recipe: Recipe, supplies: Supplies): RegionSource {
	return { side: regionSideOf(recipe), generate: (cells, work) => generateRegion(recipe, supplies, cells, work) };
}

/** Generates a square of cells. The result depends on nothing but the arguments. */
export function generateRegion(recipe: Recipe, supplies: Supplies, { x0, z0, x1 }: Rect, work: Work): Region {
	const region = createRegion({ x0, z0, width: x1 - x0 }, regionSideOf(recipe) !== undefined ? 1 : 0, work.pace);
	runStages(recipe, supplies, region, work);
	work.report(0, "props");
	const shortfalls = (recipe.scatter === "stable" ? prepareStableScatter : scatter)(recipe, region, work.pace);
	for (const text of listIdleRules(recipe)) region.warnings.push(text);
	// Among many regions some are bound to have no room, so a shortfall there is no news.
	if (region.rim === 0) for (const text of shortfalls) region.warnings.push(text);
	return region;
}
