//!native
//!optimize 2
// The second level: where water goes, for the whole world at once, on a lattice of at most 161 by 161 nodes. A priority flood
// from the sea gives each node the one that it drains to. Each square has only one of its diagonals, so no two links cross.
import { allocate, copyOf } from "../../core/Buffers";
import type { Pace } from "../../core/Pace";
import { distanceToSegment, lengthOf, randomDirection, type CurvePoint } from "../../grid/Curves";
import { Heap } from "../../grid/Heap";
import { neighbourSteps } from "../../grid/Patches";
import { APART, exactNoise } from "../../noise/ExactNoise";
import { hashCell } from "../../noise/Hash";
import { createRng } from "../../noise/Rng";
import { createBorder, type Geography } from "./Geography";
import type { Scale } from "./Scale";
import { WIDEST_DETOURED_LAKE, type Capsule, type Shaping } from "./Shaping";

export const NO_NODE = -1;
/** In spacings: how far the lattice's rows bend, and how far each node lies off them. Both hide its axes. */
const BEND = 0.9;
const JITTER = 0.45;
/** The most studs by which a river is lowered to make a lake of it. */
const DEEPEST_DAM = 45;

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

/** How high the water is at each node, and how much of it there is. */
export class Drainage {
	/** The level of each lake guide that rivers flow through, by its index among the lakes. */
	readonly lakeLevels = new Map<number, number>();
	/** The bays and wide lakes of guides, each with the nodes whose links drop to its level. */
	readonly floods: (Capsule & { readonly level: number; readonly nodes: Set<number> })[] = [];
	/** The studs by which those have lowered each node below them. */
	readonly lowered = new Map<number, number>();
	private readonly levels: buffer;
	private readonly flows: buffer;
	private readonly areas: buffer;
	private readonly mains: buffer;
	private readonly lakes = new Set<number>();
	/** The least flow that makes a river. */
	private readonly leastFlow: number;

	constructor(
		scale: Scale,
		readonly routes: Routes,
		geography: Geography,
		shaping: Shaping,
		pace: Pace,
	) {
		const { order, width } = routes;
		this.leastFlow = math.max(0.75, 42_000 / (scale.spacing * scale.spacing)) / (0.4 + 1.2 * scale.rainfall);
		this.levels = copyOf(routes.bases);
		this.flows = copyOf(routes.rains);
		[this.areas, this.mains] = [0, 1].map(() => allocate(4 * width * width, pace));
		const lakeChances = copyOf(routes.lakeChances);
		for (const { x, z, radius } of shaping.landscapes) {
			this.forEachNodeNear({ x, z, radius: 1.7 * radius + 1.5 * scale.spacing, to: { x, z } }, pace, (node) => {
				const place = routes.placeOf(node);
				const { base, traits } = geography(place.x, place.z);
				// Lowering a node lowers its river all the way down, which is too much for a patch between two nodes.
				const level = radius < scale.spacing ? math.max(base, this.levelAt(node)) : base;
				if (routes.receiverOf(node) !== NO_NODE) set(this.levels, node, level);
				set(this.flows, node, traits.rain);
				set(lakeChances, node, traits.lakes);
			});
		}
		this.cutDown(pace);
		const unflooded = copyOf(this.levels);
		const flood = (shape: Capsule, levelOf: (receivers: number[]) => number): number | undefined => {
			const wider = { ...shape, radius: 1.3 * shape.radius };
			const nodes = this.linksThrough(wider, scale, pace);
			if (nodes.isEmpty()) return undefined;
			const receivers = nodes.map((node) => routes.receiverOf(node));
			const level = levelOf(receivers);
			for (const node of receivers) set(this.levels, node, math.min(this.levelAt(node), level));
			this.floods.push({ ...wider, level, nodes: new Set(nodes) });
			return level;
		};
		for (const bay of shaping.bays) flood(bay, () => 0);
		shaping.lakes.forEach((lake, index) => {
			if (lake.radius <= WIDEST_DETOURED_LAKE) return;
			const level = flood({ ...lake, to: lake }, (receivers) =>
				receivers.reduce((least, node) => math.min(least, this.levelAt(node)), math.huge),
			);
			if (level !== undefined) this.lakeLevels.set(index, level);
		});
		if (!this.floods.isEmpty()) {
			this.cutDown(pace);
			for (const node of order)
				if (this.levelAt(node) < get(unflooded, node))
					this.lowered.set(node, get(unflooded, node) - this.levelAt(node));
		}

		const { areas, flows, mains } = this;
		for (const index of $range(order.size() - 1, 0, -1)) {
			const node = order[index];
			const receiver = routes.receiverOf(node);
			const area = get(areas, node) + 1;
			const main = get(mains, receiver) - 1;
			set(areas, node, area);
			// By area, which no guide changes, so that the lines of valleys stay where they are.
			if (main === NO_NODE || area > get(areas, main)) set(mains, receiver, node + 1);
			set(areas, receiver, get(areas, receiver) + area);
			set(flows, receiver, get(flows, receiver) + get(flows, node));
			if (index % 512 === 0) pace();
		}
		const seed = scale.seedOf("lakes");
		order.forEach((node, index) => {
			if (index % 512 === 0) pace();
			if (get(this.flows, node) < this.leastFlow) return;
			const below = this.levelAt(routes.receiverOf(node));
			const fits = this.isWet(node) && below > 1.5 && this.levelAt(node) - below < DEEPEST_DAM;
			if (fits && hashCell(seed, node, 0) < get(lakeChances, node) / math.sqrt(scale.large)) {
				this.lakes.add(node);
				set(this.levels, node, below);
			}
		});
	}

	levelAt(node: number): number {
		return get(this.levels, node);
	}

	/** The rain of all the nodes that drain through it, itself included. */
	flowAt(node: number): number {
		return get(this.flows, node);
	}

	/** How many those are. */
	areaAt(node: number): number {
		return get(this.areas, node);
	}

	/** The largest of the nodes that drain straight into it. */
	mainInto(node: number): number {
		return get(this.mains, node) - 1;
	}

	/** Whether a river leaves it. Flow only grows, so one that has begun runs on to its end. */
	isWet(node: number): boolean {
		return node !== NO_NODE && this.routes.receiverOf(node) !== NO_NODE && this.flowAt(node) >= this.leastFlow;
	}

	hasLake(node: number): boolean {
		return this.lakes.has(node);
	}

	/** Lowers each node to the lowest one above it, so that water never climbs. */
	private cutDown(pace: Pace): void {
		const { order } = this.routes;
		for (const index of $range(order.size() - 1, 0, -1)) {
			const receiver = this.routes.receiverOf(order[index]);
			set(this.levels, receiver, math.min(get(this.levels, receiver), get(this.levels, order[index])));
			if (index % 1024 === 0) pace();
		}
	}

	private forEachNodeNear({ x, z, to, radius }: Capsule, pace: Pace, visit: (node: number) => void): void {
		const { routes } = this;
		const within = (studs: number): number => math.clamp(routes.columnAt(studs), 0, routes.width - 1);
		for (const row of $range(within(math.min(z, to.z) - radius), within(math.max(z, to.z) + radius))) {
			for (const column of $range(within(math.min(x, to.x) - radius), within(math.max(x, to.x) + radius)))
				visit(row * routes.width + column);
			pace();
		}
	}

	/** The nodes whose links may pass through a shape. */
	private linksThrough(shape: Capsule, { spacing }: Scale, pace: Pace): number[] {
		const { routes } = this;
		const nodes: number[] = [];
		this.forEachNodeNear({ ...shape, radius: shape.radius + 2.5 * spacing }, pace, (node) => {
			if (routes.receiverOf(node) === NO_NODE) return;
			const [from, to] = [routes.placeOf(node), routes.placeOf(routes.receiverOf(node))];
			const isNear = (share: number): boolean =>
				distanceToSegment(from.x + (to.x - from.x) * share, from.z + (to.z - from.z) * share, shape, shape.to) <
				shape.radius + 0.25 * spacing;
			if ([0, 0.25, 0.5, 0.75, 1].some(isNear)) nodes.push(node);
		});
		return nodes;
	}
}
