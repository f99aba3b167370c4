//!native
//!optimize 2
import { smoothstep } from "../../grid/Field";
import { declareStage } from "../shared/Declaration";
import { coarseNoise, namedNoise, type RawContext } from "../shared/RawContext";

function raiseShoals(context: RawContext): void {
	const { recipe, region, pace } = context;
	const { width, height } = region;
	const depth = recipe.seaLevel - recipe.seabed;
	const noise = coarseNoise(context, namedNoise(recipe, "shoals"), 2).data;
	for (const z of $range(0, width - 1)) {
		for (const at of $range(4 * z * width, 4 * (z + 1) * width - 4, 4)) {
			const here = buffer.readf32(height, at);
			const openness = smoothstep(0.1 * depth, depth, recipe.seaLevel - here);
			const value = buffer.readf32(noise, at);
			const bank =
				recipe.seabed + depth * (0.9 * smoothstep(-0.02, 0.24, value) + 3.2 * math.max(0, value - 0.2));
			if (bank > here) buffer.writef32(height, at, here + (bank - here) * openness);
		}
		pace();
	}
}

export const shoals = declareStage({
	help: "Raises sandbanks and islets that cross the borders between regions.",
	params: [],
	noises: ["shoals"],
	reads: ["land"],
	writes: ["relief"],
	reach: "cell",
	run: raiseShoals,
});
