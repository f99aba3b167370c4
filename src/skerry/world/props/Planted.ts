// Props that were transplanted from another world, as members of the "planted" set.
import { CHUNK } from "../../core/Chunk";
import { plainName } from "../../core/Names";
import { contains, keyOf, type Rect } from "../../core/Rect";
import { hashText } from "../../noise/Hash";
import type { Recipe } from "../../recipe/Recipe";
import type { Coordinates } from "../Coordinates";
import type { Edits } from "../edits/Edits";
import { isOn, PROP_STEPS, SETS } from "../edits/EditSets";
import type { Land } from "../Land";
import { surfaceCodes } from "../Surfaces";
import { buildingRules } from "./BuildingRules";
import type { Prop } from "./Prop";
import { scatterRules, type ScatterRule } from "./Rules";

function modelCode({ model, tier = "canopy" }: ScatterRule): number {
	return hashText(0, `${plainName(model)} ${tier}`) % 2 ** 24;
}

/** The rules that a transplanted prop can take its model from. */
function plantableRules(recipe: Recipe): ScatterRule[] {
	const rules = scatterRules(recipe).filter(({ floor }) => floor !== "cave");
	// Water is not transplanted, and so neither is what stands in it.
	return [...rules, ...buildingRules(recipe).filter(({ sink }) => sink === undefined)];
}

/** The planted props of one world, by chunk. */
export class Planted {
	private readonly byChunk = new Map<number, Map<string, Prop>>();
	private readonly rules: ScatterRule[];
	private readonly modelCodes: number[];
	private readonly codes: number[];
	private readonly chosen = new Map<string, ScatterRule>();

	constructor(
		private readonly recipe: Recipe,
		private readonly coordinates: Coordinates,
		edits: Edits,
	) {
		this.rules = plantableRules(recipe);
		this.modelCodes = this.rules.map(modelCode);
		this.codes = surfaceCodes(recipe);
		edits.marked.connect((entry) => {
			const { kind, member } = entry;
			if (kind !== SETS.planted) return;
			const key = keyOf(member[0].idiv(CHUNK), member[1].idiv(CHUNK));
			const props = this.byChunk.get(key) ?? new Map<string, Prop>();
			this.byChunk.set(key, props);
			const prop = isOn(entry) ? this.propOf(member) : undefined;
			if (prop) props.set(member.join(), prop);
			else props.delete(member.join());
		});
	}

	/** Visits those of some cells that lie in one chunk. */
	forEachIn(cells: Rect, visit: (prop: Prop) => void): void {
		this.byChunk.get(keyOf(cells.x0.idiv(CHUNK), cells.z0.idiv(CHUNK)))?.forEach((prop) => {
			const [x, z] = this.coordinates.cellAt(prop.x, prop.z);
			if (contains(cells, x, z)) visit(prop);
		});
	}

	/** The member for a prop of another world, at the same place from the origin. Undefined if this recipe lacks its model. */
	memberFor(
		from: Land,
		{ id, rule, x: studsX, z: studsZ, turn, scale }: Prop,
		surfaceCodeAt: (x: number, z: number) => number,
	): number[] | undefined {
		if (!this.modelCodes.includes(modelCode(rule))) return undefined;
		const { origin } = from.coordinates;
		const exactX = (studsX - origin.x) / this.recipe.cellSize;
		const exactZ = (studsZ - origin.z) / this.recipe.cellSize;
		const [x, z] = [math.floor(exactX + 0.5), math.floor(exactZ + 0.5)];
		const offsets = [exactX - x, exactZ - z].map((cells) =>
			math.clamp(math.round(cells * PROP_STEPS), 1 - PROP_STEPS / 2, PROP_STEPS / 2 - 1),
		);
		const number = tonumber(id.sub(rule.model.size() + 2).split(":")[2]) ?? -1;
		return [
			x,
			z,
			...offsets,
			math.round(turn * PROP_STEPS),
			math.round(scale * PROP_STEPS),
			modelCode(rule),
			surfaceCodeAt(x, z),
			number,
		];
	}

	private propOf([x, z, offsetX, offsetZ, turn, scale, model, surface, number]: readonly number[]): Prop | undefined {
		const rule = this.ruleFor(model, this.codes.indexOf(surface));
		if (!rule) return undefined;
		const [studsX, studsZ] = this.coordinates.toStuds(x + offsetX / PROP_STEPS, z + offsetZ / PROP_STEPS);
		const id = `${rule.model}:${x}:${z}${number >= 0 ? `:${number}` : ""}`;
		return { id, rule, x: studsX, z: studsZ, turn: turn / PROP_STEPS, scale: scale / PROP_STEPS };
	}

	/** The model's rule for that surface, or else another of its rules, moved to that surface. */
	private ruleFor(model: number, surface: number): ScatterRule | undefined {
		const key = `${model} ${surface}`;
		if (!this.chosen.has(key)) {
			const rules = this.rules.filter((_, index) => this.modelCodes[index] === model);
			if (rules.isEmpty()) return undefined;
			const own = rules.find((rule) => rule.building !== undefined || rule.surface === surface);
			this.chosen.set(key, own ?? { ...rules[0], surface });
		}
		return this.chosen.get(key);
	}
}
