import { createWorld, presets, type World } from "../../skerry";
import { createRng } from "../../skerry/noise/Rng";
import { atLeast, atMost, type Finding } from "./Findings";
import { measureCountry, walkableShare } from "./mainland/Country";
import { judgeGuides, measureReach } from "./mainland/Guides";
import { climbs, countWater, emptyTally, endsDry, inspect, lengthOf } from "./mainland/Waters";

/** Studs from the origin within which the country is measured, and within which every river is followed. */
const COUNTRY = 20_000;
const RIVERS = 8000;
/** The regions of each seed in which water is counted, and as many again in its deserts. */
const REGIONS = 40;

function grow(options: Parameters<typeof presets.mainland>[0]): World {
	const world = createWorld(presets.mainland(options), { frameBudget: 200 });
	world.setFrameBudget(200);
	return world;
}

/** Some of a list, evenly spread over it. */
function someOf<T extends defined>(list: T[], count: number): T[] {
	return list.filter((_, index) => index % math.ceil(list.size() / count) === 0);
}

/** Faults that no seed may have. `effort` is about how many places of each kind are generated in each. */
export function surveyEndlessFaults(seeds: number, effort: number): Finding[] {
	const tally = emptyTally();
	let [climbing, dry] = [0, 0];
	for (const seed of $range(1, seeds)) {
		const world = grow({ seed });
		const area = { x: 0, z: 0, radius: math.min(RIVERS, 1000 * effort) };
		const rivers = world.findFeatures(area, "river");
		climbing += rivers.filter(climbs).size();
		for (const river of someOf(rivers, effort)) {
			if (endsDry(world, river)) {
				dry += 1;
				warn(`Seed ${seed}: ${river.id} ends on dry land`);
			}
			inspect(world, river.position, tally);
		}
		for (const kind of ["waterfall", "lake"] as const)
			for (const { position } of someOf(world.findFeatures(area, kind), effort / 2))
				inspect(world, position, tally);
	}
	return [
		atMost("Cells of water above a dry bank", tally.spilling, 0),
		atMost("Rivers that climb", climbing, 0),
		atMost("Rivers that end on dry land", dry, 0),
		atMost("Cells that differ at regions' borders", tally.steps, 0),
	];
}

export function surveyCountry(seeds: number): Finding[] {
	const [tally, desert] = [emptyTally(), emptyTally()];
	const [longest, widest]: number[][] = [[], []];
	let [varied, high, long, desertsByTundra] = [0, 0, 0, 0];
	for (const seed of $range(1, seeds)) {
		const world = grow({ seed });
		const country = measureCountry(world, COUNTRY);
		if (country.landscapes >= 6) varied += 1;
		if (country.summit >= 700) high += 1;
		if (country.range >= 5000) long += 1;
		desertsByTundra += country.desertsByTundra;
		const rivers = world.findFeatures({ x: 0, z: 0, radius: COUNTRY }, "river");
		longest.push(rivers.reduce((most, river) => math.max(most, lengthOf(river)), 0));
		widest.push(rivers.reduce((most, { radius }) => math.max(most, 2 * radius!), 0));
		const rng = createRng(seed);
		const anywhere = table
			.create(REGIONS, 0)
			.map(() => new Vector3(rng(-COUNTRY, COUNTRY), 0, rng(-COUNTRY, COUNTRY)));
		countWater(world, anywhere, tally);
		countWater(world, someOf(country.deserts, REGIONS), desert, "desert");
	}
	return [
		atLeast("The longest river, in the worst seed", math.min(...longest), 20_000),
		atLeast("The widest river, in the worst seed", math.min(...widest), 60),
		atLeast("Fresh water's share of land", tally.fresh / tally.land, 0.01),
		atMost("The same", tally.fresh / tally.land, 0.06),
		atMost("Its share of desert", desert.fresh / desert.land, 0.01),
		atMost("Cells of water above a dry bank, at random", tally.spilling + desert.spilling, 0),
		atLeast("Seeds with six landscapes", varied / seeds, 0.9),
		atLeast("Seeds with a summit of 700 studs", high / seeds, 0.9),
		atLeast("Seeds with a range 5,000 long", long / seeds, 0.9),
		atMost("Places where desert touches tundra", desertsByTundra, 0),
	];
}

export function surveyWalking(seeds: number, widths: number[]): Finding[] {
	return widths.map((width) => {
		const shares = table
			.create(seeds, 0)
			.map((_, index) => walkableShare(grow({ seed: index + 1, size: width / 5 })));
		return atLeast(`Least share in one walkable piece, ${width} studs`, math.min(...shares), 0.7);
	});
}

export function surveyMainlandGuides(sets: number, reaches: number): Finding[] {
	let [all, kept, silent, furthest, caves] = [0, 0, 0, 0, 0];
	for (const seed of $range(1, sets)) {
		const judged = judgeGuides(seed);
		all += judged.all;
		kept += judged.kept;
		silent += judged.silent.size();
		for (const name of judged.silent) warn(`Seed ${seed}: no warning for ${name}`);
	}
	for (const seed of $range(1, reaches)) {
		const reach = measureReach(seed);
		furthest = math.max(furthest, reach.share);
		caves += reach.caves;
		if (reach.share >= 0.005 || reach.caves > 0) warn(`Seed ${seed}: its ${reach.kind} reaches too far`);
	}
	return [
		atLeast(`Share of ${all} guides that keep their promise`, kept / all, 0.95),
		atMost("Guides that do not, with no warning", silent, 0),
		atMost("Most of the far land that a guide moves", furthest, 0.005),
		atMost("Far caves that a guide moves", caves, 0),
	];
}

/** Each mainland takes several seconds, so this surveys three in ten of `count` seeds. */
export function surveyMainland(count: number): Finding[] {
	const seeds = math.ceil(0.3 * count);
	return [
		...surveyEndlessFaults(seeds, 32),
		...surveyCountry(seeds),
		...surveyWalking(seeds, [3000, 8000]),
		...surveyMainlandGuides(count, seeds),
	];
}
