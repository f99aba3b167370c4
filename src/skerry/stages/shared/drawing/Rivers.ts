//!native
//!optimize 2
import type { RiverPoint } from "../../../atlas/Items";
import { claimDisc, createClaims, forEachInDisc } from "../../../grid/Discs";
import { createField, lerp, smoothstep } from "../../../grid/Field";
import { isMainland } from "../../../recipe/Recipe";
import { forEachRiverPoint, itemsToDraw, type Canvas } from "../Canvas";
import { NO_WATER } from "../LayerList";
import { raiseBanks } from "./Banks";
import { BAR_RADII, layBars } from "./Bars";
import { drawLake } from "./Lakes";

/** The least depth of a river in studs, which is enough to swim in. */
const SHALLOWEST = 3.1;
/** The most studs by which the pool under a fall is deeper. */
const DEEPER = 3;
/** Studs by which a flood plain lies over its river. */
const PLAIN_HEIGHT = 1.1;
/** Rise over run of a flood plain, away from its river. */
const PLAIN_SLOPE = 0.035;
/** A flood plain on flat ground reaches this many of its river's radii to each side. */
const PLAIN_RADII = 7;
/** Studs from the water within which a bank that is too low is built up. */
const LEVEE_STUDS = 24;
/** Rise over run of the back of such a bank. */
const LEVEE_SLOPE = 0.45;
/** Studs from the water within which ground is damp. */
const DAMP_STUDS = 30;
/** The least moisture beside a river, out of 255. */
const DAMPNESS = 165;

/** Studs from a river's bank to the edge of its flood plain. `grown` runs from 0 at the source to 1. */
function plainWidth({ radius, flatness, isLake }: RiverPoint, grown: number): number {
	return isLake ? 26 : 9 + PLAIN_RADII * radius * flatness * grown;
}

/** Studs from a river's point within which drawing it may change the ground. */
export function riverReach(point: RiverPoint): number {
	return point.radius + math.max(plainWidth(point, 1), DAMP_STUDS, BAR_RADII * point.radius);
}

/** Deposition: levels the ground beside each flat stretch towards the river's own height, both cutting and filling. */
function layFloodPlains(canvas: Canvas): void {
	const { recipe, region, pace } = canvas;
	const { width, height, water } = region;
	const { cellSize, seaLevel } = recipe;
	const hasPools = isMainland(recipe);
	const [weights, sums, shares] = [0, 1, 2].map(() => createField(width, pace).data);
	const addPlain = (point: RiverPoint, index: number, line: readonly RiverPoint[]): void => {
		const { x, z, level, radius } = point;
		const fall = line[math.max(index - 9, 0)].level - line[math.min(index + 9, line.size() - 1)].level;
		const calm = smoothstep(9, 4, fall);
		if (calm === 0) return;
		const spread = plainWidth(point, smoothstep(0, 40, index));
		forEachInDisc(region, x, z, (radius + spread) / cellSize, (cell, distance) => {
			const out = math.max(distance * cellSize - radius, 0);
			const share = out <= 0.3 * spread ? calm : calm * smoothstep(spread, 0.3 * spread, out);
			// Inverse-distance weighting, so that the plains of two stretches meet without a step.
			const weight = share / (1 + out * out * out);
			buffer.writef32(weights, 4 * cell, buffer.readf32(weights, 4 * cell) + weight);
			buffer.writef32(
				sums,
				4 * cell,
				buffer.readf32(sums, 4 * cell) + weight * (level + PLAIN_HEIGHT + PLAIN_SLOPE * out),
			);
			buffer.writef32(shares, 4 * cell, math.max(buffer.readf32(shares, 4 * cell), share));
		});
	};
	forEachRiverPoint(canvas, addPlain, 3);
	for (const z of $range(0, width - 1)) {
		for (const at of $range(4 * z * width, 4 * (z + 1) * width - 4, 4)) {
			const weight = buffer.readf32(weights, at);
			const ground = buffer.readf32(height, at);
			if (weight === 0 || ground < seaLevel) continue;
			const plain = math.max(buffer.readf32(sums, at) / weight, math.min(ground, seaLevel + 2.6));
			// Ground far above or below is the valley's wall or a drop beside it, and stays.
			const share =
				buffer.readf32(shares, at) *
				(ground > plain ? smoothstep(34, 8, ground - plain) : smoothstep(8, 2, plain - ground));
			buffer.writef32(height, at, lerp(ground, plain, share));
			// A pool that it fills in is gone, or the river would not cut its bed there.
			if (hasPools && buffer.readf32(water, at) <= buffer.readf32(height, at))
				buffer.writef32(water, at, NO_WATER);
		}
		pace();
	}
}

/** Each cell takes the lowest level of the discs that cover it, so from any wet cell there is a way down that never climbs. */
function fillDisc({ recipe, region }: Canvas, { x, z, level, radius, isLake }: RiverPoint, depth: number): void {
	const { height, water, river } = region;
	forEachInDisc(region, x, z, radius / recipe.cellSize, (cell, distance) => {
		const ground = buffer.readf32(height, 4 * cell);
		const present = buffer.readf32(water, 4 * cell);
		const isSea = present === NO_WATER && ground < recipe.seaLevel;
		const bed = level - depth - math.min(0.3 * (radius - distance * recipe.cellSize), 6);
		// The pool above a fall keeps its floor where the one below overlaps it.
		if (bed < ground && (present === NO_WATER || level <= present + 1 || isLake))
			buffer.writef32(height, 4 * cell, bed);
		if (isSea || (present > NO_WATER && present < level)) return;
		// A stream that ends in a lake leaves it a lake, though the stored level has been rounded.
		if (present === NO_WATER || present > level + 1e-3 || isLake) buffer.writeu8(river, cell, isLake ? 0 : 1);
		buffer.writef32(water, 4 * cell, level);
	});
}

/** Builds up and waters the ground near each cell's nearest river point. */
function shapeBanks(canvas: Canvas): void {
	const { recipe, region, pace } = canvas;
	const { width, height, water, moisture } = region;
	const { cellSize } = recipe;
	const claims = createClaims(region, pace);
	const { gaps, marks: levels } = claims;
	const claim = (point: RiverPoint): void =>
		claimDisc(claims, point, (point.radius + DAMP_STUDS) / cellSize, point.level, cellSize, point.radius);
	forEachRiverPoint(canvas, claim, isMainland(recipe) ? 2 : 1);
	for (const z of $range(0, width - 1)) {
		for (const cell of $range(z * width, (z + 1) * width - 1)) {
			const gap = buffer.readf32(gaps, 4 * cell);
			const ground = buffer.readf32(height, 4 * cell);
			if (gap === math.huge || ground < recipe.seaLevel || buffer.readf32(water, 4 * cell) > NO_WATER) continue;
			const levee = buffer.readf32(levels, 4 * cell) + 0.5 - LEVEE_SLOPE * math.max(gap - 6, 0);
			if (levee > ground) buffer.writef32(height, 4 * cell, lerp(ground, levee, smoothstep(LEVEE_STUDS, 6, gap)));
			buffer.writeu8(
				moisture,
				cell,
				math.max(
					buffer.readu8(moisture, cell),
					math.floor(DAMPNESS * (1 - (0.75 * math.max(gap, 0)) / DAMP_STUDS)),
				),
			);
		}
		pace();
	}
}

/** Draws rivers and lakes: their flood plains, beds, water and banks. */
export function drawWaters(canvas: Canvas): void {
	layFloodPlains(canvas);
	for (const lake of itemsToDraw(canvas, "lakes")) drawLake(canvas, lake);
	forEachRiverPoint(canvas, (point, index, line) => {
		const fall = line[math.max(index - 3, 0)].level - point.level;
		fillDisc(canvas, point, SHALLOWEST + math.min(fall, DEEPER));
	});
	shapeBanks(canvas);
	if (isMainland(canvas.recipe)) layBars(canvas);
	raiseBanks(canvas);
}
