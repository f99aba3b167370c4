//!native
//!optimize 2
// Where the land is: a few overlapping circles, bent by domain warping and roughened by noise. The numbers were chosen
// by eye, and released worlds depend on every one.
import { createFlowWeights, drain } from "../../grid/Drainage";
import { fieldFrom, resample, smoothstep, threshold, type Field } from "../../grid/Field";
import { createRng, type Rng } from "../../noise/Rng";
import { namedNoise, type RawContext } from "./RawContext";

/** One circle of land. Its position and radius are shares of the map's width. */
export interface Lobe {
	readonly x: number;
	readonly z: number;
	readonly radius: number;
}

const CANDIDATES = 12;
/** The radius of the first of several islands, as a multiple of the mean. */
const LARGEST = 1.3;
/** How much smaller the last island is, in the same unit. */
const SIZE_RANGE = 0.75;
/** How far from the map's middle an island's edge may lie, as a share of the map's width. */
const FURTHEST_EDGE = 0.42;
/** How far a lone island's centre may stray from there. */
const LEAST_STRAY = 0.05;
/** An island's main circle is this share of its radius; smaller circles around it make up the area, as peninsulas. */
const MAIN_LOBE = 0.72;
/** The least and most for a peninsula's distance from the centre, and for its radius, as shares of the island's radius. */
const [NEAREST_LOBE, FURTHEST_LOBE, SMALLEST_LOBE, LARGEST_LOBE] = [0.55, 1, 0.3, 0.58];

/** The warp is smooth, so it is sampled on a grid of this many steps and interpolated. */
const WARP_STEPS = 40;
/** Past this share of the way from the middle to the edge the land is pushed down, by up to RIM_DEPTH at the edge. */
const [RIM_START, RIM_WIDTH, RIM_DEPTH] = [0.66, 0.34, 1.1];
/** The share of the map's width over which a moat deepens. */
const MOAT_WIDTH = 0.06;
/** Outside the circles the value falls more slowly than it rises inside, which lets the noise raise islets. */
const OFFSHORE_SLOPE = 0.6;
/** The weight of the "coast" noise, where the middle of a main circle is 1. */
const COAST_ROUGHNESS = 1.25;

/** A little more land is raised than was asked for, because rivers and lakes will cover some of it. */
const FRESH_WATER_ALLOWANCE = 1.035;

/** The shape is smooth, so it is worked out at a third of the cells on a side, but at no fewer than this. */
const LEAST_SAMPLES = 129;
/** How far under the coast's contour the land mask must fall for the sea to reach its full depth. */
const SHELF_WIDTH = 0.6;
/** Between these shares of the map's width from its edge, the ground eases down to the seabed. */
const [EDGE_DEEP, EDGE_FREE] = [0.008, 0.06];
/** Studs. It keeps the shallowest sea cell under water. */
const LEAST_DEPTH = 0.01;

/** The share of the sea's depth at a share of the way across the shelf: a cubic that is gentle at both ends. */
function shelfDepth(shelf: number): number {
	return shelf * (0.55 + shelf * (1.9 - 1.45 * shelf));
}

/** Best-candidate sampling: of several random spots within `stray` of the middle, the furthest from any land so far. */
function roomiestSpot(rng: Rng, lobes: Lobe[], stray: number): Lobe {
	let best = { x: 0.5, z: 0.5, radius: -math.huge };
	for (const _ of $range(1, CANDIDATES)) {
		const [x, z] = [0.5 + rng(-stray, stray), 0.5 + rng(-stray, stray)];
		let radius = 1;
		for (const lobe of lobes)
			radius = math.min(
				radius,
				math.sqrt((lobe.x - x) * (lobe.x - x) + (lobe.z - z) * (lobe.z - z)) - lobe.radius,
			);
		if (radius > best.radius) best = { x, z, radius };
	}
	return best;
}

function layOutLobes(rng: Rng, islands: number, landFraction: number, isCone: boolean, isCentred: boolean): Lobe[] {
	const lobes: Lobe[] = [];
	const meanRadius = math.sqrt(landFraction / islands / math.pi);
	for (const index of $range(0, islands - 1)) {
		const radius = meanRadius * (islands === 1 ? 1 : LARGEST - (SIZE_RANGE * index) / (islands - 1));
		const { x, z } = roomiestSpot(
			rng,
			lobes,
			islands === 1 && isCentred ? LEAST_STRAY : math.max(LEAST_STRAY, FURTHEST_EDGE - radius),
		);
		lobes.push({ x, z, radius: radius * (isCone ? 1 : MAIN_LOBE) });
		for (const _ of $range(1, islands === 1 ? 4 : 2)) {
			const [dx, dz] = [rng(-1, 1), rng(-1, 1)];
			const distance = (radius * rng(NEAREST_LOBE, FURTHEST_LOBE)) / math.sqrt(dx * dx + dz * dz + 0.01);
			lobes.push({
				x: x + dx * distance,
				z: z + dz * distance,
				radius: radius * rng(SMALLEST_LOBE, LARGEST_LOBE),
			});
		}
	}
	return lobes;
}

/** A field that is higher where land is likelier. The coast will be one of its contours. */
function landMask({ recipe, region, pace }: RawContext, width: number, lobes: Lobe[], moat: number): Field {
	const { x0, z0 } = region;
	const span = region.width - 1;
	const coast = namedNoise(recipe, "coast");
	const usualRadius = lobes[0].radius;
	const [pushX, pushZ] = [0, 1].map((variant) => {
		const warp = namedNoise(recipe, "warp", variant);
		return resample(
			fieldFrom(
				WARP_STEPS + 1,
				pace,
				(x, z) => warp(x0 + (x * span) / WARP_STEPS, z0 + (z * span) / WARP_STEPS) / span,
			),
			width,
			pace,
		).data;
	});
	return fieldFrom(width, pace, (column, row) => {
		const x = column / (width - 1);
		const z = row / (width - 1);
		const at = 4 * (row * width + column);
		const [u, v] = [x + buffer.readf32(pushX, at), z + buffer.readf32(pushZ, at)];
		let inside = -math.huge;
		for (const lobe of lobes) {
			inside = math.max(
				inside,
				lobe.radius - math.sqrt((u - lobe.x) * (u - lobe.x) + (v - lobe.z) * (v - lobe.z)),
			);
		}
		const [dx, dz] = [(2 * x - 1) * (2 * x - 1), (2 * z - 1) * (2 * z - 1)];
		// The 4-norm, whose contours are rounded squares, lets land use more of the corners than a circle would.
		const rim = math.max(0, math.sqrt(math.sqrt(dx * dx + dz * dz)) - RIM_START) / RIM_WIDTH;
		const swell = inside / usualRadius;
		const body = swell > 0 ? swell : OFFSHORE_SLOPE * swell;
		const inMoat = math.max(0, 1 - math.min(x, z, 1 - x, 1 - z) / MOAT_WIDTH);
		return (
			body +
			COAST_ROUGHNESS * coast(x0 + 0.5 * (x + u) * span, z0 + 0.5 * (z + v) * span) -
			RIM_DEPTH * rim * rim -
			moat * inMoat * inMoat
		);
	});
}

/** A coast, on a grid of `width` samples a side that spans the region. */
export interface Outline {
	readonly width: number;
	readonly lobes: Lobe[];
	/** Positive on land. */
	readonly inland: Field;
	/** The height of the seabed, or undefined on land. */
	readonly seaHeightAt: (x: number, z: number) => number | undefined;
}

interface OutlineParams {
	readonly islands: number;
	readonly landFraction: number;
	readonly isCone: boolean;
	/** How much further the land mask is pushed down at the very edge, so that no land can touch it. */
	readonly moat?: number;
}

export function drawOutline(
	context: RawContext,
	rng: Rng,
	{ islands, landFraction, isCone, moat = 0 }: OutlineParams,
): Outline {
	const { recipe, region, pace } = context;
	const { seaLevel, seabed } = recipe;
	const width = math.min(region.width, math.max(LEAST_SAMPLES, region.width.idiv(3)));
	const lobes = layOutLobes(rng, islands, landFraction, isCone, region.rim === 0);
	const mask = landMask(context, width, lobes, moat);
	// A hollow that the sea cannot reach is land, so the coast is drawn on the mask with its hollows filled.
	const land = drain(mask, -math.huge, createFlowWeights(createRng(context.seed), pace), pace).filled;
	const shore = threshold({ data: land, width }, landFraction * FRESH_WATER_ALLOWANCE, pace);
	const inland = fieldFrom(width, pace, (x, z) => buffer.readf32(land, 4 * (z * width + x)) - shore);

	function seaHeightAt(x: number, z: number): number | undefined {
		const at = 4 * (z * width + x);
		if (buffer.readf32(land, at) > shore) return undefined;
		const shelf = math.min((shore - buffer.readf32(mask.data, at)) / SHELF_WIDTH, 1);
		const edge = math.min(x, z, width - 1 - x, width - 1 - z) / (width - 1);
		const depth = 1 - (1 - shelfDepth(shelf)) * smoothstep(EDGE_DEEP, EDGE_FREE, edge);
		return seaLevel - (seaLevel - seabed) * depth - LEAST_DEPTH * (1 - depth);
	}
	return { width, lobes, inland, seaHeightAt };
}
