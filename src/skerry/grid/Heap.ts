//!native
//!optimize 2

/** A binary heap of numbers, for finding the cheapest path. */
export class Heap {
	private readonly costs: number[] = [];
	private readonly items: number[] = [];

	push(item: number, cost: number): void {
		const { costs, items } = this;
		let at = costs.size();
		while (at > 0 && costs[(at - 1).idiv(2)] > cost) {
			const parent = (at - 1).idiv(2);
			costs[at] = costs[parent];
			items[at] = items[parent];
			at = parent;
		}
		costs[at] = cost;
		items[at] = item;
	}

	/** Removes and returns the item with the least cost. */
	pop(): number | undefined {
		const { costs, items } = this;
		const first = items[0];
		const cost = costs.pop()!;
		const item = items.pop()!;
		const count = costs.size();
		if (count === 0) return first;
		let at = 0;
		while (2 * at + 1 < count) {
			const child = 2 * at + (2 * at + 2 < count && costs[2 * at + 2] < costs[2 * at + 1] ? 2 : 1);
			if (costs[child] >= cost) break;
			costs[at] = costs[child];
			items[at] = items[child];
			at = child;
		}
		costs[at] = cost;
		items[at] = item;
		return first;
	}
}
