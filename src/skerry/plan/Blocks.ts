//!native
//!optimize 2
import { cellRect, grow } from "../core/Rect";
import type { Land } from "../world/Land";
import { openTunnelAt } from "../world/OpenTunnels";
import { readPatch } from "../world/Patch";
import type { PartStyle } from "./PartStyle";
import { Squares } from "./Squares";
import { Steps } from "./Steps";

/** A column for each cell, at the nearest step. */
export function blockStyle(land: Land, merge: boolean): PartStyle {
	const steps = new Steps(land.recipe);
	const { extent } = land.coordinates;
	const { offset, height: stepHeight } = steps;

	/** A bed lies at least a step under its banks, so that there is room for the water. */
	const bedLevel = (height: number, freshLevel: number): number =>
		math.max(math.min(steps.levelOf(height), freshLevel - 1), steps.lowestLevel);

	/** A cell's height and fresh water. A patch takes longer to read, and only differs over a tunnel. */
	function groundAt(x: number, z: number): LuaTuple<[number, number]> {
		const { ground, recipe } = land;
		if (openTunnelAt(land, x * recipe.cellSize, z * recipe.cellSize)) {
			const { height, water } = readPatch(land, cellRect(x, z));
			return $tuple(buffer.readf32(height, 0), buffer.readf32(water, 0));
		}
		const region = ground.regionAt(x, z)!;
		return $tuple(ground.height(region, x, z), ground.freshWater(region, x, z));
	}

	return {
		influence: 2,
		reach: 0,
		plan: (cells, pace) => {
			const { x0, z0, x1, z1, width, height, water, surface } = readPatch(land, grow(cells, 1));
			const squares = new Squares(land, steps, cells, 1);
			const { levels, kinds } = squares.solid;
			for (const z of $range(math.max(z0, extent.z0), math.min(z1, extent.z1) - 1)) {
				for (const x of $range(math.max(x0, extent.x0), math.min(x1, extent.x1) - 1)) {
					const index = (z - z0) * width + x - x0;
					const top = buffer.readf32(height, 4 * index);
					let level = math.floor((top - offset) / stepHeight + 0.5);
					if (buffer.readf32(water, 4 * index) > top) {
						const freshLevel = steps.freshLevel(buffer.readf32(water, 4 * index), top);
						if (freshLevel > level - 1) level = bedLevel(top, freshLevel);
						if (freshLevel > level) squares.addWater(x - cells.x0, z - cells.z0, freshLevel, level);
					}
					buffer.writei16(levels, 2 * index, level);
					buffer.writeu16(kinds, 2 * index, buffer.readu8(surface, index));
				}
			}
			return squares.toPieces(merge, pace);
		},
		drawnAt: (studsX, studsZ) => {
			const [x, z] = land.coordinates.cellAt(studsX, studsZ);
			const [height, water] = groundAt(x, z);
			const freshLevel = steps.freshLevel(water, height);
			const top = steps.topOf(freshLevel > -math.huge ? bedLevel(height, freshLevel) : steps.levelOf(height));
			return { top, water: steps.waterOver(top, freshLevel) };
		},
	};
}
