//!native
//!optimize 2
// A* between two points, on a lattice that lies along the line between them. Each node carries the height at which the best way
// reaches it, so that a way which cannot climb as fast as the ground pays for the earth that it would move.
import { allocate } from "../core/Buffers";
import type { Pace } from "../core/Pace";
import { distanceBetween, lengthOf, type CurvePoint } from "./Curves";
import { Heap } from "./Heap";

/**
 * The cost of a move of some studs, which is infinite if it is barred, and the height that it arrives at. `via` is a node that it
 * passes close by, which for a short move is `to`.
 */
export type Move = (from: number, via: number, to: number, studs: number, y: number) => LuaTuple<[number, number]>;

/** In order round the compass. */
const ALONG = [1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1, 0, 1, 1, 2];
const ACROSS = [0, 1, 1, 2, 1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1];
const LENGTHS = ALONG.map((along, move) => lengthOf(along, ACROSS[move]));
/** Weighting the distance still to go finds a nearly cheapest way with far fewer nodes. */
const HASTE = 1.5;
/** A node is a cost and a height, as floats; then the move that reached it, and its state. */
const enum At {
	Cost = 0,
	Height = 4,
	Move = 8,
	State = 9,
	Next = 10,
}
const enum State {
	Unseen,
	Open,
	Closed,
}

export class Corridor {
	readonly count: number;
	readonly start: number;
	readonly goal: number;
	/** Studs from one node to the next. */
	readonly spacing: number;
	private readonly columns: number;
	private readonly margin: number;
	private readonly origin: CurvePoint;
	private readonly step: CurvePoint;

	/**
	 * It reaches `room` studs to each side of its axis, and past each end. Its nodes are about `spacing` apart, and the way starts
	 * and ends at those nearest to `from` and `to`. With an axis of its own, moving one of those leaves the far part of a way alone.
	 */
	constructor(from: CurvePoint, to: CurvePoint, spacing: number, room: number, axis = [from, to]) {
		const [first, last] = axis;
		const length = distanceBetween(first, last);
		const steps = math.round(length / spacing);
		this.origin = first;
		this.spacing = steps > 0 ? length / steps : spacing;
		this.step = steps > 0 ? { x: (last.x - first.x) / steps, z: (last.z - first.z) / steps } : { x: spacing, z: 0 };
		this.margin = math.max(math.floor(room / this.spacing), 1);
		this.columns = steps + 1 + 2 * this.margin;
		this.count = this.columns * (2 * this.margin + 1);
		this.start = this.nodeAt(from);
		this.goal = this.nodeAt(to);
	}

	placeOf(node: number): LuaTuple<[number, number]> {
		const { origin, step, margin, columns } = this;
		const along = (node % columns) - margin;
		const across = node.idiv(columns) - margin;
		return $tuple(origin.x + along * step.x - across * step.z, origin.z + along * step.z + across * step.x);
	}

	/**
	 * The nodes of the cheapest way that leaves at a height, with both its ends. One move turns from the last by at most `sharpest`
	 * sixteenths of a circle.
	 */
	search(y: number, move: Move, sharpest: number, pace: Pace): CurvePoint[] | undefined {
		const { columns, margin, spacing, start, goal } = this;
		const nodes = allocate(At.Next * this.count, pace);
		const heap = new Heap();
		buffer.writef32(nodes, At.Next * start + At.Height, y);
		heap.push(start, 0);
		let visits = 0;
		for (let node = heap.pop(); node !== undefined; node = heap.pop()) {
			const at = At.Next * node;
			if (buffer.readu8(nodes, at + At.State) === State.Closed) continue;
			if (node === goal) return this.trace(nodes);
			buffer.writeu8(nodes, at + At.State, State.Closed);
			if (visits++ % 16 === 0) pace();
			const last = buffer.readu8(nodes, at + At.Move);
			const widest = node === start ? 8 : sharpest;
			for (const turn of $range(-widest, widest)) {
				const way = (last + turn) % 16;
				const column = (node % columns) + ALONG[way];
				const row = node.idiv(columns) + ACROSS[way];
				if (column < 0 || column >= columns || row < 0 || row > 2 * margin) continue;
				const to = row * columns + column;
				const state = buffer.readu8(nodes, At.Next * to + At.State);
				if (state === State.Closed) continue;
				const via = node + math.sign(ACROSS[way]) * columns + math.sign(ALONG[way]);
				const [toll, height] = move(
					node,
					via,
					to,
					spacing * LENGTHS[way],
					buffer.readf32(nodes, at + At.Height),
				);
				const cost =
					buffer.readf32(nodes, at + At.Cost) + toll + (node === start ? 0 : 0.12 * spacing * turn * turn);
				if (cost >= (state === State.Open ? buffer.readf32(nodes, At.Next * to + At.Cost) : math.huge))
					continue;
				buffer.writef32(nodes, At.Next * to + At.Cost, cost);
				buffer.writef32(nodes, At.Next * to + At.Height, height);
				buffer.writeu8(nodes, At.Next * to + At.Move, way);
				buffer.writeu8(nodes, At.Next * to + At.State, State.Open);
				heap.push(to, cost + HASTE * spacing * lengthOf(column - (goal % columns), row - goal.idiv(columns)));
			}
		}
		return undefined;
	}

	private nodeAt({ x, z }: CurvePoint): number {
		const { origin, step, margin, columns, spacing } = this;
		const along = ((x - origin.x) * step.x + (z - origin.z) * step.z) / (spacing * spacing);
		const across = ((z - origin.z) * step.x - (x - origin.x) * step.z) / (spacing * spacing);
		const row = math.clamp(math.round(across) + margin, 0, 2 * margin);
		return row * columns + math.clamp(math.round(along) + margin, 0, columns - 1);
	}

	private trace(nodes: buffer): CurvePoint[] {
		const way: CurvePoint[] = [];
		for (let node = this.goal; ;) {
			const [x, z] = this.placeOf(node);
			way.unshift({ x, z });
			if (node === this.start) return way;
			const last = buffer.readu8(nodes, At.Next * node + At.Move);
			node -= ACROSS[last] * this.columns + ALONG[last];
		}
	}
}
