//!native
//!optimize 2
import { distanceBetween } from "../../../grid/Curves";
import { valueAt, type Field } from "../../../grid/Field";
import { hashCell } from "../../../noise/Hash";
import { guidesOf } from "../../../recipe/Guides";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { spotOf, type Spot } from "../../shared/Spots";
import { apronOf } from "./Streets";

/** Studs. A smaller site is taken only where no larger one fits. */
const RADII = [72, 58, 45];
/** The most studs between the highest and lowest ground of a site, for each stud of its radius. */
const MOST_RELIEF = 0.6;
/** The least studs between the edges of two sites. */
const LEAST_GAP = 70;
/** A wider gap than this is no better. */
const AMPLE_GAP = 450;
/** Candidates lie on a lattice with at most this many on a side. */
const MOST_CANDIDATES = 110;
// prettier-ignore
const PROBES = [[1, 0], [0.7, 0.7], [0, 1], [-0.7, 0.7], [-1, 0], [-0.7, -0.7], [0, -1], [0.7, -0.7], [0.5, 0], [0, 0.5], [-0.5, 0], [0, -0.5]];

interface Candidate extends Spot {
	readonly score: number;
	/** Studs to the edge of the nearest site. */
	gap: number;
}

/** Dry, gentle ground. Low ground near water scores best, as people settle there. */
function listCandidates({ recipe, region, seed, pace }: RawContext, toWater: Field): Candidate[] {
	const { cellSize, seaLevel } = recipe;
	const { width } = region;
	const ground = heightField(region);
	const step = math.ceil(math.max(20 / cellSize, width / MOST_CANDIDATES));
	const summits = guidesOf(recipe, "mountain").map((guide) => spotOf(recipe, guide));
	const candidates: Candidate[] = [];
	for (const z of $range(0, width - 1, step)) {
		for (const x of $range(0, width - 1, step)) {
			const toEdge = math.min(x, z, width - 1 - x, width - 1 - z) * cellSize;
			const room = math.min(valueAt(toWater, x, z) * cellSize * 0.92 - cellSize, toEdge - 40) - apronOf(recipe);
			const middle = valueAt(ground, x, z);
			if (middle < seaLevel + recipe.ground.beachHeight + 1) continue;
			if (summits.some((summit) => distanceBetween(summit, { x, z }) * cellSize < summit.radius / 2 + RADII[0]))
				continue;
			for (const radius of RADII) {
				if (radius > room) continue;
				let low = middle;
				let high = middle;
				for (const [dx, dz] of PROBES) {
					const height = valueAt(
						ground,
						x + (dx * (radius + 12)) / cellSize,
						z + (dz * (radius + 12)) / cellSize,
					);
					[low, high] = [math.min(low, height), math.max(high, height)];
				}
				if (high - low > MOST_RELIEF * radius) continue;
				const merit = 0.55 * radius - (high - low) - 0.12 * (middle - seaLevel) - 0.08 * (room - radius);
				// Rounded, and parted by a hash, so that the choice does not hang on a last bit.
				candidates.push({ x, z, radius, score: math.round(merit) + 4 * hashCell(seed, x, z), gap: AMPLE_GAP });
			}
		}
		pace();
	}
	return candidates;
}

/** Up to `count` places for sites, apart from each other and from those `taken`. */
export function chooseSpots(context: RawContext, taken: Spot[], count: number, toWater: Field): Spot[] {
	const candidates = count > 0 ? listCandidates(context, toWater) : [];
	const measureGapsTo = (site: Spot): void =>
		candidates.forEach((each, index) => {
			each.gap = math.min(
				each.gap,
				distanceBetween(each, site) * context.recipe.cellSize - each.radius - site.radius,
			);
			if (index % 2048 === 0) context.pace();
		});
	for (const site of taken) measureGapsTo(site);
	const chosen: Spot[] = [];
	for (const _ of $range(1, count)) {
		let best: Candidate | undefined;
		let bestScore = -math.huge;
		for (const each of candidates) {
			if (each.gap >= LEAST_GAP && each.score + 0.09 * each.gap > bestScore)
				[best, bestScore] = [each, each.score + 0.09 * each.gap];
		}
		if (!best) break;
		chosen.push({ x: best.x, z: best.z, radius: best.radius });
		measureGapsTo(best);
	}
	return chosen;
}
