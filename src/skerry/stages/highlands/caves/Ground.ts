//!native
//!optimize 2
import type { Disc } from "../../../atlas/Items";
import { lengthOf, type CurvePoint } from "../../../grid/Curves";
import { valueAt } from "../../../grid/Field";
import { createVolume, type Point3, type VolumeShape } from "../../../grid/Volume";
import { drawCave } from "../../shared/drawing/Caves";
import type { RawContext } from "../../shared/RawContext";

const plain = ({ x, y, z }: Point3): Point3 => ({ x, y, z });

export type Shape = Omit<VolumeShape, "order">;

/** Adds a cave whose volumes are applied in order, after all those so far. It is drawn at once, as the next must stay clear of it. */
export function addCave(context: RawContext, shapes: Shape[], roofed = new Set<Shape>(), clearings: Disc[] = []): void {
	const before = context.atlas.all("caves").reduce((count, { volumes }) => count + volumes.size(), 0);
	const volumes = shapes.map((shape, index) =>
		createVolume({ ...shape, from: plain(shape.from), to: plain(shape.to), order: before + index }),
	);
	const floors = volumes.filter((_, index) => roofed.has(shapes[index]));
	drawCave(context, context.atlas.add("caves", { volumes, floors, clearings }));
}

/** The direction uphill at a cell, judged over some studs to each side. */
export function slopeAt({ recipe, region }: RawContext, x: number, z: number, studs: number): CurvePoint {
	const ground = { data: region.height, width: region.width };
	const cells = studs / recipe.cellSize;
	const alongX = valueAt(ground, x + cells, z) - valueAt(ground, x - cells, z);
	const alongZ = valueAt(ground, x, z + cells) - valueAt(ground, x, z - cells);
	const length = math.max(lengthOf(alongX, alongZ), 1e-6);
	return { x: alongX / length, z: alongZ / length };
}
