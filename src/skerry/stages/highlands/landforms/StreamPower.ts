//!native
//!optimize 2
// Stream-power erosion in which water may only leave the land by a few mouths. The rest of the shore acts as a wall, so
// streams gather into long, branching rivers, and the coast between the mouths stays high.
import type { Pace } from "../../../core/Pace";
import { blur } from "../../../grid/Blur";
import { lengthOf, type CurvePoint } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { accumulate, createFlowWeights, drain } from "../../../grid/Drainage";
import { extremes, fieldByRows, fieldFrom, resample, valueAt, type Field } from "../../../grid/Field";
import { forEachPatch } from "../../../grid/Patches";
import { steadyState } from "../../../grid/SteadyState";
import { hashCell, mix } from "../../../noise/Hash";
import { createNoise } from "../../../noise/Noise";
import { createRng } from "../../../noise/Rng";

/** Studs between samples on each grid, from the coarsest, and the rounds of erosion on it. */
const LEVELS = [
	{ studs: 36, rounds: 12 },
	{ studs: 18, rounds: 4 },
	{ studs: 9, rounds: 2 },
];
/** Square studs of land that drain through a place before a stream forms there. */
const HILLSLOPE_AREA = 700;
/** Each finer grid samples the last through this much warp, in samples, so that no valley follows the grid. */
const WARP = 1.3;
/** A landmass with fewer samples than this on the coarsest grid gets no mouth. */
const LEAST_LANDMASS = 12;

/** Shares of the map's width. */
type Mouth = CurvePoint;

interface Grid {
	/** Studs above the sea before erosion; negative offshore. */
	readonly uplift: Field;
	readonly ground: Field;
	readonly studs: number;
}

/** The lowest stretches of each landmass's shore, deep bays first, no two nearer than `spacing` samples. */
function chooseMouths(uplift: Field, spacing: number, pace: Pace): Mouth[] {
	const { data, width } = uplift;
	const isLand = buffer.create(width * width);
	// Land that reaches the field's edge has a shore there.
	for (const z of $range(1, width - 2)) {
		for (const index of $range(z * width + 1, (z + 1) * width - 2))
			buffer.writeu8(isLand, index, buffer.readf32(data, 4 * index) > 0 ? 1 : 0);
	}
	const around = blur(
		fieldFrom(width, pace, (x, z) => math.max(buffer.readf32(data, 4 * (z * width + x)), 0)),
		5,
		pace,
	).data;
	const enclosure = blur(
		fieldFrom(width, pace, (x, z) => buffer.readu8(isLand, z * width + x)),
		5,
		pace,
	).data;
	// The mean height of the land nearby, lessened where that land wraps around the spot.
	const costOf = (index: number): number => {
		const share = buffer.readf32(enclosure, 4 * index);
		return math.round((1000 * buffer.readf32(around, 4 * index)) / (share * share * share)) * width * width + index;
	};
	const mouths: Mouth[] = [];
	forEachPatch(isLand, width, 0, pace, (cells) => {
		if (cells.size() < LEAST_LANDMASS) return;
		const shore = cells.filter((cell) =>
			[-1, 1, -width, width].some((step) => buffer.readu8(isLand, cell + step) === 0),
		);
		const own: CurvePoint[] = [];
		for (const cost of shore.map(costOf).sort()) {
			const [x, z] = [cost % width, (cost % (width * width)).idiv(width)];
			if (own.every((other) => lengthOf(other.x - x, other.z - z) >= spacing)) own.push({ x, z });
		}
		for (const { x, z } of own) mouths.push({ x: x / (width - 1), z: z / (width - 1) });
	});
	return mouths;
}

/** Moves the ground halfway to the steady state of the stream power law. Offshore it carries the shore's height on. */
function erodeOnce({ uplift, ground, studs }: Grid, mouths: Mouth[], peak: number, weights: buffer, pace: Pace): void {
	const { data, width } = ground;
	const lift = uplift.data;
	const walled = fieldByRows(width, pace, (out, first, last, z) => {
		for (const at of $range(first, last, 4)) {
			const isEdge = z === 0 || z === width - 1 || at === first || at === last;
			buffer.writef32(
				out,
				at,
				isEdge ? 2 * peak : buffer.readf32(lift, at) > 0 ? math.max(buffer.readf32(data, at), 0) : 1.5 * peak,
			);
		}
	});
	for (const { x, z } of mouths) {
		forEachInDisc(
			{ x0: 0, z0: 0, width },
			x * (width - 1),
			z * (width - 1),
			math.max(0.75, 22 / studs),
			(index) => {
				buffer.writef32(walled.data, 4 * index, -1);
				buffer.writef32(data, 4 * index, 0);
			},
		);
	}
	const drainage = drain(walled, 0, weights, pace);
	const { order, count } = drainage;
	const rain = fieldByRows(width, pace, (out, first, last) => {
		for (const at of $range(first, last, 4))
			if (buffer.readf32(lift, at) > 0) buffer.writef32(out, at, studs * studs);
	});
	const area = accumulate(drainage, rain.data, pace);
	const liftAt = (offset: number): number => math.max(buffer.readf32(lift, offset), 0) / peak;
	const [steady] = steadyState(drainage, { data: area, width }, HILLSLOPE_AREA, liftAt, pace);
	const balanced = steady.data;
	const tallest = math.max(extremes(steady, pace)[1], 1e-9);
	for (const rank of $range(0, count - 1)) {
		const offset = buffer.readi32(order, 4 * rank);
		buffer.writef32(
			data,
			offset,
			(buffer.readf32(data, offset) + (buffer.readf32(balanced, offset) * peak) / tallest) / 2,
		);
		if (rank % 4096 === 0) pace();
	}
}

/** Resamples a field through smooth noise of about two of its own samples across. */
function warpedResample(source: Field, width: number, seed: number, pace: Pace): Field {
	const [pushX, pushZ] = [1, 2].map((variant) => createNoise({ scale: 3.1, amplitude: WARP }, mix(seed, variant)));
	const step = (source.width - 1) / (width - 1);
	return fieldFrom(width, pace, (column, row) => {
		const [x, z] = [column * step, row * step];
		return valueAt(source, x + pushX(x, z), z + pushZ(x, z));
	});
}

/**
 * Erodes a field of heights above the sea, which is `across` studs wide. The result is about as high, and undefined if
 * there is too little land to erode.
 */
export function carveValleys(
	above: Field,
	across: number,
	mouthSpacing: number,
	seed: number,
	pace: Pace,
): Field | undefined {
	const [, peak] = extremes(above, pace);
	const weights = createFlowWeights(createRng(seed), pace);
	let eroded = above;
	let mouths: Mouth[] | undefined;
	for (const level of LEVELS) {
		const width = math.min(
			above.width,
			math.max(math.round(across / level.studs), math.round(900 / level.studs)) + 1,
		);
		const uplift = resample(above, width, pace);
		const studs = across / (width - 1);
		const coarser = (mouths ? warpedResample(eroded, width, mix(seed, width), pace) : uplift).data;
		// Small random bumps give this grid somewhere to start new branches.
		const ground = fieldFrom(width, pace, (x, z) => {
			const height = math.max(buffer.readf32(coarser, 4 * (z * width + x)), 0);
			return height + math.min(0.12 * studs, 0.2 * height) * hashCell(seed, x, z);
		});
		mouths ??= chooseMouths(uplift, mouthSpacing / studs, pace);
		if (mouths.isEmpty()) return undefined;
		for (const _ of $range(1, level.rounds)) erodeOnce({ uplift, ground, studs }, mouths, peak, weights, pace);
		eroded = ground;
	}

	return blur(warpedResample(eroded, above.width, seed, pace), 1, pace);
}
