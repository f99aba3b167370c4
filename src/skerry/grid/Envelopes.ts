//!native
//!optimize 2
// Heights along a line that keep to a grade.
import type { Pace } from "../core/Pace";

/** Another point whose height may differ from this one's by no more than the grade over `studs`. */
export interface Link {
	readonly to: number;
	readonly studs: number;
}

/** The highest heights that are nowhere over `limits` and keep to a grade; or with `sign` -1, the lowest that are nowhere under. */
export function envelope(limits: number[], links: Link[][], grade: number, sign: number, pace: Pace): number[] {
	const heights = limits.map((limit) => sign * limit);
	for (let [isSettled, way] = [false, 1]; !isSettled; way = -way) {
		isSettled = true;
		for (const index of $range(way > 0 ? 0 : heights.size() - 1, way > 0 ? heights.size() - 1 : 0, way)) {
			for (const { to, studs } of links[index]) {
				if (heights[to] + grade * studs >= heights[index] - 1e-4) continue;
				heights[index] = heights[to] + grade * studs;
				isSettled = false;
			}
			if (index % 256 === 0) pace();
		}
	}
	return heights.map((height) => sign * height);
}

/** Midway between the line that only cuts into some ground and the one that only fills over it. Each point's links include itself. */
export function balancedHeights(ground: number[], links: Link[][], grade: number, pace: Pace): number[] {
	const smooth = links.map((all) => all.reduce((sum, { to }) => sum + ground[to], 0) / all.size());
	const cut = envelope(smooth, links, grade, 1, pace);
	const filled = envelope(smooth, links, grade, -1, pace);
	return cut.map((height, index) => (height + filled[index]) / 2);
}
