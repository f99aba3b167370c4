// What people have made of some land, while it is being planned. Its items are an atlas's, but their places are studs.
import type { Pace } from "../../core/Pace";
import { grow, type Rect } from "../../core/Rect";
import type { CurvePoint } from "../../grid/Curves";
import type { Atlas } from "../Atlas";
import type { Building, Cave, CellFeature, Platform, Road, Yard } from "../Items";

export interface Layout {
	readonly platforms: Platform[];
	readonly yards: Yard[];
	readonly buildings: Building[];
	readonly roads: Road[];
	readonly tunnels: Cave[];
	readonly features: CellFeature[];
	readonly warnings: string[];
}

export function createLayout(): Layout {
	return { platforms: [], yards: [], buildings: [], roads: [], tunnels: [], features: [], warnings: [] };
}

export function squareAround({ x, z }: CurvePoint, studs: number): Rect {
	return grow({ x0: x, z0: z, x1: x, z1: z }, studs);
}

export function boundsOf(points: readonly CurvePoint[], studs: number): Rect {
	const bounds = { x0: math.huge, z0: math.huge, x1: -math.huge, z1: -math.huge };
	for (const { x, z } of points) {
		bounds.x0 = math.min(bounds.x0, x);
		bounds.z0 = math.min(bounds.z0, z);
		bounds.x1 = math.max(bounds.x1, x);
		bounds.z1 = math.max(bounds.z1, z);
	}
	return grow(bounds, studs);
}

export function inCells<Point extends CurvePoint>(point: Point, cellSize: number): Point {
	const copy = table.clone(point);
	copy.x /= cellSize;
	copy.z /= cellSize;
	return copy;
}

export function featureInCells(feature: CellFeature, cellSize: number): CellFeature {
	return {
		...inCells(feature, cellSize),
		path: feature.path?.map((point) => inCells(point, cellSize)),
		plots: feature.plots?.map((plot) => inCells(plot, cellSize)),
	};
}

/** Adds all but its features and warnings. */
export function addLayout(atlas: Atlas, layout: Layout, cellSize: number, pace: Pace): void {
	for (const platform of layout.platforms) atlas.add("platforms", inCells(platform, cellSize));
	for (const yard of layout.yards) atlas.add("yards", inCells(yard, cellSize));
	for (const building of layout.buildings) atlas.add("buildings", inCells(building, cellSize));
	for (const tunnel of layout.tunnels) atlas.add("caves", tunnel);
	pace();
	for (const { points, style } of layout.roads) {
		atlas.add("roads", { style, points: points.map((point) => inCells(point, cellSize)) });
		pace();
	}
}
