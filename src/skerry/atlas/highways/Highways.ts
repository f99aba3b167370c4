//!native
//!optimize 2
// All the road guides of a mainland, as the rest of its planning asks about them. Places are studs.
import type { Pace } from "../../core/Pace";
import { contains, grow, overlaps, type Rect } from "../../core/Rect";
import type { CurvePoint } from "../../grid/Curves";
import { sideRise, WIDEST_SIDE } from "../../grid/Earthworks";
import { PointIndex } from "../../grid/PointIndex";
import type { PathGuide } from "../../recipe/Guides";
import type { Road, RoadPoint } from "../Items";
import { boundsOf, createLayout, type Layout } from "../places/Layout";
import type { Probe } from "../places/Probe";
import { buildHighway, findCollision, tunnelFrom, type Highway, type HighwayLand } from "./Highway";
import { KERB_POINTS, kerbsFrom } from "./Kerbs";

/** Points of a highway that are looked up together. */
const STRETCH = 48;

export class Highways {
	readonly all: Highway[] = [];
	/** Why a guide has no highway. */
	readonly faults = new Map<PathGuide, string>();
	private readonly points = new PointIndex<RoadPoint>(160);
	/** For each highway, the studs that each stretch may change. */
	private readonly stretches: Rect[][] = [];
	/** The widest bed, which serves for them all where something keeps its distance. */
	private bed = 0;

	constructor(
		lines: [PathGuide, CurvePoint[] | string][],
		private readonly land: Omit<HighwayLand, "earlier">,
		pace: Pace,
	) {
		for (const [guide, line] of lines) {
			const highway = typeIs(line, "string")
				? undefined
				: buildHighway(guide, line, { ...land, earlier: this.points }, pace);
			const collision = highway && findCollision(highway, this.points);
			if (!highway) this.faults.set(guide, line as string);
			else if (collision)
				this.faults.set(
					guide,
					`its grade cannot bring it to the height of the road that it meets near ${math.round(collision.x)}, ${math.round(collision.z)}`,
				);
			else this.add(highway, pace);
		}
	}

	/** The nearest point within `reach` studs of a bed, and its studs from that bed. */
	nearest(x: number, z: number, reach: number): LuaTuple<[RoadPoint | undefined, number]> {
		const [point, distance] = this.points.nearest(x, z, reach + this.bed);
		return $tuple(point, distance - this.bed);
	}

	/** Whether something at a height, which needs `room` studs around it, would be in the way of one. */
	isInTheWay(x: number, y: number, z: number, room: number): boolean {
		const [point] = this.nearest(x, z, room);
		return point !== undefined && !(point.isTunnel && y > point.y + 110);
	}

	/** The same ground, with their cuttings and embankments. */
	over(probe: Probe): Probe {
		if (this.all.isEmpty()) return probe;
		return (x, z, reach) => {
			const [ground, water] = probe(x, z, reach);
			const [point, gap] = this.nearest(x, z, WIDEST_SIDE);
			if (!point || point.isTunnel) return $tuple(ground, water);
			const out = math.max(gap, 0);
			const filled = point.isBridge ? ground : math.max(ground, point.y - sideRise(out, false));
			return $tuple(math.min(filled, point.y + sideRise(out, true)), water);
		};
	}

	/** The parts of them that may touch some studs. */
	roadsIn(studs: Rect): Road[] {
		const roads: Road[] = [];
		this.forEachPart(studs, ({ points, style }, first, last) =>
			roads.push({ style, points: (points as RoadPoint[]).move(first, last, 0, []) }),
		);
		return roads;
	}

	/** With `isDrawn` false, it has only the features that games can find. */
	layoutIn(studs: Rect, isDrawn: boolean): Layout {
		const layout = { ...createLayout(), roads: isDrawn ? this.roadsIn(studs) : [] };
		if (isDrawn)
			this.forEachPart(studs, (highway, first, last) => {
				for (const index of $range(first, last)) {
					const tunnel = tunnelFrom(this.land.recipe, highway, index);
					if (tunnel) layout.tunnels.push(tunnel);
					if (highway.style.kerb === undefined || index % KERB_POINTS !== 0) continue;
					for (const kerbs of kerbsFrom(highway, index, this.points)) layout.features.push(kerbs);
				}
			});
		for (const { features } of this.all)
			for (const feature of features) if (contains(studs, feature.x, feature.z)) layout.features.push(feature);
		return layout;
	}

	private add(highway: Highway, pace: Pace): void {
		const points = highway.points as RoadPoint[];
		const stretches: Rect[] = [];
		for (const first of $range(0, points.size() - 1, STRETCH)) {
			const stretch = points.move(first, math.min(first + STRETCH, points.size()) - 1, 0, []);
			stretches.push(boundsOf(stretch, highway.style.bed + WIDEST_SIDE));
			for (const point of stretch) this.points.add(point);
			pace();
		}
		this.all.push(highway);
		this.stretches.push(stretches);
		this.bed = math.max(this.bed, highway.style.bed);
	}

	private forEachPart(studs: Rect, visit: (highway: Highway, first: number, last: number) => void): void {
		// With this margin, no part ends where its last point would show.
		const near = grow(studs, 40);
		this.all.forEach((highway, index) => {
			const stretches = this.stretches[index];
			let first = 0;
			stretches.forEach((bounds, stretch) => {
				if (!overlaps(bounds, near)) first = stretch + 1;
				else if (!stretches[stretch + 1] || !overlaps(stretches[stretch + 1], near))
					visit(highway, first * STRETCH, math.min((stretch + 1) * STRETCH, highway.points.size()) - 1);
			});
		});
	}
}
