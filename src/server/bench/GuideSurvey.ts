// Judges each guide by its promise in the manual, through the public queries alone.
import { createWorld, presets, type Guide, type Sample, type World } from "../../skerry";
import { ISLAND_GUIDES } from "../../skerry/recipe/Guides";
import { sampleAll } from "../../skerry/testing/Cells";
import { hillsImage } from "../../skerry/testing/Images";
import { atLeast, atMost, type Finding } from "./Findings";
import { drawGuides } from "./GuideSets";
import { touches } from "./places/Drawn";
import { joinedSites } from "./RoadSurvey";

const PRESETS = ["highlands", "highlands", "fjords", "canyon", "heightmap"] as const;

function grow(preset: (typeof PRESETS)[number], seed: number, guides: Guide[]) {
	const images = preset === "heightmap" ? { heightmap: hillsImage(seed, 200) } : undefined;
	return createWorld(presets[preset]({ seed, guides }), { frameBudget: 200, images });
}

function samplesIn(world: World, x: number, z: number, radius: number) {
	const { cellSize } = world.recipe;
	const found: (Sample & { x: number; z: number })[] = [];
	for (const row of $range(math.ceil((z - radius) / cellSize), (z + radius) / cellSize)) {
		for (const column of $range(math.ceil((x - radius) / cellSize), (x + radius) / cellSize)) {
			const place = { x: column * cellSize, z: row * cellSize };
			const sample =
				(place.x - x) ** 2 + (place.z - z) ** 2 <= radius ** 2 ? world.sample(place.x, place.z) : undefined;
			if (sample) found.push({ ...sample, ...place });
		}
	}
	return found;
}

const topOf = (samples: ReturnType<typeof samplesIn>) =>
	samples.reduce((best, each) => (each.height > best.height ? each : best));
const shareOf = <T extends defined>(list: T[], test: (each: T) => boolean) => list.filter(test).size() / list.size();

export function keepsPromise(world: World, guide: Guide): boolean {
	if ("path" in guide) {
		const isOn = (sample: Sample) =>
			guide.kind === "river" ? sample.water === "river" || sample.water === "lake" : sample.surface === "road";
		// A highway may be on a viaduct there, or in a tunnel.
		const spans = [...world.features("bridge"), ...world.features("tunnel")].filter(
			({ surface }) => surface !== undefined,
		);
		const isSpanned = (x: number, z: number) =>
			guide.kind === "road" && spans.some((span) => touches(new Vector3(x, 0, z), span, 40));
		return guide.path.every(([x, z]) => samplesIn(world, x, z, 40).some(isOn) || isSpanned(x, z));
	}
	if (guide.kind === "cave")
		return world
			.features("cave")
			.some(({ position }) => new Vector2(position.X - guide.x, position.Z - guide.z).Magnitude <= 60);
	if (guide.kind === "landscape")
		return (
			shareOf(
				samplesIn(world, guide.x, guide.z, 0.3 * guide.radius),
				({ landscape }) => landscape === guide.landscape,
			) > 0.5
		);
	const { kind, x, z, radius, height } = guide;
	const here = world.sample(x, z)!;
	if (kind === "land") return here.water === undefined;
	if (kind === "lake") return here.water === "lake";
	if (kind === "biome" && here.water === undefined) return here.biome === guide.biome;
	if (kind === "biome") {
		// It may grow around a lake or across a river.
		const dry = samplesIn(world, x, z, 0.7 * radius).filter(({ water }) => water === undefined);
		return here.water !== "sea" && shareOf(dry, ({ biome }) => biome === guide.biome) > 0.5;
	}
	if (kind === "plain") {
		const dry = samplesIn(world, x, z, 0.6 * radius).filter(({ water }) => water === undefined);
		return here.water === undefined && shareOf(dry, ({ slope }) => slope <= 12) >= 0.7;
	}
	if (kind === "mountain") {
		const top = topOf(samplesIn(world, x, z, radius / 2));
		return (
			math.abs(top.height - height!) <= 0.1 * height! &&
			topOf(samplesIn(world, top.x, top.z, 10)).height <= top.height
		);
	}
	if (kind === "cliffs") {
		const { cellSize } = world.recipe;
		const shore = samplesIn(world, x, z, radius).filter(
			(each) =>
				each.height >= 0 && samplesIn(world, each.x, each.z, cellSize).some(({ water }) => water === "sea"),
		);
		return shareOf(shore, (each) => topOf(samplesIn(world, each.x, each.z, 25)).height >= 14) >= 0.5;
	}
	if (kind === "site" && world.recipe.landscapes) {
		const site = world.feature(guide.name!);
		return (
			site !== undefined &&
			site.plots!.size() >= 3 &&
			new Vector2(site.position.X - x, site.position.Z - z).Magnitude <= 140
		);
	}
	if (kind === "site") {
		const samples = samplesIn(world, x, z, radius);
		const isLevel = samples.every(
			(each) => each.water === undefined && math.abs(each.height - (height ?? here.height)) <= 0.5,
		);
		return isLevel && joinedSites(world).has(world.feature(guide.name!)!.id);
	}
	const { cells, neighbours, flood } = sampleAll(world);
	const width = (world.recipe.size as number) + 1;
	const start = math.round(z / world.recipe.cellSize) * width + math.round(x / world.recipe.cellSize);
	for (const cell of flood([start], (_, to) => to.water === "sea"))
		if (neighbours(cell).size() < 4) return cells[start].water === "sea";
	return false;
}

/** The median change of the land over three radii away, when a mountain is moved by its radius. */
export function farChange(preset: (typeof PRESETS)[number], seed: number) {
	const [x, z, radius] = [380 + 40 * (seed % 5), 420 + 50 * (seed % 3), 160];
	const [before, after] = [0, radius].map(
		(shift) => sampleAll(grow(preset, seed, [{ kind: "mountain", x: x + shift, z, radius, height: 240 }])).cells,
	);
	const changes: number[] = [];
	before.forEach(({ height }, cell) => {
		const isFar = (5 * (cell % 301) - x) ** 2 + (5 * cell.idiv(301) - z) ** 2 > (3 * radius) ** 2;
		if (isFar && height > 0) changes.push(math.abs(after[cell].height - height));
	});
	return changes.sort()[changes.size().idiv(2)];
}

/** Surveys twice `count` seeded sets of guides, on each of the presets that take them in turn. */
export function surveyGuides(count: number): Finding[] {
	let [all, kept, silent, furthest] = [0, 0, 0, 0];
	for (const seed of $range(1, 2 * count)) {
		const preset = PRESETS[seed % PRESETS.size()];
		const plain = grow(preset, seed, []);
		const { biomes, isInland = false } = plain.recipe;
		const heightAt = (x: number, z: number) => plain.sample(x, z)?.height ?? -1;
		const guides = drawGuides(seed, {
			width: 1500,
			kinds: ISLAND_GUIDES,
			biomes: biomes.map(({ name }) => name),
			isInland,
			heightAt,
		});
		const world = grow(preset, seed, guides);
		for (const guide of guides) {
			all += 1;
			if (keepsPromise(world, guide)) kept += 1;
			else if (!world.warnings.some((text) => text.find(`"${guide.name}"`, 1, true)[0] !== undefined)) {
				silent += 1;
				warn(`${preset}, seed ${seed}: no warning for ${guide.name}`);
			}
		}
		if (seed % 10 === 1 || seed % 10 === 7 || seed % 10 === 8)
			furthest = math.max(furthest, farChange(preset, seed));
	}
	return [
		atLeast(`Share of ${all} guides that keep their promise`, kept / all, 0.95),
		atMost("Guides that do not, with no warning", silent, 0),
		atMost("Most that a moved mountain changes far land", furthest, 2),
	];
}
