//!native
//!optimize 2
import type { Square } from "../../core/Rect";
import { lengthOf, wave, type CurvePoint } from "../../grid/Curves";
import type { Recipe } from "../../recipe/Recipe";

/** The ground at a place in studs, and the level of the highest water within `reach` studs of it, or DRY. It may yield. */
export type Probe = (x: number, z: number, reach: number) => LuaTuple<[number, number]>;

export const DRY = -math.huge;

/** Unit vectors, evenly spread round the compass. */
export function compass(count: number): CurvePoint[] {
	return table.create(count, 0).map((_, index) => {
		const [x, z] = [wave(index / count), wave(index / count + 0.25)];
		return { x: x / lengthOf(x, z), z: z / lengthOf(x, z) };
	});
}

/** Generated cells: floats, row by row. */
export interface Cells extends Square {
	readonly height: buffer;
	readonly water: buffer;
}

/** Studs between the cells that a probe looks at, which no brook is narrower than. One that reaches far may miss one. */
const LOOK_STUDS = 10;

/** A probe of the true ground. `cellsAt` gives a square that has a cell, or that is nearest to it. */
export function createCellProbe({ cellSize, seaLevel }: Recipe, cellsAt: (x: number, z: number) => Cells): Probe {
	function read(studsX: number, studsZ: number): LuaTuple<[number, number]> {
		const x = math.floor(studsX / cellSize + 0.5);
		const z = math.floor(studsZ / cellSize + 0.5);
		const { x0, z0, width, height, water } = cellsAt(x, z);
		const at = 4 * (math.clamp(z - z0, 0, width - 1) * width + math.clamp(x - x0, 0, width - 1));
		const ground = buffer.readf32(height, at);
		const level = math.max(buffer.readf32(water, at), seaLevel);
		return $tuple(ground, level > ground ? level : DRY);
	}
	return (x, z, reach) => {
		const [ground, own] = read(x, z);
		let level = own;
		const steps = math.min(math.ceil(reach / LOOK_STUDS), 2);
		for (const row of $range(-steps, steps > 0 ? steps : -1)) {
			for (const column of $range(-steps, steps)) {
				if (row * row + column * column > steps * (steps + 1)) continue;
				level = math.max(level, read(x + (column * reach) / steps, z + (row * reach) / steps)[1]);
			}
		}
		return $tuple(ground, level);
	};
}
