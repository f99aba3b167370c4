import { cellsAround } from "../../../atlas/Coverage";
import type { Cave } from "../../../atlas/Items";
import { union, type Rect } from "../../../core/Rect";
import { forEachInDisc } from "../../../grid/Discs";
import type { Recipe } from "../../../recipe/Recipe";
import type { Canvas } from "../Canvas";
import { addFloor } from "../CaveFloors";
import { claimLand, CLEARED, landUseOf } from "../LandUse";

/** The cells that a cave's volumes and clearings reach. */
export function caveCells({ cellSize }: Recipe, { volumes, clearings }: Cave): Rect {
	const corners = volumes.map(({ x0, z0, x1, z1 }) =>
		union(
			cellsAround({ x: x0 / cellSize, z: z0 / cellSize }, 0),
			cellsAround({ x: x1 / cellSize, z: z1 / cellSize }, 0),
		),
	);
	const discs = clearings.map(({ middle, radius }) => cellsAround(middle, radius / cellSize));
	return [...corners, ...discs].reduce((all, each) => union(all, each));
}

export function clearMouth(canvas: Canvas, { clearings }: Cave): void {
	const { recipe, region } = canvas;
	for (const { middle, radius } of clearings) {
		const landUse = landUseOf(canvas);
		forEachInDisc(region, middle.x, middle.z, radius / recipe.cellSize, (cell) =>
			claimLand(landUse, cell, CLEARED),
		);
	}
}

/** A cave leaves the heights alone. The region lists its volumes, which are cut when the ground is read. */
export function drawCave(canvas: Canvas, cave: Cave): void {
	for (const volume of cave.volumes) canvas.region.volumes.push(volume);
	for (const floor of cave.floors) addFloor(canvas.region, floor);
	clearMouth(canvas, cave);
}
