//!native
//!optimize 2
import type { OptionValues } from "../../core/Options";
import { PEAK_HEIGHT, RAINFALL, SEA_THRESHOLD, WARMTH } from "../../recipe/StageParams";
import { declareStage } from "../shared/Declaration";
import { namedNoise, type RawContext } from "../shared/RawContext";

const PARAMS = [SEA_THRESHOLD, PEAK_HEIGHT, WARMTH, RAINFALL] as const;

/** Layered noise bunches around zero. This spreads it nearly evenly over 0..1, so that thresholds near the ends are met. */
function spread(value: number): number {
	return 0.5 + (0.56 * value) / math.sqrt(value * value + 0.045);
}

function sampleLayers({ recipe, region, pace }: RawContext, params: OptionValues<typeof PARAMS>): void {
	const { x0, z0, width } = region;
	const { seaLevel, seabed } = recipe;
	const { seaThreshold, peakHeight, warmth, rainfall } = params;
	const landMask = namedNoise(recipe, "landMask");
	const elevation = namedNoise(recipe, "elevation");
	const moisture = namedNoise(recipe, "moisture");
	const temperature = namedNoise(recipe, "temperature");

	for (const row of $range(0, width - 1)) {
		for (const column of $range(0, width - 1)) {
			const x = x0 + column;
			const z = z0 + row;
			const index = row * width + column;
			const inland = landMask(x, z) - seaThreshold;
			let height = seaLevel + (seaLevel - seabed) * math.max(inland * 3.5, -1);
			if (inland > 0) {
				const high = math.clamp(spread(elevation(x, z)), 0, 1);
				const rise = math.min(inland * 2.5, 1);
				height = seaLevel + peakHeight * rise * (0.25 + 0.75 * high * high * rise);
			}
			buffer.writef32(region.height, 4 * index, height);
			const wet = spread(moisture(x, z)) + rainfall - 0.5;
			const warm = 0.12 + 0.92 * spread(temperature(x, z)) + warmth - 0.5;
			buffer.writeu8(region.moisture, index, math.round(255 * math.clamp(wet, 0, 1)));
			buffer.writeu8(region.temperature, index, math.round(255 * math.clamp(warm, 0, 1)));
		}
		pace();
	}
}

export const layers = declareStage({
	help: "Takes land, height, moisture and temperature from one noise each.",
	params: PARAMS,
	noises: ["landMask", "elevation", "moisture", "temperature"],
	reads: [],
	writes: ["land", "relief", "climate"],
	reach: "cell",
	run: sampleLayers,
});
