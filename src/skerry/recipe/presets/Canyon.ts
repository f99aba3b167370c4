import { FINITE_BASICS } from "../Basics";
import type { Recipe, StageSpec } from "../Recipe";
import { RAINFALL, SHARE } from "../StageParams";
import { roundForJson } from "./Common";
import { addGuidedStages, GUIDED_OPTIONS, highestWith } from "./Guided";
import { catchmentOf, landformRecipe, sizingOf } from "./Landforms";
import { desertPalette } from "./Palettes";
import { defineGuidedPreset } from "./Preset";

export const canyon = defineGuidedPreset({
	help: "A desert with no sea: mesas, buttes, dunes, and a river in a gorge that ends in a lake.",
	options: [
		...FINITE_BASICS,
		{
			name: "depth",
			type: "number",
			min: 10,
			max: 300,
			default: 78,
			unit: "studs",
			help: "The height of the plain, which the gorge is cut down from. A small map has less.",
		},
		{ ...SHARE, name: "mesas", default: 0.17, help: "About how much of the map is mesa." },
		{ ...SHARE, name: "dunes", default: 0.12, help: "The most of the map that dunes cover." },
		{ ...RAINFALL, default: 0.15, help: "From one river at 0 to green plains and many streams at 1." },
		{
			name: "border",
			type: "choice",
			choices: ["mountains", "none"],
			default: "mountains",
			help: "Mountains hide the map's edge; with none, it ends in a cut.",
		},
		...GUIDED_OPTIONS,
	],
	recipe: (own) => {
		const { rainfall } = own;
		const sizing = sizingOf(own);
		const { scale, cells, studs } = sizing;
		const plainHeight = roundForJson(math.max(own.depth * scale, 10));
		const mesaHeight = roundForJson(1.5 * plainHeight);
		const thickness = roundForJson(math.max(plainHeight / 2, 4));
		const recipe: Recipe = {
			...landformRecipe(own, highestWith(own, 3.4 * plainHeight)),
			...desertPalette(),
			isInland: true,
		};
		recipe.noises.ridges = { scale: cells(150), octaves: 2, gain: 0.3 };
		recipe.noises.ranges = { scale: cells(430), octaves: 4, gain: 0.42 };
		recipe.noises.moisture.amplitude = 0.15;
		recipe.ground = {
			...recipe.ground,
			beachHeight: 0,
			snowTemperature: 0,
			cooling: 0,
			rockSlope: 30,
			cliffSlope: 54,
		};
		const relief = [{ name: "mesas", params: { plainHeight, mesaHeight, share: own.mesas } }];
		const landforms: StageSpec[] = [
			{ name: "scarps", params: { thickness, share: 0.88, lowest: roundForJson(0.15 * plainHeight) } },
			{
				name: "climate",
				params: { warmth: 0.8, rainfall: roundForJson(0.05 + 0.55 * rainfall), wind: "auto", latitude: 0 },
			},
			{
				name: "dunes",
				params: { level: plainHeight, height: roundForJson(math.max(studs(13), 3)), share: own.dunes },
			},
		];
		const waters: StageSpec[] = [
			{ name: "streams", params: { catchment: catchmentOf(sizing, 70_000 * (1 - 0.7 * rainfall), rainfall) } },
			{ name: "passes", params: { leastArea: 2500 } },
		];
		if (own.border === "mountains")
			landforms.insert(1, {
				name: "border",
				params: { height: roundForJson(1.75 * plainHeight), width: math.max(studs(185), 1) },
			});
		return addGuidedStages(recipe, own, { relief, landforms, waters });
	},
});
