//!native
//!optimize 2
// Where a rule of stable scatter may stand, on the ground as it was generated.
import { findName, keysOf } from "../../core/Names";
import { lengthOf } from "../../grid/Curves";
import { smoothstep } from "../../grid/Field";
import type { Recipe } from "../../recipe/Recipe";
import { caveFloorAt } from "../../stages/shared/CaveFloors";
import { CLEARED, PLOT } from "../../stages/shared/LandUse";
import { LAYER_LIST, readStored, type StoredLayer } from "../../stages/shared/LayerList";
import type { Region } from "../../stages/shared/Region";
import { gradientAt } from "../../stages/shared/Surface";
import { indexIn } from "../Ground";
import { isInClearing, type ScatterRule } from "./Rules";

/** The share of a range, at each end, over which a rule thins out. */
const FADE = 0.15;
/** The most studs of height over which it does so. */
const LONGEST_FADE = 25;
/** Studs from water within which ground is shore. */
const SHORE_REACH = 5;
/** The most studs that shore lies above its water. */
const SHORE_HEIGHT = 3.5;
/** Studs around a structure in a cave that are left free. */
const CAVE_STRUCTURE_RADIUS = 18;
// prettier-ignore
const RING = [[1, 0], [0.7, 0.7], [0, 1], [-0.7, 0.7], [-1, 0], [-0.7, -0.7], [0, -1], [0.7, -0.7]];

/** Reads a layer of a region by the index of a cell. Undefined if it has no layer of that name. */
export function layerReader(
	{ cellSize }: Recipe,
	region: Region,
	typed: string,
): ((cell: number) => number) | undefined {
	const own = findName(typed, keysOf(region.added));
	if (own !== undefined) return (cell) => buffer.readf32(region.added.get(own)!, 4 * cell);
	if (findName(typed, ["slope"]) !== undefined)
		return (cell) =>
			math.deg(math.atan(gradientAt(region, cell % region.width, cell.idiv(region.width), cellSize)));
	for (const [name, { storage, publicName = name }] of LAYER_LIST) {
		if (storage !== undefined && findName(typed, [name, publicName]) !== undefined)
			return (cell) => readStored(region[name as StoredLayer], storage, cell);
	}
	return undefined;
}

/** 1 inside a range, and 0 outside it. An end at 0 or 1 is sharp, as that is where most layers end. */
function within(value: number, [low, high]: [number, number], longestFade: (limit: number) => number): number {
	if (value < low || value > high) return 0;
	const fade = FADE * (high - low);
	const shareAt = (limit: number, inward: number): number => {
		const length = math.min(fade, longestFade(limit));
		return length === 0 || limit === 0 || limit === 1 ? 1 : smoothstep(limit, limit + inward * length, value);
	};
	return shareAt(low, 1) * shareAt(high, -1);
}

/** A layer has no known unit, and the far end of a range may only mean "no limit", so each end's own size limits its fade. */
const layerFade = (limit: number): number => math.max(math.abs(limit) / 4, FADE);

/** Returns a function that says, from 0 to 1, how well a place suits a rule. It takes studs from the world's origin. */
export function createHabitat(recipe: Recipe, region: Region, rule: ScatterRule): (x: number, z: number) => number {
	const { cellSize, seaLevel } = recipe;
	const { width, height, water, landUse } = region;
	const { heights, layer, water: wetness = "dry" } = rule;
	const readLayer = layer && layerReader(recipe, region, layer.name);
	const cellAt = (x: number, z: number): number =>
		indexIn(region, math.floor(x / cellSize + 0.5), math.floor(z / cellSize + 0.5));
	const levelOf = (cell: number): number => math.max(seaLevel, buffer.readf32(water, 4 * cell));
	const isWet = (cell: number): boolean => buffer.readf32(height, 4 * cell) < levelOf(cell);
	// Undergrowth comes right up to a road, and grows between a site's plots.
	const leastTaken = rule.tier === "undergrowth" ? PLOT : CLEARED;
	const isTaken = (x: number, z: number): boolean =>
		(landUse !== undefined && buffer.readu8(landUse, cellAt(x, z)) >= leastTaken) || isInClearing(recipe, x, z);
	const room = rule.tier === "undergrowth" ? 0 : rule.spacing / 2;

	const inCaves = rule.floor === "cave" ? region.buildings.filter(({ isInCave }) => isInCave === true) : [];
	const isBuiltOn = (x: number, z: number): boolean =>
		inCaves.some((each) => lengthOf(each.x * cellSize - x, each.z * cellSize - z) < CAVE_STRUCTURE_RADIUS);

	const suits = (y: number, cell: number): number =>
		(heights ? within(y, heights, () => (wetness === "shore" ? 0 : LONGEST_FADE)) : 1) *
		(layer ? within(readLayer?.(cell) ?? 0, layer.range, layerFade) : 1);

	return (x, z) => {
		const cell = cellAt(x, z);
		if (rule.floor === "cave") {
			const floor = caveFloorAt(region, x, z);
			return floor !== undefined && !isBuiltOn(x, z) ? suits(floor, cell) : 0;
		}
		const ground = buffer.readf32(height, 4 * cell);
		if (isWet(cell) !== (wetness === "under") || isTaken(x, z)) return 0;
		if (gradientAt(region, cell % width, cell.idiv(width), cellSize) > rule.maxGradient) return 0;
		if (wetness === "shore") {
			const reach = math.max(SHORE_REACH, cellSize);
			const isByWater = RING.some(([dx, dz]) => {
				const other = cellAt(x + dx * reach, z + dz * reach);
				return isWet(other) && ground - levelOf(other) < SHORE_HEIGHT;
			});
			if (!isByWater) return 0;
		}
		// A prop has half its spacing to itself.
		for (const [dx, dz] of room > 0 ? RING : []) {
			if (
				isTaken(x + dx * room, z + dz * room) ||
				(wetness === "dry" && isWet(cellAt(x + dx * room, z + dz * room)))
			)
				return 0;
		}
		return suits(ground, cell);
	};
}
