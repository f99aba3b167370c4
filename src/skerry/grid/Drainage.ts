//!native
//!optimize 2
import { allocate } from "../core/Buffers";
import type { Pace } from "../core/Pace";
import { extremes, type Field } from "./Field";

/** Cells are named by their `offset`, in bytes from the start of a field, so one number reads every buffer here. */
export interface Drainage {
	/** The land cells, each after the cell that it drains into. */
	readonly order: buffer;
	readonly count: number;
	/** For each land cell, the neighbour that it drains into; 0 in the sea. */
	readonly receiver: buffer;
	/** The ground with every hollow filled to where it spills. */
	readonly filled: buffer;
}

const BUCKETS = 2048;
/** What `filled` holds for a land cell until the flood has taken it. Both are higher than any ground, and exact as floats. */
const UNSEEN = 2 ** 101;
const QUEUED = 2 ** 100;
/** A prime, so that the pattern of weights lines up with no row. */
const WEIGHTS = 1021;

/**
 * Random weights for the eight directions in which water can leave a cell. The drop to each neighbour is multiplied by
 * its weight before the steepest is chosen; without that, water runs in straight lines along the grid.
 */
export function createFlowWeights(rng: (low: number, high: number) => number, pace: Pace): buffer {
	const weights = buffer.create(32 * WEIGHTS);
	for (const slot of $range(0, 8 * WEIGHTS - 1)) {
		buffer.writef32(weights, 4 * slot, rng(0.25, 1) * (slot % 8 < 4 ? 1 : 0.7071));
		if (slot % 1024 === 0) pace();
	}
	return weights;
}

/**
 * Priority-flood: finds where each land cell's water goes, by flooding upward from the sea and the map's edge in order
 * of height. The priority queue is an array of buckets, each a list linked through `links`, so the cost is linear.
 */
export function drain(ground: Field, seaLevel: number, weights: buffer, pace: Pace): Drainage {
	const { data, width } = ground;
	const bytes = buffer.len(data);
	const row = 4 * width;
	const [order, receiver, filled, links] = [0, 1, 2, 3].map(() => allocate(bytes, pace));

	const heads = buffer.create(4 * BUCKETS);
	const [lowest, highest] = extremes(ground, pace);
	const base = math.max(lowest, seaLevel);
	const perStud = (BUCKETS - 1) / math.max(highest - base, 1e-6);
	const steps = buffer.create(32);
	[-4, 4, -row, row, -row - 4, -row + 4, row - 4, row + 4].forEach((step, way) =>
		buffer.writei32(steps, 4 * way, step),
	);

	buffer.copy(filled, 0, data);

	for (const z of $range(1, width - 2)) {
		for (const x of $range(1, width - 2)) {
			const offset = z * row + 4 * x;
			const height = buffer.readf32(data, offset);
			if (height < seaLevel) continue;
			let outlet = -1;
			if (x === 1 || buffer.readf32(data, offset - 4) < seaLevel) outlet = offset - 4;
			else if (x === width - 2 || buffer.readf32(data, offset + 4) < seaLevel) outlet = offset + 4;
			else if (z === 1 || buffer.readf32(data, offset - row) < seaLevel) outlet = offset - row;
			else if (z === width - 2 || buffer.readf32(data, offset + row) < seaLevel) outlet = offset + row;
			buffer.writef32(filled, offset, outlet < 0 ? UNSEEN : QUEUED);
			if (outlet < 0) continue;
			const level = math.max(height, buffer.readf32(data, outlet));
			const head = 4 * math.floor((level - base) * perStud);
			buffer.writei32(receiver, offset, outlet);
			buffer.writei32(links, offset, buffer.readi32(heads, head));
			buffer.writei32(heads, head, offset);
		}
		pace();
	}

	// Cells in a hollow skip the buckets: they join `order` at once, and so are flooded nearest first.
	let visited = 0;
	let count = 0;
	let bucket = 0;
	while (bucket < 4 * BUCKETS) {
		if (visited === count) {
			const first = buffer.readi32(heads, bucket);
			if (first === 0) {
				bucket += 4;
				continue;
			}
			buffer.writei32(heads, bucket, buffer.readi32(links, first));
			buffer.writei32(order, 4 * count, first);
			count += 1;
		}
		const offset = buffer.readi32(order, 4 * visited);
		let below = buffer.readi32(receiver, offset);
		const level = math.max(buffer.readf32(data, offset), buffer.readf32(filled, below));
		const cellWeights = 32 * ((offset / 4) % WEIGHTS);
		let steepest = 0;
		visited += 1;
		buffer.writef32(filled, offset, level);
		for (const way of $range(0, 28, 4)) {
			const other = offset + buffer.readi32(steps, way);
			const otherLevel = buffer.readf32(filled, other);
			if (otherLevel !== UNSEEN) {
				const drop = (level - otherLevel) * buffer.readf32(weights, cellWeights + way);
				if (drop > steepest) {
					steepest = drop;
					below = other;
				}
				continue;
			}
			const height = buffer.readf32(data, other);
			buffer.writef32(filled, other, QUEUED);
			buffer.writei32(receiver, other, offset);
			if (height <= level) {
				buffer.writei32(order, 4 * count, other);
				count += 1;
			} else {
				const head = 4 * math.floor((height - base) * perStud);
				buffer.writei32(links, other, buffer.readi32(heads, head));
				buffer.writei32(heads, head, other);
			}
		}
		buffer.writei32(receiver, offset, below);
		if (visited % 1024 === 0) pace();
	}
	return { order, count, receiver, filled };
}

/** Flow accumulation. Passes each land cell's water downstream: `flow` comes in as rain, and ends as all that runs through the cell. */
export function accumulate({ order, count, receiver }: Drainage, flow: buffer, pace: Pace): buffer {
	for (const rank of $range(count - 1, 0, -1)) {
		const offset = buffer.readi32(order, 4 * rank);
		const below = buffer.readi32(receiver, offset);
		buffer.writef32(flow, below, buffer.readf32(flow, below) + buffer.readf32(flow, offset));
		if (rank % 4096 === 0) pace();
	}
	return flow;
}
