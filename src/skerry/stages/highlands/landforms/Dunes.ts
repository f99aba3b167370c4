//!native
//!optimize 2
import type { OptionValues } from "../../../core/Options";
import { blur } from "../../../grid/Blur";
import { randomDirection } from "../../../grid/Curves";
import { fieldFrom, smoothstep, threshold } from "../../../grid/Field";
import { createRng } from "../../../noise/Rng";
import { SHARE, STUDS } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import { coarseNoise, namedNoise, type RawContext } from "../../shared/RawContext";

const PARAMS = [
	{
		...STUDS,
		name: "level",
		min: 0,
		max: 2000,
		help: "They lie on ground that is about this far above the sea.",
	},
	{ ...STUDS, name: "height", min: 0, max: 100, help: "The height of the usual dune." },
	{ ...SHARE, name: "share", help: "The most of the map that they cover." },
] as const;

/** Studs from one crest to the next. */
const WAVELENGTH = 64;
/** The share of that taken by the gentle side, which faces the wind. The rest is the steep slip face. */
const WINDWARD = 0.7;

function layDunes(context: RawContext, params: OptionValues<typeof PARAMS>): void {
	const { recipe, region, seed, pace } = context;
	const { x0, z0, width, height, moisture } = region;
	const { cellSize, seaLevel } = recipe;
	const isLevel = fieldFrom(width, pace, (x, z) =>
		smoothstep(22, 14, math.abs(buffer.readf32(height, 4 * (z * width + x)) - seaLevel - params.level)),
	);
	const openness = blur(blur(isLevel, math.ceil(22 / cellSize), pace), math.ceil(22 / cellSize), pace).data;
	const noise = coarseNoise(context, namedNoise(recipe, "ranges", 2), 4).data;
	const suitability = fieldFrom(width, pace, (x, z) => {
		const at = 4 * (z * width + x);
		return buffer.readf32(openness, at) * buffer.readf32(isLevel.data, at) * (1 + 0.7 * buffer.readf32(noise, at));
	});
	const edge = math.max(threshold(suitability, params.share, pace), 0.5);
	const [windX, windZ] = randomDirection(createRng(seed));
	const crags = namedNoise(recipe, "crags", 4);

	for (const z of $range(0, width - 1)) {
		for (const x of $range(0, width - 1)) {
			const index = z * width + x;
			const depth = smoothstep(edge - 0.12, edge + 0.1, buffer.readf32(suitability.data, 4 * index));
			// Only dunes are wholly dry.
			buffer.writeu8(moisture, index, depth > 0.12 ? 0 : math.max(buffer.readu8(moisture, index), 2));
			if (depth === 0) continue;
			const bend = crags(0.3 * (x0 + x), 0.3 * (z0 + z));
			const phase = (((x * windX + z * windZ) * cellSize) / WAVELENGTH + 1.3 * bend) % 1;
			const side = phase < WINDWARD ? phase / WINDWARD : (1 - phase) / (1 - WINDWARD);
			const size = 0.75 + crags(0.4 * (x0 + x) + 50, 0.4 * (z0 + z));
			buffer.writef32(
				height,
				4 * index,
				buffer.readf32(height, 4 * index) + depth * params.height * size * side * (0.4 + 0.6 * side),
			);
		}
		pace();
	}
}

export const dunes = declareStage({
	help: "Lays dunes on open, level ground, and sets its moisture to 0.",
	params: PARAMS,
	noises: ["ranges", "crags"],
	reads: ["land", "climate"],
	writes: ["relief", "climate"],
	reach: "map",
	run: layDunes,
});
