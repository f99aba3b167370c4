//!native
//!optimize 2
import { CANCELLED, type Pace, type Work } from "../core/Pace";
import { isMainland, type Recipe } from "../recipe/Recipe";
import { BUILT_IN_STAGES, changesGround, needsIslands } from "./CheckStages";
import { FaultFinder } from "./Faults";
import { MainlandPlanner } from "./mainland/MainlandPlanner";
import { createAtlas, listLandmarks } from "./shared/drawing/DrawAtlas";
import type { Image } from "./shared/Image";
import { findPeaks } from "./shared/Peaks";
import type { Planner } from "./shared/Planner";
import { reportOnGuides } from "./shared/Promises";
import { regionSeed } from "./shared/RawContext";
import type { Region } from "./shared/Region";
import { createStageContext, type Stage } from "./StageContext";

function clampToLimits({ floor, ceiling, cellSize }: Recipe, { width, height, water }: Region, pace: Pace): void {
	for (const z of $range(0, width - 1)) {
		for (const at of $range(4 * z * width, 4 * (z + 1) * width - 4, 4)) {
			buffer.writef32(height, at, math.clamp(buffer.readf32(height, at), floor + cellSize, ceiling));
			if (buffer.readf32(water, at) > ceiling) buffer.writef32(water, at, ceiling);
		}
		pace();
	}
}

/** What a recipe names but cannot hold, being plain data: a user's stages and images. */
export interface Supplies {
	readonly stages: Record<string, Stage | undefined>;
	readonly images: Record<string, Image>;
	/** The ModuleScripts that some of the stages came from, by their names. */
	readonly modules?: Record<string, unknown>;
}

function hasLandOnBorder({ seaLevel }: Recipe, { width, height }: Region): boolean {
	for (const along of $range(0, width - 1)) {
		for (const cell of [along, along * width, along * width + width - 1, (width - 1) * width + along])
			if (buffer.readf32(height, 4 * cell) >= seaLevel) return true;
	}
	return false;
}

/** Undefined for a recipe whose stages plan on their region's own grid. */
export function createPlanner(recipe: Recipe): Planner | undefined {
	return isMainland(recipe) ? new MainlandPlanner(recipe) : undefined;
}

/** Runs a recipe's stages on a region. They draw what the planner has there or, without one, plan it on that one grid first. */
export function runStages(
	recipe: Recipe,
	{ stages, images }: Supplies,
	region: Region,
	work: Work,
	planner?: Planner,
): void {
	const { pace } = work;
	const canvas = { recipe, region, pace, atlas: createAtlas(recipe), firstRank: 0 };
	const faults = new FaultFinder(recipe, region, pace);
	let mayHaveSeams = region.rim > 0;
	recipe.stages.forEach((spec, index) => {
		work.report(index / recipe.stages.size(), spec.name);
		const context = {
			...canvas,
			images,
			planner,
			firstRank: canvas.atlas.nextRank(),
			seed: regionSeed(recipe, region, spec.name),
		};
		const own = stages[spec.name];
		if (own) {
			const [ok, problem] = pcall(own, createStageContext(context, spec));
			if (!ok) error(problem === CANCELLED ? problem : `The stage "${spec.name}" failed: ${problem}`, 0);
			return faults.lookAfter(spec.name);
		}
		const declared = BUILT_IN_STAGES[spec.name];
		if (declared.makesIslands) mayHaveSeams = false;
		if (mayHaveSeams && needsIslands(declared, spec) && hasLandOnBorder(recipe, region))
			region.warnings.push(
				`The stage "${spec.name}" leaves seams where land runs on from one region to the next.`,
			);
		declared.run(context, spec.params as never);
		// These are drawn now, and their points would add a third to the memory that the later stages take.
		canvas.atlas.forget("rivers");
		canvas.atlas.forget("roads");
		if (changesGround(declared)) faults.lookAfter(spec.name, declared);
	});
	for (const text of faults.warnings()) region.warnings.push(text);
	clampToLimits(recipe, region, pace);
	if (planner) return;
	listLandmarks(canvas);
	work.report(0, "peaks");
	findPeaks(canvas);
	reportOnGuides(canvas);
}
