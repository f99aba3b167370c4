//!native
//!optimize 2
// A table of whole numbers as bytes.
import { copyOf } from "../../core/Buffers";
import type { Pace } from "../../core/Pace";

export const MOST_ROWS_BYTES = 8_000_000;
/** A number of up to 2^53 takes this many bytes. */
const LONGEST_NUMBER = 8;

/**
 * The number of rows, and then each column in turn. Each number is its difference from the one above it, as a zigzag
 * varint, so edits that follow each other take a byte or two for each field.
 */
export function packRows(rows: readonly (readonly number[])[], pace: Pace): buffer {
	const width = rows[0].size();
	const packed = buffer.create(LONGEST_NUMBER * (1 + width * rows.size()));
	let at = 0;
	function write(value: number): void {
		let rest = value < 0 ? -2 * value - 1 : 2 * value;
		for (; rest >= 128; rest = rest.idiv(128)) buffer.writeu8(packed, at++, 128 + (rest % 128));
		buffer.writeu8(packed, at++, rest);
	}
	write(rows.size());
	for (const column of $range(0, width - 1)) {
		let previous = 0;
		for (const row of rows) {
			write(row[column] - previous);
			previous = row[column];
		}
		pace();
	}
	return copyOf(packed, at);
}

/** The reverse of `packRows`. It throws if the bytes are damaged. */
export function unpackRows(packed: buffer, width: number, pace: Pace): number[][] {
	let at = 0;
	function read(): number {
		let value = 0;
		let weight = 1;
		let byte = 128;
		for (const start = at; byte >= 128; weight *= 128) {
			assert(at < start + LONGEST_NUMBER);
			byte = buffer.readu8(packed, at++);
			value += (byte % 128) * weight;
		}
		return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
	}
	const count = read();
	assert(count > 0 && count * width < buffer.len(packed));
	const rows: number[][] = [];
	for (const column of $range(0, width - 1)) {
		let value = 0;
		for (const index of $range(0, count - 1)) {
			if (column === 0) rows.push(table.create(width));
			rows[index].push((value += read()));
			if (index % 1024 === 0) pace();
		}
	}
	assert(at === buffer.len(packed));
	return rows;
}
