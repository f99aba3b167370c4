//!native
//!optimize 2
import { allocate, copyOf } from "../../core/Buffers";
import type { Pace } from "../../core/Pace";
import { distanceToSegment } from "../../grid/Curves";
import { hashCell } from "../../noise/Hash";
import type { Geography } from "./Geography";
import { NO_NODE, type Routes } from "./Routes";
import type { Scale } from "./Scale";
import { WIDEST_DETOURED_LAKE, type Capsule, type Shaping } from "./Shaping";

/** The most studs by which a river is lowered to make a lake of it. */
const DEEPEST_DAM = 45;

// As in Routes.ts, because Luau inlines nothing from another module.
const get = (values: buffer, node: number): number => buffer.readf32(values, 4 * node);
const set = (values: buffer, node: number, value: number): void => buffer.writef32(values, 4 * node, value);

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
			if (!this.isWet(node)) return;
			const below = this.levelAt(routes.receiverOf(node));
			const fits = below > 1.5 && this.levelAt(node) - below < DEEPEST_DAM;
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
