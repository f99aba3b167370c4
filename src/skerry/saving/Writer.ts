import type { Area } from "./AreaTree";
import type { SaveParts } from "./Reader";
import { StoreClock } from "./StoreClock";

/** A round writes this many areas' keys, and one more for each player, who adds 40 a minute to the server's budget. */
const AREAS_A_ROUND = 4;

/** Gets a world's edits into the store. */
export class Writer {
	readonly clock: StoreClock;

	constructor(private readonly parts: SaveParts) {
		this.clock = new StoreClock(parts.link, parts.tree);
	}

	/** The areas with edits, made by a count of the tree's `changes`, that are stored nowhere and could be. */
	unsaved(changes?: number): Area[] {
		return this.parts.tree.unsaved(changes).filter(({ damage }) => damage === undefined);
	}

	/** One try at storing this server's own edits: in their areas' keys if that is quick, and otherwise in a journal. */
	saveOwn(): void {
		const { link, areas, journals } = this.parts;
		const { requests } = link;
		const urgency = link.isClosing ? "closing" : "needed";
		const maySend = (): boolean => requests.maySend("write", urgency, !link.isClosing);
		if (this.unsaved().isEmpty() || !maySend() || !this.clock.set(urgency)) return;
		const { changes } = this.parts.tree;
		const unsaved = this.unsaved();
		// Servers close together, and an area's key could not take them all.
		if (!link.isClosing && requests.problem("write") === undefined && unsaved.size() <= this.allowance())
			for (const area of unsaved) areas.write(area, urgency);
		const left = this.unsaved(changes);
		if (!left.isEmpty() && maySend()) journals.write(left, urgency);
	}

	/** Moves some of what lies in journals and earlier saves to its areas' keys. */
	tidy(): void {
		const { link, tree, areas, journals } = this.parts;
		if (!this.clock.isSet) return;
		const waiting = [...tree.behind].filter((area) => areas.isFree(area) && !area.damage && area.isBorrowing);
		waiting.sort((a, b) => a.stored < b.stored);
		for (const place of $range(0, math.min(waiting.size(), this.allowance()) - 1))
			if (!link.isClosing && link.requests.maySend("write", "spare", true)) areas.write(waiting[place], "spare");
		if (!link.isClosing) journals.tidy(this.allowance());
	}

	private allowance(): number {
		return AREAS_A_ROUND + this.parts.link.server.playerCount();
	}
}
