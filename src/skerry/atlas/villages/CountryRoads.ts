//!native
//!optimize 2
// The roads between a mainland's villages. Two are joined unless a third lies between them, which leaves loops: a beta-skeleton,
// whose lens is a little thinner than that of the relative neighbourhood graph. Each road is planned alone, when it is first needed.
import { Cache } from "../../core/Cache";
import type { Pace } from "../../core/Pace";
import { contains, grow, overlaps, type Rect } from "../../core/Rect";
import { offsetFrom } from "../../grid/Boxes";
import {
	directionOf,
	distanceBetween,
	distanceToSegment,
	lengthOf,
	pointBetween,
	type CurvePoint,
} from "../../grid/Curves";
import { PointIndex } from "../../grid/PointIndex";
import type { Recipe } from "../../recipe/Recipe";
import type { Cave, Road } from "../Items";
import { CAVE_BERTH } from "../places/Country";
import { WIDEST_SIDE } from "../places/Earthworks";
import { boundsOf, squareAround } from "../places/Layout";
import { Junctions, planWay, styleOf, type Port, type WayKind, type WayLand } from "../places/Ways";
import type { Plan } from "../planning/Plan";
import { onMap } from "../planning/Scale";
import type { Anchor, Anchors } from "./Anchors";
import { findGreen, type Green } from "./Greens";

export interface CountryRoad extends Road {
	readonly bounds: Rect;
	readonly ends: [Anchor, Anchor];
}

/** Finds the caves and arches that may touch some studs. */
export type CaveFinder = (studs: Rect, pace: Pace) => Cave[];

/** Studs: the longest straight line between two villages that a road joins, however few they are. */
const LONGEST = 9000;
const LEAST_LONGEST = 5000;
/** Studs between the nodes that a road is searched for on, and to each side of that line within which it stays. */
const NODE_STUDS = 40;
const [LEAST_ROOM, MOST_ROOM] = [220, 520];
/** From 0.5, which would give the Gabriel graph, to 1, which would leave few loops. */
const LENS = 0.72;
/** Studs of sea past which there is no road. */
const WIDEST_STRAIT = 400;

const roomFor = (length: number): number => math.clamp(0.25 * length, LEAST_ROOM, MOST_ROOM);

export function countryKind(recipe: Recipe): WayKind {
	return {
		style: styleOf(recipe, 6, "road"),
		grade: 0.15,
		steepest: 0.27,
		deepest: 55,
		longestBridge: 480,
		slack: 16,
	};
}

/** Where a way leaves a green's ring for some place. */
export function portOf(green: Green, towards: CurvePoint): Port {
	const pose = { ...green, facing: directionOf(green, towards) };
	return { ...offsetFrom(pose, 0, green.ring + 22), y: green.y, lead: offsetFrom(pose, 0, green.ring) };
}

export class CountryRoads {
	private readonly longest: number;
	private readonly greens = new Cache<{ green?: Green | false }>(200, () => ({}));
	/** By the keys of two anchors. Planning yields, so each part is filled in when it is first needed. */
	private readonly links = new Cache<{ isWanted?: boolean }>(1500, () => ({}));
	private readonly roads = new Cache<{ road?: CountryRoad | false }>(80, () => ({}));

	constructor(
		private readonly recipe: Recipe,
		private readonly plan: Plan,
		private readonly anchors: Anchors,
		private readonly cavesIn: CaveFinder,
	) {
		this.longest = math.clamp(2.7 * anchors.side, LEAST_LONGEST, LONGEST);
	}

	greenOf(anchor: Anchor, pace: Pace): Green | undefined {
		const entry = this.greens.get(anchor.key, 0);
		if (entry.green === undefined) pace();
		entry.green ??= findGreen(this.plan, anchor, this.anchors.roomOf(anchor)) ?? false;
		return entry.green || undefined;
	}

	/** Those that may touch some studs, always in the same order. */
	near(studs: Rect, pace: Pace): CountryRoad[] {
		const { anchors, longest } = this;
		const found: CountryRoad[] = [];
		if (!this.plan.scale.roads) return found;
		const middle = { x: (studs.x0 + studs.x1) / 2, z: (studs.z0 + studs.z1) / 2 };
		const corner = lengthOf(studs.x1 - middle.x, studs.z1 - middle.z) + WIDEST_SIDE + 20;
		const mayTouch = (from: CurvePoint, to: CurvePoint, slack: number): boolean =>
			distanceToSegment(middle.x, middle.z, from, to) <
			corner + slack + 1.42 * roomFor(distanceBetween(from, to) + 2 * slack);
		// Of a road's two ends, the nearer is at most half its length away.
		const near = anchors.within(grow(studs, longest / 2 + 2 * MOST_ROOM + 200));
		const isNear = new Set(near.map(({ key }) => key));
		for (const own of near) {
			for (const other of this.neighboursOf(own)) {
				if (
					(isNear.has(other.key) && other.key < own.key) ||
					!mayTouch(own, other, math.max(own.leeway, other.leeway))
				)
					continue;
				const [from, to] = own.key < other.key ? [own, other] : [other, own];
				if (!(this.links.get(from.key, to.key).isWanted ??= this.isWanted(from, to))) continue;
				const [start, goal] = [this.greenOf(from, pace), this.greenOf(to, pace)];
				if (!start || !goal || !mayTouch(start, goal, 0)) continue;
				const entry = this.roads.get(from.key, to.key);
				const road = (entry.road ??= this.lay(start, goal, pace));
				if (road && overlaps(road.bounds, studs)) found.push(road);
			}
			pace();
		}
		return found.sort(({ ends: a }, { ends: b }) =>
			a[0].key !== b[0].key ? a[0].key < b[0].key : a[1].key < b[1].key,
		);
	}

	/** What a way has to heed in some studs: highways, greens, reserved pads and caves. */
	landIn(studs: Rect, pace: Pace): WayLand {
		const { scale, rough, highways, reservations } = this.plan;
		const junctions = new Junctions();
		for (const road of highways.roadsIn(studs)) junctions.add(road);
		const greens = this.anchors.within(grow(studs, 200)).mapFiltered((anchor) => this.greenOf(anchor, pace));
		const hollows = new PointIndex<CurvePoint>(128);
		for (const { volumes } of this.cavesIn(studs, pace)) for (const { from } of volumes) hollows.add(from);
		const inside = grow(onMap(scale, squareAround({ x: 0, z: 0 }, 1e6)), -30);
		return {
			probe: rough,
			tollAt: (x, z) => {
				if (!contains(inside, x, z)) return math.huge;
				for (const { x: padX, z: padZ, radius } of reservations)
					if (lengthOf(x - padX, z - padZ) < radius + 45) return math.huge;
				for (const green of greens) if (lengthOf(x - green.x, z - green.z) < green.ring + 18) return math.huge;
				return (hollows.nearest(x, z, CAVE_BERTH + 20)[0] ? 25 : 0) + (junctions.nearest(x, z, 50)[0] ? 3 : 0);
			},
			pinsAt: (x, z, pin) => junctions.pinsAt(rough, x, z, pin),
		};
	}

	/** The anchors that are near enough for a road. Where villages are many, those beyond a few squares always have one between. */
	private neighboursOf(anchor: Anchor): Anchor[] {
		const { anchors, longest } = this;
		const reachOf = (other: Anchor): number =>
			anchor.guide && other.guide ? longest : math.min(longest, 3.2 * anchors.side);
		return anchors
			.within(squareAround(anchor, anchor.guide ? longest : reachOf(anchor)))
			.filter((other) => other.key !== anchor.key && distanceBetween(anchor, other) <= reachOf(other));
	}

	private isOverLand(from: CurvePoint, to: CurvePoint): boolean {
		const length = distanceBetween(from, to);
		const steps = math.ceil(length / 150);
		let sea = 0;
		for (const step of $range(1, steps - 1)) {
			const { x, z } = pointBetween(from, to, step / steps);
			// A road goes round a shallow bay.
			sea = this.plan.geography(x, z).inland < -0.5 * roomFor(length) ? sea + length / steps : 0;
			if (sea > WIDEST_STRAIT) return false;
		}
		return true;
	}

	private isWanted(from: Anchor, to: Anchor): boolean {
		const radius = LENS * distanceBetween(from, to);
		const [first, second] = [pointBetween(from, to, LENS), pointBetween(to, from, LENS)];
		const isBetween = (third: Anchor): boolean =>
			third.key !== from.key &&
			third.key !== to.key &&
			distanceBetween(third, first) < radius &&
			distanceBetween(third, second) < radius &&
			this.isOverLand(from, third) &&
			this.isOverLand(third, to);
		return (
			!this.anchors.within(squareAround(pointBetween(from, to, 0.5), radius)).some(isBetween) &&
			this.isOverLand(from, to)
		);
	}

	private lay(start: Green, goal: Green, pace: Pace): CountryRoad | false {
		const length = distanceBetween(start, goal);
		const room = roomFor(length);
		const land = this.landIn(boundsOf([start, goal], room), pace);
		const search = { spacing: math.max(NODE_STUDS, length / 90), room: room - 60 };
		const road = planWay(countryKind(this.recipe), [portOf(start, goal), portOf(goal, start)], search, land, pace);
		const ends: [Anchor, Anchor] = [start.anchor, goal.anchor];
		return road !== undefined && { ...road, ends, bounds: boundsOf(road.points, road.style!.bed + WIDEST_SIDE) };
	}
}
