import type { Rect } from "../core/Rect";
import type { Point } from "../world/Coordinates";
import type { Land } from "../world/Land";

/** Exact, where CFrame.Angles would leave an error of 4e-8 that widens a fill by a voxel. */
// prettier-ignore
const COS_SIN = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/** The frame and size of a box over a rectangle of studs, turned by quarters about the vertical. */
export function turnedBox(
	{ x0, z0, x1, z1 }: Rect,
	bottom: number,
	top: number,
	turn: number,
): LuaTuple<[CFrame, Vector3]> {
	const [cos, sin] = COS_SIN[turn];
	const frame = new CFrame((x0 + x1) / 2, (bottom + top) / 2, (z0 + z1) / 2, cos, 0, sin, 0, 1, 0, -sin, 0, cos);
	return $tuple(
		frame,
		turn % 2 === 0 ? new Vector3(x1 - x0, top - bottom, z1 - z0) : new Vector3(z1 - z0, top - bottom, x1 - x0),
	);
}

export function regionOf({ x0, z0, x1, z1 }: Rect, bottom: number, top: number): Region3 {
	return new Region3(new Vector3(x0, bottom, z0), new Vector3(x1, top, z1));
}

/** Around some cells, from the world's floor to its ceiling. */
export function boundsOf({ recipe, coordinates }: Land, cells: Rect): Region3 {
	const { y } = coordinates.origin;
	return regionOf(coordinates.studsOf(cells), y + recipe.floor, y + recipe.ceiling);
}

export function toVector({ x, y, z }: Point): Vector3 {
	return new Vector3(x, y, z);
}
