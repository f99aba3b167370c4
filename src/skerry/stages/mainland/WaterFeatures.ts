//!native
//!optimize 2
// The rivers, waterfalls and lakes of a mainland, as features. Places are studs here.
import type { CellFeature, FeatureKind, GroundPoint } from "../../atlas/Items";
import { RIVER_REACH, type Course } from "../../atlas/planning/Courses";
import { NO_NODE } from "../../atlas/planning/Routes";
import type { Line } from "../../atlas/planning/Lines";
import type { Plan } from "../../atlas/planning/Plan";
import { LEAST_WATERFALL, type CoursePoint } from "../../atlas/RiverLevels";
import { nameOf } from "../../atlas/villages/PlaceNames";
import type { Pace } from "../../core/Pace";
import { contains, grow, type Rect } from "../../core/Rect";
import { distanceBetween, type CurvePoint } from "../../grid/Curves";

/** A river has a name if it is this many studs from its middle to its bank. */
const GREAT_RIVER = 11;

/** No two lakes, or rivers' mouths, share a square of this size. */
function waterName(plan: Plan, kind: "lake" | "river", { x, z }: CurvePoint): string {
	return nameOf(plan, kind, x.idiv(0.3 * plan.scale.spacing), z.idiv(0.3 * plan.scale.spacing));
}

const onWater = ({ x, z, level }: CoursePoint): GroundPoint => ({ x, y: level, z });

/** A river runs from its source to the sea, a lake or a larger river. Returns its lines, if it ends with this one. */
function stemOf({ drainage, valleys, added }: Plan, line: Line): { lines: Line[]; name?: string } | undefined {
	if (line.rank > 0) return { lines: [line] };
	if (line.node === undefined) {
		const guided = added.rivers.find(({ lines }) => lines[lines.size() - 1] === line);
		return guided && { lines: guided.lines, name: guided.guide.name };
	}
	const receiver = drainage.routes.receiverOf(line.node);
	if (drainage.routes.receiverOf(receiver) !== NO_NODE && drainage.mainInto(receiver) === line.node) return undefined;
	const lines: Line[] = [];
	for (let node = line.node; drainage.isWet(node); node = drainage.mainInto(node))
		lines.unshift(valleys.linkFrom(node)!);
	return { lines };
}

function riverEndingWith(plan: Plan, line: Line, studs: Rect, pace: Pace): CellFeature | undefined {
	const { scale, courses } = plan;
	const pieces = courses.along(line);
	if (pieces.isEmpty()) return undefined;
	const last = pieces[pieces.size() - 1];
	const onMap = (place: number): number => math.clamp(place, scale.middle - scale.half, scale.middle + scale.half);
	const mouth = onWater(last[last.size() - 1]);
	const place = { x: onMap(mouth.x), y: mouth.y, z: onMap(mouth.z) };
	const stem = contains(studs, place.x, place.z) ? stemOf(plan, line) : undefined;
	if (!stem) return undefined;
	const path: GroundPoint[] = [];
	let widest = 0;
	for (const each of stem.lines) {
		for (const course of courses.along(each)) {
			course.forEach((point, index) => {
				if (index % 3 === 0 && onMap(point.x) === point.x && onMap(point.z) === point.z)
					path.push(onWater(point));
				if (!point.isLake) widest = math.max(widest, point.radius);
			});
		}
		pace();
	}
	path.push(place);
	const name = stem.name ?? (widest >= GREAT_RIVER ? waterName(plan, "river", place) : undefined);
	return { kind: "river", name, ...place, radius: widest, path };
}

function listFalls(course: Course, add: (feature: CellFeature) => void): void {
	for (const index of $range(1, course.size() - 1)) {
		const below = course[index];
		if (course[index - 1].level - below.level < LEAST_WATERFALL) continue;
		// The pool under it is drawn as discs, which reach back upstream and move the lip there.
		let lip = index - 1;
		const isInPool = (point: CoursePoint): boolean =>
			[0, 1, 2].some((more) => {
				const pool = course[math.min(index + more, course.size() - 1)];
				return distanceBetween(point, pool) <= pool.radius;
			});
		while (lip > 0 && isInPool(course[lip])) lip -= 1;
		const top = onWater(course[lip]);
		add({
			kind: "waterfall",
			...top,
			radius: course[lip].radius,
			path: [top, { ...onWater(course[lip + 1]), y: below.level }],
		});
	}
}

export function listWaterFeatures(
	plan: Plan,
	studs: Rect,
	isWanted: (kind: FeatureKind) => boolean,
	add: (feature: CellFeature) => void,
	pace: Pace,
): void {
	if (isWanted("lake"))
		for (const { x, z, level, radius, guide } of plan.added.lakes)
			add({ kind: "lake", name: guide?.name ?? waterName(plan, "lake", { x, z }), x, y: level, z, radius });
	const needsCourses = isWanted("river") || isWanted("waterfall");
	if (!needsCourses && !isWanted("lake")) return;
	for (const line of plan.courses.linesIn(grow(studs, RIVER_REACH), needsCourses)) {
		if (isWanted("lake") && line.node !== undefined && plan.drainage.hasLake(line.node)) {
			const { x, z, level, floor, climb } = line.vertices[line.vertices.size().idiv(2)];
			add({ kind: "lake", name: waterName(plan, "lake", { x, z }), x, y: level, z, radius: floor - climb });
		}
		const river = isWanted("river") ? riverEndingWith(plan, line, studs, pace) : undefined;
		if (river) add(river);
		if (isWanted("waterfall")) for (const course of plan.courses.along(line)) listFalls(course, add);
		pace();
	}
}
