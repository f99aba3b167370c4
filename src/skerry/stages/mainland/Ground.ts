//!native
//!optimize 2
// The last level of a mainland: each cell's ground, between the points of the lattice and with the forms that are finer than it.
import { scarpAt, SHELF, shoreAt } from "../../atlas/planning/FineForms";
import type { Plan } from "../../atlas/planning/Plan";
import { allocate } from "../../core/Buffers";
import type { Square } from "../../core/Rect";
import type { CurvePoint } from "../../grid/Curves";
import { APART, exactNoise } from "../../noise/ExactNoise";
import type { Recipe } from "../../recipe/Recipe";
import type { Canvas } from "../shared/Canvas";
import type { Flora } from "./Flora";
import { At, type Lattice } from "./Lattice";

/** A mainland's plan, with what it takes to draw it. */
export interface Drawable {
	readonly recipe: Recipe;
	readonly plan: Plan;
	readonly flora: Flora;
	readonly lattice: Lattice;
}

/** Cell x, z lies that many steps from `corner`, which is a point of the lattice, in studs from the world's origin. */
export interface Frame {
	readonly corner: CurvePoint;
	readonly step: number;
}

/** Some cells, and the lattice's points under them with two more on each side. */
interface Tile {
	readonly cells: Square;
	readonly points: buffer;
	/** The cell of the first point, the points on a side, and the cells from one to the next. */
	readonly x0: number;
	readonly z0: number;
	readonly width: number;
	readonly stride: number;
}

/** The most cells on a side of a tile, so that a large region's points take little memory. */
const TILE = 144;
/** Studs between the finest gullies, as voxels blur anything finer. */
const FINEST = 22;
/** Studs from the sea within which the ground slopes down to it. */
const SHORE = 420;
/** Water under this height is the sea's, and leaves the ground above the sea dry. */
const TIDE = 0.75;
/** At a step of this many studs or more, farmland is not divided into fields. */
const COARSEST_FIELDS = 40;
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

/** Fills `row` with the points' floats where a row of cells crosses their columns. Heights follow curves, which leave no creases. */
function crossRow({ points, z0, width, stride }: Tile, cellZ: number, row: buffer): void {
	const down = At.NextPoint * width;
	const top = down * (cellZ - z0).idiv(stride);
	const south = ((cellZ - z0) % stride) / stride;
	for (const point of $range(0, down - 1, At.NextPoint)) {
		buffer.writef32(row, point + At.Height, curved(points, top + point + At.Height, down, south));
		buffer.writef32(row, point + At.Inland, curved(points, top + point + At.Inland, down, south));
		for (const at of $range(point + At.Level, point + At.SlopeZ, 4)) {
			const from = buffer.readf32(points, top + at);
			buffer.writef32(row, at, from + (buffer.readf32(points, top + down + at) - from) * south);
		}
	}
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

	for (const cellZ of $range(cells.z0, cells.z0 + cells.width - 1)) {
		const z = corner.z + cellZ * step;
		const rowStart = (cellZ - region.z0) * region.width - region.x0;
		crossRow(tile, cellZ, row);
		for (const cellX of $range(cells.x0, cells.x0 + cells.width - 1)) {
			const x = corner.x + cellX * step;
			const left = math.floor((cellX - x0) / stride);
			const east = (cellX - x0) / stride - left;
			const at = At.NextPoint * left;
			let inland = curved(row, at + At.Inland, At.NextPoint, east);
			const cell = rowStart + cellX;
			if (inland < deep) {
				buffer.writef32(heights, 4 * cell, seabed);
				buffer.writeu8(
					temperature,
					cell,
					math.round(255 * math.clamp(buffer.readf32(row, at + At.Warmth) + heat, 0, 1)),
				);
				continue;
			}
			const level = straight(row, at + At.Level, east);
			let height = curved(row, at + At.Height, At.NextPoint, east);
			if (inland > -40) {
				const gully = straight(row, at + At.Gullies, east);
				if (gully > 0) {
					const slopeX = straight(row, at + At.SlopeX, east);
					height += gully * gulliesAt(x, z, slopeX, straight(row, at + At.SlopeZ, east), finest);
				}
				height = math.max(height, straight(row, at + At.Lowest, east));
				const scarp = straight(row, at + At.Scarps, east);
				const inside = scarp > 0 ? straight(row, at + At.InScarp, east) : -math.huge;
				if (inside > -0.55 * scarp - 30) {
					const ragged =
						24 * exactNoise(seed + 8 * APART, x / 60, z / 60) +
						8 * exactNoise(seed + 9 * APART, x / 19, z / 19);
					height += scarp * scarpAt(inside + math.clamp(ragged, -25, 25), scarp);
				}
				const dune = straight(row, at + At.Dunes, east);
				if (dune > 0) height += dune * duneAt(seed + 10, x, z);
				const pool = straight(row, at + At.Pools, east);
				if (pool > 0) {
					const hummock =
						exactNoise(seed + 13 * APART, x / 95, z / 95) +
						0.4 * exactNoise(seed + 14 * APART, x / 31, z / 31);
					height += pool * (level + math.clamp(1.9 + 9.5 * hummock, -3.5, 3.2) - height);
				}
			}
			if (inland < SHORE) {
				if (math.abs(inland) < 90)
					inland += 13 * (1 - math.abs(inland) / 90) * exactNoise(seed + 15 * APART, x / 36, z / 36);
				const sheer = straight(row, at + At.Cliffs, east);
				height =
					inland < 0
						? math.min(
								math.max(SHELF * inland + 0.5 * sheer * math.max(inland, -16), seabed),
								math.max(height, seabed),
							)
						: math.min(height, shoreAt(inland, sheer));
			}
			buffer.writef32(heights, 4 * cell, height);
			if (height < level && level > TIDE && inland > 0) buffer.writef32(water, 4 * cell, level);
			const warmth = straight(row, at + At.Warmth, east) + heat - cooling * math.max(height, 0);
			buffer.writeu8(temperature, cell, math.round(255 * math.clamp(warmth, 0, 1)));
		}
		pace();
	}
}

/** Of the four points around a place, from `first` on, the one whose biome has the most weight there. */
function weightiest({ points, width }: Tile, first: number, east: number, south: number, fray: number): number {
	const down = At.NextPoint * width;
	const northWest = buffer.readu8(points, first + At.Biome);
	const northEast = buffer.readu8(points, first + At.NextPoint + At.Biome);
	const southWest = buffer.readu8(points, first + down + At.Biome);
	const southEast = buffer.readu8(points, first + down + At.NextPoint + At.Biome);
	let most = -math.huge;
	let best = first;
	for (const index of $range(0, 3)) {
		const point = first + (index % 2) * At.NextPoint + index.idiv(2) * down;
		const own = buffer.readu8(points, point + At.Biome);
		const north = (own === northWest ? 1 - east : 0) + (own === northEast ? east : 0);
		const below = (own === southWest ? 1 - east : 0) + (own === southEast ? east : 0);
		// The fray favours the biome with the higher index in some places, and the lower in others.
		const weight =
			north + (below - north) * south + fray * math.sign(4 * own - northWest - northEast - southWest - southEast);
		if (weight <= most) continue;
		most = weight;
		best = point;
	}
	return best;
}

/** Each cell takes its biome from one of the four points around it, with some noise to fray the borders. */
function layBiomes({ region, pace }: Canvas, { plan, flora }: Drawable, { corner, step }: Frame, tile: Tile): void {
	const { cells, points, x0, z0, stride } = tile;
	const { biome: biomes, moisture: moistures } = region;
	const landscapes = region.landscape!;
	const down = At.NextPoint * tile.width;
	const farmed = step < COARSEST_FIELDS ? flora.farmedBiomes() : [];
	const seed = plan.scale.seedOf("fraying");
	for (const cellZ of $range(cells.z0, cells.z0 + cells.width - 1)) {
		const z = corner.z + cellZ * step;
		const top = down * (cellZ - z0).idiv(stride);
		const south = ((cellZ - z0) % stride) / stride;
		const rowStart = (cellZ - region.z0) * region.width - region.x0;
		for (const cellX of $range(cells.x0, cells.x0 + cells.width - 1)) {
			const x = corner.x + cellX * step;
			const left = math.floor((cellX - x0) / stride);
			let point = top + At.NextPoint * left;
			let biome = buffer.readu8(points, point + At.Biome);
			const isBorder =
				buffer.readu8(points, point + At.NextPoint + At.Biome) !== biome ||
				buffer.readu8(points, point + down + At.Biome) !== biome ||
				buffer.readu8(points, point + down + At.NextPoint + At.Biome) !== biome;
			if (isBorder && stride > 1) {
				const fray = 0.4 * exactNoise(seed, x / 21, z / 21);
				point = weightiest(tile, point, (cellX - x0) / stride - left, south, fray);
				biome = buffer.readu8(points, point + At.Biome);
			}
			const cell = rowStart + cellX;
			const landscape = buffer.readu8(points, point + At.Landscape);
			buffer.writeu8(landscapes, cell, landscape);
			buffer.writeu8(biomes, cell, biome === farmed[landscape] ? flora.fieldAt(x, z, landscape) : biome);
			buffer.writeu8(moistures, cell, buffer.readu8(points, point + At.Moisture));
		}
		pace();
	}
}

/** Gives a canvas's region its heights, lakes, climate, landscapes and biomes. A cell's are the same in any region that has it. */
export function layGround(canvas: Canvas, land: Drawable, frame: Frame): void {
	const { region, pace } = canvas;
	const { lattice } = land;
	const stride = math.round(lattice.spacing / frame.step);
	const firstColumn = math.round((frame.corner.x - lattice.corner.x) / lattice.spacing);
	const firstRow = math.round((frame.corner.z - lattice.corner.z) / lattice.spacing);
	const count = math.ceil(region.width / TILE);
	const side = math.ceil(region.width / count);
	const width = math.ceil(side / stride) + 6;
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
			layBiomes(canvas, land, frame, tile);
		}
	}
}
