//!native
//!optimize 2
import type { OptionValues } from "../../../core/Options";
import { blur } from "../../../grid/Blur";
import { forEachInDisc } from "../../../grid/Discs";
import { distanceToNonPositive } from "../../../grid/Distance";
import { createField, extremes, fieldByRows, smoothstep, type Field } from "../../../grid/Field";
import { mix } from "../../../noise/Hash";
import { createRng } from "../../../noise/Rng";
import { guidesOf } from "../../../recipe/Guides";
import { CLIFFS } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import { coarseNoise, namedNoise, type RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { spotOf } from "../../shared/Spots";

const PARAMS = [
	CLIFFS,
	{
		name: "onlyGuided",
		type: "boolean",
		default: false,
		help: "Whether it leaves the shore alone but for the guides' cliffs.",
	},
] as const;

/** Studs from the foot of a sea cliff to its lip, seen from above. */
const CLIFF_WIDTH = 11;
/** The least height of a sea cliff in studs, except in a valley. */
const LEAST_CLIFF = 24;
/** Behind a beach the ground may rise by RAMP a stud, and by CURVE more for each stud inland. */
const [RAMP, CURVE] = [0.07, 0.0032];
/** The most studs that the "crags" noise bites out of a cliff. */
const NOTCH_DEPTH = 12;
/** The most studs that a cove does. */
const COVE_DEPTH = 42;
/** Studs of cliff for each sea stack. */
const STUDS_A_STACK = 170;

/** Studs to the shore: positive on land. Blurring rounds off the steps of the cells. */
function signedDistance({ recipe, region, pace }: RawContext): Field {
	const { cellSize, seaLevel } = recipe;
	const [inland, offshore] = [1, -1].map(
		(side) => distanceToNonPositive(heightField(region), pace, seaLevel, side).data,
	);
	const signed = fieldByRows(region.width, pace, (out, first, last) => {
		for (const at of $range(first, last, 4)) {
			const cells = buffer.readf32(inland, at);
			buffer.writef32(out, at, cellSize * (cells > 0 ? cells - 0.5 : 0.5 - buffer.readf32(offshore, at)));
		}
	});
	return blur(signed, 1, pace);
}

/** 1 where the coast is cliff and 0 where it is beach. High shores are the likeliest cliffs. */
function cliffMask(context: RawContext, distance: Field, share: number): Field {
	const { recipe, region, pace } = context;
	const { width } = region;
	const noise = coarseNoise(context, namedNoise(recipe, "hardness", 1), 3).data;
	const heights = blur(heightField(region), math.ceil(40 / recipe.cellSize), pace).data;
	const onShore: number[] = [];
	const { seaLevel, cellSize } = recipe;
	const toShore = distance.data;
	const scores = fieldByRows(width, pace, (out, first, last, z) => {
		for (const at of $range(first, last, 4)) {
			const score = buffer.readf32(noise, at) + math.min(buffer.readf32(heights, at) - seaLevel, 40) / 60;
			if (math.abs(buffer.readf32(toShore, at)) < cellSize && ((at - first) / 4 + z) % 3 === 0)
				onShore.push(score);
			buffer.writef32(out, at, score);
		}
	}).data;
	const cut =
		share === 0 || onShore.isEmpty()
			? 1e3
			: share === 1
				? -1e3
				: onShore.sort()[math.floor((1 - share) * onShore.size())];
	return fieldByRows(width, pace, (out, first, last) => {
		for (const at of $range(first, last, 4)) {
			const score = buffer.readf32(scores, at);
			if (score > cut - 0.1)
				buffer.writef32(out, at, score >= cut + 0.1 ? 1 : smoothstep(cut - 0.1, cut + 0.1, score));
		}
	});
}

/** 1 where a guide asks for cliffs, fading to 0 around it. */
function guidedCliffs({ recipe, region, pace }: RawContext): buffer {
	const shares = createField(region.width, pace).data;
	for (const guide of guidesOf(recipe, "cliffs")) {
		const { x, z, radius } = spotOf(recipe, guide);
		const mark = (cell: number, cells: number): void => {
			const share = smoothstep(radius + 50, radius, cells * recipe.cellSize);
			buffer.writef32(shares, 4 * cell, math.max(buffer.readf32(shares, 4 * cell), share));
		};
		forEachInDisc(region, x, z, (radius + 50) / recipe.cellSize, mark, pace);
	}
	return shares;
}

/** Pillars of rock a little way off the cliffs. */
function raiseStacks({ recipe, region, seed, pace }: RawContext, offCliffs: number[]): void {
	const { width, height } = region;
	const { cellSize, seaLevel } = recipe;
	const crags = namedNoise(recipe, "crags", 1);
	for (const cell of offCliffs) {
		const rng = createRng(mix(seed, cell));
		if (rng() > cellSize / STUDS_A_STACK) continue;
		const x = cell % width;
		const z = cell.idiv(width);
		const radius = rng(10, 17);
		const top = rng(16, 42);
		if (math.min(x, z, width - 1 - x, width - 1 - z) < 4 + (2 * radius) / cellSize) continue;
		forEachInDisc(region, x, z, (1.6 * radius) / cellSize, (index, distance) => {
			const rough = crags(2 * (index % width), 2 * index.idiv(width));
			const inside = radius * (1 + 0.5 * rough) - distance * cellSize;
			const rock =
				seaLevel + math.min(inside * 0.8, 0) + top * (1 + 0.2 * rough) * smoothstep(0, 8, inside) - 0.5;
			buffer.writef32(height, 4 * index, math.max(buffer.readf32(height, 4 * index), rock));
		});
		pace();
	}
}

function cutCoast(context: RawContext, { cliffs, onlyGuided }: OptionValues<typeof PARAMS>): void {
	const { recipe, region, pace } = context;
	const { x0, z0, width, height } = region;
	const { seaLevel, seabed, cellSize } = recipe;
	const distance = signedDistance(context);
	const mask = cliffMask(context, distance, cliffs).data;
	const guided = guidedCliffs(context);
	const crags = namedNoise(recipe, "crags");
	// On a small island, bites of full size would leave nothing.
	const bite = math.min(1, extremes(distance, pace)[1] / 200);
	const offCliffs: number[] = [];

	for (const z of $range(1, width - 2)) {
		for (const x of $range(1, width - 2)) {
			const at = 4 * (z * width + x);
			const toShore = buffer.readf32(distance.data, at);
			const above = buffer.readf32(height, at) - seaLevel;
			if (toShore < -60 || toShore > 400) continue;
			const wanted = buffer.readf32(guided, at);
			if (onlyGuided && wanted === 0) continue;
			const isCliff = math.max(buffer.readf32(mask, at), wanted);
			let inland = toShore;
			let cove = 0;
			if (isCliff > 0 && toShore < 2 * COVE_DEPTH) {
				cove = isCliff * smoothstep(0.12, 0.4, crags(0.24 * (x0 + x) + 91, 0.24 * (z0 + z)));
				// It fades inland, or it would leave pits behind the cliff.
				cove *= smoothstep(2 * COVE_DEPTH, 0.2 * COVE_DEPTH, toShore);
				inland -= bite * (isCliff * NOTCH_DEPTH * (0.5 + crags(x0 + x, z0 + z)) + COVE_DEPTH * cove);
			}
			if (isCliff > 0.9 && inland < -26 && inland >= -26 - cellSize) offCliffs.push(at / 4);

			let shaped: number;
			if (inland <= 0 || above <= 0) {
				const depth =
					0.2 +
					math.min(math.abs(inland) * math.lerp(0.08, 0.7, isCliff * (1 - cove)), 7) *
						smoothstep(-60, -30, toShore);
				shaped = math.max(math.min(above, -depth), seabed - seaLevel);
			} else {
				const ramp = inland * (RAMP + CURVE * inland);
				// A smooth minimum of the two.
				const beach =
					(above * ramp) / math.sqrt(math.sqrt(above * above * above * above + ramp * ramp * ramp * ramp));
				const top =
					above +
					math.max(LEAST_CLIFF * math.max(bite, 1.4 * wanted) - above, 0) *
						math.max(smoothstep(4, 12, above), wanted) *
						smoothstep(110, 20, inland);
				// A cove has a strip of sand at the foot of its cliff.
				const foot = 16 * cove * bite;
				const cliff = math.max(top * smoothstep(foot, foot + CLIFF_WIDTH, inland), math.min(ramp, above));
				shaped = math.lerp(beach, cliff, isCliff) + 0.05;
			}
			buffer.writef32(height, at, seaLevel + (onlyGuided ? math.lerp(above, shaped, wanted) : shaped));
		}
		pace();
	}
	raiseStacks(context, offCliffs);
}

export const coast = declareStage({
	help: "Cuts the shore into cliffs with coves and stacks, and lowers the rest to beaches.",
	params: PARAMS,
	noises: ["hardness", "crags"],
	reads: ["land", "shoreline"],
	writes: ["relief"],
	reach: "map",
	run: cutCoast,
});
