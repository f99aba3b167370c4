import { AIR } from "./Materials";

export const CHUNK_VOXELS = 32_768;
/** Where a chunk's second and third planes start. The first holds solid materials, and never Water. */
export const SOLID = CHUNK_VOXELS;
export const LIQUID = 2 * CHUNK_VOXELS;

/** 32 voxels a side. A solid byte b means (b + 1) / 256 full; a liquid byte of 0 means none. */
export interface VoxelChunk {
	readonly x: number;
	readonly y: number;
	readonly z: number;
	readonly data: buffer;
	editedFrame: number;
}

/** Voxel coordinates; `x1`, `y1` and `z1` are one past the last. */
export interface VoxelBox {
	readonly x0: number;
	readonly y0: number;
	readonly z0: number;
	readonly x1: number;
	readonly y1: number;
	readonly z1: number;
}

export function offsetOf(x: number, y: number, z: number): number {
	return (x % 32) + 32 * (z % 32) + 1024 * (y % 32);
}

export function store(data: buffer, at: number, material: number, solid: number, liquid: number): void {
	buffer.writeu8(data, at, material);
	buffer.writeu8(data, SOLID + at, material === AIR ? 0 : solid);
	buffer.writeu8(data, LIQUID + at, material !== AIR && solid === 255 ? 0 : liquid);
}

function isBlank(data: buffer): boolean {
	for (const at of $range(0, buffer.len(data) - 4, 4)) if (buffer.readu32(data, at) !== 0) return false;
	return true;
}

function isRowBlank(data: buffer, first: number, length: number): boolean {
	for (const at of $range(first, first + length - 1))
		if (buffer.readu8(data, at) + buffer.readu8(data, LIQUID + at) > 0) return false;
	return true;
}

function keyOf(x: number, y: number, z: number): number {
	return ((x + 1024) * 2049 + (y + 1024)) * 2049 + z + 1024;
}

export class VoxelGrid {
	/** Told of each chunk before it is written to. */
	beforeEdit?: (key: number) => void;

	constructor(
		readonly currentFrame: () => number,
		readonly chunks = new Map<number, VoxelChunk>(),
	) {}

	/** The same voxels, for a machine that is some frames behind in building their collision. */
	seenLate(frames: number): VoxelGrid {
		return new VoxelGrid(() => this.currentFrame() - frames, this.chunks);
	}

	/** The chunk that holds a voxel, if there is one. */
	find(x: number, y: number, z: number): VoxelChunk | undefined {
		return this.chunks.get(keyOf(x.idiv(32), y.idiv(32), z.idiv(32)));
	}

	/** The bytes of the chunk that holds a voxel, for writing. */
	edit(x: number, y: number, z: number): buffer {
		this.beforeEdit?.(keyOf(x.idiv(32), y.idiv(32), z.idiv(32)));
		let chunk = this.find(x, y, z);
		if (!chunk) {
			chunk = {
				x: x.idiv(32),
				y: y.idiv(32),
				z: z.idiv(32),
				data: buffer.create(3 * CHUNK_VOXELS),
				editedFrame: 0,
			};
			this.chunks.set(keyOf(chunk.x, chunk.y, chunk.z), chunk);
		}
		chunk.editedFrame = this.currentFrame();
		return chunk.data;
	}

	/** A voxel's solid material, solid byte and liquid byte. */
	read(x: number, y: number, z: number): LuaTuple<[number, number, number]> {
		const data = this.find(x, y, z)?.data;
		if (!data) return $tuple(AIR, 0, 0);
		const at = offsetOf(x, y, z);
		return $tuple(buffer.readu8(data, at), buffer.readu8(data, SOLID + at), buffer.readu8(data, LIQUID + at));
	}

	/** Calls `visit` with each piece of a box that lies in one chunk. */
	split(box: VoxelBox, visit: (piece: VoxelBox) => void): void {
		if (box.x1 <= box.x0 || box.y1 <= box.y0 || box.z1 <= box.z0) return;
		for (const x of $range(box.x0 - (box.x0 % 32), box.x1 - 1, 32)) {
			for (const y of $range(box.y0 - (box.y0 % 32), box.y1 - 1, 32)) {
				for (const z of $range(box.z0 - (box.z0 % 32), box.z1 - 1, 32)) {
					visit({
						x0: math.max(x, box.x0),
						y0: math.max(y, box.y0),
						z0: math.max(z, box.z0),
						x1: math.min(x + 32, box.x1),
						y1: math.min(y + 32, box.y1),
						z1: math.min(z + 32, box.z1),
					});
				}
			}
		}
	}

	/** Makes the voxels of a box as they are in another grid. */
	copyFrom(other: VoxelGrid, box: VoxelBox): void {
		this.split(box, (piece) => {
			const { x0, y0, z0, x1, y1, z1 } = piece;
			const source = other.find(x0, y0, z0)?.data;
			if (!source) return this.fill(piece, AIR, 0);
			const data = this.edit(x0, y0, z0);
			for (const y of $range(y0, y1 - 1)) {
				for (const at of $range(offsetOf(x0, y, z0), offsetOf(x0, y, z1 - 1), 32))
					for (const plane of $range(0, LIQUID, CHUNK_VOXELS))
						buffer.copy(data, plane + at, source, plane + at, x1 - x0);
			}
			if (isBlank(data)) this.chunks.delete(keyOf(x0.idiv(32), y0.idiv(32), z0.idiv(32)));
		});
	}

	/** Makes every voxel of a box the same. */
	fill(box: VoxelBox, material: number, liquid: number): void {
		const isClearing = material === AIR && liquid === 0;
		this.split(box, ({ x0, y0, z0, x1, y1, z1 }) => {
			if (isClearing && !this.find(x0, y0, z0)) return;
			const data = this.edit(x0, y0, z0);
			let wasAnyFull = false;
			for (const y of $range(y0, y1 - 1)) {
				for (const at of $range(offsetOf(x0, y, z0), offsetOf(x0, y, z1 - 1), 32)) {
					if (isClearing && isRowBlank(data, at, x1 - x0)) continue;
					wasAnyFull = true;
					buffer.fill(data, at, material, x1 - x0);
					buffer.fill(data, SOLID + at, material === AIR ? 0 : 255, x1 - x0);
					buffer.fill(data, LIQUID + at, liquid, x1 - x0);
				}
			}
			if (isClearing && wasAnyFull && isBlank(data))
				this.chunks.delete(keyOf(x0.idiv(32), y0.idiv(32), z0.idiv(32)));
		});
	}
}
