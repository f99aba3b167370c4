//!native
//!optimize 2
// The shape of cuttings and embankments, and the margin that level ground needs.

/** Rise over run of a cutting's sides, and of an embankment's. */
const CUT_GRADIENT = 0.85;
const FILL_GRADIENT = 0.62;
/** The sides steepen with the distance from the road, by this much a stud, so that they meet any slope in the end. */
const STEEPENING = 0.03;
/** The most studs past its bed that a road's side reaches. */
export const WIDEST_SIDE = 60;

/** How far a cutting's side has risen, or an embankment's fallen, some studs past the bed. */
export function sideRise(out: number, isCutting: boolean): number {
	return out * ((isCutting ? CUT_GRADIENT : FILL_GRADIENT) + STEEPENING * out);
}

/** Studs from a road's middle that its sides need, where it lies `earthwork` studs off the land's height. */
export function reachOf(bed: number, slack: number, earthwork: number): number {
	return bed + math.min(slack + 1.1 * earthwork, WIDEST_SIDE);
}

/** Studs around level ground that must be level too, as cells and voxels both blend with their neighbours. */
export function apronFor(cellSize: number): number {
	return 1.45 * cellSize + 6;
}
