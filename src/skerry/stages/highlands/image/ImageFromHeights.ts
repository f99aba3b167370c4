//!native
//!optimize 2
// Turns the heights of a user's file into an image. Designs are read again at each build, so this must not change a bit.
import { allocate } from "../../../core/Buffers";
import type { Pace } from "../../../core/Pace";
import { SEA_VALUE, type Image } from "../../shared/Image";

export interface Heights {
	readonly width: number;
	readonly height: number;
	/** Counted from 0, from the top left. Undefined where there is no data. */
	readonly heightAt: (x: number, y: number) => number | undefined;
	/** True if 0 is the level of the sea. */
	readonly isMetres?: boolean;
}

export interface CreatedImage {
	readonly image: Image;
	/** How many of its pixels had no data. */
	readonly missing: number;
	/** Give `presets.heightmap` the same. */
	readonly ownSea: boolean;
}

/** Floats, row by row from the top. */
interface Samples {
	readonly width: number;
	readonly count: number;
	readonly values: buffer;
}

const MISSING = -math.huge;
/** The least share of the pixels that counts as a sea. */
const LEAST_SEA = 0.01;
/** With this share of the pixels below zero, the file has real depths. */
const LEAST_SEABED = 0.05;
/** The share of the image's longer side over which a sea without depths falls away from the coast. */
const SHELF = 0.04;

const valueOf = ({ values }: Samples, pixel: number): number => buffer.readf32(values, 4 * pixel);

function forEachPixel({ width, count }: Samples, pace: Pace, visit: (pixel: number) => void): void {
	for (const first of $range(0, count - 1, width)) {
		for (const pixel of $range(first, first + width - 1)) visit(pixel);
		pace();
	}
}

function neighboursOf({ width, count }: Samples, pixel: number): number[] {
	const around = [
		pixel % width > 0 ? pixel - 1 : -1,
		pixel % width < width - 1 ? pixel + 1 : -1,
		pixel - width,
		pixel + width,
	];
	return around.filter((other) => other >= 0 && other < count);
}

/** Takes every so-many-th pixel. A mean would smear a spike, which can only be mended while it stands alone. */
function shrink({ width: across, height: down, heightAt }: Heights, longest: number, pace: Pace): Samples {
	const step = math.max(across, down, longest) / longest;
	const width = math.max(math.round(across / step), 2);
	const height = math.max(math.round(down / step), 2);
	const samples = { width, count: width * height, values: allocate(4 * width * height, pace) };
	forEachPixel(samples, pace, (pixel) => {
		const x = math.floor((((pixel % width) + 0.5) * across) / width);
		const value = heightAt(x, math.floor(((pixel.idiv(width) + 0.5) * down) / height));
		buffer.writef32(samples.values, 4 * pixel, value !== undefined && math.abs(value) < 1e38 ? value : MISSING);
	});
	return samples;
}

/** Visits the pixels of an area breadth first, from those for which `isStart`, with the steps that it took to each. */
function spread(
	samples: Samples,
	isInside: (pixel: number) => boolean,
	isStart: (pixel: number) => boolean,
	visit: (pixel: number, steps: number) => void,
	pace: Pace,
): void {
	const isQueued = allocate(samples.count, pace);
	let front: number[] = [];
	function enqueue(pixel: number): void {
		buffer.writeu8(isQueued, pixel, 1);
		front.push(pixel);
	}
	forEachPixel(samples, pace, (pixel) => isInside(pixel) && isStart(pixel) && enqueue(pixel));
	let steps = 0;
	while (!front.isEmpty()) {
		const present = front;
		front = [];
		present.forEach((pixel, index) => {
			visit(pixel, steps);
			for (const other of neighboursOf(samples, pixel))
				if (buffer.readu8(isQueued, other) === 0 && isInside(other)) enqueue(other);
			if (index % 256 === 0) pace();
		});
		steps += 1;
	}
}

/** A gap that reaches the image's edge becomes its lowest ground, and any other is filled from its rim. Returns a byte for each pixel, which is 1 for the former. */
function fillGaps(samples: Samples, lowest: number, pace: Pace): buffer {
	const isOutside = allocate(samples.count, pace);
	const isMissing = (pixel: number): boolean => valueOf(samples, pixel) === MISSING;
	const known = (pixel: number): number[] =>
		neighboursOf(samples, pixel).mapFiltered((other) => (isMissing(other) ? undefined : valueOf(samples, other)));
	function lower(pixel: number): void {
		buffer.writef32(samples.values, 4 * pixel, lowest);
		buffer.writeu8(isOutside, pixel, 1);
	}
	function blend(pixel: number): void {
		const around = known(pixel);
		buffer.writef32(
			samples.values,
			4 * pixel,
			around.reduce((sum, value) => sum + value / around.size(), 0),
		);
	}
	spread(samples, isMissing, (pixel) => neighboursOf(samples, pixel).size() < 4, lower, pace);
	spread(samples, isMissing, (pixel) => !known(pixel).isEmpty(), blend, pace);
	return isOutside;
}

interface Range {
	readonly lowest: number;
	readonly highest: number;
	/** Whole numbers keep the size of their steps, so that those can be smoothed away. */
	readonly isWhole: boolean;
	readonly missing: number;
}

function measure(samples: Samples, pace: Pace): Range {
	const range = { lowest: math.huge, highest: -math.huge, isWhole: true, missing: 0 };
	forEachPixel(samples, pace, (pixel) => {
		const value = valueOf(samples, pixel);
		if (value === MISSING) return (range.missing += 1);
		[range.lowest, range.highest] = [math.min(range.lowest, value), math.max(range.highest, value)];
		range.isWhole &&= value % 1 === 0;
	});
	return range;
}

function shareOf(samples: Samples, test: (pixel: number) => boolean, pace: Pace): number {
	let count = 0;
	forEachPixel(samples, pace, (pixel) => test(pixel) && (count += 1));
	return count / samples.count;
}

/** The sea is the gaps at the edge. In metres it is also all that is at or under 0, unless those gaps are all of it. */
function findSea(samples: Samples, isOutside: buffer, isMetres: boolean, pace: Pace): (pixel: number) => boolean {
	const isGap = (pixel: number): boolean => buffer.readu8(isOutside, pixel) === 1;
	const hasSeabed = shareOf(samples, (pixel) => !isGap(pixel) && valueOf(samples, pixel) < 0, pace) > LEAST_SEABED;
	const isByLevel = isMetres && (hasSeabed || shareOf(samples, isGap, pace) < LEAST_SEA);
	return isByLevel ? (pixel) => isGap(pixel) || valueOf(samples, pixel) <= 0 : isGap;
}

/** Puts the land over SEA_VALUE, and the sea under it: as deep as the data says, or else falling away from the coast. */
function packWithSea(
	samples: Samples,
	isSea: (pixel: number) => boolean,
	{ lowest, highest, isWhole }: Range,
	pace: Pace,
): buffer {
	let shore = highest;
	forEachPixel(samples, pace, (pixel) => !isSea(pixel) && (shore = math.min(shore, valueOf(samples, pixel))));
	const room = 65_535 - SEA_VALUE;
	const step = isWhole ? math.clamp(room.idiv(highest - shore + 1), 1, SEA_VALUE / 8) : 1;
	const scale = isWhole && highest - shore < room ? step : (room - 1) / math.max(highest - shore, 1e-9);
	const pixels = allocate(2 * samples.count, pace);
	forEachPixel(samples, pace, (pixel) => {
		if (!isSea(pixel))
			buffer.writeu16(
				pixels,
				2 * pixel,
				SEA_VALUE + step + math.round((valueOf(samples, pixel) - shore) * scale),
			);
	});
	const shelf = SHELF * math.max(samples.width, samples.count / samples.width);
	const isSurveyed =
		lowest < math.min(shore, 0) && shareOf(samples, (pixel) => valueOf(samples, pixel) < 0, pace) > LEAST_SEABED;
	function sink(pixel: number, steps: number): void {
		const depth = math.clamp(isSurveyed ? valueOf(samples, pixel) / lowest : (steps + 1) / shelf, 1e-6, 1);
		buffer.writeu16(pixels, 2 * pixel, SEA_VALUE - step * math.ceil(depth * SEA_VALUE.idiv(step)));
	}
	spread(samples, isSea, (pixel) => !neighboursOf(samples, pixel).every(isSea), sink, pace);
	return pixels;
}

function pack(samples: Samples, { lowest, highest, isWhole }: Range, pace: Pace): buffer {
	const scale = isWhole && highest - lowest <= 65_535 ? 1 : 65_535 / (highest - lowest);
	const pixels = allocate(2 * samples.count, pace);
	forEachPixel(samples, pace, (pixel) =>
		buffer.writeu16(pixels, 2 * pixel, math.round((valueOf(samples, pixel) - lowest) * scale)),
	);
	return pixels;
}

export function imageFromHeights(
	heights: Heights,
	{ name, longest, ownSea: wanted }: { name: string; longest: number; ownSea: boolean | "auto" },
	pace: Pace,
): CreatedImage {
	const samples = shrink(heights, longest, pace);
	const range = measure(samples, pace);
	const { lowest, highest, missing } = range;
	if (missing === samples.count) error(`${name} has no heights: every pixel is transparent or marked as no data.`, 0);
	if (lowest === highest) error(`${name} is flat: all its pixels are the same, so it has no relief.`, 0);
	const isOutside = fillGaps(samples, lowest, pace);
	const isSea = wanted !== false ? findSea(samples, isOutside, heights.isMetres ?? false, pace) : undefined;
	const seaShare = isSea ? shareOf(samples, isSea, pace) : 0;
	const ownSea = wanted === "auto" ? seaShare >= LEAST_SEA && seaShare < 1 : wanted;
	const pixels = ownSea ? packWithSea(samples, isSea!, range, pace) : pack(samples, range, pace);
	return { image: { width: samples.width, height: samples.count / samples.width, pixels }, missing, ownSea };
}
