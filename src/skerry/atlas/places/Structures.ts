// Places a recipe's structures. A rule reads only those before it, so the answer is the same whatever was asked first.
import { plainName } from "../../core/Names";
import { overlaps, type Rect } from "../../core/Rect";
import { pointBetween, respace, type CurvePoint } from "../../grid/Curves";
import { hashSeed, hashText } from "../../noise/Hash";
import { createRng } from "../../noise/Rng";
import type { Recipe } from "../../recipe/Recipe";
import type { StructureRule } from "../../recipe/Structures";
import type { Country, Placed } from "./Country";
import type { Placing } from "./Placing";
import { RoadsideSowing } from "./Roadside";
import { DensitySowing, placeAt, placeCount, type Counted, type Sowing } from "./Sowing";

/** Studs between the points of a line that a rule's `from` measures from. */
const LINE_STEP = 48;

interface RuleState {
	readonly rule: StructureRule;
	readonly seed: number;
	readonly widestSpacing: number;
	/** Undefined for a rule with `at` or `count`, whose structures are all placed at once. */
	readonly sowing?: Sowing;
	counted?: Counted;
	origins?: CurvePoint[];
}

export class Structures {
	private readonly states: RuleState[];

	constructor({ seed: worldSeed, structures = [] }: Recipe) {
		let widestSpacing = 0;
		this.states = structures.map((rule) => {
			const seed = hashText(hashSeed(worldSeed), `structure ${plainName(rule.name)}`);
			const sowing = rule.along
				? new RoadsideSowing(rule)
				: rule.density !== undefined
					? new DensitySowing(rule, seed)
					: undefined;
			widestSpacing = math.max(widestSpacing, rule.spacing ?? 0);
			return { rule, seed, widestSpacing, sowing };
		});
	}

	/** Those of the rules before `limit` that may touch some studs, always in the same order. It adds to `warnings` what did not fit. */
	near(country: Country, studs: Rect, warnings?: string[], limit = this.states.size()): Placed[] {
		const found: Placed[] = [];
		for (const index of $range(0, limit - 1)) {
			const { sowing } = this.states[index];
			if (sowing) {
				for (const placed of sowing.near(this.placingOf(country, index), studs, warnings)) found.push(placed);
				continue;
			}
			const counted = this.countedOf(country, index);
			for (const placed of counted.all) if (overlaps(placed.bounds, studs)) found.push(placed);
			for (const text of counted.warnings) warnings?.push(text);
		}
		return found;
	}

	/** All the structures of a map, with a line in `warnings` for each density that placed none. */
	all(country: Country, warnings: string[]): Placed[] {
		const found = this.near(country, country.bounds, warnings);
		for (const { rule } of this.states)
			if (rule.density !== undefined && !found.some((placed) => placed.rule === rule))
				warnings.push(
					`No "${rule.name}" structures fit at a density of ${rule.density}. With a count, this line would say why.`,
				);
		return found;
	}

	private countedOf(country: Country, index: number): Counted {
		const state = this.states[index];
		return (state.counted ??= (state.rule.at ? placeAt : placeCount)(
			this.placingOf(country, index),
			createRng(state.seed),
		));
	}

	private placingOf(country: Country, index: number): Placing {
		const state = this.states[index];
		const { rule, widestSpacing } = state;
		if (rule.from) state.origins ??= this.findOrigins(country, rule.from);
		return {
			country,
			rule,
			widestSpacing,
			origins: state.origins,
			earlier: (studs) => this.near(country, studs, undefined, index),
		};
	}

	private findOrigins(country: Country, { at, feature }: NonNullable<StructureRule["from"]>): CurvePoint[] {
		if (at) return [{ x: at[0], z: at[1] }];
		const guide = country.recipe.guides?.find(({ name }) => name === feature);
		if (!guide) {
			const index = this.states.findIndex(({ rule }) => rule.name === feature);
			return this.countedOf(country, index).all.map(({ x, z }) => ({ x, z }));
		}
		if (!("path" in guide)) return [{ x: guide.x, z: guide.z }];
		const line: readonly CurvePoint[] | undefined =
			guide.kind === "road" ? country.roadNamed(feature!)?.points : guide.path.map(([x, z]) => ({ x, z }));
		return line ? respace([...line], LINE_STEP, pointBetween) : [];
	}
}
