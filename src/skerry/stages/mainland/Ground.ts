//!native
//!optimize 2
// The last level of a mainland: each cell's ground, between the points of the lattice and with the forms that are finer than it.
import { scarpAt, SHELF, shoreAt } from "../../atlas/planning/FineForms";
import { OPEN_SEA } from "../../atlas/planning/Geography";
import { GENTLEST_GULLIED } from "../../atlas/planning/Gullies";
import type { Plan } from "../../atlas/planning/Plan";
import { allocate } from "../../core/Buffers";
import { APART, exactNoise } from "../../noise/ExactNoise";
import type { Recipe } from "../../recipe/Recipe";
import type { Canvas } from "../shared/Canvas";
import { layBiomes } from "./Biomes";
import type { Flora } from "./Flora";
import { At, type Frame, type Lattice, type Tile } from "./Lattice";

/** A mainland's plan, with what it takes to draw it. */
export interface Drawable {
	readonly recipe: Recipe;
	readonly plan: Plan;
	readonly flora: Flora;
	readonly lattice: Lattice;
}

/** The most cells on a side of a tile, so that a large region's points take little memory. */
const TILE = 144;
/** Studs between the finest gullies, as voxels blur anything finer. */
const FINEST = 22;
/** Studs from the sea within which the ground slopes down to it. */
const SHORE = 420;
/** Water under this height is the sea's, and leaves the ground above the sea dry. */
const TIDE = 0.75;
/** Studs between the crests of dunes. */
const DUNE_STUDS = 115;

/** From 0 to 1: a long slope to windward, a sharp crest, and a short slope to leeward. */
function duneAt(seed: number, x: number, z: number): number {
	const phase =
		(0.8 * x + 0.6 * z) / DUNE_STUDS +
		1.5 * exactNoise(seed, x / 260, z / 260) +
		0.3 * exactNoise(seed + APART, x / 85, z / 85);
	const turn = phase - math.floor(phase);
	const up = turn < 0.72 ? turn / 0.72 : (1 - turn) / 0.28;
	return up * up * (1.6 - 0.6 * up) * math.max(0.85 + 1.1 * exactNoise(seed + 2 * APART, x / 170, z / 170), 0.1);
}

/** The Catmull-Rom curve through four floats that are `step` bytes apart, a share of the way from the second, which is `at`. */
function curved(floats: buffer, at: number, step: number, t: number): number {
	const before = buffer.readf32(floats, at - step);
	const from = buffer.readf32(floats, at);
	const to = buffer.readf32(floats, at + step);
	const after = buffer.readf32(floats, at + 2 * step);
	return (
		from +
		0.5 * t * (to - before + t * (2 * before - 5 * from + 4 * to - after + t * (3 * (from - to) + after - before)))
	);
}

/** A share of the way from a float of one point to that of the next. */
function straight(row: buffer, at: number, t: number): number {
	const from = buffer.readf32(row, at);
	return from + (buffer.readf32(row, at + At.NextPoint) - from) * t;
}

/** Whether a float of one point, or that of the next, is over 0. */
function hasAny(row: buffer, at: number): boolean {
	return buffer.readf32(row, at) > 0 || buffer.readf32(row, at + At.NextPoint) > 0;
}

/** Fills `row` with the points' floats where a row of cells crosses their columns. Heights follow curves, which leave no creases. */
function crossRow({ points, z0, width, stride }: Tile, cellZ: number, row: buffer): void {
	const down = At.NextPoint * width;
	const top = down * (cellZ - z0).idiv(stride);
	const south = ((cellZ - z0) % stride) / stride;
	for (const point of $range(0, down - 1, At.NextPoint)) {
		const inland = curved(points, top + point + At.Inland, down, south);
		if (inland < -OPEN_SEA) {
			buffer.copy(row, point, points, top + point, At.NextPoint);
			buffer.writef32(row, point + At.Inland, inland);
			continue;
		}
		buffer.writef32(row, point + At.Height, curved(points, top + point + At.Height, down, south));
		buffer.writef32(row, point + At.Inland, inland);
		for (const at of $range(point + At.Level, point + At.SlopeZ, 4)) {
			const from = buffer.readf32(points, top + at);
			buffer.writef32(row, at, from + (buffer.readf32(points, top + down + at) - from) * south);
		}
	}
}

/** A height with the scarps, dunes and pools of a place, which is a share of the way from a row's point `at` to the next. */
function withForms(row: buffer, at: number, east: number, seed: number, x: number, z: number, height: number): number {
	const scarp = straight(row, at + At.Scarps, east);
	const inside = scarp > 0 ? straight(row, at + At.InScarp, east) : -math.huge;
	if (inside > -0.55 * scarp - 30) {
		const ragged =
			24 * exactNoise(seed + 8 * APART, x / 60, z / 60) + 8 * exactNoise(seed + 9 * APART, x / 19, z / 19);
		height += scarp * scarpAt(inside + math.clamp(ragged, -25, 25), scarp);
	}
	const dune = straight(row, at + At.Dunes, east);
	if (dune > 0) height += dune * duneAt(seed + 10, x, z);
	const pool = straight(row, at + At.Pools, east);
	if (pool <= 0) return height;
	const hummock = exactNoise(seed + 13 * APART, x / 95, z / 95) + 0.4 * exactNoise(seed + 14 * APART, x / 31, z / 31);
	return height + pool * (straight(row, at + At.Level, east) + math.clamp(1.9 + 9.5 * hummock, -3.5, 3.2) - height);
}

function layHeights({ recipe, region, pace }: Canvas, plan: Plan, { corner, step }: Frame, tile: Tile): void {
	const { scale, gullies: gulliesAt } = plan;
	const { cells, x0, stride } = tile;
	const { height: heights, water, temperature } = region;
	const row = buffer.create(At.NextPoint * tile.width);
	const seed = scale.seedOf("ground");
	const finest = math.max(FINEST, 1.8 * step);
	const { seabed } = recipe;
	const deep = math.min(seabed / SHELF, -90);
	const { cooling } = recipe.ground;
	const heat = 0.4 * (scale.warmth - 0.5);
	const lastX = cells.x0 + cells.width - 1;

	for (const cellZ of $range(cells.z0, cells.z0 + cells.width - 1)) {
		const z = corner.z + cellZ * step;
		const rowStart = (cellZ - region.z0) * region.width - region.x0;
		crossRow(tile, cellZ, row);
		for (const left of $range((cells.x0 - x0).idiv(stride), (lastX - x0).idiv(stride))) {
			const at = At.NextPoint * left;
			const west = x0 + left * stride;
			const first = math.max(west, cells.x0);
			const last = math.min(west + stride - 1, lastX);
			const warmth = buffer.readf32(row, at + At.Warmth) + heat;
			if (
				math.max(buffer.readf32(row, at + At.Inland), buffer.readf32(row, at + At.NextPoint + At.Inland)) < deep
			) {
				for (const cell of $range(rowStart + first, rowStart + last))
					buffer.writef32(heights, 4 * cell, seabed);
				buffer.fill(
					temperature,
					rowStart + first,
					math.round(255 * math.clamp(warmth, 0, 1)),
					last - first + 1,
				);
				continue;
			}
			const warming = buffer.readf32(row, at + At.NextPoint + At.Warmth) + heat - warmth;
			const hasGullies = hasAny(row, at + At.Gullies);
			const hasForms = hasAny(row, at + At.Scarps) || hasAny(row, at + At.Dunes) || hasAny(row, at + At.Pools);
			for (const cellX of $range(first, last)) {
				const x = corner.x + cellX * step;
				const east = (cellX - west) / stride;
				const cell = rowStart + cellX;
				let inland = curved(row, at + At.Inland, At.NextPoint, east);
				let height = curved(row, at + At.Height, At.NextPoint, east);
				if (inland > -40) {
					if (hasGullies) {
						const slopeX = straight(row, at + At.SlopeX, east);
						const slopeZ = straight(row, at + At.SlopeZ, east);
						if (slopeX * slopeX + slopeZ * slopeZ > GENTLEST_GULLIED * GENTLEST_GULLIED)
							height += straight(row, at + At.Gullies, east) * gulliesAt(x, z, slopeX, slopeZ, finest);
					}
					height = math.max(height, straight(row, at + At.Lowest, east));
					if (hasForms) height = withForms(row, at, east, seed, x, z, height);
				}
				if (inland < SHORE) {
					if (math.abs(inland) < 90)
						inland += 13 * (1 - math.abs(inland) / 90) * exactNoise(seed + 15 * APART, x / 36, z / 36);
					const sheer = straight(row, at + At.Cliffs, east);
					height =
						inland < 0
							? math.max(math.min(SHELF * inland + 0.5 * sheer * math.max(inland, -16), height), seabed)
							: math.min(height, shoreAt(inland, sheer));
				}
				buffer.writef32(heights, 4 * cell, height);
				if (inland > 0) {
					const level = straight(row, at + At.Level, east);
					if (height < level && level > TIDE) buffer.writef32(water, 4 * cell, level);
				}
				const cooled = warmth + warming * east - cooling * math.max(height, 0);
				buffer.writeu8(temperature, cell, math.round(255 * math.clamp(cooled, 0, 1)));
			}
		}
		pace();
	}
}

/** Gives a canvas's region its heights, lakes and climate, and its landscapes and biomes if it `hasBiomes`. A cell's are the same in any region that has it. */
export function layGround(canvas: Canvas, land: Drawable, frame: Frame, hasBiomes = true): void {
	const { region, pace } = canvas;
	const { lattice } = land;
	const stride = math.round(lattice.spacing / frame.step);
	const firstColumn = math.round((frame.corner.x - lattice.corner.x) / lattice.spacing);
	const firstRow = math.round((frame.corner.z - lattice.corner.z) / lattice.spacing);
	const count = math.ceil(region.width / TILE);
	const side = math.ceil(region.width / count);
	const width = math.ceil(side / stride) + 6;
	const fraying = land.plan.scale.seedOf("fraying");
	region.landscape = allocate(region.width * region.width, pace);
	for (const row of $range(0, count - 1)) {
		for (const column of $range(0, count - 1)) {
			const cells = {
				x0: region.x0 + math.min(column * side, region.width - side),
				z0: region.z0 + math.min(row * side, region.width - side),
				width: side,
			};
			const left = cells.x0.idiv(stride) - 2;
			const top = cells.z0.idiv(stride) - 2;
			const points = lattice.pointsIn({ x0: firstColumn + left, z0: firstRow + top, width }, pace);
			const tile = { cells, points, x0: left * stride, z0: top * stride, width, stride };
			layHeights(canvas, land.plan, frame, tile);
			if (hasBiomes) layBiomes(canvas, land.flora, fraying, frame, tile);
		}
	}
}
