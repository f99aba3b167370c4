//!native
//!optimize 2
// One road guide of a mainland, point by point, with its viaducts and tunnels. Places are studs.
import { findName } from "../../core/Names";
import type { Pace } from "../../core/Pace";
import { distanceBetween, type CurvePoint } from "../../grid/Curves";
import { apronFor, reachOf } from "../../grid/Earthworks";
import { lerp } from "../../grid/Field";
import { PointIndex } from "../../grid/PointIndex";
import { createVolume } from "../../grid/Volume";
import { ROAD_DEFAULTS, roadWidthOf, type PathGuide } from "../../recipe/Guides";
import { TERRAIN_MATERIALS } from "../../recipe/Materials";
import { allSurfaces, tileSizeOf, type Recipe } from "../../recipe/Recipe";
import type { Cave, CellFeature, Road, RoadPoint, RoadStyle } from "../Items";
import { DRY } from "../places/Probe";
import { plainPoint } from "../places/WayFeatures";
import type { Landform } from "../planning/Landform";
import { roughHeight, type RiverFinder } from "../planning/RoughGround";
import { FAR } from "../planning/Segments";
import { HIGHWAY_SPACING } from "./Alignment";
import { DEEPEST_CUT, gradeLine, HIGHEST_FILL, LOWEST, type Station } from "./GradeLine";

export interface Highway extends Road {
	readonly guide: PathGuide;
	readonly style: RoadStyle;
	/** The road itself comes first, and then its bridges and tunnels. */
	readonly features: CellFeature[];
}

/** What a highway is laid over. */
export interface HighwayLand {
	readonly recipe: Recipe;
	readonly landform: Landform;
	readonly rank: number;
	readonly riverNear: RiverFinder;
	/** The points of the highways before it. */
	readonly earlier: PointIndex<RoadPoint>;
}

/** Points from one station of its grade line to the next. */
const STATION = 4;
/** Its heights are averaged this many times, over this many points to each side, which rounds its crests and dips. */
const [ROUNDS, ROUNDING] = [3, 7];
/** Studs from a tunnel's floor to the top of its vault. */
export const VAULT = 34;
/** Studs of rock over that under water, and the depths of that water. */
const ROCK = 12;
const [LAKE_DEPTH, RIVER_DEPTH] = [20, 14];
/** Stations to each side of a junction that are level with it, so that the rounding leaves its height alone. */
const JUNCTION = 2;
/** Studs. A kerb is wider than the steps of the paving's edge, which runs under it. */
export const KERB_WIDTH = 8;
/** Points of one bridge's Model. */
const DECK_POINTS = 16;

function surveyStation(
	{ landform, rank, riverNear }: HighwayLand,
	{ x, z }: CurvePoint,
	bed: number,
	clearance: number,
): Station {
	const form = landform(x, z, rank, true);
	const { height, level, inland, toRiver, toLake, pools } = form;
	const ground = roughHeight(form);
	const isLake = height < level + 1;
	const river = toRiver < FAR ? riverNear(x, z, bed + 36) : DRY;
	const isWet = isLake || ground < 1 || (river > DRY && riverNear(x, z, bed + 12) > DRY);
	// With no water to either side, a road may pass through the level of the valleys around it.
	const still = isLake || toLake < 70 || pools > 0 ? level : DRY;
	const floor = math.max(inland > 0 ? still : 0, river, 0) + (isWet ? clearance + 2 : clearance);
	const bottom = math.min(
		still > DRY ? still - LAKE_DEPTH : ground,
		river > DRY ? river - RIVER_DEPTH : ground,
		ground,
	);
	return { ground, isWet, floor, valley: level, roof: bottom - VAULT - ROCK };
}

/** A height for each point, between those of the stations. A mean of heights that keep to a grade keeps to it too. */
function smoothHeights(stations: number[], count: number): number[] {
	let heights = table.create(count, 0).map((_, index) => {
		const before = index.idiv(STATION);
		return lerp(stations[before], stations[before + 1] ?? stations[before], (index % STATION) / STATION);
	});
	for (const _ of $range(1, ROUNDS)) {
		const rough = heights;
		heights = rough.map((_, index) => {
			let sum = 0;
			for (const other of $range(index - ROUNDING, index + ROUNDING))
				sum += rough[math.clamp(other, 0, count - 1)];
			return sum / (2 * ROUNDING + 1);
		});
	}
	return heights;
}

/** Visits each run of true flags, with its first and last index. */
function forEachRun(flags: boolean[], visit: (first: number, last: number) => void): void {
	let first = 0;
	flags.forEach((flag, index) => {
		if (!flag) first = index + 1;
		else if (!flags[index + 1]) visit(first, index);
	});
}

/** Gives the runs of a flag that are shorter than `least` the other value, unless they are `needed`. */
function dropShortRuns(flags: boolean[], value: boolean, least: number, needed: (index: number) => boolean): void {
	forEachRun(
		flags.map((flag) => flag === value),
		(first, last) => {
			let isKept = last - first + 1 >= least || (!value && (first === 0 || last === flags.size() - 1));
			for (const index of $range(first, last)) isKept ||= needed(index);
			for (const index of $range(first, isKept ? -1 : last)) flags[index] = !value;
		},
	);
}

function listFeatures(guide: PathGuide, points: RoadPoint[], radius: number, surface: string): CellFeature[] {
	const pathOf = (first: number, last: number, every: number): RoadPoint[] => {
		const path: RoadPoint[] = [];
		for (const index of $range(first, last - 1, every)) path.push(points[index]);
		return [...path, points[last]];
	};
	const featureOf = (kind: string, line: RoadPoint[]): CellFeature => {
		const path = line.map(plainPoint);
		return { kind, ...path[path.size().idiv(2)], radius, surface, path };
	};
	const count = points.size();
	const features = [{ ...featureOf("road", pathOf(0, count - 1, 2)), name: guide.name } as CellFeature];
	forEachRun(
		points.map(({ isBridge }) => isBridge),
		(start, finish) => {
			// A deck rests on the ground at both ends.
			const [first, last] = [math.max(start - 2, 0), math.min(finish + 2, count - 1)];
			const decks = math.ceil((last - first) / DECK_POINTS);
			const jointAt = (deck: number): number => first + math.round(((last - first) * deck) / decks);
			for (const deck of $range(1, decks))
				features.push(featureOf("bridge", pathOf(jointAt(deck - 1), jointAt(deck), 2)));
		},
	);
	forEachRun(
		points.map(({ isTunnel = false }) => isTunnel),
		(first, last) => features.push(featureOf("tunnel", pathOf(first, last, 4))),
	);
	return features;
}

/** The radius of an open cutting that leaves some studs to each side clear in every style. Most room is taken by a tile of a brook over it, with that tile's bank. */
export function openRadiusFor(recipe: Recipe, studs: number): number {
	return studs + 2.9 * tileSizeOf(recipe) * recipe.cellSize;
}

/** The volume of the tunnel that starts at a point, if one does. */
export function tunnelFrom(recipe: Recipe, { points, style }: Highway, index: number): Cave | undefined {
	const last = math.min(index + 2, points.size() - 1);
	if (index % 2 !== 0 || index === last || !(points[index].isTunnel || points[last].isTunnel)) return undefined;
	const [from, to] = [plainPoint(points[index]), plainPoint(points[last])];
	const radius = 1.25 * style.halfWidth + 8;
	const volume = createVolume({
		kind: "tunnel",
		from,
		to,
		radius,
		height: VAULT,
		surface: style.surface,
		order: 0,
		openRadius: openRadiusFor(recipe, style.halfWidth),
	});
	return { volumes: [volume], floors: [], clearings: [] };
}

/** Gives a line its heights. Where it meets an earlier road, or itself, it is at the same height. */
export function buildHighway(guide: PathGuide, line: CurvePoint[], land: HighwayLand, pace: Pace): Highway {
	const { recipe, earlier } = land;
	const { maxGrade = ROAD_DEFAULTS.maxGrade, tunnels = ROAD_DEFAULTS.tunnels } = guide;
	const names = [...allSurfaces(recipe).map(({ name }) => name), ...TERRAIN_MATERIALS];
	const surface = findName(guide.surface ?? ROAD_DEFAULTS.surface, names) ?? names[0];
	const halfWidth = roadWidthOf(guide) / 2;
	const bed = halfWidth + apronFor(recipe.cellSize);
	const grade = maxGrade / 100;
	// Rounding a crest lowers it.
	const clearance = LOWEST - 1 + 48 * grade;
	const places = table
		.create(math.ceil((line.size() - 1) / STATION) + 1, 0)
		.map((_, index) => line[math.min(STATION * index, line.size() - 1)]);
	const stations = places.map((place) => {
		pace();
		const station = surveyStation(land, place, bed, clearance);
		station.pin = earlier.nearest(place.x, place.z, 2 * bed + 30)[0]?.y;
		return station;
	});
	const solve = (): number[] => gradeLine(stations, 0.99 * grade * STATION * HIGHWAY_SPACING, tunnels, pace);
	let heights = solve();
	const passed = new PointIndex<CurvePoint & { index: number }>(256);
	let meetsItself = false;
	places.forEach(({ x, z }, index) => {
		const behind = index - math.ceil((4 * bed + 100) / (STATION * HIGHWAY_SPACING));
		if (behind >= 0) passed.add({ ...places[behind], index: behind });
		const met = passed.nearest(x, z, 2 * bed + 10)[0]?.index;
		if (met === undefined) return;
		// Both passes are level where they meet.
		const level = stations[index].pin ?? stations[met].pin ?? heights[met];
		for (const offset of $range(-JUNCTION, JUNCTION))
			for (const pass of [index, met]) if (stations[pass + offset]) stations[pass + offset].pin ??= level;
		meetsItself = true;
	});
	if (meetsItself) heights = solve();

	const smooth = smoothHeights(heights, line.size());
	// The last step may be shorter than the others, and then climbs that much less.
	const [before, last] = [math.max(line.size() - 2, 0), line.size() - 1];
	const lastShare = math.min(distanceBetween(line[before], line[last]) / HIGHWAY_SPACING, 1);
	smooth[last] = lerp(smooth[before], smooth[last], lastShare);
	const yAt = (station: number): number => smooth[math.min(STATION * station, line.size() - 1)];
	const isUnderWater = (index: number): boolean => heights[index] < stations[index].floor;
	const isTunnel = stations.map(
		({ ground }, index) => tunnels && (ground - yAt(index) > DEEPEST_CUT || isUnderWater(index)),
	);
	dropShortRuns(isTunnel, false, 3, (index) => stations[index].ground - yAt(index) < VAULT);
	dropShortRuns(isTunnel, true, 4, isUnderWater);
	const isBridge = stations.map(
		({ ground, isWet }, index) => !isTunnel[index] && (isWet || yAt(index) - ground > HIGHEST_FILL + 1),
	);
	dropShortRuns(isBridge, false, 3, (index) => isTunnel[index] || stations[index].ground > yAt(index) + 8);
	dropShortRuns(isBridge, true, 2, (index) => stations[index].isWet);
	const points = line.map(({ x, z }, index): RoadPoint => {
		const station = math.round(index / STATION);
		const earthwork = math.abs(smooth[index] - stations[station].ground);
		const isOpen = isBridge[station] && smooth[index] > stations[station].ground;
		if (index % 512 === 0) pace();
		return {
			x,
			y: smooth[index],
			z,
			isBridge: isBridge[station],
			isTunnel: isTunnel[station] || undefined,
			reach: isTunnel[station] ? bed + 12 : reachOf(bed, 20, isOpen ? 0 : earthwork),
		};
	});
	// A dirt road has soft edges.
	const kerb = surface !== ROAD_DEFAULTS.surface ? KERB_WIDTH - 1 : undefined;
	const style = { halfWidth, bed, surface: names.indexOf(surface), kerb, isHighway: true };
	return { guide, points, style, features: listFeatures(guide, points, halfWidth, surface) };
}

/** A place where a highway meets an earlier one at another height, with neither passing clear over the other. */
export function findCollision({ points, style }: Highway, earlier: PointIndex<RoadPoint>): CurvePoint | undefined {
	return points.find((point) => {
		const [other] = earlier.nearest(point.x, point.z, style.halfWidth + HIGHWAY_SPACING);
		return other !== undefined && math.abs(other.y - point.y) > 3 + 0.3 * distanceBetween(point, other);
	});
}
