//!native
//!optimize 2
// The second level: where water goes, for the whole world at once, on a lattice of at most 161 by 161 nodes. A priority flood
// from the sea gives each node the one that it drains to. Each square has only one of its diagonals, so no two links cross.
import { allocate } from "../../core/Buffers";
import type { Pace } from "../../core/Pace";
import { lengthOf, randomDirection, type CurvePoint } from "../../grid/Curves";
import { Heap } from "../../grid/Heap";
import { neighbourSteps } from "../../grid/Patches";
import { APART, exactNoise } from "../../noise/ExactNoise";
import { hashCell } from "../../noise/Hash";
import { createRng } from "../../noise/Rng";
import { createBorder, type Geography } from "./Geography";
import type { Scale } from "./Scale";

export const NO_NODE = -1;
/** In spacings: how far the lattice's rows bend, and how far each node lies off them. Both hide its axes. */
const BEND = 0.9;
const JITTER = 0.45;

const get = (values: buffer, node: number): number => buffer.readf32(values, 4 * node);
const set = (values: buffer, node: number, value: number): void => buffer.writef32(values, 4 * node, value);

/** Which way each node drains. Guides never change it, or one hill could move a river a long way off. */
export class Routes {
	/** Nodes on a side, and the studs at which the first lies on both axes. */
	readonly width: number;
	readonly first: number;
	/** Each node that drains anywhere, after the one that it drains to. */
	readonly order: number[] = [];
	/** On a map with no sea, the node at which every river ends. */
	readonly sink?: number;
	/** Floats for each node. */
	readonly bases: buffer;
	readonly rains: buffer;
	readonly lakeChances: buffer;
	private readonly receivers: buffer;
	private readonly seed: number;

	constructor(
		private readonly scale: Scale,
		geography: Geography,
		pace: Pace,
	) {
		const { spacing, middle, half, hasSea, seedOf } = scale;
		const reach = math.ceil(half / spacing) + (scale.isEndless ? 0 : 1);
		this.width = 2 * reach + 1;
		this.first = middle - reach * spacing;
		this.seed = seedOf("nodes");
		const count = this.width * this.width;
		[this.bases, this.rains, this.lakeChances, this.receivers] = [0, 1, 2, 3].map(() => allocate(4 * count, pace));
		if (!hasSea) {
			const [x, z] = randomDirection(createRng(seedOf("sink")));
			this.sink = this.columnAt(middle + 0.3 * half * z) * this.width + this.columnAt(middle + 0.3 * half * x);
		}

		const border = createBorder(scale);
		const lowest = this.sink !== undefined ? this.placeOf(this.sink) : undefined;
		const priorities = allocate(4 * count, pace);
		const isReached = allocate(count, pace);
		const ends: number[] = [];
		for (const node of $range(0, count - 1)) {
			const { x, z } = this.placeOf(node);
			const { inland, base, traits } = geography(x, z);
			set(this.bases, node, base);
			set(this.rains, node, traits.rain);
			set(this.lakeChances, node, traits.lakes);
			set(this.receivers, node, NO_NODE);
			const isEnd = hasSea ? inland < -0.03 * spacing : node === this.sink;
			if (isEnd || (!hasSea && border(x, z) > 0.62)) buffer.writeu8(isReached, node, 1);
			else {
				// Without the hash, rivers would run side by side down every even slope, and never meet.
				const unevenness = (7 * scale.large + 0.2 * base) * hashCell(this.seed + 2, node, 0);
				set(priorities, node, base + unevenness + (lowest ? 0.008 * lengthOf(x - lowest.x, z - lowest.z) : 0));
			}
			if (isEnd) ends.push(node);
			if (node % 64 === 0) pace();
		}
		this.flood(this.shoreOf(ends, isReached, pace), priorities, isReached, pace);
	}

	/** The nearest column or row of nodes to some studs. */
	columnAt(studs: number): number {
		return math.floor((studs - this.first) / this.scale.spacing + 0.5);
	}

	placeOf(node: number): CurvePoint {
		const { width, first, seed } = this;
		const column = node % width;
		const row = node.idiv(width);
		const bendX = BEND * exactNoise(seed + 5 * APART, column / 3.3, row / 3.3);
		const bendZ = BEND * exactNoise(seed + 6 * APART, column / 3.3, row / 3.3);
		return {
			x: first + (column + bendX + JITTER * (hashCell(seed, column, row) - 0.5)) * this.scale.spacing,
			z: first + (row + bendZ + JITTER * (hashCell(seed + 1, column, row) - 0.5)) * this.scale.spacing,
		};
	}

	receiverOf(node: number): number {
		return get(this.receivers, node);
	}

	/** Whether the square to the south-east of a node has its diagonal from that node. */
	private fallsRight(column: number, row: number): boolean {
		return hashCell(this.seed + 4, column, row) < 0.5;
	}

	/** The ends that have a neighbour to drain, each with its priority. Most of the sea has none. */
	private shoreOf(ends: number[], isReached: buffer, pace: Pace): Heap {
		const { width, scale } = this;
		const heap = new Heap();
		const steps = neighbourSteps(width);
		ends.forEach((node, index) => {
			let isShore = false;
			for (const step of steps)
				isShore ||= buffer.readu8(isReached, math.clamp(node + step, 0, width * width - 1)) === 0;
			if (isShore) heap.push(node, 60 * hashCell(this.seed + 3, node, 0) * scale.large - 12 * scale.large);
			if (index % 512 === 0) pace();
		});
		return heap;
	}

	private flood(heap: Heap, priorities: buffer, isReached: buffer, pace: Pace): void {
		const { width, order } = this;
		let visited = 0;
		for (let node = heap.pop(); node !== undefined; node = heap.pop()) {
			const column = node % width;
			const row = node.idiv(width);
			for (const z of $range(math.max(row - 1, 0), math.min(row + 1, width - 1))) {
				for (const x of $range(math.max(column - 1, 0), math.min(column + 1, width - 1))) {
					const other = z * width + x;
					if (buffer.readu8(isReached, other) === 1) continue;
					const isDiagonal = x !== column && z !== row;
					if (
						isDiagonal &&
						this.fallsRight(math.min(x, column), math.min(z, row)) !== (x - column === z - row)
					)
						continue;
					buffer.writeu8(isReached, other, 1);
					set(this.receivers, other, node);
					order.push(other);
					heap.push(other, get(priorities, other));
				}
			}
			if (visited++ % 256 === 0) pace();
		}
	}
}
