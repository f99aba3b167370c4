//!native
//!optimize 2
import { allocate, fillFloats } from "../core/Buffers";
import { CHUNK, forEachChunk, indexInChunk } from "../core/Chunk";
import type { Pace } from "../core/Pace";
import { forEachCell, grow, intersect, keyOf, scale, type Rect } from "../core/Rect";
import { UNEDITED_HEIGHT } from "./edits/EditChannels";
import { indexIn, type Ground } from "./Ground";
import type { Land } from "./Land";
import { floorOf, openTunnelAt } from "./OpenTunnels";

/** A copy of the present ground in a rectangle, row by row along x. Past the map's edge it repeats the edge. */
export interface Patch extends Rect {
	readonly width: number;
	/** Floats, in studs above the origin. */
	readonly height: buffer;
	/** Floats: the level of a generated lake or river, or minus infinity. */
	readonly water: buffer;
	/** Bytes. */
	readonly surface: buffer;
	/** As a region's, if one of its regions has any. */
	paving?: buffer;
}

export function patchIndex(patch: Patch, x: number, z: number): number {
	return (z - patch.z0) * patch.width + x - patch.x0;
}

function copyCells(
	patch: Patch,
	to: number,
	source: Pick<Patch, "height" | "water" | "surface" | "paving">,
	from: number,
	count: number,
): void {
	buffer.copy(patch.height, 4 * to, source.height, 4 * from, 4 * count);
	buffer.copy(patch.water, 4 * to, source.water, 4 * from, 4 * count);
	buffer.copy(patch.surface, to, source.surface, from, count);
	if (source.paving)
		buffer.copy((patch.paving ??= buffer.create(buffer.len(patch.surface))), to, source.paving, from, count);
}

/** The edited heights of one chunk's cells and of those around them. Nothing yields while it is in use. */
const nearEdits = buffer.create(4 * (CHUNK + 2) ** 2);

/** Copies the edited heights of a rectangle into `nearEdits`, row by row. Returns false if it has none. */
function gatherEdits({ editedChunks }: Ground, rect: Rect): boolean {
	const width = rect.x1 - rect.x0;
	let hasAny = false;
	forEachChunk(rect, (chunkX, chunkZ, part) => {
		const edited = editedChunks.get(keyOf(chunkX, chunkZ));
		if (!edited || edited.count === 0) return;
		if (!hasAny) fillFloats(nearEdits, UNEDITED_HEIGHT);
		hasAny = true;
		const to = (part.z0 - rect.z0) * width + part.x0 - rect.x0;
		const from = indexInChunk(part.x0, part.z0);
		for (const row of $range(0, part.z1 - part.z0 - 1))
			buffer.copy(
				nearEdits,
				4 * (to + row * width),
				edited.values,
				4 * (from + row * CHUNK),
				4 * (part.x1 - part.x0),
			);
	});
	return hasAny;
}

/** Gives the cells of one chunk what `ground.height` and `ground.unpaintedSurface` would, with far fewer look-ups. */
function applyEdits({ ground, coordinates, recipe }: Land, patch: Patch, part: Rect): void {
	if (!gatherEdits(ground, grow(part, 1))) return;
	const region = ground.regionAt(part.x0, part.z0)!;
	const { lowest, highest } = ground;
	const { x0, z0, width, height: generated } = region;
	const inner = grow(intersect(coordinates.extent, { x0, z0, x1: x0 + width, z1: z0 + width }), -1);
	const present = (edit: number, at: number): number =>
		edit === UNEDITED_HEIGHT ? buffer.readf32(generated, at) : math.clamp(edit, lowest, highest);
	const row = 4 * (part.x1 - part.x0 + 2);

	for (const z of $range(part.z0, part.z1 - 1)) {
		for (const x of $range(part.x0, part.x1 - 1)) {
			const near = (z - part.z0 + 1) * row + 4 * (x - part.x0 + 1);
			const edit = buffer.readf32(nearEdits, near);
			const west = buffer.readf32(nearEdits, near - 4);
			const east = buffer.readf32(nearEdits, near + 4);
			const north = buffer.readf32(nearEdits, near - row);
			const south = buffer.readf32(nearEdits, near + row);
			if (math.max(edit, west, east, north, south) === UNEDITED_HEIGHT) continue;

			const at = 4 * ((z - z0) * width + x - x0);
			let gradient: number;
			if (x >= inner.x0 && x < inner.x1 && z >= inner.z0 && z < inner.z1) {
				const alongX = present(east, at + 4) - present(west, at - 4);
				const alongZ = present(south, at + 4 * width) - present(north, at - 4 * width);
				gradient = math.sqrt(alongX * alongX + alongZ * alongZ) / (2 * recipe.cellSize);
			} else gradient = ground.gradient(region, x, z);
			const height = present(edit, at);
			const index = patchIndex(patch, x, z);
			buffer.writef32(patch.height, 4 * index, height);
			buffer.writeu8(patch.surface, index, ground.unpaintedSurface(region, x, z, height, gradient));
		}
	}
}

function applyPaint({ ground }: Land, patch: Patch, inside: Rect): void {
	forEachChunk(inside, (chunkX, chunkZ, part) => {
		if (!ground.paintedChunks.has(keyOf(chunkX, chunkZ))) return;
		forEachCell(part, (x, z) => {
			const paint = ground.paintAt(x, z);
			if (paint !== undefined) buffer.writeu8(patch.surface, patchIndex(patch, x, z), paint);
		});
	});
}

function drainKept({ ground }: Land, patch: Patch, inside: Rect): void {
	forEachChunk(inside, (chunkX, chunkZ, part) => {
		if (!ground.transplantedChunks.has(keyOf(chunkX, chunkZ))) return;
		forEachCell(part, (x, z) => {
			if (ground.isTransplanted(x, z)) buffer.writef32(patch.water, 4 * patchIndex(patch, x, z), -math.huge);
		});
	});
}

function openTunnels(land: Land, patch: Patch, inside: Rect): void {
	const { cellSize } = land.recipe;
	if (!land.ground.volumes.hasAnyIn(scale(inside, cellSize), ({ openRadius }) => openRadius !== undefined)) return;
	forEachCell(inside, (x, z) => {
		const tunnel = openTunnelAt(land, x * cellSize, z * cellSize);
		const index = patchIndex(patch, x, z);
		const floor = tunnel ? floorOf(tunnel, x * cellSize, z * cellSize) : math.huge;
		if (floor >= buffer.readf32(patch.height, 4 * index)) return;
		buffer.writef32(patch.height, 4 * index, floor);
		buffer.writef32(patch.water, 4 * index, -math.huge);
		if (tunnel!.surface !== undefined) buffer.writeu8(patch.surface, index, tunnel!.surface);
	});
}

function repeatEdges(patch: Patch, inside: Rect): void {
	if (inside.x0 > patch.x0 || inside.x1 < patch.x1) {
		for (const z of $range(inside.z0, inside.z1 - 1)) {
			for (const x of $range(patch.x0, inside.x0 - 1))
				copyCells(patch, patchIndex(patch, x, z), patch, patchIndex(patch, inside.x0, z), 1);
			for (const x of $range(inside.x1, patch.x1 - 1))
				copyCells(patch, patchIndex(patch, x, z), patch, patchIndex(patch, inside.x1 - 1, z), 1);
		}
	}
	for (const z of $range(patch.z0, patch.z1 - 1)) {
		const source = math.clamp(z, inside.z0, inside.z1 - 1);
		if (source !== z)
			copyCells(patch, patchIndex(patch, patch.x0, z), patch, patchIndex(patch, patch.x0, source), patch.width);
	}
}

/** `rect` must touch the map, and be loaded where it does. */
export function readPatch(land: Land, rect: Rect, pace?: Pace): Patch {
	const { x0, z0, x1, z1 } = rect;
	const layer = (bytes: number): buffer => allocate(bytes * (x1 - x0) * (z1 - z0), pace);
	const patch: Patch = { x0, z0, x1, z1, width: x1 - x0, height: layer(4), water: layer(4), surface: layer(1) };
	const inside = intersect(rect, land.coordinates.extent);
	forEachChunk(inside, (_x, _z, part) => {
		const region = land.ground.regionAt(part.x0, part.z0)!;
		const to = patchIndex(patch, part.x0, part.z0);
		const from = indexIn(region, part.x0, part.z0);
		for (const row of $range(0, part.z1 - part.z0 - 1))
			copyCells(patch, to + row * patch.width, region, from + row * region.width, part.x1 - part.x0);
		if (!land.ground.editedChunks.isEmpty()) applyEdits(land, patch, part);
		pace?.();
	});
	if (!land.ground.paintedChunks.isEmpty()) applyPaint(land, patch, inside);
	if (!land.ground.transplantedChunks.isEmpty()) drainKept(land, patch, inside);
	if (land.opensTunnels) openTunnels(land, patch, inside);
	repeatEdges(patch, inside);
	return patch;
}
