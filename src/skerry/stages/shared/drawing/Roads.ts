//!native
//!optimize 2
import type { RoadPoint } from "../../../atlas/Items";
import { forEachInDisc } from "../../../grid/Discs";
import type { Recipe } from "../../../recipe/Recipe";
import { forEachPointToDraw, type Canvas } from "../Canvas";
import { claimLand, CLEARED, FREE, landUseOf, PAVED } from "../LandUse";
import { isWet } from "../Waters";
import { raiseBanks } from "./Banks";

/** Studs from the middle of a street or road to its edge. */
export const ROAD_HALF_WIDTH = 6;
/** Studs past the bed that a cutting or embankment may reach, and the most that a deep one adds to that. */
const SIDE_STUDS = 30;
/** Rise over run of a cutting's sides. */
const CUT_GRADIENT = 0.85;
/** Rise over run of an embankment's sides. */
const FILL_GRADIENT = 0.62;
/** The sides steepen with the distance from the road, by this much a stud, so that they meet any slope in the end. */
const STEEPENING = 0.03;

/** Studs on each side of a road's middle that are graded. Cells and voxels both blend with their neighbours. */
export function bedOf({ cellSize }: Recipe): number {
	return ROAD_HALF_WIDTH + math.max(cellSize, 4);
}

/** On large cells a road is paved wider, so that it has no gaps. */
export function pavedHalfWidth({ cellSize }: Recipe): number {
	return math.max(ROAD_HALF_WIDTH, 0.6 * cellSize);
}

/** Studs from a road's point within which drawing it may change the ground. */
export function roadReach(recipe: Recipe, { earthwork }: RoadPoint): number {
	return bedOf(recipe) + SIDE_STUDS + math.min(earthwork, SIDE_STUDS);
}

/** Cuts and fills the ground to all the roads at once, and marks their cells. Water and sites are left as they are. */
export function drawRoads(canvas: Canvas): void {
	const { recipe, region, pace } = canvas;
	const { cellSize } = recipe;
	const { height } = region;
	const bed = bedOf(recipe);
	const landUse = landUseOf(canvas);
	const isFree = (cell: number): boolean => buffer.readu8(landUse, cell) === FREE && !isWet(recipe, region, cell);

	// Cuttings come last, so that no embankment buries a road below it.
	for (const isCutting of [false, true]) {
		forEachPointToDraw(canvas, "roads", (point) => {
			const { x, y, z, isBridge } = point;
			if (isBridge && !isCutting) return;
			const shape = (cell: number, cells: number): void => {
				const out = math.max(cells * cellSize - bed, 0);
				const rise = out * ((isCutting ? CUT_GRADIENT : FILL_GRADIENT) + STEEPENING * out);
				const ground = buffer.readf32(height, 4 * cell);
				if ((isCutting ? ground > y + rise : ground < y - rise) && isFree(cell))
					buffer.writef32(height, 4 * cell, isCutting ? y + rise : y - rise);
			};
			forEachInDisc(region, x, z, roadReach(recipe, point) / cellSize, shape, pace);
		});
	}

	// The bed is a weighted mean of the points near each cell, which rounds off junctions and hairpins.
	const beds = new Map<number, { sum: number; weight: number; nearest: number; isUnderBridge: boolean }>();
	forEachPointToDraw(canvas, "roads", ({ x, y, z, isBridge }) =>
		forEachInDisc(region, x, z, (bed + 1) / cellSize, (cell, cells) => {
			const studs = cells * cellSize;
			const closeness = 1 - (studs * studs) / ((bed + 2) * (bed + 2));
			const entry = beds.get(cell) ?? { sum: 0, weight: 0, nearest: math.huge, isUnderBridge: false };
			entry.sum += y * closeness * closeness;
			entry.weight += closeness * closeness;
			if (studs < entry.nearest) [entry.nearest, entry.isUnderBridge] = [studs, isBridge];
			beds.set(cell, entry);
		}),
	);
	let done = 0;
	for (const [cell, { sum, weight, nearest, isUnderBridge }] of beds) {
		const y = sum / weight;
		// The ground stays a little under a deck, so that it does not show through.
		if (isFree(cell))
			buffer.writef32(
				height,
				4 * cell,
				isUnderBridge ? math.min(y - 0.3, buffer.readf32(height, 4 * cell) + 2) : y,
			);
		claimLand(landUse, cell, nearest <= pavedHalfWidth(recipe) ? PAVED : CLEARED);
		if (done++ % 512 === 0) pace();
	}
	raiseBanks(canvas);
}
