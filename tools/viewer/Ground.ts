import { Vector3, type BufferGeometry, type Ray } from "three";
import type { Grid } from "../preview/Types.js";
import { addUnder, keyAt } from "./Buckets.js";
import { cellAt } from "./SceneData.js";
import { blended } from "./Shading.js";

/** The ground as it is drawn. */
export interface Ground {
	/** The first floor under a height, in a cave too; minus infinity where there is none. Inside rock it is the floor above. */
	floorAt: (x: number, z: number, from?: number) => number;
	isSolid: (point: Vector3) => boolean;
	/** Set if it is drawn as parts, in steps of so many studs. */
	step?: number;
}

export function heightfieldGround(heights: Float32Array, grid: Grid, isStepped: boolean): Ground {
	const between = blended(heights, grid.width);
	function floorAt(x: number, z: number): number {
		const cell = cellAt(grid, x, z);
		if (cell < 0) return -Infinity;
		return isStepped ? heights[cell] : between((x - grid.west) / grid.step, (z - grid.north) / grid.step);
	}
	return { floorAt, isSolid: ({ x, y, z }) => y < floorAt(x, z), step: isStepped ? grid.step : undefined };
}

/** Studs on a side of the squares by which meshes are looked up, and of those for their triangles. */
const [TILE, COLUMN] = [128, 4];

/** The corners of a triangle, as x, y and z three times. */
type Triangle = number[];

/** The ground that some meshes draw. It goes by their very triangles, which in a narrow gap lie studs from their voxels. */
export function meshedGround(geometries: BufferGeometry[]): Ground {
	const tiles = new Map<number, BufferGeometry[]>();
	for (const geometry of geometries) {
		// Its vertices reach a little past its own triangles, which does no harm.
		geometry.computeBoundingBox();
		const { min, max } = geometry.boundingBox!;
		addUnder(tiles, TILE, [min.x, max.x], [min.z, max.z], geometry);
	}
	// A mesh's triangles are only sorted when it is first asked about, and are noted by their place in its index.
	const sorted = new Map<BufferGeometry, Map<number, number[]>>();
	const triangleOf = ({ index, attributes: { position } }: BufferGeometry, first: number): Triangle =>
		[0, 1, 2].flatMap((corner) => [
			...position.array.subarray(3 * index!.array[first + corner], 3 * index!.array[first + corner] + 3),
		]);
	function columnsOf(geometry: BufferGeometry): Map<number, number[]> {
		if (sorted.has(geometry)) return sorted.get(geometry)!;
		const columns = new Map<number, number[]>();
		const [index, { array }] = [geometry.index!.array, geometry.attributes.position];
		for (let first = 0; first < index.length; first += 3) {
			const [a, b, c] = [3 * index[first], 3 * index[first + 1], 3 * index[first + 2]];
			addUnder(
				columns,
				COLUMN,
				[array[a], array[b], array[c]],
				[array[a + 2], array[b + 2], array[c + 2]],
				first,
			);
		}
		sorted.set(geometry, columns);
		return columns;
	}

	let line = { x: NaN, z: NaN, crossings: new Array<{ y: number; isFloor: boolean }>() };
	/** Where a vertical line meets the ground's surface, from the top down. */
	function crossingsAt(x: number, z: number): typeof line.crossings {
		if (line.x === x && line.z === z) return line.crossings;
		line = { x, z, crossings: [] };
		for (const geometry of tiles.get(keyAt(TILE, x, z)) ?? []) {
			for (const first of columnsOf(geometry).get(keyAt(COLUMN, x, z)) ?? []) {
				const [ax, ay, az, bx, by, bz, cx, cy, cz] = triangleOf(geometry, first);
				const area = (bz - az) * (cx - ax) - (bx - ax) * (cz - az);
				const b = ((z - az) * (cx - ax) - (x - ax) * (cz - az)) / area;
				const c = ((bz - az) * (x - ax) - (bx - ax) * (z - az)) / area;
				if (Math.min(b, c, 1 - b - c) >= -1e-9)
					line.crossings.push({ y: ay + b * (by - ay) + c * (cy - ay), isFloor: area > 0 });
			}
		}
		return line.crossings.sort((a, b) => b.y - a.y);
	}
	const isSolid = ({ x, y, z }: { x: number; y: number; z: number }): boolean =>
		crossingsAt(x, z).findLast((crossing) => crossing.y > y)?.isFloor ?? false;
	return {
		isSolid,
		floorAt: (x, z, from = Infinity) => {
			const floors = crossingsAt(x, z).filter(({ isFloor }) => isFloor);
			return (
				(isSolid({ x, y: from, z }) ? floors.findLast(({ y }) => y > from) : floors.find(({ y }) => y <= from))
					?.y ?? -Infinity
			);
		},
	};
}

/** The first point along a ray that `isHit`. */
export function cast(ray: Ray, isHit: (point: Vector3) => boolean, reach: number): Vector3 | undefined {
	const point = new Vector3();
	for (let distance = 0; distance < reach; distance += 1.5 + distance / 400) {
		if (isHit(ray.at(distance, point))) return point;
	}
	return undefined;
}
