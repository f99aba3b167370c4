import type { Recipe, World, WorldMap } from "../../skerry";

export interface Island {
	readonly world: World;
	readonly map: WorldMap;
}

let grown: Island | undefined;

export function publishIsland(island: Island): void {
	grown = island;
}

/** For your own server scripts. Yields until GenTerrain has built its map. */
export function waitForIsland(): Island {
	while (!grown) task.wait();
	return grown;
}

/** The most cells on a side of a world that is generated and built whole. */
const LARGEST_WHOLE = 2048;

/** True for an endless world, or a mainland so large that it too exists only around the players. */
export function isStreamed({ size }: Recipe): boolean {
	return size === "endless" || size > LARGEST_WHOLE;
}

/** Where players start in such a world. */
export function middleOf({ recipe, origin, bounds }: World): Vector3 {
	return recipe.size === "endless" ? origin : new Vector3(bounds.CFrame.X, origin.Y, bounds.CFrame.Z);
}
