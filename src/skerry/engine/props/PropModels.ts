import { findName, keysOf, nearName, plainName } from "../../core/Names";
import { hashText } from "../../noise/Hash";
import { allSurfaces } from "../../recipe/Recipe";
import type { Prop } from "../../world/props/Prop";
import { COTTAGE, mayHaveCottages, scatterRules, type ScatterRule } from "../../world/props/Rules";
import type { WorldModel } from "../../world/WorldModel";
import { SHIPPED_MODELS, WIDEST_SHIPPED } from "../models";
import { measure, reachOf, type Footprint } from "./Footprint";

/** A model ready to be cloned: anchored, and with its pivot at its foot. */
export interface PropModel extends Footprint {
	readonly template: Model;
	readonly parts: number;
}

const [SMALLEST_PART, LARGEST_PART] = [0.001, 2048];

function prepare({ model: name, tier, scale = [1, 1] }: ScatterRule, source: Instance): PropModel {
	const copy = source.Clone() as Instance | undefined;
	const described = `The model for "${name}", ${source.GetFullName()},`;
	if (!copy) error(`${described} cannot be cloned; its Archivable must be true.`, 0);
	const pivot = copy.IsA("PVInstance") ? copy.GetPivot().Position : Vector3.one.mul(math.huge);
	const template = copy.IsA("Model") ? copy : new Instance("Model");
	if (template !== copy) copy.Parent = template;
	template.Name = source.Name;

	const parts = template.GetDescendants().filter((instance): instance is BasePart => instance.IsA("BasePart"));
	if (parts.isEmpty()) error(`${described} is empty; it must have at least one part.`, 0);
	for (const part of parts) {
		const { X, Y, Z } = part.Size;
		if (math.max(X, Y, Z) * scale[1] > LARGEST_PART || math.min(X, Y, Z) * scale[0] < SMALLEST_PART)
			error(
				`${described} has a part of ${X} x ${Y} x ${Z} studs and a scale of ${scale[0]} to ${scale[1]}; a part must stay from ${SMALLEST_PART} to ${LARGEST_PART} studs.`,
				0,
			);
		part.Anchored = true;
		if (tier === "undergrowth") [part.CanCollide, part.CastShadow] = [false, false];
	}
	const footprint = measure(parts, pivot);
	const foot = new CFrame(footprint.foot);
	if (template.PrimaryPart) template.PrimaryPart.PivotOffset = template.PrimaryPart.CFrame.Inverse().mul(foot);
	else template.WorldPivot = foot;
	template.ModelStreamingMode = Enum.ModelStreamingMode.Atomic;
	return { ...footprint, template, parts: parts.size() };
}

/** The models of each prop that a recipe names: those given, or else the shipped ones. */
export class PropModels {
	/** By name, tier and scale. The shipped ones are only made when they are first needed. */
	private readonly variants = new Map<string, (() => PropModel)[]>();
	/** Studs: no model's body reaches further from its foot, and no base. */
	widest = 0;
	widestBase = 0;

	constructor({ recipe, warnings }: WorldModel, given: Record<string, Instance[]>) {
		const files = script.Parent!.Parent!.Parent!.WaitForChild("models").GetChildren();
		const rules = [...scatterRules(recipe), COTTAGE];
		const used = rules.map(({ model }) => model);
		// One set of models may serve several recipes, so an unused name is only reported if it looks misspelt.
		for (const name of keysOf(given)) {
			const isKnown =
				findName(name, [...used, ...keysOf(SHIPPED_MODELS), ...files.map(({ Name }) => Name)]) !== undefined;
			const meant = isKnown ? undefined : nearName(name, used);
			if (meant !== undefined)
				warnings.add(`No prop is named "${name}", so that model is not used. Did you mean "${meant}"?`);
		}
		for (const rule of rules) {
			const { model: name, scale = [1, 1] } = rule;
			const own = findName(name, keysOf(given));
			const shipped = findName(name, keysOf(SHIPPED_MODELS));
			const sources =
				own !== undefined ? given[own] : files.filter((file) => plainName(file.Name) === plainName(name));
			if (sources.isEmpty() && shipped === undefined)
				error(
					`There is no model for the prop "${name}" of "${allSurfaces(recipe)[rule.surface].name}". Give one under that name.`,
					0,
				);
			if (this.variants.has(keyOf(rule))) continue;
			if (rule === COTTAGE && !mayHaveCottages(recipe)) continue;
			const models = sources.map((source) => prepare(rule, source));
			const reaches = models.isEmpty()
				? [[WIDEST_SHIPPED, WIDEST_SHIPPED]]
				: models.map((model) => [reachOf(model, 1, math.huge), model.halfBase.Magnitude]);
			for (const [body, base] of reaches)
				[this.widest, this.widestBase] = [
					math.max(this.widest, body * scale[1]),
					math.max(this.widestBase, base * scale[1]),
				];
			this.variants.set(
				keyOf(rule),
				models.isEmpty()
					? SHIPPED_MODELS[shipped!].map((make, index) => () => (models[index] ??= prepare(rule, make())))
					: models.map((model) => () => model),
			);
		}
	}

	/** A prop's id chooses among the variants. */
	of({ id, rule }: Prop): PropModel {
		const variants = this.variants.get(keyOf(rule))!;
		return variants[variants.size() > 1 ? hashText(0, id) % variants.size() : 0]();
	}
}

function keyOf({ model, tier = "canopy", scale = [1, 1] }: ScatterRule): string {
	return `${tier} ${scale[0]} ${scale[1]} ${model}`;
}
