//!native
//!optimize 2
import { cellRect, forEachCell, grow, keyOf } from "../core/Rect";
import type { WorldModel } from "../world/WorldModel";

type Cell = [number, number];

/** Takes a cell. */
export type Protection = (x: number, z: number) => boolean;

/** The cells that the game protects. It is asked on a thread of its own, to catch a yield. */
export function findProtected(cells: Cell[], isProtected: Protection): Cell[] {
	const guarded: Cell[] = [];
	let hasYielded = false;
	const asking = coroutine.create(() => {
		for (const cell of cells) if (!hasYielded && isProtected(cell[0], cell[1])) guarded.push(cell);
	});
	const [ok, problem] = coroutine.resume(asking);
	if (!ok) error(problem, 0);
	hasYielded = coroutine.status(asking) !== "dead";
	if (hasYielded) error("isProtected yielded; it must answer at once. The ground was not changed.", 0);
	return guarded;
}

/** Returns the cells that have no protected cell within `margin` cells. */
export function clearOfProtected(
	{ ground }: WorldModel,
	cells: Cell[],
	margin: number,
	isProtected: Protection,
): Cell[] {
	const own = new Set(cells.map(([x, z]) => keyOf(x, z)));
	const asked = table.clone(cells);
	const around = new Set<number>();
	for (const [x, z] of margin > 0 ? cells : []) {
		if (
			own.has(keyOf(x - 1, z)) &&
			own.has(keyOf(x + 1, z)) &&
			own.has(keyOf(x, z - 1)) &&
			own.has(keyOf(x, z + 1))
		)
			continue;
		forEachCell(grow(cellRect(x, z), margin), (nearX, nearZ) => {
			const key = keyOf(nearX, nearZ);
			if (own.has(key) || around.has(key) || !ground.regionAt(nearX, nearZ)) return;
			around.add(key);
			asked.push([nearX, nearZ]);
		});
	}
	for (const [x, z] of findProtected(asked, isProtected))
		forEachCell(grow(cellRect(x, z), margin), (nearX, nearZ) => own.delete(keyOf(nearX, nearZ)));
	return cells.filter(([x, z]) => own.has(keyOf(x, z)));
}
