import { build, createWorld, presets, type Feature, type World } from "../../skerry";
import { modelOf } from "../../skerry/api/Arguments";
import { sampleAll } from "../../skerry/testing/Cells";
import { createPropFinder } from "../../skerry/world/props/Props";
import { atLeast, atMost, type Finding } from "./Findings";
import { flat, touches } from "./places/Drawn";

/** The ids of the sites from which roads and streets lead to the rest of their landmass: where its sites are split, those of the one largest group. */
export function joinedSites(world: World) {
	const sites = world.features("site");
	const ways = [...sites, ...world.features("road")];
	const meets = (a: Feature, b: Feature) =>
		[a.path![0], a.path![a.path!.size() - 1]].some((tip) => touches(tip, b, 6));
	const groups = ways.map((_, index) => index);
	ways.forEach((a, first) =>
		ways.forEach((b, second) => {
			const [from, to] = [groups[first], groups[second]];
			if (from !== to && meets(a, b))
				groups.forEach((group, index) => (groups[index] = group === from ? to : group));
		}),
	);
	const { flood } = sampleAll(world);
	const { cellSize, size } = world.recipe;
	const cellOf = ({ position }: Feature) =>
		math.round(position.Z / cellSize) * ((size as number) + 1) + math.round(position.X / cellSize);
	const sizeOf = (group: number) => sites.filter((_, index) => groups[index] === group).size();
	const joined = new Set<string>();
	sites.forEach((site, index) => {
		const rivals = sites.filter(
			(_, other) => groups[other] !== groups[index] && sizeOf(groups[other]) >= sizeOf(groups[index]),
		);
		const landmass = rivals.isEmpty() ? undefined : flood([cellOf(site)], (_, to) => to.water !== "sea");
		if (rivals.every((other) => !landmass!.has(cellOf(other)))) joined.add(site.id);
	});
	return joined;
}

/** The worst of a world's sites, plots and roads, as `smooth` draws them. */
export function measureRoads(world: World) {
	// Queries answer before anything is drawn.
	const map = build(world, { props: false, frameBudget: 0.1, parent: new Instance("Folder") });
	const land = modelOf(world);
	const props = createPropFinder(land)(land.coordinates.extent, "canopy")
		.filter(({ rule }) => rule.model !== "cottage" && rule.floor !== "cave")
		.map(({ x, z }) => new Vector3(x, 0, z));
	const [sites, bridges] = [world.features("site"), world.features("bridge")];
	let [unevenness, wet, steepest, blocked, plots] = [0, 0, 0, 0, math.huge];
	const heightAt = ({ X, Z }: Vector3) => {
		if (map.waterAt(X, Z) !== undefined) wet += 1;
		return map.heightAt(X, Z)!;
	};
	for (const site of sites) {
		const heights: number[] = [];
		for (const turn of $range(0, 79)) {
			const out = site.radius! * (turn < 40 ? 1 : turn / 40 - 1);
			heights.push(
				heightAt(site.position.add(new Vector3(math.cos(2.4 * turn), 0, math.sin(2.4 * turn)).mul(out))),
			);
		}
		for (const plot of site.plots!) {
			for (const corner of $range(0, 3))
				heights.push(heightAt(plot.mul(new Vector3(corner % 2 === 0 ? -12 : 12, 0, corner < 2 ? -12 : 12))));
			const facesStreet = touches(plot.Position.add(plot.LookVector.mul(22)), site, 0.1);
			if (
				!facesStreet ||
				props.some((prop) => flat(plot.Position).sub(prop).Magnitude < 17) ||
				world.features("road").some((road) => touches(plot.Position, road, 17))
			)
				blocked += 1;
		}
		plots = math.min(plots, site.plots!.size());
		unevenness = math.max(unevenness, math.max(...heights) - math.min(...heights));
	}
	for (const road of world.features("road")) {
		const path = road.path!;
		const heights = path.map((point) =>
			bridges.some((bridge) => touches(point, bridge, 0.5)) ? point.Y : heightAt(point),
		);
		for (const index of $range(1, path.size() - 1)) {
			const run = flat(path[index].sub(path[index - 1])).Magnitude;
			if (run > 2)
				steepest = math.max(steepest, math.deg(math.atan(math.abs(heights[index] - heights[index - 1]) / run)));
		}
		blocked += props
			.filter((prop) => flat(road.position).sub(prop).Magnitude < 2 * path.size() + 20 && touches(prop, road, 7))
			.size();
	}
	map.destroy();
	return {
		sites: sites.size(),
		stranded: sites.size() - joinedSites(world).size(),
		unevenness,
		wet,
		steepest,
		blocked,
		plots,
		bridges: bridges.size(),
	};
}

/** Surveys the sites and roads of highlands for seeds 1 to `count`, and of fjords and canyon for a fifth as many. */
export function surveyRoads(count: number): Finding[] {
	const recipes = table.create(count, 0).map((_, index) => presets.highlands({ seed: index + 1 }));
	for (const seed of $range(1, count / 5))
		recipes.push(presets.fjords({ seed, sites: "auto" }), presets.canyon({ seed, sites: "auto" }));
	const all = recipes.map((recipe) => measureRoads(createWorld(recipe, { frameBudget: 200 })));
	const most = (name: keyof (typeof all)[number]) => math.max(...all.map((each) => each[name]));
	return [
		atLeast(
			"Fewest sites in highlands",
			math.min(...all.map(({ sites }, index) => (index < count ? sites : math.huge))),
			2,
		),
		atLeast("Fewest plots in a site", math.min(...all.map(({ plots }) => plots)), 2),
		atMost("Studs from a site's lowest to its highest", most("unevenness"), 1),
		atMost("Most sites not joined to their landmass", most("stranded"), 0),
		atMost("Steepest road, in degrees", most("steepest"), 20),
		atMost("Most wet points of sites, plots and roads", most("wet"), 0),
		atMost("Most plots or stretches of road not clear", most("blocked"), 0),
	];
}
