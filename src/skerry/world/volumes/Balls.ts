//!native
//!optimize 2
import { cellRect } from "../../core/Rect";
import type { Point3 } from "../../grid/Volume";
import type { Recipe } from "../../recipe/Recipe";
import { DAY, shownIn, type Edit } from "../edits/EditLog";
import type { Edits } from "../edits/Edits";
import { keyOfBlock, ON, SETS, type Member, type SetEntry } from "../edits/EditSets";
import { surfaceCodes } from "../Surfaces";
import { createBall, isBall, type Ball } from "./Ball";
import { findWitness, isInside, isNear, mayCover, touches } from "./Covering";
import { isEarlier, Volumes } from "./Volumes";

/** The most earlier balls that one new ball has tested. The rest wait for the next, so that a dig's time has a limit. */
const MOST_TESTS = 32;
/** How many undone balls a block remembers. It has more only while other servers may have yet to hear of them. */
const MOST_UNDONE = 128;
/** Studs from a ball within which a point is on its wall, as a ray finds that in voxels. */
const WALL = 2;

/** A world's digs and fills. A ball that later ones have covered is forgotten, so their cost follows the ground. */
export class Balls {
	private readonly codes: number[];
	private readonly byMember = new Map<Member, Ball>();
	private readonly undone = new Volumes();
	private readonly undoneByBlock = new Map<number, Set<Ball>>();
	/** What each ball helped to cover. A step of undo holds the list, which goes when that does. */
	private readonly covered = setmetatable(new Map<Member, Ball[]>(), { __mode: "v" });
	/** The members that were undone here, and so stay away when what covered them is undone too. */
	private readonly withdrawn = new WeakSet<Member>();

	/** The balls that are on are added to `volumes`. */
	constructor(
		private readonly recipe: Recipe,
		private readonly edits: Edits,
		private readonly volumes: Volumes,
	) {
		this.codes = surfaceCodes(recipe);
		edits.marked.connect((entry) => entry.kind === SETS.balls && this.follow(entry));
	}

	create(member: Member, edit: Edit): Ball {
		return createBall(this.recipe, this.codes, member, edit);
	}

	/** The balls, on or undone, that overlap a ball or come within a crumb of it. */
	near(ball: Ball, which: "on" | "undone"): Ball[] {
		const volumes = which === "on" ? this.volumes : this.undone;
		return volumes.meeting(ball, (other) => isBall(other) && isNear(other, ball)) as Ball[];
	}

	/** The latest ball that has a point inside it or, failing that, on its wall. */
	at(point: Point3): Ball | undefined {
		const balls = this.volumes.at(point.x, point.z).filter(isBall);
		const latestWithin = (margin: number): Ball | undefined =>
			balls.filter((ball) => isInside(ball, point, margin)).pop();
		return latestWithin(0) ?? latestWithin(WALL);
	}

	/** Turns on a ball of this server's. Returns the list of the balls that it helps to cover, for `undo`. */
	lay(member: Member, edit: Edit, onChange: (member: Member) => void): Ball[] {
		const covered: Ball[] = [];
		this.covered.set(member, covered);
		this.withdrawn.delete(member);
		this.mark(member, edit, onChange);
		return covered;
	}

	/**
	 * Adds an edit to a ball's log, and forgets the balls that are then covered. `onChange` is called with each ball that
	 * came or went. False if the edit is known, outdated or reverted, or if its own ball is covered.
	 */
	mark(member: Member, edit: Edit, onChange: (member: Member) => void): boolean {
		const known = this.edits.entriesOf(SETS.balls).get(member);
		const ball = edit.value === ON && !known ? this.create(member, edit) : undefined;
		const neighbours = ball ? this.neighboursOf(ball) : [];
		if (ball && !this.isNeeded(ball, neighbours)) return false;
		const wasOn = known !== undefined && shownIn(known.log) !== undefined;
		if (!this.edits.mark(SETS.balls, member, edit)) return false;

		const present = this.byMember.get(known?.member ?? member)!;
		const isOn = present.edit.value === ON;
		if (isOn !== wasOn) onChange(member);
		if (isOn) {
			present.witness = ball?.witness;
			this.forgetUnder(present, ball ? neighbours : this.neighboursOf(present), onChange);
		} else this.limitUndone(present);
		return true;
	}

	/** Withdraws a ball, and brings back those of its list from `lay` that no other covers. */
	undo(member: Member, edit: Edit, covered: Ball[], onChange: (member: Member) => void): void {
		this.mark(member, edit, onChange);
		this.withdrawn.add(member);
		const latestFirst = covered.filter((ball) => !this.withdrawn.has(ball.member)).sort((a, b) => isEarlier(b, a));
		covered.clear();
		for (const ball of latestFirst) {
			if (this.mark(ball.member, ball.edit, onChange))
				this.edits.added.fire({
					cells: cellRect(ball.member[0], ball.member[1]),
					since: ball.edit.time,
					source: "local",
				});
		}
		this.forgetUnsent(member);
	}

	private follow({ member, log }: SetEntry): void {
		const old = this.byMember.get(member);
		const blockKey = keyOfBlock(member[0], member[1]);
		if (old) (old.edit.value === ON ? this.volumes : this.undone).remove(old);
		if (old) this.undoneByBlock.get(blockKey)?.delete(old);
		this.byMember.delete(member);
		if (log.isEmpty()) return;

		const ball = this.create(member, shownIn(log) ?? log[0]);
		this.byMember.set(member, ball);
		if (ball.edit.value === ON) return this.volumes.add(ball);
		this.undone.add(ball);
		this.undoneByBlock.set(blockKey, (this.undoneByBlock.get(blockKey) ?? new Set<Ball>()).add(ball));
	}

	private forget({ member }: Ball): void {
		this.edits.replaceEntry(SETS.balls, { member, log: [] });
	}

	/** Only balls of one block cover each other. They are stored together, so an undo arrives with what it uncovered. */
	private neighboursOf(ball: Ball): Ball[] {
		const block = keyOfBlock(ball.member[0], ball.member[1]);
		return this.near(ball, "on").filter(
			(other) => other !== ball && keyOfBlock(other.member[0], other.member[1]) === block,
		);
	}

	private isNeeded(ball: Ball, neighbours: Ball[]): boolean {
		const later = neighbours.filter((other) => isEarlier(ball, other));
		ball.witness = findWitness(ball, later);
		if (ball.witness) return true;
		for (const other of later) if (touches(other, ball)) this.covered.get(other.member)?.push(ball);
		return false;
	}

	private forgetUnder(ball: Ball, neighbours: Ball[], onChange: (member: Member) => void): void {
		let tests = 0;
		for (const earlier of neighbours) {
			if (!isEarlier(earlier, ball) || !mayCover(ball, earlier)) continue;
			earlier.witness = undefined;
			if (tests++ >= MOST_TESTS || this.isNeeded(earlier, this.neighboursOf(earlier))) continue;
			this.forget(earlier);
			onChange(earlier.member);
		}
	}

	/** No other server has seen an unsent ball, so once undone it only matters as ground that a dig has paid for. */
	private forgetUnsent(member: Member): void {
		const ball = this.byMember.get(member);
		if (!ball) return;
		if (ball.kind === "fill") {
			if (this.edits.unsent.has(member)) this.forget(ball);
			return;
		}
		const undoneNear = (each: Ball): Ball[] => this.near(each, "undone").filter(({ kind }) => kind === "dig");
		for (const earlier of undoneNear(ball)) {
			if (earlier === ball || !this.edits.unsent.has(earlier.member) || !mayCover(ball, earlier)) continue;
			const later = undoneNear(earlier).filter(({ edit }) => edit.time > earlier.edit.time);
			earlier.witness = findWitness(earlier, later);
			if (!earlier.witness) this.forget(earlier);
		}
	}

	private limitUndone({ member }: Ball): void {
		const all = this.undoneByBlock.get(keyOfBlock(member[0], member[1]))!;
		if (all.size() <= MOST_UNDONE) return;
		const spare = [...all]
			.filter((ball) => this.edits.unsent.has(ball.member) || ball.edit.time < this.edits.clock.now() - DAY)
			.sort((a, b) => a.edit.time > b.edit.time);
		for (const _ of $range(1, math.min(all.size() - MOST_UNDONE, spare.size()))) this.forget(spare.pop()!);
	}
}
