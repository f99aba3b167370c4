//!native
//!optimize 2
// Plans a country road, a lane or a trail: its line over the ground, its bridges, and its heights. Places are studs.
import type { Pace } from "../../core/Pace";
import { Corridor } from "../../grid/Corridor";
import { distanceBetween, pointBetween, respace, smoothCurve, type CurvePoint } from "../../grid/Curves";
import { reachOf } from "../../grid/Earthworks";
import { balancedHeights, envelope, type Link } from "../../grid/Envelopes";
import { lerp } from "../../grid/Field";
import { PointIndex } from "../../grid/PointIndex";
import { surfaceIndex, type Recipe } from "../../recipe/Recipe";
import type { GroundPoint, Road, RoadStyle } from "../Items";
import type { Junctions } from "./Junctions";
import { DRY, type Probe } from "./Probe";

export interface WayKind {
	readonly style: RoadStyle;
	/** Rise over run that it stays under if it can, and that it never passes. */
	readonly grade: number;
	readonly steepest: number;
	/** The most studs that it lies above or below the land, and that it spans. */
	readonly deepest: number;
	readonly longestBridge: number;
	/** Studs that its sides reach where it lies on the land. */
	readonly slack: number;
}

/** What a way has to heed. */
export interface WayLand {
	readonly probe: Probe;
	/** The cost of each stud at a place, in studs of level way. It is infinite where no way may go. */
	readonly tollAt: (x: number, z: number) => number;
	readonly junctions: Junctions;
	/** As the junctions' `pinsAt`, for whatever else a way has to be level with. */
	readonly pinsAt?: (x: number, z: number, pin: (y: number, studs: number) => void) => void;
	/** True where a way should lie on the ground, as in a village. */
	readonly isBuiltUp?: (x: number, z: number) => boolean;
}

/** An end of a way. From `lead`, if it has one, the way comes to it straight and level. */
export interface Port extends GroundPoint {
	readonly lead?: CurvePoint;
}

/** Studs between a way's points. */
export const POINT_SPACING = 6;
/** Studs from the water to a bridge's deck, and to a way beside it. */
const CLEARANCE = 3;
const FREEBOARD = 1.2;
/** Studs by which a way may miss the height of what it meets. */
const TOLERANCE = 0.3;
/** For one try after another: what the cost of moving earth is multiplied by, and how near to its steepest a way is planned. */
// prettier-ignore
const TRIES = [[1, 0], [6, 0.4], [25, 1]];
/** The most studs that a way lies off the ground where that is built up. */
const BUILT_UP_EARTHWORK = 7;
/** The cost of each stud over or beside water, and where a deck and another way would meet. */
const BRIDGE_COST = 5;
const DECK_COST = 60;
/** Studs that a deck reaches onto the land. */
const ABUTMENT = 3 * POINT_SPACING;

export function styleOf(recipe: Recipe, halfWidth: number, surface: string): RoadStyle {
	return {
		halfWidth,
		bed: math.max(halfWidth, 0.6 * recipe.cellSize) + math.max(recipe.cellSize, 4),
		surface: surfaceIndex(recipe, surface) ?? surfaceIndex(recipe, "road") ?? 0,
	};
}

/** The first and last point of each bridge, whose ends are on dry ground. */
function findSpans(isWet: boolean[]): [number, number][] {
	const spans: [number, number][] = [];
	isWet.forEach((isOverWater, index) => {
		if (!isOverWater) return;
		const previous: [number, number] | undefined = spans[spans.size() - 1];
		const last = math.min(index + 2, isWet.size() - 1);
		if (previous !== undefined && previous[1] >= index - 4) previous[1] = last;
		else spans.push([math.max(index - 2, 0), last]);
	});
	return spans;
}

/** Points that are near each other, as on a hairpin, may differ by no more than the grade. */
function linkPoints(line: CurvePoint[], near: number, pace: Pace): Link[][] {
	const index = new PointIndex<CurvePoint & { to: number }>(2 * near);
	line.forEach(({ x, z }, to) => index.add({ x, z, to }));
	return line.map(({ x, z }, own) => {
		const links: Link[] = [];
		index.forEachNear(x, z, near, ({ to }, studs) => links.push({ to, studs }));
		if (own % 64 === 0) pace();
		return links;
	});
}

/** Gives a line its bridges and heights, unless its grade leaves no way to meet the water and the pins. */
export function gradeWay(kind: WayKind, curve: CurvePoint[], land: WayLand, pace: Pace): Road | undefined {
	const { style, steepest } = kind;
	const line = respace(curve, POINT_SPACING, pointBetween);
	if (line.size() < 2) return undefined;
	const ground: number[] = [];
	const floors: number[] = [];
	const ceilings = line.map(() => math.huge);
	const isBridge = line.map(() => false);
	const levels = line.map(({ x, z }, index) => {
		const [height, near] = land.probe(x, z, style.bed + 6);
		ground.push(height);
		floors.push(near + FREEBOARD);
		if (index % 16 === 0) pace();
		return near > DRY ? land.probe(x, z, style.halfWidth)[1] : DRY;
	});
	const spans = findSpans(levels.map((level) => level > DRY));
	const isDeck = line.map(() => false);
	for (const [first, last] of spans) {
		if (distanceBetween(line[first], line[last]) > kind.longestBridge) return undefined;
		const level = math.max(...levels.move(first, last, 0, []));
		for (const index of $range(first, last)) {
			line[index] = pointBetween(line[first], line[last], (index - first) / (last - first));
			isDeck[index] = true;
			isBridge[index] = index > first && index < last;
			floors[index] = math.max(floors[index], level + CLEARANCE);
			// A bridge's points have no ground, so they take the height of the last that had.
			if (isBridge[index]) ground[index] = ground[first];
		}
	}
	if (line.some(({ x, z }, index) => land.junctions.isAtDeck(land.probe, x, z, style.halfWidth + 1, isDeck[index])))
		return undefined;
	line.forEach(({ x, z }, index) => {
		const pin = (y: number, studs: number): void => {
			floors[index] = math.max(floors[index], y - steepest * studs);
			ceilings[index] = math.min(ceilings[index], y + steepest * studs);
		};
		if (floors[index] === DRY && land.isBuiltUp?.(x, z)) pin(ground[index], BUILT_UP_EARTHWORK / steepest);
		land.junctions.pinsAt(land.probe, x, z, pin);
		land.pinsAt?.(x, z, pin);
	});
	const links = linkPoints(line, 1.6 * style.bed, pace);
	const lowest = envelope(floors, links, steepest, -1, pace);
	const highest = envelope(ceilings, links, steepest, 1, pace);
	if (lowest.some((y, index) => y > highest[index] + TOLERANCE)) return undefined;
	const heights = balancedHeights(ground, links, kind.grade, pace).map((y, index) =>
		math.min(math.max(y, lowest[index]), highest[index]),
	);
	for (const [first, last] of spans)
		for (const index of $range(first, last))
			heights[index] = lerp(heights[first], heights[last], (index - first) / (last - first));
	if (heights.some((y, index) => !isBridge[index] && math.abs(y - ground[index]) > kind.deepest)) return undefined;
	const points = line.map(({ x, z }, index) => ({
		x,
		y: heights[index],
		z,
		isBridge: isBridge[index],
		reach: reachOf(style.bed, kind.slack, math.abs(heights[index] - ground[index])),
	}));
	return { points, style };
}

/** The cheapest line from one port to another. `thrift` multiplies the cost of moving earth. */
function findLine(
	{ grade }: WayKind,
	corridor: Corridor,
	[from, to]: [Port, Port],
	land: WayLand,
	thrift: number,
	pace: Pace,
): CurvePoint[] | undefined {
	const { count, spacing, start, goal } = corridor;
	// Each node's ground, and its toll plus 1. A toll of 0 is yet to be looked up.
	const known = buffer.create(8 * count);
	function tollOf(node: number): number {
		if (buffer.readf32(known, 8 * node + 4) > 0) return buffer.readf32(known, 8 * node + 4);
		const [x, z] = corridor.placeOf(node);
		let toll = node === start || node === goal ? 1 : 1 + land.tollAt(x, z);
		if (toll < math.huge) {
			const [height, level] = land.probe(x, z, 0.72 * spacing);
			buffer.writef32(known, 8 * node, node === goal ? to.y : math.max(height, level + CLEARANCE));
			if (level > DRY) toll += BRIDGE_COST;
			if (land.junctions.isAtDeck(land.probe, x, z, 0.5 * spacing + ABUTMENT, level > DRY)) toll += DECK_COST;
		}
		buffer.writef32(known, 8 * node + 4, toll);
		return toll;
	}
	return corridor.search(
		from.y,
		(_, via, node, studs, y) => {
			const toll = (tollOf(via) + tollOf(node)) / 2;
			if (toll === math.huge) return $tuple(toll, y);
			const ground = buffer.readf32(known, 8 * node);
			const rise = math.clamp(ground - y, -grade * studs, grade * studs);
			const steepness = rise / (grade * studs);
			const moved = math.max(
				math.abs(ground - y - rise),
				math.abs(buffer.readf32(known, 8 * via) - y - rise / 2) - grade * spacing,
			);
			const digging = thrift * moved * (0.12 + 0.012 * math.min(moved, 30));
			return $tuple(studs * (toll + 0.6 * steepness * steepness + digging), y + rise);
		},
		3,
		pace,
	);
}

/** A way between two ports, searched for on nodes `spacing` studs apart, and within `room` studs of an axis or the straight line. */
export function planWay(
	kind: WayKind,
	ports: [Port, Port],
	{ spacing, room, axis }: { spacing: number; room: number; axis?: CurvePoint[] },
	land: WayLand,
	pace: Pace,
): Road | undefined {
	const [from, to] = ports;
	const corridor = new Corridor(from, to, spacing, room, axis);
	const pinsAt: WayLand["pinsAt"] = (x, z, pin) => {
		land.pinsAt?.(x, z, pin);
		for (const port of ports) {
			const { lead = port } = port;
			const out = distanceBetween(lead, { x, z }) - distanceBetween(lead, port) / 2;
			if (out < 2 * POINT_SPACING) pin(port.y, math.max(out, 0));
		}
	};
	for (const [thrift, steepness] of TRIES) {
		const way = findLine(
			{ ...kind, grade: lerp(kind.grade, kind.steepest, 0.75 * steepness) },
			corridor,
			ports,
			land,
			thrift,
			pace,
		);
		if (!way) return undefined;
		const corners = [from.lead ?? from, from, ...way.move(1, way.size() - 2, 0, []), to, to.lead ?? to].map(
			({ x, z }) => ({ x, z }),
		);
		const curve = respace(corners, corridor.spacing / 3, pointBetween);
		smoothCurve(curve, 7);
		const steepened = steepness > 0 ? { ...kind, grade: kind.steepest } : kind;
		// In the end a cutting through a village is better than no road.
		const road =
			gradeWay(steepened, curve, { ...land, pinsAt }, pace) ??
			(steepness === 1 && land.isBuiltUp
				? gradeWay(steepened, curve, { ...land, pinsAt, isBuiltUp: undefined }, pace)
				: undefined);
		if (road) return road;
	}
	return undefined;
}
