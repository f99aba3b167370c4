//!native
//!optimize 2
import type { CellFeature, FeatureKind, GroundPoint } from "../../atlas/Items";
import { prepareToPlan } from "../../atlas/planning/Plan";
import { onMap, scaleOf } from "../../atlas/planning/Scale";
import { Cache } from "../../core/Cache";
import type { Pace } from "../../core/Pace";
import { contains, grow, rectOf, scale as scaleRect, type Rect } from "../../core/Rect";
import { distanceBetween, type CurvePoint } from "../../grid/Curves";
import { guidesOf } from "../../recipe/Guides";
import type { MainlandParams } from "../../recipe/MainlandParams";
import { regionSideOf, type Recipe } from "../../recipe/Recipe";
import { plantGuidedBiomes } from "../shared/BiomePatches";
import type { Canvas } from "../shared/Canvas";
import { drawAtlas } from "../shared/drawing/DrawAtlas";
import type { Planner } from "../shared/Planner";
import { PLAIN_FEATURES } from "../shared/Promises";
import { Caves } from "./Caves";
import { Flora } from "./Flora";
import { layGround, type Drawable } from "./Ground";
import { honour } from "./Honouring";
import { Lattice } from "./Lattice";
import { findPeak, summitNear } from "./Peaks";
import { framed, RIVER_REACH, sketch } from "./Sketch";
import { listWaterFeatures } from "./WaterFeatures";

interface Prepared {
	readonly land: Drawable;
	readonly caves: Caves;
	readonly warnings: string[];
}

/** Studs outside a square within which a peak that was climbed to inside it may turn out to be. */
const PEAK_DRIFT = 100;

/** Fills each region's atlas from one plan, which it makes when it is first asked. */
export class MainlandPlanner implements Planner {
	private prepared?: Prepared;
	/** Finding one yields, so it is filled in afterwards. */
	private readonly peaks = new Cache<{ summit?: GroundPoint | false }>(256, () => ({}));

	constructor(private readonly recipe: Recipe) {}

	draw(canvas: Canvas): void {
		const { region, atlas, pace } = canvas;
		const { cellSize } = this.recipe;
		const { land, caves, warnings } = this.prepare(pace);
		const { plan } = land;
		const cells = grow(rectOf(region), 2);
		const studs = scaleRect(cells, cellSize);
		for (const line of plan.courses.linesIn(grow(studs, RIVER_REACH + 2 * cellSize))) {
			for (const course of plan.courses.along(line))
				atlas.add("rivers", {
					points: course.map((point) => ({ ...point, x: point.x / cellSize, z: point.z / cellSize })),
				});
			pace();
		}
		for (const { cave } of caves.near(studs, pace)) atlas.add("caves", cave);
		for (const feature of this.featuresIn(cells, undefined, pace)) atlas.add("features", feature);
		drawAtlas(canvas, (wider) =>
			layGround({ ...canvas, region: wider }, land, { corner: { x: 0, z: 0 }, step: cellSize }),
		);
		plantGuidedBiomes({ ...canvas, recipe: { ...this.recipe, guides: plan.guides } });
		for (const text of warnings) region.warnings.push(text);
	}

	featuresIn(cells: Rect, kind: FeatureKind | undefined, pace: Pace): CellFeature[] {
		const { cellSize } = this.recipe;
		const { land, caves } = this.prepare(pace);
		const studs = scaleRect(grow(cells, 1), cellSize);
		const isWanted = (each: FeatureKind): boolean => kind === undefined || kind === each;
		const inCells = <Point extends CurvePoint>(point: Point): Point => ({
			...point,
			x: point.x / cellSize,
			z: point.z / cellSize,
		});
		const features: CellFeature[] = [];
		const add = (feature: CellFeature): void => {
			if (contains(studs, feature.x, feature.z))
				features.push({ ...inCells(feature), path: feature.path?.map(inCells) });
		};
		listWaterFeatures(land.plan, studs, isWanted, add, pace);
		if (isWanted("peak")) this.listPeaks(land, studs, add, pace);
		if (isWanted("cave")) for (const { feature } of caves.near(studs, pace)) if (feature) features.push(feature);
		for (const guide of land.plan.guides) {
			if ("path" in guide || guide.name === undefined || !PLAIN_FEATURES.includes(guide.kind)) continue;
			if (!isWanted(guide.kind) || !contains(studs, guide.x, guide.z)) continue;
			const { region } = this.sketch(guide, cellSize, 1, pace);
			const y = math.max(buffer.readf32(region.height, 0), this.recipe.seaLevel);
			add({
				kind: guide.kind,
				name: guide.name,
				x: guide.x,
				y,
				z: guide.z,
				radius: (guide as { radius: number }).radius,
			});
		}
		return features;
	}

	sketch(corner: CurvePoint, step: number, width: number, pace: Pace): Canvas {
		const frame = { corner, step };
		return sketch(framed(this.prepare(pace).land, frame, width > 1), frame, width, pace);
	}

	private prepare(pace: Pace): Prepared {
		if (this.prepared) return this.prepared;
		const { recipe } = this;
		const scale = scaleOf(recipe, recipe.stages.find(({ name }) => name === "mainland")!.params as MainlandParams);
		const flora = new Flora(recipe, scale);
		const cells = regionSideOf(recipe) ?? (recipe.size as number);
		const planWith = prepareToPlan(scale, pace);
		const { land, warnings } = honour(
			recipe.guides ?? [],
			(guides) => {
				const plan = planWith(guides);
				return {
					recipe,
					flora,
					plan,
					lattice: new Lattice(plan, flora, { x: 0, z: 0 }, recipe.cellSize, { cells }),
				};
			},
			pace,
		);
		const caves = new Caves(land, pace);
		if (caves.shortfall !== undefined) warnings.push(caves.shortfall);
		// Another thread may have finished first, as planning yields.
		return (this.prepared ??= { land, caves, warnings });
	}

	private listPeaks(land: Drawable, studs: Rect, add: (feature: CellFeature) => void, pace: Pace): void {
		const { spacing } = land.plan.scale;
		const mountains = guidesOf(land.plan, "mountain");
		const near = grow(studs, PEAK_DRIFT + 2 * this.recipe.cellSize);
		for (const guide of mountains)
			if (contains(near, guide.x, guide.z))
				add({ kind: "peak", name: guide.name, ...summitNear(land, guide, pace) });
		const { x0, z0, x1, z1 } = onMap(land.plan.scale, near);
		for (const row of $range(z0.idiv(spacing), z1.idiv(spacing))) {
			for (const column of $range(x0.idiv(spacing), x1.idiv(spacing))) {
				const square = this.peaks.get(column, row);
				const summit = (square.summit ??= findPeak(land, column, row, pace) ?? false);
				if (summit && mountains.every((guide) => distanceBetween(guide, summit) > guide.radius / 2))
					add({ kind: "peak", ...summit });
			}
		}
	}
}
