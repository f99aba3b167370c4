// Judges the villages and roads of a finite mainland, through the public queries alone.
import type { Feature, World } from "../../../skerry";
import { flat, steepestOf, withQueries } from "./Drawn";

const PIXELS = 400;
/** Studs from a site's middle within which a road ends at its green. */
const GREEN = 34;

/** For each site, a number that those of one landmass share. */
function landmassesOf(world: World, sites: Feature[], width: number): number[] {
	const { heights, water } = world.overview({ x: width / 2, z: width / 2, radius: width / 2 }, PIXELS);
	const marks = new Map<number, number>();
	const isLand = (pixel: number) =>
		math.max(buffer.readf32(heights, 4 * pixel), buffer.readf32(water, 4 * pixel)) > 0;
	return sites.map(({ position }, index) => {
		const start = math.floor((position.Z * PIXELS) / width) * PIXELS + math.floor((position.X * PIXELS) / width);
		const open = marks.has(start) ? [] : [start];
		if (!marks.has(start)) marks.set(start, index);
		for (let pixel = open.pop(); pixel !== undefined; pixel = open.pop()) {
			for (const other of [pixel - 1, pixel + 1, pixel - PIXELS, pixel + PIXELS]) {
				if (other < 0 || other >= PIXELS ** 2 || marks.has(other) || !isLand(other)) continue;
				marks.set(other, index);
				open.push(other);
			}
		}
		return marks.get(start)!;
	});
}

/** How many sites it has, how many of them are in the largest network of their landmass, and how many loops the roads make. */
export function judgeNetwork(world: World) {
	const width = (world.recipe.size as number) * world.recipe.cellSize;
	const area = { x: width / 2, z: width / 2, radius: width / 2 };
	const sites = world.findFeatures(area, "site");
	// Roads may also meet at a green that is too cramped for houses.
	const greens = sites.map(({ position }) => position);
	const groups = sites.map((_, index) => index);
	const greenAt = (tip: Vector3) => {
		const index = greens.findIndex(
			(green, other) => flat(green.sub(tip)).Magnitude < (other < sites.size() ? GREEN : 2 * GREEN),
		);
		return index >= 0 ? index : groups.push(greens.push(tip) - 1) - 1;
	};
	let loops = 0;
	for (const { path, radius } of world.findFeatures(area, "road")) {
		// Lanes are narrower.
		if (radius! < 6) continue;
		const [from, to] = [path![0], path![path!.size() - 1]].map((tip) => groups[greenAt(tip)]);
		if (from === to) loops += 1;
		groups.forEach((group, index) => (groups[index] = group === from ? to : group));
	}
	const landmasses = landmassesOf(world, sites, width);
	const largest = new Map<number, number>();
	landmasses.forEach((landmass, index) => {
		const size = landmasses.filter((other, site) => other === landmass && groups[site] === groups[index]).size();
		largest.set(landmass, math.max(largest.get(landmass) ?? 0, size));
	});
	return { sites: sites.size(), joined: [...largest].reduce((sum, [, size]) => sum + size, 0), loops };
}

/** Of a world that is generated whole: the degrees of each road's and lane's steepest stretch, and the plots that are wet or lack a house. */
export function judgeStreets(world: World) {
	const bridges = world.features("bridge");
	return withQueries(world, (map) => {
		let spoilt = 0;
		for (const { plots } of world.features("site")) {
			for (const { X, Z } of plots!)
				if (map.waterAt(X, Z) !== undefined || world.props({ x: X, z: Z, radius: 0.1 }).isEmpty()) spoilt += 1;
		}
		return { spoilt, slopes: world.features("road").map((road) => steepestOf(map, road, bridges)) };
	});
}

/** The plots of a site, and the streets that have a house beside them. */
export function measureTown(world: World, name: string, x: number, z: number) {
	const area = { x, z, radius: 3000 };
	const plots = world.findFeatures({ ...area, radius: 200 }, "site").find((site) => site.name === name)?.plots ?? [];
	const isLined = ({ path }: Feature) =>
		plots.some((plot) =>
			path!.some((point) => flat(plot.Position.add(plot.LookVector.mul(20)).sub(point)).Magnitude < 5),
		);
	return { plots: plots.size(), streets: world.findFeatures(area, "road").filter(isLined).size() };
}
