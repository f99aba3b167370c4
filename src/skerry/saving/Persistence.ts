import { CHUNK } from "../core/Chunk";
import { Event } from "../core/Event";
import { cellRect, scale } from "../core/Rect";
import { CHANNEL_LIST } from "../world/edits/EditChannels";
import { BLOCK, SET_LIST } from "../world/edits/EditSets";
import type { WorldModel } from "../world/WorldModel";
import { AreaKeys } from "./AreaKeys";
import { AreaTree } from "./AreaTree";
import { EarlierSaves } from "./EarlierSaves";
import { Index } from "./Index";
import { Journals } from "./Journals";
import { Link } from "./Link";
import { noticeOf } from "./Notices";
import { Reader, type SaveParts } from "./Reader";
import { Requests } from "./Requests";
import { waitUntil, type Server, type Store } from "./Server";
import { Writer } from "./Writer";

/** All in seconds. */
const TICK = 0.25;
const AUTOSAVE = 60;
const TIDYING = 30;
/** A server with no player, and no change for this long, polls only this often. */
const IDLE = 300;
/** Roblox gives a closing server 30. */
const LONGEST_FLUSH = 28;
/** The longest waits after failures: while closing, and while players have edits that are not stored. */
const CLOSING_RETRY = 4;
const BUSY_RETRY = 20;

/** Where a save lies in its store. */
export interface SaveKeys {
	readonly prefix: string;
	readonly earlier: string[];
}

/** Counts as new what a world holds before it is tied to a store. */
function addPresentEdits({ edits }: WorldModel, tree: AreaTree): void {
	const add = ({ x, z }: { x: number; z: number }, side: number): void =>
		tree.add({ cells: scale(cellRect(x, z), side), since: 0, source: "local" });
	for (const channel of CHANNEL_LIST) for (const [, chunk] of edits.chunksOf(channel)) add(chunk, CHUNK);
	for (const kind of SET_LIST) for (const [, block] of edits.entriesOf(kind).blocks) add(block, BLOCK);
	if (!edits.reverts.byAuthor.isEmpty()) tree.add({ since: 0, source: "local" });
}

/** Keeps one world and one save in step: it decides when to read and to write. */
export class Persistence {
	/** What players should be told. */
	notice?: string;
	readonly noticed = new Event<string | undefined>();
	/** Fires once it has stopped and has nothing left to store. */
	readonly ended = new Event<void>();

	private readonly parts: SaveParts;
	private readonly reader: Reader;
	private readonly writer: Writer;
	private readonly disconnects: (() => void)[];
	private hasEnded = false;
	private isSaving = false;
	/** Seconds: when the world last changed, and when an autosave last stored all. */
	private activeAt: number;
	private savedAt: number;

	constructor(
		model: WorldModel,
		store: Store,
		private readonly server: Server,
		keys: SaveKeys,
	) {
		const link = new Link(model, server, new Requests(store, server, () => this.longestRetry()), keys.prefix);
		const tree = new AreaTree();
		const index = new Index(link);
		this.parts = {
			link,
			tree,
			index,
			areas: new AreaKeys(link, tree, index),
			journals: new Journals(link, tree, index),
			earlier: new EarlierSaves(link, tree, index, keys.earlier),
		};
		this.reader = new Reader(this.parts);
		this.writer = new Writer(this.parts);
		this.activeAt = server.timer();
		this.savedAt = server.timer();
		addPresentEdits(model, tree);
		this.disconnects = [
			model.edits.added.connect((addition) => {
				tree.add(addition);
				this.activeAt = server.timer();
			}),
			model.regions.wanted.connect(({ cells, work }) => this.reader.waitForRegion(cells, work)),
		];
	}

	isStopped(): boolean {
		return this.parts.link.isStopped;
	}

	isClosing(): boolean {
		return this.parts.link.isClosing;
	}

	/** Yields until the first read has ended. */
	start(): void {
		// Each has a thread to itself, so that a request that hangs holds up none of the others.
		this.repeat(this.polling());
		this.repeat(this.saving());
		this.repeat(() => {
			if (!this.isStopped() && !this.isClosing()) this.reader.update();
			this.updateNotice();
		});
		this.reader.waitForFirst();
		this.updateNotice();
	}

	/** Yields until every edit so far is stored, or for as long as a closing server has. Returns whether they are. */
	flush(): boolean {
		const { tree, index, link } = this.parts;
		const { changes } = tree;
		waitUntil(this.server, LONGEST_FLUSH, () => {
			if (!this.writer.unsaved(changes).isEmpty()) this.saveOwn();
			return link.requests.isAccessRefused || this.writer.unsaved(changes).isEmpty();
		});
		if (index.hasNews() && !link.isClosing) index.announce("needed");
		this.updateNotice();
		return tree.unsaved(changes).isEmpty();
	}

	/** If the flush fails, it goes on trying by itself. */
	stop(): boolean {
		this.parts.link.isStopped = true;
		for (const disconnect of this.disconnects) disconnect();
		return this.flush();
	}

	/** For a server that is shutting down. */
	close(): void {
		const { link, index } = this.parts;
		link.isClosing = true;
		link.requests.retryNow();
		// A write that is under way may take long, or fail, and a journal can hold the same edits again.
		this.isSaving = false;
		// The game's own handlers may still be editing.
		while (this.flush() && !this.writer.unsaved().isEmpty());
		if (!index.hasNews() || link.requests.problem("write") !== undefined) return;
		// The edits of other closing servers go first. If this fails, the next server to start still finds the journal.
		this.server.wait(1);
		index.announce("closing");
	}

	private repeat(step: () => void): void {
		const { server } = this;
		server.spawn(() => {
			while (!this.hasEnded) {
				const [ok, problem] = pcall(step);
				if (!ok) server.warn(`Saving has run into a fault, and goes on: ${problem}`);
				server.wait(ok ? TICK : AUTOSAVE);
			}
		});
	}

	private saveOwn(): void {
		if (this.isSaving) return;
		this.isSaving = true;
		try {
			this.writer.saveOwn();
		} finally {
			this.isSaving = false;
		}
	}

	/** The step that asks the index what other servers have changed. */
	private polling(): () => void {
		const { index, journals, earlier } = this.parts;
		const { timer, playerCount } = this.server;
		let polledAt = -math.huge;
		return () => {
			const isIdle = playerCount() === 0 && timer() > this.activeAt + IDLE;
			if (this.isStopped() || this.isClosing() || timer() < polledAt + (isIdle ? IDLE : AUTOSAVE)) return;
			const startedAt = timer();
			const { isRead } = index;
			if (!index.poll("needed")) return;
			polledAt = startedAt;
			journals.followIndex();
			if (isRead) earlier.poll();
		};
	}

	/** The step that writes. */
	private saving(): () => void {
		const { index, tree, link } = this.parts;
		const { timer } = this.server;
		let tidiedAt = timer() - TIDYING / 2;
		let announceAt = 0;
		return () => {
			if (link.requests.isAccessRefused) return this.finish();
			if (link.isClosing) return;
			if (!this.isStopped() && !this.writer.clock.set("needed")) return;
			if (this.isStopped() || timer() >= this.savedAt + AUTOSAVE) {
				const startedAt = timer();
				const { changes } = tree;
				this.saveOwn();
				if (this.writer.unsaved(changes).isEmpty()) this.savedAt = startedAt;
			}
			if (!this.isStopped() && timer() >= tidiedAt + TIDYING) {
				tidiedAt = timer();
				this.writer.tidy();
			}
			const isDue = index.hasNews() && timer() >= announceAt && !link.isClosing;
			if (isDue && link.requests.maySend("write", "needed", true) && !index.announce("needed"))
				announceAt = timer() + TIDYING;
			if (this.isStopped() && this.writer.unsaved().isEmpty()) this.finish();
		};
	}

	private finish(): void {
		this.updateNotice();
		this.hasEnded = true;
		if (!this.writer.clock.isSet) this.parts.link.model.edits.clock.correct(0);
		for (const disconnect of this.disconnects) disconnect();
		this.ended.fire();
	}

	/** An empty or idle server leaves a failing store alone for longer, as the whole game shares one budget. */
	private longestRetry(): number {
		if (this.isClosing()) return CLOSING_RETRY;
		const hasEdits = !this.writer.unsaved().isEmpty();
		if (this.server.playerCount() > 0) return hasEdits ? BUSY_RETRY : AUTOSAVE;
		return hasEdits ? AUTOSAVE : IDLE;
	}

	private updateNotice(): void {
		const { link, index, areas, journals, earlier } = this.parts;
		const { requests } = link;
		const isOverdue = this.server.timer() > this.savedAt + 2 * AUTOSAVE && !this.writer.unsaved().isEmpty();
		const notice = noticeOf({
			isAccessRefused: requests.isAccessRefused,
			isUnanswered: requests.isUnanswered() || (isOverdue && requests.problem() === undefined),
			problem: requests.problem(),
			areaDamage: next(areas.damaged)[0]?.damage,
			otherDamage: index.damage ?? journals.damage() ?? earlier.damage(),
		});
		if (notice?.text === this.notice) return;
		this.notice = notice?.text;
		if (notice) this.server.warn(notice.details !== undefined ? `${notice.text} ${notice.details}` : notice.text);
		this.noticed.fire(this.notice);
	}
}
