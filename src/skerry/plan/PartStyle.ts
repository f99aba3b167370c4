import type { Pace } from "../core/Pace";
import type { Rect } from "../core/Rect";
import type { Piece } from "./Pieces";

/** The ground as a style draws it at one place, in studs above the origin. */
export interface Drawn {
	readonly top: number;
	readonly water?: number;
}

/** A way of drawing ground with parts. */
export interface PartStyle {
	/** How many cells away a change can alter what is drawn. */
	readonly influence: number;
	/** How many cells away a change can alter the drawn height of the ground, leaving out the banks of water. */
	readonly reach: number;
	readonly plan: (cells: Rect, pace: Pace) => Piece[];
	/** Takes a loaded place on the map, in world studs. */
	readonly drawnAt: (x: number, z: number) => Drawn;
}
