//!native
//!optimize 2
// Gives a road its heights. Any two points that are near each other, on one road or two, differ by at most a grade, so
// hairpins and junctions are as gentle as the rest.
import type { Pace } from "../../../core/Pace";
import { keyOf } from "../../../core/Rect";
import { distanceBetween, type CurvePoint } from "../../../grid/Curves";
import { balancedHeights, envelope, type Link } from "../../../grid/Envelopes";
import { valueAt } from "../../../grid/Field";
import { bedOf } from "../../shared/drawing/Roads";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { apronOf } from "../sites/Streets";

/** A RoadPoint while its height is being fitted. */
export interface ProfilePoint extends CurvePoint {
	y: number;
	/** The least height, for the water nearby. */
	lowest: number;
	isBridge: boolean;
}

/** Rise over run that a road stays under if it can. */
const USUAL_GRADE = 0.21;
/** Rise over run that it never passes. Voxels ripple a slope by up to two fifths, which makes that 19 degrees. */
const STEEPEST_GRADE = 0.245;
/** Studs by which a road may miss the height of another that it meets. */
const TOLERANCE = 0.25;

/** Calls `visit` for each of `points` and each of `others` within `cells` of it. */
function forEachPair(
	points: CurvePoint[],
	others: CurvePoint[],
	cells: number,
	pace: Pace,
	visit: (index: number, other: number, cells: number) => void,
): void {
	const buckets = new Map<number, number[]>();
	others.forEach(({ x, z }, index) => {
		const key = keyOf(x.idiv(cells), z.idiv(cells));
		if (!buckets.has(key)) buckets.set(key, []);
		buckets.get(key)!.push(index);
	});
	points.forEach((point, index) => {
		for (const near of $range(0, 8)) {
			for (const other of buckets.get(
				keyOf(point.x.idiv(cells) + (near % 3) - 1, point.z.idiv(cells) + near.idiv(3) - 1),
			) ?? []) {
				const gap = distanceBetween(point, others[other]);
				if (gap <= cells) visit(index, other, gap);
			}
		}
		pace();
	});
}

/** Sets each point's `y`, as near the ground as the grade, the water, the sites and the `built` roads allow. If they leave no way, it returns a point where they conflict. */
export function fitProfile(
	{ recipe, region, atlas, pace }: RawContext,
	points: ProfilePoint[],
	built: ProfilePoint[],
): CurvePoint | undefined {
	const { cellSize } = recipe;
	const near = (2 * bedOf(recipe)) / cellSize;
	const links = points.map((): Link[] => []);
	forEachPair(points, points, near, pace, (index, to, cells) => links[index].push({ to, studs: cells * cellSize }));

	const floors = points.map(({ lowest }) => lowest);
	const ceilings = points.map(() => math.huge);
	const pin = (index: number, y: number, studs: number): void => {
		floors[index] = math.max(floors[index], y - STEEPEST_GRADE * studs);
		ceilings[index] = math.min(ceilings[index], y + STEEPEST_GRADE * studs);
	};
	forEachPair(points, built, near, pace, (index, other, cells) => pin(index, built[other].y, cells * cellSize));
	for (const site of atlas.all("sites")) {
		points.forEach((point, index) => {
			const out = distanceBetween(point, site.middle) * cellSize - site.radius - apronOf(recipe);
			if (out < 2 * bedOf(recipe)) pin(index, site.level, math.max(out - cellSize, 0));
		});
		pace();
	}
	const lowest = envelope(floors, links, STEEPEST_GRADE, -1, pace);
	const highest = envelope(ceilings, links, STEEPEST_GRADE, 1, pace);
	const conflicts = points.filter((_, index) => lowest[index] > highest[index] + TOLERANCE);
	if (!conflicts.isEmpty()) return conflicts[conflicts.size().idiv(2)];

	// A bridge's points have no ground, so they take the height of the last that had.
	let last: number | undefined;
	const ground = points.map(({ x, z, isBridge, lowest }) => {
		last = isBridge && last !== undefined ? last : valueAt(heightField(region), x, z);
		return math.max(last, lowest);
	});
	balancedHeights(ground, links, USUAL_GRADE, pace).forEach(
		(y, index) => (points[index].y = math.min(math.max(y, lowest[index]), highest[index])),
	);
	return undefined;
}
