import { DEFAULT_BUDGET } from "../../core/Budget";
import { CHUNK, chunkRect } from "../../core/Chunk";
import type { Work } from "../../core/Pace";
import { grow, intersect, keyOf, type Rect } from "../../core/Rect";
import type { Columns } from "../../plan/Columns";
import type { SeaOptions } from "../../plan/Sea";
import type { VoxelStyle } from "../../plan/Tiling";
import type { Region } from "../../stages/shared/Region";
import { readPatch } from "../../world/Patch";
import type { WorldModel } from "../../world/WorldModel";
import type { Wanted } from "../Demand";
import { unpackRegion, type Job, type PackedRegion } from "./Messages";
import { Pool } from "./Pool";

/** How many chunks ahead work is looked for. */
const LOOK_AHEAD = 24;
/** The most plans that may wait to be drawn. */
const MOST_PLANS = 48;
/** The most regions that may wait for their chunks. */
const MOST_REGIONS = 24;

export interface CrewOptions {
	readonly workers: number;
	readonly sea: SeaOptions;
	/** Undefined for a style of parts. */
	readonly style?: VoxelStyle;
	readonly frameBudget?: number;
}

/** Has workers generate the regions and plan the voxels of the chunks that a map loads next. What they cannot do, the map does itself. */
export class Crew {
	private pool?: Pool;
	private generates = false;
	/** The keys of the regions that workers have in hand (true), or have failed at (false). */
	private readonly asked = new Map<number, boolean>();
	private readonly arrived: [number, Region][] = [];
	/** Let go of the regions that arrived, oldest first. */
	private readonly held: (() => void)[] = [];
	/** By the key of a chunk's first cell. A plan without tiles is in hand, and one with none has failed. */
	private readonly plans = new Map<number, { tiles?: Columns[] }>();

	constructor(
		private readonly land: WorldModel,
		private readonly options: CrewOptions,
	) {}

	start(): void {
		const { recipe, coordinates, regions, supplies, warnings } = this.land;
		const { workers, sea, style } = this.options;
		const runService = game.GetService("RunService");
		if (!runService.IsServer() || !runService.IsRunning())
			return warnings.add("Workers only run on the server of a running game, so this map has none.");
		const modules = (supplies.modules ?? {}) as Record<string, ModuleScript>;
		const stuck = recipe.stages.find(
			({ name }) => supplies.stages[name] !== undefined && modules[name] === undefined,
		);
		this.generates = !regions.isSingle && !stuck;
		if (!regions.isSingle && stuck)
			warnings.add(
				`The stage "${stuck.name}" is a function, which cannot be sent to workers, so they generate no regions. Give it as a ModuleScript.`,
			);
		if (!this.generates && !style) return;
		const supplied = this.generates ? { modules, images: supplies.images } : { modules: {}, images: {} };
		this.pool = new Pool(workers, { recipe, origin: coordinates.origin, sea, style, ...supplied }, (problem) =>
			warnings.add(`A worker could not start: ${problem}`),
		);
	}

	/**
	 * Gives idle workers something to do, and returns the first chunk that none is still needed for. `nearest` gives the next
	 * chunk that is not among some keys, and `margin` is the cells around a chunk that drawing it reads.
	 */
	choose(
		nearest: (passedOver: ReadonlySet<number>) => Wanted | undefined,
		margin: number,
		work: Work,
	): Wanted | undefined {
		const passedOver = new Set<number>();
		this.takeInRegions(work);
		if (!this.pool?.isWorking()) return nearest(passedOver);
		let chosen: Wanted | undefined;
		for (const _ of $range(1, LOOK_AHEAD)) {
			const chunk = nearest(passedOver);
			if (!chunk) break;
			passedOver.add(keyOf(chunk.x, chunk.z));
			if (this.prepare(chunk, margin)) chosen ??= chunk;
			if (chosen && !this.pool.hasIdle()) break;
		}
		if (passedOver.isEmpty()) this.letGo(0);
		return chosen;
	}

	takePlan({ x0, z0 }: Rect): Columns[] | undefined {
		const plan = this.plans.get(keyOf(x0, z0));
		this.plans.delete(keyOf(x0, z0));
		return plan?.tiles;
	}

	dismiss(): void {
		this.pool?.destroy();
		this.pool = undefined;
		this.plans.clear();
		this.letGo(0);
	}

	/** Asks for what a chunk lacks, as far as there are idle workers. True if it lacks nothing that they can make. */
	private prepare({ x, z }: Wanted, margin: number): boolean {
		const { land, plans } = this;
		const around = grow(chunkRect(x, z), margin);
		const missing = land.regions.missingUnder(around);
		if (!missing.isEmpty()) return !this.generates || missing.filter((cells) => this.askFor(cells)).isEmpty();

		const key = keyOf(x * CHUNK, z * CHUNK);
		if (plans.has(key)) return plans.get(key)!.tiles !== undefined;
		if (!this.options.style || land.ground.isEditedIn(around)) return true;
		if (!this.pool!.hasIdle()) return false;
		// Plans pile up for chunks that the points have left.
		if (plans.size() >= MOST_PLANS) plans.clear();
		const plan: { tiles?: Columns[] } = {};
		plans.set(key, plan);
		this.send(
			{ cells: intersect(chunkRect(x, z), land.coordinates.extent), patch: readPatch(land, around) },
			(tiles) => (plan.tiles = (tiles as Columns[] | undefined) ?? []),
		);
		return false;
	}

	/** False if a worker has failed at the region. The map then tries it, and so reports the error in the usual way. */
	private askFor(cells: Rect): boolean {
		const key = keyOf(cells.x0, cells.z0);
		if (!this.asked.has(key) && this.pool!.hasIdle()) {
			this.asked.set(key, true);
			this.send({ cells }, (packed) =>
				packed !== undefined
					? this.arrived.push([key, unpackRegion(packed as PackedRegion)])
					: this.asked.set(key, false),
			);
		}
		return this.asked.get(key) !== false;
	}

	private send(job: Job, onDone: (result: unknown) => void): void {
		this.pool!.send(job, this.options.frameBudget ?? this.land.budget.milliseconds ?? DEFAULT_BUDGET, onDone);
	}

	private takeInRegions(work: Work): void {
		while (!this.arrived.isEmpty()) {
			const [key, region] = this.arrived.shift()!;
			this.held.push(this.land.regions.takeIn(region, work));
			this.asked.delete(key);
			this.letGo(MOST_REGIONS);
		}
	}

	private letGo(remaining: number): void {
		while (this.held.size() > remaining) this.held.shift()!();
	}
}
