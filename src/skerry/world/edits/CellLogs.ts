//!native
//!optimize 2
// The logs of a chunk's cells, in buffers: the first layer has each cell's latest edit, the next the one before, and so on.
import { CHUNK_CELLS } from "../../core/Chunk";
import type { Edit, EditLog } from "./EditLog";

/** Offsets in a record: two doubles and a float. A time of 0 is no edit, and a value of NaN is a withdrawal. */
const TIME = 0;
const AUTHOR = 8;
const VALUE = 16;
const RECORD_BYTES = 20;

export function createLayer(): buffer {
	return buffer.create(RECORD_BYTES * CHUNK_CELLS);
}

/** `cell` is an index in the chunk. */
export function readEdit(layer: buffer, cell: number): Edit | undefined {
	const at = RECORD_BYTES * cell;
	const time = buffer.readf64(layer, at + TIME);
	if (time === 0) return undefined;
	const value = buffer.readf32(layer, at + VALUE);
	return { time, author: buffer.readf64(layer, at + AUTHOR), value: math.isnan(value) ? undefined : value };
}

export function writeEdit(layer: buffer, cell: number, { time, author, value }: Edit): void {
	const at = RECORD_BYTES * cell;
	buffer.writef64(layer, at + TIME, time);
	buffer.writef64(layer, at + AUTHOR, author);
	buffer.writef32(layer, at + VALUE, value ?? math.nan);
}

export function readLog(layers: readonly buffer[], cell: number): EditLog {
	const log: Edit[] = [];
	for (const layer of layers) {
		const edit = readEdit(layer, cell);
		if (!edit) break;
		log.push(edit);
	}
	return log;
}

/** Adds layers as it needs them. */
export function writeLog(layers: buffer[], cell: number, log: EditLog): void {
	while (layers.size() < log.size()) layers.push(createLayer());
	for (const rank of $range(0, layers.size() - 1)) {
		if (rank < log.size()) writeEdit(layers[rank], cell, log[rank]);
		else buffer.writef64(layers[rank], RECORD_BYTES * cell + TIME, 0);
	}
}
