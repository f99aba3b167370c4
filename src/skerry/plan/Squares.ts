//!native
//!optimize 2
import type { Pace } from "../core/Pace";
import type { Rect } from "../core/Rect";
import type { Land } from "../world/Land";
import { createBoxGrid, mergeBoxes, squareAt, type BoxGrid } from "./Boxes";
import type { Piece } from "./Pieces";
import type { Steps } from "./Steps";

/** The ground and fresh water of a chunk as squares of `size` cells, which blocks and tiles both stand on. */
export class Squares {
	readonly solid: BoxGrid;
	/** Each square's level is that of its banks, and its kind is how many steps lower its bed is. */
	private water?: BoxGrid;

	constructor(
		private readonly land: Land,
		private readonly steps: Steps,
		private readonly cells: Rect,
		private readonly size: number,
	) {
		this.solid = createBoxGrid(math.ceil((cells.x1 - cells.x0) / size), math.ceil((cells.z1 - cells.z0) / size));
	}

	addWater(x: number, z: number, freshLevel: number, bedLevel: number): void {
		this.water ??= createBoxGrid(this.solid.width, this.solid.depth);
		buffer.writei16(this.water.levels, squareAt(this.water, x, z), freshLevel);
		buffer.writeu16(this.water.kinds, squareAt(this.water, x, z), freshLevel - bedLevel);
	}

	/** A piece over some squares. A last square that the map's edge cuts short ends there. */
	pieceOver(box: Rect, shape: Piece["shape"], bottom: number, top: number, surface = 0, turn?: number): Piece {
		const { cells, size } = this;
		const cellSize = this.steps.height;
		// It has no `turn`, because Luau would double the size of the table for a ninth field.
		const piece: Writable<Piece> = {
			shape,
			x0: (cells.x0 + box.x0 * size - 0.5) * cellSize,
			z0: (cells.z0 + box.z0 * size - 0.5) * cellSize,
			x1: (math.min(cells.x0 + box.x1 * size, cells.x1) - 0.5) * cellSize,
			z1: (math.min(cells.z0 + box.z1 * size, cells.z1) - 0.5) * cellSize,
			bottom,
			top,
			surface,
		};
		if (turn !== undefined) piece.turn = turn;
		return piece;
	}

	toPieces(merge: boolean, pace: Pace): Piece[] {
		const { steps } = this;
		const { floor, isInland } = this.land.recipe;
		const pieces: Piece[] = [];
		mergeBoxes(this.solid, merge ? "under" : "none", pace, (box) => {
			pieces.push(this.pieceOver(box, "block", floor, steps.topOf(box.level), box.kind));
		});
		if (!this.water) return pieces;
		mergeBoxes(this.water, "beside", pace, (box) => {
			// Under sea level, the sea's own part is the water.
			const bottom = math.max(steps.topOf(box.level - box.kind), isInland ? floor : steps.seaSurface);
			pieces.push(this.pieceOver(box, "water", bottom, steps.freshSurface(box.level)));
		});
		return pieces;
	}
}
