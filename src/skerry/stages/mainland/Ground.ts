//!native
//!optimize 2
// The last level of a mainland: each cell's ground, between the points of the lattice and with the forms that are finer than it.
import type { Plan } from "../../atlas/planning/Plan";
import { allocate } from "../../core/Buffers";
import type { Square } from "../../core/Rect";
import { resample, resampleSmoothly, smoothstep } from "../../grid/Field";
import { APART, exactNoise } from "../../noise/ExactNoise";
import type { Canvas } from "../shared/Canvas";
import type { Flora } from "./Flora";
import { sampleLattice, type FieldName, type Frame, type Lattice } from "./Lattice";

/** The most cells on a side of the squares that a large region is laid in, so that its fields take little memory. */
const TILE = 272;
/** Studs between the finest gullies, as voxels blur anything finer. */
const FINEST = 22;
/** Studs from the sea within which the ground slopes down to it. */
const SHORE = 420;
/** Water under this height is the sea's, and leaves the ground above the sea dry. */
const TIDE = 0.75;
/** Studs between the crests of dunes. */
const DUNE_STUDS = 115;

/** The share of a scarp's height that the ground has, some studs inside its edge: talus, a cliff, a bench and a second cliff. */
function scarpAt(inside: number, height: number): number {
	const talus = math.clamp(1 + inside / (0.55 * height + 4), 0, 1);
	return (
		0.28 * talus * talus +
		0.4 * smoothstep(0, 4 + 0.1 * height, inside) +
		0.32 * smoothstep(26, 30 + 0.08 * height, inside)
	);
}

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

function layHeights(
	{ recipe, region, pace }: Canvas,
	{ scale, gullies: gulliesAt }: Plan,
	{ corner, step }: Frame,
	tile: Square,
	lattice: Lattice,
): void {
	const { width } = tile;
	const startX = (tile.x0 - lattice.x0) / lattice.stride;
	const startZ = (tile.z0 - lattice.z0) / lattice.stride;
	const spread = (name: FieldName): buffer =>
		resample(lattice[name], width, pace, 1 / lattice.stride, startX, startZ).data;
	const spreadIf = (user: FieldName, name = user): buffer | undefined =>
		lattice.used.has(user) ? spread(name) : undefined;
	const [heights, inlands] = [lattice.height, lattice.inland].map(
		(field) => resampleSmoothly(field, width, 1 / lattice.stride, startX, startZ, pace).data,
	);
	const [levels, lowests, warmths] = (["level", "lowest", "warmth"] as const).map(spread);
	const cliffs = spreadIf("cliffs");
	const gullies = spreadIf("gullies");
	const slopesX = spreadIf("gullies", "slopeX")!;
	const slopesZ = spreadIf("gullies", "slopeZ")!;
	const scarps = spreadIf("scarps");
	const inScarps = spreadIf("scarps", "inScarp")!;
	const dunes = spreadIf("dunes");
	const pools = spreadIf("pools");
	const seed = scale.seedOf("ground");
	const finest = math.max(FINEST, 1.8 * step);
	const { seabed, ground: rules } = recipe;
	const heat = 0.4 * (scale.warmth - 0.5);

	for (const row of $range(0, width - 1)) {
		const z = corner.z + (tile.z0 + row) * step;
		const firstCell = (tile.z0 + row - region.z0) * region.width + tile.x0 - region.x0;
		for (const column of $range(0, width - 1)) {
			const x = corner.x + (tile.x0 + column) * step;
			const at = 4 * (row * width + column);
			const level = buffer.readf32(levels, at);
			let inland = buffer.readf32(inlands, at);
			let height = buffer.readf32(heights, at);
			if (inland > -40) {
				const gully = gullies ? buffer.readf32(gullies, at) : 0;
				if (gully > 0)
					height += gully * gulliesAt(x, z, buffer.readf32(slopesX, at), buffer.readf32(slopesZ, at), finest);
				height = math.max(height, buffer.readf32(lowests, at));
				const scarp = scarps ? buffer.readf32(scarps, at) : 0;
				const inside = scarp > 0 ? buffer.readf32(inScarps, at) : -math.huge;
				if (inside > -0.55 * scarp - 30) {
					const ragged =
						24 * exactNoise(seed + 8 * APART, x / 60, z / 60) +
						8 * exactNoise(seed + 9 * APART, x / 19, z / 19);
					height += scarp * scarpAt(inside + math.clamp(ragged, -25, 25), scarp);
				}
				const dune = dunes ? buffer.readf32(dunes, at) : 0;
				if (dune > 0) height += dune * duneAt(seed + 10, x, z);
				const pool = pools ? buffer.readf32(pools, at) : 0;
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
				const sheer = cliffs ? buffer.readf32(cliffs, at) : 0;
				height =
					inland < 0
						? math.min(
								math.max(0.09 * inland + 0.5 * sheer * math.max(inland, -16), seabed),
								math.max(height, seabed),
							)
						: math.min(height, inland * (0.06 + 3.2 * sheer + inland * (0.0012 + 0.00002 * inland)));
			}
			const cell = firstCell + column;
			buffer.writef32(region.height, 4 * cell, height);
			if (height < level && level > TIDE && inland > 0) buffer.writef32(region.water, 4 * cell, level);
			const warmth = buffer.readf32(warmths, at) + heat - rules.cooling * math.max(height, 0);
			buffer.writeu8(region.temperature, cell, math.round(255 * math.clamp(warmth, 0, 1)));
		}
		pace();
	}
}

/** Each cell takes the biome that has the most weight among the four points around it, with some noise to fray the borders. */
function layBiomes(
	{ region, pace }: Canvas,
	{ scale }: Plan,
	flora: Flora,
	{ corner, step }: Frame,
	tile: Square,
	lattice: Lattice,
): void {
	const { stride, biomes, landscapes, moistures } = lattice;
	const { width } = lattice.height;
	const farmed = flora.farmedBiomes();
	const seed = scale.seedOf("fraying");
	for (const cellZ of $range(tile.z0, tile.z0 + tile.width - 1)) {
		const z = corner.z + cellZ * step;
		const top = (cellZ - lattice.z0).idiv(stride);
		const south = (cellZ - lattice.z0) / stride - top;
		for (const cellX of $range(tile.x0, tile.x0 + tile.width - 1)) {
			const x = corner.x + cellX * step;
			const left = (cellX - lattice.x0).idiv(stride);
			let point = top * width + left;
			if (
				stride > 1 &&
				(buffer.readu16(biomes, point) !== 257 * buffer.readu8(biomes, point) ||
					buffer.readu16(biomes, point + width) !== buffer.readu16(biomes, point))
			) {
				const east = (cellX - lattice.x0) / stride - left;
				const first = point;
				let most = -math.huge;
				const northWest = buffer.readu8(biomes, first);
				const northEast = buffer.readu8(biomes, first + 1);
				const southWest = buffer.readu8(biomes, first + width);
				const southEast = buffer.readu8(biomes, first + width + 1);
				const fray = 0.4 * exactNoise(seed, x / 21, z / 21);
				for (const index of $range(0, 3)) {
					const candidate = first + (index % 2) + index.idiv(2) * width;
					const own = buffer.readu8(biomes, candidate);
					const north = (own === northWest ? 1 - east : 0) + (own === northEast ? east : 0);
					const below = (own === southWest ? 1 - east : 0) + (own === southEast ? east : 0);
					// The noise favours the biome with the higher index in some places, and the lower in others.
					const weight =
						north +
						(below - north) * south +
						fray * math.sign(4 * own - northWest - northEast - southWest - southEast);
					if (weight <= most) continue;
					most = weight;
					point = candidate;
				}
			}
			const cell = (cellZ - region.z0) * region.width + cellX - region.x0;
			const landscape = buffer.readu8(landscapes, point);
			const biome = buffer.readu8(biomes, point);
			buffer.writeu8(region.landscape!, cell, landscape);
			buffer.writeu8(
				region.biome,
				cell,
				biome === farmed[landscape] && step < 40 ? flora.fieldAt(x, z, landscape) : biome,
			);
			buffer.writeu8(region.moisture, cell, buffer.readu8(moistures, point));
		}
		pace();
	}
}

/** Gives a canvas's region its heights, lakes, climate, landscapes and biomes. A cell's are the same in any region that has it. */
export function layGround(canvas: Canvas, plan: Plan, flora: Flora, frame: Frame): void {
	const { region, pace } = canvas;
	const { x0, z0, width } = region;
	const count = math.ceil(width / TILE);
	const side = math.ceil(width / count);
	region.landscape = allocate(width * width, pace);
	for (const row of $range(0, count - 1)) {
		for (const column of $range(0, count - 1)) {
			const tile = {
				x0: x0 + math.min(column * side, width - side),
				z0: z0 + math.min(row * side, width - side),
				width: side,
			};
			const lattice = sampleLattice(plan, flora, frame, tile, pace);
			layHeights(canvas, plan, frame, tile, lattice);
			layBiomes(canvas, plan, flora, frame, tile, lattice);
		}
	}
}
