//!native
//!optimize 2
import { cellUnder } from "../../../grid/Curves";
import { guidesOf } from "../../../recipe/Guides";
import type { RawContext } from "../../shared/RawContext";
import { forEachAround, spotOf } from "../../shared/Spots";
import type { Course } from "./Courses";
import { neverClimb } from "./Levels";

/** Studs by which a lake lies under the level ground that the regrade stage left. */
const FREEBOARD = 1.2;

/** Adds the guides' lakes. Each lies as low as any river that crosses it, and those are lowered to it in turn. */
export function planGuidedLakes(context: RawContext, courses: Course[]): void {
	const { recipe, region, atlas, pace } = context;
	for (const guide of guidesOf(recipe, "lake")) {
		const spot = spotOf(recipe, guide);
		let level = buffer.readf32(region.height, 4 * cellUnder(region.width, spot)) - FREEBOARD;
		if (level < recipe.seaLevel) continue;
		const cells = new Set<number>();
		forEachAround(context, spot, 12, (cell) => cells.add(cell));
		const crossing = courses.map(({ points }) => {
			pace();
			return points.filter((point) => cells.has(cellUnder(region.width, point)));
		});
		for (const points of crossing) for (const point of points) level = math.min(level, point.level);
		level = math.max(level, recipe.seaLevel + 0.25);
		for (const points of crossing) for (const point of points) point.level = level;
		neverClimb(courses);
		atlas.add("lakes", { middle: { x: spot.x, z: spot.z }, radius: spot.radius, level });
		atlas.add("features", { ...spot, kind: "lake", name: guide.name, y: level });
	}
}
