import { ENDLESS_BASICS } from "../Basics";
import { MAX_DEPTH } from "../CheckRecipe";
import { LACUNARITY, OCTAVES, PERSISTENCE } from "../StageParams";
import { baseRecipe, HEADROOM } from "./Common";
import { definePreset } from "./Preset";

/** The ground's mean height, in steps. */
const BASE_STEPS = 10;
const OFFSET = { type: "number", min: -1e9, max: 1e9, word: "auto", default: "auto", unit: "cells" } as const;

export const hills = definePreset({
	help: "Rolling country of layered noise (fractional Brownian motion), with water in the hollows.",
	options: [
		...ENDLESS_BASICS,
		{
			name: "scale",
			type: "number",
			min: 1,
			max: 100_000,
			default: 200,
			unit: "cells",
			help: "The distance from one hill to the next.",
		},
		{
			name: "frequency",
			type: "number",
			min: 0.01,
			max: 100,
			default: 1,
			help: "The scale is divided by this, so a higher one brings the hills closer together.",
		},
		{
			name: "amplitude",
			type: "number",
			min: 0,
			max: 900,
			default: 60,
			unit: "steps",
			help: "The most that the ground can rise or fall. A step is one cellSize.",
		},
		{ ...OCTAVES, default: 8 },
		{ ...PERSISTENCE, name: "gain", max: 1, default: 0.5 },
		{ ...LACUNARITY, min: 1, default: 2 },
		{
			...OFFSET,
			name: "xOffset",
			help: "Shifts the noise along X. With either offset, the seed no longer shapes the ground.",
		},
		{ ...OFFSET, name: "zOffset", help: "Shifts the noise along Z." },
		{
			name: "waterLevel",
			type: "number",
			min: -100,
			max: 100,
			step: 1,
			default: 0,
			unit: "steps",
			help: "The height of the water. The ground's mean height is 10.",
		},
	],
	recipe: (own) => {
		const { cellSize, scale, frequency, amplitude, octaves, gain, lacunarity, xOffset, zOffset, waterLevel } = own;
		const lowest = math.min(BASE_STEPS - amplitude, waterLevel - 2) - 1;
		const highest = math.max(BASE_STEPS + amplitude, waterLevel) + 1;
		if ((highest - lowest) * cellSize > MAX_DEPTH) {
			const span = `${(highest - lowest) * cellSize} studs`;
			error(
				`hills: an amplitude of ${amplitude} and a water level of ${waterLevel}, in cells of ${cellSize} studs, span ${span}; they may span ${MAX_DEPTH}.`,
				0,
			);
		}

		const recipe = baseRecipe(own, 1);
		recipe.seaLevel = waterLevel * cellSize;
		recipe.seabed = (waterLevel - 2) * cellSize;
		recipe.floor = lowest * cellSize;
		recipe.ceiling = math.min(highest * cellSize + HEADROOM, recipe.floor + MAX_DEPTH);
		recipe.ground = { beachHeight: 3, screeSlope: 44, rockSlope: 50, snowTemperature: 0, cooling: 0 };
		recipe.biomes = [];
		recipe.surfaces.unshift({
			name: "grass",
			material: "Grass",
			color: "6f9f49",
			props: [
				{ model: "tree", density: 4, spacing: 13, scale: [0.75, 1.3] },
				{ model: "rock", density: 0.4, scale: [0.5, 1.5] },
			],
		});
		const [offsetX, offsetZ] = [xOffset === "auto" ? undefined : xOffset, zOffset === "auto" ? undefined : zOffset];
		recipe.noises = { height: { scale, frequency, amplitude, octaves, gain, lacunarity, offsetX, offsetZ } };
		recipe.stages = [{ name: "hills", params: { baseHeight: BASE_STEPS } }, { name: "surface" }];
		return recipe;
	},
});
