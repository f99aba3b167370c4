// Tries one structure at one spot, against every part of its rule.
import { isSame } from "../../core/Equality";
import { contains, grow, union } from "../../core/Rect";
import { gapBetween, gapToBox, radiusOf } from "../../grid/Boxes";
import { directionOf, distanceBetween, randomDirection, type CurvePoint } from "../../grid/Curves";
import { apronFor, WIDEST_SIDE } from "../../grid/Earthworks";
import type { Rng } from "../../noise/Rng";
import type { StructureRule } from "../../recipe/Structures";
import type { Road } from "../Items";
import { isOverCave, nearestRoadPoint, type Country, type Fault, type Footing, type Placed } from "./Country";
import { boundsOf, createLayout, squareAround } from "./Layout";
import {
	deepestPad,
	findRoughFault,
	findSpots,
	halvesOf,
	hasPad,
	hilltopHeight,
	levelPad,
	STEEP,
	type Spot,
} from "./Siting";
import { findTarget, planTrail, TRAIL_ROOM, type Earlier } from "./Trails";
import { addWay } from "./WayFeatures";

/** One rule, and what it is placed among. */
export interface Placing {
	readonly country: Country;
	readonly rule: StructureRule;
	readonly earlier: Earlier;
	/** The greatest spacing of this rule and those before it. */
	readonly widestSpacing: number;
	/** What its `from` measures from. */
	readonly origins?: readonly CurvePoint[];
}

/** Studs past its rim within which a structure turns to a road. */
const ROAD_IN_VIEW = 150;
export const NO_TARGET = "there is no road, site or earlier structure near enough for a trail";
export const NO_TRAIL = "no trail can be walked from there";
const OUT_OF_HEIGHTS = "there is too little ground at its heights";
const CROWDED = "other structures leave no room at that spacing";

/** The most studs from a pad to what its trail joins. Those of a density are shorter, as each region must plan all that could reach it. */
export function trailReachOf({ density }: StructureRule): number {
	return density !== undefined ? 500 : 1500;
}

/** Studs from a structure's middle within which it may draw. */
export function reachOf({ recipe }: Country, rule: StructureRule): number {
	const radius = radiusOf(halvesOf(rule));
	const trail = rule.trail ? trailReachOf(rule) + 1.5 * TRAIL_ROOM + radius : math.abs(rule.along?.offset ?? 0);
	return radius + apronFor(recipe.cellSize) + WIDEST_SIDE + trail;
}

/** Over a tunnel counts too, as the styles that draw none leave it open to the sky. */
function isOnRoad(pad: Footing, apron: number, { points, style }: Road): boolean {
	const berth = style!.bed + apron;
	return points.some((point) => gapToBox(pad, point) < berth);
}

function isTooNear(a: CurvePoint & { rule: StructureRule }, b: Placed): boolean {
	return distanceBetween(a, b) < math.max(a.rule.spacing ?? 0, b.rule.spacing ?? 0, 1);
}

/** Whether two structures, or one and the other's trail, cannot both be there. */
export function clashes({ recipe }: Country, a: Placed, b: Placed): boolean {
	if (isTooNear(a, b)) return true;
	const apron = apronFor(recipe.cellSize);
	return (
		hasPad(a.rule) &&
		hasPad(b.rule) &&
		(gapBetween(a, b) < 2 * apron ||
			a.layout.roads.some((road) => isOnRoad(b, apron, road)) ||
			b.layout.roads.some((road) => isOnRoad(a, apron, road)))
	);
}

/** The parts of a rule that need only a place. */
export function findPlaceFault(
	{ country, rule, origins, earlier, widestSpacing }: Placing,
	place: CurvePoint,
): Fault | undefined {
	const { recipe, bounds, landscapeAt } = country;
	const { x, z } = place;
	const margin = hasPad(rule) ? radiusOf(halvesOf(rule)) + apronFor(recipe.cellSize) + recipe.cellSize : 0;
	if (!contains(grow(bounds, -margin), x, z)) return "the map's edge is in the way";
	if (origins) {
		const distance = origins.reduce((least, origin) => math.min(least, distanceBetween(origin, place)), math.huge);
		const [least, most] = rule.from!.range;
		if (distance < least || distance > most) return "there is too little suitable ground in its range";
	}
	// Landscapes' borders are frayed by about this much.
	for (const east of rule.landscapes ? [0, -30, 30] : [])
		for (const south of [0, -30, 30])
			if (!rule.landscapes!.includes(landscapeAt(x + east, z + south)!))
				return "there is too little of its landscapes";
	const own = { x, z, rule };
	return earlier(squareAround(place, widestSpacing + 1)).some((other) => isTooNear(own, other)) ? CROWDED : undefined;
}

function findObstacle({ country, rule, earlier }: Placing, placed: Placed): Fault | undefined {
	const apron = apronFor(country.recipe.cellSize);
	const near = squareAround(placed, radiusOf(placed) + 2 * apron + WIDEST_SIDE);
	if (earlier(near).some((other) => clashes(country, placed, other))) return CROWDED;
	const { roads, sites, houses, caves } = country.surroundingsOf(near);
	// One that stands along a road comes as near to that as its offset says.
	const isOwn = (road: Road): boolean =>
		rule.along !== undefined && road.style === country.roadNamed(rule.along.road)!.style;
	if (roads.some((road) => !isOwn(road) && isOnRoad(placed, apron, road))) return "a road is in the way";
	const isInVillage =
		houses.some((house) => gapBetween(placed, house) < apron + 4) ||
		(!rule.at && !rule.along && sites.some((site) => gapToBox(placed, site) < site.radius));
	if (isInVillage) return "a village is in the way";
	return isOverCave(caves, placed, apron) ? "a cave is in the way" : undefined;
}

export function createPlaced(
	{ recipe }: Country,
	rule: StructureRule,
	pad: Footing,
	isInCave = rule.on === "cave",
): Placed {
	const { name, size, at } = rule;
	const { x, y, z, facing } = pad;
	const layout = createLayout();
	layout.buildings.push({ x, y, z, facing, name, isStructure: true, isInCave });
	layout.features.push({ kind: "structure", name: at && name, x, y, z, facing, rule: name, size });
	return { ...pad, rule, layout, bounds: squareAround(pad, radiusOf(pad) + apronFor(recipe.cellSize) + WIDEST_SIDE) };
}

/** With `mayLackTrail`, a structure that can have none is placed without, and its layout says why. */
export function placeOn(placing: Placing, spot: Spot, rng: Rng, mayLackTrail = false): Placed | Fault {
	const { country, rule, earlier } = placing;
	const { on, heights } = rule;
	const halves = halvesOf(rule);
	const radius = radiusOf(halves);
	const isOutOfHeights = (y: number, slack = 0): boolean =>
		heights !== undefined && (y < heights[0] - slack || y > heights[1] + slack);
	if (heights && isOutOfHeights(spot.y ?? country.rough(spot.x, spot.z, 0)[0], deepestPad(rule)))
		return OUT_OF_HEIGHTS;
	const early =
		findPlaceFault(placing, spot) ?? (spot.y === undefined ? findRoughFault(country, rule, spot) : undefined);
	if (early !== undefined) return early;
	if (!hasPad(rule))
		return isOutOfHeights(spot.y!)
			? OUT_OF_HEIGHTS
			: createPlaced(country, rule, { ...halves, x: spot.x, y: spot.y!, z: spot.z, facing: spot.facing! });

	const wantsTrail = rule.trail === true && !rule.along;
	const target = wantsTrail ? findTarget(country, earlier, spot, radius, trailReachOf(rule)) : undefined;
	if (wantsTrail && !target && !mayLackTrail) return NO_TARGET;
	const inView = radius + ROAD_IN_VIEW;
	const faced = spot.facing
		? undefined
		: (target ?? nearestRoadPoint(country.surroundingsOf(squareAround(spot, inView)).roads, spot, inView));
	const [anyX, anyZ] = randomDirection(rng);
	const anyWay = rule.at ? { x: 0, z: -1 } : { x: anyX, z: anyZ };
	const isAstride = faced !== undefined && distanceBetween(faced, spot) < 1;
	const box = {
		...halves,
		x: spot.x,
		z: spot.z,
		facing: spot.facing ?? (faced && !isAstride ? directionOf(spot, faced) : anyWay),
	};
	const levelled = levelPad(country, box, on === "hilltop" ? { ...spot, lowest: hilltopHeight(country, box) } : spot);
	if (typeIs(levelled, "string")) return levelled;
	const { y, earthwork } = levelled;
	if (earthwork > deepestPad(rule) && (spot.y === undefined || rule.along)) return STEEP;
	if (isOutOfHeights(y)) return OUT_OF_HEIGHTS;

	const placed = createPlaced(country, rule, { ...box, y });
	const obstacle = findObstacle(placing, placed);
	if (obstacle !== undefined) return obstacle;
	const apron = apronFor(country.recipe.cellSize);
	placed.layout.platforms.push({ ...box, y, apron, skirt: math.clamp(earthwork / 0.35, 12, WIDEST_SIDE) });
	if (!wantsTrail) return placed;
	const trail = target && planTrail(country, earlier, placed, on === "shore", target);
	const bounds = trail && union(placed.bounds, boundsOf(trail.points, trail.style!.bed + WIDEST_SIDE));
	const reach = squareAround(placed, reachOf(country, rule));
	if (!bounds || !isSame(union(bounds, reach), reach)) {
		const fault = target ? NO_TRAIL : NO_TARGET;
		placed.layout.warnings.push(
			`The structure "${rule.name}" at ${math.round(box.x)}, ${math.round(box.z)} has no trail: ${fault}.`,
		);
		return mayLackTrail ? placed : fault;
	}
	addWay(placed.layout, trail);
	return { ...placed, bounds };
}

/** Tries the spots that the rule's kind of ground has near a place. */
export function placeNear(placing: Placing, place: CurvePoint, rng: Rng, mayLackTrail = false): Placed | Fault {
	const spots = findSpots(placing.country, placing.rule, place);
	placing.country.pace();
	if (typeIs(spots, "string")) return spots;
	let result: Placed | Fault = CROWDED;
	for (const spot of spots) {
		result = placeOn(placing, spot, rng, mayLackTrail);
		if (!typeIs(result, "string")) break;
	}
	return result;
}
