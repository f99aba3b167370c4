//!native
//!optimize 2
import type { Pace } from "../core/Pace";
import type { Field } from "./Field";

/** A local maximum of a field, and how far one must descend from it to reach higher ground. */
export interface Summit {
	/** The index of its cell. */
	readonly index: number;
	readonly prominence: number;
}

/** The field is searched in blocks of cells, at most this many on a side, which bounds the cost of sorting them. */
const MOST_BLOCKS = 128;
/** A block's sort key is its height in these steps, times KEY_SHIFT, plus its index. */
const [STEPS_A_UNIT, KEY_SHIFT] = [256, 65_536];
const UNADDED = -1;

/** The highest cell of each block that rises above `base`, and those blocks as sort keys, lowest first. */
function highestInBlocks({ data, width }: Field, side: number, base: number, pace: Pace): [number[], number[]] {
	const blocks = math.ceil(width / side);
	const tops = table.create(blocks * blocks, 0);
	const keys = new Array<number>();
	for (const block of $range(0, blocks * blocks - 1)) {
		const [x0, z0] = [(block % blocks) * side, block.idiv(blocks) * side];
		let highest = base;
		for (const z of $range(z0, math.min(z0 + side, width) - 1)) {
			for (const index of $range(z * width + x0, z * width + math.min(x0 + side, width) - 1)) {
				const value = buffer.readf32(data, 4 * index);
				if (value <= highest) continue;
				highest = value;
				tops[block] = index;
			}
		}
		if (highest > base) keys.push(math.floor(highest * STEPS_A_UNIT) * KEY_SHIFT + block);
		if (block % blocks === 0) pace();
	}
	return [tops, keys.sort()];
}

/**
 * Topographic prominence, by union-find. Blocks are added from the highest down, as if a flood were draining. Where two
 * hills join, that block is the saddle, and the lower hill's prominence is its height above it. Hills that never join
 * a higher one are measured from `base`. With `hasOpenEdge`, reaching the edge counts as joining a higher hill.
 */
export function findSummits(field: Field, base: number, least: number, hasOpenEdge: boolean, pace: Pace): Summit[] {
	const side = math.max(2, math.ceil(field.width / MOST_BLOCKS));
	const blocks = math.ceil(field.width / side);
	const [tops, keys] = highestInBlocks(field, side, base, pace);
	/** Stands for whatever lies past an open edge, which may be higher than anything in the field. */
	const outside = blocks * blocks;
	/** Each added block leads, through others, to the summit of its hill. */
	const parents = table.create(outside + 1, UNADDED);
	const heights = table.create(outside + 1, math.huge);
	parents[outside] = outside;
	const summits: Summit[] = [];

	function record(summit: number, saddle: number): void {
		if (heights[summit] - saddle >= least)
			summits.push({ index: tops[summit], prominence: heights[summit] - saddle });
	}

	for (const rank of $range(keys.size() - 1, 0, -1)) {
		const block = keys[rank] % KEY_SHIFT;
		const [column, row] = [block % blocks, block.idiv(blocks)];
		let own = block;
		parents[block] = block;
		heights[block] = buffer.readf32(field.data, 4 * tops[block]);
		for (const z of $range(row - 1, row + 1)) {
			for (const x of $range(column - 1, column + 1)) {
				const isInside = x >= 0 && z >= 0 && x < blocks && z < blocks;
				let theirs = isInside ? parents[z * blocks + x] : hasOpenEdge ? outside : UNADDED;
				if (theirs === UNADDED || theirs === own) continue;
				while (parents[theirs] !== theirs) {
					parents[theirs] = parents[parents[theirs]];
					theirs = parents[theirs];
				}
				if (theirs === own) continue;
				const lower = heights[own] <= heights[theirs] ? own : theirs;
				if (lower === own) own = theirs;
				record(lower, heights[block]);
				parents[lower] = own;
			}
		}
		if (rank % 256 === 0) pace();
	}
	for (const block of $range(0, outside - 1)) if (parents[block] === block) record(block, base);
	return summits.sort((a, b) => (a.prominence !== b.prominence ? a.prominence > b.prominence : a.index < b.index));
}
