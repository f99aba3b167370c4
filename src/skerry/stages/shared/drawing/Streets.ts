//!native
//!optimize 2
import type { GroundPoint, Site } from "../../../atlas/Items";
import { distanceToSegment } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import type { Recipe } from "../../../recipe/Recipe";
import { PLOT_SIDE } from "../../../recipe/Structures";
import { itemsToDraw, type Canvas } from "../Canvas";
import { claimLand, landUseOf, PAVED, PLOT } from "../LandUse";
import { pavedHalfWidth, ROAD_HALF_WIDTH } from "./Roads";

/** Studs from a plot's middle to its corners. */
export const PLOT_RADIUS = 0.71 * PLOT_SIDE;

export type Street = Pick<Site, "middle" | "level" | "along">;

/** A point on the line of a site's street, some studs from its middle. */
export function onStreet({ cellSize }: Recipe, { middle, level, along }: Street, studs: number): GroundPoint {
	return { x: middle.x + (along.x * studs) / cellSize, y: level, z: middle.z + (along.z * studs) / cellSize };
}

/** Studs from a site's middle within which drawing it may mark a cell. */
export function siteReach({ cellSize }: Recipe, { radius }: Site): number {
	return radius + PLOT_RADIUS + cellSize;
}

/** Paves each site's street, and reserves its plots. */
export function drawStreets(canvas: Canvas): void {
	const { recipe, region, pace } = canvas;
	const { cellSize } = recipe;
	const { x0, z0, width } = region;
	for (const site of itemsToDraw(canvas, "sites")) {
		const { middle, radius, plots } = site;
		const landUse = landUseOf(canvas);
		const from = onStreet(recipe, site, -radius);
		const to = onStreet(recipe, site, radius);
		const pave = (cell: number): void => {
			const gap = distanceToSegment(x0 + (cell % width), z0 + cell.idiv(width), from, to) * cellSize;
			if (gap <= pavedHalfWidth(recipe)) claimLand(landUse, cell, PAVED);
		};
		forEachInDisc(region, middle.x, middle.z, (radius + ROAD_HALF_WIDTH) / cellSize, pave, pace);
		for (const { x, z } of plots)
			forEachInDisc(region, x, z, PLOT_RADIUS / cellSize + 0.71, (cell) => claimLand(landUse, cell, PLOT));
	}
}
