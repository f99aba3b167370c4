//!native
//!optimize 2
import { lengthOf, type CurvePoint } from "../../../grid/Curves";
import { smoothstep } from "../../../grid/Field";
import type { RawContext } from "../../shared/RawContext";
import { forEachAround, guideNoise, type Spot } from "../../shared/Spots";
import { heightsIn, quantile, reshape } from "./Reshaping";

/** Studs over which the seabed falls away from new land. */
const SHELF_STUDS = 130;
/** Studs from a new bay within which the land is lowered towards it. */
const LONGEST_SLOPE = 240;

/** Raises low, rolling land wherever a disc has sea. Within `sure` studs of its middle, noise leaves none. */
export function raiseLand(context: RawContext, spot: Spot, sure = 0.5 * spot.radius): void {
	const { recipe, region } = context;
	const { seaLevel, seabed } = recipe;
	const { radius } = spot;
	if (recipe.isInland || heightsIn(context, spot)[0] >= seaLevel) return;
	const hills = guideNoise(recipe, 190, 3);
	const top = math.clamp(0.13 * radius, 8, 34);
	forEachAround(context, spot, SHELF_STUDS, (cell, ragged, studs) => {
		const inland = math.max(radius - ragged, sure - studs);
		const roll = 1 - 2.2 * math.abs(hills(cell % region.width, cell.idiv(region.width)));
		const raised =
			inland > 0
				? seaLevel + 0.1 + top * smoothstep(-0.1, 0.7, inland / radius) * (0.45 + 0.55 * math.max(roll, 0))
				: math.lerp(seaLevel, seabed, smoothstep(-12, SHELF_STUDS, -inland));
		if (raised > buffer.readf32(region.height, 4 * cell)) reshape(context, cell, raised);
	});
}

function nearestOcean({ recipe, region, pace }: RawContext, from: CurvePoint, isOcean: buffer): CurvePoint | undefined {
	const { width, height } = region;
	let best: CurvePoint | undefined;
	let least = math.huge;
	for (const z of $range(0, width - 1)) {
		for (const x of $range(0, width - 1)) {
			if (buffer.readu8(isOcean, z * width + x) === 0) continue;
			// Deep water counts as nearer, so that a bay opens to the ocean and not to a creek.
			const depth = math.min(recipe.seaLevel - buffer.readf32(height, 4 * (z * width + x)), 16);
			const cost = lengthOf(x - from.x, z - from.z) * recipe.cellSize - 8 * math.floor(depth);
			if (cost < least) [best, least] = [{ x, z }, cost];
		}
		pace();
	}
	return best;
}

/** Lets the ocean in as far as a disc. It reaches further up valleys than along ridges, as a drowned coast does. */
export function floodBay(context: RawContext, spot: Spot, isOcean: buffer): void {
	const { recipe, region } = context;
	const { seaLevel, seabed } = recipe;
	const { radius } = spot;
	const mouth = nearestOcean(context, spot, isOcean);
	if (!mouth) return;
	const heights = heightsIn(context, spot).map((height) => math.max(height - seaLevel, 0));
	const usual = quantile(heights, 0.6);
	const range = math.max(quantile(heights, 0.95), 10);
	const flood = (cell: number, ragged: number): void => {
		const above = buffer.readf32(region.height, 4 * cell) - seaLevel;
		const ridge = math.clamp((math.max(above, 0) - usual) / range, -0.3, 0.6);
		const inland = ragged + 0.4 * ridge * math.min(ragged, radius) - radius;
		const climb = math.clamp(inland / math.min(30 + 1.3 * math.max(above, 0), LONGEST_SLOPE / 2), 0, 1);
		const remaining = math.max(climb * (2 - climb), smoothstep(0.5, 1, (ragged - radius) / LONGEST_SLOPE));
		const flooded = inland < 0 ? -math.min(0.3 - 0.11 * inland, 0.7 * (seaLevel - seabed)) : above * remaining;
		if (flooded < above) reshape(context, cell, seaLevel + flooded);
	};
	forEachAround(context, spot, LONGEST_SLOPE, flood, mouth);
}
