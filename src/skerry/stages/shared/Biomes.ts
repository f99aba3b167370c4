//!native
//!optimize 2
import type { Biome } from "../../recipe/Recipe";
import { plantGuidedBiomes } from "./BiomePatches";
import { declareStage } from "./Declaration";
import type { RawContext } from "./RawContext";

function closestBiome(biomes: Biome[], temperature: number, moisture: number): number {
	let best = 0;
	let leastMiss = math.huge;
	for (const index of $range(0, biomes.size() - 1)) {
		const { temperature: warm, moisture: wet } = biomes[index];
		const miss =
			math.max(warm[0] - temperature, temperature - warm[1], 0) +
			math.max(wet[0] - moisture, moisture - wet[1], 0);
		if (miss === 0) return index;
		if (miss < leastMiss) [best, leastMiss] = [index, miss];
	}
	return best;
}

function chooseBiomes(context: RawContext): void {
	const { recipe, region, pace } = context;
	const { width, temperature, moisture, biome } = region;
	// A cache: for each pair of temperature and moisture, its biome's index plus one, or 0 if not yet looked up.
	const known = buffer.create(256 * 256);
	for (const z of $range(0, width - 1)) {
		for (const index of $range(z * width, (z + 1) * width - 1)) {
			const warm = buffer.readu8(temperature, index);
			const wet = buffer.readu8(moisture, index);
			let found = buffer.readu8(known, 256 * warm + wet);
			if (found === 0) {
				found = closestBiome(recipe.biomes, warm / 255, wet / 255) + 1;
				buffer.writeu8(known, 256 * warm + wet, found);
			}
			buffer.writeu8(biome, index, found - 1);
		}
		pace();
	}
	plantGuidedBiomes(context);
}

export const biomes = declareStage({
	help: "Gives each cell the biome that fits its temperature and moisture.",
	params: [],
	noises: [],
	reads: ["climate"],
	writes: ["biomes"],
	reach: "cell",
	run: chooseBiomes,
});
