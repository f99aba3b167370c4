//!native
//!optimize 2
import { CANCELLED, type Pace, type Work } from "../core/Pace";
import type { Recipe } from "../recipe/Recipe";
import { BUILT_IN_STAGES, type BuiltInStage, type ParamsOf } from "../recipe/StageList";
import type { StageDescription } from "../recipe/StageParams";
import { basins } from "./Basins";
import { biomes } from "./Biomes";
import { caves } from "./caves/Caves";
import { classic } from "./Classic";
import { climate } from "./Climate";
import { cover } from "./Cover";
import { crater } from "./Crater";
import { erosion } from "./Erosion";
import { FaultFinder } from "./Faults";
import { guides } from "./guides/GuideStage";
import { regrade } from "./guides/Regrade";
import type { Image } from "./image/Image";
import { image } from "./image/ImageStage";
import { roads } from "./roads/Roads";
import { sites } from "./sites/Sites";
import { hills } from "./Hills";
import { border } from "./landforms/Border";
import { coast } from "./landforms/Coast";
import { dunes } from "./landforms/Dunes";
import { glaciers } from "./landforms/Glaciers";
import { massifs } from "./landforms/Massifs";
import { mesas } from "./landforms/Mesas";
import { passes } from "./landforms/Passes";
import { scarps } from "./landforms/Scarps";
import { valleys } from "./landforms/Valleys";
import { layers } from "./Layers";
import { regionSeed, type RawContext } from "./RawContext";
import type { Region } from "./Region";
import { rivers } from "./Rivers";
import { scree } from "./Scree";
import { shape } from "./Shape";
import { shoals } from "./Shoals";
import { createStageContext, type Stage } from "./StageContext";
import { streams } from "./streams/Streams";
import { surface } from "./Surface";

const BUILT_IN: { [S in BuiltInStage]: (context: RawContext, params: ParamsOf<S>) => void } = {
	basins,
	caves,
	guides,
	image,
	imageWithSea: (context, params) => image(context, params, true),
	regrade,
	roads,
	sites,
	border,
	coast,
	cover,
	dunes,
	glaciers,
	massifs,
	mesas,
	passes,
	scarps,
	streams,
	valleys,
	biomes,
	classic,
	climate,
	crater,
	erosion,
	hills,
	layers,
	rivers,
	scree,
	shape,
	shoals,
	surface,
};

function keepWithinLimits({ floor, ceiling, cellSize }: Recipe, { width, height, water }: Region, pace: Pace): void {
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

export function runStages(recipe: Recipe, { stages, images }: Supplies, region: Region, work: Work): void {
	const { pace } = work;
	const faults = new FaultFinder(recipe, region, pace);
	recipe.stages.forEach((spec, index) => {
		work.report(index / recipe.stages.size(), spec.name);
		const context = { recipe, region, pace, images, seed: regionSeed(recipe, region, spec.name) };
		const own = stages[spec.name];
		if (own) {
			const [ok, problem] = pcall(own, createStageContext(context, spec));
			if (!ok) error(problem === CANCELLED ? problem : `The stage "${spec.name}" failed: ${problem}`, 0);
		} else BUILT_IN[spec.name as BuiltInStage](context, spec.params as never);
		const { keepsGround }: Partial<StageDescription> = own ? {} : BUILT_IN_STAGES[spec.name as BuiltInStage];
		if (!keepsGround) faults.lookAfter(spec.name, own === undefined);
	});
	for (const text of faults.warnings()) region.warnings.push(text);
	keepWithinLimits(recipe, region, pace);
}
