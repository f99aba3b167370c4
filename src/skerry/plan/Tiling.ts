// How a voxel style cuts a chunk into tiles of columns, and reads their ground.
import type { Pace } from "../core/Pace";
import { intersect, isEmpty, type Rect } from "../core/Rect";
import type { Columns } from "./Columns";
import { readColumns } from "./ReadColumns";
import { planSmooth } from "./Smooth";
import type { VoxelLayout } from "./VoxelLayout";
import { planWedges, settleOnWedges, WEDGE_SQUARE } from "./Wedges";

/** Tiles are at most `tileSide` columns wide and start on multiples of `alignment`. A plan is paced every `batch` steps. */
export const VOXEL_STYLES = {
	smooth: { plan: planSmooth, alignment: 1, tileSide: 16, batch: 1 },
	wedges: { plan: planWedges, alignment: WEDGE_SQUARE, tileSide: 8, batch: 12 },
};
export type VoxelStyle = keyof typeof VOXEL_STYLES;

/** Visits a rectangle in even pieces of at most `side` columns, each starting on a multiple of `alignment`, and paces between them. */
export function inTiles(rect: Rect, side: number, alignment: number, pace: Pace, visit: (tile: Rect) => void): void {
	if (isEmpty(rect)) return;
	const evenly = (length: number): number => math.ceil(length / math.ceil(length / side) / alignment) * alignment;
	const width = evenly(rect.x1 - rect.x0);
	const depth = evenly(rect.z1 - rect.z0);
	for (const x0 of $range(rect.x0, rect.x1 - 1, width)) {
		for (const z0 of $range(rect.z0, rect.z1 - 1, depth)) {
			visit(intersect(rect, { x0, z0, x1: x0 + width, z1: z0 + depth }));
			pace();
		}
	}
}

/** The columns of a rectangle as a style draws them, without volumes or dry ground. */
export function readPlain(layout: VoxelLayout, style: VoxelStyle, rect: Rect): Columns {
	const columns = readColumns(layout, rect);
	if (style === "wedges") settleOnWedges(layout, columns);
	return columns;
}
