//!native
//!optimize 2
import type { Pace } from "../../core/Pace";
import type { Recipe } from "../../recipe/Recipe";
import type { Codec } from "./Codec";
import { MAX_SAVE_LENGTH, refuseSave } from "./SaveText";

/** Far more than any recipe that passes its checks has. */
const [MOST_TABLES, MOST_LIST_ENTRIES, MOST_DEPTH] = [20_000, 5000, 12];
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = string.byte('"\\,[]{}', 1, 7);

function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
	if (!typeIs(value, "table")) return change(value);
	const copy = new Map<unknown, unknown>();
	for (const [key, item] of value as Map<unknown, unknown>) copy.set(key, mapLeaves(item, change));
	return copy;
}

// Numbers go through JSON as text: a reader that was off in the last digit would grow a different world.
const markLeaf = (leaf: unknown): unknown =>
	typeIs(leaf, "number") ? `#${leaf}` : typeIs(leaf, "string") ? `'${leaf}` : leaf;
const unmarkLeaf = (leaf: unknown): unknown =>
	typeIs(leaf, "string") ? (leaf.sub(1, 1) === "#" ? tonumber(leaf.sub(2)) : leaf.sub(2)) : leaf;

/** Decoding JSON cannot be paced, and a short save can unpack to millions of tables. This counts them first. */
function hasSizeOfRecipe(json: buffer, pace: Pace): boolean {
	const open: number[] = [];
	let tables = 0;
	let listEntries = 0;
	let isInText = false;
	let isEscaped = false;
	for (const at of $range(0, buffer.len(json) - 1)) {
		const byte = buffer.readu8(json, at);
		if (isEscaped) isEscaped = false;
		else if (byte === QUOTE) isInText = !isInText;
		else if (isInText) isEscaped = byte === BACKSLASH;
		else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
			open.push(byte);
			tables += 1;
		} else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) open.pop();
		else if (byte === COMMA && open[open.size() - 1] === OPEN_LIST) listEntries += 1;
		if (tables > MOST_TABLES || listEntries > MOST_LIST_ENTRIES || open.size() > MOST_DEPTH) return false;
		if (at % 16_384 === 16_383) pace();
	}
	return true;
}

export function writeRecipeLine(recipe: Recipe, codec: Codec): string {
	return `recipe ${codec.toBase64(codec.compress(buffer.fromstring(codec.toJson(mapLeaves(recipe, markLeaf)))))}`;
}

/** The recipe as it was saved, still to be checked. */
export function readRecipeLine(line: string, codec: Codec, pace: Pace): unknown {
	const [packed] = line.match("^recipe (.+)$");
	const [isUnpacked, json] = pcall(() => codec.decompress(codec.fromBase64(packed as string), MAX_SAVE_LENGTH));
	if (!isUnpacked) refuseSave("its recipe is damaged");
	if (!hasSizeOfRecipe(json, pace)) refuseSave("its recipe is far larger than a recipe can be");
	const [isDecoded, recipe] = pcall(codec.fromJson, buffer.tostring(json));
	return isDecoded ? mapLeaves(recipe, unmarkLeaf) : refuseSave("its recipe is damaged");
}
