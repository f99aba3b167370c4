//!native
//!optimize 2
import type { Pace } from "../stages/Field";
import { BULGE, heightRange, topLayer, VOXEL, type Columns, type VoxelLayout } from "./Columns";
import type { Channel, VoxelWriter } from "./VoxelWriter";

/** The most layers in one write, so that a cliff can be paced. */
const SLAB_LAYERS = 8;
/** Rock roughens the surface near it, so it starts this many voxels down. */
const TOPSOIL_LAYERS = 2;

interface Row<M> {
	readonly materials: M[];
	readonly solid: number[];
	readonly liquid: number[];
}

/** Rows of one length, shared and reused so that drawing makes little garbage. */
interface Stock<M> {
	readonly buried: Row<M>;
	readonly empty: Row<M>;
	readonly spare: Row<M>[];
}

function createRow<M extends defined>(depth: number, material: M, solid: number): Row<M> {
	return {
		materials: table.create(depth, material),
		solid: table.create(depth, solid),
		liquid: table.create(depth, 0),
	};
}

/** Whether a line of columns is the same as the one before, as it is all over the open sea. */
function repeatsLine({ depth, height, water, surface }: Columns, x: number): boolean {
	for (const index of $range(x * depth, (x + 1) * depth - 1)) {
		const before = index - depth;
		if (
			buffer.readf32(height, 4 * index) !== buffer.readf32(height, 4 * before) ||
			buffer.readf32(water, 4 * index) !== buffer.readf32(water, 4 * before) ||
			buffer.readu8(surface, index) !== buffer.readu8(surface, before)
		)
			return false;
	}
	return true;
}

/** Returns a function that writes columns with fractional occupancy: arrays around the surface, and fills elsewhere. */
export function createSmoothDrawer<M extends defined>(
	layout: VoxelLayout,
	writer: VoxelWriter<M>,
): (columns: Columns, pace: Pace) => void {
	const { air, rock, surfaces } = writer;
	const stocks = new Map<number, Stock<M>>();

	function writeSlab(columns: Columns, first: number, last: number): void {
		const { depth, height, water, surface, wettest } = columns;
		if (!stocks.has(depth))
			stocks.set(depth, { buried: createRow(depth, rock, 1), empty: createRow(depth, air, 0), spare: [] });
		const { buried, empty, spare } = stocks.get(depth)!;
		const [materials, solids, liquids]: [Channel<M>, Channel<number>, Channel<number>] = [[], [], []];
		const layers = last - first + 1;
		let used = 0;

		function fillRow(start: number, floor: number): Row<M> {
			const row = (spare[used++] ??= createRow(depth, air, 0));
			const { materials: materialRow, solid: solidRow, liquid: liquidRow } = row;
			const [zero, perStud] = [floor + BULGE, 1 / VOXEL];
			for (const z of $range(0, depth - 1)) {
				const filled = (buffer.readf32(height, 4 * (start + z)) - zero) * perStud;
				materialRow[z] =
					filled <= 0 ? air : filled > TOPSOIL_LAYERS ? rock : surfaces[buffer.readu8(surface, start + z)];
				solidRow[z] = math.clamp(filled, 0, 1);
				liquidRow[z] =
					filled >= 1 ? 0 : math.clamp((buffer.readf32(water, 4 * (start + z)) - floor) * perStud, 0, 1);
			}
			return row;
		}

		for (const x of $range(0, columns.x1 - columns.x0 - 1)) {
			if (x > 0 && repeatsLine(columns, x)) {
				[materials[x], solids[x], liquids[x]] = [materials[x - 1], solids[x - 1], liquids[x - 1]];
				continue;
			}
			const [lowest, highest] = heightRange(height, x * depth, depth);
			const [materialPlane, solidPlane, liquidPlane] = [
				table.create<M[]>(layers),
				table.create<number[]>(layers),
				table.create<number[]>(layers),
			];
			for (const layer of $range(0, layers - 1)) {
				const floor = VOXEL * (first + layer);
				const isBuried = lowest - BULGE - floor > VOXEL * TOPSOIL_LAYERS;
				const isEmpty = math.max(highest - BULGE, wettest) <= floor;
				const row = isBuried ? buried : isEmpty ? empty : fillRow(x * depth, floor);
				materialPlane[layer] = row.materials;
				solidPlane[layer] = row.solid;
				liquidPlane[layer] = row.liquid;
			}
			[materials[x], solids[x], liquids[x]] = [materialPlane, solidPlane, liquidPlane];
		}
		writer.write(columns, VOXEL * first, materials, solids, liquids);
	}

	return (columns, pace) => {
		const [lowest, highest] = heightRange(columns.height);
		const { wettest } = columns;
		const first = math.max(topLayer(lowest) - TOPSOIL_LAYERS + 1, layout.bottom / VOXEL);
		const last = math.max(
			topLayer(highest),
			wettest > layout.seaLevel ? math.ceil(wettest / VOXEL) - 1 : -math.huge,
		);
		const above = VOXEL * (last + 1);
		writer.replace(columns, layout.bottom, VOXEL * first, rock);
		// Not between the air and the water, or the sea would blink in a redraw.
		pace();
		writer.replace(columns, above, layout.top, air);
		writer.addBlock(columns, above, layout.seaLevel, writer.water);
		for (const slab of $range(first, last, SLAB_LAYERS)) {
			pace();
			writeSlab(columns, slab, math.min(slab + SLAB_LAYERS - 1, last));
		}
	};
}
