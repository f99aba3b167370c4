import type { Rect } from "../core/Rect";
import type { Shaft } from "../world/volumes/Solidity";

export interface Carving {
	/** By a column's index. */
	readonly shafts: Map<number, Shaft>;
	/** The height of the world's origin, which shafts are measured from. */
	readonly originY: number;
}

/** The ground at the centres of a rectangle of voxel columns, row by row along z, in world studs. */
export interface Columns extends Rect {
	readonly depth: number;
	/** Floats. */
	readonly height: buffer;
	/** Floats: the sea's level, or that of a lake or river in or beside the column. */
	readonly water: buffer;
	/** Bytes. */
	readonly surface: buffer;
	/** No `water` is higher. */
	wettest: number;
	/** Where volumes are drawn, the columns that they reach. */
	carving?: Carving;
}
