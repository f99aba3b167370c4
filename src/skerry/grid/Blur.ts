//!native
//!optimize 2
import type { Pace } from "../core/Pace";
import { createField, type Field } from "./Field";

function blurRows({ data: from, width }: Field, radius: number, pace: Pace): Field {
	const result = createField(width, pace);
	const to = result.data;
	const span = 2 * radius + 1;
	for (const first of $range(0, 4 * width * (width - 1), 4 * width)) {
		const last = first + 4 * (width - 1);
		let sum = 0;
		for (const step of $range(-radius - 1, radius - 1))
			sum += buffer.readf32(from, math.clamp(first + 4 * step, first, last));
		for (const at of $range(first, last, 4)) {
			sum +=
				buffer.readf32(from, math.min(at + 4 * radius, last)) -
				buffer.readf32(from, math.max(at - 4 * radius - 4, first));
			buffer.writef32(to, at, sum / span);
		}
		pace();
	}
	return result;
}

/** All the columns advance together, row by row, because reading down one column of a large field misses the cache at each cell. */
function blurColumns({ data: from, width }: Field, radius: number, pace: Pace): Field {
	const result = createField(width, pace);
	const to = result.data;
	const span = 2 * radius + 1;
	const rowAt = (z: number): number => 4 * width * math.clamp(z, 0, width - 1);
	const sums = buffer.create(8 * width);
	for (const z of $range(-radius - 1, radius - 1)) {
		const row = rowAt(z);
		for (const at of $range(0, 4 * width - 4, 4))
			buffer.writef64(sums, 2 * at, buffer.readf64(sums, 2 * at) + buffer.readf32(from, row + at));
		pace();
	}
	for (const z of $range(0, width - 1)) {
		const [behind, row, ahead] = [rowAt(z - radius - 1), rowAt(z), rowAt(z + radius)];
		for (const at of $range(0, 4 * width - 4, 4)) {
			const sum =
				buffer.readf64(sums, 2 * at) + (buffer.readf32(from, ahead + at) - buffer.readf32(from, behind + at));
			buffer.writef64(sums, 2 * at, sum);
			buffer.writef32(to, row + at, sum / span);
		}
		pace();
	}
	return result;
}

/** Box blur: each cell becomes the mean of those within `radius` cells, by running sums along x and then z. */
export function blur(source: Field, radius: number, pace: Pace): Field {
	return blurColumns(blurRows(source, radius, pace), radius, pace);
}
