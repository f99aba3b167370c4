//!native
//!optimize 2
import { keysOf } from "../../core/Names";

/** One kind of edit: a number for each cell, laid over the generated world. */
export interface EditChannel {
	/** Its name in a save. */
	readonly name: string;
	/** The size of a cell's value, which must also fit a 32-bit float exactly. */
	readonly bytes: number;
	readonly read: (data: buffer, at: number) => number;
	readonly write: (data: buffer, at: number, value: number) => void;
	/** What a cell without an edit holds. */
	readonly unedited: number;
	/** Whether a value from a save can be right. */
	readonly isValid: (value: number) => boolean;
}

export const UNEDITED_HEIGHT = -math.huge;
/** Studs; no recipe's floor or ceiling lies further from its origin. */
const HEIGHT_LIMIT = 2001;

/** Every kind of edit. Strokes, undo and saves all go through this table, so a new kind is one more entry here. */
export const CHANNELS = {
	/** A cell's own height, in place of the generated one. */
	heights: {
		name: "heights",
		bytes: 4,
		read: buffer.readf32,
		write: buffer.writef32,
		unedited: UNEDITED_HEIGHT,
		isValid: (height: number) => math.abs(height) <= HEIGHT_LIMIT,
	},
	/** In a tile's first cell, two bits for each corner: 0 follows the neighbours, 1 is raised and 2 is lowered. */
	corners: {
		name: "corners",
		bytes: 1,
		read: buffer.readu8,
		write: buffer.writeu8,
		unedited: 0,
		isValid: () => true,
	},
	/** The code of the surface that a cell was painted with. */
	paint: {
		name: "paint",
		bytes: 3,
		read: (data, at) => buffer.readbits(data, 8 * at, 24),
		write: (data, at, value) => buffer.writebits(data, 8 * at, 24, value),
		unedited: 0,
		isValid: () => true,
	},
	/** 1 where the sea does not reach, however low the ground is. */
	dry: {
		name: "dry",
		bytes: 1,
		read: buffer.readu8,
		write: buffer.writeu8,
		unedited: 0,
		isValid: (flag: number) => flag === 1,
	},
	/** 1 where no prop grows and nobody spawns. */
	cleared: {
		name: "cleared",
		bytes: 1,
		read: buffer.readu8,
		write: buffer.writeu8,
		unedited: 0,
		isValid: (flag: number) => flag === 1,
	},
	/** 1 where the ground was transplanted from another world, so that the generated lakes, rivers, caves and props are left out. */
	transplanted: {
		name: "kept",
		bytes: 1,
		read: buffer.readu8,
		write: buffer.writeu8,
		unedited: 0,
		isValid: (flag: number) => flag === 1,
	},
} satisfies Record<string, EditChannel>;

/** Every channel, in order of name. */
export const CHANNEL_LIST: readonly EditChannel[] = keysOf(CHANNELS).map(
	(name) => CHANNELS[name as keyof typeof CHANNELS],
);
