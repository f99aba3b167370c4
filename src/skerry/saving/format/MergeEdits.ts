import { show } from "../../core/Names";
import { CANCELLED, type Pace } from "../../core/Pace";
import { isSignature } from "../../world/Baseline";
import { CHANNEL_LIST } from "../../world/edits/EditChannels";
import type { Source } from "../../world/edits/Edits";
import { SET_LIST, SETS } from "../../world/edits/EditSets";
import { applyReverts } from "../../world/edits/Rewriting";
import type { WorldModel } from "../../world/WorldModel";
import { chunkNumber, mergeChunk, readChunk } from "./ChunkLines";
import type { Codec } from "./Codec";
import { thinFormat2Balls } from "./Format2Balls";
import type { Merging } from "./Lines";
import { readReverts, REVERTS } from "./RevertLine";
import { refuseSave, type SaveText } from "./SaveText";
import { mergeMarks, readBlock } from "./SetLines";

export const GROUND = "ground";

/** Takes a line that has been read into the world, and returns how many cells and members changed. */
type Merge = () => number;

/** Runs a reader, and refuses the save if that throws. */
function orRefuse(what: string, readLine: () => Merge): Merge {
	const [ok, result] = pcall(readLine);
	if (!ok && result === CANCELLED) error(CANCELLED, 0);
	return ok ? result : refuseSave(`its ${what} are damaged`);
}

/** Decodes and checks one line. It changes nothing. */
function readLine(line: string, model: WorldModel, merging: Merging): Merge {
	const { edits, baseline } = model;
	const { format, source, codec, pace } = merging;
	const words = line.split(" ");
	const [name, typedX, typedZ] = words;

	if (name === REVERTS) {
		return orRefuse(REVERTS, () => {
			const reverts = readReverts(words[1], codec, pace);
			return () => applyReverts(model, reverts, source, pace);
		});
	}

	const kind = SET_LIST.find((each) => each.name === name);
	if (kind) {
		return orRefuse(`"${name}" of block ${typedX}, ${typedZ}`, () => {
			const marks = readBlock(kind, [tonumber(typedX)!, tonumber(typedZ)!], words[3], edits, merging);
			const needsThinning = kind === SETS.balls && format === 2;
			return () => mergeMarks(model, kind, needsThinning ? thinFormat2Balls(model, marks, pace) : marks, merging);
		});
	}

	const channel = CHANNEL_LIST.find((each) => each.name === name);
	if (!channel && name !== GROUND) refuseSave(`it has an unknown section, ${show(name)}`);
	return orRefuse(`${channel ? name : "ground's heights"} of chunk ${typedX}, ${typedZ}`, () => {
		const x = chunkNumber(typedX);
		const z = chunkNumber(typedZ);
		// Before format 3, each chunk's line had the ground's signature.
		const hasSignature = !channel || format < 3;
		assert(!hasSignature || isSignature(words[3]));
		const chunk = channel && readChunk(channel, [x, z], words[hasSignature ? 4 : 3], format, edits, codec);
		return () => {
			if (hasSignature) baseline.expect(x, z, words[3]);
			return chunk ? mergeChunk(model, chunk, merging) : 0;
		};
	});
}

/** Throws if any edit of a save is damaged. It changes nothing. */
export function checkEdits({ format, editLines }: SaveText, model: WorldModel, codec: Codec, pace: Pace): void {
	for (const line of editLines) {
		readLine(line, model, { format, source: "save", storedAt: 0, codec, pace });
		pace();
	}
}

/** Takes a save's edits into a world, and returns how many cells and members changed. */
export function mergeEdits(
	{ format, editLines }: SaveText,
	model: WorldModel,
	codec: Codec,
	pace: Pace,
	{ source, storedAt = 0 }: { source: Source; storedAt?: number },
): number {
	let count = 0;
	for (const line of editLines) {
		count += readLine(line, model, { format, source, storedAt, codec, pace })();
		pace();
	}
	model.baseline.report();
	return count;
}
