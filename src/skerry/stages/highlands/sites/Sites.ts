//!native
//!optimize 2
import type { Pad } from "../../../atlas/Items";
import type { OptionValues } from "../../../core/Options";
import { cellUnder } from "../../../grid/Curves";
import type { Field } from "../../../grid/Field";
import { guidesOf, type SpotGuide } from "../../../recipe/Guides";
import { COTTAGES, SITES } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import { raiseBanks } from "../../shared/drawing/Banks";
import { createPadDrawer } from "../../shared/drawing/Pads";
import { drawStreets, onStreet } from "../../shared/drawing/Streets";
import type { RawContext } from "../../shared/RawContext";
import { spotOf, type Spot } from "../../shared/Spots";
import { distanceToWater } from "../../shared/Waters";
import { heightsIn, quantile } from "../guides/Reshaping";
import { chooseSpots } from "./Choosing";
import { apronOf, layOutPlots, streetDirection } from "./Streets";

const PARAMS = [{ ...SITES, name: "count" }, COTTAGES] as const;

/** The rise over run at which a site's skirt meets the land around. */
const SKIRT_GRADIENT = 0.35;
/** Studs. */
const WIDEST_SKIRT = 60;
/** Sites on the usual map, which is 1,500 studs wide. */
const USUAL_COUNT = 4;

interface Plan extends Spot {
	readonly level: number;
	readonly guide?: SpotGuide;
}

/** Its skirt is as wide as the land around needs, which the pads before it may have changed. */
function planPad(context: RawContext, { x, z, radius, level }: Plan): Pad {
	const flat = radius + apronOf(context.recipe);
	const around = heightsIn(context, { x, z, radius: flat + 20 });
	const rise = math.max(quantile(around, 0.97) - level, level - quantile(around, 0.03));
	return { middle: { x, z }, radius: flat, level, skirt: math.clamp(rise / SKIRT_GRADIENT, 15, WIDEST_SKIRT) };
}

/** `cottageShare` is the share of its plots that have a cottage. */
function addSite(context: RawContext, plan: Plan, all: Plan[], toWater: Field, cottageShare: number): void {
	const { recipe, atlas } = context;
	const { x, z, radius, level, guide } = plan;
	const ground = { middle: { x, z }, radius, level };
	const street = { ...ground, along: streetDirection(context, ground, all, toWater) };
	const plots = layOutPlots(context, street);
	// Stepping by the golden ratio spreads the empty plots evenly.
	const cottages = plots.filter((_, index) => (0.618 * (index + 1)) % 1 < cottageShare);
	const path = [onStreet(recipe, street, -radius), onStreet(recipe, street, radius)];
	atlas.add("sites", { ...street, plots, guide });
	for (const plot of cottages) atlas.add("buildings", { ...plot, name: "cottage" });
	atlas.add("features", { kind: "site", name: guide?.name, x, y: level, z, radius, path, plots });
}

/** Levels a site for each guide, chooses more until there are `count`, and lays out their streets and plots. */
function foundSites(context: RawContext, { count, cottages }: OptionValues<typeof PARAMS>): void {
	const { recipe, region } = context;
	const toWater = distanceToWater(context);
	const plans: Plan[] = guidesOf(recipe, "site").map((guide) => {
		const spot = spotOf(recipe, guide);
		return {
			...spot,
			guide,
			level: guide.height ?? buffer.readf32(region.height, 4 * cellUnder(region.width, spot)),
		};
	});
	const span = math.max(((region.width - 1) * recipe.cellSize) / 1500, 1);
	const usual = plans.isEmpty() ? math.min(math.round(USUAL_COUNT * span * math.sqrt(span)), 64) : 0;
	for (const spot of chooseSpots(context, plans, (count === "auto" ? usual : count) - plans.size(), toWater))
		plans.push({ ...spot, level: math.round(4 * quantile(heightsIn(context, spot), 0.5)) / 4 });
	if (count !== "auto" && plans.size() < count)
		region.warnings.push(
			`Only ${plans.size()} of ${count} sites fit: there is no more dry, gentle land. A site guide makes its own.`,
		);

	if (plans.isEmpty()) return;
	const drawPad = createPadDrawer(context, toWater);
	for (const plan of plans) drawPad(context.atlas.add("pads", planPad(context, plan)));
	raiseBanks(context);
	for (const plan of plans) {
		addSite(context, plan, plans, toWater, cottages);
		context.pace();
	}
	drawStreets(context);
}

export const sites = declareStage({
	help: "Levels a site for each guide, chooses the others, and lays out each one's street and plots.",
	params: PARAMS,
	noises: [],
	reads: ["relief", "water", "ramps"],
	writes: ["sites"],
	reach: "map",
	run: foundSites,
});
