import { presets } from "../../skerry";
import { atLeast, atMost, type Finding } from "./Findings";
import { grow } from "./places/Drawn";
import { drive, HIGHWAY, highwayRecipe } from "./places/Highway";
import { judgeNetwork, judgeStreets, measureTown } from "./places/Network";
import { forestRules, judgeStructures } from "./places/Structures";

const seedsUpTo = (count: number, first = 1) => table.create(count - first + 1, 0).map((_, index) => first + index);
const sumOf = <T extends defined>(list: T[], pick: (each: T) => number) =>
	list.reduce((sum, each) => sum + pick(each), 0);
const mostOf = <T extends defined>(list: T[], pick: (each: T) => number) =>
	list.reduce((most, each) => math.max(most, pick(each)), -math.huge);

/** A forest of 3,000 studs, in the sea for odd seeds and among mountains for even ones. */
export function surveyStructures(count: number, first = 1): Finding[] {
	const all = seedsUpTo(count, first).map((seed) => {
		const border = seed % 2 === 1 ? "sea" : "mountains";
		const judged = judgeStructures(
			grow(presets.mainland({ seed, size: 600, border, landscapes: ["forest"], structures: forestRules(3000) })),
		);
		for (const breach of judged.breaches) warn(`Seed ${seed}: ${breach}`);
		return judged;
	});
	return [
		atLeast(
			"Share of rules that get their count",
			1 - sumOf(all, ({ short }) => short) / sumOf(all, ({ rules }) => rules),
			0.95,
		),
		atMost(
			"Rules that do not, with no warning",
			sumOf(all, ({ silent }) => silent),
			0,
		),
		atMost("Share of camps that had to move", sumOf(all, ({ moved }) => moved) / all.size(), 0.05),
		atMost(
			"Structures that break their rule",
			sumOf(all, ({ breaches }) => breaches.size()),
			0,
		),
		atMost(
			"Studs from a pad's lowest to its highest",
			mostOf(all, ({ unevenness }) => unevenness),
			0.25,
		),
		atMost(
			"Wet points of pads",
			sumOf(all, ({ wet }) => wet),
			0,
		),
		atMost(
			"Steepest trail, in degrees",
			mostOf(all, ({ steepest }) => steepest),
			35,
		),
	];
}

export function surveyHighways(count: number, first = 1, length = 80_000): Finding[] {
	const all = seedsUpTo(count, first).map((seed) => {
		const world = grow(highwayRecipe(seed, length));
		const isLazy = world.sample(2000, 0) === undefined && world.along("Line", 500) !== undefined;
		const driven = drive(world);
		for (const fault of driven.faults) warn(`Seed ${seed}: ${fault}`);
		const wanted = math.floor(driven.length / HIGHWAY.every);
		const missed = world.warnings.filter((text) => text.find('"station"', 1, true)[0] !== undefined).size();
		return { ...driven, isLazy, wanted, missed };
	});
	return [
		atLeast("Shortest road", -mostOf(all, (each) => -each.length), length - 10),
		atLeast("Fewest landscapes along one", -mostOf(all, ({ landscapes }) => -landscapes.size()), 3),
		atMost(
			"Steepest grade, in percent",
			mostOf(all, ({ grade }) => grade),
			HIGHWAY.maxGrade,
		),
		atLeast("Tightest bend", -mostOf(all, ({ radius }) => -radius), HIGHWAY.turnRadius),
		atMost(
			"Gaps",
			sumOf(all, ({ gaps }) => gaps),
			0,
		),
		atMost(
			"Highest step",
			mostOf(all, ({ step }) => step),
			0.5,
		),
		atMost(
			"Points with water on them",
			sumOf(all, ({ wet }) => wet),
			0,
		),
		atMost(
			"Props that reach over it",
			sumOf(all, ({ props }) => props),
			0,
		),
		atMost(
			"Points with under 20 studs of headroom",
			sumOf(all, ({ low }) => low),
			0,
		),
		atMost("Roads whose start needed more generated", all.filter(({ isLazy }) => !isLazy).size(), 0),
		atLeast(
			"Share of stops that fit",
			1 - sumOf(all, ({ missed }) => missed) / sumOf(all, ({ wanted }) => wanted),
			0.95,
		),
	];
}

export function surveyVillages(count: number, first = 1, widths = [3000, 8000, 20_000]): Finding[] {
	const seeds = seedsUpTo(count, first);
	const slopes: number[] = [];
	let spoilt = 0;
	const networks = widths.map((width) => {
		const all = seeds.map((seed) => {
			const world = grow(presets.mainland({ seed, size: width / 5 }));
			const streets = width <= 8000 ? judgeStreets(world) : undefined;
			for (const slope of streets?.slopes ?? []) slopes.push(slope);
			spoilt += streets?.spoilt ?? 0;
			return judgeNetwork(world);
		});
		const sites = sumOf(all, (each) => each.sites);
		return {
			loops: sumOf(all, (each) => each.loops),
			finding: atLeast(
				`Share of ${sites} sites joined, ${width} studs`,
				sumOf(all, ({ joined }) => joined) / sites,
				0.95,
			),
		};
	});
	const towns = seeds.map((seed) => {
		const guide = { kind: "site", name: "Capital", x: 3000, z: 0, radius: 300, harbour: seed % 2 === 0 } as const;
		const world = grow(presets.mainland({ seed, guides: [guide] }));
		const town = measureTown(world, guide.name, guide.x, guide.z);
		if (town.plots < 60) warn(`Seed ${seed}: its town has ${town.plots} plots`);
		return town;
	});
	return [
		...networks.map(({ finding }) => finding),
		atLeast(
			"Loops of roads",
			sumOf(networks, ({ loops }) => loops),
			1,
		),
		atLeast(
			`Share of ${slopes.size()} roads that are dry and under 35 degrees`,
			slopes.filter((slope) => slope <= 35).size() / slopes.size(),
			0.99,
		),
		atMost("Plots that are wet or have no house", spoilt, 0),
		atLeast("Fewest plots in a site of radius 300", -mostOf(towns, ({ plots }) => -plots), 60),
		atLeast("Fewest streets with houses there", -mostOf(towns, ({ streets }) => -streets), 4),
	];
}

/** A highway takes a minute to drive, and a mainland of 20,000 studs a while to search, so those take a fifth of `count` seeds. */
export function surveyPlaces(count: number): Finding[] {
	const fewer = math.ceil(count / 5);
	return [...surveyStructures(count), ...surveyHighways(fewer), ...surveyVillages(fewer)];
}
