import { union, type Rect } from "../core/Rect";

/** The least time between two redraws of one chunk. */
const REDRAW_SECONDS = 0.1;
/** Edits from another server may wait this much longer than a player's own, as nobody here is watching for them. */
const MERGED_SECONDS = 2;

/** What a chunk has yet to show. */
export interface Stale {
	/** The cells in or near it whose ground has changed. */
	ground?: Rect;
	/** Its cells whose props may have changed. */
	props: Rect;
	/** When it should best be shown. */
	due: number;
	/** The number of the first change that it waits with. */
	readonly change: number;
}

/** The chunks of a map that wait to be redrawn, by key, and whose turn is next. */
export class Backlog {
	/** Counts the changes so far. */
	changes = 0;
	private readonly stale = new Map<number, Stale>();
	private readonly redrawnAt = new Map<number, number>();
	private underWay?: Stale;

	add(key: number, ground: Rect | undefined, props: Rect, isMerged: boolean): void {
		const due = os.clock() + (isMerged ? MERGED_SECONDS : 0);
		this.changes += 1;
		const entry = this.stale.get(key) ?? { props, due, change: this.changes };
		entry.ground = ground ? union(ground, entry.ground) : entry.ground;
		entry.props = union(props, entry.props);
		entry.due = math.min(entry.due, due);
		this.stale.set(key, entry);
	}

	forget(key: number): void {
		this.stale.delete(key);
		this.redrawnAt.delete(key);
	}

	isEmpty(): boolean {
		return this.stale.isEmpty();
	}

	/** Whether everything up to a count of `changes` is shown. */
	hasShown(changes: number): boolean {
		for (const [, { change }] of this.stale) if (change <= changes) return false;
		return (this.underWay?.change ?? math.huge) > changes;
	}

	/** The seconds by which the longest wait is past due. */
	delay(): number {
		let due = math.huge;
		for (const [, entry] of this.stale) due = math.min(due, entry.due);
		return os.clock() - due;
	}

	/** Gives `redraw` the chunk that has waited longest, of those that may be redrawn. False if there is none. */
	serve(redraw: (key: number, stale: Stale) => void): boolean {
		const now = os.clock();
		let chosen = -1;
		let due = math.huge;
		for (const [key, entry] of this.stale) {
			if (entry.due < due && now >= (this.redrawnAt.get(key) ?? -math.huge) + REDRAW_SECONDS)
				[chosen, due] = [key, entry.due];
		}
		const entry = this.stale.get(chosen);
		if (!entry) return false;
		this.stale.delete(chosen);
		this.redrawnAt.set(chosen, now);
		this.underWay = entry;
		redraw(chosen, entry);
		this.underWay = undefined;
		return true;
	}
}
