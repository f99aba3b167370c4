//!native
//!optimize 2
import type { OptionValues } from "../../../core/Options";
import { extremes, fieldByRows } from "../../../grid/Field";
import { EROSION, STEEP_SHARE, STUDS } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { walkableScale } from "../../shared/Steepness";
import { carveValleys } from "./StreamPower";

const PARAMS = [
	{ ...EROSION, name: "strength" },
	STEEP_SHARE,
	{
		...STUDS,
		name: "mouthSpacing",
		min: 10,
		max: 100_000,
		help: "The least distance between two river mouths on one island.",
	},
] as const;

/** Carves valleys that gather into a few large rivers. The coast stays where it is, and so does the peak's height unless `steepShare` lowers it. */
function cutValleys(context: RawContext, { strength, steepShare, mouthSpacing }: OptionValues<typeof PARAMS>): void {
	const { recipe, region, seed, pace } = context;
	const { seaLevel, cellSize } = recipe;
	const { width, height } = region;
	const above = fieldByRows(width, pace, (out, first, last) => {
		for (const at of $range(first, last, 4)) buffer.writef32(out, at, buffer.readf32(height, at) - seaLevel);
	});
	const [, peak] = extremes(above, pace);
	if (peak <= 0 || strength === 0) return;

	const carved = carveValleys(above, (region.width - 1) * cellSize, mouthSpacing, seed, pace);
	if (!carved) return;
	const scale = peak / math.max(extremes(carved, pace)[1], 1e-6);
	const uneroded = above.data;
	const eroded = carved.data;
	const mixed = fieldByRows(width, pace, (out, first, last) => {
		for (const at of $range(first, last, 4))
			buffer.writef32(
				out,
				at,
				seaLevel +
					math.lerp(math.max(buffer.readf32(uneroded, at), 0), buffer.readf32(eroded, at) * scale, strength),
			);
	});
	const flattening = steepShare < 1 ? math.min(1, walkableScale(context, mixed, steepShare, heightField(region))) : 1;
	for (const z of $range(0, region.width - 1)) {
		for (const at of $range(4 * z * region.width, 4 * (z + 1) * region.width - 4, 4)) {
			if (buffer.readf32(above.data, at) > 0)
				buffer.writef32(
					region.height,
					at,
					seaLevel + math.max(0.5, (buffer.readf32(mixed.data, at) - seaLevel) * flattening),
				);
		}
		pace();
	}
}

export const valleys = declareStage({
	help: "Cuts valleys that gather into a few long rivers, and leaves the coast between their mouths high.",
	params: PARAMS,
	noises: [],
	reads: ["land"],
	writes: ["relief"],
	reach: "map",
	run: cutValleys,
});
