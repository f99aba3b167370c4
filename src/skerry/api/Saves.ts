import { CHUNK } from "../core/Chunk";
import * as read from "../core/Readers";
import { cellRect } from "../core/Rect";
import { createPacer, paceFields, type PaceOptions } from "../engine/Pacer";
import { CODEC } from "../engine/Services";
import { regionSideOf, type Recipe } from "../recipe/Recipe";
import { checkEdits, mergeEdits } from "../saving/format/MergeEdits";
import { readRecipeLine } from "../saving/format/RecipeLine";
import { refuseSave, splitSave, type SaveText } from "../saving/format/SaveText";
import type { Shard } from "../saving/format/Selection";
import { writeSave } from "../saving/format/WriteSave";
import { CHANNEL_LIST } from "../world/edits/EditChannels";
import { SET_LIST } from "../world/edits/EditSets";
import { expectDot, modelOf, readPaceOptions } from "./Arguments";
import { generateWorld, prepareModel, worldFields } from "./CreateWorld";
import type { World, WorldOptions } from "./World";

export interface SaveOptions extends PaceOptions {
	/** Saves only one of `count` parts of the edits, so that a large world can be spread over several keys. */
	shard?: Shard;
}

export interface LoadOptions extends WorldOptions {
	/** Puts the save's edits on this recipe, in place of the one that it was saved with. */
	recipe?: Recipe;
	/** Refuses a save that asks for more cells than this, before any work is done. Set it for saves that players share. */
	maxCells?: number;
}

/** A preset has fewer stages than this. A recipe with more is charged its cells again for each further sixteen. */
const STAGES_A_CHARGE = 16;

const readShard = read.record<Shard>({ index: read.whole(1, 1000), count: read.whole(1, 1000) });
const readSaveOptions = read.record({ ...paceFields, shard: read.withDefault(readShard, { index: 1, count: 1 }) });
const readLoadOptions = read.record({
	...worldFields,
	recipe: read.optional(read.ofType("table")),
	maxCells: read.withDefault(read.between(1, math.huge), math.huge),
});

/** The recipe and the committed edits, as one string that a DataStore can hold. Yields. */
export function saveWorld(world: World, options: SaveOptions = {}): string {
	expectDot(world, "saveWorld");
	const checked = readSaveOptions(options, "options");
	read.whole(1, checked.shard.count)(checked.shard.index, "options.shard.index");
	const model = modelOf(world);
	const pacer = createPacer(checked, model.budget);
	const text = writeSave(model, checked.shard, CODEC, pacer.pace);
	pacer.finish();
	return text;
}

/** In Luau, `loadWorld(store:GetAsync(key))` also passes the key's info. */
function withoutKeyInfo(options: unknown): unknown {
	return typeIs(options, "Instance") && options.IsA("DataStoreKeyInfo") ? {} : options;
}

function checkCost(recipe: Recipe, { editLines }: SaveText, maxCells: number): void {
	const { stages } = recipe;
	const side = regionSideOf(recipe) ?? (recipe.size as number) + 1;
	const cells = side * side * math.max(1, math.ceil(stages.size() / STAGES_A_CHARGE));
	if (cells > maxCells)
		refuseSave(
			`it asks for ${side} x ${side} cells and ${stages.size()} stages, which count as ${cells} cells, and maxCells is ${maxCells}`,
		);
	// Each line becomes a whole chunk in memory, however few of its cells were edited.
	const chunks = math.ceil(math.sqrt(maxCells) / CHUNK) ** 2;
	if (editLines.size() > (CHANNEL_LIST.size() + SET_LIST.size() + 2) * chunks)
		refuseSave(`its edits cover more ground than maxCells, which is ${maxCells}`);
}

/**
 * Generates a saved world again and puts its edits back. A damaged save is refused with the reason. If the ground
 * under the edits has changed, `world.warnings` says so. Yields.
 */
export function loadWorld(text: string, options: LoadOptions = {}): World {
	expectDot(text, "loadWorld");
	const checked = readLoadOptions(withoutKeyInfo(options), "options");
	const pacer = createPacer(checked);
	const save = splitSave(text, pacer.pace);
	const recipe = checked.recipe ?? readRecipeLine(save.recipeLine, CODEC, pacer.pace);
	const model = prepareModel(recipe, checked, true);
	checkCost(model.recipe, save, checked.maxCells);
	mergeEdits(save, model, CODEC, pacer.pace, { source: "save" });
	// An endless world checks each region as it comes. One is checked now, so that a changed stage is reported at once.
	const [, edited] = next(model.ground.editedChunks);
	if (edited !== undefined) model.regions.hold(cellRect(edited.x * CHUNK, edited.z * CHUNK), pacer)();
	return generateWorld(model, pacer);
}

/**
 * Takes in the edits of a save, such as one that another server has stored. In each cell the later edit wins, and what
 * was undone or reverted in either stays so. Returns how many cells changed. A damaged save is refused, and changes nothing. Yields.
 */
export function mergeSave(world: World, text: string, options: PaceOptions = {}): number {
	expectDot(world, "mergeSave");
	const model = modelOf(world);
	const pacer = createPacer(readPaceOptions(withoutKeyInfo(options), "options"), model.budget);
	const save = splitSave(text, pacer.pace);
	checkEdits(save, model, CODEC, pacer.pace);
	const changed = mergeEdits(save, model, CODEC, pacer.pace, { source: "save" });
	pacer.finish();
	return changed;
}
