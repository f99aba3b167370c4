//!native
//!optimize 2
import type { Pace } from "../../core/Pace";
import { distanceToNonPositive } from "../../grid/Distance";
import { extremes, fieldFrom, smoothstep, threshold, type Field } from "../../grid/Field";
import { namedNoise, type RawContext } from "../shared/RawContext";

/** The share of the land that lies under the mountains. The rest is plains and low hills. */
const UPLAND_SHARE = 0.42;
const PLAINS = 0.08;

/** How far each cell is from the sea, as a share of the furthest. `inland` is positive on land. */
function distanceInland(inland: Field, pace: Pace): Field {
	const { width } = inland;
	const field = distanceToNonPositive(inland, pace);
	const { data } = field;
	const furthest = math.max(extremes(field, pace)[1], 1);
	return fieldFrom(width, pace, (x, z) => buffer.readf32(data, 4 * (z * width + x)) / furthest);
}

/** Ridged mountains that keep mostly to the interior, and here and there run out to the coast as cliffs. */
export function rangeRelief({ recipe, region, pace }: RawContext, inland: Field, landFraction: number): Field {
	const { width } = inland;
	const step = (region.width - 1) / (width - 1);
	const ridges = namedNoise(recipe, "ridges");
	const ranges = namedNoise(recipe, "ranges");
	const distance = distanceInland(inland, pace).data;
	const core = fieldFrom(width, pace, (x, z) => {
		const far = buffer.readf32(distance, 4 * (z * width + x));
		if (far === 0) return -1;
		// Distance from the sea only counts up to a point. Further in the noise places the ranges, and leaves lowland between.
		return 0.7 * smoothstep(0, 0.65, far) + 0.95 * ranges(region.x0 + x * step, region.z0 + z * step);
	});
	const foot = threshold(core, landFraction * UPLAND_SHARE, pace);
	const top = math.max(extremes(core, pace)[1], foot + 1e-3);

	return fieldFrom(width, pace, (x, z) => {
		const at = 4 * (z * width + x);
		const far = buffer.readf32(distance, at);
		if (far === 0) return 0;
		const crest = 0.5 + 0.5 * ridges(region.x0 + x * step, region.z0 + z * step);
		const upland = smoothstep(foot - 0.22, top, buffer.readf32(core.data, at));
		const hills = PLAINS * (0.3 + 1.6 * crest * crest * crest) * math.sqrt(far);
		return hills + upland * (0.35 + 0.65 * crest * crest);
	});
}

/** One concave cone over a low apron. The summit's place and the radius are shares of the map's width. */
export function coneRelief(inland: Field, summit: { x: number; z: number; radius: number }, pace: Pace): Field {
	const { width } = inland;
	const distance = distanceInland(inland, pace).data;
	return fieldFrom(width, pace, (x, z) => {
		const far = buffer.readf32(distance, 4 * (z * width + x));
		const [dx, dz] = [x / (width - 1) - summit.x, z / (width - 1) - summit.z];
		const cone = math.max(0, 1 - math.sqrt(dx * dx + dz * dz) / summit.radius);
		return 0.5 * PLAINS * math.sqrt(far) + cone * cone * math.sqrt(far);
	});
}
