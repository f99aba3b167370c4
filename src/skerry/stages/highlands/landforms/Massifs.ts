//!native
//!optimize 2
import type { OptionValues } from "../../../core/Options";
import type { Pace } from "../../../core/Pace";
import { lengthOf, randomDirection } from "../../../grid/Curves";
import { distanceToNonPositive } from "../../../grid/Distance";
import { extremes, fieldFrom, resample, smoothstep, type Field } from "../../../grid/Field";
import { forEachPatch } from "../../../grid/Patches";
import { createRng, type Rng } from "../../../noise/Rng";
import { guidesOf } from "../../../recipe/Guides";
import { ISLANDS, LAND_FRACTION, PEAK_HEIGHT, SHARE, STUDS } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import { drawOutline, type Outline } from "../../shared/Outline";
import { namedNoise, type RawContext } from "../../shared/RawContext";

const PARAMS = [
	LAND_FRACTION,
	PEAK_HEIGHT,
	{ ...ISLANDS, default: 1 },
	{
		name: "count",
		type: "number",
		min: 0.1,
		max: 100,
		help: "The mean number of massifs. The seed varies it: 2 gives from 1 to 3.",
	},
	{ ...STUDS, name: "radius", min: 0.1, max: 10_000, help: "The radius of the largest massif." },
	{ ...SHARE, name: "tableland", default: 0, help: "Lifts all the land by this share of a massif's height." },
] as const;

/** An elliptical block of mountains. Lengths are in samples of the outline. */
interface Massif {
	readonly x: number;
	readonly z: number;
	/** The direction of its long axis. */
	readonly axisX: number;
	readonly axisZ: number;
	readonly length: number;
	readonly breadth: number;
	/** As a share of the highest. */
	height: number;
}

const CANDIDATES = 100;
/** Deeper than the land mask is ever high. */
const MOAT = 4;
/** How many outlines are tried, to find one that is a single island. */
const OUTLINE_ATTEMPTS = 5;
/** The least share of the land that its largest piece must have. */
const LEAST_MAINLAND = 0.94;
/** The land mask must be over this for a neck of land to count. */
const LOWEST_NECK = 0.06;
/** The "ranges" noise lifts the lowlands by between these shares of the peak, which makes them roll. */
const [LEAST_LOWLAND, MOST_LOWLAND] = [0.06, 0.24];
/** How far the "ranges" noise pushes a massif's outline about, as a share of its radius. */
const RAGGEDNESS = 0.75;
/** The share of its height that a massif keeps when a guide replaces it. */
const HILLS = 0.3;

/** The uplift at a distance from a massif's middle, in radii: a broad shoulder that can be walked, under a steep summit. */
function profile(out: number): number {
	return 0.45 * smoothstep(1.15, 0.72, out) + 0.55 * smoothstep(0.62, 0.2, out);
}

/**
 * Best-candidate sampling, with a pull towards one side of the island. That leaves one wide lowland on the other side,
 * which the longest rivers cross. Each is `share` of the usual size, so that more massifs do not mean less lowland.
 */
function placeMassifs(rng: Rng, toSea: Field, count: number, radius: number, share: number, pace: Pace): Massif[] {
	const { data, width } = toSea;
	const [sideX, sideZ] = randomDirection(rng);
	const massifs: Massif[] = [];
	for (const number of $range(0, count - 1)) {
		const size = radius * (number === 0 ? 1 : rng(0.6, 0.9)) * share;
		let best = 0;
		let bestScore = -math.huge;
		for (const _ of $range(1, CANDIDATES)) {
			const index = math.floor(rng(0, width * width));
			if (buffer.readf32(data, 4 * index) === 0) continue;
			const [x, z] = [index % width, index.idiv(width)];
			const room = massifs.reduce(
				(least, other) => math.min(least, lengthOf(other.x - x, other.z - z)),
				2 * radius,
			);
			const inland = math.min(buffer.readf32(data, 4 * index), 0.6 * size);
			const score = room + 3 * inland + ((x * sideX + z * sideZ) * 1.5 * radius) / width;
			if (score > bestScore) [best, bestScore] = [index, score];
		}
		const [axisX, axisZ] = randomDirection(rng);
		const stretch = rng(1, 1.45);
		massifs.push({
			x: best % width,
			z: best.idiv(width),
			axisX,
			axisZ,
			length: size * stretch,
			breadth: size / stretch,
			height: number === 0 ? 1 : rng(0.55, 0.95),
		});
		pace();
	}
	return massifs;
}

/** Noise can split what was meant to be one island. If it leaves a large part apart, the outline is drawn again. */
function chooseOutline(context: RawContext, rng: Rng, params: OptionValues<typeof PARAMS>): Outline {
	for (let attempt = 1; ; attempt++) {
		const outline = drawOutline(context, rng, { ...params, isCone: false, moat: MOAT });
		if (params.islands > 1 || attempt === OUTLINE_ATTEMPTS) return outline;
		const { width, inland } = outline;
		// A neck of land that is only just above the sea does not count, as the coast stage may cut it.
		const isLand = buffer.create(width * width);
		for (const index of $range(0, width * width - 1)) {
			buffer.writeu8(isLand, index, buffer.readf32(inland.data, 4 * index) > LOWEST_NECK ? 1 : 0);
			if (index % 8192 === 0) context.pace();
		}
		let largest = 0;
		let total = 0;
		forEachPatch(
			isLand,
			width,
			0,
			context.pace,
			(cells) => ([largest, total] = [math.max(largest, cells.size()), total + cells.size()]),
		);
		if (largest >= LEAST_MAINLAND * total) return outline;
	}
}

function raiseMassifs(context: RawContext, params: OptionValues<typeof PARAMS>): void {
	const { recipe, region, pace } = context;
	const rng = createRng(context.seed);
	const { width, inland, seaHeightAt } = chooseOutline(context, rng, params);
	const step = (region.width - 1) / (width - 1);
	const count = math.max(1, math.round(params.count + math.sqrt(params.count) * rng(-0.75, 0.85)));
	const blocks = placeMassifs(
		rng,
		distanceToNonPositive(inland, pace),
		count,
		params.radius / (step * recipe.cellSize),
		math.sqrt(math.sqrt(params.count / count)),
		pace,
	);
	// Each mountain guide takes the place of one massif, which stays as low hills.
	const guided = guidesOf(recipe, "mountain").size();
	blocks.forEach((block, index) => (block.height *= index < guided ? HILLS : 1));
	const ridges = namedNoise(recipe, "ridges");
	const ranges = namedNoise(recipe, "ranges");

	const lift = fieldFrom(width, pace, (x, z) => {
		if (buffer.readf32(inland.data, 4 * (z * width + x)) <= 0) return 0;
		const roll = ranges(region.x0 + x * step, region.z0 + z * step);
		let core = 0;
		for (const block of blocks) {
			const [dx, dz] = [x - block.x, z - block.z];
			const out = lengthOf(
				(dx * block.axisX + dz * block.axisZ) / block.length,
				(dz * block.axisX - dx * block.axisZ) / block.breadth,
			);
			core = math.max(core, block.height * profile(out - RAGGEDNESS * roll));
		}
		const crest = core > 0 ? 0.5 + 0.5 * ridges(region.x0 + x * step, region.z0 + z * step) : 0;
		const lowland = math.lerp(LEAST_LOWLAND, MOST_LOWLAND, smoothstep(-0.35, 0.45, roll));
		return (
			math.max(lowland * (1 - smoothstep(0, 0.6, core)), params.tableland) + core * (0.7 + 0.5 * crest * crest)
		);
	});
	const tallest = math.max(extremes(lift, pace)[1], guided > 0 ? params.tableland + 1.1 : 1e-6);
	const heights = fieldFrom(
		width,
		pace,
		(x, z) =>
			seaHeightAt(x, z) ??
			recipe.seaLevel + (params.peakHeight * buffer.readf32(lift.data, 4 * (z * width + x))) / tallest,
	);
	buffer.copy(region.height, 0, resample(heights, region.width, pace).data);
}

export const massifs = declareStage({
	help: "Raises an island with separate blocks of mountains over rolling lowland, for the valleys stage to carve.",
	params: PARAMS,
	noises: ["coast", "warp", "ridges", "ranges"],
	reads: [],
	writes: ["land", "relief"],
	reach: "map",
	run: raiseMassifs,
});
