//!native
//!optimize 2
// The straight pieces of valleys, packed in buffers, and what a place's distances from them come to.
import type { Rect } from "../../core/Rect";
import type { CurvePoint } from "../../grid/Curves";

/** A point on the middle line of a valley, in studs from the world's origin. */
export interface Vertex extends CurvePoint {
	/** The height of its water, or of its dry bed. */
	level: number;
	/** From the line to the edge of its level floor. */
	floor: number;
	/** The ground here is as high as it would be this many studs up a valley's side. Where that is negative, there is a lake. */
	climb: number;
	/** From the middle of its river to the bank. */
	radius: number;
}

/** Where a place lies among the valleys. Lengths are studs. */
export interface Setting {
	/** The height of the valley floors around it. */
	level: number;
	/** How far up a valley's side it is. It is negative in a lake. */
	climb: number;
	/** Up to FAR: how far it is from the floor of a main valley, of one with a river, and of any that a brook could run down. */
	toMain: number;
	toRiver: number;
	toBrook: number;
	/** About how far it is from a lake, if one is near. */
	toLake: number;
}

/** Studs past which a distance in a Setting is only known to be more. */
export const FAR = 120;
/** In spacings: the furthest that the ground climbs from any valley, and that a valley's level is felt. */
const HIGHEST_CLIMB = 0.5;
const LEVEL_REACH = 1;
/** In spacings: a valley's level counts until it is this much further off than the nearest valley. */
const LEVEL_BLEND = 0.3;
/** Studs from a floor within which all of its level is felt. */
const SOFTENING = 12;

/** Twelve doubles: x, z, their steps, and one over the squared length; level, floor and climb with their steps; and its kind. */
const BYTES = 96;
const RIVER = 0;
const DRY_MAIN = 1;
const BROOK = 2;
const GULLY = 3;

export function packSegments(vertices: readonly Vertex[], rank: number, isWet: boolean): buffer {
	const segments = buffer.create(BYTES * (vertices.size() - 1));
	for (const index of $range(1, vertices.size() - 1)) {
		const at = BYTES * (index - 1);
		const from = vertices[index - 1];
		const to = vertices[index];
		const stepX = to.x - from.x;
		const stepZ = to.z - from.z;
		buffer.writef64(segments, at, from.x);
		buffer.writef64(segments, at + 8, from.z);
		buffer.writef64(segments, at + 16, stepX);
		buffer.writef64(segments, at + 24, stepZ);
		buffer.writef64(segments, at + 32, 1 / math.max(stepX * stepX + stepZ * stepZ, 1e-9));
		buffer.writef64(segments, at + 40, from.level);
		buffer.writef64(segments, at + 48, to.level - from.level);
		buffer.writef64(segments, at + 56, from.floor);
		buffer.writef64(segments, at + 64, to.floor - from.floor);
		buffer.writef64(segments, at + 72, from.climb);
		buffer.writef64(segments, at + 80, to.climb - from.climb);
		buffer.writef64(segments, at + 88, isWet ? RIVER : rank === 0 ? DRY_MAIN : rank === 1 ? BROOK : GULLY);
	}
	return segments;
}

/** None of its methods yields, so they share one scratch buffer. */
export class SettingReader {
	private readonly setting: Setting = { level: 0, climb: 0, toMain: 0, toRiver: 0, toBrook: 0, toLake: 0 };
	private scratch = buffer.create(0);

	constructor(private readonly spacing: number) {}

	/** Studs from a line of a rank within which it may change a Setting. */
	reachOf(rank: number): number {
		return math.max(rank === 0 ? LEVEL_REACH * this.spacing : HIGHEST_CLIMB * this.spacing, FAR);
	}

	/** Those of some segments that may change the Setting of a place in a square, in the same order. */
	cull(lists: buffer[], { x0, z0, x1, z1 }: Rect): buffer {
		const { spacing } = this;
		const x = (x0 + x1) / 2;
		const z = (z0 + z1) / 2;
		const corner = 0.7072 * (x1 - x0);
		const scratch = this.scratchFor(lists.reduce((sum, list) => sum + buffer.len(list), 0));
		// No place in the square climbs higher than this, or is further than that from a main valley.
		let highest = HIGHEST_CLIMB * spacing;
		let furthest = math.huge;
		let count = 0;
		for (const segments of lists) {
			for (const at of $range(0, buffer.len(segments) - BYTES, BYTES)) {
				const offX = x - buffer.readf64(segments, at);
				const offZ = z - buffer.readf64(segments, at + 8);
				const stepX = buffer.readf64(segments, at + 16);
				const stepZ = buffer.readf64(segments, at + 24);
				const along = math.clamp((offX * stepX + offZ * stepZ) * buffer.readf64(segments, at + 32), 0, 1);
				const distance = math.sqrt(
					(offX - along * stepX) * (offX - along * stepX) + (offZ - along * stepZ) * (offZ - along * stepZ),
				);
				const floor = buffer.readf64(segments, at + 56);
				const widening = buffer.readf64(segments, at + 64);
				const most =
					math.max(distance + corner - floor - math.min(widening, 0), 0) +
					buffer.readf64(segments, at + 72) +
					math.max(buffer.readf64(segments, at + 80), 0);
				highest = math.min(highest, most);
				if (buffer.readf64(segments, at + 88) < BROOK) furthest = math.min(furthest, math.max(most, 0));
				buffer.writef64(scratch, 8 * count++, math.max(distance - corner - floor - math.max(widening, 0), 0));
			}
		}
		const felt = math.max(math.min(furthest + LEVEL_BLEND * spacing, LEVEL_REACH * spacing), FAR);
		let size = 0;
		count = 0;
		for (const segments of lists) {
			for (const at of $range(0, buffer.len(segments) - BYTES, BYTES)) {
				const out = buffer.readf64(scratch, 8 * count);
				const onLine = buffer.readf64(segments, at + 72) + math.min(buffer.readf64(segments, at + 80), 0);
				const kind = buffer.readf64(segments, at + 88);
				const matters =
					out + onLine <= highest ||
					(kind < GULLY && out < FAR) ||
					((kind < BROOK || onLine < 0) && out + onLine < felt);
				buffer.writef64(scratch, 8 * count++, matters ? 1 : 0);
				if (matters) size += BYTES;
			}
		}
		const kept = buffer.create(size);
		size = 0;
		count = 0;
		for (const segments of lists) {
			for (const at of $range(0, buffer.len(segments) - BYTES, BYTES)) {
				if (buffer.readf64(scratch, 8 * count++) === 0) continue;
				buffer.copy(kept, size, segments, at, BYTES);
				size += BYTES;
			}
		}
		return kept;
	}

	/** `base` is the level where no valley is near. Its result is overwritten by the next call. */
	read(segments: buffer, x: number, z: number, inland: number, base: number): Setting {
		const { spacing, setting } = this;
		const scratch = this.scratchFor(buffer.len(segments));
		let least = HIGHEST_CLIMB * spacing;
		let toMain = math.huge;
		let toRiver = FAR;
		let toBrook = FAR;
		let toLake = math.huge;
		let noted = 0;
		for (const at of $range(0, buffer.len(segments) - BYTES, BYTES)) {
			const offX = x - buffer.readf64(segments, at);
			const offZ = z - buffer.readf64(segments, at + 8);
			const stepX = buffer.readf64(segments, at + 16);
			const stepZ = buffer.readf64(segments, at + 24);
			const along = math.clamp((offX * stepX + offZ * stepZ) * buffer.readf64(segments, at + 32), 0, 1);
			const outX = offX - along * stepX;
			const outZ = offZ - along * stepZ;
			const floor = buffer.readf64(segments, at + 56) + along * buffer.readf64(segments, at + 64);
			const out = math.max(math.sqrt(outX * outX + outZ * outZ) - floor, 0);
			const onLine = buffer.readf64(segments, at + 72) + along * buffer.readf64(segments, at + 80);
			const kind = buffer.readf64(segments, at + 88);
			const above = math.max(out + onLine, 0);
			least = math.min(least, out + onLine);
			if (kind < GULLY) toBrook = math.min(toBrook, out);
			if (kind < BROOK) toMain = math.min(toMain, above);
			else if (onLine >= 0) continue;
			if (onLine < 0) toLake = math.min(toLake, above);
			if (kind === RIVER) toRiver = math.min(toRiver, above);
			// The arm of a lake holds the lake's level, less and less towards its head and away from its water.
			buffer.writef64(scratch, noted, above);
			buffer.writef64(
				scratch,
				noted + 8,
				kind < BROOK ? 1 : math.min(-onLine / 30, 1) * math.max(1 - above / FAR, 0),
			);
			buffer.writef64(
				scratch,
				noted + 16,
				buffer.readf64(segments, at + 40) + along * buffer.readf64(segments, at + 48),
			);
			noted += 24;
		}

		// The level is an inverse-distance mean, in which the coast counts as one more valley.
		const toSea = math.max(inland, 0) * math.max(inland, 0) + SOFTENING * SOFTENING;
		// Far from every valley, it eases into the base.
		const lonely = math.min(toMain / spacing, 1);
		const ofBase = 1e-13 + (0.5 * lonely * lonely * lonely * lonely) / (spacing * spacing * spacing);
		let weights =
			ofBase + (0.5 * math.clamp(1 - inland / (LEVEL_REACH * spacing), 0, 1)) / (toSea * math.sqrt(toSea));
		let levels = ofBase * base;
		const felt = math.min(toMain + LEVEL_BLEND * spacing, LEVEL_REACH * spacing);
		const perBlend = 1 / (LEVEL_BLEND * spacing);
		for (const at of $range(0, noted - 24, 24)) {
			const above = buffer.readf64(scratch, at);
			if (above >= felt) continue;
			const nearness = (felt - above) * perBlend;
			const squared = above * above + SOFTENING * SOFTENING;
			const weight = (buffer.readf64(scratch, at + 8) * nearness * nearness) / (squared * math.sqrt(squared));
			weights += weight;
			levels += weight * buffer.readf64(scratch, at + 16);
		}
		setting.level = levels / weights;
		setting.climb = least;
		setting.toMain = math.min(toMain, FAR);
		setting.toRiver = toRiver;
		setting.toBrook = toBrook;
		setting.toLake = toLake;
		return setting;
	}

	private scratchFor(segmentBytes: number): buffer {
		if (buffer.len(this.scratch) < segmentBytes / 4) this.scratch = buffer.create(segmentBytes / 2);
		return this.scratch;
	}
}
