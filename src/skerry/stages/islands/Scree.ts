//!native
//!optimize 2
import { allocate } from "../../core/Buffers";
import type { OptionValues } from "../../core/Options";
import { gradientOf } from "../../grid/Field";
import { declareStage } from "../shared/Declaration";
import type { RawContext } from "../shared/RawContext";

const PARAMS = [
	{
		name: "slope",
		type: "number",
		min: 10,
		max: 80,
		unit: "degrees",
		help: "Ground steeper than this slides.",
	},
] as const;

const ROUNDS = 3;
/** The share of a height difference that creeps downhill on any slope, and of the excess that slides off a steep one. */
const CREEP = 0.07;
const SLIDE = 0.16;

/** Thermal erosion: ground steeper than `slope` slides down, and sharp ridges are rounded off. No land sinks under the sea. */
function slideScree({ recipe, region, pace }: RawContext, { slope }: OptionValues<typeof PARAMS>): void {
	const { width, height } = region;
	const { seaLevel } = recipe;
	const row = 4 * width;
	const stable = gradientOf(slope) * recipe.cellSize;
	const before = allocate(buffer.len(height), pace);
	const inflow = (rise: number): number => CREEP * rise + SLIDE * (rise - math.max(math.min(rise, stable), -stable));

	for (const _ of $range(1, ROUNDS)) {
		buffer.copy(before, 0, height);
		for (const z of $range(1, width - 2)) {
			for (const at of $range(z * row + 4, (z + 1) * row - 8, 4)) {
				const here = buffer.readf32(before, at);
				if (here < seaLevel) continue;
				const alongX =
					inflow(buffer.readf32(before, at - 4) - here) + inflow(buffer.readf32(before, at + 4) - here);
				const alongZ =
					inflow(buffer.readf32(before, at - row) - here) + inflow(buffer.readf32(before, at + row) - here);
				buffer.writef32(height, at, math.max(here + alongX + alongZ, (here + seaLevel) / 2));
			}
			pace();
		}
	}
}

export const scree = declareStage({
	help: "Lets steep ground slide downhill, and rounds off sharp ridges.",
	params: PARAMS,
	noises: [],
	reads: ["land"],
	writes: ["relief"],
	reach: "island",
	run: slideScree,
});
