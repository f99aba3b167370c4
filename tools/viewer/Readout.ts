import type { Vector3 } from "three";
import { inWords } from "./Dom.js";
import { describeValue } from "./LayerKey.js";
import { cellAt, type Scenery } from "./SceneData.js";

/** Studs under the surface at which a point is in a cave. */
const CAVE_DEPTH = 10;

/** What is at a point, and the value there of the layer that is shown. */
export function describePoint(
	scenery: Scenery,
	{ x, y, z }: Vector3,
	layer?: { name: string; values?: Float32Array },
): string {
	const { grid, cells, seaLevel, surfaceNames, ground } = scenery;
	const cell = cellAt(grid, x, z);
	const place = `${x.toFixed(0)}, ${z.toFixed(0)}`;
	if (cell < 0) return `${place}: off the map`;
	const [level, floor] = [cells.water[cell], ground.floorAt(x, z, y)];
	const what =
		floor < ground.floorAt(x, z) - CAVE_DEPTH
			? `height ${floor.toFixed(1)}, under rock`
			: level > floor
				? `${level > seaLevel ? "fresh water" : "sea"}, ${(level - floor).toFixed(1)} studs deep`
				: `height ${floor.toFixed(1)}, ${inWords(surfaceNames[cells.surface[cell]] ?? "")}`;
	const value = layer && describeValue(scenery, layer.name, layer.values?.[cell]);
	return `${place}: ${what}${value ? `; ${layer.name}: ${value}` : ""}`;
}
