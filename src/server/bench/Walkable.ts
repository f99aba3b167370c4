//!native
//!optimize 2
/** What a cell is. Inland water is a river or a lake. */
export const [DRY, SEA, INLAND] = [0, 1, 2];

/** The share of the dry land in the largest piece that can be walked or swum, by steps along the axes. `kinds` has a byte a cell. */
export function largestWalkable(width: number, kinds: buffer, slopeAt: (index: number) => number): number {
	const isOpen = buffer.create(width * width);
	let dry = 0;
	for (const index of $range(0, width * width - 1)) {
		const kind = buffer.readu8(kinds, index);
		const isInner = index >= width && index < width * (width - 1) && (index + 1) % width > 1;
		if (kind === DRY) dry += 1;
		if (isInner && (kind === INLAND || (kind === DRY && slopeAt(index) < 40))) buffer.writeu8(isOpen, index, 1);
	}
	let largest = 0;
	for (const first of $range(0, width * width - 1)) {
		if (buffer.readu8(isOpen, first) === 0) continue;
		const stack = [first];
		let count = 0;
		for (let cell = stack.pop(); cell !== undefined; cell = stack.pop()) {
			if (buffer.readu8(isOpen, cell) === 0) continue;
			buffer.writeu8(isOpen, cell, 0);
			if (buffer.readu8(kinds, cell) === DRY) count += 1;
			stack.push(cell - 1, cell + 1, cell - width, cell + width);
		}
		largest = math.max(largest, count);
	}
	return largest / dry;
}
