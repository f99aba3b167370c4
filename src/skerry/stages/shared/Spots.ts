//!native
//!optimize 2
// The ground around one guide. Every change that a guide makes fades out within a few radii, so that moving it leaves
// the far side of the map as it was.
import { distanceBetween, distanceToSegment, pointBetween, type CurvePoint } from "../../grid/Curves";
import { forEachInDisc } from "../../grid/Discs";
import { hashSeed, hashText } from "../../noise/Hash";
import { createNoise, type Sampler } from "../../noise/Noise";
import type { CaveGuide, LandscapeGuide, PathGuide, SpotGuide } from "../../recipe/Guides";
import { isMainland, type Recipe } from "../../recipe/Recipe";
import type { Canvas } from "./Canvas";
import type { Region } from "./Region";

/** `x` and `z` are cells, and `radius` is studs. */
export interface Spot extends CurvePoint {
	readonly radius: number;
}

/** The most that noise pushes an outline in or out, as a share of its radius. */
export const RAGGEDNESS = 0.38;
/** Studs from its guide within which a cave's mouth lies. */
const MOUTH_STUDS = 60;

export function spotOf({ cellSize }: Recipe, guide: SpotGuide | CaveGuide | LandscapeGuide): Spot {
	return { x: guide.x / cellSize, z: guide.z / cellSize, radius: guide.kind === "cave" ? MOUTH_STUDS : guide.radius };
}

export function pointsOf({ cellSize }: Recipe, { path }: PathGuide): CurvePoint[] {
	return path.map(([x, z]) => ({ x: x / cellSize, z: z / cellSize }));
}

/** Noise from about -0.5 to 0.5 whose largest bumps are this many studs apart. It is the same in every stage. */
export function guideNoise(recipe: Recipe, studs: number, octaves: number): Sampler {
	return createNoise(
		{ scale: math.max(studs / recipe.cellSize, 2), octaves },
		hashText(hashSeed(recipe.seed), "guides"),
		isMainland(recipe),
	);
}

/**
 * Visits the cells of a ragged disc, and those up to `beyond` studs outside it. `out` is the distance in studs from the
 * middle, bent by noise: the outline is where it equals the radius. With `to`, the disc is drawn out to there.
 */
export function forEachAround(
	{ recipe, region, pace }: Canvas,
	spot: Spot,
	beyond: number,
	visit: (cell: number, out: number, studs: number) => void,
	to: CurvePoint = spot,
): void {
	const { x0, z0, width } = region;
	const { cellSize } = recipe;
	const noise = guideNoise(recipe, 1.1 * spot.radius, spot.radius > 100 ? 4 : 3);
	const reach = spot.radius * (1 + RAGGEDNESS) + beyond;
	const middle = pointBetween(spot, to, 0.5);
	const visitCell = (cell: number): void => {
		const [x, z] = [x0 + (cell % width), z0 + cell.idiv(width)];
		const studs = distanceToSegment(x, z, spot, to) * cellSize;
		if (studs > reach) return;
		const out = studs - math.min(studs, spot.radius) * math.clamp(noise(x, z), -RAGGEDNESS, RAGGEDNESS);
		if (out < spot.radius + beyond) visit(cell, out, studs);
	};
	forEachInDisc(region, middle.x, middle.z, reach / cellSize + distanceBetween(spot, to) / 2, visitCell, pace);
}

/** The highest cell within some cells of a point. */
export function highestNear(region: Region, { x, z }: CurvePoint, cells: number): CurvePoint & { y: number } {
	const { width, height } = region;
	let best = { x, z, y: -math.huge };
	forEachInDisc(region, x, z, math.max(cells, 1.5), (cell) => {
		const y = buffer.readf32(height, 4 * cell);
		if (y > best.y) best = { x: cell % width, z: cell.idiv(width), y };
	});
	return best;
}
