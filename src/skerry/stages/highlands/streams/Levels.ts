//!native
//!optimize 2
import { stepUp } from "../../../atlas/RiverLevels";
import { POINT_SPACING, type Course } from "./Courses";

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
	for (const { points, joins } of courses) stepUp(points, (joins ?? points[points.size() - 1]).level, POINT_SPACING);
}
