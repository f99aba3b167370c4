//!native
//!optimize 2
import { smoothstep } from "../../../grid/Field";
import type { RawContext } from "../../shared/RawContext";
import type { Spot } from "../../shared/Spots";

/** Between these studs from the map's edge, raising the ground has less and less effect, so that the sea stays all round. */
const [EDGE_FREE, EDGE_FIXED] = [70, 12];

/** The heights of some hundred cells spread over a disc, lowest first. */
export function heightsIn({ recipe, region }: RawContext, { x, z, radius }: Spot): number[] {
	const { width, height } = region;
	const heights: number[] = [];
	const step = radius / recipe.cellSize / 6;
	for (const row of $range(-6, 6)) {
		for (const column of $range(-6, 6)) {
			const [cellX, cellZ] = [math.round(x + column * step), math.round(z + row * step)];
			if (row * row + column * column <= 36 && math.min(cellX, cellZ) >= 0 && math.max(cellX, cellZ) < width)
				heights.push(buffer.readf32(height, 4 * (cellZ * width + cellX)));
		}
	}
	return heights.sort();
}

/** The value that `share` of a sorted list lies under. */
export function quantile(sorted: number[], share: number): number {
	return sorted[math.round(share * (sorted.size() - 1))];
}

/** Sets a cell's height, but raises no sea at the map's edge. */
export function reshape({ recipe, region }: RawContext, cell: number, value: number): void {
	const { width, height } = region;
	const x = cell % width;
	const z = cell.idiv(width);
	const ground = buffer.readf32(height, 4 * cell);
	const toEdge = math.min(x, z, width - 1 - x, width - 1 - z) * recipe.cellSize;
	const isHeld = toEdge < EDGE_FREE && value > ground && ground < recipe.seaLevel;
	buffer.writef32(
		height,
		4 * cell,
		isHeld ? math.lerp(ground, value, smoothstep(EDGE_FIXED, EDGE_FREE, toEdge)) : value,
	);
}
