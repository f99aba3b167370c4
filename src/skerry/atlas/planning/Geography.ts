//!native
//!optimize 2
// The first level of a mainland: which landscapes lie at a place, from its climate and the ranges. It reads only noise.
import { lengthOf, randomDirection } from "../../grid/Curves";
import { smoothstep } from "../../grid/Field";
import { exactFractal, exactNoise } from "../../noise/ExactNoise";
import { createRng } from "../../noise/Rng";
import type { Landscape, Relief } from "../../recipe/Landscapes";
import { createCoast, findSeed } from "./Coast";
import { createRanges } from "./Ranges";
import { scaledHeight, type Scale } from "./Scale";
import type { Shaping } from "./Shaping";

export type Traits = Relief & Pick<Landscape, "warmth" | "rain">;

export interface Place {
	/** As Coast gives it. */
	inland: number;
	ruggedness: number;
	/** How much of each of the recipe's landscapes is here. They add up to 1. */
	readonly weights: number[];
	/** Those of the landscapes, blended. */
	traits: Traits;
	/** The height that a valley floor would have here, were no river to cut it down. */
	base: number;
}

/** Its result is overwritten by the next call. */
export type Geography = (x: number, z: number) => Place;

/** A landscape still has a share of a place that it suits this much less than another does. */
const BLEND = 0.13;
/** The least height of water on a map with no sea, so that no lake's bed goes under sea level. */
const INLAND_BASE = 26;
/** Rise over run of the lowlands, from the coast. */
const LOWLAND_SLOPE = 0.003;
/** Studs from the coast past which the sea is at its deepest. */
export const OPEN_SEA = 340;
/** The bytes of a niche: four ranges, and the direction in which noise frays its border. */
const NICHE_BYTES = 80;

function packNiches({ landscapes, seedOf }: Scale): buffer {
	const niches = buffer.create(NICHE_BYTES * landscapes.size());
	landscapes.forEach(({ name, niche }, index) => {
		const values: number[] = [];
		for (const axis of ["temperature", "moisture", "ruggedness", "inland"] as const) {
			const [low, high] = niche ? (niche[axis] ?? [0, 1]) : [100, 100];
			values.push(low > 0 ? low : -9, high < 1 ? high : 109);
		}
		const [x, z] = randomDirection(createRng(seedOf(name)));
		[...values, x, z].forEach((value, field) => buffer.writef64(niches, NICHE_BYTES * index + 8 * field, value));
	});
	return niches;
}

/** Field by field, as a loop over their names takes several times as long. */
function addTraits(sum: Traits, kept: number, own: Traits, weight: number): void {
	sum.uplift = kept * sum.uplift + weight * own.uplift;
	sum.ridges = kept * sum.ridges + weight * own.ridges;
	sum.hills = kept * sum.hills + weight * own.hills;
	sum.walls = kept * sum.walls + weight * own.walls;
	sum.scarps = kept * sum.scarps + weight * own.scarps;
	sum.dunes = kept * sum.dunes + weight * own.dunes;
	sum.cones = kept * sum.cones + weight * own.cones;
	sum.plains = kept * sum.plains + weight * own.plains;
	sum.gullies = kept * sum.gullies + weight * own.gullies;
	sum.lakes = kept * sum.lakes + weight * own.lakes;
	sum.pools = kept * sum.pools + weight * own.pools;
	sum.drowned = kept * sum.drowned + weight * own.drowned;
	sum.cliffs = kept * sum.cliffs + weight * own.cliffs;
	sum.warmth = kept * sum.warmth + weight * own.warmth;
	sum.rain = kept * sum.rain + weight * own.rain;
}

/** Studs from the edge of a map with no sea to the foot of the ranges around it. */
export function borderWidthOf({ half }: Scale): number {
	return math.min(0.42 * half, 2600);
}

/** From 0 at the foot of those ranges to 1 at the map's edge. The foot wanders, and rounds the corners. */
export function createBorder(scale: Scale): (x: number, z: number) => number {
	const { middle, half, seedOf } = scale;
	const width = borderWidthOf(scale);
	const seed = seedOf("border");
	const corner = half - 2 * width;
	return (x, z) => {
		const out = lengthOf(math.max(math.abs(x - middle) - corner, 0), math.max(math.abs(z - middle) - corner, 0));
		const share = out / width - 1;
		return share < -0.5 ? 0 : math.clamp(share + 0.5 * (1 - share) * exactNoise(seed, x / width, z / width), 0, 1);
	};
}

export function createGeography(scale: Scale, shaping: Shaping): Geography {
	const { landscapes, seedOf, spacing, middle, half, hasSea, tall } = scale;
	const coast = createCoast(scale, shaping);
	const border = createBorder(scale);
	const ranges = createRanges(scale);
	const niches = packNiches(scale);
	const last = landscapes.size() - 1;
	const allTraits = landscapes.map(({ relief, warmth, rain }): Traits => ({ ...relief, warmth, rain }));
	const blended = { ...allTraits[0] };
	const mountains = landscapes.findIndex(({ name }) => name === "mountains");
	const seaLandscape = math.max(
		landscapes.findIndex(({ surfaces }) => surfaces?.sand === undefined),
		0,
	);
	const place: Place = { inland: 0, ruggedness: 0, weights: landscapes.map(() => 0), traits: blended, base: 0 };

	const perClimate = 1 / math.clamp(0.9 * half, 2400, 16_000);
	const perInland = 1 / math.min(3.5 * spacing, 0.42 * half);
	const perSwell = 1 / (3.5 * spacing);
	const isMild = (seed: number): boolean => math.abs(exactFractal(seed, 0, 0, 2, 0.3)) < 0.06;
	const heatSeed = findSeed(seedOf("temperature"), isMild);
	const dampSeed = findSeed(seedOf("moisture"), isMild);
	const [frayX, frayZ, swellSeed] = ["fray x", "fray z", "swell"].map(seedOf);
	const heat = scale.warmth - 0.5;
	const damp = scale.rainfall - 0.5;

	function paint(index: number, share: number): void {
		for (const other of $range(0, last)) place.weights[other] *= 1 - share;
		place.weights[index] += share;
	}

	function weigh(u: number, v: number, ruggedness: number, inland: number): void {
		const { weights } = place;
		const temperature = 0.5 + heat + exactFractal(heatSeed, u, v, 2, 0.2);
		const moisture = math.max(0.5 + damp + exactFractal(dampSeed, u, v, 2, 0.3), 0.18);
		const alongX = 0.13 * exactFractal(frayX, 4 * u, 4 * v, 2, 0.5);
		const alongZ = 0.13 * exactFractal(frayZ, 4 * u, 4 * v, 2, 0.5);
		const hopeless = BLEND + math.abs(alongX) + math.abs(alongZ);
		let best = -math.huge;
		for (const index of $range(0, last)) {
			const at = NICHE_BYTES * index;
			const warmthFit = math.min(
				temperature - buffer.readf64(niches, at),
				buffer.readf64(niches, at + 8) - temperature,
			);
			// Far out of its range, nothing else makes up for it, or a desert would meet a tundra where both are dry.
			const climateFit = math.min(
				math.min(warmthFit, 6 * warmthFit + 0.25),
				math.min(moisture - buffer.readf64(niches, at + 16), buffer.readf64(niches, at + 24) - moisture),
			);
			if (climateFit < best - hopeless) {
				weights[index] = -math.huge;
				continue;
			}
			const fit =
				math.min(
					climateFit,
					0.55 *
						math.min(
							ruggedness - buffer.readf64(niches, at + 32),
							buffer.readf64(niches, at + 40) - ruggedness,
						),
					math.min(inland - buffer.readf64(niches, at + 48), buffer.readf64(niches, at + 56) - inland),
				) +
				alongX * buffer.readf64(niches, at + 64) +
				alongZ * buffer.readf64(niches, at + 72);
			weights[index] = fit;
			best = math.max(best, fit);
		}
		let sum = 0;
		for (const index of $range(0, last)) {
			const nearness = math.max(1 - (best - weights[index]) / BLEND, 0);
			weights[index] = nearness * nearness * (3 - 2 * nearness);
			sum += weights[index];
		}
		for (const index of $range(0, last)) weights[index] /= sum;
	}

	function blendTraits(): Traits {
		let kept = 0;
		for (const index of $range(0, last)) {
			const weight = place.weights[index];
			if (weight === 1) return allTraits[index];
			if (weight === 0) continue;
			addTraits(blended, kept, allTraits[index], weight);
			kept = 1;
		}
		return blended;
	}

	return (x, z) => {
		const east = x - middle;
		const south = z - middle;
		const inland = coast(x, z);
		if (inland < -OPEN_SEA) {
			// No landscape shows here, so one has it all.
			for (const index of $range(0, last)) place.weights[index] = index === seaLandscape ? 1 : 0;
			place.inland = inland;
			place.ruggedness = 0;
			place.traits = allTraits[seaLandscape];
			place.base = 0;
			return place;
		}
		let ruggedness = ranges(east, south);
		weigh(east * perClimate, south * perClimate, ruggedness, math.max(inland, 0) * perInland);

		if (!hasSea && mountains >= 0) {
			const share = border(x, z);
			paint(mountains, smoothstep(0, 0.45, share));
			ruggedness = math.max(ruggedness, 0.8 * share);
		}
		for (const guide of shaping.landscapes) {
			const { radius } = guide;
			const out = lengthOf(x - guide.x, z - guide.z) / radius;
			if (out > 1.7) continue;
			const ragged = out * (1 + 0.3 * exactFractal(frayX, (2 * x) / radius, (2 * z) / radius, 3, 0.5));
			const fade = math.min(0.25, (0.8 * spacing) / radius);
			const share = smoothstep(1 + fade, 1 - fade, ragged) * smoothstep(1.7, 1.5, out);
			paint(guide.index, share);
			if (guide.index === mountains) ruggedness = math.max(ruggedness, share * (1 - 0.4 * out));
		}

		const traits = blendTraits();
		const swell = 0.45 + exactNoise(swellSeed, east * perSwell, south * perSwell);
		const tidal = spacing * (0.22 + 1.4 * traits.drowned);
		const risen = math.max(inland - tidal, 0);
		const uplift =
			scaledHeight(scale, traits.uplift) *
			(0.15 + 0.85 * math.max(ruggedness, 0.8 * swell)) *
			smoothstep(0, 1.3 * spacing, risen);
		place.inland = inland;
		place.ruggedness = ruggedness;
		place.traits = traits;
		place.base = uplift + (hasSea ? math.min(tall, 1) * LOWLAND_SLOPE * risen : INLAND_BASE);
		return place;
	};
}
