//!native
//!optimize 2
import type { CellFeature } from "../../atlas/Items";
import { allocate } from "../../core/Buffers";
import type { Square } from "../../core/Rect";
import type { Drainage } from "../../grid/Drainage";
import type { RawContext } from "../shared/RawContext";

/** Studs by which water lies below the lip that it spills over. */
export const FREEBOARD = 0.8;
const SMALLEST_LAKE_STUDS = 900;
const LAKE_DEEPENING = 1.5;
/** Studs that water may drop as it leaves a lake. A hollow that would need more holds none. */
const HIGHEST_SILL = 2;

export interface Watershed extends Drainage {
	/** The rain that runs through each cell. */
	readonly flow: buffer;
	/** The highest level at each cell from which a river can reach the sea. */
	readonly graded: buffer;
}

/** Its point is the lake's own cell nearest the centroid, which in a bent lake lies on land. */
function lakeFeature(offsets: number[], { x0, z0, width }: Square, level: number, cellSize: number): CellFeature {
	const xOf = (offset: number): number => (offset / 4) % width;
	const zOf = (offset: number): number => (offset / 4).idiv(width);
	const middleX = offsets.reduce((sum, offset) => sum + xOf(offset), 0) / offsets.size();
	const middleZ = offsets.reduce((sum, offset) => sum + zOf(offset), 0) / offsets.size();
	const distance = (offset: number): number => math.abs(xOf(offset) - middleX) + math.abs(zOf(offset) - middleZ);
	const nearest = offsets.reduce((best, offset) => (distance(offset) < distance(best) ? offset : best));
	const radius = cellSize * math.sqrt(offsets.size() / math.pi);
	return { kind: "lake", x: x0 + xOf(nearest), y: level, z: z0 + zOf(nearest), radius };
}

/** Fills each large hollow with a lake and each small one with earth. Returns the cell by which each lake drains. */
export function fillHollows(
	{ recipe, region, pace }: RawContext,
	{ order, count, filled, flow, graded }: Watershed,
): number[] {
	const { width, height, water } = region;
	const isSeen = allocate(width * width, pace);
	const outlets: number[] = [];
	const isNewHollow = (offset: number): boolean =>
		buffer.readu8(isSeen, offset / 4) === 0 &&
		buffer.readf32(height, offset) < buffer.readf32(filled, offset) - FREEBOARD;

	for (const rank of $range(0, count - 1)) {
		const start = buffer.readi32(order, 4 * rank);
		if (rank % 4096 === 0) pace();
		if (!isNewHollow(start)) continue;

		const spill = buffer.readf32(filled, start);
		const offsets = [start];
		let outlet = start;
		buffer.writeu8(isSeen, start / 4, 1);
		// Not a counted loop: roblox-ts would read the length once, and the list grows.
		let visited = 0;
		while (visited < offsets.size()) {
			const offset = offsets[visited++];
			if (buffer.readf32(flow, offset) > buffer.readf32(flow, outlet)) outlet = offset;
			for (const other of [offset - 4, offset + 4, offset - 4 * width, offset + 4 * width]) {
				if (!isNewHollow(other) || buffer.readf32(filled, other) !== spill) continue;
				buffer.writeu8(isSeen, other / 4, 1);
				offsets.push(other);
			}
			if (visited % 512 === 0) pace();
		}

		const isLarge = offsets.size() > 3 && offsets.size() * recipe.cellSize * recipe.cellSize >= SMALLEST_LAKE_STUDS;
		const isLake = isLarge && spill - buffer.readf32(graded, outlet) <= HIGHEST_SILL;
		const level = spill - FREEBOARD;
		for (const offset of offsets) {
			const bed = buffer.readf32(height, offset);
			buffer.writef32(height, offset, isLake ? bed - math.min(level - bed, 1) * LAKE_DEEPENING - 0.1 : spill);
			if (isLake) buffer.writef32(water, offset, level);
		}
		if (!isLake) continue;
		outlets.push(outlet);
		region.features.push(lakeFeature(offsets, region, level, recipe.cellSize));
	}
	return outlets;
}
