//!native
//!optimize 2
import type { Pace } from "../core/Pace";
import type { Drainage } from "./Drainage";
import { createField, type Field } from "./Field";

/**
 * The steady state of the stream power law, and its greatest height: a cell's slope is its uplift divided by the area that
 * it drains, raised to the power of 3/8. `hillslope` is added to each area, and `liftAt` takes a cell's offset in bytes.
 */
export function steadyState(
	{ order, count, receiver }: Drainage,
	{ data: area, width }: Field,
	hillslope: number,
	liftAt: (offset: number) => number,
	pace: Pace,
): LuaTuple<[Field, number]> {
	const heights = createField(width, pace);
	const { data } = heights;
	let tallest = 1e-9;
	for (const rank of $range(0, count - 1)) {
		const offset = buffer.readi32(order, 4 * rank);
		const below = buffer.readi32(receiver, offset);
		const gap = math.abs(offset - below);
		const run = gap === 4 || gap === 4 * width ? 1 : 1.4142;
		const fourthRoot = math.sqrt(math.sqrt(buffer.readf32(area, offset) + hillslope));
		const height = buffer.readf32(data, below) + (run * liftAt(offset)) / (fourthRoot * math.sqrt(fourthRoot));
		buffer.writef32(data, offset, height);
		if (height > tallest) tallest = height;
		if (rank % 4096 === 0) pace();
	}
	return $tuple(heights, tallest);
}
