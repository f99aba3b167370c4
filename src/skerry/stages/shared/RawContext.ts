import { expectName, keysOf, plainName } from "../../core/Names";
import { fieldFrom, resample, type Field } from "../../grid/Field";
import { hashSeed, hashText, mix } from "../../noise/Hash";
import { createNoise, type Sampler } from "../../noise/Noise";
import { isMainland, type Recipe } from "../../recipe/Recipe";
import type { Canvas } from "./Canvas";
import type { Image } from "./Image";
import type { Planner } from "./Planner";
import type { Region } from "./Region";

/**
 * What a built-in stage is given. A user's stage gets a StageContext instead, which wraps this one: it checks each value
 * and never changes between releases, where this one hands out raw buffers for speed and changes with the library.
 */
export interface RawContext extends Canvas {
	/** Fixed by the recipe's seed, the region and the stage. */
	readonly seed: number;
	readonly images: Record<string, Image>;
	/** Only a mainland has one. */
	readonly planner?: Planner;
}

export function regionSeed(recipe: Recipe, region: Region, purpose: string): number {
	return mix(mix(hashText(hashSeed(recipe.seed), purpose), region.x0), region.z0);
}

/** A recipe's noise. It takes the world's cell coordinates, so it runs on from one region to the next. */
export function namedNoise(recipe: Recipe, typed: string, variant = 0): Sampler {
	const name = expectName(typed, keysOf(recipe.noises), "The noise");
	return createNoise(
		recipe.noises[name],
		mix(hashText(hashSeed(recipe.seed), plainName(name)), variant),
		isMainland(recipe),
	);
}

/** A smooth noise at every cell, from samples `stride` cells apart on a lattice that all regions share. */
export function coarseNoise({ region, pace }: RawContext, noise: Sampler, stride: number): Field {
	const { x0, z0, width } = region;
	const left = x0 - (x0 % stride);
	const top = z0 - (z0 % stride);
	const samples = fieldFrom(math.ceil(width / stride) + 2, pace, (x, z) =>
		noise(left + x * stride, top + z * stride),
	);
	return resample(samples, width, pace, 1 / stride, (x0 - left) / stride, (z0 - top) / stride);
}
