//!native
//!optimize 2
import { lengthOf, type CurvePoint } from "../../../grid/Curves";
import { valueAt } from "../../../grid/Field";
import type { Point3 } from "../../../grid/Volume";
import { hashCell, mix } from "../../../noise/Hash";
import { createRng, type Rng } from "../../../noise/Rng";
import type { RawContext } from "../RawContext";
import { heightField } from "../Region";
import { gradientAt } from "../Surface";
import { isWet } from "../Waters";
import { planCave, type Station } from "./Tunnelling";

/** Studs into a hill at which its rise is measured. */
const FACE_STUDS = 28;
/** The least rise there, in studs, for a mouth to be seen. */
const LEAST_FACE = 9;
/** Rise over run of the steepest ground in front of a mouth. */
const APPROACH = 0.5;
/** The most mouths that are tried for one cave. */
const MOST_TRIES = 40;

/** The direction uphill at a cell, judged over some studs to each side. */
export function slopeAt({ recipe, region }: RawContext, x: number, z: number, studs: number): CurvePoint {
	const ground = { data: region.height, width: region.width };
	const cells = studs / recipe.cellSize;
	const alongX = valueAt(ground, x + cells, z) - valueAt(ground, x - cells, z);
	const alongZ = valueAt(ground, x, z + cells) - valueAt(ground, x, z - cells);
	const length = math.max(lengthOf(alongX, alongZ), 1e-6);
	return { x: alongX / length, z: alongZ / length };
}

/** In studs from the world's origin. */
export interface Mouth extends Point3 {
	readonly inward: CurvePoint;
	readonly score: number;
}

/** Gentle, dry ground at the foot of a slope, the steepest faces first. */
export function listMouths(context: RawContext, forEachCell: (visit: (x: number, z: number) => void) => void): Mouth[] {
	const { recipe, region, seed } = context;
	const { cellSize } = recipe;
	const ground = heightField(region);
	const mouths: Mouth[] = [];
	forEachCell((x, z) => {
		if (isWet(recipe, region, z * region.width + x) || gradientAt(region, x, z, cellSize) > APPROACH) return;
		const y = valueAt(ground, x, z);
		const inward = slopeAt(context, x, z, FACE_STUDS);
		const riseAt = (studs: number): number =>
			valueAt(ground, x + (inward.x * studs) / cellSize, z + (inward.z * studs) / cellSize) - y;
		if (riseAt(FACE_STUDS) < LEAST_FACE || math.abs(riseAt(-14)) > 14 * APPROACH) return;
		// Rounded, and parted by a hash, so that the choice does not hang on a last bit.
		mouths.push({
			x: x * cellSize,
			y,
			z: z * cellSize,
			inward,
			score: math.round(math.min(riseAt(FACE_STUDS), 30)) + 8 * hashCell(seed, x, z),
		});
	});
	return mouths.sort((a, b) => a.score > b.score);
}

/** Tries mouths off the front of a list. It takes the first that leads to two rooms, or failing that to one. */
export function findWay(
	context: RawContext,
	mouths: Mouth[],
	taken: Station[],
	mostTries = MOST_TRIES,
): { way: Station[]; rng: Rng } | undefined {
	let best: { way: Station[]; rng: Rng } | undefined;
	for (let tries = 0; tries < mostTries && !mouths.isEmpty(); tries++) {
		const mouth = mouths.shift()!;
		const rng = createRng(mix(mix(context.seed, math.round(mouth.x)), math.round(mouth.z)));
		const way = planCave(context, mouth, mouth.inward, math.floor(rng(3, 6)), taken, rng);
		const rooms = way.filter(({ isRoom }) => isRoom).size();
		if (rooms >= (best ? 2 : 1)) best = { way, rng };
		if (rooms >= 2) break;
	}
	return best;
}
