//!native
//!optimize 2
import { POINT_SPACING, type Course, type CoursePoint } from "./Courses";

/** The steepest that running water is drawn, as rise over run. A steeper river is level pools with steps between. */
const GENTLE = 0.035;
/** The least drop of a step, in studs. */
const LEAST_STEP = 2.2;
/** The least length of the pool under a step, in studs. */
const SHORTEST_POOL = 21;
/** Where the ground climbs more steeply than this, the pool cuts back into it, so that the water takes it in one fall. */
const SHEER = 0.55;
const HIGHEST_FALL = 70;

/** A fall of over this many studs scours a pool under it. */
const PLUNGE = 12;
/** Studs by which that pool is wider on each side. */
const PLUNGE_WIDENING = 4;

function widenPool(points: CoursePoint[], first: number): void {
	for (const index of $range(first + 1, math.min(first + 4, points.size() - 1)))
		points[index].radius += PLUNGE_WIDENING;
}

/** Goes up a course from its mouth, which is at `base`, and lowers each point to a pool or a gentle slope. */
function stepUp(points: CoursePoint[], base: number): void {
	let level = base;
	let pool = 0;
	for (const index of $range(points.size() - 1, 0, -1)) {
		const point = points[index];
		const gap = point.level - level;
		const climb = (points[math.max(index - 3, 0)].level - point.level) / (3 * POINT_SPACING);
		pool += POINT_SPACING;
		const mayStep =
			gap >= LEAST_STEP &&
			index * POINT_SPACING >= SHORTEST_POOL &&
			pool >= SHORTEST_POOL &&
			(climb < SHEER || gap > HIGHEST_FALL);
		if (!point.isLake && mayStep && gap > PLUNGE) widenPool(points, index + 1);
		if (!point.isLake && mayStep) [level, pool] = [point.level, 0];
		else if (!point.isLake && gap <= GENTLE * POINT_SPACING) level = math.max(level, point.level);
		point.level = level;
	}
}

/** Lowers each point to the lowest one above it, in its own course or in any branch that joins it. */
export function neverClimb(courses: Course[]): void {
	// Branches come later in the list, so this goes backwards.
	for (const index of $range(courses.size() - 1, 0, -1)) {
		const { points, joins } = courses[index];
		let level = math.huge;
		for (const point of points) point.level = level = math.min(level, point.level);
		if (joins) joins.level = math.min(joins.level, level);
	}
}

/** Sets the water's level all along each course, so that it never climbs on the way down. */
export function settleLevels(courses: Course[]): void {
	neverClimb(courses);
	for (const { points, joins } of courses) stepUp(points, (joins ?? points[points.size() - 1]).level);
}
