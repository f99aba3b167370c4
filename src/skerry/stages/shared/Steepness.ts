//!native
//!optimize 2
import { fieldFrom, gradientOf, threshold, type Field } from "../../grid/Field";
import type { RawContext } from "./RawContext";

const WALKABLE_DEGREES = 35;

/** The largest factor on all heights that leaves no more than `steepShare` of the land too steep to walk. `coast` says what is land. */
export function walkableScale(
	{ recipe, pace }: RawContext,
	heights: Field,
	steepShare: number,
	coast = heights,
): number {
	const { data, width } = heights;
	const stride = math.ceil(width / 100);
	const samples = (width - 2).idiv(stride);
	let land = 0;
	const rises = fieldFrom(samples, pace, (x, z) => {
		const at = 4 * ((z * stride + 1) * width + x * stride + 1);
		if (buffer.readf32(coast.data, at) < recipe.seaLevel) return 0;
		const alongX = buffer.readf32(data, at + 4) - buffer.readf32(data, at - 4);
		const alongZ = buffer.readf32(data, at + 4 * width) - buffer.readf32(data, at - 4 * width);
		land += 1;
		return math.sqrt(alongX * alongX + alongZ * alongZ) / (2 * recipe.cellSize);
	});
	return gradientOf(WALKABLE_DEGREES) / threshold(rises, (steepShare * land) / (samples * samples), pace);
}
