//!native
//!optimize 2
// The rivers that run down a mainland's valleys, point by point. Places are studs until `Plan` makes items of them.
import { grow, overlaps, type Rect } from "../../core/Rect";
import { directionOf, distanceBetween, respace, smoothCurve, wave } from "../../grid/Curves";
import { smoothstep } from "../../grid/Field";
import { APART, exactNoise } from "../../noise/ExactNoise";
import { hashCell } from "../../noise/Hash";
import { stepUp, type CoursePoint } from "../RiverLevels";
import type { AddedValleys } from "./AddedValleys";
import type { Geography } from "./Geography";
import type { Landform } from "./Landform";
import { blendVertices, type Line } from "./Lines";
import { NO_NODE } from "./Routes";
import type { Scale } from "./Scale";
import type { Vertex } from "./Segments";
import type { Valleys } from "./Valleys";

/** From the source down. */
export type Course = CoursePoint[];

/** Studs from its line within which a river may be drawn. */
export const RIVER_REACH = 170;
/** A meander is this many of its river's radii long, and swings this many to each side if there is room. */
const MEANDER_RADII = 28;
const SWING_RADII = 4;
/** Side valleys have brooks only where the main ones are this many studs apart. */
const BROOK_SPACING = 400;
const SHORTEST_BROOK = 110;
/** The most studs that a brook cuts into the ground. Above a deeper cut, its valley is dry. */
const DEEPEST_CUT = 12;
/** The radius of the lake that a river ends in, where a guide has made land of its mouth. */
const LAST_LAKE = 30;
/** Studs past a guide's river at which one that it has cut off rises again. */
const SPRING_GAP = 50;

export class Courses {
	private readonly known = setmetatable(new Map<Line, Course[]>(), { __mode: "k" });
	private readonly guided: Line[] = [];
	private readonly seed: number;

	constructor(
		private readonly scale: Scale,
		private readonly geography: Geography,
		private readonly valleys: Valleys,
		private readonly landform: Landform,
		added: AddedValleys,
		/** A brook rises again below any place where this is true. */
		private readonly isInTheWay?: (x: number, y: number, z: number) => boolean,
	) {
		this.seed = scale.seedOf("courses");
		for (const { lines } of added.rivers) for (const line of lines) this.guided.push(line);
	}

	/** The lines near some studs that may have a river, always in the same order. */
	linesIn(studs: Rect, hasBrooks = true): Line[] {
		const lines = this.valleys.linesIn(0, studs).filter(({ isWet }) => isWet);
		if (hasBrooks && this.scale.spacing >= BROOK_SPACING)
			for (const line of this.valleys.linesIn(1, grow(studs, 200))) if (line.parent!.isWet) lines.push(line);
		return lines;
	}

	/** The river down a line, in more than one piece if a guide's river cuts it. */
	along(line: Line): Course[] {
		let courses = this.known.get(line);
		if (!courses) {
			const whole =
				line.rank > 0 ? this.brookAlong(line) : line.vertices[0].radius > 0 ? this.riverAlong(line) : undefined;
			courses = !whole ? [] : this.guided.includes(line) ? [whole] : this.cutByGuides(line, whole);
			this.known.set(line, courses);
		}
		return courses;
	}

	private meander(vertices: Vertex[], spacing: number): Vertex[] {
		const line = respace(vertices, spacing, blendVertices).map((vertex) => ({ ...vertex }));
		smoothCurve(line, 8);
		const last = line.size() - 1;
		let phase = 0;
		return line.map((vertex, index) => {
			const { x, z, radius, floor, climb } = vertex;
			const variety = exactNoise(this.seed, x / (14 * radius), z / (14 * radius));
			phase += (spacing * (1 + 1.5 * variety)) / (MEANDER_RADII * radius);
			const room = math.clamp(floor - 1.15 * radius, 0.7 * radius, SWING_RADII * radius);
			const taper = smoothstep(0, 5 * radius, spacing * math.min(index, last - index));
			const swing = climb < 0 ? room * taper * smoothstep(-20, 0, climb) : room * taper;
			const boldness = math.clamp(
				0.7 + 1.6 * exactNoise(this.seed + APART, x / (26 * radius), z / (26 * radius)),
				0.15,
				1,
			);
			const offset = swing * boldness * (0.8 * wave(phase) + 0.2 * wave(2.3 * phase));
			const heading = directionOf(line[math.max(index - 3, 0)], line[math.min(index + 3, last)]);
			return {
				...vertex,
				x: x + offset * heading.z,
				z: z - offset * heading.x,
				radius: radius * (1 + 0.25 * taper * math.max(variety, 0)),
			};
		});
	}

	private riverAlong({ vertices, fall, node }: Line): Course {
		const shaped = [...vertices];
		if (fall !== undefined) {
			// The valley's floor slopes, and the river drops at once into a gorge.
			const foot = blendVertices(vertices[fall], vertices[fall + 1], 0.2);
			shaped.insert(fall + 1, { ...foot, level: vertices[fall + 1].level });
			shaped.insert(fall + 1, { ...foot, x: foot.x - 0.01, level: vertices[fall].level });
		}
		const spacing = math.max(0.45 * vertices[0].radius, 3);
		const course = this.meander(shaped, spacing).map(({ x, z, level, radius, climb }): CoursePoint => ({
			x,
			z,
			level,
			radius,
			flatness: 0,
			isLake: climb < -14,
		}));
		const mouth = course[course.size() - 1];
		stepUp(course, mouth.level, spacing);
		const { routes } = this.valleys.drainage;
		const isLast = node !== undefined && routes.receiverOf(routes.receiverOf(node)) === NO_NODE;
		if (isLast && this.landform(mouth.x, mouth.z, 0).inland > -12) {
			mouth.radius = math.max(LAST_LAKE, 1.5 * mouth.radius);
			mouth.isLake = true;
		}
		return course;
	}

	private brookAlong({ vertices, parent }: Line): Course | undefined {
		const { narrowest } = this.scale;
		const [head, mouth] = [vertices[0], vertices[vertices.size() - 1]];
		const { rain } = this.geography(head.x, head.z).traits;
		if (hashCell(this.seed, math.floor(head.x), math.floor(head.z)) > (0.15 + 0.6 * this.scale.rainfall) * rain)
			return undefined;
		let joins: CoursePoint | undefined;
		for (const course of this.along(parent!))
			for (const point of course)
				if (!joins || distanceBetween(point, mouth) < distanceBetween(joins, mouth)) joins = point;
		if (!joins || distanceBetween(joins, mouth) > mouth.floor + 150) return undefined;

		const spacing = math.max(0.6 * narrowest, 4);
		const line = [blendVertices(head, vertices[1], 0.6), ...vertices.move(1, vertices.size() - 2, 0, [])];
		const course: Course = [];
		let level = math.huge;
		let ground = 0;
		let isLake = false;
		let isBarred = false;
		this.meander([...line, { ...mouth, x: joins.x, z: joins.z }], spacing).forEach(({ x, z, radius }, index) => {
			if (index % 3 === 0) {
				const form = this.landform(x, z, this.valleys.ranks);
				isLake = form.height < form.level;
				ground = math.max(form.height - 2.2, form.level);
				if (form.inland < 40) ground = math.min(ground, form.level);
				isBarred = this.isInTheWay?.(x, ground, z) ?? false;
			}
			// It rises again below any place that is too high to cut through, or too low to reach its river from.
			if (isBarred || ground > level + DEEPEST_CUT || ground < joins.level - 1.5) {
				course.clear();
				level = math.huge;
			}
			level = math.max(math.min(level, ground), joins.level);
			course.push({ x, z, level, radius, flatness: 0, isLake });
		});
		if (spacing * course.filter((point) => !point.isLake).size() < SHORTEST_BROOK) return undefined;
		stepUp(course, joins.level, spacing);
		return course;
	}

	/** A guide's river lies lower than any that it crosses, and so takes their water. */
	private cutByGuides({ bounds }: Line, course: Course): Course[] {
		const near = this.guided.filter((line) => overlaps(grow(line.bounds, 200), bounds));
		if (near.isEmpty()) return [course];
		const guidePoints: Course = [];
		for (const line of near) for (const point of this.along(line)[0]) guidePoints.push(point);
		const pieces: Course[] = [[]];
		let isCutOff = false;
		for (const point of course) {
			const gap = guidePoints.reduce(
				(least, other) => math.min(least, distanceBetween(point, other) - other.radius),
				math.huge,
			);
			if (isCutOff && gap > point.radius + SPRING_GAP) pieces.push([]);
			isCutOff &&= gap <= point.radius + SPRING_GAP;
			if (!isCutOff) pieces[pieces.size() - 1].push(point);
			isCutOff ||= gap < 0.5 * point.radius;
		}
		return pieces.filter((piece) => piece.size() > 1);
	}
}
