//!native
//!optimize 2
// Finds a road's way by A* on a coarse lattice, after Galin and others (2010). Each node carries the height at which the
// best road reaches it, which may only change by a grade. Where the land is steeper, the road pays for the earth that
// it moves, so it prefers to climb by switchbacks.
import type { GroundPoint } from "../../../atlas/Items";
import { allocate } from "../../../core/Buffers";
import { distanceBetween, lengthOf, type CurvePoint } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import type { Field } from "../../../grid/Field";
import { Heap } from "../../../grid/Heap";
import type { RawContext } from "../../shared/RawContext";
import { apronOf } from "../sites/Streets";

/** A place where a road may start or end. */
export interface Port extends GroundPoint {
	/** The way that a road must leave it, if any. */
	readonly heading?: CurvePoint;
	/** The end of a street, from which the road comes to it. */
	readonly lead?: GroundPoint;
}

export interface Route<P> {
	readonly from: P;
	readonly to: P;
	/** The nodes between them. */
	readonly way: CurvePoint[];
}

const NODE_STUDS = 15;
/** In order round the compass. */
// prettier-ignore
const MOVES = [[1, 0], [2, 1], [1, 1], [1, 2], [0, 1], [-1, 2], [-1, 1], [-2, 1], [-1, 0], [-2, -1], [-1, -1], [-1, -2], [0, -1], [1, -2], [1, -1], [2, -1]];
/** The most places round the compass from one move to the next, which gives a hairpin some width. */
const SHARPEST_TURN = 3;
const NO_MOVE = 255;
/** Costs are in studs of level road. This one is multiplied by the square of a turn. */
const TURN_COST = 2.5;
/** For each stud over water. */
const BRIDGE_COST = 7;
/** For each stud near water. */
const BANK_COST = 3;
/** For each stud of height by which a road misses its end. */
const MISS_COST = 40;
/** Studs from water within which a road is on its bank. */
const BANK_STUDS = 16;
/** Studs. */
const LONGEST_BRIDGE = 140;
/** Studs that a road avoids around a place where an earlier try failed. */
const SHUNNED_STUDS = 32;
/** The cost of each node there. */
const SHUNNED_COST = 600;
/** Studs from the water to a bridge's deck. */
export const CLEARANCE = 2.5;
/** Weighting the distance still to go finds a nearly cheapest road with far fewer nodes. */
const HASTE = 1.3;
/** A node is a cost, a height and the studs of bridge so far, as floats; then the move that reached it, and its state. */
const [NODE_BYTES, COST, HEIGHT, SPAN, MOVE, STATE] = [14, 0, 4, 8, 12, 13];
const [UNSEEN, OPEN, CLOSED] = [0, 1, 2];

export class Router {
	/** Cells from one node to the next. */
	readonly side: number;
	private readonly across: number;
	private readonly nodes: buffer;
	/** A byte for each cell: 1 on a site, which is only entered by its street. */
	private readonly isBlocked: buffer;

	constructor(
		private readonly context: RawContext,
		private readonly toWater: Field,
	) {
		const { recipe, region, atlas, pace } = context;
		this.side = math.max(1, math.round(NODE_STUDS / recipe.cellSize));
		this.across = (region.width - 1).idiv(this.side) + 1;
		this.nodes = allocate(NODE_BYTES * this.across * this.across, pace);
		this.isBlocked = allocate(region.width * region.width, pace);
		for (const { middle, radius } of atlas.all("sites"))
			forEachInDisc(
				region,
				middle.x,
				middle.z,
				(radius + apronOf(recipe)) / recipe.cellSize,
				(cell) => buffer.writeu8(this.isBlocked, cell, 1),
				pace,
			);
	}

	/** The cheapest way from any of `starts` to any of `goals` whose rise over run is at most `grade`. It keeps away from `shunned` if it can. */
	find<P extends Port>(starts: P[], goals: P[], grade: number, shunned: CurvePoint[]): Route<P> | undefined {
		const { nodes, across, side } = this;
		const { recipe, pace } = this.context;
		pace(buffer.len(nodes));
		buffer.fill(nodes, 0, 0);
		const sources = this.byNode(starts);
		const targets = this.byNode(goals);
		const aim = this.nearestOf(goals, starts);
		const tolls = new Map<number, number>();
		for (const { x, z } of shunned)
			forEachInDisc(
				{ x0: 0, z0: 0, width: across },
				x / side,
				z / side,
				math.max(SHUNNED_STUDS / recipe.cellSize / side, 1.5),
				(node) => tolls.set(node, SHUNNED_COST),
			);
		const heap = new Heap();
		const enqueue = (node: number, cost: number): void =>
			heap.push(
				node,
				cost +
					HASTE *
						recipe.cellSize *
						lengthOf((node % across) * side - aim.x, node.idiv(across) * side - aim.z),
			);
		for (const port of starts) {
			const node = this.nodeAt(port);
			if (sources.get(node) !== port) continue;
			this.reach(node, 0, port.y, 0, port.heading ? nearestMove(port.heading) : NO_MOVE);
			enqueue(node, 0);
		}

		let best: number | undefined;
		let least = math.huge;
		let visits = 0;
		// The item -1 stands for the end of the best road so far.
		for (let node = heap.pop(); node !== undefined && node >= 0; node = heap.pop()) {
			const at = NODE_BYTES * node;
			if (buffer.readu8(nodes, at + STATE) === CLOSED) continue;
			buffer.writeu8(nodes, at + STATE, CLOSED);
			if (visits++ % 64 === 0) pace();
			const toll = tolls.get(node) ?? 0;
			const goal = targets.get(node);
			const last = buffer.readu8(nodes, at + MOVE);
			if (goal && buffer.readf32(nodes, at + SPAN) === 0) {
				const turn =
					goal.heading && last !== NO_MOVE ? math.abs(((last - nearestMove(goal.heading)) % 16) - 8) : 0;
				const miss = math.round(math.abs(buffer.readf32(nodes, at + HEIGHT) - goal.y));
				const cost = buffer.readf32(nodes, at + COST) + toll + MISS_COST * miss + TURN_COST * turn * turn;
				if (cost < least) {
					[best, least] = [node, cost];
					heap.push(-1, cost);
				}
			}
			for (const turn of $range(last === NO_MOVE ? -7 : -SHARPEST_TURN, last === NO_MOVE ? 8 : SHARPEST_TURN)) {
				const reached = this.tryMove(
					node,
					(last + turn) % 16,
					toll + (last === NO_MOVE ? 0 : TURN_COST * turn * turn),
					grade,
				);
				if (reached !== undefined) enqueue(reached, buffer.readf32(nodes, NODE_BYTES * reached + COST));
			}
		}
		if (best === undefined) return undefined;

		const way: CurvePoint[] = [];
		let node = best;
		while (!sources.has(node)) {
			const [dx, dz] = MOVES[buffer.readu8(nodes, NODE_BYTES * node + MOVE)];
			node -= dz * across + dx;
			way.unshift({ x: (node % across) * side, z: node.idiv(across) * side });
		}
		way.shift();
		return { from: sources.get(node)!, to: targets.get(best)!, way };
	}

	/** Returns the node at the end of a move, if this is the cheapest way there so far. */
	private tryMove(node: number, move: number, extra: number, grade: number): number | undefined {
		const { nodes, across, side, isBlocked } = this;
		const { cellSize, seaLevel } = this.context.recipe;
		const { width, height, water } = this.context.region;
		const [dx, dz] = MOVES[move];
		const column = node % across;
		const row = node.idiv(across);
		const to = node + dz * across + dx;
		if (math.min(column + dx, row + dz) < 1 || math.max(column + dx, row + dz) > across - 2) return undefined;
		const state = buffer.readu8(nodes, NODE_BYTES * to + STATE);
		if (state === CLOSED) return undefined;

		const samples = math.min(2 * (math.abs(dx) + math.abs(dz)), math.ceil(lengthOf(dx, dz) * side));
		const studs = (lengthOf(dx, dz) * side * cellSize) / samples;
		const from = NODE_BYTES * node;
		let cost = buffer.readf32(nodes, from + COST) + extra;
		let y = buffer.readf32(nodes, from + HEIGHT);
		let span = buffer.readf32(nodes, from + SPAN);
		for (const sample of $range(1, samples)) {
			const cell =
				math.round((row + (dz * sample) / samples) * side) * width +
				math.round((column + (dx * sample) / samples) * side);
			if (buffer.readu8(isBlocked, cell) === 1) return undefined;
			const fromWater = buffer.readf32(this.toWater.data, 4 * cell) * cellSize;
			const surface =
				fromWater > 0
					? buffer.readf32(height, 4 * cell)
					: math.max(buffer.readf32(water, 4 * cell), seaLevel) + CLEARANCE;
			// In quarters of a stud, so that the way does not hang on a last bit.
			const ground = math.round(4 * surface) / 4;
			const rise = math.clamp((fromWater > 0 ? ground : math.max(ground, y)) - y, -grade * studs, grade * studs);
			y += rise;
			const moved = fromWater > 0 ? math.abs(ground - y) : math.max(ground - y, 0);
			const steepness = rise / (grade * studs);
			span = fromWater > 0 ? 0 : span + studs;
			if (span > LONGEST_BRIDGE) return undefined;
			cost +=
				studs *
				(1 +
					0.9 * steepness * steepness +
					moved * (0.3 + 0.06 * math.min(moved, 15)) +
					(fromWater === 0 ? BRIDGE_COST : fromWater < BANK_STUDS ? BANK_COST : 0));
		}
		if (state !== UNSEEN && cost >= buffer.readf32(nodes, NODE_BYTES * to + COST)) return undefined;
		this.reach(to, cost, y, span, move);
		return to;
	}

	private reach(node: number, cost: number, y: number, span: number, move: number): void {
		const { nodes } = this;
		const at = NODE_BYTES * node;
		buffer.writef32(nodes, at + COST, cost);
		buffer.writef32(nodes, at + HEIGHT, y);
		buffer.writef32(nodes, at + SPAN, span);
		buffer.writeu8(nodes, at + MOVE, move);
		buffer.writeu8(nodes, at + STATE, OPEN);
	}

	private nodeAt({ x, z }: CurvePoint): number {
		const within = (cells: number): number => math.clamp(math.round(cells / this.side), 0, this.across - 1);
		return within(z) * this.across + within(x);
	}

	private byNode<P extends Port>(ports: P[]): Map<number, P> {
		const found = new Map<number, P>();
		for (const port of ports) found.set(this.nodeAt(port), port);
		return found;
	}

	/** About the one of `ports` that is nearest to any of `others`. */
	private nearestOf(ports: Port[], others: Port[]): Port {
		const nearest = (list: Port[], to: Port): Port =>
			list.reduce((best, port) => (distanceBetween(port, to) < distanceBetween(best, to) ? port : best));
		return nearest(ports, nearest(others, nearest(ports, others[0])));
	}
}

function nearestMove({ x, z }: CurvePoint): number {
	const fits = MOVES.map(([dx, dz]) => (dx * x + dz * z) / lengthOf(dx, dz));
	return fits.indexOf(math.max(...fits));
}
