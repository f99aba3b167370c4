//!native
//!optimize 2
import { repeatStart } from "../../core/Buffers";
import { CHUNK, CHUNK_CELLS, indexInChunk } from "../../core/Chunk";
import { Event } from "../../core/Event";
import { keyOf, type Rect } from "../../core/Rect";
import { readLog, writeLog } from "./CellLogs";
import { CHANNEL_LIST, type EditChannel } from "./EditChannels";
import { EditClock } from "./EditClock";
import { shownIn, withEdit, type Edit, type EditLog } from "./EditLog";
import { SET_LIST, SetEntries, type EditSet, type Member, type SetEntry } from "./EditSets";
import { Reverts } from "./Reverts";

/** One channel's edits in one chunk. */
export interface EditChunk {
	readonly x: number;
	readonly z: number;
	/** The present value of each cell, with what open strokes have done. */
	readonly values: buffer;
	/** The committed edits; see CellLogs. */
	readonly layers: buffer[];
	/** Everyone who has had an edit in those. */
	readonly authors: Set<number>;
	/** No edit in them is later than this. */
	latest: number;
	/** How many cells differ from the generated world. */
	count: number;
	/** The committed edits as a save holds them, cached until they change. */
	saved?: string;
	/** Goes up whenever `saved` is outdated. */
	version: number;
}

/** A cell that an open stroke has locked, and the committed value of each channel that the stroke has written. */
export interface LockedCell {
	readonly x: number;
	readonly z: number;
	readonly committed: Map<EditChannel, number>;
}

export interface CellChange {
	readonly rect: Rect;
	readonly isCommitted: boolean;
	/** True if it came from a save. */
	readonly isMerged?: boolean;
	/** True if only props were removed or restored. */
	readonly isPropsOnly?: boolean;
}

/**
 * Where edits come from: this server, a save that the game merged, their own key in the store that the world persists in,
 * or another key of that store.
 */
export type Source = "local" | "save" | "store" | "other key";

/** Where a save has something new to hold, whether or not it shows. */
export interface Addition {
	/** Undefined for reverts, which belong to the whole world. */
	readonly cells?: Rect;
	/** The time of its oldest edit. */
	readonly since: number;
	readonly source: Source;
}

/** What players have changed. The generated layers are never written to, so edits outlast the regions under them. */
export class Edits {
	/** Fires for each member of a set whose log has changed. */
	readonly marked = new Event<SetEntry & { kind: EditSet }>();
	/** Whoever changes cells fires this, once for all of them. */
	readonly changed = new Event<CellChange>();
	/** Whoever commits edits fires this. */
	readonly added = new Event<Addition>();
	readonly locks = new Map<number, LockedCell>();
	readonly reverts = new Reverts();
	readonly clock: EditClock;
	/** The members that were made on this server and have not been in any save yet. */
	readonly unsent = new WeakSet<Member>();

	private readonly chunks = new Map(CHANNEL_LIST.map((channel) => [channel, new Map<number, EditChunk>()]));
	private readonly sets = new Map(SET_LIST.map((kind) => [kind, new SetEntries()]));

	/** `machineTime` gives Unix time in milliseconds. */
	constructor(machineTime: () => number) {
		this.clock = new EditClock(machineTime);
	}

	/** By the key of the chunk's coordinates. */
	chunksOf(channel: EditChannel): ReadonlyMap<number, EditChunk> {
		return this.chunks.get(channel)!;
	}

	get(channel: EditChannel, x: number, z: number): number {
		const chunk = this.chunksOf(channel).get(keyOf(x.idiv(CHUNK), z.idiv(CHUNK)));
		return chunk ? channel.read(chunk.values, channel.bytes * indexInChunk(x, z)) : channel.unedited;
	}

	/** Changes what a cell shows. Nothing is saved until the cell is also committed. */
	set(channel: EditChannel, x: number, z: number, value: number): void {
		const known = this.chunksOf(channel).get(keyOf(x.idiv(CHUNK), z.idiv(CHUNK)));
		const at = channel.bytes * indexInChunk(x, z);
		const present = known ? channel.read(known.values, at) : channel.unedited;
		if (present === value) return;
		const chunk = known ?? this.chunkAt(channel, x, z);
		channel.write(chunk.values, at, value);
		chunk.count += (value !== channel.unedited ? 1 : 0) - (present !== channel.unedited ? 1 : 0);
	}

	/** The time for an author's new edit over others, of which the latest was made at `after`. */
	nextTime(author: number, after: number): number {
		return this.clock.next(math.max(after, this.reverts.latestOf(author)));
	}

	logAt(channel: EditChannel, x: number, z: number): EditLog {
		const chunk = this.chunksOf(channel).get(keyOf(x.idiv(CHUNK), z.idiv(CHUNK)));
		return chunk ? readLog(chunk.layers, indexInChunk(x, z)) : [];
	}

	/** Adds an edit to a cell's log. False if it is known, outdated or reverted. */
	commit(channel: EditChannel, x: number, z: number, edit: Edit): boolean {
		const log = this.reverts.strikesOut(edit, x, z) ? undefined : withEdit(this.logAt(channel, x, z), edit);
		if (!log) return false;
		this.replaceLog(channel, x, z, log).authors.add(edit.author);
		this.clock.latest = math.max(this.clock.latest, edit.time);
		return true;
	}

	replaceLog(channel: EditChannel, x: number, z: number, log: EditLog): EditChunk {
		const chunk = this.chunkAt(channel, x, z);
		writeLog(chunk.layers, indexInChunk(x, z), log);
		chunk.latest = math.max(chunk.latest, log[0]?.time ?? 0);
		chunk.saved = undefined;
		chunk.version += 1;
		const value = shownIn(log)?.value ?? channel.unedited;
		const committed = this.locks.get(keyOf(x, z))?.committed;
		// An open stroke goes on showing its own value, and falls back to this one if it is cancelled.
		if (committed?.has(channel)) committed.set(channel, value);
		else this.set(channel, x, z, value);
		return chunk;
	}

	/** What a cell holds without what an open stroke has done. */
	committedValue(channel: EditChannel, x: number, z: number): number {
		return this.locks.get(keyOf(x, z))?.committed.get(channel) ?? this.get(channel, x, z);
	}

	entriesOf(kind: EditSet): SetEntries {
		return this.sets.get(kind)!;
	}

	/** Adds an edit to a member's log. False if it is known, outdated or reverted. */
	mark(kind: EditSet, member: Member, edit: Edit): boolean {
		if (this.reverts.strikesOut(edit, member[0], member[1])) return false;
		const known = this.entriesOf(kind).get(member);
		const log = withEdit(known?.log ?? [], edit);
		if (!log) return false;
		this.clock.latest = math.max(this.clock.latest, edit.time);
		this.replaceEntry(kind, { member: known?.member ?? member, log });
		return true;
	}

	/** An empty log takes the member out of its set. */
	replaceEntry(kind: EditSet, entry: SetEntry): void {
		this.entriesOf(kind).put(entry);
		this.marked.fire({ kind, member: entry.member, log: entry.log });
	}

	/** The chunk that holds a cell, made if need be. */
	private chunkAt(channel: EditChannel, cellX: number, cellZ: number): EditChunk {
		const chunks = this.chunks.get(channel)!;
		const x = cellX.idiv(CHUNK);
		const z = cellZ.idiv(CHUNK);
		const known = chunks.get(keyOf(x, z));
		if (known) return known;
		const values = buffer.create(channel.bytes * CHUNK_CELLS);
		channel.write(values, 0, channel.unedited);
		const chunk = {
			x,
			z,
			values: repeatStart(values, channel.bytes),
			layers: [],
			authors: new Set<number>(),
			latest: 0,
			count: 0,
			version: 0,
		};
		chunks.set(keyOf(x, z), chunk);
		return chunk;
	}
}
