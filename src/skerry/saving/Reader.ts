import type { Work } from "../core/Pace";
import { grow, intersect, type Rect } from "../core/Rect";
import { LARGEST_BALL } from "../world/edits/EditSets";
import type { AreaKeys } from "./AreaKeys";
import type { Area, AreaTree } from "./AreaTree";
import type { EarlierSaves } from "./EarlierSaves";
import type { Index } from "./Index";
import type { Journals } from "./Journals";
import type { Link } from "./Link";
import { PATIENCE } from "./Requests";
import { waitUntil } from "./Server";

/** The parts of one save. */
export interface SaveParts {
	readonly link: Link;
	readonly tree: AreaTree;
	readonly index: Index;
	readonly areas: AreaKeys;
	readonly journals: Journals;
	readonly earlier: EarlierSaves;
}

/** Cells around a region whose edits it waits for. */
const NEAR = 8;

/** Brings into a world what the store has for the ground that is loaded, and for no other. */
export class Reader {
	/** The cells that threads are waiting for. */
	private readonly awaited = new Set<Rect>();

	constructor(private readonly parts: SaveParts) {}

	/** Starts every read that is due and that the budget allows. It never yields. */
	update(): void {
		const { link, index, areas, journals, earlier } = this.parts;
		const { server, requests } = link;
		if (!index.isRead) return;
		for (const area of this.wanted()) {
			const urgency = area.revision === undefined ? "needed" : "spare";
			if (index.isStale(area) && areas.isFree(area) && requests.maySend("read", urgency))
				server.spawn(() => areas.read(area, urgency));
		}
		if (!journals.isListed && requests.problem("read") === undefined) server.spawn(() => journals.list());
		for (const journal of journals.unread()) {
			const urgency = journal.revision === undefined ? "needed" : "spare";
			if (!journal.isBusy && requests.maySend("read", urgency))
				server.spawn(() => journals.read(journal, urgency));
		}
		earlier.update();
	}

	/** Yields until the world has all that is stored for its loaded ground, or the store turns out to fail or to be slow. */
	waitForFirst(): void {
		const { index, journals, earlier, link } = this.parts;
		this.waitFor(
			() =>
				index.isRead &&
				(journals.isListed || !link.requests.maySend("list", "needed")) &&
				journals.unread().isEmpty() &&
				!earlier.hasUnread() &&
				this.wanted().every(({ revision }) => revision !== undefined),
		);
	}

	/** Waits for the edits of a region that is about to be generated, so that nobody sees or edits it without them. */
	waitForRegion(cells: Rect, { pace }: Work): void {
		const { link, tree, index } = this.parts;
		const isComing = (area: Area): boolean =>
			index.isStale(area) &&
			link.server.timer() >= area.restsUntil &&
			(area.revision === undefined || area.isBusy || link.requests.maySend("read", "spare"));
		this.awaited.add(cells);
		try {
			this.waitFor(() => !tree.leavesIn(grow(cells, NEAR)).some(isComing), pace);
		} finally {
			this.awaited.delete(cells);
		}
	}

	private waitFor(isDone: () => boolean, pace?: () => void): void {
		const { link } = this.parts;
		const { requests, server } = link;
		const isHopeless = (): boolean =>
			link.isClosing ||
			requests.isAccessRefused ||
			requests.problem("read") !== undefined ||
			requests.isUnanswered();
		const isOver = (): boolean => {
			if (isDone() || isHopeless()) return true;
			this.update();
			return false;
		};
		// What has been read is merged to its end, however long that takes.
		while (!waitUntil(server, PATIENCE, isOver, pace) && link.merges > 0);
	}

	/** The areas under and around the loaded ground. A ball's middle may be a long way from ground that it changes. */
	private wanted(): Area[] {
		const { tree, link } = this.parts;
		const { regions, coordinates, recipe } = link.model;
		const margin = math.max(NEAR, math.ceil(LARGEST_BALL / recipe.cellSize));
		const wanted = new Set([tree.reverts]);
		const add = (cells: Rect): void =>
			tree.leavesIn(intersect(grow(cells, margin), coordinates.extent)).forEach((area) => wanted.add(area));
		this.awaited.forEach(add);
		for (const [, { cells }] of regions.entries) add(cells);
		return [...wanted];
	}
}
