//!native
//!optimize 2
// Loops over the cells near a point. They leave out the square's outermost cells, so each one visited has all its neighbours.
// Distances are worked out in the square's own space of coordinates, so they are the same to the bit wherever it starts.
import { fillFloats } from "../core/Buffers";
import type { Pace } from "../core/Pace";
import type { Square } from "../core/Rect";
import type { CurvePoint } from "./Curves";
import { createField } from "./Field";

/** Visits the cells within `radius` cells of a point, with each one's index in the square and its distance. */
export function forEachInDisc(
	{ x0, z0, width }: Square,
	x: number,
	z: number,
	radius: number,
	visit: (cell: number, distance: number) => void,
	pace?: Pace,
): void {
	const firstColumn = math.max(x0 + 1, math.ceil(x - radius));
	const lastColumn = math.min(x0 + width - 2, math.floor(x + radius));
	for (const row of $range(
		math.max(z0 + 1, math.ceil(z - radius)),
		math.min(z0 + width - 2, math.floor(z + radius)),
	)) {
		const rowStart = (row - z0) * width - x0;
		for (const column of $range(firstColumn, lastColumn)) {
			const distance = math.sqrt((column - x) * (column - x) + (row - z) * (row - z));
			if (distance <= radius) visit(rowStart + column, distance);
		}
		pace?.();
	}
}

/** For each cell of a square, the least gap to any point so far, and that point's mark. Both hold floats. */
export interface Claims {
	readonly square: Square;
	readonly gaps: buffer;
	readonly marks: buffer;
}

export function createClaims(square: Square, pace: Pace): Claims {
	const gaps = fillFloats(createField(square.width, pace).data, math.huge);
	return { square, gaps, marks: createField(square.width, pace).data };
}

/** Marks the cells within `radius` cells of a point that have no nearer one. A gap is the distance times `scale`, less `inset`. */
export function claimDisc(
	{ square, gaps, marks }: Claims,
	{ x, z }: CurvePoint,
	radius: number,
	mark: number,
	scale = 1,
	inset = 0,
): void {
	const { x0, z0, width } = square;
	const firstColumn = math.max(x0 + 1, math.ceil(x - radius));
	const lastColumn = math.min(x0 + width - 2, math.floor(x + radius));
	for (const row of $range(
		math.max(z0 + 1, math.ceil(z - radius)),
		math.min(z0 + width - 2, math.floor(z + radius)),
	)) {
		const rowStart = (row - z0) * width - x0;
		for (const column of $range(firstColumn, lastColumn)) {
			const at = 4 * (rowStart + column);
			const distance = math.sqrt((column - x) * (column - x) + (row - z) * (row - z));
			if (distance > radius || distance * scale - inset >= buffer.readf32(gaps, at)) continue;
			buffer.writef32(gaps, at, distance * scale - inset);
			buffer.writef32(marks, at, mark);
		}
	}
}
