import { cellRect, contains } from "../../core/Rect";
import { hashText } from "../../noise/Hash";
import { isOn, OFF, ON, SETS } from "../edits/EditSets";
import type { WorldModel } from "../WorldModel";
import type { PropId } from "./Prop";

/** A hash is cut to this range, which three bytes of a save hold. Only props of one cell must differ in it. */
const HASHES = 2 ** 19;

/** Takes an id apart. A model's name may have colons of its own, so `models` says which names there are. */
export function parsePropId(id: string, models: readonly string[]): PropId | undefined {
	for (const model of models) {
		if (id.sub(1, model.size() + 1) !== `${model}:`) continue;
		const [x, z, number] = id.match("^(%-?%d+):(%-?%d+):?(%d*)$", model.size() + 2);
		if (x !== undefined)
			return {
				id,
				model,
				x: tonumber(x)!,
				z: tonumber(z)!,
				member: [tonumber(x)!, tonumber(z)!, hashText(0, `${model} ${number}`) % HASHES],
			};
	}
	return undefined;
}

export function isRemoved({ edits }: WorldModel, id: string, model: string): boolean {
	const removed = edits.entriesOf(SETS.removed);
	return !removed.blocks.isEmpty() && isOn(removed.get(parsePropId(id, [model])!.member));
}

/** Removes or restores a prop. Returns false if it was so already. */
export function setRemoved(
	{ edits, coordinates }: WorldModel,
	{ x, z, member }: PropId,
	isWantedGone: boolean,
	author: number,
): boolean {
	const entry = edits.entriesOf(SETS.removed).get(member);
	if (!contains(coordinates.extent, x, z) || isOn(entry) === isWantedGone) return false;
	const time = edits.nextTime(author, entry?.log[0].time ?? 0);
	edits.mark(SETS.removed, member, { time, author, value: isWantedGone ? ON : OFF });
	edits.added.fire({ cells: cellRect(x, z), since: time, source: "local" });
	edits.changed.fire({ rect: cellRect(x, z), isCommitted: true, isPropsOnly: true });
	return true;
}
