//!native
//!optimize 2
import { grow, keyOf, type Rect } from "../../core/Rect";
import { VOLUME_REACH, type Volume } from "../../grid/Volume";

/** Studs on a side of the squares that volumes are listed by. */
const BUCKET = 32;
const NONE: readonly Volume[] = [];

export function isEarlier(a: Volume, b: Volume): boolean {
	if (a.order !== b.order) return a.order < b.order;
	// Two servers can edit in one millisecond, and must agree on the order.
	const describe = ({ kind, from, radius, surface }: Volume): string =>
		`${kind} ${from.x} ${from.y} ${from.z} ${radius} ${surface}`;
	return describe(a) < describe(b);
}

function forEachBucket({ x0, z0, x1, z1 }: Rect, visit: (key: number) => void): void {
	for (const z of $range(z0.idiv(BUCKET), z1.idiv(BUCKET))) {
		for (const x of $range(x0.idiv(BUCKET), x1.idiv(BUCKET))) visit(keyOf(x, z));
	}
}

/** A spatial hash of volumes, by studs from the world's origin. Its lists are in order, and are never changed once given out. */
export class Volumes {
	private readonly buckets = new Map<number, readonly Volume[]>();

	isEmpty(): boolean {
		return this.buckets.isEmpty();
	}

	add(volume: Volume): void {
		forEachBucket(volume, (key) => {
			const list = table.clone(this.buckets.get(key) ?? NONE) as Volume[];
			let low = 0;
			let high = list.size();
			while (low < high) {
				const middle = (low + high).idiv(2);
				if (isEarlier(volume, list[middle])) high = middle;
				else low = middle + 1;
			}
			list.insert(low, volume);
			this.buckets.set(key, list);
		});
	}

	remove(volume: Volume): void {
		forEachBucket(volume, (key) => {
			const list = table.clone(this.buckets.get(key)!) as Volume[];
			list.remove(list.indexOf(volume));
			if (list.isEmpty()) this.buckets.delete(key);
			else this.buckets.set(key, list);
		});
	}

	/** The volumes that may reach a vertical line, and some that are only near it. */
	at(x: number, z: number): readonly Volume[] {
		return this.buckets.get(keyOf(x.idiv(BUCKET), z.idiv(BUCKET))) ?? NONE;
	}

	/** The volumes that come within VOLUME_REACH of the shape in a box and pass a test, each once. */
	meeting(
		{ x0, z0, x1, z1, bottom, top }: Rect & { bottom: number; top: number },
		test: (other: Volume) => boolean,
	): Volume[] {
		const inner = grow({ x0, z0, x1, z1 }, -VOLUME_REACH);
		const found: Volume[] = [];
		forEachBucket(inner, (key) => {
			for (const other of this.buckets.get(key) ?? NONE) {
				if (other.top < bottom + VOLUME_REACH || other.bottom > top - VOLUME_REACH) continue;
				if (other.x1 < inner.x0 || other.x0 > inner.x1 || other.z1 < inner.z0 || other.z0 > inner.z1) continue;
				if (!test(other)) continue;
				// It may be in several of these buckets, and counts in the one where the overlap starts.
				const first = keyOf(
					math.max(other.x0, inner.x0).idiv(BUCKET),
					math.max(other.z0, inner.z0).idiv(BUCKET),
				);
				if (first === key) found.push(other);
			}
		});
		return found;
	}

	hasAnyIn(rect: Rect, test?: (volume: Volume) => boolean): boolean {
		let isFound = false;
		if (!this.buckets.isEmpty())
			forEachBucket(
				rect,
				(key) => (isFound ||= test ? (this.buckets.get(key) ?? NONE).some(test) : this.buckets.has(key)),
			);
		return isFound;
	}
}
