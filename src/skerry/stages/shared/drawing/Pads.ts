//!native
//!optimize 2
import type { Pad } from "../../../atlas/Items";
import { forEachInDisc } from "../../../grid/Discs";
import { lerp, smoothstep, type Field } from "../../../grid/Field";
import type { Canvas } from "../Canvas";
import { CLEARED, landUseOf } from "../LandUse";

/** Returns a function that levels one pad. Where two overlap, the first stays level. `toWater` is from before any was drawn. */
export function createPadDrawer(canvas: Canvas, toWater: Field): (pad: Pad) => void {
	const { recipe, region, pace } = canvas;
	const { cellSize } = recipe;
	const levelled = new Set<number>();
	return ({ middle, radius, level, skirt }) => {
		const landUse = landUseOf(canvas);
		const shape = (cell: number, cells: number): void => {
			const out = cells * cellSize - radius;
			const fromWater = buffer.readf32(toWater.data, 4 * cell) * cellSize;
			if (fromWater === 0 || levelled.has(cell)) return;
			// Between the pad and water, the skirt ends at the water.
			const natural = out <= 0 ? 0 : smoothstep(0, math.min(skirt, out + fromWater), out);
			buffer.writef32(region.height, 4 * cell, lerp(level, buffer.readf32(region.height, 4 * cell), natural));
			if (out > 0) return;
			levelled.add(cell);
			buffer.writeu8(landUse, cell, CLEARED);
		};
		forEachInDisc(region, middle.x, middle.z, (radius + skirt) / cellSize, shape, pace);
	};
}
