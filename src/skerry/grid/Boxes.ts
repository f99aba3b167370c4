//!native
//!optimize 2
// Rectangles on the ground that may be turned any way.
import { lengthOf, type CurvePoint } from "./Curves";

export interface Box extends CurvePoint {
	/** A unit vector: where its front, which is its own -Z, looks. */
	readonly facing: CurvePoint;
	readonly halfX: number;
	readonly halfZ: number;
}

/** The point that lies so far to the right of something, and so far ahead of it. */
export function offsetFrom(
	{ x, z, facing }: CurvePoint & { facing: CurvePoint },
	right: number,
	ahead: number,
): CurvePoint {
	return { x: x + ahead * facing.x - right * facing.z, z: z + ahead * facing.z + right * facing.x };
}

/** How far outside a box a point is, given as its offset from the box's middle. It is 0 inside. */
export function outOfBox({ facing, halfX, halfZ }: Box, east: number, south: number): number {
	const right = math.max(math.abs(south * facing.x - east * facing.z) - halfX, 0);
	const ahead = math.max(math.abs(east * facing.x + south * facing.z) - halfZ, 0);
	return math.sqrt(right * right + ahead * ahead);
}

export function gapToBox(box: Box, { x, z }: CurvePoint): number {
	return outOfBox(box, x - box.x, z - box.z);
}

/** From its middle to its corners. */
export function radiusOf({ halfX, halfZ }: Pick<Box, "halfX" | "halfZ">): number {
	return lengthOf(halfX, halfZ);
}

/** The widest gap between two boxes along any of their four axes, which is negative if they overlap. The true gap is no less. */
export function gapBetween(a: Box, b: Box): number {
	const along = math.abs(a.facing.x * b.facing.x + a.facing.z * b.facing.z);
	const across = math.abs(a.facing.x * b.facing.z - a.facing.z * b.facing.x);
	const [east, south] = [b.x - a.x, b.z - a.z];
	const onAxesOf = ({ facing, halfX, halfZ }: Box, other: Box): number =>
		math.max(
			math.abs(south * facing.x - east * facing.z) - halfX - along * other.halfX - across * other.halfZ,
			math.abs(east * facing.x + south * facing.z) - halfZ - across * other.halfX - along * other.halfZ,
		);
	return math.max(onAxesOf(a, b), onAxesOf(b, a));
}
