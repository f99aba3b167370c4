//!native
//!optimize 2
import type { OptionValues } from "../../core/Options";
import { declareStage } from "../shared/Declaration";
import { namedNoise, type RawContext } from "../shared/RawContext";

const PARAMS = [
	{
		name: "baseHeight",
		type: "number",
		min: -500,
		max: 500,
		unit: "steps",
		help: "The mean height of the ground.",
	},
] as const;

function raiseHills({ recipe, region, pace }: RawContext, { baseHeight }: OptionValues<typeof PARAMS>): void {
	const { x0, z0, width, height } = region;
	const noise = namedNoise(recipe, "height");
	for (const z of $range(0, width - 1)) {
		for (const x of $range(0, width - 1)) {
			// Cut to what a float holds exactly, so that storing it cannot round it up into the next step.
			const steps = math.floor((noise(x0 + x, z0 + z) + baseHeight) * 256) / 256;
			buffer.writef32(height, 4 * (z * width + x), steps * recipe.cellSize);
		}
		pace();
	}
}

export const hills = declareStage({
	help: "Takes the heights straight from one noise, in steps of one cellSize.",
	params: PARAMS,
	noises: ["height"],
	reads: [],
	writes: ["land", "relief"],
	reach: "cell",
	run: raiseHills,
});
