//!native
//!optimize 2
import type { OptionValues } from "../../core/Options";
import type { Pace } from "../../core/Pace";
import { createField, extremes, resample, smoothstep, type Field } from "../../grid/Field";
import { hashSeed, mix } from "../../noise/Hash";
import { AUTO_WIND, RAINFALL, WARMTH, WINDS } from "../../recipe/StageParams";
import { declareStage } from "./Declaration";
import { coarseNoise, namedNoise, type RawContext } from "./RawContext";
import { heightField } from "./Region";

const PARAMS = [
	WARMTH,
	RAINFALL,
	AUTO_WIND,
	{
		name: "latitude",
		type: "number",
		min: -1,
		max: 1,
		help: "How much warmer the south edge is than the north edge.",
	},
] as const;

/** The way that each wind blows, in x and z. */
// prettier-ignore
const BLOWS = {
	north: [0.2, 1], northeast: [-1, 1], east: [-1, 0.2], southeast: [-1, -1],
	south: [-0.2, -1], southwest: [1, -1], west: [1, -0.2], northwest: [1, 1],
};
const WIND_GRID = 48;

/** Orographic rain: extra moisture where the wind climbs, and a rain shadow behind the heights that it has crossed. */
function orographicRain(ground: Field, seaLevel: number, [windX, windZ]: number[], pace: Pace): Field {
	const { data, width } = ground;
	const peak = math.max(extremes(ground, pace)[1] - seaLevel, 1);
	const crossed = createField(width, pace).data;
	const rain = createField(width, pace);
	const [stepX, stepZ] = [math.sign(windX), math.sign(windZ)];
	const shareX = math.abs(windX) / (math.abs(windX) + math.abs(windZ));
	const landAt = (at: number): number => math.max(buffer.readf32(data, at) - seaLevel, 0) / peak;

	for (const row of $range(1, width - 2)) {
		const z = stepZ > 0 ? row : width - 1 - row;
		for (const column of $range(1, width - 2)) {
			const x = stepX > 0 ? column : width - 1 - column;
			const at = 4 * (z * width + x);
			const [fromX, fromZ] = [at - 4 * stepX, at - 4 * width * stepZ];
			const barrier =
				(shareX * buffer.readf32(crossed, fromX) + (1 - shareX) * buffer.readf32(crossed, fromZ)) * 0.975;
			const here = landAt(at);
			buffer.writef32(crossed, at, math.max(barrier, here));
			const effect =
				here >= barrier
					? math.min(0.06 + 1.5 * (here - barrier), 0.2)
					: math.max(0.06 + 0.7 * (here - barrier), -0.36);
			// The effect fades out at the edge, so that it meets the next region's without a seam.
			buffer.writef32(rain.data, at, effect * smoothstep(1, 5, math.min(x, z, width - 1 - x, width - 1 - z)));
		}
		pace();
	}
	return rain;
}

/** Temperature falls with height and to the north; moisture follows the wind. */
function setClimate(context: RawContext, { warmth, rainfall, wind, latitude }: OptionValues<typeof PARAMS>): void {
	const { recipe, region, pace } = context;
	const { x0, z0, width, height, temperature, moisture } = region;
	const { seaLevel } = recipe;
	const { cooling } = recipe.ground;
	const coarse = resample(heightField(region), math.min(WIND_GRID, width), pace);
	const rain = resample(
		orographicRain(
			coarse,
			seaLevel,
			BLOWS[wind === "auto" ? WINDS[mix(hashSeed(recipe.seed), 1) % WINDS.size()] : wind],
			pace,
		),
		width,
		pace,
	).data;
	const stride = math.max(2, width.idiv(50));
	const heat = coarseNoise(context, namedNoise(recipe, "temperature"), stride).data;
	const damp = coarseNoise(context, namedNoise(recipe, "moisture"), stride).data;
	const detail = namedNoise(recipe, "detail");

	for (const z of $range(0, width - 1)) {
		const atSea = 0.34 + warmth + latitude * (z / (width - 1) - 0.5);
		for (const x of $range(0, width - 1)) {
			const index = z * width + x;
			const above = buffer.readf32(height, 4 * index) - seaLevel;
			let warm = atSea + buffer.readf32(heat, 4 * index);
			let wet = rainfall + 0.05 + buffer.readf32(rain, 4 * index) + buffer.readf32(damp, 4 * index);
			if (above >= 0) {
				// Fine noise makes the borders between biomes ragged.
				const fray = detail(x0 + x, z0 + z);
				warm += 0.035 * fray - cooling * above;
				wet += 0.07 * fray;
			}
			buffer.writeu8(temperature, index, math.round(255 * math.clamp(warm, 0, 1)));
			buffer.writeu8(moisture, index, math.round(255 * math.clamp(wet, 0, 1)));
		}
		pace();
	}
}

export const climate = declareStage({
	help: "Sets temperature, which falls with height, and moisture, which is lower behind mountains.",
	params: PARAMS,
	noises: ["temperature", "moisture", "detail"],
	reads: ["land"],
	writes: ["climate"],
	reach: "region",
	seamlessParams: { latitude: 0 },
	run: setClimate,
});
