//!native
//!optimize 2
// Survey data often has a few wild pixels. They would stand as needles, and squash the real relief beneath them.
import { allocate } from "../../../core/Buffers";
import type { Pace } from "../../../core/Pace";
import type { Image } from "../../shared/Image";
import { measureLevels, type Levels } from "./Levels";

/** A step between neighbours is suspect if it is over this share of the image's range. */
const JUMP = 0.08;
/** A spike lies outside that range by at least this share of it. */
const OVERSHOOT = 0.3;
/** If more than this share of the pixels is suspect, the steps are walls and not spikes. */
const MOST_SUSPECTS = 0.03;
/** In a smaller image, a single pixel may be a mountain. */
const FEWEST_PIXELS = 4000;
/** Pixels on each side of a suspect one that its height is taken from. */
const WINDOW = 4;

function markJumps({ width, height, pixels }: Image, jump: number, pace: Pace): LuaTuple<[buffer, number]> {
	const isSuspect = allocate(width * height, pace);
	let count = 0;
	const compare = (pixel: number, other: number): void => {
		if (math.abs(buffer.readu16(pixels, 2 * pixel) - buffer.readu16(pixels, 2 * other)) <= jump) return;
		count += 2 - buffer.readu8(isSuspect, pixel) - buffer.readu8(isSuspect, other);
		buffer.writeu8(isSuspect, pixel, 1);
		buffer.writeu8(isSuspect, other, 1);
	};
	for (const row of $range(0, height - 1)) {
		for (const column of $range(0, width - 1)) {
			if (column > 0) compare(row * width + column, row * width + column - 1);
			if (row > 0) compare(row * width + column, (row - 1) * width + column);
		}
		pace();
	}
	return $tuple(isSuspect, count);
}

/** A copy of the image in which each spike has the median of the sound pixels near it. Undefined if it has no spikes. */
export function withoutSpikes(image: Image, levels: Levels, pace: Pace): { image: Image; count: number } | undefined {
	const { width, height, pixels } = image;
	const jump = JUMP * (levels.quantile(0.995) - levels.quantile(0.005));
	if (width * height < FEWEST_PIXELS || jump === 0) return undefined;
	const [isSuspect, suspects] = markJumps(image, jump, pace);
	if (suspects === 0 || suspects > MOST_SUSPECTS * width * height) return undefined;
	const sound = measureLevels(image, pace, isSuspect);
	const low = sound.quantile(0.0002);
	const high = sound.quantile(0.9998);
	const lowest = low - OVERSHOOT * (high - low);
	const highest = high + OVERSHOOT * (high - low);
	if (levels.darkest >= lowest && levels.lightest <= highest) return undefined;

	const mended = allocate(buffer.len(pixels), pace);
	buffer.copy(mended, 0, pixels);
	const isSound = (pixel: number): boolean => {
		const value = buffer.readu16(pixels, 2 * pixel);
		return buffer.readu8(isSuspect, pixel) === 0 && value >= lowest && value <= highest;
	};
	let count = 0;
	for (const pixel of $range(0, width * height - 1)) {
		if (pixel % 4096 === 0) pace();
		if (isSound(pixel)) continue;
		const x = pixel % width;
		const z = pixel.idiv(width);
		const near = new Array<number>();
		for (const row of $range(math.max(z - WINDOW, 0), math.min(z + WINDOW, height - 1))) {
			for (const other of $range(
				row * width + math.max(x - WINDOW, 0),
				row * width + math.min(x + WINDOW, width - 1),
			))
				if (isSound(other)) near.push(buffer.readu16(pixels, 2 * other));
		}
		const median = near.sort()[near.size().idiv(2)] ?? sound.quantile(0.5);
		if (math.abs(median - buffer.readu16(pixels, 2 * pixel)) > jump / 2) count += 1;
		buffer.writeu16(mended, 2 * pixel, median);
		pace();
	}
	return { image: { width, height, pixels: mended }, count };
}
