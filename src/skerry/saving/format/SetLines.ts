//!native
//!optimize 2
// The lines of a save that hold the blocks of sets.
import { cellRect, keyOf, union, type Rect } from "../../core/Rect";
import { NOBODY, type Edit } from "../../world/edits/EditLog";
import type { Edits } from "../../world/edits/Edits";
import { BLOCK, isOn, OFF, ON, SETS, type EditSet, type Member, type SetBlock } from "../../world/edits/EditSets";
import { FURTHEST_CELL } from "../../world/edits/Reverts";
import { MemberChanges } from "../../world/edits/Rewriting";
import type { WorldModel } from "../../world/WorldModel";
import type { LineWriter, Merging } from "./Lines";
import { MOST_ROWS_BYTES, packRows, unpackRows } from "./Rows";
import { hasAllOf, hasEdit, type Selection } from "./Selection";
import { checkedAuthor, checkedTime } from "./Stamps";

/** The states of a row beside OFF and ON: withdrawn, and withdrawn before any save had it on. */
const WITHDRAWN = 2;
const WITHDRAWN_UNSENT = 3;

/** One edit of one member. */
export interface SavedMark {
	readonly member: Member;
	readonly edit: Edit;
	readonly isUnsent: boolean;
}

/** A member's own time is mostly that of its edit, so the difference is stored. Doing this twice undoes it. */
function flipTime({ timeField }: EditSet, member: Member, time: number): number[] {
	return member.map((field, index) => (index === timeField ? time - field : field));
}

function toRow(kind: EditSet, { member, edit, isUnsent }: SavedMark): number[] {
	const state = edit.value ?? (isUnsent ? WITHDRAWN_UNSENT : WITHDRAWN);
	return [edit.time, state, edit.author, ...flipTime(kind, member, edit.time)];
}

function fromRow(kind: EditSet, row: number[]): SavedMark {
	const [time, state, author] = row;
	assert(state >= OFF && state <= WITHDRAWN_UNSENT);
	return {
		member: flipTime(kind, row.move(3, row.size() - 1, 0, []), time),
		edit: { time: checkedTime(time), author: checkedAuthor(author), value: state <= ON ? state : undefined },
		isUnsent: state === WITHDRAWN_UNSENT,
	};
}

/** Format 2 had no authors, and no ball was a rework. */
function fromFormat2Row(kind: EditSet, row: number[]): SavedMark {
	const [time, state] = row;
	const member = row.move(2, row.size() - 1, 0, []);
	if (kind === SETS.balls) member.push(0);
	const value = state === ON ? ON : kind === SETS.balls ? undefined : OFF;
	return { member, edit: { time: checkedTime(time), author: NOBODY, value }, isUnsent: false };
}

/** Copies a block without yielding. */
export function snapshotBlock(edits: Edits, kind: EditSet, block: SetBlock, selection: Selection): LineWriter {
	const { x, z, version } = block;
	const isWhole = hasAllOf(selection, block, BLOCK);
	const saved = isWhole ? block.saved : undefined;
	const marks: SavedMark[] = [];
	if (saved === undefined) {
		for (const [, { member, log }] of block.entries) {
			for (const edit of log) {
				if (!hasEdit(selection, member[0], member[1], edit.time)) continue;
				if (edit.value === ON) edits.unsent.delete(member);
				marks.push({ member, edit, isUnsent: edits.unsent.has(member) });
			}
		}
	}
	return (codec, pace) => {
		const rows = marks.map((mark, index) => {
			if (index % 512 === 511) pace();
			return toRow(kind, mark);
		});
		rows.sort((a, b) => (a[0] !== b[0] ? a[0] < b[0] : a.join() < b.join()));
		const data = saved ?? (rows.isEmpty() ? "" : codec.toBase64(codec.compress(packRows(rows, pace))));
		if (isWhole && block.version === version) block.saved = data;
		return data !== "" ? `${kind.name} ${x} ${z} ${data}` : undefined;
	};
}

/** It throws if the data is damaged. Empty if the world holds exactly these edits already. */
export function readBlock(
	kind: EditSet,
	[x, z]: [number, number],
	data: string,
	edits: Edits,
	{ format, codec, pace }: Merging,
): SavedMark[] {
	if (data.size() > 0 && edits.entriesOf(kind).blocks.get(keyOf(x, z))?.saved === data) return [];
	const width = format > 2 ? 3 + kind.fields : 2 + kind.fields - (kind === SETS.balls ? 1 : 0);
	return unpackRows(codec.decompress(codec.fromBase64(data), MOST_ROWS_BYTES), width, pace).map((row, index) => {
		const mark = format > 2 ? fromRow(kind, row) : fromFormat2Row(kind, row);
		const { member } = mark;
		assert(member[0].idiv(BLOCK) === x && member[1].idiv(BLOCK) === z && kind.isValid(member));
		assert(math.max(math.abs(member[0]), math.abs(member[1])) <= FURTHEST_CELL);
		if (kind.timeField !== undefined) (member as number[])[kind.timeField] = checkedTime(member[kind.timeField]);
		if (index % 256 === 255) pace();
		return mark;
	});
}

/** Returns how many members changed. */
export function mergeMarks(model: WorldModel, kind: EditSet, marks: SavedMark[], { source, pace }: Merging): number {
	const { edits, balls } = model;
	const changes = new MemberChanges(model, kind, true);
	let added: Rect | undefined;
	let since = math.huge;

	const onChange = (member: Member): void => changes.add(member);
	function mark({ member, edit, isUnsent }: SavedMark): boolean {
		const known = edits.entriesOf(kind).get(member);
		if (kind === SETS.balls) {
			if (isUnsent && !known) edits.unsent.add(member);
			else if (!isUnsent && known) edits.unsent.delete(known.member);
			return balls.mark(member, edit, onChange);
		}
		const isNew = edits.mark(kind, member, edit);
		if (isNew && isOn(edits.entriesOf(kind).get(member)) !== isOn(known)) onChange(member);
		return isNew;
	}
	function take(each: SavedMark, index: number): void {
		if (mark(each)) {
			added = union(cellRect(each.member[0], each.member[1]), added);
			since = math.min(since, each.edit.time);
		}
		if (index % 64 === 63) changes.announce();
		if (kind === SETS.balls || index % 64 === 63) pace();
	}

	// Withdrawals first, as they uncover balls; and then the latest first, as those cover the rest.
	marks.filter(({ edit }) => edit.value === undefined).forEach(take);
	for (const index of $range(marks.size() - 1, 0, -1))
		if (marks[index].edit.value !== undefined) take(marks[index], index);
	changes.announce();
	if (added) edits.added.fire({ cells: added, since, source });
	return changes.count;
}
