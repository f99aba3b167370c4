import type { Pace } from "../../core/Pace";
import { contains, grow, keyOf, type Rect } from "../../core/Rect";
import type { Tier } from "../../recipe/Recipe";
import type { Land } from "../../world/Land";
import type { Patch, PropPlacer } from "./PropPlacer";

export interface Nearness {
	readonly tier: Tier;
	/** Studs from a point within which props are shown, as far as `parts` allows. */
	readonly radius: number;
	/** The most parts around one point. */
	readonly parts: number;
}

/** A patch that is shown counts as this share of its width nearer, so that walking to and fro costs nothing. */
const SLACK = 0.5;

/** A patch that is wanted or shown. */
interface Entry {
	readonly key: number;
	readonly patch: Patch;
	readonly parts: number;
	watchers: number;
	isShown: boolean;
}

/** One point, and the patches that it wants. */
interface Watcher {
	x: number;
	z: number;
	/** The key of the square, half a patch wide, that it is in. */
	square: number;
	/** The count of `follow` calls at which it last entered another square. */
	movedAt: number;
	/** True if `wanted` is out of date. */
	isDirty: boolean;
	/** Nearest first. Those before `cursor` are shown. */
	wanted: Entry[];
	cursor: number;
}

/** Shows the props of one tier around some points, nearest first, and takes the others away. The points take turns. */
export class NearbyProps {
	private readonly entries = new Map<number, Entry>();
	private readonly unwanted = new Set<Entry>();
	private readonly watchers: Watcher[] = [];
	private turn = 0;
	/** Studs across a patch. */
	private readonly width: number;

	constructor(
		private readonly land: Land,
		private readonly placer: PropPlacer,
		private readonly nearness: Nearness,
		private readonly isDrawn: (cells: Rect) => boolean,
	) {
		this.width = placer.sides[nearness.tier] * land.recipe.cellSize;
	}

	/** Call this when the ground of some cells has come or gone. */
	invalidate(cells: Rect): void {
		const near = grow(this.land.coordinates.studsOf(cells), this.nearness.radius + this.width);
		for (const watcher of this.watchers) watcher.isDirty ||= contains(near, watcher.x, watcher.z);
	}

	/** Takes away the patches of some cells, whose ground is going. */
	hideIn(cells: Rect, pace: Pace): void {
		this.invalidate(cells);
		if (this.entries.isEmpty()) return;
		this.placer.forEachPatch(this.nearness.tier, cells, ({ cells: { x0, z0 } }) => {
			const entry = this.entries.get(keyOf(x0, z0));
			if (entry) this.hide(entry, pace);
		});
	}

	/** `poll` counts the calls. */
	follow(points: Vector3[], poll: number): void {
		const { watchers, width } = this;
		let count = 0;
		for (const point of points) {
			const [x, z] = [point.X, point.Z];
			if (!math.isfinite(x + z)) continue;
			const watcher = watchers[count] as Watcher | undefined;
			const square = keyOf((2 * x).idiv(width), (2 * z).idiv(width));
			if (!watcher) watchers.push({ x, z, square, movedAt: poll, isDirty: true, wanted: [], cursor: 0 });
			else if (square !== watcher.square)
				[watcher.x, watcher.z, watcher.square, watcher.movedAt, watcher.isDirty] = [x, z, square, poll, true];
			count += 1;
		}
		while (watchers.size() > count) this.letGo(watchers.pop()!.wanted);
	}

	/** Whether each point has its props, or has moved on since a poll, so that there is no waiting for it. */
	isSettled(poll: number): boolean {
		const hasMoved = ({ movedAt }: Watcher): boolean => movedAt > poll;
		return (
			this.watchers.every((watcher) => !this.needsTurn(watcher) || hasMoved(watcher)) &&
			(this.unwanted.isEmpty() || this.watchers.some(hasMoved))
		);
	}

	/** Shows one patch for the next point, after taking the unwanted away so that the parts never pass their limit. False if there was nothing to do. */
	step(pace: Pace): boolean {
		const { watchers } = this;
		let watcher: Watcher | undefined;
		for (const _ of $range(1, watchers.size())) {
			this.turn = (this.turn + 1) % watchers.size();
			if (!this.needsTurn(watchers[this.turn])) continue;
			watcher = watchers[this.turn];
			break;
		}
		if (!watcher) return this.hideUnwanted(pace);
		if (watcher.isDirty) this.survey(watcher, pace);
		this.hideUnwanted(pace);
		while (watcher.wanted[watcher.cursor]?.isShown) watcher.cursor += 1;
		const entry = watcher.wanted[watcher.cursor] as Entry | undefined;
		if (entry) {
			entry.isShown = true;
			this.placer.show(entry.patch, pace);
		}
		return true;
	}

	private needsTurn({ isDirty, wanted, cursor }: Watcher): boolean {
		return isDirty || cursor < wanted.size();
	}

	private survey(watcher: Watcher, pace: Pace): void {
		const { coordinates } = this.land;
		const { tier, radius, parts: limit } = this.nearness;
		const { x, z } = watcher;
		const near: { patch: Patch; distance: number; key: number }[] = [];
		this.placer.forEachPatch(
			tier,
			grow(coordinates.cellsOf({ x, z, radius }), this.placer.sides[tier]),
			(patch) => {
				const key = keyOf(patch.cells.x0, patch.cells.z0);
				const { x0, z0, x1, z1 } = coordinates.studsOf(patch.cells);
				const gap = math.sqrt((math.clamp(x, x0, x1) - x) ** 2 + (math.clamp(z, z0, z1) - z) ** 2);
				const distance = gap - (this.entries.get(key)?.isShown ? SLACK * this.width : 0);
				if (distance <= radius && this.isDrawn(patch.cells)) near.push({ patch, distance, key });
			},
		);
		const wanted: Entry[] = [];
		let total = 0;
		for (const { patch, key } of near.sort((a, b) => a.distance < b.distance)) {
			const entry = this.entries.get(key) ?? {
				key,
				patch,
				parts: this.placer.countParts(patch, pace),
				watchers: 0,
				isShown: false,
			};
			total += entry.parts;
			if (total > limit) break;
			entry.watchers += 1;
			this.entries.set(key, entry);
			this.unwanted.delete(entry);
			wanted.push(entry);
		}
		this.letGo(watcher.wanted);
		[watcher.wanted, watcher.cursor, watcher.isDirty] = [wanted, 0, false];
	}

	private letGo(wanted: Entry[]): void {
		for (const entry of wanted) {
			entry.watchers -= 1;
			if (entry.watchers === 0) this.unwanted.add(entry);
		}
	}

	private hideUnwanted(pace: Pace): boolean {
		const hadAny = !this.unwanted.isEmpty();
		for (const entry of this.unwanted) {
			this.hide(entry, pace);
			this.entries.delete(entry.key);
		}
		this.unwanted.clear();
		return hadAny;
	}

	private hide(entry: Entry, pace: Pace): void {
		if (entry.isShown) this.placer.hide(entry.patch, pace);
		entry.isShown = false;
	}
}
