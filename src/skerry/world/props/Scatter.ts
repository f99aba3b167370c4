//!native
//!optimize 2
// The scatter of the first presets: one shuffle of the whole region, which released worlds depend on.
import type { Pace } from "../../core/Pace";
import { keyOf } from "../../core/Rect";
import { hashCell, mix } from "../../noise/Hash";
import { createNoise } from "../../noise/Noise";
import { createRng } from "../../noise/Rng";
import { allSurfaces, type Recipe } from "../../recipe/Recipe";
import { FREE } from "../../stages/shared/LandUse";
import { regionSeed } from "../../stages/shared/RawContext";
import type { Region } from "../../stages/shared/Region";
import { gradientAt } from "../../stages/shared/Surface";
import { isInClearing, propSeed, scatterRules, type ScatterRule } from "./Rules";

/** The share of a cell, from its centre, within which a prop stands. */
const JITTER = 0.3;
const GROVE_STUDS = 110;
/** A density gives up after this many cells for each prop that it wants; a count tries them all. */
const TRIES_PER_PROP = 12;

/** Where a cell's prop stands, in cells. */
export function propSpot(seed: number, x: number, z: number): LuaTuple<[number, number]> {
	return $tuple(x + JITTER * (2 * hashCell(seed, x, z) - 1), z + JITTER * (2 * hashCell(seed + 1, x, z) - 1));
}

/** The dry cells of each surface that has props, as 32-bit indices. */
function listDryCells(
	recipe: Recipe,
	{ width, height, water, surface }: Region,
	rules: ScatterRule[],
	pace: Pace,
): buffer[] {
	const surfaces = allSurfaces(recipe).size();
	const isWanted = buffer.create(surfaces);
	const counts = buffer.create(4 * surfaces);
	for (const rule of rules) buffer.writeu8(isWanted, rule.surface, 1);
	const { seaLevel } = recipe;
	const lists: buffer[] = [];
	for (const isListing of [false, true]) {
		for (const z of $range(0, width - 1)) {
			for (const index of $range(z * width, (z + 1) * width - 1)) {
				const kind = buffer.readu8(surface, index);
				if (buffer.readu8(isWanted, kind) === 0) continue;
				if (buffer.readf32(height, 4 * index) < math.max(seaLevel, buffer.readf32(water, 4 * index))) continue;
				const count = buffer.readu32(counts, 4 * kind);
				if (isListing) buffer.writeu32(lists[kind], 4 * count, index);
				buffer.writeu32(counts, 4 * kind, count + 1);
			}
			pace();
		}
		if (isListing) break;
		for (const kind of $range(0, surfaces - 1)) lists.push(buffer.create(4 * buffer.readu32(counts, 4 * kind)));
		buffer.fill(counts, 0, 0);
	}
	return lists;
}

/** Dart throwing on a grid of buckets: returns a function that accepts a spot unless it is too near an earlier one. */
function createSpacer(widest: number): (x: number, z: number, spacing: number) => boolean {
	const buckets = new Map<number, { x: number; z: number; spacing: number }[]>();
	const [stepX, stepZ] = [keyOf(1, 0) - keyOf(0, 0), keyOf(0, 1) - keyOf(0, 0)];
	return (x, z, spacing) => {
		const key = keyOf(x.idiv(widest), z.idiv(widest));
		for (const line of $range(key - stepX, key + stepX, stepX)) {
			for (const nearKey of $range(line - stepZ, line + stepZ, stepZ)) {
				const near = buckets.get(nearKey);
				if (!near) continue;
				for (const other of near) {
					const gap = math.max(spacing, other.spacing);
					if ((other.x - x) * (other.x - x) + (other.z - z) * (other.z - z) < gap * gap) return false;
				}
			}
		}
		if (!buckets.has(key)) buckets.set(key, []);
		buckets.get(key)!.push({ x, z, spacing });
		return true;
	};
}

/** Fills the region's "prop" layer, and returns a line for whatever did not fit. */
export function scatter(recipe: Recipe, region: Region, pace: Pace): string[] {
	const { cellSize } = recipe;
	const { x0, z0, width } = region;
	const { landUse } = region;
	const rules = scatterRules(recipe);
	const cells = listDryCells(recipe, region, rules, pace);
	const seed = propSeed(recipe);
	const rng = createRng(regionSeed(recipe, region, "props"));
	const grove = createNoise({ scale: GROVE_STUDS / cellSize }, mix(seed, 1));
	const widest = rules.reduce((most, rule) => math.max(most, rule.spacing), 1);
	const take = createSpacer(widest);

	const byDensity = rules.map(
		(rule) => ((rule.density ?? 0) * (buffer.len(cells[rule.surface]) / 4) * cellSize * cellSize) / 1e4,
	);
	const counted = rules.reduce((sum, rule) => sum + (rule.count ?? 0), 0);
	const thinning = math.clamp(
		(recipe.propLimit! - counted) / byDensity.reduce((sum, wanted) => sum + wanted, 1e-9),
		0,
		1,
	);
	let room = recipe.propLimit!;

	function fits(rule: ScatterRule, index: number): boolean {
		const [column, row] = [index % width, index.idiv(width)];
		if (buffer.readu8(region.prop, index) !== 0 || gradientAt(region, column, row, cellSize) > rule.maxGradient)
			return false;
		if (landUse && buffer.readu8(landUse, index) !== FREE) return false;
		if (rule.density !== undefined && rng() > 0.5 + 1.3 * grove(x0 + column, z0 + row)) return false;
		const [spotX, spotZ] = propSpot(seed, x0 + column, z0 + row);
		const [x, z] = [spotX * cellSize, spotZ * cellSize];
		// Regions know nothing of each other's props, so each keeps half the spacing from its border.
		const toBorder = math.min(spotX - x0, spotZ - z0, x0 + width - 1 - spotX, z0 + width - 1 - spotZ) - 0.5;
		if (region.rim > 0 && toBorder * cellSize < rule.spacing / 2) return false;
		return !isInClearing(recipe, x, z) && take(x, z, rule.spacing);
	}

	const shortfalls: string[] = [];
	if (thinning < 1 && byDensity.some((wanted) => wanted >= 1))
		shortfalls.push(
			`Props were thinned to ${math.floor(100 * thinning)}% of their density, to keep to recipe.propLimit (${recipe.propLimit}). Raise that, or set recipe.scatter to "stable".`,
		);
	for (const isCounted of [true, false]) {
		rules.forEach((rule, ruleIndex) => {
			if ((rule.count !== undefined) !== isCounted) return;
			const list = cells[rule.surface];
			const total = buffer.len(list) / 4;
			const wanted = math.min(room, rule.count ?? math.floor(byDensity[ruleIndex] * thinning + rng()));
			let placed = 0;
			for (const tried of $range(0, (isCounted ? total : math.min(total, wanted * TRIES_PER_PROP)) - 1)) {
				if (placed === wanted) break;
				// One step of a Fisher-Yates shuffle, so that no cell comes up twice.
				const pick = 4 * math.floor(rng(tried, total));
				const index = buffer.readu32(list, pick);
				buffer.writeu32(list, pick, buffer.readu32(list, 4 * tried));
				buffer.writeu32(list, 4 * tried, index);
				if (tried % 64 === 0) pace();
				if (!fits(rule, index)) continue;
				buffer.writeu8(region.prop, index, ruleIndex + 1);
				placed += 1;
			}
			room -= placed;
			if (placed < (rule.count ?? 0))
				shortfalls.push(`Only ${placed} of ${rule.count} "${rule.model}" props fit.`);
		});
	}
	return shortfalls;
}
