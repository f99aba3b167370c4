//!native
//!optimize 2
import type { GroundPoint } from "../../atlas/Items";
import type { Pace } from "../../core/Pace";
import { contains } from "../../core/Rect";
import type { CurvePoint } from "../../grid/Curves";
import { createAtlas } from "../shared/drawing/DrawAtlas";
import { createRegion } from "../shared/Region";
import { highestNear } from "../shared/Spots";
import { layGround, type Drawable } from "./Ground";

/** Samples on a side of a square, from the highest of which its summit is climbed to. */
const SAMPLES = 4;
/** A summit is a peak if it stands this share of the recipe's peak over its valleys. */
const LEAST_SHARE = 0.14;
/** Studs from the top of the landform within which the finer forms may put the highest cell. */
const SUMMIT_STUDS = 45;

/** The highest cell near a place, in studs. */
export function summitNear(land: Drawable, { x, z }: CurvePoint, pace: Pace): GroundPoint {
	const { recipe } = land;
	const { cellSize } = recipe;
	const cells = math.clamp(math.ceil(SUMMIT_STUDS / cellSize), 2, 16);
	const square = {
		x0: math.round(x / cellSize) - cells - 1,
		z0: math.round(z / cellSize) - cells - 1,
		width: 2 * cells + 3,
	};
	const region = createRegion(square, 0, pace);
	const canvas = { recipe, region, atlas: createAtlas(recipe), firstRank: 0, pace };
	layGround(canvas, land, { corner: { x: 0, z: 0 }, step: cellSize }, false);
	const top = highestNear(region, { x: square.x0 + cells + 1, z: square.z0 + cells + 1 }, cells);
	return { x: (square.x0 + top.x) * cellSize, y: top.y, z: (square.z0 + top.z) * cellSize };
}

/** The peak of one square of the drainage's size, if its highest ground is a summit and not the side of the next square's. */
export function findPeak(land: Drawable, column: number, row: number, pace: Pace): GroundPoint | undefined {
	const { scale, landform, valleys } = land.plan;
	const { spacing } = scale;
	const square = { x0: column * spacing, z0: row * spacing, x1: (column + 1) * spacing, z1: (row + 1) * spacing };
	let best = { x: 0, y: -math.huge, z: 0 };
	let rise = 0;
	function tryPlace(x: number, z: number): boolean {
		const { height, level, inland } = landform(x, z, valleys.ranks, true);
		if (height <= best.y || inland < 20) return false;
		best = { x, y: height, z };
		rise = height - level;
		return true;
	}
	if (land.plan.geography(square.x0 + spacing / 2, square.z0 + spacing / 2).inland < -0.2 * spacing) return undefined;
	for (const down of $range(0.5, SAMPLES)) {
		for (const across of $range(0.5, SAMPLES))
			tryPlace(square.x0 + (across * spacing) / SAMPLES, square.z0 + (down * spacing) / SAMPLES);
		pace();
	}
	if (rise < 0.6 * LEAST_SHARE * scale.peakHeight) return undefined;
	for (let step = spacing / SAMPLES; step > 12 && contains(square, best.x, best.z);) {
		const { x, z } = best;
		let hasClimbed = false;
		for (const south of [-1, 0, 1])
			for (const east of south === 0 ? [-1, 1] : [-1, 0, 1])
				hasClimbed = tryPlace(x + east * step, z + south * step) || hasClimbed;
		if (!hasClimbed) step /= 2;
		pace();
	}
	return contains(square, best.x, best.z) && rise >= LEAST_SHARE * scale.peakHeight
		? summitNear(land, best, pace)
		: undefined;
}
