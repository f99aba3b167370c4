//!native
//!optimize 2
import { allocate } from "../../../core/Buffers";
import { findName, keysOf } from "../../../core/Names";
import type { OptionValues } from "../../../core/Options";
import type { Pace } from "../../../core/Pace";
import { blur } from "../../../grid/Blur";
import { fieldFrom, smoothstep, type Field } from "../../../grid/Field";
import { HIGH, IMAGE, LOW } from "../../../recipe/StageParams";
import { declareStage, type StageDeclaration } from "../../shared/Declaration";
import { SEA_VALUE, type Image } from "../../shared/Image";
import type { RawContext } from "../../shared/RawContext";
import { measureLevels } from "./Levels";
import { withoutSpikes } from "./Spikes";

const PARAMS = [IMAGE, LOW, HIGH] as const;

/** Steps of fewer studs than this do not show. */
const UNSEEN_STEP = 0.1;
/** An image with fewer steps from dark to light is a drawing of walls, whose steps are meant. */
const FEWEST_STEPS = 8;
/** The radii, in cells, of the blurs that smooth the steps away. */
const SMOOTHING = [6, 3, 2, 1];
/** Beside an image that is not square, the ground falls by about this much a stud. */
const FALL = 0.45;
/** Studs by which an image with its own sea has its land over the water, and its seabed under it, at least. */
const LOWEST_SHORE = 1;

/** The pixels that one cell is made from, along one axis. */
interface Taps {
	readonly first: number;
	readonly weights: number[];
}

/** The Catmull-Rom kernel. */
function cubic(offset: number): number {
	const t = math.abs(offset);
	return t < 1 ? (1.5 * t - 2.5) * t * t + 1 : t < 2 ? ((-0.5 * t + 2.5) * t - 4) * t + 2 : 0;
}

/** Taps for each of `cells`, with the image centred. Where it is much shrunk the kernel widens, so that all pixels count. */
function tapsAlong(pixels: number, cells: number, perCell: number): Taps[] {
	const stretch = math.max(1, 0.7 * perCell);
	return table.create(cells, 0).map((_, cell) => {
		const middle = math.clamp((cell + 0.5 - cells / 2) * perCell + pixels / 2 - 0.5, 0, pixels - 1);
		const first = math.max(math.ceil(middle - 2 * stretch), 0);
		const weights: number[] = [];
		for (const pixel of $range(first, math.min(middle + 2 * stretch, pixels - 1)))
			weights.push(cubic((pixel - middle) / stretch));
		const sum = weights.reduce((total, weight) => total + weight, 0);
		return { first, weights: weights.map((weight) => weight / sum) };
	});
}

/** Bicubic resampling, along rows and then down columns. Past the image's edge, that edge is repeated. */
function resampleImage({ width, height, pixels }: Image, cells: number, pace: Pace): Field {
	const perCell = math.max(width, height) / cells;
	const across = tapsAlong(width, cells, perCell);
	const down = tapsAlong(height, cells, perCell);
	const rows = allocate(4 * cells * height, pace);
	for (const row of $range(0, height - 1)) {
		for (const x of $range(0, cells - 1)) {
			const { first, weights } = across[x];
			let sum = 0;
			for (const tap of $range(0, weights.size() - 1))
				sum += weights[tap] * buffer.readu16(pixels, 2 * (row * width + first + tap));
			buffer.writef32(rows, 4 * (row * cells + x), sum);
		}
		pace();
	}
	return fieldFrom(cells, pace, (x, z) => {
		const { first, weights } = down[z];
		let sum = 0;
		for (const tap of $range(0, weights.size() - 1))
			sum += weights[tap] * buffer.readf32(rows, 4 * ((first + tap) * cells + x));
		return sum;
	});
}

/** Finds the smooth ground that was rounded to these values: it blurs, but moves no cell by more than half a step. */
function removeTerraces(stepped: Field, step: number, pace: Pace): Field {
	const { width } = stepped;
	return SMOOTHING.reduce((ground, radius) => {
		const blurred = blur(ground, radius, pace).data;
		return fieldFrom(width, pace, (x, z) => {
			const given = buffer.readf32(stepped.data, 4 * (z * width + x));
			return math.clamp(buffer.readf32(blurred, 4 * (z * width + x)), given - step / 2, given + step / 2);
		});
	}, stepped);
}

/** Resampling overshoots beside a steep slope, and smoothing blurs, which could both move ground across the level of the sea. */
function restoreCoast({ data, width: cells }: Field, { width, height, pixels }: Image, pace: Pace): void {
	const perCell = math.max(width, height) / cells;
	const exact = (cell: number, side: number): number =>
		math.clamp((cell + 0.5 - cells / 2) * perCell + side / 2 - 0.5, 0, side - 1);
	for (const z of $range(0, cells - 1)) {
		for (const x of $range(0, cells - 1)) {
			let land = 0;
			for (const row of [math.floor(exact(z, height)), math.ceil(exact(z, height))]) {
				for (const column of [math.floor(exact(x, width)), math.ceil(exact(x, width))])
					if (buffer.readu16(pixels, 2 * (row * width + column)) > SEA_VALUE) land += 1;
			}
			const value = buffer.readf32(data, 4 * (z * cells + x));
			const restored =
				land >= 3 ? math.max(value, SEA_VALUE + 1) : land === 0 ? math.min(value, SEA_VALUE) : value;
			buffer.writef32(data, 4 * (z * cells + x), restored);
		}
		pace();
	}
}

function takeHeights(
	{ recipe, region, images, pace }: RawContext,
	{ image: name, low, high }: OptionValues<typeof PARAMS>,
	hasSea = false,
): void {
	const { width } = region;
	const key = findName(name, keysOf(images));
	if (key === undefined) error(`The recipe needs the image "${name}". Give it under that name in options.images.`, 0);
	let levels = measureLevels(images[key], pace);
	const mended = withoutSpikes(images[key], levels, pace);
	if (mended) {
		levels = measureLevels(mended.image, pace);
		region.warnings.push(
			`The image "${name}" has ${mended.count} stray pixels far from their neighbours' height, which were smoothed over.`,
		);
	}
	const { darkest, lightest, step } = levels;
	if (darkest === lightest)
		error(`The image "${name}" is flat: all its pixels are the same, so it has no relief.`, 0);

	const source = mended?.image ?? images[key];
	const perValue = (high - low) / (lightest - darkest);
	const heightOf = (value: number): number =>
		!hasSea
			? low + perValue * (value - darkest)
			: value > SEA_VALUE
				? math.lerp(
						recipe.seaLevel + LOWEST_SHORE,
						high,
						(value - SEA_VALUE) / math.max(lightest - SEA_VALUE, 1),
					)
				: math.lerp(
						recipe.seaLevel - LOWEST_SHORE,
						low,
						(SEA_VALUE - value) / math.max(SEA_VALUE - darkest, 1),
					);
	const isStepped = step * perValue > UNSEEN_STEP && lightest - darkest >= FEWEST_STEPS * step;
	const resampled = resampleImage(source, width, pace);
	const values = (isStepped ? removeTerraces(resampled, step, pace) : resampled).data;
	if (hasSea) restoreCoast({ data: values, width }, source, pace);
	const longer = math.max(source.width, source.height);
	const [halfX, halfZ] = [(width * source.width) / longer / 2, (width * source.height) / longer / 2];
	for (const z of $range(0, width - 1)) {
		for (const x of $range(0, width - 1)) {
			const at = 4 * (z * width + x);
			const ground = math.clamp(heightOf(buffer.readf32(values, at)), low, high);
			const past = math.max(math.abs(x + 0.5 - width / 2) - halfX, math.abs(z + 0.5 - width / 2) - halfZ);
			// It reaches the seabed by the map's edge, however steeply.
			const run = math.min(
				(ground - recipe.seabed) / FALL / recipe.cellSize + 1,
				width / 2 - math.min(halfX, halfZ) - 0.5,
			);
			buffer.writef32(
				region.height,
				at,
				past > 0 ? math.lerp(ground, recipe.seabed, smoothstep(0, math.max(run, 1e-6), past)) : ground,
			);
		}
		pace();
	}
}

export const image = declareStage({
	help: "Takes the heights from an image. Its top row is north, and its longer side spans the map.",
	params: PARAMS,
	noises: [],
	reads: [],
	writes: ["land", "relief"],
	reach: "map",
	run: takeHeights,
});

export const imageWithSea: StageDeclaration = {
	...image,
	help: "Takes the heights from an image in which the value 8192 is the level of the sea, whatever low and high are.",
	run: (context, params) => takeHeights(context, params as OptionValues<typeof PARAMS>, true),
};
