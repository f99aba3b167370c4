import { BLOCK } from "../world/edits/EditSets";
import { quartersOf, type Area, type AreaTree } from "./AreaTree";
import type { LineWriter } from "./format/Lines";
import { snapshotReverts } from "./format/RevertLine";
import { snapshotEdits } from "./format/WriteSave";
import type { Index } from "./Index";
import type { Link } from "./Link";
import type { Outcome, Urgency } from "./Requests";
import { randomShare } from "./Server";

/** What the key of an area holds once its quarters have its edits. */
export const SPLIT = "skerry split";
/** Characters. A key takes 4 MB of writes a minute, and so at least twenty of this length. */
const LONGEST_AREA = 200_000;
/** The most characters for an area of one block, whose balls cover each other and are better stored together. */
const LONGEST_BLOCK = 1_500_000;
/** Each conflict with another server costs a request. After this many tries, a journal is cheaper. */
const MOST_TRIES = 2;
/** Seconds that a throttled key is left alone, at the least. */
const REST = 30;

/** An area's edits from a time on, copied without yielding. */
export function snapshotArea({ model }: Link, { cells }: Area, since: number): LineWriter[] {
	return cells ? snapshotEdits(model, { cells, since }) : [snapshotReverts(model.edits.reverts, since)];
}

/**
 * Reads and writes the keys of areas. There is no lock: a write is a compare-and-swap, which only replaces a text that
 * this server has already merged into its world.
 */
export class AreaKeys {
	/** The areas whose keys cannot be read. */
	readonly damaged = new Set<Area>();

	constructor(
		private readonly link: Link,
		private readonly tree: AreaTree,
		private readonly index: Index,
	) {}

	isFree(area: Area): boolean {
		return !area.isBusy && !area.quarters && this.link.server.timer() >= area.restsUntil;
	}

	read(area: Area, urgency: Urgency): void {
		this.use(area, () => {
			const { revision } = this.index.contents;
			const answer = this.link.requests.read(this.link.prefix + area.name, urgency);
			if (answer.ok) this.takeIn(area, answer.value.value, revision);
			this.restIfThrottled(area, answer);
		});
	}

	/** Brings an area's key, or those of its quarters, up to date. Returns whether that worked. */
	write(area: Area, urgency: Urgency): boolean {
		if (area.quarters) return area.quarters.every((quarter) => this.write(quarter, urgency));
		return !area.damage && this.use(area, () => this.store(area, urgency)) === true;
	}

	/** One thread at a time, as a write must only replace the text that was known when its snapshot was taken. */
	private use<T>(area: Area, work: () => T): T | undefined {
		if (!this.isFree(area)) return undefined;
		area.isBusy = true;
		try {
			return work();
		} finally {
			area.isBusy = false;
		}
	}

	private store(area: Area, urgency: Urgency): boolean {
		const { link, tree, index } = this;
		const side = area.cells ? area.cells.x1 - area.cells.x0 : 0;
		const longest = side > BLOCK ? LONGEST_AREA : LONGEST_BLOCK;
		let quarters: Area[] | undefined;
		for (const _ of $range(1, MOST_TRIES)) {
			if (area.quarters) return this.write(area, urgency);
			const { changes } = tree;
			const { revision } = index.contents;
			const lines = link.lines(snapshotArea(link, area, 0));
			if (lines.reduce((length, line) => length + line.size(), 0) > longest) quarters ??= quartersOf(area);
			// The quarters come first, so that a crash in between leaves the edits in both places.
			if (quarters && !quarters.every((quarter) => this.write(quarter, urgency))) return false;

			const text = quarters ? SPLIT : link.text(lines);
			if (text === area.known || (lines.isEmpty() && area.known === undefined)) {
				tree.markStored(area, changes);
				return true;
			}
			let found: unknown;
			const answer = link.requests.update(link.prefix + area.name, urgency, (stored) => {
				found = stored;
				return stored === undefined || stored === area.known ? text : undefined;
			});
			this.restIfThrottled(area, answer);
			// A write that failed may have landed all the same.
			if (!answer.ok && answer.why === "failed") index.noteWrite(area);
			if (!answer.ok) return false;
			if (found !== undefined && found !== area.known) {
				this.takeIn(area, found, revision);
				if (area.damage) return false;
				continue;
			}

			index.noteWrite(area);
			area.revision = revision;
			area.known = text;
			if (quarters) tree.split(area, quarters);
			else tree.markStored(area, changes);
			return true;
		}
		return false;
	}

	private takeIn(area: Area, stored: unknown, revision: number): void {
		const quarters = stored === SPLIT ? quartersOf(area) : undefined;
		const isNew = stored !== undefined && stored !== area.known && !quarters;
		const reason = isNew ? this.link.merge(stored, "store") : undefined;
		area.damage = reason !== undefined ? { key: this.link.prefix + area.name, reason } : undefined;
		area.revision = revision;
		if (area.damage) this.damaged.add(area);
		else this.damaged.delete(area);
		if (quarters) this.tree.split(area, quarters);
		else if (!area.damage) area.known = stored as string | undefined;
	}

	private restIfThrottled(area: Area, answer: Outcome<unknown>): void {
		const { server } = this.link;
		if (!answer.ok && answer.why === "throttled")
			area.restsUntil = server.timer() + REST * (1 + 2 * randomShare(server));
	}
}
