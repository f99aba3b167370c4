//!native
//!optimize 2
// The ground of a mainland at any one point, without its gullies and the ragged edges of its scarps and shores.
import { Cache } from "../../core/Cache";
import { cellRect, grow, scale as scaleRect } from "../../core/Rect";
import { DRY, type Probe } from "../places/Probe";
import type { CoursePoint } from "../RiverLevels";
import { RIVER_REACH, type Courses } from "./Courses";
import { scarpAt, SHELF, shoreAt } from "./FineForms";
import type { Form, Landform } from "./Landform";

/** Studs on a side of the squares that rivers' points are listed by, and the furthest that a probe looks for them. */
const SQUARE = 256;
const FURTHEST_LOOK = 70;
/** Studs over still water under which the true ground may turn out to be wet. */
const DAMP = 0.7;

export function roughHeight({ height, inland, cliffs, inScarp, scarps, dunes }: Form): number {
	if (inland < 0) return SHELF * inland;
	const raised = height + (scarps > 0 ? scarps * scarpAt(inScarp, scarps) : 0) + 0.35 * dunes;
	return math.min(raised, shoreAt(inland, cliffs));
}

/** The level of the highest river within some studs of a place, or DRY. */
export type RiverFinder = (x: number, z: number, reach: number) => number;

export function createRiverFinder(courses: Courses, hasBrooks: boolean): RiverFinder {
	const squares = new Cache(150, (column, row) => {
		const square = grow(scaleRect(cellRect(column, row), SQUARE), FURTHEST_LOOK);
		const points: CoursePoint[] = [];
		for (const line of courses.linesIn(grow(square, RIVER_REACH - FURTHEST_LOOK), hasBrooks)) {
			for (const course of courses.along(line)) {
				for (const index of $range(0, course.size() - 1, 2)) {
					const point = course[index];
					const { x, z, radius } = point;
					if (math.min(x - square.x0, square.x1 - x, z - square.z0, square.z1 - z) > -radius)
						points.push(point);
				}
			}
		}
		return points;
	});
	return (x, z, reach) => {
		let level = DRY;
		for (const point of squares.get(x.idiv(SQUARE), z.idiv(SQUARE))) {
			const within = point.radius + math.min(reach + 2, FURTHEST_LOOK);
			if ((point.x - x) * (point.x - x) + (point.z - z) * (point.z - z) < within * within)
				level = math.max(level, point.level);
		}
		return level;
	};
}

/** It finds rivers within its reach, but lakes and the sea only where it stands. It never yields. */
export function createRoughProbe(landform: Landform, rank: number, riverNear: RiverFinder): Probe {
	return (x, z, reach) => {
		const form = landform(x, z, rank, true);
		const height = roughHeight(form);
		const isLake = form.height < form.level + DAMP && form.inland > 0;
		const still = isLake ? form.level : height < DAMP ? 0 : DRY;
		return $tuple(height, math.max(still, riverNear(x, z, reach)));
	};
}
