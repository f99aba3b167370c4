//!native
//!optimize 2
// Voxels do not line up with cells, so a road's edge that was rounded to the one and then to the other would have teeth.
import { ON_EDGE } from "../stages/shared/LandUse";

/**
 * Of four cells from `first` on, in rows of `width`, the nearest to a place between them that is on the same side of a road's edge.
 * The place is a share `u` of the way along the row, and `v` of the way to the next.
 */
export function nearestOnSameSide(paving: buffer, first: number, width: number, u: number, v: number): number {
	let inside = 0;
	let [paved, unpaved, mostPaved, mostUnpaved] = [first, first, -1, -1];
	for (const corner of $range(0, 3)) {
		const cell = first + (corner % 2) + width * corner.idiv(2);
		const weight = (corner % 2 === 0 ? 1 - u : u) * (corner < 2 ? 1 - v : v);
		const own = buffer.readu8(paving, cell);
		inside += weight * (own - ON_EDGE);
		if (own >= ON_EDGE && weight > mostPaved) [paved, mostPaved] = [cell, weight];
		if (own < ON_EDGE && weight > mostUnpaved) [unpaved, mostUnpaved] = [cell, weight];
	}
	return inside >= 0 ? paved : unpaved;
}
