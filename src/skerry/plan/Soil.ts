//!native
//!optimize 2
import { AS_IT_WAS, BARE_ROCK, solidityAt } from "../world/volumes/Solidity";
import type { Columns } from "./Columns";
import { BULGE, snap, VOXEL } from "./Voxel";
import { AIR, BEDROCK } from "./VoxelSteps";

/** From afar Roblox draws voxels this many studs wide, each probably in the material that fills most of it. */
const FAR_VOXEL = 32;
const LEAST_SOIL = 24;

/**
 * Where bedrock ends under ground of this height; the surface's own material fills the rest. It ends on the grid of the
 * far voxels, so that the one which holds the surface has no bedrock to outvote it.
 */
export function bedrockTop(height: number): number {
	return (height - LEAST_SOIL).idiv(FAR_VOXEL) * FAR_VOXEL;
}

/** The lowest ground that has bedrock in the voxel whose floor is at this height. */
export function lowestOverBedrock(floor: number): number {
	return (floor.idiv(FAR_VOXEL) + 1) * FAR_VOXEL + LEAST_SOIL;
}

function plainVoxelAt(
	{ height, water, surface }: Columns,
	column: number,
	floor: number,
): LuaTuple<[number, number, number]> {
	const ground = buffer.readf32(height, 4 * column);
	const filled = (ground - BULGE - floor) / VOXEL;
	if (filled >= 1) return $tuple(floor < bedrockTop(ground) ? BEDROCK : buffer.readu8(surface, column), 1, 0);
	const liquid = math.clamp((buffer.readf32(water, 4 * column) - floor) / VOXEL, 0, 1);
	return $tuple(filled > 0 ? buffer.readu8(surface, column) : AIR, math.max(filled, 0), liquid);
}

/** The material, solid occupancy and liquid occupancy of the voxel of a column whose floor is at this height. */
export function voxelAt(columns: Columns, column: number, floor: number): LuaTuple<[number, number, number]> {
	const [plainMaterial, plainSolid, plainLiquid] = plainVoxelAt(columns, column, floor);
	const shaft = columns.carving?.shafts.get(column);
	if (!shaft) return $tuple(plainMaterial, plainSolid, plainLiquid);

	const { originY } = columns.carving!;
	const [depth, madeOf, pool] = solidityAt(shaft, floor + BULGE - originY);
	const solid = math.clamp(snap(depth) / VOXEL, 0, 1);
	const material = madeOf === AS_IT_WAS ? plainMaterial : madeOf === BARE_ROCK ? BEDROCK : madeOf;
	// Low, dry ground holds some sea in its top voxel, which a cut would lay bare.
	const isDry =
		buffer.readf32(columns.water, 4 * column) <= buffer.readf32(columns.height, 4 * column) &&
		shaft.sealedTo === -math.huge;
	const inPool = pool < math.huge ? math.clamp((snap(pool + originY) - floor) / VOXEL, 0, 1) : 0;
	const liquid = math.max(pool < math.huge && isDry ? 0 : plainLiquid, inPool);
	return $tuple(solid === 0 ? AIR : material === AIR ? BEDROCK : material, solid, solid < 1 ? liquid : 0);
}

/** The surface of every column, if they all have the same. */
export function sharedSurface({ surface }: Columns): number | undefined {
	const first = buffer.readu8(surface, 0);
	for (const column of $range(1, buffer.len(surface) - 1))
		if (buffer.readu8(surface, column) !== first) return undefined;
	return first;
}
