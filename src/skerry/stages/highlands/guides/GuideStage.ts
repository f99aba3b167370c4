import { guidesOf } from "../../../recipe/Guides";
import { declareStage } from "../../shared/Declaration";
import type { RawContext } from "../../shared/RawContext";
import { pointsOf, spotOf } from "../../shared/Spots";
import { findOcean } from "../../shared/Waters";
import { raiseMountain } from "./Mountains";
import { floodBay, raiseLand } from "./Shores";

/** Studs of land around a site or lake, which the coast stage may bite into. */
const SHORE_MARGIN = 45;
/** Studs of land around each point of a path. */
const PATH_MARGIN = 90;

function applyGuides(context: RawContext): void {
	const { recipe, region, pace } = context;
	for (const guide of guidesOf(recipe, "land", "plain", "mountain")) raiseLand(context, spotOf(recipe, guide));
	for (const guide of guidesOf(recipe, "cave"))
		raiseLand(context, { ...spotOf(recipe, guide), radius: 2 * PATH_MARGIN });
	for (const guide of guidesOf(recipe, "river", "road")) {
		const points = pointsOf(recipe, guide);
		// Either end of a river may be its mouth.
		const skipped = guide.kind === "river" ? 1 : 0;
		for (const index of $range(skipped, points.size() - 1 - skipped))
			raiseLand(context, { ...points[index], radius: PATH_MARGIN });
	}
	for (const guide of guidesOf(recipe, "mountain")) raiseMountain(context, spotOf(recipe, guide), guide.height!);
	const bays = recipe.isInland ? [] : guidesOf(recipe, "bay");
	const isOcean = bays.isEmpty() ? undefined : findOcean(recipe, region, pace);
	for (const guide of bays) floodBay(context, spotOf(recipe, guide), isOcean!);
	// Last, so that a harbour on a bay keeps its ground.
	for (const guide of guidesOf(recipe, "site", "lake")) {
		const radius = (guide.kind === "lake" ? 1.4 : 1) * guide.radius + SHORE_MARGIN;
		raiseLand(context, { ...spotOf(recipe, guide), radius }, radius - SHORE_MARGIN / 2);
	}
}

export const guides = declareStage({
	help: "Raises the land and mountains that the recipe's guides ask for, and floods their bays.",
	params: [],
	noises: [],
	reads: ["land"],
	writes: ["shoreline", "relief"],
	reach: "map",
	run: applyGuides,
});
