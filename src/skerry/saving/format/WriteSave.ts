import { CHUNK, forEachChunk } from "../../core/Chunk";
import type { Pace } from "../../core/Pace";
import { cellRect, intersect, keyOf, scale } from "../../core/Rect";
import { CHANNEL_LIST } from "../../world/edits/EditChannels";
import { BLOCK, SET_LIST, SETS } from "../../world/edits/EditSets";
import type { WorldModel } from "../../world/WorldModel";
import { snapshotChunk } from "./ChunkLines";
import type { Codec } from "./Codec";
import type { LineWriter } from "./Lines";
import { GROUND } from "./MergeEdits";
import { writeRecipeLine } from "./RecipeLine";
import { snapshotReverts } from "./RevertLine";
import { joinSave } from "./SaveText";
import { squaresIn, type Selection, type Shard } from "./Selection";
import { snapshotBlock } from "./SetLines";

/** It never yields, so that the save is of one moment and holds no stroke by halves. */
export function snapshotEdits({ edits, baseline }: WorldModel, selection: Selection): LineWriter[] {
	const writers: LineWriter[] = [];
	const signed = new Set<number>();
	function sign(chunkX: number, chunkZ: number): void {
		const signature = baseline.signature(chunkX, chunkZ);
		if (signature === undefined || signed.has(keyOf(chunkX, chunkZ))) return;
		signed.add(keyOf(chunkX, chunkZ));
		writers.push(() => `${GROUND} ${chunkX} ${chunkZ} ${signature}`);
	}

	for (const channel of CHANNEL_LIST) {
		for (const chunk of squaresIn(selection, edits.chunksOf(channel), CHUNK)) {
			if (chunk.layers.isEmpty() || chunk.latest < (selection.since ?? 0)) continue;
			writers.push(snapshotChunk(channel, chunk, selection));
			sign(chunk.x, chunk.z);
		}
	}
	for (const kind of SET_LIST) {
		for (const block of squaresIn(selection, edits.entriesOf(kind).blocks, BLOCK)) {
			if (block.entries.isEmpty()) continue;
			writers.push(snapshotBlock(edits, kind, block, selection));
			const cells = scale(cellRect(block.x, block.z), BLOCK);
			if (kind === SETS.balls) forEachChunk(intersect(cells, selection.cells ?? cells), sign);
		}
	}
	return writers;
}

export function writeLines(writers: LineWriter[], codec: Codec, pace: Pace): string[] {
	const lines: string[] = [];
	for (const write of writers) {
		pace();
		const line = write(codec, pace);
		if (line !== undefined) lines.push(line);
	}
	return lines;
}

/** Every shard has the recipe and the reverts. */
export function writeSave(model: WorldModel, shard: Shard, codec: Codec, pace: Pace): string {
	const writers = [snapshotReverts(model.edits.reverts, 0), ...snapshotEdits(model, { shard })];
	return joinSave([writeRecipeLine(model.recipe, codec), ...writeLines(writers, codec, pace)], pace);
}
