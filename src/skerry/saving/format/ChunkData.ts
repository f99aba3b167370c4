//!native
//!optimize 2
// One channel of one chunk as bytes, in each save format.
import { CHUNK_CELLS } from "../../core/Chunk";
import { copyOf } from "../../core/Buffers";
import { createLayer, readEdit, writeEdit } from "../../world/edits/CellLogs";
import type { EditChannel } from "../../world/edits/EditChannels";
import { LONGEST_LOG, NOBODY, type Edit } from "../../world/edits/EditLog";
import { checkedAuthor, checkedTime, UNDATED } from "./Stamps";

function mostLayerBytes({ bytes }: EditChannel): number {
	return 2 + (8 + 8 + 2 + bytes) * CHUNK_CELLS;
}

export function mostPackedBytes(channel: EditChannel): number {
	return LONGEST_LOG * mostLayerBytes(channel);
}

/** Whether a save takes an edit of a cell, which is an index in the chunk. */
export type EditFilter = (cell: number, edit: Edit) => boolean;

/** Writes one layer at an offset, and returns the offset after it. A layer with no edit takes no bytes. */
function packLayer(channel: EditChannel, layer: buffer, isWanted: EditFilter, packed: buffer, start: number): number {
	const { bytes } = channel;
	// A stamp is a time, negative for a withdrawal, and an author.
	const stampTimes: number[] = [];
	const stampAuthors: number[] = [];
	const stampsByTime = new Map<number, number[]>();
	const numbers = buffer.create(2 * CHUNK_CELLS);
	const values = buffer.create(bytes * CHUNK_CELLS);
	let valueCount = 0;
	for (const cell of $range(0, CHUNK_CELLS - 1)) {
		const edit = readEdit(layer, cell);
		if (!edit || !isWanted(cell, edit)) continue;
		const time = edit.value !== undefined ? edit.time : -edit.time;
		const sameTime = stampsByTime.get(time) ?? [];
		let number = sameTime.find((each) => stampAuthors[each - 1] === edit.author);
		if (number === undefined) {
			stampAuthors.push(edit.author);
			number = stampTimes.push(time);
			stampsByTime.set(time, [...sameTime, number]);
		}
		buffer.writeu8(numbers, cell, number % 256);
		buffer.writeu8(numbers, CHUNK_CELLS + cell, number.idiv(256));
		if (edit.value !== undefined) channel.write(values, bytes * valueCount++, edit.value);
	}
	if (stampTimes.isEmpty()) return start;

	buffer.writeu16(packed, start, stampTimes.size());
	let at = start + 2;
	for (const number of [...stampTimes, ...stampAuthors]) {
		buffer.writef64(packed, at, number);
		at += 8;
	}
	buffer.copy(packed, at, numbers);
	at += 2 * CHUNK_CELLS;
	for (const plane of $range(0, bytes - 1)) {
		let previous = 0;
		for (const index of $range(0, valueCount - 1)) {
			const byte = buffer.readu8(values, bytes * index + plane);
			buffer.writeu8(packed, at++, (byte - previous) % 256);
			previous = byte;
		}
	}
	return at;
}

/**
 * Each layer in turn: its distinct stamps, which of them each cell has, and the values. Numbers are split into planes of
 * bytes, and each byte of a value is stored as its difference from the cell before, which compresses far better.
 * Undefined if there is no edit.
 */
export function packChunk(channel: EditChannel, layers: buffer[], isWanted: EditFilter): buffer | undefined {
	const packed = buffer.create(layers.size() * mostLayerBytes(channel));
	const length = layers.reduce((at, layer) => packLayer(channel, layer, isWanted, packed, at), 0);
	return length > 0 ? copyOf(packed, length) : undefined;
}

function checkedValue(channel: EditChannel, values: buffer, at: number): number {
	const value = channel.read(values, at);
	assert(value === channel.unedited || channel.isValid(value));
	return value;
}

/** Reads one layer from an offset, and returns the offset after it. */
function unpackLayer(channel: EditChannel, packed: buffer, start: number, hasAuthors: boolean, layer: buffer): number {
	const { bytes } = channel;
	const stamps = buffer.readu16(packed, start);
	const timesAt = start + 2;
	const numbersAt = timesAt + (hasAuthors ? 16 : 8) * stamps;
	const valued: (Writable<Edit> & { cell: number })[] = [];
	for (const cell of $range(0, CHUNK_CELLS - 1)) {
		const number =
			buffer.readu8(packed, numbersAt + cell) + 256 * buffer.readu8(packed, numbersAt + CHUNK_CELLS + cell);
		if (number === 0) continue;
		assert(number <= stamps);
		const signedTime = buffer.readf64(packed, timesAt + 8 * (number - 1));
		const time = checkedTime(math.abs(signedTime));
		const author = hasAuthors ? checkedAuthor(buffer.readf64(packed, timesAt + 8 * (stamps + number - 1))) : NOBODY;
		if (signedTime < 0) writeEdit(layer, cell, { time, author });
		else valued.push({ cell, time, author, value: 0 });
	}

	const values = buffer.create(bytes * valued.size());
	let at = numbersAt + 2 * CHUNK_CELLS;
	for (const plane of $range(0, bytes - 1)) {
		let byte = 0;
		for (const index of $range(0, valued.size() - 1)) {
			byte = (byte + buffer.readu8(packed, at++)) % 256;
			buffer.writeu8(values, bytes * index + plane, byte);
		}
	}
	valued.forEach((edit, index) => {
		edit.value = checkedValue(channel, values, bytes * index);
		writeEdit(layer, edit.cell, edit);
	});
	return at;
}

/** The reverse of `packChunk`. Format 2 had one layer, and no authors. It throws if the bytes are damaged. */
export function unpackChunk(channel: EditChannel, packed: buffer, format: number): buffer[] {
	const layers: buffer[] = [];
	let at = 0;
	while (at < buffer.len(packed)) {
		assert(layers.size() < (format > 2 ? LONGEST_LOG : 1));
		const layer = createLayer();
		at = unpackLayer(channel, packed, at, format > 2, layer);
		layers.push(layer);
	}
	assert(!layers.isEmpty());
	return layers;
}

/** Format 1: a bit for each cell, then the values of the cells whose bit is set. */
export function unpackFormat1(channel: EditChannel, packed: buffer): buffer[] {
	const layer = createLayer();
	let at = CHUNK_CELLS / 8;
	for (const cell of $range(0, CHUNK_CELLS - 1)) {
		if (buffer.readbits(packed, cell, 1) === 0) continue;
		writeEdit(layer, cell, { time: UNDATED, author: NOBODY, value: checkedValue(channel, packed, at) });
		at += channel.bytes;
	}
	return [layer];
}
