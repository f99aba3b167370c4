//!native
//!optimize 2
// A spatial hash of items. A line is listed as short stretches, so a query costs what lies near it, however long the lines are.
import { keyOf, overlaps, type Rect } from "../core/Rect";
import type { ItemKind, Items } from "./Items";

/** The cells that drawing an item, or some of a line's points, may change. */
export interface Coverage {
	readonly cells: Rect;
	/** The indices of those points, both ends included. */
	readonly first: number;
	readonly last: number;
}

export type Coverages = { readonly [Kind in ItemKind]: (item: Items[Kind]) => Coverage[] };

export interface Entry<Item> extends Coverage {
	readonly item: Item;
	/** How many entries were added before it. */
	readonly rank: number;
}

/** Cells on a side of the squares that entries are listed by. */
const BUCKET = 64;

function forEachBucket({ x0, z0, x1, z1 }: Rect, visit: (key: number) => void): void {
	for (const z of $range(z0.idiv(BUCKET), (z1 - 1).idiv(BUCKET))) {
		for (const x of $range(x0.idiv(BUCKET), (x1 - 1).idiv(BUCKET))) visit(keyOf(x, z));
	}
}

/** What is where in a world. Items never change, and always come back in the order that they were added, because the order of sums shows in the ground. */
export class Atlas {
	private readonly lists = new Map<ItemKind, { items: defined[]; buckets: Map<number, Entry<defined>[]> }>();
	private entries = 0;

	constructor(private readonly coverages: Coverages) {}

	add<Kind extends ItemKind>(kind: Kind, item: Items[Kind]): Items[Kind] {
		const list = this.lists.get(kind) ?? { items: [], buckets: new Map<number, Entry<defined>[]>() };
		this.lists.set(kind, list);
		// A mainland puts one cave in the atlas of each region that it touches.
		list.items.push(table.isfrozen(item as never) ? item : table.freeze(item));
		for (const coverage of this.coverages[kind](item)) {
			const entry = { ...coverage, item, rank: this.entries };
			this.entries += 1;
			forEachBucket(entry.cells, (key) => {
				if (!list.buckets.has(key)) list.buckets.set(key, []);
				list.buckets.get(key)!.push(entry);
			});
		}
		return item;
	}

	/** Lets go of all the items of a kind. */
	forget(kind: ItemKind): void {
		this.lists.delete(kind);
	}

	/** The rank that the next entry will have. */
	nextRank(): number {
		return this.entries;
	}

	all<Kind extends ItemKind>(kind: Kind): readonly Items[Kind][] {
		return (this.lists.get(kind)?.items ?? []) as Items[Kind][];
	}

	/** The entries that touch some cells, leaving out those before `firstRank`. A line has one for each stretch. */
	entriesIn<Kind extends ItemKind>(kind: Kind, cells: Rect, firstRank = 0): Entry<Items[Kind]>[] {
		const buckets = this.lists.get(kind)?.buckets;
		if (!buckets) return [];
		const byRank = new Map<number, Entry<defined>>();
		forEachBucket(cells, (key) => {
			for (const entry of buckets.get(key) ?? [])
				if (entry.rank >= firstRank && overlaps(entry.cells, cells)) byRank.set(entry.rank, entry);
		});
		const ranks: number[] = [];
		for (const [rank] of byRank) ranks.push(rank);
		return ranks.sort().map((rank) => byRank.get(rank) as Entry<Items[Kind]>);
	}

	/** The items of those entries, each once. */
	itemsIn<Kind extends ItemKind>(kind: Kind, cells: Rect, firstRank = 0): Items[Kind][] {
		const entries = this.entriesIn(kind, cells, firstRank);
		return entries.mapFiltered(({ item }, index) => (item !== entries[index - 1]?.item ? item : undefined));
	}
}
