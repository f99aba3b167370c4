//!native
//!optimize 2
import { Atlas, type Coverage } from "../../../atlas/Atlas";
import { cellsAround, coverageAlong, coverageOf } from "../../../atlas/Coverage";
import { buildingId, type CellPoint } from "../../../atlas/Items";
import { allocate } from "../../../core/Buffers";
import { grow, rectOf } from "../../../core/Rect";
import { radiusOf } from "../../../grid/Boxes";
import type { Recipe } from "../../../recipe/Recipe";
import { itemsToDraw, type Canvas } from "../Canvas";
import { landUseOf } from "../LandUse";
import { LAYER_LIST, type StoredLayer } from "../LayerList";
import { createRegion, type Region } from "../Region";
import { raiseBanks } from "./Banks";
import { caveCells, clearMouth, drawCave } from "./Caves";
import { lakeReach } from "./Lakes";
import { drawPlatforms, drawYards, YARD_RAGGEDNESS } from "./Platforms";
import { drawWaters, riverReach } from "./Rivers";
import { drawRoads } from "./Roads";
import { siteReach } from "./Streets";

/** Cells drawn around a region. The outermost are left alone, and a bank looks one cell away. */
export const MARGIN = 2;

/** An empty atlas, which lists each item under the cells that drawing it may change. */
export function createAtlas(recipe: Recipe): Atlas {
	const { cellSize } = recipe;
	const around = (point: CellPoint, studs: number): Coverage[] => coverageOf(cellsAround(point, studs / cellSize));
	return new Atlas({
		rivers: ({ points }) => coverageAlong(points, (point) => riverReach(point) / cellSize),
		valleys: ({ points }) => coverageAlong(points, () => 0),
		lakes: (lake) => around(lake.middle, lakeReach(lake)),
		pads: ({ middle, radius, skirt }) => around(middle, radius + skirt),
		sites: (site) => around(site.middle, siteReach(recipe, site)),
		platforms: (platform) => around(platform, radiusOf(platform) + platform.apron + platform.skirt),
		yards: (yard) => around(yard, radiusOf(yard) + yard.beyond * (1 + YARD_RAGGEDNESS)),
		buildings: (building) => around(building, 0),
		roads: ({ points }) => coverageAlong(points, ({ reach }) => reach / cellSize),
		caves: (cave) => coverageOf(caveCells(recipe, cave)),
		features: (feature) => around(feature, 0),
	});
}

/** Gives a region the atlas's features and buildings that lie in it. A structure on a plot takes the place of its house. */
export function listLandmarks({ atlas, region }: Canvas): void {
	for (const feature of atlas.itemsIn("features", rectOf(region))) region.features.push(feature);
	const buildings = atlas.itemsIn("buildings", rectOf(region));
	const taken = new Set(buildings.mapFiltered((each) => (each.isStructure ? buildingId("", each) : undefined)));
	for (const building of buildings)
		if (building.isStructure || !taken.has(buildingId("", building))) region.buildings.push(building);
}

/** Draws all that people have made of the land. */
export function drawPlaces(canvas: Canvas): void {
	if (itemsToDraw(canvas, "platforms").isEmpty() && itemsToDraw(canvas, "roads").isEmpty()) return drawYards(canvas);
	drawPlatforms(canvas);
	drawRoads(canvas);
	drawRoads(canvas, true);
	drawYards(canvas);
	raiseBanks(canvas);
}

/** Copies the cells that `to` has from a larger region. */
function copyCells(from: Canvas, to: Canvas): void {
	const { x0, z0, width } = to.region;
	const source = from.region;
	const layers: [buffer, buffer][] = [];
	if (source.landUse) layers.push([source.landUse, landUseOf(to)]);
	for (const name of ["landscape", "paving"] as const) {
		const wide = source[name];
		if (wide) layers.push([wide, (to.region[name] = allocate(width * width, to.pace))]);
	}
	for (const [name, { storage }] of LAYER_LIST)
		if (storage !== undefined) layers.push([source[name as StoredLayer], to.region[name as StoredLayer]]);
	for (const [wide, narrow] of layers) {
		const bytes = buffer.len(narrow) / (width * width);
		for (const row of $range(0, width - 1)) {
			const first = (z0 + row - source.z0) * source.width + x0 - source.x0;
			buffer.copy(narrow, bytes * row * width, wide, bytes * first, bytes * width);
		}
		to.pace();
	}
}

/**
 * Draws all that an atlas has in a region, on the ground that `layGround` gives any square. `settle` may add to the atlas once
 * the waters are drawn. The result is the same to the bit however the world is divided, because it is drawn with a margin.
 */
export function drawAtlas(
	canvas: Canvas,
	layGround: (region: Region) => void,
	settle?: (watered: Region) => void,
): void {
	const { region, pace } = canvas;
	const { x0, z0, x1 } = grow(rectOf(region), MARGIN);
	const wider = { ...canvas, region: createRegion({ x0, z0, width: x1 - x0 }, region.rim + MARGIN, pace) };
	layGround(wider.region);
	drawWaters(wider);
	settle?.(wider.region);
	drawPlaces(wider);
	for (const cave of itemsToDraw(wider, "caves")) clearMouth(wider, cave);
	copyCells(wider, canvas);
	for (const cave of itemsToDraw(canvas, "caves")) drawCave(canvas, cave);
	listLandmarks(canvas);
}
