//!native
//!optimize 2
import { distanceBetween, lengthOf, pointBetween } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { extremes, fieldFrom, smoothstep, valueAt, type Field } from "../../../grid/Field";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { forEachAround, guideNoise, highestNear, type Spot } from "../../shared/Spots";
import { carveValleys } from "../landforms/StreamPower";
import { heightsIn, quantile, reshape } from "./Reshaping";

/** A mountain is eroded on a grid of its own, which reaches this many radii from its middle. */
const WINDOW = 1.45;
/** The share of its shape that comes from erosion. The rest is the plain cone, which keeps the summit in the middle. */
const ERODED = 0.72;
/** The least studs by which a mountain stands over the ground around it. */
const LEAST_RISE = 8;
/** Studs. */
const [KNOLL_RADIUS, KNOLL_HEIGHT] = [95, 44];

/** A ragged cone with valleys running down it, from 0 to 1. */
function erodedCone({ recipe, seed, pace }: RawContext, spot: Spot): Field {
	const across = 2 * WINDOW * spot.radius;
	const width = math.clamp(math.round(across / recipe.cellSize), 48, 400);
	const noise = guideNoise(recipe, 0.9 * spot.radius, 3);
	const ridges = guideNoise(recipe, 0.75 * spot.radius, 2);
	const cone = fieldFrom(width, pace, (column, row) => {
		const [x, z] = [(column / (width - 1) - 0.5) * across, (row / (width - 1) - 0.5) * across];
		const stretch =
			1 + math.clamp(0.9 * noise(spot.x + x / recipe.cellSize, spot.z + z / recipe.cellSize), -0.3, 0.35);
		const inside = math.max(1 - lengthOf(x, z) / (spot.radius * stretch), 0);
		// Crests of noise give it shoulders and lesser summits, but leave the middle highest.
		const crest = 1 - 2.6 * math.abs(ridges(spot.x + x / recipe.cellSize + 300, spot.z + z / recipe.cellSize));
		const body = 0.5 * inside + 0.5 * smoothstep(0, 0.85, inside);
		return spot.radius * body * math.lerp(0.45 + 0.55 * math.max(crest, 0), 1, smoothstep(0.55, 1, inside));
	});
	const valleys = carveValleys(cone, across, 0.8 * spot.radius, seed, pace);
	// Of a very small mountain, erosion leaves nothing.
	const carved = valleys && extremes(valleys, pace)[1] > 0 ? valleys : cone;
	const tallest = extremes(carved, pace)[1];
	const coneTop = extremes(cone, pace)[1];
	const mixed = fieldFrom(width, pace, (x, z) => {
		const plain = buffer.readf32(cone.data, 4 * (z * width + x)) / coneTop;
		const eroded = buffer.readf32(carved.data, 4 * (z * width + x)) / tallest;
		return math.lerp(plain, eroded * smoothstep(0, 0.12, plain), ERODED);
	});
	const [, top] = extremes(mixed, pace);
	return fieldFrom(width, pace, (x, z) => buffer.readf32(mixed.data, 4 * (z * width + x)) / top);
}

/** Raises an eroded mountain on the ground that is there. Hills that would rival it are lowered first. */
export function raiseMountain(context: RawContext, spot: Spot, summit: number): void {
	const { recipe, region } = context;
	const { width, height } = region;
	const heights = heightsIn(context, spot);
	const foot = math.max(quantile(heights, 0.25), recipe.seaLevel);
	if (summit < foot + LEAST_RISE) return;
	const remaining = math.min(1, (0.3 * (summit - foot)) / math.max(quantile(heights, 1) - foot, 1));
	const cone = erodedCone(context, spot);
	const middle = (cone.width - 1) / 2;
	const perCell = ((cone.width - 1) * recipe.cellSize) / (2 * WINDOW * spot.radius);
	forEachAround(context, spot, 0.8 * spot.radius, (cell, out) => {
		const ground = buffer.readf32(height, 4 * cell);
		const base = ground - math.max(ground - foot, 0) * (1 - remaining) * smoothstep(1.8, 0.9, out / spot.radius);
		const share = valueAt(
			cone,
			middle + ((cell % width) - spot.x) * perCell,
			middle + (cell.idiv(width) - spot.z) * perCell,
		);
		reshape(context, cell, math.lerp(base, summit, share));
	});
}

/** Scales a mountain so that its summit is at its height again, after the stages that have worked on it since. */
export function restoreSummit(context: RawContext, spot: Spot, summit: number): void {
	const { recipe, region, pace } = context;
	const foot = math.max(quantile(heightsIn(context, spot), 0.1), recipe.seaLevel);
	const top = highestNear(region, spot, (0.4 * spot.radius) / recipe.cellSize);
	if (math.min(top.y, summit) < foot + LEAST_RISE) return;
	const growth = (summit - foot) / (top.y - foot) - 1;
	const scale = (cell: number, cells: number): void => {
		const ground = buffer.readf32(region.height, 4 * cell);
		const share = smoothstep(0.8, 0, (cells * recipe.cellSize) / spot.radius);
		if (ground > foot) reshape(context, cell, ground + math.min(ground - foot, top.y - foot) * growth * share);
	};
	forEachInDisc(region, top.x, top.z, (0.8 * spot.radius) / recipe.cellSize, scale, pace);
}

/** Gives a cave a hillside to open in, if there is none: on the side of the spot that is highest already. */
export function raiseKnoll(context: RawContext, spot: Spot): void {
	const { recipe, region } = context;
	const here = valueAt(heightField(region), spot.x, spot.z);
	const top = highestNear(region, spot, KNOLL_RADIUS / recipe.cellSize);
	if (top.y > here + KNOLL_HEIGHT) return;
	const share = (0.75 * KNOLL_RADIUS) / math.max(distanceBetween(spot, top) * recipe.cellSize, 1);
	forEachAround(context, { ...pointBetween(spot, top, share), radius: KNOLL_RADIUS }, 0, (cell, out) => {
		const ground = buffer.readf32(region.height, 4 * cell);
		const dome = smoothstep(1, 0.3, out / KNOLL_RADIUS);
		if (ground >= recipe.seaLevel)
			reshape(context, cell, ground + math.max(here + KNOLL_HEIGHT - ground, 0) * dome);
	});
}
