//!native
//!optimize 2
import type { OptionValues } from "../../../core/Options";
import { lengthOf } from "../../../grid/Curves";
import { STUDS } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import { namedNoise, type RawContext } from "../../shared/RawContext";

const PARAMS = [
	{ ...STUDS, name: "height", min: 1, max: 1500, help: "The mean height of their crest." },
	{ ...STUDS, name: "width", min: 1, max: 5000, help: "How far in from the edge they come." },
] as const;

/** The crest lies this share of the range's width in from the map's edge. */
const CREST = 0.6;

function raiseBorder(context: RawContext, params: OptionValues<typeof PARAMS>): void {
	const { recipe, region, pace } = context;
	const { x0, z0, width, height } = region;
	const { cellSize, seaLevel } = recipe;
	const spurs = namedNoise(recipe, "ridges", 1);
	const ranges = namedNoise(recipe, "ranges", 1);
	const half = ((width - 1) * cellSize) / 2;
	const corner = math.min(2 * params.width, half);
	for (const z of $range(0, width - 1)) {
		for (const x of $range(0, width - 1)) {
			// The distance in from the edge of a square with rounded corners, in widths of the range.
			const pastX = math.abs(x * cellSize - half) - half + corner;
			const pastZ = math.abs(z * cellSize - half) - half + corner;
			const plain = (corner - lengthOf(math.max(pastX, 0), math.max(pastZ, 0))) / params.width;
			if (plain > 2.1) continue;
			const spur = 1 - 2.8 * math.abs(spurs(0.9 * (x0 + x), 0.9 * (z0 + z)));
			const range = ranges(1.4 * (x0 + x), 1.4 * (z0 + z));
			const gully = 1 - 2.8 * math.abs(spurs(2.3 * (x0 + x), 2.3 * (z0 + z)));
			const inward = plain * math.max(1 - 0.7 * range - 0.22 * spur, 0.58);
			const at = 4 * (z * width + x);
			const top = params.height * (1 + 0.7 * range + 0.3 * spur + 0.06 * gully);
			const ground = buffer.readf32(height, at) - seaLevel;
			const flank = math.max(1 - (inward - CREST) / (1.15 - CREST), 0);
			// The outer slope runs right to the edge, corners too, so that it leaves no flat ground to be stranded on.
			const toEdge = (math.min(x, z, width - 1 - x, width - 1 - z) * cellSize) / params.width;
			const share = toEdge / (toEdge + math.max(CREST - inward, 1e-6));
			const outer = share + share * (1 - share) * (0.75 * spur + 0.4 * gully - 0.45);
			const ridge =
				inward < CREST
					? 1 + math.max(top, ground) * outer * (0.6 + 0.4 * outer)
					: math.max(ground, math.lerp(ground, top, flank * (0.35 + 0.65 * flank)));
			buffer.writef32(height, at, seaLevel + ridge);
		}
		pace();
	}
}

export const border = declareStage({
	help: "Rings the map with mountains that hide its edge.",
	params: PARAMS,
	noises: ["ranges", "ridges"],
	reads: ["land"],
	writes: ["relief"],
	reach: "map",
	run: raiseBorder,
});
