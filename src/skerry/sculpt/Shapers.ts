//!native
//!optimize 2
import { cellRect, grow } from "../core/Rect";
import { tileSizeOf } from "../recipe/Recipe";
import { CHANNELS } from "../world/edits/EditChannels";
import type { Land } from "../world/Land";
import { createBrush, type Tool } from "./Brushes";
import type { OpenStroke, Shape } from "./OpenStroke";

/** Gives a tool's shape for the amount that its stroke has been dragged, which is never 0. */
export type Shaper = (amount: number) => Shape;

const [RAISED, LOWERED] = [1, 2];

export function createShaper(
	{ recipe, coordinates, ground }: Land,
	stroke: OpenStroke,
	tool: Tool,
	studsX: number,
	studsZ: number,
): Shaper {
	const { cellSize } = recipe;
	const [centreX, centreZ] = coordinates.cellAt(studsX, studsZ);
	const before = (x: number, z: number): number => stroke.heightBefore(x, z, centreX, centreZ);
	const size = tileSizeOf(recipe);
	const [x0, z0] = [centreX - (centreX % size), centreZ - (centreZ % size)];
	const tile = { x0, z0, x1: x0 + size, z1: z0 + size };

	if (tool === "tile") {
		return (steps) => ({
			rect: tile,
			covers: () => true,
			apply: (x, z) => stroke.setHeight(x, z, before(x, z) + steps * cellSize),
		});
	}
	if (tool === "corner") {
		const [exactX, exactZ] = coordinates.toCells(studsX, studsZ);
		const corner = (exactX + 0.5 - x0 >= size / 2 ? 1 : 0) + (exactZ + 0.5 - z0 >= size / 2 ? 2 : 0);
		return (amount) => ({
			rect: tile,
			covers: (x, z) => x === x0 && z === z0,
			apply: (x, z) =>
				stroke.write(
					CHANNELS.corners,
					x,
					z,
					bit32.replace(ground.corners(x, z), amount > 0 ? RAISED : LOWERED, 2 * corner, 2),
				),
		});
	}
	const brush = createBrush(tool, recipe, centreX, centreZ, before);
	return (radius) => {
		const outAt = (x: number, z: number): number =>
			math.sqrt((x - centreX) ** 2 + (z - centreZ) ** 2) / math.abs(radius);
		return {
			rect: grow(cellRect(centreX, centreZ), math.abs(radius) - 1),
			covers: (x, z) => outAt(x, z) < 1,
			apply: (x, z) => stroke.setHeight(x, z, brush(x, z, outAt(x, z), radius * cellSize)),
		};
	};
}
