//!native
//!optimize 2
import type { Point } from "./Coordinates";
import { indexIn } from "./Ground";
import type { Land } from "./Land";
import { blendedHeight, findShaft, shaftsIn } from "./volumes/Shafts";
import { isSolidAt, topOf } from "./volumes/Solidity";

/** The world at one place. Heights are world studs. */
export interface Sample {
	readonly height: number;
	/** Undefined on dry ground. */
	readonly waterLevel?: number;
	readonly water?: "sea" | "lake" | "river";
	/** Degrees. */
	readonly slope: number;
	/** Undefined in a recipe without biomes. */
	readonly biome?: string;
	readonly surface: string;
	/** Only on a mainland. */
	readonly landscape?: string;
}

/** The height is that of the topmost ground, blended between cell centres; the rest is the nearest cell's. */
export function sample(land: Land, studsX: number, studsZ: number): Sample | undefined {
	const [x, z] = land.coordinates.cellAt(studsX, studsZ);
	const region = land.ground.regionAt(x, z);
	if (!region) return undefined;

	const { origin } = land.coordinates;
	const surface = blendedHeight(land, region, studsX - origin.x, studsZ - origin.z);
	const shaft = findShaft(land, region, studsX - origin.x, studsZ - origin.z);
	const height = shaft ? topOf(shaft) : surface;

	const index = indexIn(region, x, z);
	const level = land.ground.waterLevel(region, x, z);
	// A pit that was dug has no water, however deep it is.
	const isWet = math.max(height, surface) < level;
	const isFresh = land.ground.freshWater(region, x, z) === level;
	return {
		height: land.coordinates.origin.y + height,
		waterLevel: isWet ? land.coordinates.origin.y + level : undefined,
		water: !isWet ? undefined : !isFresh ? "sea" : buffer.readu8(region.river, index) === 1 ? "river" : "lake",
		slope: math.deg(math.atan(land.ground.gradient(region, x, z))),
		biome: land.recipe.biomes[buffer.readu8(region.biome, index)]?.name,
		surface: land.ground.surfaces[land.ground.surface(region, x, z)].name,
		landscape: region.landscape && land.recipe.landscapes![buffer.readu8(region.landscape, index)].name,
	};
}

/** Whether a point is inside the ground. Undefined off the map. */
export function isSolid(land: Land, point: Point): boolean | undefined {
	const [cellX, cellZ] = land.coordinates.cellAt(point.x, point.z);
	const region = land.ground.regionAt(cellX, cellZ);
	if (!region) return undefined;
	const { origin } = land.coordinates;
	const [x, y, z] = [point.x - origin.x, point.y - origin.y, point.z - origin.z];
	if (y < land.recipe.floor) return false;
	const height = blendedHeight(land, region, x, z);
	const volumes = land.ground.volumes.at(x, z);
	if (volumes.isEmpty()) return height > y;
	// For one point, choosing the volumes that reach its line would cost more than passing them all.
	const shaft = shaftsIn(land, { x0: x, z0: z, x1: x, z1: z })(region, x, z, height, volumes);
	return isSolidAt(shaft, y);
}
