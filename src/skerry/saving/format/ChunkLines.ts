//!native
//!optimize 2
// The lines of a save that hold the chunks of channels.
import { copyOf } from "../../core/Buffers";
import { CHUNK, CHUNK_CELLS, chunkRect } from "../../core/Chunk";
import { cellRect, contains, keyOf, union, type Rect } from "../../core/Rect";
import { readEdit } from "../../world/edits/CellLogs";
import type { EditChannel } from "../../world/edits/EditChannels";
import { NOBODY, type Edit } from "../../world/edits/EditLog";
import type { EditChunk, Edits } from "../../world/edits/Edits";
import { FURTHEST_CELL } from "../../world/edits/Reverts";
import type { WorldModel } from "../../world/WorldModel";
import { mostPackedBytes, packChunk, unpackChunk, unpackFormat1 } from "./ChunkData";
import type { Codec } from "./Codec";
import type { LineWriter, Merging } from "./Lines";
import { hasAllOf, hasEdit, type Selection } from "./Selection";

const OFF_THE_MAP = "Some saved edits lie outside this recipe's map. They are not shown, but later saves keep them.";
/** Times below this, which is in 1970, only put the edits of format 1 in order. */
const FIRST_DATED = 2e10;

export interface SavedChunk {
	readonly channel: EditChannel;
	readonly x: number;
	readonly z: number;
	readonly layers: buffer[];
}

export function chunkNumber(text: string): number {
	assert(text.match("^%-?%d+$")[0] !== undefined && math.abs(tonumber(text)!) <= FURTHEST_CELL / CHUNK);
	return tonumber(text)!;
}

/** Copies a chunk without yielding. */
export function snapshotChunk(channel: EditChannel, chunk: EditChunk, selection: Selection): LineWriter {
	const { x, z, version } = chunk;
	const isWhole = hasAllOf(selection, chunk);
	const saved = isWhole ? chunk.saved : undefined;
	const layers = saved === undefined ? chunk.layers.map((layer) => copyOf(layer)) : [];
	const isWanted = (cell: number, { time }: Edit): boolean =>
		isWhole || hasEdit(selection, x * CHUNK + (cell % CHUNK), z * CHUNK + cell.idiv(CHUNK), time);
	return (codec) => {
		const packed = saved === undefined ? packChunk(channel, layers, isWanted) : undefined;
		const data = saved ?? (packed ? codec.toBase64(codec.compress(packed)) : "");
		if (isWhole && chunk.version === version) chunk.saved = data;
		return data !== "" ? `${channel.name} ${x} ${z} ${data}` : undefined;
	};
}

/** It throws if the data is damaged. Undefined if the world holds exactly these edits already. */
export function readChunk(
	channel: EditChannel,
	[x, z]: [number, number],
	data: string,
	format: number,
	edits: Edits,
	codec: Codec,
): SavedChunk | undefined {
	assert(data.size() > 0);
	if (edits.chunksOf(channel).get(keyOf(x, z))?.saved === data) return undefined;
	const bytes = codec.fromBase64(data);
	const layers =
		format === 1
			? unpackFormat1(channel, bytes)
			: unpackChunk(channel, codec.decompress(bytes, mostPackedBytes(channel)), format);
	return { channel, x, z, layers };
}

/** An edit of format 1 replaces another of that format that differs, and no dated one. */
function renewed(edits: Edits, channel: EditChannel, x: number, z: number, edit: Edit, storedAt: number): Edit {
	const known = edits.logAt(channel, x, z).find(({ author }) => author === NOBODY);
	if (!known || known.time >= FIRST_DATED) return { ...edit, time: math.max(edit.time, storedAt) };
	return known.value === edit.value ? known : { ...edit, time: math.max(known.time + 1, storedAt) };
}

/** Returns how many cells changed. */
export function mergeChunk(model: WorldModel, saved: SavedChunk, { format, source, storedAt }: Merging): number {
	const { edits, coordinates, warnings } = model;
	const { channel, layers } = saved;
	const cells = chunkRect(saved.x, saved.z);
	let count = 0;
	let since = math.huge;
	let rect: Rect | undefined;
	for (const cell of $range(0, CHUNK_CELLS - 1)) {
		const x = cells.x0 + (cell % CHUNK);
		const z = cells.z0 + cell.idiv(CHUNK);
		let before: number | undefined;
		for (const layer of layers) {
			const found = readEdit(layer, cell);
			if (!found) continue;
			before ??= edits.committedValue(channel, x, z);
			const edit = format === 1 ? renewed(edits, channel, x, z, found, storedAt) : found;
			if (edits.commit(channel, x, z, edit)) since = math.min(since, edit.time);
		}
		if (before === undefined || before === edits.committedValue(channel, x, z)) continue;
		if (contains(coordinates.extent, x, z)) {
			count += 1;
			rect = union(cellRect(x, z), rect);
		} else warnings.add(OFF_THE_MAP);
	}
	if (since < math.huge) edits.added.fire({ cells, since, source });
	if (rect) edits.changed.fire({ rect, isCommitted: true, isMerged: true });
	return count;
}
