import { contains, type Rect } from "../../core/Rect";
import type { Edit } from "./EditLog";

/** Strikes out an author's edits in some cells, between two times in Unix milliseconds. */
export interface Revert {
	readonly author: number;
	readonly since: number;
	readonly time: number;
	readonly cells: Rect;
}

/** No world has a cell further out than this. */
export const FURTHEST_CELL = 100_000;
export const EVERYWHERE: Rect = {
	x0: -FURTHEST_CELL,
	z0: -FURTHEST_CELL,
	x1: FURTHEST_CELL + 1,
	z1: FURTHEST_CELL + 1,
};

function includes(outer: Revert, { since, time, cells }: Revert): boolean {
	const hasCells = contains(outer.cells, cells.x0, cells.z0) && contains(outer.cells, cells.x1 - 1, cells.z1 - 1);
	return hasCells && outer.since <= since && outer.time >= time;
}

/** A world's reverts. They are saved with it, so an edit that arrives afterwards is struck out too. */
export class Reverts {
	readonly byAuthor = new Map<number, Revert[]>();

	/** False if another revert has done all that this one would. */
	add(revert: Revert): boolean {
		const others = this.byAuthor.get(revert.author) ?? [];
		if (others.some((other) => includes(other, revert))) return false;
		this.byAuthor.set(revert.author, [...others.filter((other) => !includes(revert, other)), revert]);
		return true;
	}

	/** A withdrawal always stands, or what it took back could return from an older save. */
	strikesOut({ author, time, value }: Edit, x: number, z: number): boolean {
		const reverts = this.byAuthor.get(author);
		if (!reverts || value === undefined) return false;
		return reverts.some((revert) => time >= revert.since && time <= revert.time && contains(revert.cells, x, z));
	}

	/** An author's new edits must be dated after this. */
	latestOf(author: number): number {
		return this.byAuthor.get(author)?.reduce((latest, { time }) => math.max(latest, time), 0) ?? 0;
	}
}
