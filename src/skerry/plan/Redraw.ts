//!native
//!optimize 2
import type { Pace } from "../core/Pace";
import { cellRect, intersect, union, type Rect } from "../core/Rect";
import type { Shaft } from "../world/volumes/Solidity";
import type { Columns } from "./Columns";
import { bedrockTop, voxelAt } from "./Soil";
import { BULGE, topLayer, VOXEL } from "./Voxel";
import type { VoxelLayout } from "./VoxelLayout";
import type { VoxelBox } from "./VoxelSteps";

/** Columns on a side of the boxes that a redraw writes. Smaller ones waste fewer voxels, and need more calls. */
const BOX_SIDE = 8;

/** Whether the voxel of a column differs between two readings of the same rectangle. */
function voxelDiffers(before: Columns, after: Columns, column: number, floor: number): boolean {
	const [oldMaterial, oldSolid, oldLiquid] = voxelAt(before, column, floor);
	const [material, solid, liquid] = voxelAt(after, column, floor);
	return material !== oldMaterial || solid !== oldSolid || liquid !== oldLiquid;
}

/** The lowest and highest place in a column where its volumes may make a difference between two readings. */
function changedByVolumes(
	before: Shaft | undefined,
	after: Shaft | undefined,
	isGroundSame: boolean,
): LuaTuple<[number, number]> {
	const old = before?.volumes ?? [];
	const present = after?.volumes ?? [];
	const isRestSame = isGroundSame && before?.sealedFrom === after?.sealedFrom && before?.sealedTo === after?.sealedTo;
	let low = math.huge;
	let high = -math.huge;
	// Both lists are in order, so one pass finds the volumes that only one of them has.
	let oldAt = 0;
	let presentAt = 0;
	while (oldAt < old.size() || presentAt < present.size()) {
		const gone = old[oldAt] as Shaft["volumes"][number] | undefined;
		const come = present[presentAt] as Shaft["volumes"][number] | undefined;
		if (gone === come && isRestSame) {
			oldAt += 1;
			presentAt += 1;
			continue;
		}
		const { bottom, top } = gone && (!come || gone.order <= come.order) ? old[oldAt++] : present[presentAt++];
		[low, high] = [math.min(low, bottom), math.max(high, top)];
	}
	return $tuple(low, high);
}

/** By the height of each layer's floor, the rectangle around the voxels that differ in that layer. */
type Layers = Map<number, Writable<Rect>>;

/** Adds the voxels of one column that differ, from the layer whose floor is `lowest` up to `highest`. */
function compareColumn(
	layers: Layers,
	before: Columns,
	after: Columns,
	x: number,
	z: number,
	lowest: number,
	highest: number,
): void {
	const column = (x - after.x0) * after.depth + z - after.z0;
	for (const floor of $range(lowest, highest, VOXEL)) {
		const rect = layers.get(floor);
		if (rect && x >= rect.x0 && x < rect.x1 && z >= rect.z0 && z < rect.z1) continue;
		if (!voxelDiffers(before, after, column, floor)) continue;
		if (!rect) layers.set(floor, cellRect(x, z));
		else
			[rect.x0, rect.z0, rect.x1, rect.z1] = [
				math.min(rect.x0, x),
				math.min(rect.z0, z),
				math.max(rect.x1, x + 1),
				math.max(rect.z1, z + 1),
			];
	}
}

function differingLayers(layout: VoxelLayout, before: Columns, after: Columns, square: Rect): Layers {
	const layers: Layers = new Map();
	const bottom = layout.bottom;
	const top = layout.top - VOXEL;
	for (const x of $range(square.x0, square.x1 - 1)) {
		for (const z of $range(square.z0, square.z1 - 1)) {
			const column = (x - after.x0) * after.depth + z - after.z0;
			const oldHeight = buffer.readf32(before.height, 4 * column);
			const height = buffer.readf32(after.height, 4 * column);
			const oldWater = buffer.readf32(before.water, 4 * column);
			const water = buffer.readf32(after.water, 4 * column);
			const isSurfaceSame = buffer.readu8(before.surface, column) === buffer.readu8(after.surface, column);
			const isGroundSame = height === oldHeight && water === oldWater && isSurfaceSame;
			if (!isGroundSame) {
				// Under the surface, only a change of material or of the bedrock's depth shows.
				const isSoilSame = bedrockTop(oldHeight) === bedrockTop(height) && isSurfaceSame;
				const lower = math.min(oldHeight, height);
				const lowest = isSoilSame ? VOXEL * topLayer(lower) : bedrockTop(lower);
				compareColumn(
					layers,
					before,
					after,
					x,
					z,
					math.max(lowest, bottom),
					math.min(math.max(oldHeight, height, oldWater, water), top),
				);
			}
			if (!before.carving && !after.carving) continue;
			const [low, high] = changedByVolumes(
				before.carving?.shafts.get(column),
				after.carving?.shafts.get(column),
				isGroundSame,
			);
			if (low >= high) continue;
			const { y } = layout.land.coordinates.origin;
			compareColumn(
				layers,
				before,
				after,
				x,
				z,
				math.max((low + y - BULGE).idiv(VOXEL) * VOXEL, bottom),
				math.min(high + y, top),
			);
		}
	}
	return layers;
}

/** Small boxes that hold every voxel that differs, in one list for each square of columns. */
export function planRedraw(layout: VoxelLayout, before: Columns, after: Columns, pace: Pace): VoxelBox[][] {
	const squares: VoxelBox[][] = [];
	for (const x0 of $range(after.x0, after.x1 - 1, BOX_SIDE)) {
		for (const z0 of $range(after.z0, after.z1 - 1, BOX_SIDE)) {
			const layers = differingLayers(
				layout,
				before,
				after,
				intersect(after, { x0, z0, x1: x0 + BOX_SIDE, z1: z0 + BOX_SIDE }),
			);
			const boxes: VoxelBox[] = [];
			for (const [bottom, first] of layers) {
				if (layers.has(bottom - VOXEL)) continue;
				let [rect, top]: [Rect, number] = [first, bottom + VOXEL];
				for (; layers.has(top); top += VOXEL) rect = union(rect, layers.get(top));
				boxes.push({ ...rect, bottom, top });
			}
			if (!boxes.isEmpty()) squares.push(boxes);
			if (after.carving) pace();
		}
		pace();
	}
	return squares;
}
