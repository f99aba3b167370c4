//!native
//!optimize 2
// Finds a way to walk between two places, on the ground as it is now.
import type { Work } from "../core/Pace";
import { cellRect, contains, grow } from "../core/Rect";
import { Corridor } from "../grid/Corridor";
import { distanceBetween, distanceToSegment, type CurvePoint } from "../grid/Curves";
import { lerp } from "../grid/Field";
import type { Point3 } from "../grid/Volume";
import { PAVED, PLOT } from "../stages/shared/LandUse";
import type { Region } from "../stages/shared/Region";
import { featuresOf, type PlacedFeature } from "./Features";
import { indexIn } from "./Ground";
import { blendedHeight } from "./volumes/Shafts";
import type { WorldModel } from "./WorldModel";

/** Cells between the two places. */
export const LONGEST_ROUTE = 1024;
/** The most nodes from one to the other. */
const MOST_NODES = 260;
/** Studs from a cell within which a bridge that passes over it may have its middle. */
const BRIDGE_REACH = 260;
/** Rise over run of the steepest hillside that a way runs along, unless it may climb more steeply than that. */
const STEEPEST_SIDE = 0.85;
/** The cost of a stud of road, and of one through a building's pad, in studs of open ground. */
const [ROAD_COST, PAD_COST] = [0.7, 12];

/** Reads the ground, and holds each region that it has read until `release`. */
class Footing {
	private readonly releases: (() => void)[] = [];
	private readonly bridges = new Map<Region, PlacedFeature[]>();

	constructor(
		private readonly model: WorldModel,
		private readonly work: Work,
		private readonly steepest: number,
	) {}

	/** The height that one would stand at, and the cost of a stud there, which is infinite where nobody can. */
	at(x: number, z: number): LuaTuple<[number, number]> {
		const { model } = this;
		const { coordinates, ground } = model;
		const { origin } = coordinates;
		const [cellX, cellZ] = coordinates.cellAt(x, z);
		if (!contains(coordinates.extent, cellX, cellZ)) return $tuple(0, math.huge);
		const region = this.regionAt(cellX, cellZ);
		const use = region.landUse ? buffer.readu8(region.landUse, indexIn(region, cellX, cellZ)) : 0;
		const y = origin.y + blendedHeight(model, region, x - origin.x, z - origin.z);
		const deck = use > 0 ? this.deckAt(cellX, cellZ, x, z) : undefined;
		if (deck !== undefined && deck > y) return $tuple(deck, ROAD_COST);
		const isWet = ground.height(region, cellX, cellZ) < ground.waterLevel(region, cellX, cellZ);
		if (use < PAVED && ground.gradient(region, cellX, cellZ) > this.steepest) return $tuple(y, math.huge);
		return $tuple(y, isWet ? math.huge : use >= PAVED ? ROAD_COST : use === PLOT ? PAD_COST : 1);
	}

	release(): void {
		for (const release of this.releases) release();
	}

	private regionAt(x: number, z: number): Region {
		const { ground, regions } = this.model;
		const known = ground.regionAt(x, z);
		if (known && this.bridges.has(known)) return known;
		this.releases.push(regions.hold(cellRect(x, z), this.work));
		const region = ground.regionAt(x, z)!;
		this.bridges.set(
			region,
			featuresOf(this.model, region, ({ kind }) => kind === "bridge"),
		);
		return region;
	}

	private deckAt(cellX: number, cellZ: number, x: number, z: number): number | undefined {
		const { coordinates, recipe } = this.model;
		const { x0, z0, x1, z1 } = grow(cellRect(cellX, cellZ), math.ceil(BRIDGE_REACH / recipe.cellSize));
		let last: Region | undefined;
		for (const row of [z0, cellZ, z1]) {
			for (const column of [x0, cellX, x1]) {
				const region = contains(coordinates.extent, column, row)
					? this.regionAt(column, row)
					: this.regionAt(cellX, cellZ);
				if (region === last) continue;
				last = region;
				for (const { path, radius } of this.bridges.get(region)!) {
					for (const index of $range(1, path!.size() - 1)) {
						const [from, to] = [path![index - 1], path![index]];
						if (distanceToSegment(x, z, from, to) > radius! - 1) continue;
						return lerp(
							from.y,
							to.y,
							math.min(distanceBetween(from, { x, z }) / distanceBetween(from, to), 1),
						);
					}
				}
			}
		}
		return undefined;
	}
}

function search(
	model: WorldModel,
	footing: Footing,
	ends: CurvePoint[],
	gradient: number,
	{ pace }: Work,
): Point3[] | undefined {
	const { cellSize } = model.recipe;
	const [from, to] = ends;
	const length = distanceBetween(from, to);
	if (ends.some(({ x, z }) => footing.at(x, z)[1] === math.huge)) return undefined;
	const corridor = new Corridor(
		from,
		to,
		math.max(1.5 * cellSize, length / MOST_NODES),
		math.max(0.5 * length, 60 * cellSize),
	);
	const stride = 0.8 * cellSize;
	const way = corridor.search(
		footing.at(from.x, from.z)[0],
		(start, _, goal, studs, height) => {
			const [startX, startZ] = corridor.placeOf(start);
			const [goalX, goalZ] = corridor.placeOf(goal);
			const steps = math.ceil(studs / stride);
			let cost = 0;
			for (const step of $range(1, steps)) {
				const [y, toll] = footing.at(lerp(startX, goalX, step / steps), lerp(startZ, goalZ, step / steps));
				const slope = math.abs(y - height) / (studs / steps);
				if (toll === math.huge || slope > gradient) return $tuple(math.huge, y);
				cost += (studs / steps) * (toll + 3 * slope * slope);
				height = y;
			}
			return $tuple(cost, height);
		},
		6,
		pace,
	);
	return (way?.size() === 1 ? ends : way)?.map(({ x, z }) => ({ x, y: footing.at(x, z)[0], z }));
}

/** World studs. `gradient` is the most rise over run. It generates the regions that it looks at. */
export function findRoute(
	model: WorldModel,
	from: CurvePoint,
	to: CurvePoint,
	gradient: number,
	work: Work,
): Point3[] | undefined {
	const footing = new Footing(model, work, math.max(gradient, STEEPEST_SIDE));
	const [ok, way] = pcall(search, model, footing, [from, to], gradient, work);
	footing.release();
	return ok ? way : error(way, 0);
}
