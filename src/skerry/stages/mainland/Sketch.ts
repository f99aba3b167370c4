//!native
//!optimize 2
import { RIVER_REACH } from "../../atlas/planning/Courses";
import { blendVertices, type Line } from "../../atlas/planning/Lines";
import { riverRadius } from "../../atlas/planning/Links";
import type { Plan } from "../../atlas/planning/Plan";
import type { Pace } from "../../core/Pace";
import { grow, overlaps, type Rect } from "../../core/Rect";
import { respace, type CurvePoint } from "../../grid/Curves";
import { forEachInDisc } from "../../grid/Discs";
import { plantGuidedBiomes } from "../shared/BiomePatches";
import type { Canvas } from "../shared/Canvas";
import { createAtlas } from "../shared/drawing/DrawAtlas";
import { NO_WATER } from "../shared/LayerList";
import { createRegion } from "../shared/Region";
import { layGround, type Drawable } from "./Ground";
import { Lattice, type Frame } from "./Lattice";

/** At a step of over this many studs, a sketch leaves out brooks. */
const FINE_STEP = 12;
/** At one of over this many, it also leaves out meanders, and the rivers that are much narrower than a cell. */
const COARSE_STEP = 24;
const RIVER_DEPTH = 3;

function greatRiversIn({ scale, drainage, valleys, added }: Plan, studs: Rect, step: number, pace: Pace): Line[] {
	const { routes } = drainage;
	const least = math.min(step / 13, 21);
	const lines = added.lines.filter(({ bounds }) => overlaps(bounds, studs));
	const near = grow(studs, 2 * scale.spacing);
	const within = (place: number): number => math.clamp(routes.columnAt(place), 0, routes.width - 1);
	for (const row of $range(within(near.z0), within(near.z1))) {
		for (const node of $range(row * routes.width + within(near.x0), row * routes.width + within(near.x1))) {
			if (!drainage.isWet(node) || riverRadius(scale, drainage.flowAt(node)) < least) continue;
			lines.push(valleys.linkFrom(node)!);
			pace();
		}
	}
	return lines;
}

function markRivers({ region, pace }: Canvas, plan: Plan, { corner, step }: Frame): void {
	const studs = {
		x0: corner.x,
		z0: corner.z,
		x1: corner.x + step * region.width,
		z1: corner.z + step * region.width,
	};
	const mark = ({
		x,
		z,
		level,
		radius,
		isLake,
	}: CurvePoint & { level: number; radius: number; isLake?: boolean }): void =>
		forEachInDisc(region, (x - corner.x) / step, (z - corner.z) / step, math.max(radius / step, 0.55), (cell) => {
			const ground = buffer.readf32(region.height, 4 * cell);
			if (ground < 0 || buffer.readf32(region.water, 4 * cell) > NO_WATER) return;
			buffer.writef32(region.height, 4 * cell, math.min(ground, level - RIVER_DEPTH));
			buffer.writef32(region.water, 4 * cell, level);
			buffer.writeu8(region.river, cell, isLake ? 0 : 1);
		});
	if (step > COARSE_STEP) {
		for (const { vertices } of greatRiversIn(plan, studs, step, pace)) {
			respace([...vertices], 0.5 * step, blendVertices).forEach(mark);
			pace();
		}
		return;
	}
	for (const line of plan.courses.linesIn(grow(studs, RIVER_REACH), step <= FINE_STEP)) {
		for (const course of plan.courses.along(line)) course.forEach(mark);
		pace();
	}
}

/** The same land, on a lattice that suits a frame which is not on the world's. */
export function framed(land: Drawable, { corner, step }: Frame, isRough = false): Drawable {
	return { ...land, lattice: new Lattice(land.plan, land.flora, corner, step, { isRough }) };
}

/** As Planner's `sketch`. Its recipe has only the biome guides, moved to where they lie on it. */
export function sketch(land: Drawable, frame: Frame, width: number, pace: Pace, hasBiomes = true): Canvas {
	const { recipe, plan } = land;
	const { corner, step } = frame;
	const guides = plan.guides.mapFiltered((guide) =>
		guide.kind === "biome" ? { ...guide, x: guide.x - corner.x, z: guide.z - corner.z } : undefined,
	);
	const own = { ...recipe, cellSize: step, guides };
	const canvas = {
		recipe: own,
		region: createRegion({ x0: 0, z0: 0, width }, 0, pace),
		atlas: createAtlas(own),
		firstRank: 0,
		pace,
	};
	layGround(canvas, land, frame, hasBiomes);
	markRivers(canvas, plan, frame);
	if (hasBiomes) plantGuidedBiomes(canvas);
	return canvas;
}
