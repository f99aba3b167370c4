import { withDefaults } from "../../core/Options";
import { FINITE_BASICS } from "../Basics";
import type { StageSpec } from "../Recipe";
import { AUTO_WIND, CLIFFS, EROSION, ISLANDS, LAND_FRACTION, RAINFALL, WARMTH } from "../StageParams";
import { AUTO_PEAK, roundForJson } from "./Common";
import { addGuidedStages, GUIDED_OPTIONS, highestWith } from "./Guided";
import { addCoastNoises, catchmentOf, landformRecipe, sizingOf, type Sizing } from "./Landforms";
import { mountainPalette } from "./Palettes";
import { defineGuidedPreset } from "./Preset";

function peakOf(peakHeight: number | "auto", usual: number, { scale, span }: Sizing): number {
	return peakHeight === "auto"
		? math.max(5, math.round(usual * scale * math.min(math.sqrt(math.sqrt(span)), 1.6)))
		: peakHeight;
}

export const highlands = defineGuidedPreset({
	help: "An island of massifs, plateaus and scarps, with sea cliffs, long branching rivers and waterfalls.",
	options: [
		...FINITE_BASICS,
		{ ...LAND_FRACTION, default: 0.48 },
		AUTO_PEAK,
		{ ...WARMTH, default: 0.5 },
		{ ...RAINFALL, default: 0.5 },
		{ ...EROSION, default: 0.9 },
		{ ...AUTO_WIND, default: "auto" },
		{ ...ISLANDS, default: 1 },
		{ ...CLIFFS, default: 0.5 },
		...withDefaults(GUIDED_OPTIONS, { sites: "auto" }),
	],
	recipe: (own) => {
		const { landFraction, islands, warmth, rainfall, wind, cliffs } = own;
		const sizing = sizingOf(own);
		const { span, studs } = sizing;
		const peakHeight = peakOf(own.peakHeight, 220, sizing);
		const highest = highestWith(own, peakHeight);
		const recipe = { ...landformRecipe(own, highest), ...mountainPalette() };
		addCoastNoises(recipe, sizing);
		recipe.ground.cooling = roundForJson(math.min(0.9 / highest, 0.01));
		const bed = math.clamp(math.round(0.16 * peakHeight), 8, 60);
		const relief: StageSpec[] = [
			{
				name: "massifs",
				params: {
					landFraction,
					peakHeight,
					islands,
					count: roundForJson(math.min((2 * span * span) / math.sqrt(math.sqrt(span)), 100)),
					radius: studs(325 * math.sqrt(math.sqrt(span))),
				},
			},
			{
				name: "valleys",
				params: {
					strength: own.erosion,
					steepShare: own.peakHeight === "auto" ? 0.16 : 1,
					mouthSpacing: math.max(10, studs(800)),
				},
			},
		];
		const landforms: StageSpec[] = [
			{
				name: "scarps",
				params: {
					thickness: bed,
					share: 0.42,
					lowest: roundForJson(0.4 * bed),
					highest: roundForJson(0.55 * peakHeight),
				},
			},
			{
				name: "scarps",
				params: { thickness: 15, share: 0.13, lowest: 6, highest: roundForJson(0.25 * peakHeight) },
			},
			{ name: "coast", params: { cliffs } },
			{ name: "climate", params: { warmth, rainfall, wind, latitude: 0.1 } },
		];
		const waters: StageSpec[] = [
			{
				name: "streams",
				params: {
					catchment: catchmentOf(sizing, 10_500, rainfall),
					lakes: math.min(math.round(2 * span * span), 200),
				},
			},
			{ name: "passes", params: { leastArea: 2500 } },
		];
		return addGuidedStages(recipe, own, { relief, landforms, waters });
	},
});

export const fjords = defineGuidedPreset({
	help: "A cold tableland that the sea runs deep into, between sheer walls, with forest on the ledges and ice on top.",
	options: [
		...FINITE_BASICS,
		{ ...LAND_FRACTION, default: 0.58 },
		AUTO_PEAK,
		{ ...WARMTH, default: 0.3 },
		{ ...RAINFALL, default: 0.8 },
		{ ...AUTO_WIND, default: "auto" },
		...GUIDED_OPTIONS,
	],
	recipe: (own) => {
		const { landFraction, warmth, rainfall, wind } = own;
		const sizing = sizingOf(own);
		const { span, studs } = sizing;
		const peakHeight = peakOf(own.peakHeight, 215, sizing);
		const highest = highestWith(own, peakHeight);
		const recipe = { ...landformRecipe(own, highest), ...mountainPalette() };
		addCoastNoises(recipe, sizing);
		// Pines grow from the shore almost to the snow.
		recipe.biomes = recipe.biomes.filter(({ name }) => name !== "jungle" && name !== "woodland");
		[recipe.biomes[0].temperature, recipe.biomes[1].temperature, recipe.biomes[1].moisture] = [
			[0, 0.34],
			[0.34, 1],
			[0.55, 1],
		];
		recipe.surfaces.push({ name: "ice", material: "Glacier", color: "9fd2ee" });
		recipe.ground.cooling = roundForJson(math.min(0.76 / highest, 0.01));
		const bed = math.clamp(math.round(0.2 * peakHeight), 8, 60);
		const relief: StageSpec[] = [
			{
				name: "massifs",
				params: {
					landFraction,
					peakHeight,
					count: roundForJson(math.min(3 * span * span, 100)),
					radius: studs(330),
					tableland: 0.8,
				},
			},
			{ name: "valleys", params: { strength: 0.6, mouthSpacing: math.max(10, studs(640)) } },
		];
		const landforms: StageSpec[] = [
			{ name: "coast", params: { cliffs: 0.7 } },
			{ name: "glaciers", params: { catchment: catchmentOf(sizing, 11_000, 0.5), drowned: 0.85 } },
			{
				name: "scarps",
				params: {
					thickness: roundForJson(bed / 2),
					share: 0.25,
					lowest: roundForJson(0.3 * bed),
					highest: roundForJson(0.55 * peakHeight),
				},
			},
			{ name: "climate", params: { warmth, rainfall, wind, latitude: 0.1 } },
		];
		const waters: StageSpec[] = [
			{
				name: "streams",
				params: {
					catchment: catchmentOf(sizing, 16_000, rainfall),
					lakes: math.min(math.round(span * span), 200),
				},
			},
			{ name: "passes", params: { leastArea: 2500 } },
		];
		return addGuidedStages(recipe, own, { relief, landforms, waters });
	},
});
