//!native
//!optimize 2
import { LEAST_WATERFALL } from "../../../atlas/RiverLevels";
import type { OptionValues } from "../../../core/Options";
import { CATCHMENT } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import { drawWaters } from "../../shared/drawing/Rivers";
import type { RawContext } from "../../shared/RawContext";
import { fillLagoons } from "../../shared/Waters";
import { layOutCourses, type Course } from "./Courses";
import { planGuidedLakes } from "./GuidedLakes";
import { settleLevels } from "./Levels";

const PARAMS = [
	{ ...CATCHMENT, help: "A brook starts where this much land drains through one place." },
	{
		name: "lakes",
		type: "number",
		min: 0,
		max: 200,
		step: 1,
		default: 0,
		help: "The most lakes to make along them.",
	},
	{
		name: "lagoons",
		type: "boolean",
		default: false,
		help: "Whether sea that is cut off from the ocean stays. If not, it is filled in.",
	},
] as const;

function addFeatures({ recipe, region, atlas }: RawContext, { points, name }: Course): void {
	const { width, water } = region;
	// Read back from the cells, because overlapping discs move a step a little way upstream.
	const path = points.map(({ x, z }) => ({
		x,
		z,
		y: math.max(buffer.readf32(water, 4 * (math.round(z) * width + math.round(x))), recipe.seaLevel),
	}));
	const last = path.size() - 1;
	atlas.add("features", {
		kind: "river",
		name,
		...path[last],
		path: path.filter((_, index) => index % 3 === 0 || index === last),
	});
	let lakeStart: number | undefined;
	points.forEach(({ radius, isLake }, index) => {
		if (index > 0 && path[index - 1].y - path[index].y >= LEAST_WATERFALL)
			atlas.add("features", {
				kind: "waterfall",
				...path[index - 1],
				radius: points[index - 1].radius,
				path: [path[index - 1], path[index]],
			});
		if (isLake) lakeStart ??= index;
		if (lakeStart === undefined || (isLake && index < last)) return;
		const middle = index === last ? last : (lakeStart + index).idiv(2);
		atlas.add("features", { kind: "lake", ...path[middle], radius: math.max(points[middle].radius, radius) });
		lakeStart = undefined;
	});
}

function layStreams(context: RawContext, params: OptionValues<typeof PARAMS>): void {
	if (!params.lagoons) fillLagoons(context);
	const courses = layOutCourses(context, params.catchment, params.lakes);
	settleLevels(courses);
	planGuidedLakes(context, courses);
	for (const { points } of courses) {
		context.atlas.add("rivers", { points });
		context.pace();
	}
	drawWaters(context);
	for (const course of courses) {
		addFeatures(context, course);
		context.pace();
	}
}

export const streams = declareStage({
	help: "Lays brooks that join into rivers: meanders and flood plains on the flat, and pools and waterfalls elsewhere.",
	params: PARAMS,
	noises: [],
	reads: ["relief"],
	writes: ["water"],
	reach: "map",
	run: layStreams,
});
