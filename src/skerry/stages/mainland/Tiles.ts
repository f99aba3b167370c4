// A mainland's ground and waters, before anything is built on them.
import type { Atlas } from "../../atlas/Atlas";
import type { Cells } from "../../atlas/places/Probe";
import { RIVER_REACH } from "../../atlas/planning/Courses";
import type { Pace } from "../../core/Pace";
import { grow, rectOf, scale, type Rect } from "../../core/Rect";
import { createAtlas, MARGIN } from "../shared/drawing/DrawAtlas";
import { drawWaters } from "../shared/drawing/Rivers";
import { createRegion } from "../shared/Region";
import { layGround, type Drawable } from "./Ground";

/** Cells on a side of the squares that villages and structures are planned on, where no region is at hand. */
export const TILE = 40;

export function addRivers({ recipe, plan }: Drawable, atlas: Atlas, cells: Rect, pace: Pace): void {
	const { cellSize } = recipe;
	for (const line of plan.courses.linesIn(grow(scale(cells, cellSize), RIVER_REACH + 2 * cellSize))) {
		for (const course of plan.courses.along(line))
			atlas.add("rivers", {
				points: course.map(({ x, z, level, radius, flatness, isLake }) => ({
					x: x / cellSize,
					z: z / cellSize,
					level,
					radius,
					flatness,
					isLake,
				})),
			});
		pace();
	}
}

export function drawTile(land: Drawable, column: number, row: number, pace: Pace): Cells {
	const { recipe } = land;
	const square = { x0: column * TILE - MARGIN, z0: row * TILE - MARGIN, width: TILE + 2 * MARGIN };
	const region = createRegion(square, MARGIN, pace);
	const canvas = { recipe, region, atlas: createAtlas(recipe), firstRank: 0, pace };
	addRivers(land, canvas.atlas, rectOf(square), pace);
	layGround(canvas, land, { corner: { x: 0, z: 0 }, step: recipe.cellSize }, false);
	drawWaters(canvas);
	return { ...square, height: region.height, water: region.water };
}
