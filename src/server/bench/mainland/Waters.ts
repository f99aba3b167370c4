//!native
//!optimize 2
// Measures the rivers and lakes of endless mainlands.
import type { Feature, World } from "../../../skerry";
import { modelOf } from "../../../skerry/api/Arguments";
import { contains, rectOf } from "../../../skerry/core/Rect";
import { NO_WATER } from "../../../skerry/stages/shared/LayerList";
import type { Region } from "../../../skerry/stages/shared/Region";

export interface Tally {
	/** Wet cells whose water stands over a dry neighbour's ground. */
	spilling: number;
	/** Cells that two regions both have, with other ground or water in each. */
	steps: number;
	/** Cells above the sea, and those of them that are under fresh water. */
	land: number;
	fresh: number;
}

export function emptyTally(): Tally {
	return { spilling: 0, steps: 0, land: 0, fresh: 0 };
}

function countSpills({ width, height, water }: Region): number {
	let count = 0;
	for (const z of $range(1, width - 2)) {
		for (const at of $range(4 * (z * width + 1), 4 * (z * width + width - 2), 4)) {
			const level = buffer.readf32(water, at);
			if (level <= math.max(buffer.readf32(height, at), 0)) continue;
			const isLowAndDry = (step: number): boolean => {
				const ground = buffer.readf32(height, at + step);
				return ground >= math.max(buffer.readf32(water, at + step), 0) && ground < level;
			};
			if ([-4, 4, -4 * width, 4 * width].some(isLowAndDry)) count += 1;
		}
	}
	return count;
}

function countSteps(region: Region, other: Region): number {
	const theirs = rectOf(other);
	let count = 0;
	for (const z of $range(region.z0, region.z0 + region.width - 1)) {
		for (const x of $range(region.x0, region.x0 + region.width - 1)) {
			if (!contains(theirs, x, z)) continue;
			const [here, there] = [region, other].map(({ x0, z0, width }) => 4 * ((z - z0) * width + x - x0));
			const differs = (layer: "height" | "water"): boolean =>
				buffer.readu32(region[layer], here) !== buffer.readu32(other[layer], there);
			if (differs("height") || differs("water")) count += 1;
		}
	}
	return count;
}

function regionAt(world: World, x: number, z: number): Region {
	const { regions, coordinates } = modelOf(world);
	world.load({ x, z, radius: 0 });
	const [cellX, cellZ] = coordinates.cellAt(x, z);
	return regions.find(cellX, cellZ)!;
}

/** Looks for faults in the region at a place, and along its border with the ones to the east and south. */
export function inspect(world: World, { X, Z }: Vector3, tally: Tally): void {
	const region = regionAt(world, X, Z);
	const side = world.recipe.regionSize! * world.recipe.cellSize;
	tally.spilling += countSpills(region);
	tally.steps += countSteps(region, regionAt(world, X + side, Z)) + countSteps(region, regionAt(world, X, Z + side));
}

/** Counts the land and water of the regions at some places: all of it, or that of one landscape. */
export function countWater(world: World, places: Vector3[], tally: Tally, landscape?: string): void {
	const wanted = world.recipe.landscapes!.findIndex(({ name }) => name === landscape);
	for (const { X, Z } of places) {
		const region = regionAt(world, X, Z);
		tally.spilling += countSpills(region);
		for (const cell of $range(0, region.width * region.width - 1)) {
			const ground = buffer.readf32(region.height, 4 * cell);
			const level = buffer.readf32(region.water, 4 * cell);
			if (ground < 0 && level === NO_WATER) continue;
			if (wanted >= 0 && buffer.readu8(region.landscape!, cell) !== wanted) continue;
			tally.land += 1;
			if (level > ground) tally.fresh += 1;
		}
	}
}

export function lengthOf({ path }: Feature): number {
	return path!.reduce((sum, point, index) => sum + point.sub(path![math.max(index - 1, 0)]).Magnitude, 0);
}

export function climbs({ path }: Feature): boolean {
	return path!.some((point, index) => index > 0 && point.Y > path![index - 1].Y + 1e-3);
}

/** True unless its water, on the true cells, runs on without climbing to the sea, a lake or out of sight. */
export function endsDry(world: World, { position, radius, path }: Feature): boolean {
	const { cellSize } = world.recipe;
	const sight = 240;
	world.load({ x: position.X, z: position.Z, radius: sight + 2 * cellSize });
	const seen = new Set<string>();
	const open = [[math.round(position.X / cellSize), math.round(position.Z / cellSize), position.Y]];
	for (let step = open.pop(); step; step = open.pop()) {
		const [x, z, above] = step;
		const { water, waterLevel } = world.sample(x * cellSize, z * cellSize)!;
		if (water === undefined || waterLevel! > above + 0.01 || seen.has(`${x} ${z}`)) continue;
		seen.add(`${x} ${z}`);
		const here = new Vector3(x * cellSize, waterLevel, z * cellSize);
		// A level river also runs out of sight upstream, which does not count.
		const isAway = (point: Vector3): boolean => point.sub(here).Magnitude > 2 * radius! + 15;
		const isOutOfSight = math.max(math.abs(here.X - position.X), math.abs(here.Z - position.Z)) > sight;
		if (water !== "river" || (isOutOfSight && path!.every(isAway))) return false;
		if (isOutOfSight) continue;
		open.push([x - 1, z, waterLevel!], [x + 1, z, waterLevel!], [x, z - 1, waterLevel!], [x, z + 1, waterLevel!]);
	}
	return true;
}
