import { DataStoreService } from "@rbxts/services";
import { t } from "@rbxts/t";
import { identityKey, type Identity } from "./SaveKey";

const isIdentity = t.strictInterface({ preset: t.string, seed: t.string, size: t.string, cellSize: t.string });
const LABELS: [keyof Identity, string][] = [
	["preset", "preset or design"],
	["seed", "seed"],
	["size", "size"],
	["cellSize", "cell size"],
];

/** Says in Output if this place's last server had another save open. It is only a hint, so a failure is let pass. */
export function warnOfOtherSave(store: string, identity: Identity): void {
	let last: unknown;
	const changesSince = (other: Identity): string[] =>
		LABELS.filter(([name]) => other[name] !== identity[name]).map(
			([name, label]) => `the ${label} was ${other[name]} and is ${identity[name]}`,
		);
	pcall(() =>
		DataStoreService.GetDataStore(store).UpdateAsync(`last opened in ${game.PlaceId}`, (stored: unknown) => {
			last = stored;
			return $tuple(isIdentity(stored) && changesSince(stored).isEmpty() ? undefined : identity);
		}),
	);
	if (!isIdentity(last) || changesSince(last).isEmpty()) return;
	warn(
		`Skerry: Another save is open, because ${changesSince(last).join(", and ")}. The earlier edits are still stored. ` +
			`Change that back to see them, or set SAVE_NAME to ${identityKey(last)} to put them on this ground.`,
	);
}
