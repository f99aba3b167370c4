//!native
//!optimize 2
import { Atlas, type Coverage } from "../../../atlas/Atlas";
import { cellsAround, coverageAlong, coverageOf } from "../../../atlas/Coverage";
import type { CellPoint } from "../../../atlas/Items";
import { allocate } from "../../../core/Buffers";
import { grow, rectOf } from "../../../core/Rect";
import type { Recipe } from "../../../recipe/Recipe";
import { itemsToDraw, type Canvas } from "../Canvas";
import { landUseOf } from "../LandUse";
import { LAYER_LIST, type StoredLayer } from "../LayerList";
import { createRegion, type Region } from "../Region";
import { caveCells, clearMouth, drawCave } from "./Caves";
import { lakeReach } from "./Lakes";
import { drawPads, WIDEST_SKIRT } from "./Pads";
import { drawWaters, riverReach } from "./Rivers";
import { drawRoads, roadReach } from "./Roads";
import { drawStreets, siteReach } from "./Streets";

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
		roads: ({ points }) => coverageAlong(points, (point) => roadReach(recipe, point) / cellSize),
		caves: (cave) => coverageOf(caveCells(recipe, cave)),
		features: (feature) => around(feature, 0),
	});
}

/** Gives a region the atlas's features and cottages that lie in it. */
export function listLandmarks({ atlas, region }: Canvas): void {
	for (const feature of atlas.itemsIn("features", rectOf(region))) region.features.push(feature);
	for (const { cottages } of atlas.itemsIn("sites", rectOf(region)))
		for (const cottage of cottages) region.cottages.push(cottage);
}

/** Copies the cells that `to` has from a larger region. */
function copyCells(from: Canvas, to: Canvas): void {
	const { x0, z0, width } = to.region;
	const source = from.region;
	const layers: [buffer, buffer][] = [];
	if (source.landUse) layers.push([source.landUse, landUseOf(to)]);
	if (source.landscape) layers.push([source.landscape, (to.region.landscape = allocate(width * width, to.pace))]);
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
 * Draws all that a finished atlas has in a region, on the ground that `layGround` gives any square. The result is the same to
 * the bit however the world is divided, because it is drawn with a margin: a bank looks one cell away, and a pad as far as its skirt.
 */
export function drawAtlas(canvas: Canvas, layGround: (region: Region) => void): void {
	const { recipe, region, pace } = canvas;
	const margin = 2 + (itemsToDraw(canvas, "pads").isEmpty() ? 0 : math.ceil(WIDEST_SKIRT / recipe.cellSize));
	const { x0, z0, x1 } = grow(rectOf(region), margin);
	const wider = { ...canvas, region: createRegion({ x0, z0, width: x1 - x0 }, region.rim + margin, pace) };
	layGround(wider.region);
	drawWaters(wider);
	drawPads(wider);
	drawStreets(wider);
	drawRoads(wider);
	for (const cave of itemsToDraw(wider, "caves")) clearMouth(wider, cave);
	copyCells(wider, canvas);
	for (const cave of itemsToDraw(canvas, "caves")) drawCave(canvas, cave);
	listLandmarks(canvas);
}
