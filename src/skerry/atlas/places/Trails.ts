//!native
//!optimize 2
import { contains, grow, type Rect } from "../../core/Rect";
import { gapToBox, offsetFrom, outOfBox, radiusOf } from "../../grid/Boxes";
import { distanceBetween, type CurvePoint } from "../../grid/Curves";
import { apronFor } from "../../grid/Earthworks";
import { lerp, smoothstep } from "../../grid/Field";
import { PointIndex } from "../../grid/PointIndex";
import type { Recipe } from "../../recipe/Recipe";
import type { Road } from "../Items";
import { CAVE_BERTH, caveToll, nearestRoadPoint, type Country, type Footing, type Placed } from "./Country";
import { Junctions } from "./Junctions";
import { boundsOf, squareAround } from "./Layout";
import type { Probe } from "./Probe";
import { hasPad, HILLTOP_STUDS } from "./Siting";
import { gradeWay, planWay, styleOf, type Port, type WayKind, type WayLand } from "./Ways";

/** The structures that were placed before one, and that may touch some studs. */
export type Earlier = (studs: Rect) => Placed[];

/** The most studs to each side of the straight line that a trail strays, and that its sides add to that. */
export const TRAIL_ROOM = 240;
/** Studs between the nodes that a trail is searched for on. */
const NODE_STUDS = 14;
/** Studs, which are more than a trail ever drops near a pad. */
const FAR_BELOW = 1000;

function trailKind(recipe: Recipe, halfWidth = 3.5): WayKind {
	return {
		style: styleOf(recipe, halfWidth, "road"),
		grade: 0.26,
		steepest: 0.38,
		deepest: 22,
		longestBridge: 200,
		slack: 12,
	};
}

/** Where a trail leaves a pad: by its front, or with `way` 1, 2 or 3 by the side that many quarter turns from that. */
function portOf(recipe: Recipe, pad: Footing, way: number): Port {
	const [right, ahead] = [[0, 1, 0, -1][way], [1, 0, -1, 0][way]];
	const out = apronFor(recipe.cellSize) + trailKind(recipe).style.bed + 4;
	const at = (studs: number): CurvePoint => offsetFrom(pad, right * (pad.halfX + studs), ahead * (pad.halfZ + studs));
	return { ...at(out), y: pad.y, lead: at(0) };
}

/** The nearest place within `reach` of a pad's rim where a trail can join a road, another trail or a structure. */
export function findTarget(
	country: Country,
	earlier: Earlier,
	from: CurvePoint,
	radius: number,
	reach: number,
): Port | undefined {
	// Looking further means planning more of the world.
	for (const studs of [250, 600, reach]) {
		const within = radius + math.min(studs, reach);
		const near = squareAround(from, within);
		let target: Port | undefined = nearestRoadPoint(country.surroundingsOf(near).roads, from, within);
		for (const other of earlier(near)) {
			if (!hasPad(other.rule)) continue;
			const doors = (other.rule.on === "shore" ? [1, 2, 3] : [0, 1, 2, 3]).map((way) =>
				portOf(country.recipe, other, way),
			);
			const fork = nearestRoadPoint(other.layout.roads, from, within);
			const isOnPad = fork && gapToBox(other, fork) < 30;
			for (const each of fork && !isOnPad ? [fork, ...doors] : doors)
				if (distanceBetween(each, from) < (target ? distanceBetween(target, from) : within)) target = each;
		}
		if (target || studs >= reach) return target;
	}
	return undefined;
}

function landFor(
	country: Country,
	earlier: Earlier,
	pad: Placed,
	target: CurvePoint,
	room: number,
): WayLand & { pads: Footing[] } {
	const { recipe, bounds } = country;
	const near = boundsOf([pad, target], 1.5 * room + radiusOf(pad));
	const { roads, houses, caves } = country.surroundingsOf(near);
	const junctions = new Junctions();
	const pads = [pad];
	for (const road of roads) junctions.add(road);
	for (const other of earlier(near)) {
		if (hasPad(other.rule)) pads.push(other);
		for (const road of other.layout.roads) junctions.add(road);
	}
	const homes = new PointIndex<Footing>(96);
	for (const house of houses) homes.add(house);
	const overCaves = caveToll(caves, country.probe, CAVE_BERTH, 12);
	const apron = apronFor(recipe.cellSize);
	const { style, steepest } = trailKind(recipe);
	const { bed } = style;
	const inside = grow(bounds, -bed);
	// The ground as the pads' skirts leave it.
	const probe: Probe = (x, z, reach) => {
		const [natural, water] = country.probe(x, z, reach);
		let height = natural;
		for (const { layout } of pads)
			for (const each of layout.platforms)
				height = lerp(
					each.y,
					height,
					smoothstep(apron, apron + each.skirt, outOfBox(each, x - each.x, z - each.z)),
				);
		return $tuple(height, water);
	};
	return {
		probe,
		junctions,
		pads: [...pads, ...houses],
		tollAt: (x, z) => {
			let isBarred = !contains(inside, x, z) || pads.some((each) => gapToBox(each, { x, z }) < apron + bed);
			homes.forEachNear(x, z, 40, (house) => (isBarred ||= gapToBox(house, { x, z }) < bed + 2));
			if (isBarred) return math.huge;
			return overCaves(x, z) + (junctions.nearest(x, z, 14)[0] ? 2 : 0);
		},
		pinsAt: (x, z, pin) => {
			for (const each of pads) {
				const gap = gapToBox(each, { x, z });
				if (gap < apron + bed + 6) pin(each.y, math.max(gap - apron - 3, 0));
				// It may lie any way under a hilltop, and never over it.
				if (
					each.rule.on === "hilltop" &&
					distanceBetween(each, { x, z }) < radiusOf(each) + HILLTOP_STUDS + bed + 12
				)
					pin(each.y - FAR_BELOW, FAR_BELOW / steepest);
			}
		},
	};
}

/** A trail from a pad's door, which is at its back if its front is on the water. */
export function planTrail(
	country: Country,
	earlier: Earlier,
	pad: Placed,
	isOnShore: boolean,
	target: Port,
): Road | undefined {
	const { recipe, pace } = country;
	const door = portOf(recipe, pad, isOnShore ? 2 : 0);
	const room = math.clamp(0.45 * distanceBetween(door, target), 60 + radiusOf(pad), TRAIL_ROOM + radiusOf(pad));
	const land = landFor(country, earlier, pad, target, room);
	const kind = trailKind(recipe);
	const isNextDoor = distanceBetween(door.lead!, target) < distanceBetween(door.lead!, door) + 2 * NODE_STUDS;
	const trail = isNextDoor
		? gradeWay(kind, [door.lead!, target.lead ?? target], land, pace)
		: planWay(kind, [door, target], { spacing: NODE_STUDS, room }, land, pace);
	const isClear = trail?.points.every(
		(point, index, all) =>
			index < 2 || index > all.size() - 4 || land.pads.every((each) => gapToBox(each, point) > 4),
	);
	return isClear ? trail : undefined;
}

/** A level drive from a pad's front to the edge of the road that it stands by. */
export function planDrive({ recipe }: Country, pad: Footing, studs: number, surface: number): Road {
	const style = { ...trailKind(recipe, math.clamp(0.4 * pad.halfX, 3.5, 10)).style, surface };
	const steps = math.max(math.ceil(studs / 6), 1);
	const points = table.create(steps + 1, 0).map((_, step) => ({
		...offsetFrom(pad, 0, pad.halfZ + (studs * step) / steps),
		y: pad.y,
		isBridge: false,
		reach: style.bed + 30,
	}));
	return { points, style };
}
