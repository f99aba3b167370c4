// A save is divided into square areas, each with a key. One that grows too long is split into four, and so never fills up.
import { forEachCell, intersect, isEmpty, keyOf, type Rect } from "../core/Rect";
import type { Addition } from "../world/edits/Edits";
import { EVERYWHERE } from "../world/edits/Reverts";
import type { Tracked } from "./Index";
import type { Damage } from "./Link";

/** Cells on a side of the largest areas. */
const AREA = 256;
/** The name of the one key that is no square of ground. */
const REVERTS = "reverts";

export interface Area extends Tracked {
	/** Undefined for the key of the reverts. */
	readonly cells?: Rect;
	quarters?: Area[];
	/** The stored text that the world is known to contain. */
	known?: string;
	damage?: Damage;
	/** The tree's `changes` when the area last gained an edit, and when the text was made that was last stored. */
	changed: number;
	stored: number;
	/** Set while this server has edits here that are stored nowhere: when the oldest was made, and `changes` at the first and the last. */
	unsaved?: { readonly since: number; readonly first: number; readonly last: number };
	/** True if a journal or an earlier save holds edits that its key lacks. */
	isBorrowing: boolean;
	/** True while a thread is reading or writing it. */
	isBusy: boolean;
	/** Seconds: it is left alone until then, after its key was throttled. */
	restsUntil: number;
}

function createArea(cells?: Rect): Area {
	const name = cells ? `${cells.x0},${cells.z0},${cells.x1 - cells.x0}` : REVERTS;
	return { name, cells, changed: 0, stored: 0, isBorrowing: false, isBusy: false, restsUntil: 0 };
}

function square(x0: number, z0: number, side: number): Area {
	return createArea({ x0, z0, x1: x0 + side, z1: z0 + side });
}

/** Undefined for what cannot be split. */
export function quartersOf({ cells }: Area): Area[] | undefined {
	if (!cells || cells.x1 - cells.x0 === 1) return undefined;
	const half = (cells.x1 - cells.x0) / 2;
	return [0, 1, 2, 3].map((index) => square(cells.x0 + half * (index % 2), cells.z0 + half * index.idiv(2), half));
}

/** Notes that this server's edits of an area are stored somewhere, as far as a count of `changes`. */
function markSaved(area: Area, changes: number): void {
	const { unsaved } = area;
	const hasLater = unsaved !== undefined && unsaved.last > changes;
	area.unsaved = hasLater ? { ...unsaved, first: math.max(unsaved.first, changes + 1) } : undefined;
}

/** The areas of one world that a server has come across, and which of them hold edits that their keys lack. */
export class AreaTree {
	readonly reverts = createArea();
	/** Counts the additions to the world. */
	changes = 0;
	/** The areas whose keys lack some of what the world has. */
	readonly behind = new Set<Area>();

	private readonly roots = new Map<number, Area>();

	/** The areas that are not split and that hold some cells or, without those, the reverts. */
	leavesIn(cells: Rect | undefined): Area[] {
		if (!cells) return [this.reverts];
		const leaves: Area[] = [];
		const gather = (area: Area): void => {
			if (isEmpty(intersect(area.cells!, cells))) return;
			if (area.quarters) area.quarters.forEach(gather);
			else leaves.push(area);
		};
		const { x0, z0, x1, z1 } = intersect(cells, EVERYWHERE);
		forEachCell(
			{ x0: x0.idiv(AREA), z0: z0.idiv(AREA), x1: math.ceil(x1 / AREA), z1: math.ceil(z1 / AREA) },
			(x, z) => {
				if (!this.roots.has(keyOf(x, z))) this.roots.set(keyOf(x, z), square(x * AREA, z * AREA, AREA));
				gather(this.roots.get(keyOf(x, z))!);
			},
		);
		return leaves;
	}

	add({ cells, since, source }: Addition): void {
		if (source === "store") return;
		this.changes += 1;
		for (const area of this.leavesIn(cells)) {
			area.changed = this.changes;
			this.behind.add(area);
			area.isBorrowing ||= source === "other key";
			if (source === "other key") continue;
			const { unsaved } = area;
			const first = unsaved?.first ?? this.changes;
			area.unsaved = { since: math.min(since, unsaved?.since ?? since), first, last: this.changes };
		}
	}

	/** Notes that a journal has this server's edits of an area, as far as a count of `changes`. */
	markJournaled(area: Area, changes: number): void {
		for (const leaf of this.leavesIn(area.cells)) {
			markSaved(leaf, changes);
			leaf.isBorrowing = this.behind.has(leaf);
		}
	}

	/** Notes that an area's own key has all that the world had at a count of `changes`. */
	markStored(area: Area, changes: number): void {
		markSaved(area, changes);
		area.stored = math.max(area.stored, changes);
		if (area.changed > area.stored) return;
		this.behind.delete(area);
		area.isBorrowing = false;
	}

	/** Puts an area's quarters in its place. They take over what it had yet to store. */
	split(area: Area, quarters: Area[]): void {
		const isBehind = this.behind.delete(area);
		area.quarters = quarters;
		area.known = undefined;
		if (!isBehind) return;
		const takeOver = (quarter: Area): void => {
			if (quarter.quarters) return quarter.quarters.forEach(takeOver);
			quarter.changed = area.changed;
			quarter.unsaved = area.unsaved;
			quarter.isBorrowing = area.isBorrowing;
			this.behind.add(quarter);
			this.markStored(quarter, quarter.stored);
		};
		quarters.forEach(takeOver);
	}

	/** The areas with edits of this server's that are stored nowhere, and were made by a count of `changes`. */
	unsaved(changes = math.huge): Area[] {
		return [...this.behind].filter(({ unsaved }) => unsaved !== undefined && unsaved.first <= changes);
	}

	/** Whether the keys of some areas have all that the world had at a count of `changes`. */
	hasStored(areas: Area[], changes: number): boolean {
		return areas.every((area) => !this.behind.has(area) || area.stored >= changes);
	}
}
