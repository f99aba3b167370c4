//!native
//!optimize 2
import { plainName } from "../../core/Names";
import type { Pace } from "../../core/Pace";
import { fieldByRows, gradientOf, type Field } from "../../grid/Field";
import { isMainland, surfaceIndex, type Recipe } from "../../recipe/Recipe";
import type { Canvas } from "./Canvas";
import { declareStage } from "./Declaration";
import type { Region } from "./Region";

/** Chooses the surface of a region's cell for ground at `height`, which may have been sculpted, and of `gradient`. */
export type SurfaceRule = (region: Region, index: number, height: number, gradient: number) => number;

/** For each landscape, 256 bytes: the surface that it has in place of each. Undefined where there are no landscapes. */
export function replacementsOf(recipe: Recipe): buffer | undefined {
	if (!recipe.landscapes) return undefined;
	const replacements = buffer.create(256 * recipe.landscapes.size());
	recipe.landscapes.forEach(({ surfaces = {} }, landscape) => {
		for (const surface of $range(0, 255)) buffer.writeu8(replacements, 256 * landscape + surface, surface);
		for (const [usual, own] of pairs(surfaces))
			buffer.writeu8(
				replacements,
				256 * landscape + surfaceIndex(recipe, plainName(usual))!,
				surfaceIndex(recipe, plainName(own))!,
			);
	});
	return replacements;
}

export function createSurfaceRule(recipe: Recipe): SurfaceRule {
	const choose = createGroundRule(recipe);
	const replacements = replacementsOf(recipe);
	if (!replacements) return choose;
	return (region, index, height, gradient) => {
		const surface = choose(region, index, height, gradient);
		const { landscape } = region;
		return landscape ? buffer.readu8(replacements, 256 * buffer.readu8(landscape, index) + surface) : surface;
	};
}

/** The recipe's ground rules alone, with no regard to landscapes. */
export function createGroundRule(recipe: Recipe): SurfaceRule {
	const { seaLevel } = recipe;
	const { beachHeight, snowTemperature, cooling } = recipe.ground;
	const screeGradient = gradientOf(recipe.ground.screeSlope);
	const rockGradient = gradientOf(recipe.ground.rockSlope);
	const find = (name: string): number => surfaceIndex(recipe, name) ?? -1;
	const sand = find("sand");
	const riverbed = find("riverbed");
	const scree = find("scree");
	const rock = find("rock");
	const snow = find("snow");
	const cliff = find("cliff");
	const cliffGradient = gradientOf(recipe.ground.cliffSlope ?? 90);
	const firstBiome = recipe.biomes.isEmpty() ? -1 : recipe.surfaces.size();
	// It flows down the steepest of a cone.
	const lava = isMainland(recipe) ? recipe.biomes.findIndex(({ name }) => name === "lava") : -1;
	const plain = surfaceIndex(recipe, "grass") ?? 0;

	return (region, index, height, gradient) => {
		const level = buffer.readf32(region.water, 4 * index);
		if (level > height && level > seaLevel && riverbed >= 0) return riverbed;
		if (height < seaLevel && sand >= 0) return sand;
		if (lava >= 0 && buffer.readu8(region.biome, index) === lava) return firstBiome + lava;

		if (gradient > cliffGradient && cliff >= 0) return cliff;

		const raised = height - math.max(buffer.readf32(region.height, 4 * index), seaLevel);
		const chill = snowTemperature - (buffer.readu8(region.temperature, index) / 255 - cooling * raised);
		// The colder it is, the steeper the ground that holds snow.
		if (chill > 0 && snowTemperature > 0 && gradient < rockGradient * (1.2 + 4 * chill) && snow >= 0) return snow;
		if (gradient > rockGradient && rock >= 0) return rock;
		if (height < seaLevel + beachHeight && sand >= 0) return sand;
		if (gradient > screeGradient && scree >= 0) return scree;
		return firstBiome < 0 ? plain : firstBiome + buffer.readu8(region.biome, index);
	};
}

/** Rise over run of the generated ground at a cell of the region's own coordinates. */
export function gradientAt({ width, height }: Region, x: number, z: number, cellSize: number): number {
	const at = 4 * (z * width + x);
	const alongX = buffer.readf32(height, x < width - 1 ? at + 4 : at) - buffer.readf32(height, x > 0 ? at - 4 : at);
	const alongZ =
		buffer.readf32(height, z < width - 1 ? at + 4 * width : at) -
		buffer.readf32(height, z > 0 ? at - 4 * width : at);
	return math.sqrt(alongX * alongX + alongZ * alongZ) / (2 * cellSize);
}

/** Rise over run of the generated ground at every cell. */
export function gradientsOf({ width, height }: Region, cellSize: number, pace: Pace): Field {
	return fieldByRows(width, pace, (out, first, last, z) => {
		const up = z > 0 ? -4 * width : 0;
		const down = z < width - 1 ? 4 * width : 0;
		for (const at of $range(first, last, 4)) {
			const alongX =
				buffer.readf32(height, math.min(at + 4, last)) - buffer.readf32(height, math.max(at - 4, first));
			const alongZ = buffer.readf32(height, at + down) - buffer.readf32(height, at + up);
			buffer.writef32(out, at, math.sqrt(alongX * alongX + alongZ * alongZ) / (2 * cellSize));
		}
	});
}

export function laySurfaces({ recipe, region, pace }: Canvas): void {
	const { width, height, water, surface: surfaces } = region;
	const sand = isMainland(recipe) ? undefined : surfaceIndex(recipe, "sand");
	const { cellSize, seaLevel } = recipe;
	const choose = createSurfaceRule(recipe);
	for (const z of $range(0, width - 1)) {
		for (const x of $range(0, width - 1)) {
			const index = z * width + x;
			const ground = buffer.readf32(height, 4 * index);
			// Most cells are open sea, whose rule is not worth a call.
			if (ground < seaLevel && sand !== undefined && buffer.readf32(water, 4 * index) <= seaLevel)
				buffer.writeu8(surfaces, index, sand);
			else
				buffer.writeu8(
					surfaces,
					index,
					choose(region, index, ground, ground < seaLevel ? 0 : gradientAt(region, x, z, cellSize)),
				);
		}
		pace();
	}
}

export const surface = declareStage({
	help: "Lays sand, riverbed, scree, rock and snow, and each biome's ground elsewhere.",
	params: [],
	noises: [],
	reads: ["relief", "water", "ramps", "sites", "roads", "structures", "climate", "biomes"],
	writes: ["surfaces"],
	reach: "cell",
	run: laySurfaces,
});
