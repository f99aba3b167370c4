// Edits that are not one number for each cell, but members of a set: each is on or off, and the later change wins.
import { CHUNK } from "../../core/Chunk";
import { keysOf } from "../../core/Names";
import { cellRect, grow, keyOf, type Rect } from "../../core/Rect";
import { VOLUME_REACH } from "../../grid/Volume";
import { shownIn, type EditLog } from "./EditLog";

/** A few whole numbers, of which the first two are a cell's x and z. */
export type Member = readonly number[];

/** The values of a member's edits. */
export const OFF = 0;
export const ON = 1;

/** One kind of such edit. */
export interface EditSet {
	/** Its name in a save. */
	readonly name: string;
	readonly fields: number;
	/** The field that is a time, if there is one. */
	readonly timeField?: number;
	/** Whether a member from a save can be right. */
	readonly isValid: (member: Member) => boolean;
	/** The cells that a member changes. */
	readonly cellsOf: (member: Member, cellSize: number) => Rect;
}

export const [BALL_STEPS, PROP_STEPS] = [8, 4096];
/** Studs of radius. */
export const LARGEST_BALL = 256;

/** Every kind. Saves and merging go through this table, so a new kind is one more entry here. */
export const SETS = {
	/** Props that have been removed: each one's cell, and a hash of the rest of its id. */
	removed: { name: "removed", fields: 3, isValid: () => true, cellsOf: ([x, z]) => cellRect(x, z) },
	/**
	 * Balls that were dug or filled: each one's cell, its middle's x and z from that cell's centre, its y, its radius, the
	 * code of its surface or 0 for a dig, when it was made, and 1 if it is a rework (see Covering). Lengths are in BALL_STEPS
	 * to a stud.
	 */
	balls: {
		name: "balls",
		fields: 9,
		timeField: 7,
		isValid: ([, , x, z, y, radius]) =>
			math.max(math.abs(x), math.abs(z)) <= 64 * BALL_STEPS &&
			math.abs(y) <= 3000 * BALL_STEPS &&
			radius > 0 &&
			radius <= LARGEST_BALL * BALL_STEPS,
		cellsOf: ([x, z, , , , radius], cellSize) =>
			grow(cellRect(x, z), math.ceil((radius / BALL_STEPS + VOLUME_REACH) / cellSize)),
	},
	/**
	 * Props that were transplanted from another world: each one's cell, its x and z from that cell's centre in PROP_STEPS to a cell,
	 * its turn and scale in PROP_STEPS to 1, a hash of its model and tier, the code of its surface, and the last number of its id or -1.
	 */
	planted: {
		name: "planted",
		fields: 9,
		isValid: ([, , x, z, , scale]) =>
			math.max(math.abs(x), math.abs(z)) < PROP_STEPS / 2 && scale > 0 && scale <= 100 * PROP_STEPS,
		cellsOf: ([x, z]) => cellRect(x, z),
	},
} satisfies Record<string, EditSet>;

export const SET_LIST: readonly EditSet[] = keysOf(SETS).map((name) => SETS[name as keyof typeof SETS]);

/** Cells on a side of the squares that members are listed and saved in. */
export const BLOCK = 4 * CHUNK;

export interface SetEntry {
	readonly member: Member;
	/** An entry that is off stays, so that turning it off can win when two servers' edits are merged. */
	readonly log: EditLog;
}

export function isOn(entry: SetEntry | undefined): boolean {
	return entry !== undefined && shownIn(entry.log)?.value === ON;
}

export interface SetBlock {
	readonly x: number;
	readonly z: number;
	readonly entries: Map<string, SetEntry>;
	/** The entries as a save holds them, cached until they change. */
	saved?: string;
	/** Goes up whenever `saved` is outdated. */
	version: number;
}

/** Adding 0 turns minus zero into zero. */
function keyOfMember(member: Member): string {
	return member.map((field) => field + 0).join();
}

export function keyOfBlock(cellX: number, cellZ: number): number {
	return keyOf(cellX.idiv(BLOCK), cellZ.idiv(BLOCK));
}

/** The members of one set in one world. */
export class SetEntries {
	/** By the key of the block's coordinates. */
	readonly blocks = new Map<number, SetBlock>();

	get(member: Member): SetEntry | undefined {
		return this.blocks.get(keyOfBlock(member[0], member[1]))?.entries.get(keyOfMember(member));
	}

	put(entry: SetEntry): void {
		const [x, z] = [entry.member[0].idiv(BLOCK), entry.member[1].idiv(BLOCK)];
		const block: SetBlock = this.blocks.get(keyOf(x, z)) ?? { x, z, entries: new Map(), version: 0 };
		this.blocks.set(keyOf(x, z), block);
		if (entry.log.isEmpty()) block.entries.delete(keyOfMember(entry.member));
		else block.entries.set(keyOfMember(entry.member), entry);
		block.saved = undefined;
		block.version += 1;
	}
}
