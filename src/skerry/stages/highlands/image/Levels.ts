//!native
//!optimize 2
import type { Pace } from "../../../core/Pace";
import type { Image } from "../../shared/Image";

/** How an image's values are spread. */
export interface Levels {
	readonly darkest: number;
	readonly lightest: number;
	/** The least gap between two values that occur: about 257 in an image that had 8 bits. */
	readonly step: number;
	/** The value that a share of the pixels lie under. */
	readonly quantile: (share: number) => number;
}

/** `skipped` has a byte for each pixel, which is 1 to leave it out. */
export function measureLevels({ width, height, pixels }: Image, pace: Pace, skipped?: buffer): Levels {
	const counts = buffer.create(4 * 65_536);
	let total = 0;
	for (const row of $range(0, height - 1)) {
		for (const pixel of $range(row * width, (row + 1) * width - 1)) {
			if (skipped && buffer.readu8(skipped, pixel) === 1) continue;
			const at = 4 * buffer.readu16(pixels, 2 * pixel);
			buffer.writeu32(counts, at, buffer.readu32(counts, at) + 1);
			total += 1;
		}
		pace();
	}
	const values: number[] = [];
	for (const value of $range(0, 65_535)) if (buffer.readu32(counts, 4 * value) > 0) values.push(value);
	let step = math.huge;
	for (const index of $range(1, values.size() - 1)) step = math.min(step, values[index] - values[index - 1]);
	const quantile = (share: number): number => {
		let left = share * total;
		return values.find((value) => (left -= buffer.readu32(counts, 4 * value)) <= 0) ?? 0;
	};
	return { darkest: values[0] ?? 0, lightest: values[values.size() - 1] ?? 0, step, quantile };
}
