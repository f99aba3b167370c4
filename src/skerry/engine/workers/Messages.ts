// What passes between a map and its workers. A message is copied, and cannot hold functions or a table keyed by numbers.
import type { Rect } from "../../core/Rect";
import type { Volume } from "../../grid/Volume";
import type { SeaOptions } from "../../plan/Sea";
import type { VoxelStyle } from "../../plan/Tiling";
import type { Recipe } from "../../recipe/Recipe";
import type { Image } from "../../stages/shared/Image";
import type { Region } from "../../stages/shared/Region";
import type { Point } from "../../world/Coordinates";
import type { Patch } from "../../world/Patch";

/** The BindableEvent in each Actor that its answers go through, and the topics of its messages. */
export const [ANSWERS, SETUP, JOB] = ["Answers", "setup", "job"];

/** The first message to a worker. */
export interface Setup {
	readonly recipe: Recipe;
	readonly origin: Point;
	readonly modules: Record<string, ModuleScript>;
	readonly images: Record<string, Image>;
	readonly sea: SeaOptions;
	readonly style?: VoxelStyle;
}

/** The cells of a region to generate, or a chunk to plan with a square of the ground around it. */
export type Job = { readonly cells: Rect; readonly patch?: Patch };

export interface PackedRegion extends Omit<Region, "quotas" | "caveFloors"> {
	readonly quotas: [number, number][];
	readonly caveFloors: [number, Volume[]][];
}

export function packRegion(region: Region): PackedRegion {
	return { ...region, quotas: [...region.quotas], caveFloors: [...region.caveFloors] };
}

export function unpackRegion(packed: PackedRegion): Region {
	return { ...packed, quotas: new Map(packed.quotas), caveFloors: new Map(packed.caveFloors) };
}
