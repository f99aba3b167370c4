//!native
//!optimize 2
import type { Pace } from "../core/Pace";
import { fieldByRows, type Field } from "./Field";

/**
 * Chamfer distance, in place: each cell of `field` comes in as 0, or as the field's width, and ends as about how many cells it
 * is from a 0. Two sweeps in opposite directions each take the shortest way through the four neighbours that they have passed.
 */
export function spreadDistance(field: Field, pace: Pace): Field {
	const { data, width } = field;
	for (const way of [1, -1]) {
		const back = -4 * way;
		const up = -4 * way * width;
		for (const z of $range(way > 0 ? 1 : width - 2, way > 0 ? width - 2 : 1, way)) {
			for (const x of $range(way > 0 ? 1 : width - 2, way > 0 ? width - 2 : 1, way)) {
				const at = 4 * (z * width + x);
				if (buffer.readf32(data, at) === 0) continue;
				const straight = math.min(buffer.readf32(data, at + back), buffer.readf32(data, at + up)) + 1;
				const diagonal =
					math.min(buffer.readf32(data, at + up - 4), buffer.readf32(data, at + up + 4)) + 1.4142;
				buffer.writef32(data, at, math.min(buffer.readf32(data, at), straight, diagonal));
			}
			pace();
		}
	}
	return field;
}

/** For each cell, about how many cells it is to the nearest one that is not above `level`; or with a `side` of -1, not below. */
export function distanceToNonPositive({ data, width }: Field, pace: Pace, level = 0, side = 1): Field {
	return spreadDistance(
		fieldByRows(width, pace, (out, first, last) => {
			for (const at of $range(first, last, 4))
				if (side * (buffer.readf32(data, at) - level) > 0) buffer.writef32(out, at, width);
		}),
		pace,
	);
}
