//!native
//!optimize 2
import { blur } from "../../../grid/Blur";
import { cellUnder } from "../../../grid/Curves";
import { smoothstep, steepnessAt, type Field } from "../../../grid/Field";
import { guidesOf } from "../../../recipe/Guides";
import { declareStage } from "../../shared/Declaration";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { forEachAround, spotOf, type Spot } from "../../shared/Spots";
import { raiseKnoll, restoreSummit } from "./Mountains";
import { heightsIn, quantile, reshape } from "./Reshaping";
import { openRiverValley } from "./RiverValleys";
import { raiseLand } from "./Shores";

/** Rise over run of the steepest ground of a plain. */
const PLAIN_GRADIENT = 0.12;
/** The mean rise over run between opened ground and the land around it. */
const SKIRT_GRADIENT = 0.4;
const [NARROWEST_SKIRT, WIDEST_SKIRT] = [30, 240];
/** Studs above the sea, which is over any beach. */
const LOWEST_LEVEL = 4;
/** Studs of level ground around a site or a lake. */
const APRON = 14;

/**
 * Brings a disc to `heightOf` each cell, and eases the land around it down or up to meet it, so that its ridges and
 * valleys stay. Noise never brings the outline nearer than `sure` studs.
 */
function openGround(
	context: RawContext,
	spot: Spot,
	sure: number,
	level: number,
	heightOf = (_cell: number): number => level,
): void {
	const { recipe, region } = context;
	const around = heightsIn(context, { ...spot, radius: spot.radius + 60 });
	const rise = math.max(quantile(around, 0.95) - level, level - math.max(quantile(around, 0.05), recipe.seaLevel));
	const skirt = math.clamp(rise / SKIRT_GRADIENT, NARROWEST_SKIRT, WIDEST_SKIRT);
	forEachAround(context, spot, skirt, (cell, ragged, studs) => {
		const ground = buffer.readf32(region.height, 4 * cell);
		const out = math.min(ragged - spot.radius, math.max(studs - sure, 0) * 3);
		// The sea is filled in no further than it must be.
		const remaining = smoothstep(0, ground < recipe.seaLevel ? NARROWEST_SKIRT / 2 : skirt, out);
		reshape(context, cell, math.lerp(heightOf(cell), ground, remaining));
	});
}

function levelOf(context: RawContext, spot: Spot, share: number): number {
	return math.max(
		math.round(4 * quantile(heightsIn(context, spot), share)) / 4,
		context.recipe.seaLevel + LOWEST_LEVEL,
	);
}

/** A plain keeps a little of the land's broad roll. */
function openPlain(context: RawContext, spot: Spot, rolling: Field): void {
	const { recipe, region } = context;
	const level = levelOf(context, spot, 0.35);
	let steepest = PLAIN_GRADIENT;
	forEachAround(context, spot, 0, (cell) => {
		steepest = math.max(
			steepest,
			steepnessAt(rolling, cell % region.width, cell.idiv(region.width)) / recipe.cellSize,
		);
	});
	const heightOf = (cell: number): number =>
		math.max(
			level + ((buffer.readf32(rolling.data, 4 * cell) - level) * PLAIN_GRADIENT) / steepest,
			recipe.seaLevel + 2.5,
		);
	openGround(context, { ...spot, radius: 0.9 * spot.radius }, 0.7 * spot.radius, level, heightOf);
}

function regradeForGuides(context: RawContext): void {
	const { recipe, region, pace } = context;
	for (const guide of guidesOf(recipe, "land")) {
		const spot = spotOf(recipe, guide);
		if (buffer.readf32(region.height, 4 * cellUnder(region.width, spot)) < recipe.seaLevel + 1)
			raiseLand(context, { ...spot, radius: 0.6 * spot.radius });
	}
	const plains = guidesOf(recipe, "plain");
	const cells = math.ceil(35 / recipe.cellSize);
	const rolling = plains.isEmpty() ? undefined : blur(blur(heightField(region), cells, pace), cells, pace);
	for (const guide of plains) openPlain(context, spotOf(recipe, guide), rolling!);
	for (const guide of guidesOf(recipe, "cave")) raiseKnoll(context, spotOf(recipe, guide));
	for (const guide of guidesOf(recipe, "river")) openRiverValley(context, guide);
	for (const guide of guidesOf(recipe, "lake")) {
		const spot = spotOf(recipe, guide);
		openGround(context, spot, 0, levelOf(context, spot, 0.25));
	}
	for (const guide of guidesOf(recipe, "site")) {
		const spot = { ...spotOf(recipe, guide), radius: guide.radius + APRON };
		openGround(context, spot, spot.radius, guide.height ?? levelOf(context, spot, 0.45));
	}
	for (const guide of guidesOf(recipe, "mountain")) restoreSummit(context, spotOf(recipe, guide), guide.height!);
}

export const regrade = declareStage({
	help: "Opens the ground for the guides' plains, lakes, rivers and sites, and brings their mountains to height.",
	params: [],
	noises: [],
	reads: ["land", "shoreline"],
	writes: ["relief"],
	reach: "map",
	run: regradeForGuides,
});
