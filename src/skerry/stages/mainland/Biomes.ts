//!native
//!optimize 2
// Each cell's landscape, biome and moisture, from the points of the lattice around it.
import { exactNoise } from "../../noise/ExactNoise";
import type { Canvas } from "../shared/Canvas";
import { COARSEST_FIELDS, type Flora } from "./Flora";
import { At, type Frame, type Tile } from "./Lattice";

/** Studs out to sea past which biomes have plain borders and no fields, as nothing shows them. */
const OFFSHORE = 20;

/** Bilinear, between a float of one point and those of the three to its east and south. */
function between(points: buffer, at: number, down: number, east: number, south: number): number {
	const northWest = buffer.readf32(points, at);
	const southWest = buffer.readf32(points, at + down);
	const north = northWest + (buffer.readf32(points, at + At.NextPoint) - northWest) * east;
	return north + (southWest + (buffer.readf32(points, at + down + At.NextPoint) - southWest) * east - north) * south;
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
		if (index > 0 && own === northWest) continue;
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
export function layBiomes(
	{ region, pace }: Canvas,
	flora: Flora,
	seed: number,
	{ corner, step }: Frame,
	tile: Tile,
): void {
	const { cells, points, x0, z0, stride } = tile;
	const { biome: biomes, moisture: moistures } = region;
	const landscapes = region.landscape!;
	const down = At.NextPoint * tile.width;
	const farmed = step < COARSEST_FIELDS ? flora.farmedBiomes() : [];
	const lastX = cells.x0 + cells.width - 1;
	for (const cellZ of $range(cells.z0, cells.z0 + cells.width - 1)) {
		const z = corner.z + cellZ * step;
		const top = down * (cellZ - z0).idiv(stride);
		const south = ((cellZ - z0) % stride) / stride;
		const rowStart = (cellZ - region.z0) * region.width - region.x0;
		for (const left of $range((cells.x0 - x0).idiv(stride), (lastX - x0).idiv(stride))) {
			const square = top + At.NextPoint * left;
			const west = x0 + left * stride;
			const first = math.max(west, cells.x0);
			const last = math.min(west + stride - 1, lastX);
			const own = buffer.readu8(points, square + At.Biome);
			const isSea = buffer.readf32(points, square + At.Inland) < -OFFSHORE - 4 * stride * step;
			const isBorder =
				stride > 1 &&
				!isSea &&
				(buffer.readu8(points, square + At.NextPoint + At.Biome) !== own ||
					buffer.readu8(points, square + down + At.Biome) !== own ||
					buffer.readu8(points, square + down + At.NextPoint + At.Biome) !== own);
			if (!isBorder && (isSea || own !== farmed[buffer.readu8(points, square + At.Landscape)])) {
				const count = last - first + 1;
				buffer.fill(landscapes, rowStart + first, buffer.readu8(points, square + At.Landscape), count);
				buffer.fill(biomes, rowStart + first, own, count);
				buffer.fill(moistures, rowStart + first, buffer.readu8(points, square + At.Moisture), count);
				continue;
			}
			for (const cellX of $range(first, last)) {
				const x = corner.x + cellX * step;
				const east = (cellX - west) / stride;
				const point = isBorder
					? weightiest(tile, square, east, south, 0.4 * exactNoise(seed, x / 21, z / 21))
					: square;
				const landscape = buffer.readu8(points, point + At.Landscape);
				let biome = buffer.readu8(points, point + At.Biome);
				if (biome === farmed[landscape]) {
					const across = between(points, square + At.BendAcross, down, east, south);
					biome = flora.fieldAt(
						x,
						z,
						across,
						between(points, square + At.BendAlong, down, east, south),
						landscape,
					);
				}
				const cell = rowStart + cellX;
				buffer.writeu8(landscapes, cell, landscape);
				buffer.writeu8(biomes, cell, biome);
				buffer.writeu8(moistures, cell, buffer.readu8(points, point + At.Moisture));
			}
		}
		pace();
	}
}
