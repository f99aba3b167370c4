//!native
//!optimize 2
import type { Pace } from "../core/Pace";
import { createField, type Field } from "./Field";

/** Box blur: each cell becomes the mean of those within `radius` cells, by running sums along x and then z. */
export function blur(source: Field, radius: number, pace: Pace): Field {
	const { width } = source;
	const last = width - 1;
	const span = 2 * radius + 1;
	let from = source.data;
	for (const [along, across] of [
		[4, 4 * width],
		[4 * width, 4],
	]) {
		const to = createField(width, pace).data;
		for (const line of $range(0, last * across, across)) {
			let sum = 0;
			for (const step of $range(-radius - 1, radius - 1))
				sum += buffer.readf32(from, line + math.clamp(step, 0, last) * along);
			const ahead = radius * along;
			const behind = ahead + along;
			const lineEnd = line + last * along;
			for (const at of $range(line, lineEnd, along)) {
				sum +=
					buffer.readf32(from, math.min(at + ahead, lineEnd)) -
					buffer.readf32(from, math.max(at - behind, line));
				buffer.writef32(to, at, sum / span);
			}
			pace();
		}
		from = to;
	}
	return { data: from, width };
}
