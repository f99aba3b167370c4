//!native
//!optimize 2
import { directionOf, distanceBetween, pointBetween, type CurvePoint } from "./Curves";
import { lerp } from "./Field";
import type { Point3 } from "./Volume";

/** A place on a line, with the index of the point before it. `rise` is how much it climbs in each stud ahead. */
export interface Pose extends Point3 {
	readonly facing: CurvePoint;
	readonly rise: number;
	readonly index: number;
}

/** Finds places by their distance along a line, which is measured on the level. */
export class Milestones {
	readonly length: number;
	private readonly points: Point3[] = [];
	private readonly indices: number[] = [];
	private readonly distances: number[] = [];

	constructor(line: readonly Point3[]) {
		let length = 0;
		line.forEach((point, index) => {
			const step = index > 0 ? distanceBetween(point, line[index - 1]) : 0;
			length += step;
			// Two points in one place have no direction between them.
			if (index > 0 && step < 1e-3) return;
			this.points.push(point);
			this.indices.push(index);
			this.distances.push(length);
		});
		this.length = length;
	}

	/** Undefined before the line's start and past its end. */
	poseAt(studs: number): Pose | undefined {
		const { points, distances } = this;
		if (points.size() < 2 || studs < 0 || studs > this.length + 1e-3) return undefined;
		let [before, after] = [0, points.size() - 1];
		while (after - before > 1) {
			const middle = (before + after).idiv(2);
			if (distances[middle] <= studs) before = middle;
			else after = middle;
		}
		const [from, to] = [points[before], points[after]];
		const run = distances[after] - distances[before];
		const share = (studs - distances[before]) / run;
		return {
			...pointBetween(from, to, share),
			y: lerp(from.y, to.y, share),
			facing: directionOf(from, to),
			rise: (to.y - from.y) / run,
			index: this.indices[before],
		};
	}
}
