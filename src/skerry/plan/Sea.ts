import { chunkRect } from "../core/Chunk";
import { grow, intersect, isEmpty, ring, type Rect } from "../core/Rect";
import { seabedSurface } from "../recipe/Recipe";
import type { Land } from "../world/Land";
import type { Piece } from "./Pieces";
import { Steps, WATER_HAIR } from "./Steps";

const LONGEST_PART = 2048;

function piece(shape: Piece["shape"], rect: Rect, bottom: number, top: number, surface = 0): Piece {
	return { ...rect, shape, bottom, top, surface };
}

function intoParts(rect: Rect): Rect[] {
	const across = math.ceil((rect.x1 - rect.x0) / LONGEST_PART);
	const down = math.ceil((rect.z1 - rect.z0) / LONGEST_PART);
	const parts: Rect[] = [];
	for (const z of $range(0, down - 1)) {
		for (const x of $range(0, across - 1)) {
			const x0 = math.lerp(rect.x0, rect.x1, x / across);
			const x1 = math.lerp(rect.x0, rect.x1, (x + 1) / across);
			parts.push({
				x0,
				x1,
				z0: math.lerp(rect.z0, rect.z1, z / down),
				z1: math.lerp(rect.z0, rect.z1, (z + 1) / down),
			});
		}
	}
	return parts;
}

function fromOrigin({ recipe: { cellSize } }: Land, { x0, z0, x1, z1 }: Rect): Rect {
	return {
		x0: (x0 - 0.5) * cellSize,
		z0: (z0 - 0.5) * cellSize,
		x1: (x1 - 0.5) * cellSize,
		z1: (z1 - 0.5) * cellSize,
	};
}

/** The cells of a chunk that are drained, as runs along x, each grown over the rows that repeat it. */
function dryRects({ ground }: Land, { x0, z0, x1, z1 }: Rect): Rect[] {
	const rects: Rect[] = [];
	for (const z of $range(z0, z1 - 1)) {
		let start: number | undefined;
		for (const x of $range(x0, x1)) {
			if (x < x1 && ground.isDrained(x, z)) start ??= x;
			else if (start !== undefined) {
				const above = rects.findIndex((rect) => rect.x0 === start && rect.x1 === x && rect.z1 === z);
				rects[above >= 0 ? above : rects.size()] = {
					x0: start,
					x1: x,
					z0: above >= 0 ? rects[above].z0 : z,
					z1: z + 1,
				};
				start = undefined;
			}
		}
	}
	return rects;
}

/** What is left of some rectangles of studs once the cells that are drained are cut out of them. */
function aroundDryCells(land: Land, rects: Rect[]): Rect[] {
	const keys: number[] = [];
	for (const [key, { count }] of land.ground.dryChunks) if (count > 0) keys.push(key);
	for (const key of keys.sort()) {
		const { x, z } = land.ground.dryChunks.get(key)!;
		if (rects.every((rect) => isEmpty(intersect(rect, fromOrigin(land, chunkRect(x, z)))))) continue;
		for (const hole of dryRects(land, chunkRect(x, z)).map((cells) => fromOrigin(land, cells))) {
			const left: Rect[] = [];
			for (const rect of rects) {
				const cut = intersect(rect, hole);
				for (const side of isEmpty(cut) ? [rect] : ring(rect, cut)) left.push(side);
			}
			rects = left;
		}
	}
	return rects;
}

/** The water over a finite map and `margin` studs around it, and the seabed under that margin. */
export function planSea(land: Land, margin: number): Piece[] {
	const { floor, seabed } = land.recipe;
	const steps = new Steps(land.recipe);
	const map = fromOrigin(land, land.coordinates.extent);
	// Drawn in a little, so that its sides and bottom are not in the plane of the ground's.
	const pieces = aroundDryCells(land, intoParts(grow(map, margin - WATER_HAIR))).map((rect) =>
		piece("water", rect, floor + WATER_HAIR, steps.seaSurface),
	);
	for (const side of ring(grow(map, margin), map)) {
		for (const rect of intoParts(side))
			pieces.push(piece("seabed", rect, floor, steps.topOf(steps.levelOf(seabed)), seabedSurface(land.recipe)));
	}
	return pieces;
}

/** In a streamed map, each chunk that dips under the sea has its own share of it. */
export function withChunkSea(land: Land, cells: Rect, pieces: Piece[]): Piece[] {
	const { seaSurface } = new Steps(land.recipe);
	if (!pieces.some(({ shape, top }) => shape === "block" && top < seaSurface)) return pieces;
	const water = aroundDryCells(land, [fromOrigin(land, cells)]);
	return [...pieces, ...water.map((rect) => piece("water", rect, land.recipe.floor + WATER_HAIR, seaSurface))];
}

/** What a map shows of the sea. */
export interface SeaOptions {
	/** Studs of seabed around the map. */
	readonly margin: number;
	/** False leaves out its water. */
	readonly isDrawn: boolean;
	/** True if the map is streamed, so that each chunk brings its own share of the sea. */
	readonly isByChunk?: boolean;
}
