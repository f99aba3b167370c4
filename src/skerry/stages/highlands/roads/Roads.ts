import type { GroundPoint } from "../../../atlas/Items";
import { allocate } from "../../../core/Buffers";
import { cellUnder, distanceBetween, type CurvePoint } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import type { Field } from "../../../grid/Field";
import { forEachPatch } from "../../../grid/Patches";
import { describeGuide, guidesOf, type PathGuide } from "../../../recipe/Guides";
import { declareStage } from "../../shared/Declaration";
import { raiseBanks } from "../../shared/drawing/Banks";
import { drawRoads, ROAD_HALF_WIDTH } from "../../shared/drawing/Roads";
import type { RawContext } from "../../shared/RawContext";
import { pointsOf } from "../../shared/Spots";
import { distanceToWater } from "../../shared/Waters";
import { apronOf } from "../sites/Streets";
import { RoadNetwork, type Group, type GroupPort } from "./Network";

/** Studs from a guide's point within which its road looks for dry ground to pass over. */
const LEEWAY = 30;

function addFeature({ atlas }: RawContext, points: GroundPoint[], name?: string): void {
	if (points.size() < 2) return;
	const path = points.map(({ x, y, z }) => ({ x, y, z }));
	atlas.add("features", { kind: "road", name, ...path[path.size().idiv(2)], radius: ROAD_HALF_WIDTH, path });
}

/** Where a road passes a guide's point: along the street if that is in a site, and otherwise on the driest ground near. */
function portsAt(
	{ recipe, region, atlas }: RawContext,
	network: RoadNetwork,
	point: CurvePoint,
	toWater: Field,
): GroupPort[] {
	const { cellSize } = recipe;
	const { width } = region;
	const site = atlas
		.all("sites")
		.find((each) => distanceBetween(each.middle, point) * cellSize < each.radius + apronOf(recipe) + 10);
	if (site) return network.gatesOf(site);
	let best = cellUnder(width, point);
	let bestScore = -math.huge;
	forEachInDisc(region, point.x, point.z, LEEWAY / cellSize, (cell, cells) => {
		const score = 2 * math.min(buffer.readf32(toWater.data, 4 * cell), 20 / cellSize) - cells;
		if (score > bestScore) [best, bestScore] = [cell, score];
	});
	return [{ x: best % width, y: buffer.readf32(region.height, 4 * best), z: best.idiv(width) }];
}

/** Lays a guide's road from each point to the next. It is one feature, unless a stretch cannot be laid. */
function followGuide(context: RawContext, network: RoadNetwork, guide: PathGuide, toWater: Field): void {
	const waypoints = pointsOf(context.recipe, guide);
	let path = new Array<GroundPoint>();
	let name = guide.name;
	let starts = portsAt(context, network, waypoints[0], toWater);
	for (const index of $range(1, waypoints.size() - 1)) {
		const goals = portsAt(context, network, waypoints[index], toWater);
		const road = network.lay(starts, goals);
		if (!road) {
			const [x, z] = guide.path[index];
			context.region.warnings.push(
				`${describeGuide(guide)} could not be honoured: water or cliffs leave no way to its point at ${x}, ${z}.`,
			);
			addFeature(context, path, name);
			[path, name, starts] = [[], path.isEmpty() ? name : undefined, goals];
			continue;
		}
		const { points, to } = road;
		for (const point of points) path.push(point);
		const behind = path[math.max(path.size() - 3, 0)] ?? to;
		const last = path[path.size() - 1] ?? to;
		starts = to.lead ? goals : [{ ...to, y: last.y, heading: { x: last.x - behind.x, z: last.z - behind.z } }];
	}
	addFeature(context, path, name);
}

/** Boruvka's algorithm: the smallest group is joined to whichever other is cheapest to reach, until none can be. */
function joinGroups(context: RawContext, network: RoadNetwork): void {
	const stranded = new Set<Group>();
	while (true) {
		const open = network.groups.filter((group) => !stranded.has(group) && !group.ports.isEmpty());
		if (open.size() < 2) return;
		const smallest = open.reduce((best, group) => (group.ports.size() < best.ports.size() ? group : best));
		const goals: GroupPort[] = [];
		for (const group of network.groups) if (group !== smallest) for (const port of group.ports) goals.push(port);
		// A search knows only the height that it starts at, so one from the other end may arrive where this could not.
		const road = network.lay(smallest.ports, goals) ?? network.lay(goals, smallest.ports);
		if (road) addFeature(context, road.points);
		else stranded.add(smallest);
	}
}

function warnOfStrandedSites({ recipe, region, pace }: RawContext, groups: Group[]): void {
	const { width, height, water } = region;
	const isLand = allocate(width * width, pace);
	for (const cell of $range(0, width * width - 1)) {
		if (math.max(buffer.readf32(height, 4 * cell), buffer.readf32(water, 4 * cell)) >= recipe.seaLevel)
			buffer.writeu8(isLand, cell, 1);
		if (cell % 8192 === 0) pace();
	}
	const byCell = new Map(groups.map((group) => [cellUnder(width, group.sites[0].middle), group]));
	forEachPatch(isLand, width, 0, pace, (cells) => {
		const here = cells.mapFiltered((cell) => byCell.get(cell));
		for (const { sites } of here.sort((a, b) => a.sites.size() > b.sites.size()).filter((_, index) => index > 0)) {
			for (const { guide, middle } of sites) {
				const site = guide
					? describeGuide(guide)
					: `The site at ${middle.x * recipe.cellSize}, ${middle.z * recipe.cellSize}`;
				region.warnings.push(
					`${site} has no road to the other sites of its land: cliffs or wide water are in the way.`,
				);
			}
		}
	});
}

/** Lays the guides' roads, and then as few more as join all the sites that can be. */
function layRoads(context: RawContext): void {
	const guides = guidesOf(context.recipe, "road");
	if (guides.isEmpty() && context.atlas.all("sites").size() < 2) return;
	const toWater = distanceToWater(context);
	const network = new RoadNetwork(context, toWater);
	for (const guide of guides) followGuide(context, network, guide, toWater);
	joinGroups(context, network);
	drawRoads(context);
	raiseBanks(context);
	const settled = network.groups.filter(({ sites }) => !sites.isEmpty());
	if (settled.size() > 1) warnOfStrandedSites(context, settled);
}

export const roads = declareStage({
	help: "Lays the guides' roads, and joins the sites with more, with bridges over water.",
	params: [],
	noises: [],
	reads: ["relief", "water", "ramps", "sites"],
	writes: ["roads"],
	reach: "map",
	run: layRoads,
});
