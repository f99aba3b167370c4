//!native
//!optimize 2
import { allocate } from "../core/Buffers";
import type { Pace } from "../core/Pace";
import type { Rect } from "../core/Rect";
import { hashSeed } from "../noise/Hash";
import { createRng } from "../noise/Rng";
import type { Land } from "./Land";
import { readPatch, type Patch } from "./Patch";
import { findShaft } from "./volumes/Shafts";

/** Rise over run: 35 degrees, and then the two grades of level that a spawn may settle for. */
const WALKABLE = 0.7;
const [LEVEL, FAIRLY_LEVEL] = [0.18, 0.4];
/** An even spread leaves out patches of walkable land with fewer cells than this. */
const LEAST_PATCH = 64;
/** How many level cells it chooses among. */
const MOST_CANDIDATES = 4000;
const [BLOCKED, OPEN, REACHED] = [0, 1, 2];

export interface Spot {
	readonly x: number;
	readonly z: number;
}

function markWalkable({ recipe }: Land, { width, height, water, z0, z1 }: Patch, pace: Pace): buffer {
	const marks = allocate(width * (z1 - z0), pace);
	const limit = (2 * recipe.cellSize * WALKABLE) ** 2 * 1.03;
	for (const z of $range(1, z1 - z0 - 2)) {
		for (const at of $range(4 * (z * width + 1), 4 * (z * width + width - 2), 4)) {
			if (buffer.readf32(height, at) < math.max(recipe.seaLevel, buffer.readf32(water, at))) continue;
			const alongX = buffer.readf32(height, at + 4) - buffer.readf32(height, at - 4);
			const alongZ = buffer.readf32(height, at + 4 * width) - buffer.readf32(height, at - 4 * width);
			if (alongX * alongX + alongZ * alongZ <= limit) buffer.writeu8(marks, at / 4, OPEN);
		}
		pace();
	}
	return marks;
}

/** The cells of the largest walkable landmass, or of all but the smallest, as 32-bit indices. Found by flood fill. */
function landmasses(marks: buffer, width: number, wantsAll: boolean, pace: Pace): buffer {
	const found = allocate(4 * buffer.len(marks), pace);
	const steps = [-1, 1, -width, width];
	let count = 0;
	let bestStart = 0;
	let bestCount = 0;
	for (const first of $range(0, buffer.len(marks) - 1)) {
		if (first % 8192 === 0) pace();
		if (buffer.readu8(marks, first) !== OPEN) continue;
		const start = count;
		buffer.writeu8(marks, first, REACHED);
		buffer.writeu32(found, 4 * count++, first);
		for (let visited = start; visited < count; visited++) {
			for (const step of steps) {
				const other = buffer.readu32(found, 4 * visited) + step;
				if (buffer.readu8(marks, other) !== OPEN) continue;
				buffer.writeu8(marks, other, REACHED);
				buffer.writeu32(found, 4 * count++, other);
			}
			if (visited % 2048 === 0) pace();
		}
		if (!wantsAll && count - start > bestCount) [bestStart, bestCount] = [start, count - start];
		if (wantsAll) bestCount = count = count - start < LEAST_PATCH && bestCount > 0 ? start : count;
	}
	const cells = allocate(4 * bestCount, pace);
	buffer.copy(cells, 0, found, 4 * bestStart, 4 * bestCount);
	return cells;
}

/** Whether the ground at a place in world studs is a plain surface: no pit, no cave's thin roof, and no rock overhead. */
export function isWhole(land: Land, x: number, z: number): boolean {
	const { origin } = land.coordinates;
	const [cellX, cellZ] = land.coordinates.cellAt(x, z);
	const shaft = findShaft(land, land.ground.regionAt(cellX, cellZ)!, x - origin.x, z - origin.z);
	return shaft?.volumes.every(({ top }) => top < shaft.ground) ?? true;
}

export interface SpotsWanted {
	readonly count: number;
	/** Studs. */
	readonly spacing: number;
	readonly spread: "connected" | "even";
}

const squaredDistance = (a: Spot, b: Spot): number => (a.x - b.x) ** 2 + (a.z - b.z) ** 2;

/** Farthest-point sampling: each spot is the candidate that is furthest from all those chosen before it. */
function spreadEvenly(
	candidates: Spot[],
	{ count, spacing }: SpotsWanted,
	isClear: (spot: Spot) => boolean,
	pace: Pace,
): Spot[] {
	const spots: Spot[] = [];
	const room = table.create(candidates.size(), math.huge);
	while (spots.size() < count && !room.isEmpty()) {
		let best = 0;
		for (const index of $range(1, room.size() - 1)) if (room[index] > room[best]) best = index;
		if (room[best] < math.max(spacing, 1) ** 2) break;
		room[best] = 0;
		pace();
		if (!isClear(candidates[best])) continue;
		spots.push(candidates[best]);
		candidates.forEach(
			(other, index) => (room[index] = math.min(room[index], squaredDistance(other, candidates[best]))),
		);
	}
	return spots;
}

/** Up to `count` cell centres in a loaded rectangle, in studs: dry, level and passed by `isUsable`. */
export function findSpots(
	land: Land,
	rect: Rect,
	wanted: SpotsWanted,
	isUsable: (spot: Spot) => boolean,
	pace: Pace,
): Spot[] {
	const { cellSize } = land.recipe;
	const patch = readPatch(land, rect, pace);
	const { width, height } = patch;
	const marks = markWalkable(land, patch, pace);
	const cells = landmasses(marks, width, wanted.spread === "even", pace);
	const total = buffer.len(cells) / 4;
	const first = math.floor(createRng(hashSeed(land.recipe.seed))(0, total));

	function isLevel(index: number, gradient: number): boolean {
		for (const row of $range(index - width, index + width, width)) {
			for (const other of $range(row - 1, row + 1)) {
				const rise = math.abs(buffer.readf32(height, 4 * other) - buffer.readf32(height, 4 * index));
				if (buffer.readu8(marks, other) === BLOCKED || rise > gradient * cellSize) return false;
			}
		}
		return true;
	}

	function isClear(spot: Spot): boolean {
		pace();
		return isUsable(spot);
	}

	/** Adds level cells that `accepts` to a list, until it has `most`. */
	function collect(spots: Spot[], most: number, gradient: number, accepts: (spot: Spot) => boolean): Spot[] {
		for (let tried = 0; tried < total && spots.size() < most; tried++) {
			if (tried % 256 === 0) pace();
			// Stepping by a prime larger than any map visits every cell once, in a scattered order.
			const index = buffer.readu32(cells, 4 * ((first + tried * 15_485_863) % total));
			if (!isLevel(index, gradient)) continue;
			const [x, z] = land.coordinates.toStuds(rect.x0 + (index % width), rect.z0 + index.idiv(width));
			if (accepts({ x, z })) spots.push({ x, z });
		}
		return spots;
	}

	if (wanted.spread === "even")
		return spreadEvenly(
			collect([], MOST_CANDIDATES, FAIRLY_LEVEL, () => true),
			wanted,
			isClear,
			pace,
		);
	const spots: Spot[] = [];
	const hasRoom = (spot: Spot): boolean =>
		spots.every((other) => squaredDistance(spot, other) >= math.max(wanted.spacing, 1) ** 2);
	for (const gradient of [LEVEL, FAIRLY_LEVEL])
		collect(spots, wanted.count, gradient, (spot) => hasRoom(spot) && isClear(spot));
	return spots;
}
