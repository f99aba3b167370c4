//!native
//!optimize 2
import { CHUNK } from "../core/Chunk";
import { contains, forEachCell, keyOf, union, type Rect } from "../core/Rect";
import { CHANNELS, UNEDITED_HEIGHT, type EditChannel } from "../world/edits/EditChannels";
import type { LockedCell } from "../world/edits/Edits";
import type { WorldModel } from "../world/WorldModel";
import { clearOfProtected, type Protection } from "./Protection";

/** What a tool does at one amount. */
export interface Shape {
	readonly rect: Rect;
	/** True if it moves no ground, and so may come right up to protected cells. */
	readonly isPaint?: boolean;
	/** Asked of the cells in `rect`, and of those that the stroke held before. */
	readonly covers: (x: number, z: number) => boolean;
	/** Called for each covered cell that the stroke may change. It overwrites all that the stroke has done to that cell. */
	readonly apply: (x: number, z: number) => void;
}

/** One channel of one cell, on each side of a stroke. */
export interface CellEdit {
	readonly x: number;
	readonly z: number;
	readonly channel: EditChannel;
	readonly before: number;
	readonly after: number;
}

interface HeldCell extends LockedCell {
	readonly heightBefore: number;
	readonly generated: number;
	readonly lowest: number;
}

/** Throws for a cell without a region, unless it is off the map. */
export function refuseUnloaded({ coordinates }: WorldModel, x: number, z: number): void {
	if (!contains(coordinates.extent, x, z)) return;
	const [studsX, studsZ] = coordinates.toStuds(x, z);
	error(
		`That reaches ${studsX}, ${studsZ}, where the ground is not loaded, so nothing was changed. Load it first.`,
		0,
	);
}

const rounding = buffer.create(4);

/** A stroke that is being dragged. It locks the cells that it touches, and remembers what they held. */
export class OpenStroke {
	private readonly cells = new Map<number, HeldCell>();
	/** Around the cells that the present shape has changed. */
	private shaped?: Rect;
	private isClosed = false;

	constructor(
		private readonly model: WorldModel,
		private readonly isProtected?: Protection,
	) {}

	/** A cell's height before this stroke. A cell that is not loaded is read from the region of `nearX`, `nearZ`. */
	heightBefore(x: number, z: number, nearX: number, nearZ: number): number {
		const { ground } = this.model;
		return (
			this.cells.get(keyOf(x, z))?.heightBefore ??
			ground.height(ground.regionAt(x, z) ?? ground.regionAt(nearX, nearZ)!, x, z)
		);
	}

	/** Writes any channel of a cell that the present shape covers. */
	write(channel: EditChannel, x: number, z: number, value: number): void {
		this.writeCell(channel, this.cells.get(keyOf(x, z))!, value);
	}

	setHeight(x: number, z: number, height: number): void {
		const cell = this.cells.get(keyOf(x, z))!;
		buffer.writef32(rounding, 0, math.clamp(height, cell.lowest, this.model.recipe.ceiling));
		const stored = buffer.readf32(rounding, 0);
		this.writeCell(CHANNELS.heights, cell, stored === cell.generated ? UNEDITED_HEIGHT : stored);
	}

	/** Gives the cells a new shape in place of the last. If it throws, as `isProtected` may, nothing changes. */
	reshape(shape?: Shape): void {
		const { edits } = this.model;
		const allowed = shape ? this.unprotectedCells(shape) : [];
		if (this.isClosed) return;
		for (const [x, z] of allowed) this.lock(x, z);
		for (const [, { x, z, committed }] of this.cells) {
			if (shape?.covers(x, z)) shape.apply(x, z);
			else if (!committed.isEmpty()) {
				for (const [channel, value] of committed) edits.set(channel, x, z, value);
				committed.clear();
			}
		}
		const changed = shape ? union(shape.rect, this.shaped) : this.shaped;
		this.shaped = shape?.rect;
		if (changed) edits.changed.fire({ rect: changed, isCommitted: false });
	}

	/** Unlocks the cells, and returns what has changed in them. */
	close(): CellEdit[] {
		const { edits } = this.model;
		const changes: CellEdit[] = [];
		for (const [key, { x, z, committed }] of this.cells) {
			edits.locks.delete(key);
			for (const [channel, before] of committed) {
				const after = edits.get(channel, x, z);
				if (after !== before) changes.push({ x, z, channel, before, after });
			}
		}
		this.cells.clear();
		this.isClosed = true;
		return changes;
	}

	private writeCell(channel: EditChannel, { x, z, committed }: HeldCell, value: number): void {
		const { edits } = this.model;
		if (!committed.has(channel)) committed.set(channel, edits.get(channel, x, z));
		edits.set(channel, x, z, value);
	}

	/** The free cells of a shape that the game allows. */
	private unprotectedCells(shape: Shape): [number, number][] {
		const { ground, edits } = this.model;
		const free: [number, number][] = [];
		forEachCell(shape.rect, (x, z) => {
			if (!shape.covers(x, z) || edits.locks.has(keyOf(x, z))) return;
			if (ground.regionAt(x, z)) free.push([x, z]);
			else refuseUnloaded(this.model, x, z);
		});
		const margin = shape.isPaint ? 0 : this.model.drawnReach.cells();
		return this.isProtected ? clearOfProtected(this.model, free, margin, this.isProtected) : free;
	}

	private lock(x: number, z: number): void {
		const { ground, recipe, edits, baseline } = this.model;
		const region = ground.regionAt(x, z);
		if (!region || edits.locks.has(keyOf(x, z))) return;
		// A bank cannot be dug lower than the water that it holds back.
		let lowest = recipe.floor + recipe.cellSize;
		if (ground.freshWater(region, x, z) === -math.huge) {
			for (const dz of $range(-1, 1)) {
				for (const dx of $range(-1, 1)) {
					const level = ground.freshWater(region, x + dx, z + dz);
					if (level > recipe.seaLevel) lowest = math.max(lowest, level);
				}
			}
		}
		const generated = ground.generatedHeight(region, x, z);
		const cell: HeldCell = {
			x,
			z,
			committed: new Map(),
			heightBefore: ground.height(region, x, z),
			generated,
			lowest: math.min(lowest, generated),
		};
		baseline.remember(region, x.idiv(CHUNK), z.idiv(CHUNK));
		edits.locks.set(keyOf(x, z), cell);
		this.cells.set(keyOf(x, z), cell);
	}
}
