//!native
//!optimize 2
// What makes columns more than a heightfield under the sea: volumes, and ground that is drained. A tile is first drawn
// without either, and then redrawn with them, so ground that has none costs nothing more.
import { copyOf } from "../core/Buffers";
import { forEachCell, intersect, union, type Rect } from "../core/Rect";
import { reaching, shaftsIn } from "../world/volumes/Shafts";
import type { Shaft } from "../world/volumes/Solidity";
import type { Columns } from "./Columns";
import { VOXEL } from "./Voxel";
import type { VoxelLayout } from "./VoxelLayout";

function withDryGround({ land, map, seaLevel, bottom }: VoxelLayout, columns: Columns): Columns {
	let water: buffer | undefined;
	forEachCell(intersect(columns, map), (x, z) => {
		const [cellX, cellZ] = land.coordinates.cellAt(VOXEL * x + 2, VOXEL * z + 2);
		const at = 4 * ((x - columns.x0) * columns.depth + z - columns.z0);
		if (land.ground.isDrained(cellX, cellZ) && buffer.readf32(columns.water, at) <= seaLevel)
			buffer.writef32((water ??= copyOf(columns.water)), at, bottom);
	});
	return water ? { ...columns, water } : columns;
}

function withVolumes({ land, map }: VoxelLayout, columns: Columns): Columns {
	const { ground, coordinates } = land;
	const { origin, extent } = coordinates;
	const studs = {
		x0: VOXEL * columns.x0 - origin.x,
		z0: VOXEL * columns.z0 - origin.z,
		x1: VOXEL * columns.x1 - origin.x,
		z1: VOXEL * columns.z1 - origin.z,
	};
	if (!ground.volumes.hasAnyIn(studs)) return columns;
	const reached: { index: number; x: number; z: number; volumes: Shaft["volumes"] }[] = [];
	let around: Rect | undefined;
	forEachCell(intersect(columns, map), (column, line) => {
		const [x, z] = [VOXEL * column + 2 - origin.x, VOXEL * line + 2 - origin.z];
		const volumes = reaching(ground.volumes.at(x, z), x, z);
		if (volumes.isEmpty()) return;
		reached.push({ index: (column - columns.x0) * columns.depth + line - columns.z0, x, z, volumes });
		around = union({ x0: x, z0: z, x1: x, z1: z }, around);
	});
	if (!around) return columns;

	const shafts = new Map<number, Shaft>();
	const shaftAt = shaftsIn(land, around);
	for (const { index, x, z, volumes } of reached) {
		const [cellX, cellZ] = coordinates.cellAt(x + origin.x, z + origin.z);
		const region = ground.regionAt(
			math.clamp(cellX, extent.x0, extent.x1 - 1),
			math.clamp(cellZ, extent.z0, extent.z1 - 1),
		)!;
		shafts.set(index, shaftAt(region, x, z, buffer.readf32(columns.height, 4 * index) - origin.y, volumes));
	}
	return { ...columns, carving: { shafts, originY: origin.y } };
}

/** Applies volumes and drained ground to some columns. It returns `plain` itself if they have neither. */
export function carve(layout: VoxelLayout, plain: Columns, drawsVolumes: boolean): Columns {
	const columns = layout.land.ground.dryChunks.isEmpty() ? plain : withDryGround(layout, plain);
	return drawsVolumes ? withVolumes(layout, columns) : columns;
}
