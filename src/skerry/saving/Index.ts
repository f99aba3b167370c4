import * as read from "../core/Readers";
import type { Damage, Link } from "./Link";
import type { Urgency } from "./Requests";

export const INDEX = "index";
/** The index names this many of the keys that changed last. A server that has missed more reads all that it needs again. */
const MOST_CHANGES = 256;

interface Contents {
	/** Counts the changes that have been announced. */
	readonly revision: number;
	/** By a key's name within the save, the revision that last changed it. */
	readonly changes: Record<string, number>;
	/** The latest revision that has been dropped from those. */
	readonly dropped: number;
	/** Unix milliseconds: of the latest edit, and of the first announcement. */
	readonly latestEdit: number;
	readonly createdAt: number;
	/** By the key of an earlier save, when the value was stored that has been copied into this one. */
	readonly copied: Record<string, number>;
}

const count = read.between(0, 2 ** 53);
/** Quicker than a dictionary's reader, as every server reads this every minute. */
const counts: read.Reader<Record<string, number>> = (value, path) => {
	for (const [name, each] of read.ofType("table")(value, path) as Map<unknown, unknown>)
		if (!typeIs(name, "string") || !typeIs(each, "number")) read.refuse(path, value, "numbers by name");
	return value as Record<string, number>;
};
const readContents = read.record<Contents>({
	revision: count,
	changes: counts,
	dropped: count,
	latestEdit: read.between(0, 3e14),
	createdAt: count,
	copied: counts,
});
const EMPTY: Contents = { revision: 0, changes: {}, dropped: 0, latestEdit: 0, createdAt: 0, copied: {} };

export function isIndex(value: unknown): boolean {
	return pcall(readContents, value, INDEX)[0];
}

/** What a server knows of one of the save's keys. */
export interface Tracked {
	readonly name: string;
	/** The index's revision before the key was last read or written; undefined if it never was. */
	revision?: number;
}

/** A save's one small key, which says what has changed, so that an idle server need read nothing else. It holds no edits. */
export class Index {
	contents = EMPTY;
	isRead = false;
	damage?: Damage;

	private readonly key: string;
	private readonly unannounced = new Set<Tracked>();
	private readonly newlyCopied = new Map<string, number>();

	constructor(private readonly link: Link) {
		this.key = link.prefix + INDEX;
	}

	/** Whether a key may hold something that this server has not read. */
	isStale({ name, revision }: Tracked): boolean {
		const { changes, dropped, revision: latest } = this.contents;
		return revision === undefined || (changes[name] ?? dropped) > revision || revision > latest;
	}

	noteWrite(key: Tracked): void {
		this.unannounced.add(key);
	}

	noteCopied(key: string, updatedAt: number): void {
		this.newlyCopied.set(key, updatedAt);
	}

	hasNews(): boolean {
		return !this.damage && !(this.unannounced.isEmpty() && this.newlyCopied.isEmpty());
	}

	poll(urgency: Urgency): boolean {
		const answer = this.link.requests.read(this.key, urgency);
		if (answer.ok) this.take(this.parse(answer.value.value));
		return answer.ok;
	}

	/** Tells other servers which keys this one has written, and learns which they have. */
	announce(urgency: Urgency): boolean {
		const written = [...this.unannounced];
		const copied = [...this.newlyCopied];
		// Now, as a key may be written again while this request is under way.
		this.unannounced.clear();
		let before: Contents | undefined;
		let after: Contents | undefined;
		const answer = this.link.requests.update(this.key, urgency, (stored) => {
			before = this.parse(stored);
			return (after = before && this.withNews(before, written, copied));
		});
		if (!answer.ok) {
			for (const key of written) this.unannounced.add(key);
			return false;
		}
		this.take(before);
		const ownOnly = written.filter((key) => !this.isStale(key));
		this.take(after);
		for (const key of ownOnly) key.revision = this.contents.revision;
		for (const [key] of copied) this.newlyCopied.delete(key);
		return true;
	}

	private parse(stored: unknown): Contents | undefined {
		const [ok, result] = pcall(readContents, stored ?? EMPTY, "Its index");
		this.damage = ok ? undefined : { key: this.key, reason: tostring(result) };
		return ok ? result : undefined;
	}

	private take(contents: Contents | undefined): void {
		const { clock } = this.link.model.edits;
		this.contents = contents ?? this.contents;
		this.isRead = true;
		clock.latest = math.max(clock.latest, this.contents.latestEdit);
	}

	private withNews(old: Contents, written: Tracked[], newlyCopied: [string, number][]): Contents {
		const { clock } = this.link.model.edits;
		const revision = old.revision + 1;
		const changes = { ...old.changes };
		const copied = { ...old.copied };
		for (const { name } of written) changes[name] = revision;
		for (const [key, updatedAt] of newlyCopied) copied[key] = updatedAt;

		const revisions: number[] = [];
		for (const [, each] of pairs(changes)) revisions.push(each);
		const dropped = revisions.sort((a, b) => a > b)[MOST_CHANGES] ?? old.dropped;
		for (const [name, each] of pairs(changes)) if (each <= dropped) delete changes[name];
		const latestEdit = math.max(old.latestEdit, clock.latest);
		return {
			revision,
			changes,
			dropped,
			latestEdit,
			createdAt: old.createdAt > 0 ? old.createdAt : clock.now(),
			copied,
		};
	}
}
