//!native
//!optimize 2
import type { OptionValues } from "../../core/Options";
import { extremes, fieldFrom, resample } from "../../grid/Field";
import { createRng } from "../../noise/Rng";
import { ISLANDS, LAND_FRACTION, PEAK_HEIGHT } from "../../recipe/StageParams";
import { declareStage } from "../shared/Declaration";
import { drawOutline } from "../shared/Outline";
import type { RawContext } from "../shared/RawContext";
import { coneRelief, rangeRelief } from "./Relief";

const PARAMS = [
	LAND_FRACTION,
	PEAK_HEIGHT,
	{ ...ISLANDS, default: 1 },
	{
		name: "form",
		type: "choice",
		choices: ["ranges", "cone"],
		default: "ranges",
		help: "Mountain ranges, or one cone.",
	},
] as const;

/** In a world of many regions, each has from 0.1 to 1.4 times the land asked for, and from 0.45 to 1 times the height. */
const [LEAST_LAND, LAND_RANGE, LEAST_HEIGHT, HEIGHT_RANGE] = [0.1, 1.3, 0.45, 0.55];
function raiseIslands(context: RawContext, params: OptionValues<typeof PARAMS>): void {
	const { recipe, region, pace } = context;
	const { seaLevel } = recipe;
	const rng = createRng(context.seed);
	const isCone = params.form === "cone";
	let { landFraction, islands, peakHeight } = params;
	if (region.rim > 0) {
		// If every region had the same amount of land, players would see the grid that the regions lie in.
		const plenty = rng();
		landFraction *= LEAST_LAND + LAND_RANGE * plenty * plenty;
		peakHeight *= LEAST_HEIGHT + HEIGHT_RANGE * plenty;
		islands = 1 + math.floor(rng() * rng() * islands);
	}

	const { width, lobes, inland, seaHeightAt } = drawOutline(context, rng, { islands, landFraction, isCone });
	const relief = isCone ? coneRelief(inland, lobes[0], pace) : rangeRelief(context, inland, landFraction);
	const [, tallest] = extremes(relief, pace);
	const heights = fieldFrom(width, pace, (x, z) => {
		return (
			seaHeightAt(x, z) ?? seaLevel + (peakHeight * buffer.readf32(relief.data, 4 * (z * width + x))) / tallest
		);
	});
	buffer.copy(region.height, 0, resample(heights, region.width, pace).data);
}

export const shape = declareStage({
	help: "Raises land from the sea: the coast, a shelf around it, and broad mountains.",
	params: PARAMS,
	noises: ["coast", "warp", "ridges", "ranges"],
	reads: [],
	writes: ["land", "relief"],
	reach: "region",
	makesIslands: true,
	run: raiseIslands,
});
