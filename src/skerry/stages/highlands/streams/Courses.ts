//!native
//!optimize 2
// Turns the drainage network into the curves that rivers really follow.
import type { CoursePoint } from "../../../atlas/RiverLevels";
import {
	cellUnder,
	distanceBetween,
	lengthOf,
	pointBetween,
	respace,
	smoothCurve,
	wave,
	type CurvePoint,
} from "../../../grid/Curves";
import { claimDisc, createClaims } from "../../../grid/Discs";
import { smoothstep, valueAt, type Field } from "../../../grid/Field";
import { mix } from "../../../noise/Hash";
import { createRng, type Rng } from "../../../noise/Rng";
import type { PathGuide } from "../../../recipe/Guides";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import type { Spot } from "../../shared/Spots";
import { dryZones, guidedLakes, pushOut } from "./Detours";
import { blendFlow, traceNetwork, type FlowPoint } from "./Network";

export interface Course {
	/** From the source down. */
	readonly points: CoursePoint[];
	/** The point of an earlier course that it flows into. Without one it ends in the sea, a lake or the map's edge. */
	readonly joins?: CoursePoint;
	/** That of its guide. */
	readonly name?: string;
}

/** Studs between points. */
export const POINT_SPACING = 3;
/** Studs from the middle to the bank. Voxels cannot hold a narrower brook. */
const [NARROWEST, WIDEST] = [5.2, 11.5];
/** Studs by which a river lies under the ground that it found. */
const INCISION = 1.2;
/** A meander is this many studs long, and this many radii more. */
const [MEANDER_STUDS, MEANDER_RADII] = [52, 6];
/** The least studs between two lakes. */
const LAKE_SPACING = 520;
/** Studs that a lake reaches up and down its river. */
const LAKE_HALF_LENGTH = 80;

const DETOUR_ROUNDS = 8;
/** Studs that detours may add to four times a river's length. Overlapping discs throw its points to and fro without end. */
const LONGEST_DETOUR = 20_000;

function flatnessAlong(ground: Field, line: CurvePoint[], index: number): number {
	const up = math.max(index - 14, 0);
	const down = math.min(index + 14, line.size() - 1);
	const fall = valueAt(ground, line[up].x, line[up].z) - valueAt(ground, line[down].x, line[down].z);
	return smoothstep(0.26, 0.05, fall / (POINT_SPACING * math.max(down - up, 1)));
}

/** Swings a line from side to side: widely where it is large and flat, and a little everywhere, so that none runs straight. */
function meander({ recipe, region }: RawContext, line: FlowPoint[], catchment: number, rng: Rng): CoursePoint[] {
	const { cellSize } = recipe;
	const narrowest = math.max(NARROWEST, 1.04 * cellSize);
	const last = line.size() - 1;
	let phase = rng();
	let stretch = 1;
	let swing = 1;
	let flatness = flatnessAlong(heightField(region), line, 0);
	let radius = narrowest;
	return line.map(({ x, z, area }, index) => {
		// Each follows its target slowly, so that the curve has no kinks.
		radius = math.lerp(
			radius,
			math.max(narrowest, math.min(narrowest * (0.74 + 0.2 * math.sqrt(area / catchment)), WIDEST)),
			0.15,
		);
		flatness = math.lerp(flatness, flatnessAlong(heightField(region), line, index), 0.2);
		const halves = math.floor(2 * phase);
		phase += POINT_SPACING / ((MEANDER_STUDS + MEANDER_RADII * radius) * stretch);
		if (math.floor(2 * phase) !== halves) [stretch, swing] = [rng(0.6, 1.4), rng(0.8, 1.35)];

		const behind = line[math.max(index - 5, 0)];
		const ahead = line[math.min(index + 5, last)];
		const length = math.max(lengthOf(ahead.x - behind.x, ahead.z - behind.z), 1e-6);
		const taper = smoothstep(0, 10, last - index);
		const offset =
			(wave(phase) * swing * (0.4 + 0.6 * stretch) * taper * radius * (1 + 1.05 * flatness)) /
			(cellSize * length);
		const within = (value: number): number => math.clamp(value, 1, region.width - 2);
		return {
			x: within(x + offset * (ahead.z - behind.z)),
			z: within(z - offset * (ahead.x - behind.x)),
			radius,
			flatness,
			level: 0,
			isLake: false,
		};
	});
}

/** Widens some points into a lake, around the one at `middle`. */
function widenToLake(points: CoursePoint[], middle: number, rng: Rng): void {
	const half = math.round(LAKE_HALF_LENGTH / POINT_SPACING);
	const radius = rng(26, 38);
	const phase = rng();
	for (const index of $range(math.max(middle - half, 0), math.min(middle + half, points.size() - 1))) {
		const along = (index - middle) / half;
		points[index].radius = math.max(
			points[index].radius,
			radius * (1 - along * along) * (1 + 0.38 * wave(phase + 1.3 * along)),
		);
		points[index].isLake = true;
	}
}

function respaceCourse(points: CoursePoint[], cellSize: number): CoursePoint[] {
	return respace(points, POINT_SPACING / cellSize, (from, to, share) => ({
		...from,
		...pointBetween(from, to, share),
	}));
}

/** Bends a course round some discs. Where they overlap so that there is no way round, it stays as it was. */
function detour(context: RawContext, course: CoursePoint[], discs: Spot[]): CoursePoint[] {
	const { cellSize } = context.recipe;
	let bent = respaceCourse(course, cellSize);
	const longest = LONGEST_DETOUR + 4 * POINT_SPACING * bent.size();
	// Each round bends what still cuts across a disc further round it.
	for (const _ of $range(1, DETOUR_ROUNDS)) {
		if (!pushOut(context, bent, discs)) break;
		const cells = bent.reduce((sum, point, index) => sum + distanceBetween(point, bent[index - 1] ?? point), 0);
		if (cells * cellSize > longest)
			return respaceCourse(
				course.map((point) => ({ ...point })),
				cellSize,
			);
		bent = respaceCourse(bent, cellSize);
	}
	return bent;
}

/** The guides' rivers, and then those that the land makes. */
function listStreams(context: RawContext, catchment: number): { line: FlowPoint[]; guide?: PathGuide }[] {
	const guided = context.atlas.all("valleys").map(({ guide, points }) => ({
		guide,
		line: points.map((point, index) => ({ ...point, area: catchment * math.min(2 + 0.3 * index, 22) })),
	}));
	return [...guided, ...traceNetwork(context, catchment, shortestOf(catchment), true).map((line) => ({ line }))];
}

/** Studs. */
const shortestOf = (catchment: number): number => 0.75 * math.sqrt(math.min(catchment, 100_000));

export function layOutCourses(context: RawContext, catchment: number, lakes: number): Course[] {
	const { recipe, region, seed, pace } = context;
	const { cellSize, seaLevel } = recipe;
	const { width } = region;
	const ground = heightField(region);
	// Water at sea level counts as sea, which an inland map does not draw, even when blocks round it down a step.
	const lowest = recipe.isInland ? seaLevel + 1 + cellSize : seaLevel;
	const courses: Course[] = [];
	const lakeMiddles: CoursePoint[] = [];
	/** For each cell that is near enough to an earlier course to flow into it, the number of the nearest point, from 1. */
	const claims = createClaims(region, pace);
	const laid: CoursePoint[] = [];

	const claimed = [...dryZones(recipe, false), ...guidedLakes(recipe)];

	for (const { line: blocks, guide } of listStreams(context, catchment)) {
		// Each stream has its own random numbers, so that a change to one leaves the others as they were.
		const rng = createRng(mix(mix(seed, blocks[0].x.idiv(8)), blocks[0].z.idiv(8)));
		smoothCurve(blocks, guide ? 1 : 5);
		const swung = meander(context, respace(blocks, POINT_SPACING / cellSize, blendFlow), catchment, rng);
		const all = detour(context, swung, dryZones(recipe, guide !== undefined));

		// It stops where it first comes to the sea or near another river, and makes straight for that river.
		const points: CoursePoint[] = [];
		let joins: CoursePoint | undefined;
		const { x: lastX, z: lastZ } = all[all.size() - 1];
		const leavesMap =
			math.min(lastX, lastZ, width - 1 - lastX, width - 1 - lastZ) * cellSize <= math.max(15, cellSize);
		let hasEnd = guide !== undefined || (recipe.isInland ? courses.isEmpty() : leavesMap);
		for (const point of all) {
			points.push(point);
			joins = laid[buffer.readf32(claims.marks, 4 * cellUnder(width, point)) - 1] as CoursePoint | undefined;
			if (!joins && buffer.readf32(region.height, 4 * cellUnder(width, point)) >= seaLevel) continue;
			hasEnd = true;
			break;
		}
		if (!hasEnd || points.size() * POINT_SPACING < (guide ? 12 : shortestOf(catchment) / 1.5)) continue;
		if (joins) {
			const from = points.pop()!;
			const link = respaceCourse([from, { ...from, x: joins.x, z: joins.z }], cellSize);
			for (const point of link) points.push(point);
		}

		let level = math.huge;
		for (const point of points)
			point.level = level = math.max(math.min(level, valueAt(ground, point.x, point.z) - INCISION), lowest);
		// It reaches the sea at the sea's own level, however high the last of the shore is.
		const mouth = points[points.size() - 1];
		if (!joins && buffer.readf32(region.height, 4 * cellUnder(width, mouth)) < seaLevel) mouth.level = lowest;
		const margin = math.round((1.6 * LAKE_HALF_LENGTH) / POINT_SPACING);
		const spots = recipe.isInland && courses.isEmpty() ? [points.size() - 1] : [];
		for (const index of $range(margin, points.size() - 1 - margin, 7)) {
			const { flatness } = points[index];
			if (
				flatness > 0.9 &&
				points[index + margin].level > seaLevel + 2 &&
				lakeMiddles.size() < lakes &&
				rng() < 0.3
			)
				spots.push(index);
		}
		for (const index of spots) {
			const isApart = lakeMiddles.every(
				({ x, z }) => lengthOf(x - points[index].x, z - points[index].z) * cellSize > LAKE_SPACING,
			);
			const isClear = claimed.every(
				(spot) => distanceBetween(spot, points[index]) * cellSize > spot.radius + 1.5 * LAKE_HALF_LENGTH,
			);
			if (!isApart || !(isClear || index === points.size() - 1)) continue;
			widenToLake(points, index, rng);
			lakeMiddles.push(points[index]);
		}

		for (const point of points) {
			claimDisc(claims, point, (point.radius + 2 * NARROWEST) / cellSize + 2, laid.push(point));
			pace();
		}
		courses.push({ points, joins, name: guide?.name });
	}
	return courses;
}
