import { AIR, WATER } from "./Materials";
import { CHUNK_VOXELS, LIQUID, SOLID, store, type VoxelChunk, type VoxelGrid } from "./VoxelGrid";

// Terrain.SmoothGrid, as docs/architecture.md lays it out.
const HEADER = "\x01\x05";
const HAS_OCCUPANCY = 0x40;
const HAS_COUNT = 0x80;

/** Whether four voxels are each the same as the one before. */
function repeatsFour(data: buffer, at: number): boolean {
	const [solid, liquid] = [SOLID + at, LIQUID + at];
	return (
		buffer.readu32(data, at) === buffer.readu32(data, at - 1) &&
		buffer.readu32(data, solid) === buffer.readu32(data, solid - 1) &&
		buffer.readu32(data, liquid) === buffer.readu32(data, liquid - 1)
	);
}

function encodeRuns(data: buffer, out: buffer): string {
	const voxelAt = (at: number): number =>
		buffer.readu8(data, at) + 256 * buffer.readu8(data, SOLID + at) + 65536 * buffer.readu8(data, LIQUID + at);
	let [at, length] = [0, 0];
	while (at < CHUNK_VOXELS) {
		const voxel = voxelAt(at);
		const [solidMaterial, liquid] = [voxel & 255, voxel >>> 16];
		const isShore = solidMaterial !== AIR && liquid > 0;
		const material = solidMaterial === AIR && liquid > 0 ? WATER : solidMaterial;
		const occupancy = material === WATER ? liquid : (voxel >>> 8) & 255;
		let count = 1;
		const most = isShore ? 1 : math.min(256, CHUNK_VOXELS - at);
		while (count + 4 <= most && repeatsFour(data, at + count)) count += 4;
		while (count < most && voxelAt(at + count) === voxel) count++;

		const hasOccupancy = material !== AIR && occupancy !== 255;
		const hasCount = isShore || count > 1;
		buffer.writeu8(out, length++, material + (hasOccupancy ? HAS_OCCUPANCY : 0) + (hasCount ? HAS_COUNT : 0));
		if (hasOccupancy) buffer.writeu8(out, length++, occupancy);
		if (hasCount) buffer.writeu8(out, length++, count - 1);
		if (isShore) buffer.writeu8(out, length++, liquid);
		at += count;
	}
	return buffer.readstring(out, 0, length);
}

export interface GridPoint {
	readonly x: number;
	readonly y: number;
	readonly z: number;
}

/** Sorts some points, and gives the twelve bytes of each one's offset from the last. */
export function encodeOffsets(points: GridPoint[]): string[] {
	points.sort((a, b) => (a.x !== b.x ? a.x < b.x : a.y !== b.y ? a.y < b.y : a.z < b.z));
	return points.map(({ x, y, z }, index) => {
		const last = points[index - 1] ?? { x: 0, y: 0, z: 0 };
		const bytesAt = (shift: number): string =>
			string.char(((x - last.x) >>> shift) & 255, ((y - last.y) >>> shift) & 255, ((z - last.z) >>> shift) & 255);
		return [24, 16, 8, 0].map(bytesAt).join("");
	});
}

export function encodeSmoothGrid(grid: VoxelGrid): string {
	const chunks: VoxelChunk[] = [];
	for (const [, chunk] of grid.chunks) chunks.push(chunk);
	const scratch = buffer.create(4 * CHUNK_VOXELS);
	const pieces = encodeOffsets(chunks).map((offset, index) => offset + encodeRuns(chunks[index].data, scratch));
	return HEADER + pieces.join("");
}

export function decodeSmoothGrid(text: string, grid: VoxelGrid): void {
	if (text.sub(1, 2) !== HEADER) error("SmoothGrid has an unknown header");
	const bytes = buffer.fromstring(text);
	const position = [0, 0, 0];
	let cursor = 2;
	while (cursor < text.size()) {
		for (const axis of $range(0, 2)) {
			let offset = buffer.readi8(bytes, cursor + axis);
			for (const byte of $range(1, 3)) offset = offset * 256 + buffer.readu8(bytes, cursor + 3 * byte + axis);
			position[axis] += offset;
		}
		cursor += 12;
		const data = grid.edit(position[0] * 32, position[1] * 32, position[2] * 32);
		let at = 0;
		while (at < CHUNK_VOXELS) {
			const lead = buffer.readu8(bytes, cursor++);
			const material = lead & 0x3f;
			const occupancy = (lead & HAS_OCCUPANCY) !== 0 ? buffer.readu8(bytes, cursor++) : 255;
			const more = (lead & HAS_COUNT) !== 0 ? buffer.readu8(bytes, cursor++) : undefined;
			const shoreWater = more === 0 ? buffer.readu8(bytes, cursor++) : 0;
			for (const _ of $range(0, more ?? 0)) {
				if (material === WATER) store(data, at++, AIR, 0, math.max(1, occupancy));
				else store(data, at++, material, occupancy, shoreWater);
			}
		}
	}
}
