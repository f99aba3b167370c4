//!native
//!optimize 2
import { cellRect, keyOf, union, type Rect } from "../core/Rect";
import { CHANNEL_LIST, type EditChannel } from "../world/edits/EditChannels";
import { shownIn, type Edit } from "../world/edits/EditLog";
import { OFF, ON, SETS, type Member } from "../world/edits/EditSets";
import type { Ball } from "../world/volumes/Ball";
import type { WorldModel } from "../world/WorldModel";
import type { CellEdit } from "./OpenStroke";

/**
 * A stroke is a buffer of entries, with these offsets: a cell's x and z, its value before and after the stroke, the time
 * and author of the edit that showed there before, and the channel's index.
 */
const X = 0;
const Z = 4;
const BEFORE = 8;
const AFTER = 12;
const EARLIER_TIME = 16;
const EARLIER_AUTHOR = 24;
const CHANNEL = 32;
const ENTRY_BYTES = 33;
const MOST_STEPS = 100;

/** A dig or a fill. Nothing that others do can stand in the way of undoing it. */
interface BallStep {
	readonly member: Member;
	/** The balls that were forgotten under it. */
	covered: Ball[];
}

interface StrokeStep {
	readonly cells: buffer;
	/** The digs and fills that it took away, each with the edit that had turned it on. */
	readonly cleared: Ball[];
}

type Step = StrokeStep | BallStep;

const cellsIn = (step: Step): number =>
	"cells" in step ? buffer.len(step.cells) / ENTRY_BYTES + step.cleared.size() : 1;

export type UndoResult = "done" | "empty" | "changed" | "busy";

function forEachEntry(step: buffer, visit: (channel: EditChannel, x: number, z: number, at: number) => void): void {
	for (const at of $range(0, buffer.len(step) - 1, ENTRY_BYTES)) {
		const channel = CHANNEL_LIST[buffer.readu8(step, at + CHANNEL)];
		visit(channel, buffer.readi32(step, at + X), buffer.readi32(step, at + Z), at);
	}
}

/** One author's edits, to commit, undo and redo. The oldest are forgotten once it holds more than `mostCells`. */
export class History {
	private readonly done: Step[] = [];
	private readonly undone: Step[] = [];

	constructor(
		private readonly model: WorldModel,
		private readonly mostCells: number,
		readonly author: number,
	) {}

	/** Commits what a stroke has changed, and takes some balls away, as one step. */
	record(changes: CellEdit[], cleared: Ball[] = []): void {
		if (changes.isEmpty() && cleared.isEmpty()) return;
		const step = buffer.create(ENTRY_BYTES * changes.size());
		changes.forEach(({ x, z, channel, before, after }, index) => {
			const at = ENTRY_BYTES * index;
			buffer.writei32(step, at + X, x);
			buffer.writei32(step, at + Z, z);
			buffer.writef32(step, at + BEFORE, before);
			buffer.writef32(step, at + AFTER, after);
			buffer.writeu8(step, at + CHANNEL, CHANNEL_LIST.indexOf(channel));
		});
		this.push({ cells: step, cleared });
		this.commitCells(step, "forwards");
		for (const ball of cleared) this.commitClearing(ball, "forwards");
	}

	/** Commits a new ball, as one step. */
	recordBall({ member, edit }: Ball): void {
		const step = { member, covered: [] };
		this.push(step);
		this.model.edits.unsent.add(member);
		this.commitBall(step, "forwards", edit.time);
	}

	undo(): UndoResult {
		return this.move(this.done, this.undone, "backwards");
	}

	redo(): UndoResult {
		return this.move(this.undone, this.done, "forwards");
	}

	private push(step: Step): void {
		this.undone.clear();
		this.done.push(step);
		let cells = this.done.reduce((sum, each) => sum + cellsIn(each), 0);
		while (cells > this.mostCells || this.done.size() > MOST_STEPS) cells -= cellsIn(this.done.shift()!);
	}

	private move(from: Step[], to: Step[], direction: "forwards" | "backwards"): UndoResult {
		const { edits } = this.model;
		const step = from[from.size() - 1] as Step | undefined;
		if (!step) return "empty";
		if ("cells" in step) {
			const { cells, cleared } = step;
			const expected = direction === "forwards" ? BEFORE : AFTER;
			let refusal: UndoResult | undefined;
			forEachEntry(cells, (channel, x, z, at) => {
				if (edits.locks.has(keyOf(x, z))) refusal ??= "busy";
				else if (edits.get(channel, x, z) !== buffer.readf32(cells, at + expected)) refusal ??= "changed";
			});
			if (refusal !== undefined) return refusal;
			this.commitCells(cells, direction);
			for (const ball of cleared) this.commitClearing(ball, direction);
		} else {
			const last = edits.entriesOf(SETS.balls).get(step.member)?.log[0].time;
			this.commitBall(step, direction, edits.nextTime(this.author, last ?? step.member[SETS.balls.timeField]));
		}
		to.push(from.pop()!);
		return "done";
	}

	private commitBall(step: BallStep, direction: "forwards" | "backwards", time: number): void {
		const { edits, balls, recipe } = this.model;
		const { author } = this;
		let rect = SETS.balls.cellsOf(step.member, recipe.cellSize);
		const onChange = (member: Member): void => {
			rect = union(rect, SETS.balls.cellsOf(member, recipe.cellSize));
		};
		if (direction === "backwards") balls.undo(step.member, { time, author }, step.covered, onChange);
		else step.covered = balls.lay(step.member, { time, author, value: ON }, onChange);
		edits.added.fire({ cells: cellRect(step.member[0], step.member[1]), since: time, source: "local" });
		edits.changed.fire({ rect, isCommitted: true });
	}

	private commitClearing({ member, edit }: Ball, direction: "forwards" | "backwards"): void {
		const { edits, balls, recipe } = this.model;
		const { author } = this;
		let rect = SETS.balls.cellsOf(member, recipe.cellSize);
		const mark = (made: Edit): boolean =>
			balls.mark(member, made, (other) => (rect = union(rect, SETS.balls.cellsOf(other, recipe.cellSize))));
		const time = edits.nextTime(author, edits.entriesOf(SETS.balls).get(member)?.log[0].time ?? edit.time);
		const isOwn = edit.author === author;
		mark({ time, author, value: direction === "forwards" ? OFF : isOwn ? ON : undefined });
		// As with cells, what an undo brings back is still its own author's.
		const isRestored = direction === "backwards" && !isOwn && mark(edit);
		edits.added.fire({
			cells: cellRect(member[0], member[1]),
			since: isRestored ? edit.time : time,
			source: "local",
		});
		edits.changed.fire({ rect, isCommitted: true });
	}

	private commitCells(step: buffer, direction: "forwards" | "backwards"): void {
		if (buffer.len(step) === 0) return;
		const { edits } = this.model;
		const { author } = this;
		let x0 = math.huge;
		let z0 = math.huge;
		let x1 = -math.huge;
		let z1 = -math.huge;
		let latest = 0;
		forEachEntry(step, (channel, x, z, at) => {
			const log = edits.logAt(channel, x, z);
			latest = math.max(latest, log[0]?.time ?? 0);
			[x0, z0, x1, z1] = [math.min(x0, x), math.min(z0, z), math.max(x1, x + 1), math.max(z1, z + 1)];
			if (direction === "backwards") return;
			const shown = shownIn(log);
			buffer.writef64(step, at + EARLIER_TIME, shown?.time ?? 0);
			buffer.writef64(step, at + EARLIER_AUTHOR, shown?.author ?? 0);
		});

		const time = edits.nextTime(author, latest);
		let since = time;
		forEachEntry(step, (channel, x, z, at) => {
			const value = buffer.readf32(step, at + (direction === "forwards" ? AFTER : BEFORE));
			const earlierTime = buffer.readf64(step, at + EARLIER_TIME);
			const earlierAuthor = buffer.readf64(step, at + EARLIER_AUTHOR);
			const earlier = { time: earlierTime, author: earlierAuthor, value };
			const wasOwn = earlierTime > 0 && earlierAuthor === author && !edits.reverts.strikesOut(earlier, x, z);
			if (direction === "forwards" || wasOwn) {
				edits.commit(channel, x, z, { time, author, value });
				return;
			}
			// What an undo uncovers is still its own author's, so that reverting them takes it away.
			edits.commit(channel, x, z, { time, author });
			if (earlierTime > 0 && edits.commit(channel, x, z, earlier)) since = math.min(since, earlierTime);
		});
		const rect: Rect = { x0, z0, x1, z1 };
		edits.added.fire({ cells: rect, since, source: "local" });
		edits.changed.fire({ rect, isCommitted: true });
	}
}
