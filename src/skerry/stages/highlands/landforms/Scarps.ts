//!native
//!optimize 2
import type { OptionValues } from "../../../core/Options";
import { blur } from "../../../grid/Blur";
import { smoothstep, steepnessAt, threshold } from "../../../grid/Field";
import { SHARE, STUDS } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import { coarseNoise, namedNoise, type RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";

const PARAMS = [
	{ ...STUDS, name: "thickness", min: 4, max: 400, help: "The height from one ledge to the next." },
	{
		...SHARE,
		name: "share",
		help: "The share of the map where the rock is hard. The rest keeps its slopes, which are the ways up.",
	},
	{
		...STUDS,
		name: "lowest",
		min: 0,
		max: 2000,
		default: 0,
		help: "Ground that is less than this above the sea is left alone.",
	},
	{
		...STUDS,
		name: "highest",
		min: 0,
		max: 4000,
		default: 4000,
		help: "Ground that is more than this above the sea is left alone.",
	},
] as const;

/** Studs from the middle of a scarp to its lip, seen from above. */
const HALF_WIDTH = 6.5;
/** The share of the slope that a ledge keeps where the rock is at its hardest. */
const LEDGE_SLOPE = 0.22;
/** The range of the "hardness" noise over which scarps fade out. The gaps are the ways up. */
const FADE = 0.16;
/** Studs that the "crags" noise moves a scarp's line in and out, which gives it buttresses and gullies. */
const BUTTRESSES = 13;

/**
 * Terracing. The rock lies in beds of one thickness, and where it is hard the slope across each bed is gathered into one
 * scarp, with a nearly level ledge above it.
 */
function terrace(context: RawContext, { thickness, share, lowest, highest }: OptionValues<typeof PARAMS>): void {
	const { recipe, region, seed, pace } = context;
	const { x0, z0, width, height } = region;
	const { seaLevel, cellSize } = recipe;
	const hardness = coarseNoise(context, namedNoise(recipe, "hardness", math.floor(thickness)), 3);
	const dip = coarseNoise(context, namedNoise(recipe, "hardness", seed), 6).data;
	const softest = share < 1 ? threshold(hardness, share, pace) - FADE / 2 : -math.huge;
	const crags = namedNoise(recipe, "crags");
	const smooth = blur(heightField(region), 1, pace);
	if (share === 0) return;

	for (const z of $range(0, width - 1)) {
		for (const x of $range(0, width - 1)) {
			const at = 4 * (z * width + x);
			const above = buffer.readf32(height, at) - seaLevel;
			if (above <= lowest || above >= highest + thickness / 2 || buffer.readf32(hardness.data, at) <= softest)
				continue;
			const hard = share < 1 ? smoothstep(softest, softest + FADE, buffer.readf32(hardness.data, at)) : 1;
			const strength =
				hard *
				smoothstep(lowest, lowest + 0.35 * thickness, above) *
				smoothstep(highest + thickness / 2, highest - thickness / 2, above);
			if (strength === 0) continue;
			const gradient = steepnessAt(smooth, x, z) / cellSize;
			const tilt = 0.6 * thickness * buffer.readf32(dip, at);
			const beds = (above + tilt + BUTTRESSES * math.min(gradient, 1) * crags(x0 + x, z0 + z)) / thickness;
			const half = math.clamp((gradient * math.max(HALF_WIDTH, cellSize)) / thickness, 0.01, 0.5);
			const stepped = math.floor(beds) + smoothstep(0.5 - half, 0.5 + half, beds % 1);
			const terraced = math.lerp(stepped * thickness - tilt, above, LEDGE_SLOPE);
			buffer.writef32(height, at, seaLevel + math.max(math.lerp(above, terraced, strength), 0.5));
		}
		pace();
	}
}

export const scarps = declareStage({
	help: "Turns slopes into ledges, plateaus and cliffs, as beds of hard rock would.",
	params: PARAMS,
	noises: ["hardness", "crags"],
	reads: ["land"],
	writes: ["relief"],
	reach: "map",
	run: terrace,
});
