//!native
//!optimize 2
// How roads and pads move the ground of a cell that may be under water.
import type { Recipe } from "../../../recipe/Recipe";
import { NO_WATER } from "../LayerList";
import type { Region } from "../Region";

/** Makes a cell dry ground at a height, whatever was there. */
export function setCell({ height, water, river }: Region, cell: number, y: number): void {
	buffer.writef32(height, 4 * cell, y);
	buffer.writef32(water, 4 * cell, NO_WATER);
	buffer.writeu8(river, cell, 0);
}

/** Moves a cell's ground to a height. It may fill in still water, but never dams a river or deepens any water. */
export function fillCell({ seaLevel }: Recipe, region: Region, cell: number, y: number): void {
	const ground = buffer.readf32(region.height, 4 * cell);
	const level = math.max(buffer.readf32(region.water, 4 * cell), seaLevel);
	if (ground < level && (y < ground || buffer.readu8(region.river, cell) === 1)) return;
	if (y >= level) setCell(region, cell, y);
	else buffer.writef32(region.height, 4 * cell, y);
}
