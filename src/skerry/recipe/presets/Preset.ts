import { asSpelt, plainName } from "../../core/Names";
import { optionFields, type Option, type OptionValues } from "../../core/Options";
import * as read from "../../core/Readers";
import { ISLAND_GUIDES, readGuides, type Guide, type GuideKind } from "../Guides";
import type { Recipe } from "../Recipe";
import { readStructures, type StructureRule } from "../Structures";

/** A preset's options as data, and the function that turns their checked values into a recipe. */
export interface PresetDefinition<List extends readonly Option[] = readonly Option[], Extra = unknown> {
	readonly help: string;
	readonly options: List;
	/** The kinds of guide that it takes, if any. One that takes guides takes structures too. */
	readonly guideKinds?: GuideKind[];
	/** For the options that take more than their declarations say, such as a list in place of text. */
	readonly readers?: Record<string, read.Reader<unknown> | undefined>;
	/** `spelt` gives an option's name as the user wrote it, for a message. */
	readonly recipe: (values: OptionValues<List> & Extra, spelt: (name: string) => string) => Recipe;
}

export type Preset<Definition> =
	Definition extends PresetDefinition<infer List, infer Extra>
		? (options?: Partial<Omit<OptionValues<List>, keyof Extra & keyof OptionValues<List>> & Extra>) => Recipe
		: never;

/** Does nothing but give `recipe` the types of the options. */
export function definePreset<const List extends readonly Option[]>(
	definition: PresetDefinition<List>,
): PresetDefinition<List> {
	return definition;
}

/** What a preset that takes guides has beside its plain options. */
export interface Placed {
	guides: Guide[];
	structures: StructureRule[];
}

/** The same for a preset that takes those. */
export function defineGuidedPreset<const List extends readonly Option[]>(
	definition: PresetDefinition<List, Placed>,
): PresetDefinition<List, Placed> {
	return { ...definition, guideKinds: ISLAND_GUIDES };
}

/** Checks a user's options, and makes the preset's recipe from them. */
export function runPreset(
	name: string,
	{ options, guideKinds, readers, recipe }: PresetDefinition,
	typed: unknown = {},
): Recipe {
	const given = read.ofType("table")(typed, name) as Record<string, unknown>;
	const spelt = (option: string): string => asSpelt(given, option);
	const canBeEndless = options.some((option) => option.type === "number" && option.word === "endless");
	if (!canBeEndless && plainName(tostring(given[spelt("size")])) === "endless")
		error(`${name}.${spelt("size")} is "endless", which only mainland, archipelago, biomes and hills can be.`, 0);

	for (const list of guideKinds ? [] : ["guides", "structures"])
		if (given[spelt(list)] !== undefined)
			error(`${name} takes no ${list}; mainland, highlands, canyon, fjords and heightmap do.`, 0);

	const fields: Record<string, read.Reader<unknown>> = { ...optionFields(options), ...(readers as object) };
	if (guideKinds) fields.guides = read.withDefault(readGuides, []);
	if (guideKinds) fields.structures = read.withDefault(readStructures, []);
	const made = recipe(read.record(fields)(given, name) as never, spelt);
	// A released recipe has this field only if it was asked for, and a save is found by a hash of the recipe.
	if (given[spelt("tileSize")] === undefined) made.tileSize = undefined;
	return made;
}
