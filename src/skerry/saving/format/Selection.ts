import { CHUNK } from "../../core/Chunk";
import { contains, forEachCell, intersect, keyOf, scale, type Rect } from "../../core/Rect";
import { mix } from "../../noise/Hash";
import { BLOCK } from "../../world/edits/EditSets";

/** One of `count` parts of a save, numbered from 1. Each chunk always falls in the same part. */
export interface Shard {
	readonly index: number;
	readonly count: number;
}

/** Which of a world's edits a save holds. By default, all. */
export interface Selection {
	readonly shard?: Shard;
	readonly cells?: Rect;
	/** Unix milliseconds. */
	readonly since?: number;
}

/** A chunk or a block, by its own coordinates. */
interface Square {
	readonly x: number;
	readonly z: number;
}

/** A whole block is in one shard, so that most strokes change one shard only. */
function isInShard({ index, count }: Shard, cellX: number, cellZ: number): boolean {
	return mix(mix(0, cellX.idiv(BLOCK)), cellZ.idiv(BLOCK)) % count === index - 1;
}

/** The chunks or blocks, `side` cells wide, that a selection reaches, in a fixed order. */
export function squaresIn<T extends Square>(
	{ shard, cells }: Selection,
	all: ReadonlyMap<number, T>,
	side: number,
): T[] {
	const keys: number[] = [];
	if (cells) {
		const { x0, z0, x1, z1 } = cells;
		const squares = { x0: x0.idiv(side), z0: z0.idiv(side), x1: math.ceil(x1 / side), z1: math.ceil(z1 / side) };
		forEachCell(squares, (x, z) => all.has(keyOf(x, z)) && keys.push(keyOf(x, z)));
	} else for (const [key] of all) keys.push(key);
	return keys
		.sort()
		.map((key) => all.get(key)!)
		.filter(({ x, z }) => !shard || isInShard(shard, x * side, z * side));
}

export function hasEdit({ cells, since = 0 }: Selection, x: number, z: number, time: number): boolean {
	return time >= since && (!cells || contains(cells, x, z));
}

/** Whether it has every edit of a chunk or block that it reaches. */
export function hasAllOf({ cells, since = 0 }: Selection, { x, z }: Square, side = CHUNK): boolean {
	const own = scale({ x0: x, z0: z, x1: x + 1, z1: z + 1 }, side);
	const shared = intersect(own, cells ?? own);
	return since === 0 && shared.x1 - shared.x0 === side && shared.z1 - shared.z0 === side;
}
