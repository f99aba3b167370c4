//!native
//!optimize 2
import { union, type Rect } from "../core/Rect";
import type { Coverage } from "./Atlas";
import type { CellPoint } from "./Items";

/** How many of a line's points share a coverage. */
const STRETCH = 32;

export function cellsAround({ x, z }: CellPoint, cells: number): Rect {
	return {
		x0: math.floor(x - cells),
		z0: math.floor(z - cells),
		x1: math.ceil(x + cells) + 1,
		z1: math.ceil(z + cells) + 1,
	};
}

export function coverageOf(cells: Rect): Coverage[] {
	return [{ cells, first: 0, last: 0 }];
}

/** `reachOf` gives the cells from a point within which drawing it may change the ground. */
export function coverageAlong<Point extends CellPoint>(
	points: readonly Point[],
	reachOf: (point: Point) => number,
): Coverage[] {
	const coverages: Coverage[] = [];
	for (const first of $range(0, points.size() - 1, STRETCH)) {
		const last = math.min(first + STRETCH, points.size()) - 1;
		let [x0, z0] = [math.huge, math.huge];
		let [x1, z1] = [-math.huge, -math.huge];
		for (const index of $range(first, last)) {
			const { x, z } = points[index];
			const reach = reachOf(points[index]);
			x0 = math.min(x0, x - reach);
			z0 = math.min(z0, z - reach);
			x1 = math.max(x1, x + reach);
			z1 = math.max(z1, z + reach);
		}
		const cells = union(cellsAround({ x: x0, z: z0 }, 0), cellsAround({ x: x1, z: z1 }, 0));
		coverages.push({ cells, first, last });
	}
	return coverages;
}
