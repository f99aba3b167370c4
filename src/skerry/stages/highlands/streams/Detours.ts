// Keeps rivers off the ground that guides have claimed.
import { distanceBetween, type CurvePoint } from "../../../grid/Curves";
import { guidesOf } from "../../../recipe/Guides";
import type { Recipe } from "../../../recipe/Recipe";
import type { RawContext } from "../../shared/RawContext";
import { spotOf, type Spot } from "../../shared/Spots";

/** The least studs from a river's middle to the edge of a site. */
const SITE_MARGIN = 34;
/** The least studs from a river's middle to that of any other guide that must be dry. */
const LAND_MARGIN = 26;

/** The discs that no river's middle enters. A river that is a guide itself only keeps out of sites. */
export function dryZones(recipe: Recipe, isGuided: boolean): Spot[] {
	return (isGuided ? guidesOf(recipe, "site") : guidesOf(recipe, "site", "land", "plain", "biome", "cave")).map(
		(guide) => ({
			...spotOf(recipe, guide),
			radius:
				guide.kind === "site"
					? guide.radius + SITE_MARGIN
					: guide.kind === "cave"
						? 2.5 * LAND_MARGIN
						: LAND_MARGIN,
		}),
	);
}

export function guidedLakes(recipe: Recipe): Spot[] {
	return guidesOf(recipe, "lake").map((guide) => spotOf(recipe, guide));
}

/** Moves the points that lie in any of the discs out to its rim. Returns false if there were none. */
export function pushOut({ recipe, region, pace }: RawContext, points: CurvePoint[], discs: Spot[]): boolean {
	const within = (cells: number): number => math.clamp(cells, 1, region.width - 2);
	let hasMoved = false;
	for (const disc of discs) {
		const cells = disc.radius / recipe.cellSize;
		for (const point of points) {
			const gap = distanceBetween(point, disc);
			if (gap >= 0.98 * cells) continue;
			const [towardsX, towardsZ] = gap > 0 ? [(point.x - disc.x) / gap, (point.z - disc.z) / gap] : [1, 0];
			[point.x, point.z] = [within(disc.x + cells * towardsX), within(disc.z + cells * towardsZ)];
			hasMoved = true;
		}
		pace();
	}
	return hasMoved;
}
