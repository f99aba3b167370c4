//!native
//!optimize 2
import { allocate } from "../../core/Buffers";
import type { Canvas } from "./Canvas";

// What a cell is used for, from the least use to the most.
export const FREE = 0;
/** Only undergrowth grows there. */
export const CLEARED = 1;
export const PLOT = 2;
export const PAVED = 3;

export function landUseOf({ region, pace }: Canvas): buffer {
	return (region.landUse ??= allocate(region.width * region.width, pace));
}

/** Gives a cell a use, unless it has a greater one. */
export function claimLand(landUse: buffer, cell: number, use: number): void {
	buffer.writeu8(landUse, cell, math.max(buffer.readu8(landUse, cell), use));
}

/** The use of a cell that is paved with the surface of this number. PAVED itself is the surface named "road". */
export function pavedWith(surface: number): number {
	return PAVED + 1 + surface;
}

/** In a region's `paving`, the byte of a cell whose middle is on a road's edge. Those of paved cells are higher, and 0 is far outside. */
export const ON_EDGE = 128;
const PER_CELL = 80;

/** The byte of a cell whose middle is so many cells inside the edge. */
export function pavingByte(cellsInside: number): number {
	return math.clamp(math.floor(ON_EDGE + PER_CELL * cellsInside), 0, 255);
}
