import type { GroundPoint, Site } from "../../../atlas/Items";
import { distanceBetween, pointBetween, respace, smoothCurve, type CurvePoint } from "../../../grid/Curves";
import { valueAt, type Field } from "../../../grid/Field";
import { ROAD_HALF_WIDTH, roadReach } from "../../shared/drawing/Roads";
import { onStreet } from "../../shared/drawing/Streets";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { apronOf } from "../sites/Streets";
import { spanWater, straightenDeck } from "./Bridges";
import { fitProfile, type ProfilePoint } from "./Profile";
import { Router, type Port } from "./Router";

/** The grades at which a road is planned, for one try after another. Each also shuns the places where earlier tries could not fit their heights. */
const GRADES = [0.19, 0.19, 0.16, 0.16, 0.12, 0.12];
/** Studs between a road's points. */
const POINT_SPACING = 4;
/** Rounds of smoothing, which turn the lattice's corners into bends. */
const SMOOTHING = 18;
/** No road branches within this many points of a bridge. */
const BRIDGE_APPROACH = 5;

/** Sites and roads that are joined to each other. */
export interface Group {
	readonly sites: Site[];
	readonly ports: GroupPort[];
}

export interface GroupPort extends Port {
	group?: Group;
}

export interface Connection {
	readonly points: ProfilePoint[];
	readonly to: GroupPort;
}

const plain = ({ x, y, z }: GroundPoint): GroundPoint => ({ x, y, z });

/** The roads of a region, as they are laid one by one. */
export class RoadNetwork {
	readonly groups: Group[] = [];
	private readonly points: ProfilePoint[] = [];
	private readonly router: Router;

	constructor(
		private readonly context: RawContext,
		private readonly toWater: Field,
	) {
		const { recipe, atlas } = context;
		this.router = new Router(context, toWater);
		for (const site of atlas.all("sites")) {
			const gates = [-1, 1].map((way) => ({
				...onStreet(recipe, site, way * (site.radius + apronOf(recipe) + this.router.side * recipe.cellSize)),
				heading: { x: way * site.along.x, z: way * site.along.z },
				lead: onStreet(recipe, site, way * site.radius),
			}));
			const group: Group = { sites: [site], ports: [] };
			this.groups.push(group);
			for (const gate of gates) this.addPort(group, gate);
		}
	}

	/** The ends of a site's street. */
	gatesOf(site: Site): GroupPort[] {
		const { ports } = this.groups.find(({ sites }) => sites.includes(site))!;
		return ports.filter(
			({ lead }) =>
				lead !== undefined &&
				math.abs(distanceBetween(lead, site.middle) * this.context.recipe.cellSize - site.radius) < 0.01,
		);
	}

	/** Lays a road from any of `starts` to any of `goals`, with its bridges, and joins their groups. */
	lay(starts: GroupPort[], goals: GroupPort[]): Connection | undefined {
		const { context } = this;
		const spacing = POINT_SPACING / context.recipe.cellSize;
		const shunned: CurvePoint[] = [];
		for (const grade of GRADES) {
			const route = this.router.find(starts, goals, grade, shunned);
			if (!route) return undefined;
			const { from, to, way } = route;
			const corners: CurvePoint[] = [from.lead ?? from, from, ...way, to, to.lead ?? to];
			const curve = respace(
				corners.map(({ x, z }) => ({ x, z })),
				spacing,
				pointBetween,
			);
			smoothCurve(curve, SMOOTHING);
			const { points, spans } = spanWater(context, respace(curve, spacing, pointBetween), this.toWater);
			const conflict = fitProfile(context, points, this.points);
			if (conflict) {
				shunned.push(conflict);
				continue;
			}

			const group = this.join(from.group, to.group);
			if (points.size() < 2) return { points: [], to: { ...to, group } };
			for (const span of spans) {
				straightenDeck(points, span);
				const path = span.map((index) => plain(points[index]));
				const middle = { ...pointBetween(path[0], path[1], 0.5), y: (path[0].y + path[1].y) / 2 };
				context.atlas.add("features", { kind: "bridge", ...middle, radius: ROAD_HALF_WIDTH, path });
			}
			this.addToAtlas(points);
			points.forEach((point, index) => {
				this.points.push(point);
				const isByBridge = spans.some(
					([first, last]) => index > first - BRIDGE_APPROACH && index < last + BRIDGE_APPROACH,
				);
				if (!isByBridge && index % 2 === 0) this.addPort(group, plain(point));
			});
			return { points, to: { ...to, group } };
		}
		return undefined;
	}

	private addToAtlas(points: ProfilePoint[]): void {
		const ground = heightField(this.context.region);
		this.context.atlas.add("roads", {
			points: points.map(({ x, y, z, isBridge }) => ({
				x,
				y,
				z,
				isBridge,
				reach: roadReach(this.context.recipe, math.abs(valueAt(ground, x, z) - y)),
			})),
		});
	}

	private addPort(group: Group, port: GroupPort): void {
		const isOnSite = this.context.atlas
			.all("sites")
			.some(
				(site) =>
					distanceBetween(site.middle, port) * this.context.recipe.cellSize <
					site.radius + 3 * apronOf(this.context.recipe),
			);
		if (port.lead || !isOnSite) group.ports.push({ ...port, group });
	}

	private join(first: Group | undefined, second: Group | undefined): Group {
		const group = first ?? second ?? { sites: [], ports: [] };
		if (!this.groups.includes(group)) this.groups.push(group);
		if (!second || second === group) return group;
		for (const site of second.sites) group.sites.push(site);
		for (const port of second.ports) {
			port.group = group;
			group.ports.push(port);
		}
		this.groups.remove(this.groups.indexOf(second));
		return group;
	}
}
