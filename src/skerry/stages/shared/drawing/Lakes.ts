//!native
//!optimize 2
import type { Lake } from "../../../atlas/Items";
import { lerp, smoothstep } from "../../../grid/Field";
import type { Canvas } from "../Canvas";
import { forEachAround, RAGGEDNESS } from "../Spots";

/** Studs of water. */
const DEEPEST = 14;
/** Studs around a lake within which the ground is brought to its shore. */
const SHORE_STUDS = 34;

/** Studs from a lake's middle within which drawing it may change the ground. */
export function lakeReach({ radius }: Lake): number {
	return radius * (1 + RAGGEDNESS) + SHORE_STUDS;
}

export function drawLake(canvas: Canvas, { middle, radius, level }: Lake): void {
	const { height, water } = canvas.region;
	forEachAround(canvas, { ...middle, radius }, SHORE_STUDS, (cell, ragged) => {
		const ground = buffer.readf32(height, 4 * cell);
		const out = ragged - radius;
		if (ground < canvas.recipe.seaLevel || buffer.readf32(water, 4 * cell) > ground) return;
		if (out < 0) {
			buffer.writef32(height, 4 * cell, level - math.min(0.6 - 0.3 * out, DEEPEST));
			buffer.writef32(water, 4 * cell, level);
		} else {
			const shore = level + 0.5 + 0.1 * out;
			buffer.writef32(height, 4 * cell, lerp(shore, ground, smoothstep(4, SHORE_STUDS, out)));
		}
	});
}
