//!native
//!optimize 2
import { keyOf } from "../core/Rect";
import type { CurvePoint } from "./Curves";

/** A spatial hash of points. A search is quickest when it reaches about half as far as a bucket is wide. */
export class PointIndex<Point extends CurvePoint> {
	private readonly buckets = new Map<number, Point[]>();

	constructor(private readonly side: number) {}

	add(point: Point): void {
		const key = keyOf(point.x.idiv(this.side), point.z.idiv(this.side));
		const bucket = this.buckets.get(key);
		if (bucket) bucket.push(point);
		else this.buckets.set(key, [point]);
	}

	/** Visits the points within `reach` of a place, always in the same order. */
	forEachNear(x: number, z: number, reach: number, visit: (point: Point, distance: number) => void): void {
		const { side, buckets } = this;
		if (buckets.isEmpty()) return;
		for (const row of $range((z - reach).idiv(side), (z + reach).idiv(side))) {
			for (const column of $range((x - reach).idiv(side), (x + reach).idiv(side))) {
				const bucket = buckets.get(keyOf(column, row));
				if (!bucket) continue;
				for (const point of bucket) {
					const distance = math.sqrt((point.x - x) * (point.x - x) + (point.z - z) * (point.z - z));
					if (distance <= reach) visit(point, distance);
				}
			}
		}
	}

	/** The nearest within `reach` and its distance, or nothing and infinity. */
	nearest(x: number, z: number, reach: number): LuaTuple<[Point | undefined, number]> {
		let found: Point | undefined;
		let least = math.huge;
		this.forEachNear(x, z, reach, (point, distance) => {
			if (distance >= least) return;
			found = point;
			least = distance;
		});
		return $tuple(found, least);
	}
}
