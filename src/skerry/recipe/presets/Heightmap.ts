import { FINITE_BASICS } from "../Basics";
import type { StageSpec } from "../Recipe";
import { AUTO_WIND, EROSION, HIGH, IMAGE, LOW, RAINFALL, WARMTH } from "../StageParams";
import { roundForJson } from "./Common";
import { addGuidedStages, GUIDED_OPTIONS, highestWith } from "./Guided";
import { catchmentOf, landformRecipe, sizingOf } from "./Landforms";
import { mountainPalette } from "./Palettes";
import { defineGuidedPreset } from "./Preset";

export const heightmap = defineGuidedPreset({
	help: "Your own relief, from an image, with the surfaces, rivers, props, sites and roads of highlands.",
	options: [
		...FINITE_BASICS,
		{ ...IMAGE, default: "heightmap" },
		{ ...LOW, default: -20 },
		{ ...HIGH, default: 200 },
		{
			name: "ownSea",
			type: "boolean",
			default: false,
			help: "Whether the image's own sea is the sea and all its land is dry, whatever low and high are.",
		},
		{ ...EROSION, default: 0, help: "From the image as it is at 0 to new, deep valleys at 1." },
		{ name: "rivers", type: "boolean", default: true, help: "Whether rivers are cut into it." },
		{ ...WARMTH, default: 0.5 },
		{ ...RAINFALL, default: 0.5 },
		{ ...AUTO_WIND, default: "auto" },
		...GUIDED_OPTIONS,
	],
	recipe: (own, spelt) => {
		const { image, low, high, warmth, rainfall, wind } = own;
		if (high <= low)
			error(`heightmap.${spelt("high")} is ${high}; it must be over ${spelt("low")}, which is ${low}.`, 0);
		const sizing = sizingOf(own);
		const highest = highestWith(own, math.max(high, 5));
		const recipe = { ...landformRecipe(own, highest), ...mountainPalette() };
		recipe.floor += math.min(low - recipe.seabed, 0);
		recipe.seabed = math.min(low, recipe.seabed);
		// Low hills get no snow.
		recipe.ground.cooling = roundForJson(0.9 / math.max(highest, 180));

		const relief: StageSpec[] = [{ name: own.ownSea ? "imageWithSea" : "image", params: { image, low, high } }];
		if (own.erosion > 0)
			relief.push({
				name: "valleys",
				params: { strength: own.erosion, mouthSpacing: math.max(10, sizing.studs(300)) },
			});
		const landforms: StageSpec[] = [{ name: "climate", params: { warmth, rainfall, wind, latitude: 0.1 } }];
		if (own.guides.some(({ kind }) => kind === "cliffs"))
			landforms.unshift({ name: "coast", params: { cliffs: 0, onlyGuided: true } });
		const hasStreams = own.rivers || own.guides.some(({ kind }) => kind === "river" || kind === "lake");
		// No land is this large, so without `rivers` there are only those of the guides.
		const catchment = own.rivers ? catchmentOf(sizing, 30_000, rainfall) : 100_000_000;
		const waters = hasStreams ? [{ name: "streams", params: { catchment, lagoons: true } }] : [];
		return addGuidedStages(recipe, own, { relief, landforms, waters });
	},
});
