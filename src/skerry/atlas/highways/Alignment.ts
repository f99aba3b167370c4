//!native
//!optimize 2
// The line of a road guide, as seen from above. It starts as the plain curve through the guide's points, and is then bent twice
// by dynamic programming: round ranges and seas, and along valleys.
import type { Pace } from "../../core/Pace";
import { directionOf, distanceBetween, lengthOf, pointBetween, respace, type CurvePoint } from "../../grid/Curves";
import { ROAD_DEFAULTS, type PathGuide } from "../../recipe/Guides";
import type { Landform } from "../planning/Landform";
import { curveAt } from "../planning/Lines";
import type { Scale } from "../planning/Scale";
import { upperEnvelope } from "./GradeLine";

/** Studs between the points of a highway. */
export const HIGHWAY_SPACING = 8;

/** A line, and the indices of the guide's own points in it. */
interface Pinned {
	readonly line: CurvePoint[];
	readonly pins: number[];
}

/** One round of bending. */
interface Bending {
	/** Studs between the stations that are moved aside, and how many steps to each side they may go. */
	readonly spacing: number;
	readonly steps: number;
	/** The ground at a place, and the cost of each stud of road there. `index` is of the line's point that it lies beside. */
	readonly survey: (x: number, z: number, index: number) => LuaTuple<[number, number]>;
}

/** A step aside is this share of the stations' spacing. From one station to the next a road takes at most so many steps. */
const STEP = 0.2;
const SLANT = 3;
const SLANTS = 2 * SLANT + 1;
/** Points between the places where the level of the valleys is read. */
const SOUNDING = 25;

/** Straight between the guide's points, but for a bend around each that is long enough for its radius. */
function plainLine({ path, turnRadius = ROAD_DEFAULTS.turnRadius }: PathGuide): Pinned {
	const all = path.map(([x, z]) => ({ x, z }));
	const points = all.filter((point, index) => index === 0 || distanceBetween(point, all[index - 1]) > 1);
	const last = points.size() - 1;
	const isLoop = last > 2 && distanceBetween(points[0], points[last]) < 1;
	const corners = points.map((point, index) => {
		const before = points[index - 1] ?? (isLoop ? points[last - 1] : undefined);
		const after = points[index + 1] ?? (isLoop ? points[1] : undefined);
		const coming = before ? directionOf(before, point) : directionOf(point, after ?? point);
		const leaving = after ? directionOf(point, after) : coming;
		const isReversal = lengthOf(coming.x + leaving.x, coming.z + leaving.z) < 0.01;
		return {
			heading: isReversal ? { x: -coming.z, z: coming.x } : directionOf({ x: -coming.x, z: -coming.z }, leaving),
			bend: turnRadius * (1 + 4.5 * distanceBetween(coming, leaving)),
		};
	});
	const pinned: Pinned = { line: [points[0]], pins: [0] };
	function addCurve(from: CurvePoint, leaving: CurvePoint, to: CurvePoint, coming: CurvePoint): void {
		const steps = math.ceil(distanceBetween(from, to) / HIGHWAY_SPACING);
		for (const step of $range(1, steps)) pinned.line.push(curveAt(from, leaving, to, coming, step / steps));
	}
	for (const index of $range(1, last)) {
		const [from, to] = [points[index - 1], points[index]];
		const [start, finish] = [corners[index - 1], corners[index]];
		const length = distanceBetween(from, to);
		if (length > start.bend + finish.bend + HIGHWAY_SPACING) {
			const straight = directionOf(from, to);
			const [first, second] = [
				pointBetween(from, to, start.bend / length),
				pointBetween(to, from, finish.bend / length),
			];
			addCurve(from, start.heading, first, straight);
			addCurve(first, straight, second, straight);
			addCurve(second, straight, to, finish.heading);
		} else addCurve(from, start.heading, to, finish.heading);
		pinned.pins.push(pinned.line.size() - 1);
	}
	return pinned;
}

function asideOf(line: CurvePoint[], index: number, studs: number): CurvePoint {
	const { x, z } = directionOf(line[math.max(index - 1, 0)], line[math.min(index + 1, line.size() - 1)]);
	return { x: line[index].x - studs * z, z: line[index].z + studs * x };
}

/** For each station, its steps aside. A state is a station's steps and its slant, which changes by at most 1 to the next. */
function chooseSteps(
	{ line, pins }: Pinned,
	stations: number,
	{ steps, survey }: Bending,
	grade: number,
	pace: Pace,
): number[] {
	const every = (line.size() - 1) / stations;
	const spacing = every * HIGHWAY_SPACING;
	const across = 2 * steps + 1;
	const slantsBefore = buffer.create((stations + 1) * across * SLANTS);
	let costs = table.create(across * SLANTS, math.huge);
	let heights = table.create(across, 0);
	costs[steps * SLANTS + SLANT] = 0;
	for (const station of $range(1, stations)) {
		const free = math.floor(
			pins.reduce((least, pin) => math.min(least, math.abs(pin / every - station)), math.huge) - 0.5,
		);
		const widest = math.min(steps, math.max((free * (free + 1)) / 2, 0));
		const reached = table.create(across * SLANTS, math.huge);
		const own = table.create(across, 0);
		for (const column of $range(steps - widest, steps + widest)) {
			const { x, z } = asideOf(line, math.round(station * every), (column - steps) * STEP * spacing);
			const [height, toll] = survey(x, z, math.round(station * every));
			own[column] = height;
			for (const slant of $range(math.max(-SLANT, column - across + 1), math.min(SLANT, column))) {
				const climb = station > 1 ? math.abs(height - heights[column - slant]) / spacing : 0;
				const cost = lengthOf(1, STEP * slant) + toll + 1.5 * climb + 8 * math.max(climb - grade, 0);
				for (const before of $range(math.max(slant - 1, -SLANT), math.min(slant + 1, SLANT))) {
					const total =
						costs[(column - slant) * SLANTS + before + SLANT] + cost + (before === slant ? 0 : 0.04);
					if (total >= reached[column * SLANTS + slant + SLANT]) continue;
					reached[column * SLANTS + slant + SLANT] = total;
					buffer.writei8(slantsBefore, (station * across + column) * SLANTS + slant + SLANT, before);
				}
			}
			pace();
		}
		[costs, heights] = [reached, own];
	}
	const chosen = table.create(stations + 1, 0);
	let [column, slant] = [steps, 0];
	for (const station of $range(stations, 1, -1)) {
		chosen[station] = column - steps;
		[column, slant] = [
			column - slant,
			buffer.readi8(slantsBefore, (station * across + column) * SLANTS + slant + SLANT),
		];
	}
	return chosen;
}

/** The stations' steps are the corners of a quadratic B-spline, whose curvature is at most STEP over their spacing. */
function bend(pinned: Pinned, bending: Bending, grade: number, pace: Pace): Pinned {
	const { line, pins } = pinned;
	const stations = math.floor(((line.size() - 1) * HIGHWAY_SPACING) / bending.spacing);
	if (stations < 4) return pinned;
	const every = (line.size() - 1) / stations;
	const chosen = chooseSteps(pinned, stations, bending, grade, pace);
	const bent = line.map((_, index) => {
		const station = math.round(index / every);
		const t = index / every - station;
		const steps =
			0.5 * (0.5 - t) * (0.5 - t) * (chosen[station - 1] ?? 0) +
			(0.75 - t * t) * chosen[station] +
			0.5 * (0.5 + t) * (0.5 + t) * (chosen[station + 1] ?? 0);
		if (index % 512 === 0) pace();
		return asideOf(line, index, steps * STEP * every * HIGHWAY_SPACING);
	});
	return { line: bent, pins };
}

/** At every SOUNDING-th point of a line, how high a road could be that keeps to its grade and never leaves the valleys' floors. */
function reachableLevels(line: CurvePoint[], landform: Landform, grade: number, pace: Pace): number[] {
	const depths = line.mapFiltered(({ x, z }, index) => {
		if (index % SOUNDING !== 0) return undefined;
		pace();
		return -landform(x, z, 0, true).level;
	});
	return upperEnvelope(depths, grade * SOUNDING * HIGHWAY_SPACING).map((depth) => -depth);
}

/** A place where a line bends more tightly than a radius, if there is one. */
function findTightBend(line: CurvePoint[], radius: number): CurvePoint | undefined {
	const span = math.clamp(math.floor(radius / 60), 1, 6);
	for (const index of $range(span, line.size() - 2 - span)) {
		const [before, point, after] = [line[index - span], line[index], line[index + span]];
		const turn = distanceBetween(directionOf(before, point), directionOf(point, after));
		if (turn * radius > (distanceBetween(before, point) + distanceBetween(point, after)) / 2) return point;
	}
	return undefined;
}

/** The road's points, HIGHWAY_SPACING apart; or why it cannot be laid. */
export function alignRoad(guide: PathGuide, scale: Scale, landform: Landform, pace: Pace): CurvePoint[] | string {
	const { turnRadius = ROAD_DEFAULTS.turnRadius, maxGrade = ROAD_DEFAULTS.maxGrade } = guide;
	const plain = plainLine(guide);
	const length = (plain.line.size() - 1) * HIGHWAY_SPACING;
	if (length < 4 * HIGHWAY_SPACING) return `it is under ${4 * HIGHWAY_SPACING} studs long`;
	const edge = scale.isEndless ? 99_000 : scale.half;
	const pastEdge = ({ x, z }: CurvePoint): number =>
		math.max(math.abs(x - scale.middle), math.abs(z - scale.middle)) - edge;
	const grade = maxGrade / 100;
	const wide = (): Bending => ({
		spacing: math.max(1200, 2 * turnRadius, length / 64),
		steps: 18,
		survey: (x, z) => {
			const { height, inland } = landform(x, z, -1, true);
			if (pastEdge({ x, z }) > -60) return $tuple(0, 100);
			if (inland < 40) return $tuple(0, 1.2);
			return $tuple(height, 0.004 * math.min(height, 400));
		},
	});
	const close = ({ line }: Pinned): Bending => {
		const reachable = reachableLevels(line, landform, grade, pace);
		return {
			spacing: math.max(100, 0.6 * turnRadius, length / 280),
			steps: 8,
			survey: (x, z, index) => {
				const { height, level, inland, toRiver, toLake, inScarp, scarps } = landform(x, z, 0, true);
				if (pastEdge({ x, z }) > -60) return $tuple(0, 100);
				if (inland < 40) return $tuple(0, 1.2);
				const ground = height + (inScarp > 0 ? scarps : 0);
				// A road can neither cross nor tunnel under water that lies a little higher than it can climb.
				const over = level - reachable[index.idiv(SOUNDING)];
				const isTrap = over > 8 && over < 110 && math.min(toRiver, toLake) < 80;
				const water = isTrap ? 9 : height < level + 1 ? 0.9 : toRiver < 5 ? 0.35 : 0;
				return $tuple(ground, water + 0.006 * math.min(ground - level, 400));
			},
		};
	};
	let fault = "";
	// Bending may tighten a bend that the guide's own points have made, and then there is less of it.
	for (const bendings of [[wide, close], [close], []] as (typeof close)[][]) {
		const bent = bendings.reduce((pinned, bending) => bend(pinned, bending(pinned), grade, pace), plain);
		const line = respace(bent.line, HIGHWAY_SPACING, pointBetween);
		const tight = findTightBend(line, turnRadius);
		const outside = line.find((point) => pastEdge(point) > 1);
		if (!tight && !outside) return line;
		const { x, z } = tight ?? outside!;
		const where = `near ${math.round(x)}, ${math.round(z)}`;
		fault = tight
			? `its points are too close together ${where} for a turn of radius ${turnRadius}`
			: `its bend leaves the map ${where}`;
	}
	return fault;
}
