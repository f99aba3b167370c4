//!native
//!optimize 2
import { fillFloats } from "../../core/Buffers";
import type { OptionValues } from "../../core/Options";
import type { Pace } from "../../core/Pace";
import { accumulate, createFlowWeights, drain } from "../../grid/Drainage";
import { createField, extremes, fieldByRows, resample, type Field } from "../../grid/Field";
import { steadyState } from "../../grid/SteadyState";
import { mix, WORD } from "../../noise/Hash";
import { createRng } from "../../noise/Rng";
import { EROSION, STEEP_SHARE } from "../../recipe/StageParams";
import { declareStage } from "../shared/Declaration";
import type { RawContext } from "../shared/RawContext";
import { heightField } from "../shared/Region";
import { walkableScale } from "../shared/Steepness";

const PARAMS = [{ ...EROSION, name: "strength" }, STEEP_SHARE] as const;

/** Erosion runs on three grids, each half as wide as the last. These are its rounds on each, from the finest. */
const ROUNDS = [1, 3, 10];
/** A map wider than this starts from a grid of half its width, as its smallest valleys are many cells across anyway. */
const WIDEST_AT_FULL_SIZE = 400;
const COARSEST_WIDTH = 100;
/** Land gathers into a stream once it drains this share of the map's width, squared. */
const HILLSLOPE = 0.012;
interface Level {
	readonly ground: Field;
	/** The uneroded heights, which set how fast each place is lifted. */
	readonly uplift: buffer;
	readonly seaLevel: number;
	readonly peak: number;
}

/** Moves the ground towards its steady state. There big streams lie flat and small ones steep, which cuts branching valleys. */
function erodeOnce({ ground, uplift, seaLevel, peak }: Level, blend: number, weights: buffer, pace: Pace): void {
	const { data, width } = ground;
	const drainage = drain(ground, seaLevel, weights, pace);
	const { order, count } = drainage;
	const area = accumulate(drainage, fillFloats(createField(width, pace).data, 1), pace);
	const liftAt = (offset: number): number => {
		const raised = (buffer.readf32(uplift, offset) - seaLevel) / peak;
		// Plains are hardly lifted, and mountains not much more at their tops than on their flanks.
		return 0.03 + raised / (1 + 0.8 * raised);
	};
	const hillslope = HILLSLOPE * width * (HILLSLOPE * width);
	const [{ data: balanced }, tallest] = steadyState(drainage, { data: area, width }, hillslope, liftAt, pace);
	const scale = peak / tallest;
	for (const rank of $range(0, count - 1)) {
		const offset = buffer.readi32(order, 4 * rank);
		const height = buffer.readf32(data, offset);
		buffer.writef32(data, offset, height + (seaLevel + buffer.readf32(balanced, offset) * scale - height) * blend);
		if (rank % 4096 === 0) pace();
	}
}

/** Carves valleys, coarse to fine. The coast stays, and so does the peak's height unless `steepShare` lowers it. */
function erode(context: RawContext, { strength, steepShare }: OptionValues<typeof PARAMS>): void {
	const { recipe, region, seed, pace } = context;
	const { seaLevel } = recipe;
	const original = heightField(region);
	const peak = extremes(original, pace)[1] - seaLevel;
	if (peak <= 0 || strength === 0) return;

	const widths = [region.width];
	while (widths[widths.size() - 1] > COARSEST_WIDTH) widths.push(math.ceil(widths[widths.size() - 1] / 2));
	const weights = createFlowWeights(createRng(seed), pace);
	let eroded = original;
	for (const depth of $range(widths.size() - 1, 0, -1)) {
		const width = widths[depth];
		const uplift = depth === 0 ? original.data : resample(original, width, pace).data;
		const coarser = resample(eroded, width, pace).data;
		// Small random bumps give the next, finer grid somewhere to start new branches.
		const bump = peak / width;
		const columnHashes = table.create(width, 0).map((_, x) => mix(seed, x));
		eroded = fieldByRows(width, pace, (out, first, last, z) => {
			buffer.copy(out, first, uplift, first, 4 * width);
			for (const at of $range(first, last, 4)) {
				if (buffer.readf32(uplift, at) < seaLevel) continue;
				const above = math.max(buffer.readf32(coarser, at) - seaLevel, 0.01);
				const chance = mix(columnHashes[(at - first) / 4], z) / WORD;
				buffer.writef32(out, at, seaLevel + above + math.min(bump, 0.15 * above) * chance);
			}
		});
		const fineness = region.width > WIDEST_AT_FULL_SIZE ? depth - 1 : depth;
		const rounds = depth === widths.size() - 1 ? ROUNDS[2] : fineness < 0 ? 0 : ROUNDS[math.min(fineness, 1)];
		for (const _ of $range(1, rounds)) erodeOnce({ ground: eroded, uplift, seaLevel, peak }, 0.5, weights, pace);
	}

	const carved = eroded.data;
	const uneroded = original.data;
	const mixed = fieldByRows(region.width, pace, (out, first, last) => {
		for (const at of $range(first, last, 4)) {
			const height = buffer.readf32(uneroded, at);
			buffer.writef32(out, at, height + (buffer.readf32(carved, at) - height) * strength);
		}
	});
	const regained = peak / (extremes(mixed, pace)[1] - seaLevel);
	const scale = steepShare < 1 ? math.min(regained, walkableScale(context, mixed, steepShare)) : regained;
	const heights = mixed.data;
	for (const z of $range(0, region.width - 1)) {
		for (const at of $range(4 * z * region.width, 4 * (z + 1) * region.width - 4, 4)) {
			const above = buffer.readf32(heights, at) - seaLevel;
			if (above > 0) buffer.writef32(uneroded, at, seaLevel + above * scale);
		}
		pace();
	}
}

export const erosion = declareStage({
	help: "Cuts branching valleys, as running water would.",
	params: PARAMS,
	noises: [],
	reads: ["land"],
	writes: ["relief"],
	reach: "island",
	run: erode,
});
