//!native
//!optimize 2
import type { Columns } from "./Columns";
import { voxelAt } from "./Soil";
import { BULGE, topLayer, VOXEL } from "./Voxel";

type Vertex = [number, number, number];

/** How many columns on each side of a place shape the surface there. */
export const SURFACE_COLUMNS = 2;

/** The height of a triangle over a place, or minus infinity if it is not over it. */
function heightOver(x: number, z: number, [ax, ay, az]: Vertex, [bx, by, bz]: Vertex, [cx, cy, cz]: Vertex): number {
	const area = (bx - ax) * (cz - az) - (cx - ax) * (bz - az);
	if (math.abs(area) < 1e-9) return -math.huge;
	const u = ((x - ax) * (cz - az) - (cx - ax) * (z - az)) / area;
	const v = ((bx - ax) * (z - az) - (x - ax) * (bz - az)) / area;
	return u < -1e-7 || v < -1e-7 || u + v > 1 + 1e-7 ? -math.huge : ay + u * (by - ay) + v * (cy - ay);
}

/**
 * Surface nets, as Roblox meshes voxels. The surface crosses each line from a solid voxel's centre to an empty one's, as
 * far along as the voxel is full. Each cube of eight centres has a vertex at the mean of its crossings, and each crossing
 * joins the four vertices around it.
 */
function createVertexFinder(
	{ x0, x1, z0, depth }: Columns,
	fillAt: (column: number, layer: number, line: number) => number,
): (column: number, layer: number, line: number) => Vertex {
	const vertices = new Map<number, Vertex>();

	return (column, layer, line) => {
		const key = (layer * (x1 - x0) + column - x0) * depth + line - z0;
		const known = vertices.get(key);
		if (known) return known;
		const filledAt = (corner: number): number =>
			fillAt(column + (corner & 1), layer + ((corner >>> 1) & 1), line + (corner >>> 2));
		const fills = [
			filledAt(0),
			filledAt(1),
			filledAt(2),
			filledAt(3),
			filledAt(4),
			filledAt(5),
			filledAt(6),
			filledAt(7),
		];
		let sumX = 0;
		let sumY = 0;
		let sumZ = 0;
		let count = 0;
		for (const corner of $range(0, 6)) {
			for (const axis of $range(0, 2)) {
				const bit = 1 << axis;
				if ((corner & bit) !== 0 || fills[corner] > 0 === fills[corner + bit] > 0) continue;
				const along = fills[corner] > 0 ? fills[corner] : 1 - fills[corner + bit];
				sumX += axis === 0 ? along : corner & 1;
				sumY += axis === 1 ? along : (corner >>> 1) & 1;
				sumZ += axis === 2 ? along : corner >>> 2;
				count += 1;
			}
		}
		const vertex: Vertex = [
			VOXEL * (column + sumX / count) + 2,
			VOXEL * (layer + sumY / count) + 2,
			VOXEL * (line + sumZ / count) + 2,
		];
		vertices.set(key, vertex);
		return vertex;
	};
}

/** Gives the height of the mesh of columns that have no volumes. Places that are close share most of the work. */
export function meshOver(columns: Columns, bottom: number): (x: number, z: number) => number {
	const heightOf = (column: number, line: number): number =>
		math.max(
			buffer.readf32(columns.height, 4 * ((column - columns.x0) * columns.depth + line - columns.z0)),
			bottom - VOXEL,
		);
	const vertexAt = createVertexFinder(columns, (column, layer, line) =>
		math.clamp((heightOf(column, line) - BULGE) / VOXEL - layer, 0, 1),
	);

	return (x, z) => {
		let highest = -math.huge;
		const addQuad = (a: Vertex, b: Vertex, c: Vertex, d: Vertex): void => {
			highest = math.max(highest, heightOver(x, z, a, b, c), heightOver(x, z, a, c, d));
		};
		const left = (x - 2).idiv(VOXEL);
		const near = (z - 2).idiv(VOXEL);
		for (const i of $range(left, left + 1)) {
			for (const k of $range(near, near + 1)) {
				const top = topLayer(heightOf(i, k));
				if (heightOf(i, k) > bottom)
					addQuad(
						vertexAt(i - 1, top, k - 1),
						vertexAt(i - 1, top, k),
						vertexAt(i, top, k),
						vertexAt(i, top, k - 1),
					);
				if (i === left) {
					const beside = topLayer(heightOf(i + 1, k));
					for (const j of $range(math.min(top, beside) + 1, math.max(top, beside))) {
						addQuad(
							vertexAt(i, j - 1, k - 1),
							vertexAt(i, j, k - 1),
							vertexAt(i, j, k),
							vertexAt(i, j - 1, k),
						);
					}
				}
				if (k === near) {
					const beside = topLayer(heightOf(i, k + 1));
					for (const j of $range(math.min(top, beside) + 1, math.max(top, beside))) {
						addQuad(
							vertexAt(i - 1, j - 1, k),
							vertexAt(i, j - 1, k),
							vertexAt(i, j, k),
							vertexAt(i - 1, j, k),
						);
					}
				}
			}
		}
		return math.max(highest, bottom);
	};
}

/** The height of the highest part of the mesh that faces up and is not over `from`, or undefined if there is none. */
export function floorUnder(columns: Columns, bottom: number, x: number, from: number, z: number): number | undefined {
	const fills = new Map<number, number>();
	function fillAt(column: number, layer: number, line: number): number {
		const key = (layer * 8 + (column % 8)) * 8 + (line % 8);
		if (!fills.has(key))
			fills.set(
				key,
				voxelAt(columns, (column - columns.x0) * columns.depth + line - columns.z0, VOXEL * layer)[1],
			);
		return fills.get(key)!;
	}
	const vertexAt = createVertexFinder(columns, fillAt);
	let highest = -math.huge;
	function addTriangle(a: Vertex, b: Vertex, c: Vertex, sign: number): void {
		const facesUp = sign * ((b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2])) < 0;
		const height = facesUp ? heightOver(x, z, a, b, c) : -math.huge;
		if (height <= from) highest = math.max(highest, height);
	}
	/** `corners` gives the four vertices around a line between two voxels, in the order that faces the second. */
	function addCrossing(first: number, second: number, corners: () => Vertex[]): void {
		if (first > 0 === second > 0) return;
		const [a, b, c, d] = corners();
		addTriangle(a, b, c, first > 0 ? 1 : -1);
		addTriangle(a, c, d, first > 0 ? 1 : -1);
	}
	const left = (x - 2).idiv(VOXEL);
	const near = (z - 2).idiv(VOXEL);
	for (let j = from.idiv(VOXEL) + 1; j >= bottom / VOXEL && VOXEL * (j + 2) > highest; j--) {
		for (const i of $range(left, left + 1)) {
			for (const k of $range(near, near + 1)) {
				const fill = fillAt(i, j, k);
				addCrossing(fill, fillAt(i, j + 1, k), () => [
					vertexAt(i - 1, j, k - 1),
					vertexAt(i - 1, j, k),
					vertexAt(i, j, k),
					vertexAt(i, j, k - 1),
				]);
				if (i === left)
					addCrossing(fill, fillAt(i + 1, j, k), () => [
						vertexAt(i, j - 1, k - 1),
						vertexAt(i, j, k - 1),
						vertexAt(i, j, k),
						vertexAt(i, j - 1, k),
					]);
				if (k === near)
					addCrossing(fill, fillAt(i, j, k + 1), () => [
						vertexAt(i - 1, j - 1, k),
						vertexAt(i, j - 1, k),
						vertexAt(i, j, k),
						vertexAt(i - 1, j, k),
					]);
			}
		}
	}
	return highest > -math.huge ? highest : undefined;
}
