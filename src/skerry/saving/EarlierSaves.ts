// Keys that a world's edits were stored under before. They are read and never written, so a server that still uses one
// goes on undisturbed, and its edits keep arriving.
import { SPLIT } from "./AreaKeys";
import type { AreaTree } from "./AreaTree";
import { CLOCK } from "./StoreClock";
import { INDEX, isIndex, type Index } from "./Index";
import { readEntries } from "./Journals";
import type { Damage, Link } from "./Link";
import type { Urgency } from "./Requests";
import type { Stored } from "./Server";

/** Milliseconds. A save's keys are read at each poll for this long after one was written, and otherwise in turn. */
const ACTIVE = 30 * 60 * 1000;
/** Once a save is this old, no server from before it is left, and the keys are only read at the start. */
const WATCHED = 7 * 24 * 60 * 60 * 1000;

interface EarlierKey {
	readonly key: string;
	state: "due" | "reading" | "read";
	/** When the value that the world has was written; undefined until the key has been read. */
	updatedAt?: number;
	/** The tree's `changes` once the world had that value, until the areas' keys have it too. */
	changes?: number;
	damage?: Damage;
}

/** The texts of saves in a stored value, which may be a Lapis document with a `save`, or a journal. */
function savesIn(value: unknown): unknown[] {
	if (value === undefined || value === SPLIT) return [];
	if (!typeIs(value, "table")) return [value];
	const { data } = value as { data?: { save?: unknown } };
	const save = typeIs(data, "table") ? data.save : undefined;
	if (save !== undefined) return save === "" ? [] : [save];
	const [isJournal, entries] = pcall(readEntries, value, "");
	return isJournal ? entries.map((entry) => entry.save) : [value];
}

export class EarlierSaves {
	private readonly keys: EarlierKey[];
	private turn = 0;

	constructor(
		private readonly link: Link,
		private readonly tree: AreaTree,
		private readonly index: Index,
		keys: string[],
	) {
		this.keys = keys.map((key) => ({ key, state: "due" }));
	}

	damage(): Damage | undefined {
		return this.keys.mapFiltered(({ damage }) => damage)[0];
	}

	hasUnread(): boolean {
		return this.keys.some(({ updatedAt }) => updatedAt === undefined);
	}

	/** Chooses the keys to read again. */
	poll(): void {
		const { keys } = this;
		const now = this.link.model.edits.clock.now();
		const { createdAt } = this.index.contents;
		const saveOf = ({ key }: EarlierKey): string => key.split("/")[0];
		const active = new Set(keys.filter(({ updatedAt = 0 }) => updatedAt > now - ACTIVE).map(saveOf));
		const isWatched = createdAt === 0 || createdAt > now - WATCHED;
		this.turn = (this.turn + 1) % keys.size();
		keys.forEach((each, place) => {
			if (each.state === "read" && (active.has(saveOf(each)) || (isWatched && place === this.turn)))
				each.state = "due";
		});
	}

	/** Starts to read the keys that are due, and tells the index of those that have been copied. */
	update(): void {
		const { link, tree } = this;
		for (const each of this.keys) {
			const urgency: Urgency = each.updatedAt === undefined ? "needed" : "spare";
			if (each.state === "due" && link.requests.maySend("read", urgency)) {
				each.state = "reading";
				link.server.spawn(() => (each.state = this.read(each, urgency) ? "read" : "due"));
			}
			if (each.changes === undefined || !tree.hasStored([...tree.behind], each.changes)) continue;
			this.index.noteCopied(each.key, each.updatedAt!);
			each.changes = undefined;
		}
	}

	private read(each: EarlierKey, urgency: Urgency): boolean {
		const answer = this.link.requests.read(each.key, urgency);
		if (!answer.ok && answer.why === "throttled") this.link.server.wait(30);
		if (!answer.ok) return false;
		const { value, updatedAt } = answer.value;
		if (value === undefined) each.damage = undefined;
		else if (updatedAt !== each.updatedAt && updatedAt !== this.index.contents.copied[each.key]) {
			each.damage = undefined;
			each.changes = undefined;
			if (!isIndex(value)) this.merge(each, each.key, answer.value);
			else if (!this.mergeAreas(each)) return false;
			if (each.damage === undefined) each.changes = this.tree.changes;
		}
		each.updatedAt = updatedAt;
		return true;
	}

	/** Merges every key of the save whose index this is. */
	private mergeAreas(each: EarlierKey): boolean {
		const { requests, server } = this.link;
		const prefix = each.key.sub(1, -INDEX.size() - 1);
		const listed = requests.list(prefix);
		if (!listed.ok) server.wait(30);
		if (!listed.ok) return false;
		for (const key of listed.value) {
			if (key === each.key || key === prefix + CLOCK) continue;
			let answer = requests.read(key, "needed");
			for (; !answer.ok; answer = requests.read(key, "spare")) {
				if (this.link.isClosing) return false;
				server.wait(answer.why === "throttled" ? 30 : 2);
			}
			this.merge(each, key, answer.value);
		}
		return true;
	}

	private merge(each: EarlierKey, key: string, { value, updatedAt }: Stored): void {
		for (const save of savesIn(value) as defined[]) {
			const reason = this.link.merge(save, "other key", updatedAt.idiv(1000));
			if (reason !== undefined) each.damage = { key, reason };
		}
	}
}
