// Seeded mixes of every preset's options, guides and structures, out to the ends of their ranges and the map's edges.
import { describePreset, presets, type Guide, type Option, type Recipe, type StructureRule } from "../../skerry";
import { prepareModel } from "../../skerry/api/CreateWorld";
import { forEachChunk } from "../../skerry/core/Chunk";
import { keysOf } from "../../skerry/core/Names";
import { cellRect, intersect } from "../../skerry/core/Rect";
import { FeatureModels } from "../../skerry/engine/FeatureModels";
import { findFolders } from "../../skerry/engine/Folders";
import { createRng, type Rng } from "../../skerry/noise/Rng";
import { GUIDE_KINDS, type GuideKind } from "../../skerry/recipe/Guides";
import { SITINGS } from "../../skerry/recipe/Structures";
import { ownCells } from "../../skerry/stages/shared/Region";
import { hillsImage } from "../../skerry/testing/Images";
import { listFeatures } from "../../skerry/world/Features";
import { createPropFinder } from "../../skerry/world/props/Props";
import { atLeast, atMost, type Finding } from "./Findings";

export interface Mix {
	readonly preset: string;
	readonly options: Record<string, unknown>;
}

interface Outcome {
	/** Set if it was refused with a message of ours. */
	readonly refusal?: string;
	/** Set if it went wrong in any other way. */
	readonly fault?: string;
	/** Seconds: the most between two calls of `pace`, and in which stage. */
	readonly longestStep: number;
	readonly slowest: string;
}

/** Small maps are quick, and have the most edge. */
const SIZES = [4, 4, 5, 7, 12, 16, 24, 31, 32, 33, 48, 64, 64, 96];
const GUIDE_COUNTS = [0, 1, 1, 2, 2, 3, 4, 6, 12];
const PRESETS = [...keysOf(presets), "highlands", "highlands", "fjords", "canyon", "heightmap", "mainland"];

const pick = <T extends defined>(rng: Rng, list: readonly T[]): T => list[math.floor(rng(0, list.size()))];

/** Half of all draws are one of the ends, and of the rest many lie near the lower. */
function drawNumber(rng: Rng, min: number, max: number): number {
	return math.lerp(min, max, pick(rng, [0, 1, rng(0, 1), rng(0, 1) ** 4]));
}

function drawValue(rng: Rng, option: Option): unknown {
	if (option.type === "boolean") return rng(0, 1) < 0.5;
	if (option.type === "choice") return pick<string | number>(rng, option.choices);
	if (option.type !== "number") return option.type === "seed" ? math.floor(rng(0, 100_000)) : undefined;
	const value = drawNumber(rng, option.min, option.max);
	return option.step !== undefined ? math.round(value / option.step) * option.step : value;
}

function drawGuide(rng: Rng, preset: string, width: number, biomes: string[]): Guide {
	const { kind, fields, optional = [] } = pick(rng, describePreset(preset).guides);
	const along = (): number => width * pick(rng, [0, 1, rng(0, 1), rng(0, 1), rng(0, 1), rng(0.3, 0.7)]);
	const guide: Record<string, unknown> = { kind };
	if (fields.isEmpty()) {
		const path = table.create(pick(rng, [2, 2, 3, 5, 32]), 0).map(() => [along(), along()]);
		guide.path = rng(0, 1) < 0.1 ? path.map(() => path[0]) : path;
	}
	for (const field of fields) {
		if (optional.includes(field.name) && rng(0, 1) < 0.5) continue;
		const isPlace = field.name === "x" || field.name === "z";
		const names = field.name === "biome" ? biomes : ["desert", "mountains", "marsh", "fjords", "volcanic"];
		guide[field.name] = isPlace ? along() : field.type === "text" ? pick(rng, names) : drawValue(rng, field);
	}
	for (const field of preset === "mainland" ? (GUIDE_KINDS[kind as GuideKind].onMainland ?? []) : [])
		if (rng(0, 1) < 0.5)
			guide[field.name] = field.type === "text" ? pick(rng, ["asphalt", "Ice", "road"]) : drawValue(rng, field);
	return guide as unknown as Guide;
}

/** `road` names a guide that it may stand along. */
function drawRule(rng: Rng, name: string, width: number, road?: string): StructureRule {
	const place = (): [number, number] => [width * pick(rng, [0, 1, rng(0, 1), 0.5]), width * rng(0, 1)];
	const how = pick(rng, road !== undefined ? ["at", "count", "density", "along"] : ["at", "count", "density"]);
	const on = how === "along" ? "flat" : pick(rng, SITINGS);
	const side = (): number => drawNumber(rng, 1, on === "cave" || on === "plot" ? 24 : 400);
	return {
		name,
		on,
		size: [side(), side()],
		at: how === "at" ? place() : undefined,
		count: how === "count" ? pick(rng, [0, 1, 5]) : undefined,
		from: how === "count" ? { at: place(), range: [0, drawNumber(rng, 0, 2000)] } : undefined,
		density: how === "density" ? drawNumber(rng, 0.001, 25) : undefined,
		along: how === "along" ? { road: road!, every: 500, offset: pick(rng, [0, -250, 500]) } : undefined,
		spacing: rng(0, 1) < 0.3 ? drawNumber(rng, 0, 500) : undefined,
		trail: on !== "cave" && rng(0, 1) < 0.5,
	};
}

function recipeOf({ preset, options }: Mix): Recipe {
	return presets[preset as "highlands"](options);
}

export function drawMix(seed: number, guideCount?: number, given?: Mix): Mix {
	const rng = createRng(seed);
	const preset = given?.preset ?? pick(rng, PRESETS);
	const { options: declared, guides } = describePreset(preset);
	const options: Mix["options"] = {};
	for (const option of given ? [] : declared)
		if (option.type === "seed" || rng(0, 1) < 0.4) options[option.name] = drawValue(rng, option);
	const canBeEndless = declared.some((option) => option.type === "number" && option.word === "endless");
	options.size = canBeEndless && rng(0, 1) < 0.05 ? "endless" : pick(rng, SIZES);
	if (preset === "mainland") {
		options.cellSize = math.max((options.cellSize as number | undefined) ?? 5, 3);
		options.size = pick<number | string>(rng, [
			"endless",
			2100,
			...[500, 500, 600, 900].map((studs) => math.ceil(studs / (options.cellSize as number))),
		]);
	}
	for (const [name, value] of pairs(given?.options ?? {})) options[name] = value;
	if (!guides.isEmpty()) {
		const width =
			(options.size === "endless" ? 1400 : (options.size as number)) *
			((options.cellSize as number | undefined) ?? 5);
		const biomes = recipeOf({ preset, options: {} }).biomes.map(({ name }) => name);
		const count = guideCount ?? pick(rng, GUIDE_COUNTS);
		const drawn = table.create(count, 0).map(() => drawGuide(rng, preset, width, biomes));
		const road = drawn.find(({ kind }) => kind === "road");
		if (road) road.name = "Line";
		options.guides = drawn;
		const rules = given ? 0 : pick(rng, [0, 0, 1, 3]);
		options.structures = table
			.create(rules, 0)
			.map((_, index) => drawRule(rng, `rule ${index}`, width, road?.name));
	}
	return { preset, options };
}

/** Grows a mix, with its features and some of its props. */
export function growMix(mix: Mix): Outcome {
	let [last, restedAt, longestStep] = [os.clock(), os.clock(), 0];
	let [stage, slowest] = ["", ""];
	function pace(): void {
		if (os.clock() - last > longestStep) [longestStep, slowest] = [os.clock() - last, stage];
		if (os.clock() - restedAt > 1) {
			task.wait();
			restedAt = os.clock();
		}
		last = os.clock();
	}
	function grow(): void {
		const model = prepareModel(recipeOf(mix), { stages: {}, images: { heightmap: hillsImage(1, 33) } });
		model.warnings.add = () => {};
		last = os.clock();
		model.regions.hold(cellRect(0, 0), { pace, report: (_, label) => (stage = label) });
		pace();
		const region = model.ground.regionAt(0, 0)!;
		const { height } = region;
		for (const at of $range(0, buffer.len(height) - 4, 4))
			assert(math.isfinite(buffer.readf32(height, at)), "a height is not finite");
		for (const { id, position, path = [] } of listFeatures(model, () => true))
			for (const { x, y, z } of [position, ...path]) assert(math.isfinite(x + y + z), `${id} is nowhere`);
		const models = new FeatureModels(model, findFolders());
		forEachChunk(intersect(ownCells(region), model.coordinates.extent), (_x, _z, cells) =>
			models.update(cells, () => {}),
		);
		createPropFinder(model)({ x0: 0, z0: 0, x1: 4, z1: 4 });
	}
	task.wait();
	let fault: string | undefined;
	const [ok, problem] = xpcall(grow, (thrown) => {
		// Luau's own errors, and failed assertions, start with a script and a line.
		if (tostring(thrown).match("%w:%d+: ")[0] !== undefined) fault = debug.traceback(tostring(thrown), 2);
		return tostring(thrown);
	});
	return { refusal: ok || fault !== undefined ? undefined : (problem as string), fault, longestStep, slowest };
}

/** What went wrong with each of some seeds' mixes, and how many gave a world. */
export function tryMixes(first: number, last: number): { faults: string[]; worlds: number } {
	const faults: string[] = [];
	let worlds = 0;
	for (const seed of $range(first, last)) {
		const mix = drawMix(seed);
		const { fault, refusal } = growMix(mix);
		if (fault !== undefined) faults.push(`Mix ${seed}, of ${mix.preset}: ${fault}`);
		else if (refusal === undefined) worlds += 1;
	}
	return { faults, worlds };
}

/** Twenty mixes for each seed that the other surveys take. */
export function surveyMixes(count: number): Finding[] {
	const { faults, worlds } = tryMixes(1, 20 * count);
	for (const fault of faults) warn(fault);
	const findings = [
		atMost(`mixes of ${20 * count} that crash`, faults.size(), 0),
		atLeast("share that give a world", worlds / (20 * count), 0.8),
	];
	for (const preset of ["highlands", "fjords", "canyon", "heightmap"]) {
		// The least of three runs, as the collector and the machine add long steps of their own.
		const longestWith = (guides: number, seed: number): number => {
			const mix = drawMix(seed, guides, { preset, options: { size: 64 } });
			const outcomes = [0, 1, 2].map(() => growMix(mix)).sort((a, b) => a.longestStep < b.longestStep);
			return outcomes[0].longestStep;
		};
		// Both sides have 256 guides in all, so both meet the most awkward single guides.
		const few = math.max(...table.create(16, 0).map((_, seed) => longestWith(16, seed)));
		findings.push(
			atMost(
				`${preset}: longest step, 128 guides over 16`,
				math.max(longestWith(128, 1), longestWith(128, 2)) / few,
				2,
			),
		);
	}
	return findings;
}
