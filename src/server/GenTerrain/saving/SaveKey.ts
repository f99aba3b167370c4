import type { Recipe } from "../../../skerry";
import type { Settings } from "../settings/ReadSettings";

/** Release 2 spread a save over this many keys. */
const SHARDS = 8;
/** Digits of a key. `persist` uses one this short as it is, so it can be found in the Creator Dashboard. */
const KEY_DIGITS = 24;
const RECIPE_KEY_DIGITS = 40;

/** What the place's save belongs to, unless it has a name. */
export interface Identity {
	readonly preset: string;
	readonly seed: string;
	readonly size: string;
	readonly cellSize: string;
}

/** JSONEncode writes a table's keys in no fixed order, so it cannot be hashed. */
function canonical(value: unknown): string {
	if (!typeIs(value, "table")) return typeIs(value, "string") ? "%q".format(value) : tostring(value);
	const entries: string[] = [];
	for (const [key, item] of value as Map<unknown, unknown>) entries.push(`${key}=${canonical(item)}`);
	return `{${entries.sort().join(",")}}`;
}

function hashed(text: string, digits: number): string {
	const hash = game.GetService("EncodingService").ComputeStringHash(text, Enum.HashAlgorithm.Sha256);
	return hash.gsub(".", (byte) => "%02x".format(byte.byte()[0]))[0].sub(1, digits);
}

/** The key that releases 1 and 2 stored a recipe's edits under. */
export function saveKey(recipe: Recipe): string {
	return hashed(canonical(recipe), RECIPE_KEY_DIGITS);
}

export function identityOf(preset: string, { seed, size, cellSize }: Recipe): Identity {
	return { preset: preset.lower(), seed: tostring(seed), size: tostring(size), cellSize: tostring(cellSize) };
}

export function identityKey(identity: Identity): string {
	return hashed(canonical(identity), KEY_DIGITS);
}

function withShards(key: string): string[] {
	return [key, ...table.create(SHARDS, 0).map((_, index) => `${key}/${index + 1}`)];
}

/** The key of the place's save, and those that its edits may have been stored under before. */
export function keysOf({ recipe, saveName }: Settings, identity: Identity): { key: string; earlierKeys: string[] } {
	const unnamed = identityKey(identity);
	const ofRecipe = withShards(saveKey(recipe));
	if (saveName === undefined || saveName === unnamed) return { key: unnamed, earlierKeys: ofRecipe };
	// A name that is a key stands for itself, so that the save of earlier Settings can be opened.
	const digits = saveName.match("^%x+$")[0] !== undefined ? saveName.size() : 0;
	const named = digits === RECIPE_KEY_DIGITS ? saveName : hashed(`name ${saveName}`, RECIPE_KEY_DIGITS);
	const ofName = digits === KEY_DIGITS ? [] : withShards(named);
	const key = digits === KEY_DIGITS ? saveName : named.sub(1, KEY_DIGITS);
	return { key, earlierKeys: [...ofName, ...ofRecipe, `${unnamed}/index`] };
}
