//!native
//!optimize 2
import { lerp } from "./Field";

export interface CurvePoint {
	x: number;
	z: number;
}

export interface Circle extends CurvePoint {
	readonly radius: number;
}

/** `^` calls `pow`, which may differ in its last bit between platforms. */
export function lengthOf(x: number, z: number): number {
	return math.sqrt(x * x + z * z);
}

export function distanceBetween(a: CurvePoint, b: CurvePoint): number {
	return lengthOf(a.x - b.x, a.z - b.z);
}

export function directionOf(from: CurvePoint, to: CurvePoint): CurvePoint {
	const length = math.max(lengthOf(to.x - from.x, to.z - from.z), 1e-9);
	return { x: (to.x - from.x) / length, z: (to.z - from.z) / length };
}

export function pointBetween(from: CurvePoint, to: CurvePoint, share: number): CurvePoint {
	return { x: lerp(from.x, to.x, share), z: lerp(from.z, to.z, share) };
}

/** The distance from a point to the nearest place on a straight line between two others. */
export function distanceToSegment(x: number, z: number, from: CurvePoint, to: CurvePoint): number {
	const [dx, dz] = [to.x - from.x, to.z - from.z];
	const along = math.clamp(((x - from.x) * dx + (z - from.z) * dz) / math.max(dx * dx + dz * dz, 1e-9), 0, 1);
	return lengthOf(x - from.x - along * dx, z - from.z - along * dz);
}

/** The index of the cell of a square grid that is nearest to a point. */
export function cellUnder(width: number, { x, z }: CurvePoint): number {
	return math.clamp(math.round(z), 0, width - 1) * width + math.clamp(math.round(x), 0, width - 1);
}

/** A wave from -1 to 1 with a period of 1. It is two parabolas, as `sin` may differ in its last bit between platforms. */
export function wave(phase: number): number {
	const t = 2 * (phase % 1) - 1;
	return 4 * t * (math.abs(t) - 1);
}

/** A random direction, as its x and z. */
export function randomDirection(rng: (low: number, high: number) => number): LuaTuple<[number, number]> {
	const turn = rng(0, 1);
	const [x, z] = [wave(turn), wave(turn + 0.25)];
	return $tuple(x / lengthOf(x, z), z / lengthOf(x, z));
}

/** Laplacian smoothing, in place: each round moves every point but the ends halfway to the middle of its neighbours. */
export function smoothCurve(points: CurvePoint[], rounds: number): void {
	for (const _ of $range(1, rounds)) {
		let { x: lastX, z: lastZ } = points[0];
		for (const index of $range(1, points.size() - 2)) {
			const { x, z } = points[index];
			points[index].x = (lastX + 2 * x + points[index + 1].x) / 4;
			points[index].z = (lastZ + 2 * z + points[index + 1].z) / 4;
			[lastX, lastZ] = [x, z];
		}
	}
}

/** Points `spacing` apart along a curve, with both its ends. `blend` makes one a share of the way from `from` to `to`. */
export function respace<P extends CurvePoint>(
	points: P[],
	spacing: number,
	blend: (from: P, to: P, share: number) => P,
): P[] {
	const spaced: P[] = [];
	let ahead = 0;
	for (const index of $range(1, points.size() - 1)) {
		const from = points[index - 1];
		const to = points[index];
		const length = lengthOf(to.x - from.x, to.z - from.z);
		for (; ahead < length; ahead += spacing) spaced.push(blend(from, to, ahead / length));
		ahead -= length;
	}
	spaced.push(points[points.size() - 1]);
	return spaced;
}
