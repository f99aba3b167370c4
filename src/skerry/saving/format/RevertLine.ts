// The line of a save that holds its reverts.
import type { Pace } from "../../core/Pace";
import { NOBODY } from "../../world/edits/EditLog";
import type { Revert, Reverts } from "../../world/edits/Reverts";
import type { Codec } from "./Codec";
import type { LineWriter } from "./Lines";
import { MOST_ROWS_BYTES, packRows, unpackRows } from "./Rows";
import { checkedAuthor, checkedTime } from "./Stamps";

export const REVERTS = "reverts";

/** Copies the reverts that were made from a time on, without yielding. */
export function snapshotReverts({ byAuthor }: Reverts, from: number): LineWriter {
	const rows: number[][] = [];
	for (const [author, reverts] of byAuthor) {
		for (const { time, since, cells } of reverts)
			if (time >= from) rows.push([time, author, since, cells.x0, cells.z0, cells.x1, cells.z1]);
	}
	return (codec, pace) => {
		if (rows.isEmpty()) return undefined;
		rows.sort((a, b) => (a[0] !== b[0] ? a[0] < b[0] : a.join() < b.join()));
		return `${REVERTS} ${codec.toBase64(codec.compress(packRows(rows, pace)))}`;
	};
}

/** It throws if the data is damaged. */
export function readReverts(data: string, codec: Codec, pace: Pace): Revert[] {
	const rows = unpackRows(codec.decompress(codec.fromBase64(data), MOST_ROWS_BYTES), 7, pace);
	return rows.map(([time, author, since, x0, z0, x1, z1]) => {
		assert(author !== NOBODY && since >= 0 && since <= time);
		assert([x0, z0, x1, z1].every((edge) => math.abs(edge) < 2 ** 20));
		return { time: checkedTime(time), author: checkedAuthor(author), since, cells: { x0, z0, x1, z1 } };
	});
}
