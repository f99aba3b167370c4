import { correctClock } from "../world/edits/Rewriting";
import type { AreaTree } from "./AreaTree";
import type { Link } from "./Link";
import type { Urgency } from "./Requests";

export const CLOCK = "clock";
/** Milliseconds. A smaller error is left alone, as the store's own machines differ a little too. */
const TOLERANCE = 1000;

/** Sets a world's clock by the store's, once, so that all servers date their edits alike whatever their own clocks say. */
export class StoreClock {
	isSet = false;

	constructor(
		private readonly link: Link,
		private readonly tree: AreaTree,
	) {
		link.model.edits.clock.doubt();
	}

	/** Writes a key, and reads back when that happened. Returns `isSet`. */
	set(urgency: Urgency): boolean {
		if (this.isSet) return true;
		const { requests, prefix, model } = this.link;
		const before = model.edits.clock.now();
		// A closing server that cannot read goes by its own clock, which is better than storing nothing.
		const mayRead = requests.maySend("read", urgency);
		if (urgency === "closing" && (!mayRead || requests.problem("read") !== undefined)) this.finish(0);
		if (this.isSet || !mayRead) return this.isSet;
		const written = requests.write(prefix + CLOCK, true, urgency);
		// A key that is throttled has been written within the minute, which is too rough to go by.
		if (!written.ok && written.why === "throttled") this.finish(0);
		const answer = written.ok ? requests.read(prefix + CLOCK, urgency) : undefined;
		if (answer?.ok && !this.isSet) {
			const { updatedAt } = answer.value;
			const wrongBy = updatedAt - math.clamp(updatedAt, before, math.max(before, model.edits.clock.now()));
			this.finish(updatedAt > 0 && math.abs(wrongBy) > TOLERANCE ? wrongBy : 0);
		}
		return this.isSet;
	}

	private finish(milliseconds: number): void {
		this.isSet = true;
		if (correctClock(this.link.model.edits, milliseconds).isEmpty()) return;
		for (const area of this.tree.unsaved()) area.unsaved = { ...area.unsaved!, since: 0 };
	}
}
