//!native
//!optimize 2
// A village's streets: a ring round its green, the roads that come to that, and lanes that grow from them along the contours.
import type { Pace } from "../../core/Pace";
import { offsetFrom } from "../../grid/Boxes";
import { directionOf, distanceBetween, smoothCurve, type CurvePoint } from "../../grid/Curves";
import type { Rng } from "../../noise/Rng";
import type { Recipe } from "../../recipe/Recipe";
import type { Road, RoadPoint, RoadStyle } from "../Items";
import type { Layout } from "../places/Layout";
import { compass, DRY } from "../places/Probe";
import { addWay } from "../places/WayFeatures";
import { gradeWay, styleOf, type WayKind, type WayLand } from "../places/Ways";
import { TOWN, VILLAGE, type Green } from "./Greens";

/** All that the parts of a village are laid out with. */
export interface Township {
	readonly recipe: Recipe;
	readonly green: Green;
	/** Its probe is of the true ground, and its junctions have every way in the village. */
	readonly land: WayLand;
	/** The ways that houses may stand along. */
	readonly streets: Road[];
	readonly layout: Layout;
	readonly rng: Rng;
	readonly pace: Pace;
}

/** Studs that a lane grows at a time, and the length of the shortest. */
const STEP = 12;
const SHORTEST = 48;
/** Points of a street between the lanes that branch from it, which leaves room for two rows of houses. */
const BLOCK_POINTS = 12;
/** A lane that comes this near to another street joins it. */
const MEETING = 26;

export function streetStyle({ recipe, green }: Pick<Township, "recipe" | "green">, halfWidth: number): RoadStyle {
	return styleOf(recipe, halfWidth, green.radius >= TOWN ? "street" : "road");
}

export function laneKind(town: Township): WayKind {
	return { style: streetStyle(town, 5), grade: 0.16, steepest: 0.26, deepest: 11, longestBridge: 90, slack: 9 };
}

export function addStreet({ land, streets, layout }: Township, road: Road): void {
	land.junctions.add(road);
	streets.push(road);
	addWay(layout, road);
}

/** The street round the green. */
export function layRing(town: Township): Road {
	const { green, land, layout } = town;
	const style = streetStyle(town, 4.5);
	const ways = compass(math.ceil(green.ring / 4) * 4);
	const points = [...ways, ways[0]].map((facing) => ({
		...offsetFrom({ ...green, facing }, 0, green.ring),
		y: green.y,
		isBridge: false,
		reach: style.bed + 9,
	}));
	const ring = { points, style };
	land.junctions.add(ring);
	layout.roads.push(ring);
	return ring;
}

function turned({ x, z }: CurvePoint, turn: number): CurvePoint {
	return directionOf({ x: turn * z, z: -turn * x }, { x, z });
}

/** Grows a lane until the village ends or something stops it. With `isRound` it tends to circle the green. */
function growLane(town: Township, start: CurvePoint, heading: CurvePoint, isRound: boolean): boolean {
	const { green, land, rng, pace } = town;
	const line: CurvePoint[] = [{ x: start.x, z: start.z }];
	const furthest = green.radius * rng(0.88, 1);
	const longest = isRound ? rng(90, 260) : math.huge;
	let [y] = land.probe(start.x, start.z, 0);
	let wish = rng(-0.12, 0.12);
	while (STEP * line.size() < longest) {
		const last = line[line.size() - 1];
		const outward = directionOf(green, last);
		// How much a turn to the right would take it outward.
		const swing = heading.x * outward.z - heading.z * outward.x;
		const away = heading.x * outward.x + heading.z * outward.z;
		wish = 0.75 * wish + rng(-0.07, 0.07);
		const wanted = wish + (isRound ? -0.3 * away * math.sign(swing) : 0.15 * swing);
		let best: { point: CurvePoint; heading: CurvePoint; y: number } | undefined;
		let least = math.huge;
		for (const turn of line.size() < 3 ? [0] : [0, -0.1, 0.1, -0.22, 0.22]) {
			const facing = turned(heading, turn);
			const point = offsetFrom({ ...last, facing }, 0, STEP);
			const [height, water] = land.probe(point.x, point.z, 0);
			const slope = math.abs(height - y) / STEP;
			const cost =
				water > DRY || slope > 0.45 ? math.huge : math.abs(turn - wanted) + 1.6 * math.max(slope - 0.04, 0);
			if (cost < least) [best, least] = [{ point, heading: facing, y: height }, cost];
		}
		if (!best || distanceBetween(best.point, green) > furthest) break;
		const { x, z } = best.point;
		if (land.probe(x, z, 20)[1] > DRY || (line.size() > 2 && land.tollAt(x, z) > 0)) break;
		line.push(best.point);
		[heading, y] = [best.heading, best.y];
		const [met] = line.size() > 4 ? land.junctions.nearest(x, z, MEETING) : [];
		if (!met) continue;
		if (!met.isBridge && math.abs(met.y - y) < 0.2 * MEETING) line.push({ x: met.x, z: met.z });
		break;
	}
	if (STEP * (line.size() - 1) < SHORTEST) return false;
	smoothCurve(line, 2);
	const lane = gradeWay(laneKind(town), line, land, pace);
	if (lane) addStreet(town, lane);
	return lane !== undefined;
}

/** Lanes from the ring, in the widest gaps between the streets that leave it. */
function growSpokes(town: Township, count: number): void {
	const { green, streets, rng } = town;
	const taken: CurvePoint[] = [];
	for (const { points } of streets)
		for (const tip of [points[0], points[points.size() - 1]])
			if (distanceBetween(tip, green) < green.ring + 2) taken.push(directionOf(green, tip));
	let spokes = taken.size();
	const ways = compass(24).map((way) => turned(way, rng(-0.08, 0.08)));
	const gapOf = (way: CurvePoint): number =>
		taken.reduce((least, other) => math.min(least, distanceBetween(way, other)), 2);
	while (spokes < count) {
		const facing = ways.reduce((best, way) => (gapOf(way) > gapOf(best) ? way : best));
		if (gapOf(facing) < 0.8) return;
		taken.push(facing);
		if (growLane(town, offsetFrom({ ...green, facing }, 0, green.ring), facing, false)) spokes += 1;
	}
}

export function headingAt(points: readonly RoadPoint[], index: number): CurvePoint {
	return directionOf(points[math.max(index - 1, 0)], points[math.min(index + 1, points.size() - 1)]);
}

export function growLanes(town: Township): void {
	const { green, land, streets, rng, pace } = town;
	growSpokes(town, green.radius >= TOWN ? 5 : green.radius >= VILLAGE ? 4 : 3);
	// The list grows as it is gone through, so lanes branch from lanes too, where there is room.
	for (let street = 0; street < streets.size() && green.radius >= VILLAGE; street++) {
		const { points } = streets[street];
		for (
			let index = math.floor(rng(5, BLOCK_POINTS));
			index < points.size();
			index += math.floor(rng(0.8, 1.2) * BLOCK_POINTS)
		) {
			const point = points[index];
			const along = { ...point, facing: headingAt(points, index) };
			const out = distanceBetween(point, green);
			for (const side of point.isBridge || out < green.ring + 50 || out > green.radius - 25 ? [] : [-1, 1]) {
				const ahead = offsetFrom(along, 62 * side, 0);
				if (land.junctions.nearest(ahead.x, ahead.z, 42)[0]) continue;
				growLane(town, point, turned(directionOf(point, ahead), rng(-0.2, 0.2)), true);
			}
			pace();
		}
	}
}
