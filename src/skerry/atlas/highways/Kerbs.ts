// Where a highway has kerbs: wherever it is on the ground or in a tunnel, and crosses no other.
import { offsetFrom } from "../../grid/Boxes";
import { directionOf } from "../../grid/Curves";
import type { PointIndex } from "../../grid/PointIndex";
import type { CellFeature, RoadPoint } from "../Items";
import { plainPoint } from "../places/WayFeatures";
import { KERB_WIDTH, type Highway } from "./Highway";

/** Points of a highway to each slab, and to each Model. */
const SLAB = 3;
export const KERB_POINTS = 4 * SLAB;

/** The features of the kerbs of the KERB_POINTS from one on. `all` has the points of every highway. */
export function kerbsFrom(
	{ points, style, features }: Highway,
	first: number,
	all: PointIndex<RoadPoint>,
): CellFeature[] {
	const { halfWidth } = style;
	const runs: RoadPoint[][] = [[]];
	for (const index of $range(first, math.min(first + KERB_POINTS, points.size() - 1) - 1, SLAB)) {
		const [from, to] = [points[index], points[math.min(index + SLAB, points.size() - 1)]];
		const middle = { x: (from.x + to.x) / 2, z: (from.z + to.z) / 2, facing: directionOf(from, to) };
		const isCrossed = [-1, 1].some((side) => {
			const { x, z } = offsetFrom(middle, side * (halfWidth + KERB_WIDTH), 0);
			return math.abs((all.nearest(x, z, halfWidth + KERB_WIDTH - 3)[0]?.y ?? math.huge) - from.y) < 8;
		});
		const run = runs[runs.size() - 1];
		if (from.isBridge || to.isBridge || isCrossed) runs.push([]);
		else if (run.isEmpty()) run.push(from, to);
		else run.push(to);
	}
	return runs.mapFiltered((run) => {
		if (run.isEmpty()) return undefined;
		const path = run.map(plainPoint);
		const kind = run.some(({ isTunnel = false }) => isTunnel) ? "lit kerbs" : "kerbs";
		return {
			kind,
			...path[path.size().idiv(2)],
			radius: halfWidth,
			surface: features[0].surface,
			path,
			isUnlisted: true,
		};
	});
}
