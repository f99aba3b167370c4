//!native
//!optimize 2
import { guidesOf } from "../../recipe/Guides";
import type { Canvas } from "./Canvas";
import { forEachAround, spotOf } from "./Spots";

/** Gives the cells of each biome guide that biome, and a climate that suits it. */
export function plantGuidedBiomes(context: Canvas): void {
	const { recipe, region } = context;
	for (const guide of guidesOf(recipe, "biome")) {
		const index = recipe.biomes.findIndex(({ name }) => name === guide.biome);
		const { temperature, moisture } = recipe.biomes[index];
		// Snow would hide it, so one that only grows under snow is made warmer than it likes.
		const { snowTemperature } = recipe.ground;
		const warmest = temperature[1] < snowTemperature ? math.min(snowTemperature + 0.12, 1) : temperature[1];
		const coldest = math.clamp(snowTemperature + 0.12, temperature[0], warmest);
		const bring = (layer: buffer, cell: number, low: number, high: number): void =>
			buffer.writeu8(layer, cell, math.round(math.clamp(buffer.readu8(layer, cell), 255 * low, 255 * high)));
		forEachAround(context, spotOf(recipe, guide), 0, (cell) => {
			buffer.writeu8(region.biome, cell, index);
			bring(region.temperature, cell, coldest, warmest);
			bring(region.moisture, cell, moisture[0], moisture[1]);
		});
	}
}
