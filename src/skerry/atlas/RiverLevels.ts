//!native
//!optimize 2
import type { CurvePoint } from "../grid/Curves";

/** A RiverPoint while it is being planned. */
export interface CoursePoint extends CurvePoint {
	radius: number;
	/** At first the highest that water could stand here, and later where it does. */
	level: number;
	/** 1 on a flat valley floor, and 0 on steep ground. */
	flatness: number;
	isLake: boolean;
}

/** The steepest that running water is drawn, as rise over run. A steeper river is level pools with steps between. */
const GENTLE = 0.035;
/** The least drop of a step, in studs. */
const LEAST_STEP = 2.2;
/** The least length of the pool under a step, in studs. */
const SHORTEST_POOL = 21;
/** Where the ground climbs more steeply than this, the pool cuts back into it, so that the water takes it in one fall. */
const SHEER = 0.55;
const HIGHEST_FALL = 70;

/** A step of at least this many studs is a waterfall. */
export const LEAST_WATERFALL = 8;

/** A fall of over this many studs scours a pool under it. */
const PLUNGE = 12;
/** Studs by which that pool is wider on each side. */
const PLUNGE_WIDENING = 4;

function widenPool(points: CoursePoint[], first: number): void {
	for (const index of $range(first + 1, math.min(first + 4, points.size() - 1)))
		points[index].radius += PLUNGE_WIDENING;
}

/** Goes up a course from its mouth, which is at `base`, and lowers each point to a pool or a gentle slope. The points are `spacing` studs apart. */
export function stepUp(points: CoursePoint[], base: number, spacing: number): void {
	let level = base;
	let pool = 0;
	for (const index of $range(points.size() - 1, 0, -1)) {
		const point = points[index];
		const gap = point.level - level;
		const climb = (points[math.max(index - 3, 0)].level - point.level) / (3 * spacing);
		pool += spacing;
		const mayStep =
			gap >= LEAST_STEP &&
			index * spacing >= SHORTEST_POOL &&
			pool >= SHORTEST_POOL &&
			(climb < SHEER || gap > HIGHEST_FALL);
		if (!point.isLake && mayStep && gap > PLUNGE) widenPool(points, index + 1);
		if (!point.isLake && mayStep) [level, pool] = [point.level, 0];
		else if (!point.isLake && gap <= GENTLE * spacing) level = math.max(level, point.level);
		point.level = level;
	}
}
