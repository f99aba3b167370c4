//!native
//!optimize 2

/** A rectangle of cells, or of voxel columns; `x1` and `z1` are one past the last. */
export interface Rect {
	readonly x0: number;
	readonly z0: number;
	readonly x1: number;
	readonly z1: number;
}

/** A square of cells: the first one, and how many there are on a side. */
export interface Square {
	readonly x0: number;
	readonly z0: number;
	readonly width: number;
}

/** A square of the world, in studs: `radius` is half its side. */
export interface Area {
	readonly x: number;
	readonly z: number;
	readonly radius: number;
}

/** Packs the coordinates of a cell or chunk into one table key. Each must be within a million of zero. */
export function keyOf(x: number, z: number): number {
	return (x + 1_048_576) * 2_097_169 + z + 1_048_576;
}

export function grow({ x0, z0, x1, z1 }: Rect, by: number): Rect {
	return { x0: x0 - by, z0: z0 - by, x1: x1 + by, z1: z1 + by };
}

export function scale({ x0, z0, x1, z1 }: Rect, by: number): Rect {
	return { x0: x0 * by, z0: z0 * by, x1: x1 * by, z1: z1 * by };
}

export function intersect(a: Rect, b: Rect): Rect {
	return { x0: math.max(a.x0, b.x0), z0: math.max(a.z0, b.z0), x1: math.min(a.x1, b.x1), z1: math.min(a.z1, b.z1) };
}

export function union(a: Rect, b: Rect = a): Rect {
	return { x0: math.min(a.x0, b.x0), z0: math.min(a.z0, b.z0), x1: math.max(a.x1, b.x1), z1: math.max(a.z1, b.z1) };
}

export function rectOf({ x0, z0, width }: Square): Rect {
	return { x0, z0, x1: x0 + width, z1: z0 + width };
}

export function isEmpty(rect: Rect): boolean {
	return rect.x1 <= rect.x0 || rect.z1 <= rect.z0;
}

export function overlaps(a: Rect, b: Rect): boolean {
	return a.x0 < b.x1 && b.x0 < a.x1 && a.z0 < b.z1 && b.z0 < a.z1;
}

export function contains(rect: Rect, x: number, z: number): boolean {
	return x >= rect.x0 && x < rect.x1 && z >= rect.z0 && z < rect.z1;
}

export function cellRect(x: number, z: number): Rect {
	return { x0: x, z0: z, x1: x + 1, z1: z + 1 };
}

/** What is left of `outer` once `inner` is cut out of it, as up to four rectangles. */
export function ring(outer: Rect, inner: Rect): Rect[] {
	const sides: Rect[] = [
		{ ...outer, z1: inner.z0 },
		{ ...outer, z0: inner.z1 },
		{ ...inner, x0: outer.x0, x1: inner.x0 },
		{ ...inner, x0: inner.x1, x1: outer.x1 },
	];
	return sides.filter((side) => !isEmpty(side));
}

export function forEachCell({ x0, z0, x1, z1 }: Rect, visit: (x: number, z: number) => void): void {
	for (const z of $range(z0, z1 - 1)) {
		for (const x of $range(x0, x1 - 1)) visit(x, z);
	}
}
