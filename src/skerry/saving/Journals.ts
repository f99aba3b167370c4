// Edits that cannot go to their areas' keys in time, because those are busy or the server is closing, go to a journal in
// one small request. Any server that finds them there merges them, stores their areas and then takes them out.
import * as read from "../core/Readers";
import type { Rect } from "../core/Rect";
import { snapshotArea } from "./AreaKeys";
import type { Area, AreaTree } from "./AreaTree";
import type { Index, Tracked } from "./Index";
import type { Damage, Link } from "./Link";
import type { Urgency } from "./Requests";
import { randomShare } from "./Server";

const JOURNAL = "journal ";
/** Servers add to one of so many journals, so that few requests read them all. */
const SHARED = 8;
/** Characters. A longer write gets a journal to itself, as does one for which the shared journal has no room. */
const LONGEST_SHARED_WRITE = 20_000;
const LONGEST_SHARED = 200_000;
const LONGEST_WRITE = 1_000_000;

export interface Entry {
	readonly id: string;
	/** Undefined for reverts. */
	readonly cells?: Rect;
	readonly save: string;
}

const edge = read.whole(-(2 ** 20), 2 ** 20);
export const readEntries = read.list(
	read.record<Entry>({
		id: read.text,
		cells: read.optional(read.record<Rect>({ x0: edge, z0: edge, x1: edge, z1: edge })),
		save: read.ofType("string"),
	}),
	10_000,
);

interface Journal extends Tracked {
	readonly isShared: boolean;
	/** By id, the entries that the world has: their cells, and the tree's `changes` once it had them. */
	readonly merged: Map<string, { cells?: Rect; changes: number }>;
	isBusy: boolean;
	damage?: Damage;
}

const lengthOf = (entries: Entry[]): number => entries.reduce((sum, { save }) => sum + save.size(), 0);

/** Divides the lines of a save into groups that each fit one write. */
function inGroups(lines: string[]): string[][] {
	const groups: string[][] = [];
	let length = math.huge;
	for (const line of lines) {
		length += line.size();
		if (length > LONGEST_WRITE) {
			groups.push([]);
			length = line.size();
		}
		groups[groups.size() - 1].push(line);
	}
	return groups;
}

export class Journals {
	/** False until the store has been asked which journals there are. */
	isListed = false;

	private readonly byName = new Map<string, Journal>();
	private isListing = false;
	/** Journals of their own that have been removed, while the index still names them. */
	private readonly removed = new Set<string>();
	private listedAt = 0;

	constructor(
		private readonly link: Link,
		private readonly tree: AreaTree,
		private readonly index: Index,
	) {}

	damage(): Damage | undefined {
		for (const [, { damage }] of this.byName) if (damage) return damage;
		return undefined;
	}

	/** Finds the journals that a server wrote but could not announce. */
	list(): void {
		if (this.isListing) return;
		const { requests, prefix } = this.link;
		const { revision } = this.index.contents;
		this.isListing = true;
		const answer = requests.list(prefix + JOURNAL);
		this.isListing = false;
		if (!answer.ok) return;
		for (const key of answer.value) this.named(key.sub(prefix.size() + 1));
		this.isListed = true;
		this.listedAt = revision;
	}

	/** Call this after the index was read. */
	followIndex(): void {
		const { changes, dropped } = this.index.contents;
		for (const name of this.removed) if (changes[name] === undefined) this.removed.delete(name);
		for (const [name] of pairs(changes))
			if (name.sub(1, JOURNAL.size()) === JOURNAL && !this.removed.has(name)) this.named(name);
		if (dropped > this.listedAt) this.isListed = false;
		this.listedAt = math.max(this.listedAt, this.isListed ? this.index.contents.revision : 0);
	}

	/** The journals that may have entries that the world lacks. */
	unread(): Journal[] {
		const unread: Journal[] = [];
		for (const [, journal] of this.byName)
			if (journal.isShared ? this.index.isStale(journal) : journal.revision === undefined) unread.push(journal);
		return unread;
	}

	read(journal: Journal, urgency: Urgency): void {
		if (journal.isBusy) return;
		const { link, tree } = this;
		const key = link.prefix + journal.name;
		const { revision } = this.index.contents;
		journal.isBusy = true;
		const answer = link.requests.read(key, urgency);
		if (answer.ok) {
			const [ok, entries] = pcall(readEntries, answer.value.value ?? [], "Its journal");
			journal.damage = ok ? undefined : { key, reason: tostring(entries) };
			for (const { id, cells, save } of ok ? entries : []) {
				if (journal.merged.has(id)) continue;
				const reason = link.merge(save, "other key");
				if (reason !== undefined) journal.damage = { key, reason };
				else journal.merged.set(id, { cells, changes: tree.changes });
			}
			journal.revision = revision;
			if (answer.value.value === undefined) this.forgetIfOwn(journal);
		} else if (answer.why === "throttled") link.server.wait(30);
		journal.isBusy = false;
	}

	/** Stores this server's unsaved edits of some areas. */
	write(areas: Area[], urgency: Urgency): void {
		const { link, tree } = this;
		const { changes } = tree;
		const snapshots = areas.map((area) => snapshotArea(link, area, area.unsaved!.since));
		let batch: Entry[] = [];
		let waiting: Area[] = [];
		const send = (): boolean => {
			const journal = batch.isEmpty() ? undefined : this.append(batch, urgency);
			if (!journal && !batch.isEmpty()) return false;
			for (const { id, cells } of batch) journal!.merged.set(id, { cells, changes });
			for (const area of waiting) tree.markJournaled(area, changes);
			batch = [];
			waiting = [];
			return true;
		};
		for (const place of $range(0, areas.size() - 1)) {
			const area = areas[place];
			for (const lines of inGroups(link.lines(snapshots[place]))) {
				const save = link.text(lines);
				if (lengthOf(batch) + save.size() > LONGEST_WRITE && !send()) return;
				batch.push({ id: link.server.uniqueId().sub(1, 16), cells: area.cells, save });
			}
			waiting.push(area);
		}
		send();
	}

	/** Takes out of some journals the entries that their areas' keys now hold. */
	tidy(mostRequests: number): void {
		const { link, tree } = this;
		const journals: Journal[] = [];
		for (const [, journal] of this.byName) if (!journal.merged.isEmpty()) journals.push(journal);
		let requests = 0;
		for (const journal of journals) {
			// One that is being read has entries that are not listed yet.
			if (journal.isBusy || link.isStopped) continue;
			const done = new Set<string>();
			for (const [id, { cells, changes }] of journal.merged)
				if (tree.hasStored(tree.leavesIn(cells), changes)) done.add(id);
			if (done.isEmpty() || (!journal.isShared && (done.size() < journal.merged.size() || journal.damage)))
				continue;
			if (requests++ >= mostRequests) return;
			const key = link.prefix + journal.name;
			const answer = journal.isShared
				? link.requests.update(key, "spare", (stored) => {
						const [ok, entries] = pcall(readEntries, stored ?? [], "");
						return ok && entries.some(({ id }) => done.has(id))
							? entries.filter(({ id }) => !done.has(id))
							: undefined;
					})
				: link.requests.remove(key);
			if (!answer.ok) continue;
			for (const id of done) journal.merged.delete(id);
			this.forgetIfOwn(journal);
		}
	}

	private append(entries: Entry[], urgency: Urgency): Journal | undefined {
		const { requests, server, prefix } = this.link;
		// A shared journal costs a read too. A closing server cannot wait for one, nor find out why the last try failed.
		const mustWriteOnly =
			urgency === "closing" && (requests.problem() !== undefined || !requests.maySend("write", urgency, true));
		if (lengthOf(entries) <= LONGEST_SHARED_WRITE && !mustWriteOnly) {
			const shared = this.named(JOURNAL + tostring(math.floor(SHARED * randomShare(server))));
			let hasRoom = false;
			const answer = requests.update(prefix + shared.name, urgency, (stored) => {
				const [ok, others] = pcall(readEntries, stored ?? [], "");
				hasRoom = ok && lengthOf(others) < LONGEST_SHARED;
				return ok && hasRoom ? [...others, ...entries] : undefined;
			});
			if (!answer.ok && answer.why !== "throttled") return undefined;
			if (answer.ok && hasRoom) {
				this.index.noteWrite(shared);
				return shared;
			}
		}
		const name = JOURNAL + server.uniqueId().sub(1, 11);
		if (!requests.write(prefix + name, entries, urgency).ok) return undefined;
		const own = this.named(name);
		own.revision = 0;
		this.index.noteWrite(own);
		return own;
	}

	private named(name: string): Journal {
		const isShared = name.size() === JOURNAL.size() + 1;
		if (!this.byName.has(name)) this.byName.set(name, { name, isShared, merged: new Map(), isBusy: false });
		return this.byName.get(name)!;
	}

	private forgetIfOwn({ name, isShared }: Journal): void {
		if (isShared) return;
		this.byName.delete(name);
		this.removed.add(name);
	}
}
