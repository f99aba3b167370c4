//!native
//!optimize 2
import { copyOf, repeatStart } from "../core/Buffers";
import type { Pace } from "../core/Pace";
import type { Rect } from "../core/Rect";

/** A level that no box is made for. */
const NOTHING = -32_768;

/** Squares to cover with boxes, with a rim one square wide that is only looked at. */
export interface BoxGrid {
	/** Both without the rim. */
	readonly width: number;
	readonly depth: number;
	/** 16-bit integers. */
	readonly levels: buffer;
	/** 16-bit integers. Only squares of one kind share a box. */
	readonly kinds: buffer;
}

export interface Box extends Rect {
	readonly level: number;
	readonly kind: number;
}

export type Merging = "none" | "beside" | "under";

/** Every square starts as NOTHING. */
export function createBoxGrid(width: number, depth: number): BoxGrid {
	const bytes = 2 * (width + 2) * (depth + 2);
	const levels = buffer.create(bytes);
	buffer.writei16(levels, 0, NOTHING);
	repeatStart(levels, 2);
	return { width, depth, levels, kinds: buffer.create(bytes) };
}

/** The byte offset of a square; the rim is at -1 and at the width or depth. */
export function squareAt(grid: BoxGrid, x: number, z: number): number {
	return 2 * ((z + 1) * (grid.width + 2) + x + 1);
}

/**
 * For each square, the highest level of a box that may pass under it. Such a box must be lower than the square, and no
 * higher than its four neighbours, or one of its sides would show in the plane of the square's own.
 */
function headroomOf(grid: BoxGrid, merging: Merging): buffer {
	const { width, depth, levels } = grid;
	const row = 2 * (width + 2);
	const headroom = buffer.create(buffer.len(levels));
	for (const z of $range(0, depth - 1)) {
		for (const at of $range(squareAt(grid, 0, z), squareAt(grid, width - 1, z), 2)) {
			const beside = math.min(
				buffer.readi16(levels, at - 2),
				buffer.readi16(levels, at + 2),
				buffer.readi16(levels, at - row),
				buffer.readi16(levels, at + row),
			);
			buffer.writei16(
				headroom,
				at,
				merging === "under" ? math.min(buffer.readi16(levels, at) - 1, beside) : NOTHING,
			);
		}
	}
	return headroom;
}

/** A box is stored as this many 16-bit integers: x0, x1, z0, z1, its level and its kind. */
const BOX_FIELDS = 6;

/** One way to cover a grid. */
interface Cover {
	readonly boxes: buffer;
	readonly bytes: number;
	/** How many boxes each level and kind has. */
	readonly counts: Map<number, number>;
}

/**
 * Greedy meshing, line by line. From each square that no box covers yet it takes all the bare squares that it can reach in
 * that line, and goes on over the next lines for as long as that covers more. The lines run along x, or if `isTurned` along z.
 */
function cover(
	{ width, depth, levels, kinds }: BoxGrid,
	headroom: buffer,
	isTurned: boolean,
	isMerged: boolean,
): Cover {
	const bare = copyOf(levels);
	const row = 2 * (width + 2);
	const along = isTurned ? row : 2;
	const across = isTurned ? 2 : row;
	const columns = isTurned ? depth : width;
	const lines = isTurned ? width : depth;
	const boxes = buffer.create(2 * BOX_FIELDS * width * depth);
	const counts = new Map<number, number>();
	// For each column, how many bare squares the lines so far have in it.
	const inColumn = buffer.create(columns + 1);
	let bytes = 0;

	for (const top of $range(1, lines)) {
		for (const start of $range(1, columns)) {
			const level = buffer.readi16(bare, top * across + start * along);
			if (level === NOTHING) continue;
			const kind = buffer.readu16(kinds, top * across + start * along);
			// The limits close in with each line, but never past `needed`.
			let left = 1;
			let right = columns;
			let needed = start;
			let most = 1;
			let first = start;
			let last = start;
			let bottom = top;
			for (const line of $range(top, isMerged ? lines : 0)) {
				let total = 0;
				let lowest = start;
				let highest = start;
				for (const step of $range(1, -1, -2)) {
					for (const column of $range(step > 0 ? start : start - 1, step > 0 ? right : left, step)) {
						const at = line * across + column * along;
						let count = line === top ? 0 : buffer.readu8(inColumn, column);
						if (buffer.readi16(bare, at) === level && buffer.readu16(kinds, at) === kind) count += 1;
						else if (buffer.readi16(headroom, at) < level) {
							if (step > 0) right = column - 1;
							else left = column + 1;
							break;
						}
						buffer.writeu8(inColumn, column, count);
						if (count === 0) continue;
						total += count;
						if (step > 0) highest = column;
						else lowest = column;
					}
					if (right < needed) break;
				}
				if (right < needed) break;
				if (line === top) needed = highest;
				if (total > most) [most, first, last, bottom] = [total, lowest, highest, line];
			}
			for (const line of $range(top, bottom)) {
				for (const at of $range(line * across + first * along, line * across + last * along, along)) {
					if (buffer.readi16(bare, at) === level) buffer.writei16(bare, at, NOTHING);
				}
			}
			buffer.writei16(boxes, bytes + (isTurned ? 4 : 0), first - 1);
			buffer.writei16(boxes, bytes + (isTurned ? 6 : 2), last);
			buffer.writei16(boxes, bytes + (isTurned ? 0 : 4), top - 1);
			buffer.writei16(boxes, bytes + (isTurned ? 2 : 6), bottom);
			buffer.writei16(boxes, bytes + 8, level);
			buffer.writeu16(boxes, bytes + 10, kind);
			const group = buffer.readu32(boxes, bytes + 8);
			counts.set(group, (counts.get(group) ?? 0) + 1);
			bytes += 2 * BOX_FIELDS;
		}
	}
	return { boxes, bytes, counts };
}

/** Covers the grid both ways, and takes for each level and kind the way with fewer boxes. `visit` must not keep its box, which is reused. */
export function mergeBoxes(grid: BoxGrid, merging: Merging, pace: Pace, visit: (box: Box) => void): void {
	const headroom = headroomOf(grid, merging);
	const straight = cover(grid, headroom, false, merging !== "none");
	pace();
	const turned = cover(grid, headroom, true, merging !== "none");
	const box = { x0: 0, z0: 0, x1: 0, z1: 0, level: 0, kind: 0 };
	for (const way of [straight, turned]) {
		const { boxes, bytes } = way;
		pace();
		for (const at of $range(0, bytes - 1, 2 * BOX_FIELDS)) {
			const group = buffer.readu32(boxes, at + 8);
			const better = turned.counts.get(group)! < straight.counts.get(group)! ? turned : straight;
			if (better !== way) continue;
			[box.x0, box.x1] = [buffer.readi16(boxes, at), buffer.readi16(boxes, at + 2)];
			[box.z0, box.z1] = [buffer.readi16(boxes, at + 4), buffer.readi16(boxes, at + 6)];
			[box.level, box.kind] = [buffer.readi16(boxes, at + 8), buffer.readu16(boxes, at + 10)];
			visit(box);
		}
	}
}
