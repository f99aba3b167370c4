/** In cells. A point of a voxel surface rests on the columns within a square and a half, and each of those on the cells around it. */
export function voxelReach(cellSize: number, squareStuds: number): number {
	return math.ceil(0.5 + (2 * squareStuds - 2) / cellSize);
}

/** How many cells away a cell's height moves the ground, as a world's maps draw it. */
export class DrawnReach {
	private widest?: number;

	constructor(private readonly cellSize: number) {}

	add(cells: number): void {
		// Queries blend each cell with the next, whatever the style.
		this.widest = math.max(this.widest ?? 1, cells);
	}

	/** Before any map is built, that of the smooth style. */
	cells(): number {
		return this.widest ?? voxelReach(this.cellSize, 4);
	}
}
