//!native
//!optimize 2
import { allocate } from "../core/Buffers";
import type { Pace } from "../core/Pace";

/**
 * Connected-component labelling by flood fill. Visits each patch of cells that have the same byte in `kinds` and touch
 * by one of `steps`. Cells that hold `skipped`, and the outermost ones, are in none.
 */
export function forEachPatch(
	kinds: buffer,
	width: number,
	skipped: number,
	pace: Pace,
	visit: (cells: number[]) => void,
	steps = neighbourSteps(width),
): void {
	const isSeen = allocate(width * width, pace);
	buffer.fill(isSeen, 0, 1);
	for (const z of $range(1, width - 2)) buffer.fill(isSeen, z * width + 1, 0, width - 2);
	for (const first of $range(0, width * width - 1)) {
		if (first % 4096 === 0) pace();
		const kind = buffer.readu8(kinds, first);
		if (kind === skipped || buffer.readu8(isSeen, first) === 1) continue;
		buffer.writeu8(isSeen, first, 1);
		const cells = [first];
		let visited = 0;
		while (visited < cells.size()) {
			const cell = cells[visited++];
			for (const way of $range(0, steps.size() - 1)) {
				const other = cell + steps[way];
				if (buffer.readu8(isSeen, other) === 1 || buffer.readu8(kinds, other) !== kind) continue;
				buffer.writeu8(isSeen, other, 1);
				cells.push(other);
			}
			if (visited % 1024 === 0) pace();
		}
		visit(cells);
	}
}

const UNKNOWN = 0;
const IN_LARGE_PATCH = 1;
const LEFT_OUT = 2;

/**
 * As `forEachPatch`, in the same order, but only for patches of fewer than `least` cells. It is much quicker, as a cell beside one
 * of a large patch needs no flood. `visit` may change the kinds of the cells that it is given. Those that are still specks
 * afterwards are visited once more, as one may have taken the kind of another that was changed after it.
 */
export function forEachSpeck(
	kinds: buffer,
	width: number,
	skipped: number,
	least: number,
	pace: Pace,
	visit: (cells: number[]) => void,
): void {
	const steps = neighbourSteps(width);
	const states = allocate(width * width, pace);
	buffer.fill(states, 0, LEFT_OUT);
	for (const z of $range(1, width - 2)) buffer.fill(states, z * width + 1, UNKNOWN, width - 2);

	// By row, so that no sort is long enough to stall a frame.
	const revisited = table.create(width, 0).map((): number[] => []);

	function flood(first: number, kind: number, visitSpeck: typeof visit): void {
		buffer.writeu8(states, first, LEFT_OUT);
		const cells = [first];
		let isLarge = false;
		let visited = 0;
		while (visited < cells.size() && !isLarge) {
			const cell = cells[visited++];
			for (const step of steps) {
				const state = buffer.readu8(states, cell + step);
				if (state === LEFT_OUT || buffer.readu8(kinds, cell + step) !== kind) continue;
				buffer.writeu8(states, cell + step, LEFT_OUT);
				cells.push(cell + step);
				isLarge ||= state === IN_LARGE_PATCH || cells.size() >= least;
			}
		}
		if (isLarge) for (const cell of cells) buffer.writeu8(states, cell, IN_LARGE_PATCH);
		else visitSpeck(cells);
	}

	function isLargeAt(cell: number, kind: number): boolean {
		return buffer.readu8(kinds, cell) === kind && buffer.readu8(states, cell) === IN_LARGE_PATCH;
	}

	function visitFirst(cells: number[]): void {
		for (const cell of cells) revisited[cell.idiv(width)].push(cell);
		visit(cells);
	}

	for (const z of $range(1, width - 2)) {
		for (const cell of $range(z * width + 1, (z + 1) * width - 2)) {
			const kind = buffer.readu8(kinds, cell);
			if (kind === skipped || buffer.readu8(states, cell) !== UNKNOWN) continue;
			const above = cell - width;
			if (
				isLargeAt(cell - 1, kind) ||
				isLargeAt(above, kind) ||
				isLargeAt(above + 1, kind) ||
				isLargeAt(above - 1, kind)
			)
				buffer.writeu8(states, cell, IN_LARGE_PATCH);
			else flood(cell, kind, visitFirst);
		}
		pace();
	}
	for (const row of revisited) {
		for (const cell of row) buffer.writeu8(states, cell, UNKNOWN);
		pace();
	}
	for (const row of revisited) {
		for (const cell of row.sort())
			if (buffer.readu8(states, cell) === UNKNOWN) flood(cell, buffer.readu8(kinds, cell), visit);
		pace();
	}
}

/** What to add to a cell's index for each of its eight neighbours: the four sides, then the corners. */
export function neighbourSteps(width: number): number[] {
	return [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
}
