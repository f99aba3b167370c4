//!native
//!optimize 2
// Each rule has a lattice of candidates of its own, hashed from its name and the seed. A candidate stands unless one that
// outranks it stands too near: one of an earlier rule, or of its own with a lower rank. So any rectangle can be worked
// out alone, and no rule can move the props of an earlier one or of another tier.
import { plainName } from "../../core/Names";
import type { Pace } from "../../core/Pace";
import { contains, keyOf, type Rect } from "../../core/Rect";
import { smoothstep } from "../../grid/Field";
import { hashCell, hashText, mix } from "../../noise/Hash";
import { createNoise } from "../../noise/Noise";
import { allSurfaces, isMainland, type Recipe, type Tier } from "../../recipe/Recipe";
import { ownCells, type Region } from "../../stages/shared/Region";
import { indexIn } from "../Ground";
import { createHabitat, layerReader } from "./Habitat";
import { propSeed, scatterRules, type ScatterRule } from "./Rules";

export interface StableRule extends ScatterRule {
	readonly index: number;
	readonly tier: Tier;
	readonly seed: number;
	/** Studs from one candidate to the next. */
	readonly pitch: number;
	/** The share of candidates that are tried, on average. */
	readonly chance: number;
	/** How many rules of its surface before it have the same model. */
	readonly repeats: number;
	/** What the density is multiplied by at a place in studs: 1 on average, and at most MOST_CLUMPING. */
	readonly clumping: (x: number, z: number) => number;
	/** The earlier rules that it makes room for. */
	readonly rivals: StableRule[];
}

/** `x` and `z` are studs from the world's origin. */
export interface Candidate {
	readonly rule: StableRule;
	readonly x: number;
	readonly z: number;
	readonly column: number;
	readonly row: number;
	readonly rank: number;
	/** True in the next region, whose ground is not known. It is taken to stand, so that nothing here comes too near. */
	readonly isForeign: boolean;
	stands?: boolean;
}

const MOST_CLUMPING = 2.6;
/** Studs across a wood's glades and a meadow's copses. */
const GROVE_STUDS = 130;
/** Studs across a patch of one plant. */
const PATCH_STUDS = 38;
/** From this density the canopy is a wood with clearings, and under it groups in the open. */
const WOOD_DENSITY = 10;

function clumpingOf({ model, tier, density = 0 }: ScatterRule, seed: number, isExact: boolean): StableRule["clumping"] {
	const isWood = tier !== "undergrowth" && density >= WOOD_DENSITY;
	const noise = createNoise(
		{ scale: tier === "undergrowth" ? PATCH_STUDS : GROVE_STUDS, octaves: 2, gain: 0.35 },
		isWood ? seed : hashText(seed, plainName(model)),
		isExact,
	);
	if (isWood) return (x, z) => 1.24 * smoothstep(-0.24, -0.14, noise(x, z));
	return (x, z) => 0.15 + (MOST_CLUMPING - 0.15) * smoothstep(-0.1, 0.28, noise(x, z));
}

export function stableRules(recipe: Recipe): StableRule[] {
	const seed = propSeed(recipe);
	const surfaces = allSurfaces(recipe);
	const rules: StableRule[] = [];
	scatterRules(recipe).forEach((rule, index) => {
		const { model, surface, spacing, density, tier = "canopy" } = rule;
		const isInCave = rule.floor === "cave";
		const peers = rules.filter((other) => other.tier === tier && (other.floor === "cave") === isInCave);
		const repeats = peers
			.filter((other) => (isInCave || other.surface === surface) && other.model === model)
			.size();
		const pitch = math.max(
			0.7 * spacing,
			density !== undefined ? 50 / math.sqrt(math.max(density, 0.001)) : recipe.cellSize,
			1,
		);
		// More are tried than are wanted, as some will be too near each other.
		const crowding = math.min((0.5 * math.pi * spacing * spacing * (density ?? 0)) / 1e4, 0.7);
		// Across the border of two surfaces it only heeds the first rule, so that adding to one surface leaves the others alone.
		const isFirst = (other: StableRule): boolean => peers.find((each) => each.surface === other.surface) === other;
		rules.push({
			...rule,
			index,
			tier,
			repeats,
			pitch,
			seed: mix(
				hashText(seed, `${plainName(surfaces[surface].name)} ${tier} ${model}${isInCave ? " cave" : ""}`),
				repeats,
			),
			chance: density !== undefined ? (density * pitch * pitch) / 1e4 / (1 - crowding) : 1,
			clumping: isInCave ? () => 1 : clumpingOf(rule, seed, isMainland(recipe)),
			rivals: peers.filter((other) => isInCave || other.surface === surface || isFirst(other)),
		});
	});
	return rules;
}

/** Works out the props of one region, and remembers each candidate that it has looked at. */
export class Scattering {
	private readonly known = new Map<
		StableRule,
		{ habitat: (x: number, z: number) => number; candidates: Map<number, Candidate | false> }
	>();
	private readonly cells: Rect;

	constructor(
		private readonly recipe: Recipe,
		private readonly region: Region,
	) {
		this.cells = ownCells(region);
	}

	/** Visits a rule's candidates in some cells of the region, whether or not they stand. */
	forEachCandidate(rule: StableRule, rect: Rect, visit: (candidate: Candidate) => void, pace?: Pace): void {
		const { cellSize } = this.recipe;
		const first = (cell: number): number => ((cell - 0.5) * cellSize).idiv(rule.pitch);
		for (const row of $range(first(rect.z0), first(rect.z1))) {
			for (const column of $range(first(rect.x0), first(rect.x1))) {
				const found = this.candidateAt(rule, column, row);
				if (found && contains(rect, math.floor(found.x / cellSize + 0.5), math.floor(found.z / cellSize + 0.5)))
					visit(found);
			}
			pace?.();
		}
	}

	stands(candidate: Candidate): boolean {
		const { rule } = candidate;
		candidate.stands ??=
			candidate.isForeign ||
			(!this.isCrowded(candidate, rule) && !rule.rivals.some((rival) => this.isCrowded(candidate, rival)));
		return candidate.stands;
	}

	private isCrowded({ rule, x, z, rank }: Candidate, by: StableRule): boolean {
		const gap = by === rule ? rule.spacing : (rule.spacing + by.spacing) / 2;
		for (const row of $range((z - gap).idiv(by.pitch), (z + gap).idiv(by.pitch))) {
			for (const column of $range((x - gap).idiv(by.pitch), (x + gap).idiv(by.pitch))) {
				const other = this.candidateAt(by, column, row);
				if (!other || (by === rule && other.rank >= rank)) continue;
				if ((other.x - x) * (other.x - x) + (other.z - z) * (other.z - z) < gap * gap && this.stands(other))
					return true;
			}
		}
		return false;
	}

	private candidateAt(rule: StableRule, column: number, row: number): Candidate | undefined {
		const rank = hashCell(rule.seed, column, row);
		if (rank >= (this.region.quotas.get(rule.index) ?? MOST_CLUMPING * rule.chance)) return undefined;
		let known = this.known.get(rule);
		if (!known)
			this.known.set(
				rule,
				(known = { habitat: createHabitat(this.recipe, this.region, rule), candidates: new Map() }),
			);
		let found = known.candidates.get(keyOf(column, row));
		if (found === undefined)
			known.candidates.set(keyOf(column, row), (found = this.judge(rule, column, row, rank, known.habitat)));
		return found || undefined;
	}

	private judge(
		rule: StableRule,
		column: number,
		row: number,
		rank: number,
		habitat: (x: number, z: number) => number,
	): Candidate | false {
		const { region, recipe } = this;
		const x = (column + hashCell(rule.seed + 1, column, row)) * rule.pitch;
		const z = (row + hashCell(rule.seed + 2, column, row)) * rule.pitch;
		const [cellX, cellZ] = [math.floor(x / recipe.cellSize + 0.5), math.floor(z / recipe.cellSize + 0.5)];
		const isForeign = !contains(this.cells, cellX, cellZ);
		if (
			isForeign
				? region.rim === 0
				: rule.floor !== "cave" && buffer.readu8(region.surface, indexIn(region, cellX, cellZ)) !== rule.surface
		)
			return false;
		const isTried = rule.count !== undefined || rank < rule.chance * rule.clumping(x, z);
		const fits = isTried && (isForeign || hashCell(rule.seed + 3, column, row) < habitat(x, z));
		return fits && { rule, x, z, column, row, rank, isForeign };
	}
}

/** Finds the rank that gives each counted rule its count, and returns a line for whatever could not be done. */
export function prepareStableScatter(recipe: Recipe, region: Region, pace: Pace): string[] {
	const cells = ownCells(region);
	const shortfalls: string[] = [];
	for (const rule of stableRules(recipe)) {
		const { model, layer, count } = rule;
		if (layer && !layerReader(recipe, region, layer.name))
			shortfalls.push(
				`The "${model}" rule reads the layer "${layer.name}", which no stage made, so that counts as 0.`,
			);
		if (count === undefined) continue;
		// Low ranks are tried first, so that a small count does not judge every candidate.
		for (const limit of [0.001, 0.01, 0.1, 1]) {
			region.quotas.set(rule.index, limit);
			const scattering = new Scattering(recipe, region);
			const ranks: number[] = [];
			scattering.forEachCandidate(rule, cells, (each) => scattering.stands(each) && ranks.push(each.rank), pace);
			if (ranks.size() >= count) region.quotas.set(rule.index, ranks.sort()[count] ?? limit);
			else if (limit === 1) shortfalls.push(`Only ${ranks.size()} of ${count} "${model}" props fit.`);
			if (ranks.size() >= count) break;
		}
	}
	return shortfalls;
}
