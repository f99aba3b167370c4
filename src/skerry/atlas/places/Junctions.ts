//!native
//!optimize 2
import type { CurvePoint } from "../../grid/Curves";
import { PointIndex } from "../../grid/PointIndex";
import type { Road, RoadPoint, RoadStyle } from "../Items";
import type { Probe } from "./Probe";

/** Studs from another way within which one is held to its height, and of room that it needs to pass under it. */
const JUNCTION = 18;
const HEADROOM = 22;

/** A way passes freely under a high viaduct. */
function isOverhead(probe: Probe, point: RoadPoint, x: number, z: number): boolean {
	return point.isBridge && point.y >= probe(x, z, 0)[0] + HEADROOM;
}

/** The ways that a new one may meet. */
export class Junctions {
	private readonly index = new PointIndex<CurvePoint & { point: RoadPoint; style: RoadStyle; way: number }>(64);
	private widest = 0;
	private ways = 0;

	add({ points, style }: Road): void {
		this.widest = math.max(this.widest, style!.halfWidth);
		for (const point of points)
			if (!point.isTunnel) this.index.add({ x: point.x, z: point.z, point, style: style!, way: this.ways });
		this.ways += 1;
	}

	/** Visits the points within `reach` of their ways' paving, and some more, each with half its way's width. */
	forEachNear(x: number, z: number, reach: number, visit: (point: RoadPoint, halfWidth: number) => void): void {
		this.index.forEachNear(x, z, reach + this.widest, ({ point, style }) => visit(point, style.halfWidth));
	}

	/** The nearest point that is within `reach` of its way's paving, and that gap. */
	nearest(x: number, z: number, reach: number): LuaTuple<[RoadPoint | undefined, number]> {
		let found: RoadPoint | undefined;
		let least = reach;
		this.index.forEachNear(x, z, reach + this.widest, ({ point, style }, distance) => {
			if (distance - style.halfWidth >= least) return;
			found = point;
			least = distance - style.halfWidth;
		});
		return $tuple(found, least);
	}

	/** Calls `pin` with the height of each way that one would meet at a place, and the studs that it has to get to that height. */
	pinsAt(probe: Probe, x: number, z: number, pin: (y: number, studs: number) => void): void {
		let nearest: Map<number, [RoadPoint, number]> | undefined;
		this.index.forEachNear(x, z, JUNCTION + this.widest, ({ point, style, way }, distance) => {
			const gap = distance - style.halfWidth;
			if (gap < (nearest?.get(way)?.[1] ?? JUNCTION)) (nearest ??= new Map()).set(way, [point, gap]);
		});
		nearest?.forEach(([point, gap]) => {
			if (!isOverhead(probe, point, x, z)) pin(point.y, math.max(gap - 3, 0));
		});
	}

	/** Whether a way within `reach` of another's paving would be in the way of a deck's rails, or have its own deck in the other's. */
	isAtDeck(probe: Probe, x: number, z: number, reach: number, isBridge: boolean): boolean {
		let isFound = false;
		this.index.forEachNear(x, z, reach + this.widest, ({ point, style }, distance) => {
			isFound ||=
				(isBridge || point.isBridge) && distance - style.halfWidth < reach && !isOverhead(probe, point, x, z);
		});
		return isFound;
	}
}
