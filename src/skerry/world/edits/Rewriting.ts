//!native
//!optimize 2
// Changes to the edits that a world already has: striking out an author's, and putting wrong times right.
import { CHUNK, chunkRect } from "../../core/Chunk";
import type { Pace } from "../../core/Pace";
import { cellRect, contains, forEachCell, keyOf, union, type Rect } from "../../core/Rect";
import type { WorldModel } from "../WorldModel";
import { CHANNEL_LIST, type EditChannel } from "./EditChannels";
import { withEdit, type Edit, type EditLog } from "./EditLog";
import type { EditChunk, Edits, Source } from "./Edits";
import { isOn, SET_LIST, SETS, type EditSet, type Member, type SetBlock } from "./EditSets";
import type { Revert } from "./Reverts";

/** Copies, as a table must not gain keys while a loop that yields is going through it. */
function valuesOf<T extends defined>(map: ReadonlyMap<unknown, T>): T[] {
	const values: T[] = [];
	for (const [, value] of map) values.push(value);
	return values;
}

/** Gathers the changes of many members, and announces them by chunk, so that what lies between them is not redrawn. */
export class MemberChanges {
	count = 0;
	private readonly byChunk = new Map<number, Rect>();

	constructor(
		private readonly model: WorldModel,
		private readonly kind: EditSet,
		private readonly isMerged: boolean,
	) {}

	add(member: Member): void {
		if (!contains(this.model.coordinates.extent, member[0], member[1])) return;
		this.count += 1;
		const key = keyOf(member[0].idiv(CHUNK), member[1].idiv(CHUNK));
		this.byChunk.set(key, union(this.kind.cellsOf(member, this.model.recipe.cellSize), this.byChunk.get(key)));
	}

	announce(): void {
		const { isMerged, kind } = this;
		for (const [, rect] of this.byChunk)
			this.model.edits.changed.fire({ rect, isCommitted: true, isMerged, isPropsOnly: kind === SETS.removed });
		this.byChunk.clear();
	}
}

function strikeOutCells(edits: Edits, channel: EditChannel, chunk: EditChunk, isMerged: boolean): number {
	let count = 0;
	let rect: Rect | undefined;
	forEachCell(chunkRect(chunk.x, chunk.z), (x, z) => {
		const log = edits.logAt(channel, x, z);
		const left = log.filter((edit) => !edits.reverts.strikesOut(edit, x, z));
		if (left.size() === log.size()) return;
		const before = edits.committedValue(channel, x, z);
		edits.replaceLog(channel, x, z, left);
		if (edits.committedValue(channel, x, z) === before) return;
		count += 1;
		rect = union(cellRect(x, z), rect);
	});
	if (rect) edits.changed.fire({ rect, isCommitted: true, isMerged });
	return count;
}

function strikeOutMembers(model: WorldModel, kind: EditSet, block: SetBlock, isMerged: boolean, pace: Pace): number {
	const { edits } = model;
	const changes = new MemberChanges(model, kind, isMerged);
	valuesOf(block.entries).forEach(({ member, log: seen }, index) => {
		const isStruckOut = (edit: Edit): boolean => edits.reverts.strikesOut(edit, member[0], member[1]);
		const entry = seen.some(isStruckOut) ? edits.entriesOf(kind).get(member) : undefined;
		if (entry) {
			const left = { member, log: entry.log.filter((edit) => !isStruckOut(edit)) };
			edits.replaceEntry(kind, left);
			if (isOn(left) !== isOn(entry)) changes.add(member);
		}
		if (index % 64 !== 63) return;
		changes.announce();
		pace();
	});
	changes.announce();
	return changes.count;
}

/** Adds reverts to a world, and takes out the edits that they strike out. Returns how many cells and members changed. */
export function applyReverts(model: WorldModel, reverts: Revert[], source: Source, pace: Pace): number {
	const { edits } = model;
	const isMerged = source !== "local";
	const added = reverts.filter((revert) => edits.reverts.add(revert));
	if (added.isEmpty()) return 0;
	edits.added.fire({ source, since: added.reduce((least, { time }) => math.min(least, time), math.huge) });
	let count = 0;
	const authors = new Set(added.map(({ author }) => author));
	for (const channel of CHANNEL_LIST) {
		for (const chunk of valuesOf(edits.chunksOf(channel))) {
			let isTouched = false;
			for (const author of chunk.authors) isTouched ||= authors.has(author);
			if (isTouched) count += strikeOutCells(edits, channel, chunk, isMerged);
			pace();
		}
	}
	for (const kind of SET_LIST) {
		for (const block of valuesOf(edits.entriesOf(kind).blocks))
			count += strikeOutMembers(model, kind, block, isMerged, pace);
	}
	return count;
}

/** Moves a world's clock, and with it the edits that were made while that was in doubt. Returns each moved time. */
export function correctClock(edits: Edits, milliseconds: number): Map<number, number> {
	const times = edits.clock.correct(milliseconds);
	if (times.isEmpty()) return times;
	let latest = 0;
	/** Undefined if no time in the log has moved. */
	const redated = (log: EditLog): EditLog | undefined => {
		for (const { time } of log) latest = math.max(latest, times.get(time) ?? time);
		if (!log.some(({ time }) => times.has(time))) return undefined;
		return log.reduce<EditLog>(
			(sorted, edit) => withEdit(sorted, { ...edit, time: times.get(edit.time) ?? edit.time }) ?? sorted,
			[],
		);
	};
	for (const channel of CHANNEL_LIST) {
		for (const [, chunk] of edits.chunksOf(channel)) {
			forEachCell(chunkRect(chunk.x, chunk.z), (x, z) => {
				const log = redated(edits.logAt(channel, x, z));
				if (log) edits.replaceLog(channel, x, z, log);
			});
		}
	}
	for (const kind of SET_LIST) {
		for (const [, block] of edits.entriesOf(kind).blocks) {
			for (const { member, log: old } of valuesOf(block.entries)) {
				const log = redated(old);
				if (!log) continue;
				edits.replaceEntry(kind, { member, log: [] });
				// In place, as a step of undo may hold this member.
				const { timeField } = kind;
				if (timeField !== undefined)
					(member as number[])[timeField] = times.get(member[timeField]) ?? member[timeField];
				edits.replaceEntry(kind, { member, log });
			}
		}
	}
	for (const [author, reverts] of edits.reverts.byAuthor) {
		edits.reverts.byAuthor.set(
			author,
			reverts.map((revert) => {
				const time = times.get(revert.time);
				if (time === undefined) return revert;
				return {
					...revert,
					time,
					since: revert.since > 0 ? math.clamp(revert.since + milliseconds, 0, time) : 0,
				};
			}),
		);
	}
	edits.clock.latest = latest;
	return times;
}
