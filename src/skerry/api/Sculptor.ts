import type { Tool } from "../sculpt/Brushes";
import type { UndoResult } from "../sculpt/History";

export interface SculptorOptions {
	/** Cells: 1 to 32, and 16 by default. */
	maxRadius?: number;
	/** Given the centre of a cell in world studs; if it returns true, the ground there does not move. It must not yield. */
	isProtected?: (x: number, z: number) => boolean;
	/** The most cells that undo remembers, at 33 bytes each; 50,000 by default. */
	historyCells?: number;
	/** Whose edits these are, for `authorAt` and `revert`: a UserId, or any other whole number but 0. */
	author?: number;
}

/** One use of a tool. Once it is committed or cancelled, its methods do nothing. */
export interface Stroke {
	/**
	 * Shapes the ground afresh from how it was at the start. `amount` is the radius in cells, and digs when negative.
	 * For "tile" it is steps up or down, and for "corner" only its sign counts.
	 */
	drag(amount: number): void;
	commit(): void;
	cancel(): void;
}

export interface Sculptor {
	/** Opens a stroke at a place in world studs, and cancels this sculptor's last if that is still open. */
	begin(tool: Tool, x: number, z: number): Stroke;
	/** Takes a ball of ground away, and returns the cubic studs that it took, by surface. `radius` is studs. */
	dig(ball: { position: Vector3; radius: number }): Record<string, number>;
	/** Adds a ball of a surface of the recipe or a Terrain material, rock by default. Returns the cubic studs that it made. */
	fill(ball: { position: Vector3; radius: number; surface?: string | Enum.Material }): Record<string, number>;
	/**
	 * Brings a rectangle of studs to the CFrame's height, and eases the ground back over `blend` studs, 12 by default. With `clear`
	 * it also takes the props there, but for structures, and keeps spawns out.
	 */
	level(rectangle: { cframe: CFrame; size: Vector2; blend?: number; clear?: boolean }): void;
	/** Lays a surface of the recipe, or a Terrain material, along a path of one or more points. */
	paint(stripe: { path: Vector3[]; width: number; surface: string | Enum.Material }): void;
	/** Evens out the ground along a path, paints it and takes its props. The points' own heights do not matter. */
	pave(road: { path: Vector3[]; width: number; surface: string | Enum.Material }): void;
	/**
	 * Anything but "done" changes nothing: the history is "empty", someone else has "changed" the cells since, or an
	 * open stroke is "busy" with them.
	 */
	undo(): UndoResult;
	redo(): UndoResult;
}
