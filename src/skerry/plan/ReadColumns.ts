//!native
//!optimize 2
import { forEachChunk } from "../core/Chunk";
import { grow, intersect, isEmpty, type Rect } from "../core/Rect";
import { indexIn } from "../world/Ground";
import { readPatch } from "../world/Patch";
import { nearestOnSameSide } from "../world/RoadEdges";
import { BANK_COLUMNS, confineToBanks, MOST_OVER_BANK } from "./Banks";
import type { Columns } from "./Columns";
import { snap, VOXEL } from "./Voxel";
import type { VoxelLayout } from "./VoxelLayout";

function sampleMap({ land, seaLevel }: VoxelLayout, columns: Columns, rect: Rect): void {
	const { origin } = land.coordinates;
	const { cellSize } = land.recipe;
	const [firstX, firstZ] = land.coordinates.toCells(VOXEL * rect.x0 + 2, VOXEL * rect.z0 + 2);
	const [lastX, lastZ] = land.coordinates.toCells(VOXEL * rect.x1 - 2, VOXEL * rect.z1 - 2);
	const { extent } = land.coordinates;
	// Columns may overhang the map's edge, and a patch must touch the map.
	const cells = {
		x0: math.min(math.floor(firstX), extent.x1 - 1),
		z0: math.min(math.floor(firstZ), extent.z1 - 1),
		x1: math.max(math.floor(lastX) + 2, extent.x0 + 1),
		z1: math.max(math.floor(lastZ) + 2, extent.z0 + 1),
	};
	const { x0, z0, width, height, water, surface, paving } = readPatch(land, cells);
	const row = 4 * width;
	const baseX = origin.x;
	const baseY = origin.y;
	const baseZ = origin.z;
	const { height: heights, water: levels, surface: surfaces } = columns;
	const isWet = baseY + heightRange(water)[1] > seaLevel;

	for (const line of $range(rect.z0, rect.z1 - 1)) {
		const exactZ = (VOXEL * line + 2 - baseZ) / cellSize;
		const near = math.floor(exactZ);
		const v = exactZ - near;
		const start = (near - z0) * row - 4 * x0;
		const nearestRow = v < 0.5 ? 0 : width;
		const { depth } = columns;
		let out = (rect.x0 - columns.x0) * depth + line - columns.z0;
		for (const middle of $range(VOXEL * rect.x0 + 2, VOXEL * rect.x1 - 2, VOXEL)) {
			const exactX = (middle - baseX) / cellSize;
			const left = math.floor(exactX);
			const u = exactX - left;
			const at = start + 4 * left;
			const front = math.lerp(buffer.readf32(height, at), buffer.readf32(height, at + 4), u);
			const back = math.lerp(buffer.readf32(height, at + row), buffer.readf32(height, at + row + 4), u);
			// `snap`, spelt out, as Luau inlines nothing from another module.
			buffer.writef32(heights, 4 * out, math.floor((baseY + math.lerp(front, back, v)) * 64 + 0.5) / 64);
			let nearest = at / 4 + (u < 0.5 ? 0 : 1) + nearestRow;
			if (paving && buffer.readu8(paving, nearest) > 0) nearest = nearestOnSameSide(paving, at / 4, width, u, v);
			buffer.writeu8(surfaces, out, buffer.readu8(surface, nearest));

			let level = seaLevel;
			if (
				isWet &&
				baseY +
					math.max(
						buffer.readf32(water, at),
						buffer.readf32(water, at + 4),
						buffer.readf32(water, at + row),
						buffer.readf32(water, at + row + 4),
					) >
					seaLevel
			) {
				let sum = 0;
				let weights = 0;
				for (const corner of $range(0, 3)) {
					const cell = at + 4 * (corner % 2) + row * corner.idiv(2);
					if (buffer.readf32(water, cell) <= buffer.readf32(height, cell)) continue;
					const weight = (corner % 2 === 0 ? 1 - u : u) * (corner < 2 ? 1 - v : v) + 1e-6;
					sum += weight * buffer.readf32(water, cell);
					weights += weight;
				}
				if (weights > 0) level = math.max(seaLevel, snap(baseY + sum / weights));
				columns.wettest = math.max(columns.wettest, level);
			}
			buffer.writef32(levels, 4 * out, level);
			out += depth;
		}
	}
}

function sampleColumns(layout: VoxelLayout, rect: Rect): Columns {
	const { x0, z0, x1, z1 } = rect;
	const depth = z1 - z0;
	const count = (x1 - x0) * (z1 - z0);
	const columns = {
		x0,
		z0,
		x1,
		z1,
		depth,
		height: buffer.create(4 * count),
		water: buffer.create(4 * count),
		surface: buffer.create(count),
		wettest: layout.seaLevel,
	};
	const onMap = intersect(rect, layout.map);
	if (onMap.x0 > x0 || onMap.z0 > z0 || onMap.x1 < x1 || onMap.z1 < z1) {
		const { all } = layout;
		for (const index of $range(0, count - 1)) {
			const [x, z] = [x0 + index.idiv(depth), z0 + (index % depth)];
			const isSea = x >= all.x0 && x < all.x1 && z >= all.z0 && z < all.z1;
			buffer.writef32(columns.height, 4 * index, isSea ? layout.seabed : -math.huge);
			buffer.writef32(columns.water, 4 * index, layout.seaLevel);
		}
	}
	if (!isEmpty(onMap)) sampleMap(layout, columns, onMap);
	return columns;
}

function hasFreshWater({ land }: VoxelLayout, { x0, z0, x1, z1 }: Rect): boolean {
	const [left, top] = land.coordinates.cellAt(VOXEL * x0, VOXEL * z0);
	const [right, bottom] = land.coordinates.cellAt(VOXEL * x1, VOXEL * z1);
	let isFound = false;
	forEachChunk(
		intersect({ x0: left - 1, z0: top - 1, x1: right + 2, z1: bottom + 2 }, land.coordinates.extent),
		(_x, _z, part) => {
			const region = land.ground.regionAt(part.x0, part.z0)!;
			for (const z of $range(part.z0, part.z1 - 1)) {
				const first = 4 * indexIn(region, part.x0, z);
				for (const at of $range(first, first + 4 * (part.x1 - part.x0 - 1), 4))
					isFound ||= buffer.readf32(region.water, at) > -math.huge;
			}
		},
	);
	return isFound;
}

/** Columns in the margin are open sea, and those past it have a height of minus infinity. */
export function readColumns(layout: VoxelLayout, rect: Rect): Columns {
	const { seaLevel, seaSurface } = layout;
	const columns = sampleColumns(layout, rect);
	const rim = grow(rect, BANK_COLUMNS);
	// A bank may need raising for water that lies in the next tile.
	const isNearWater = layout.land.recipe.raisesBanks
		? hasFreshWater(layout, rim)
		: columns.wettest > seaLevel + MOST_OVER_BANK;
	if (isNearWater) confineToBanks(layout, columns, sampleColumns(layout, rim));
	if (seaSurface === seaLevel) return columns;
	for (const at of $range(0, buffer.len(columns.water) - 4, 4)) {
		if (buffer.readf32(columns.water, at) <= seaLevel) buffer.writef32(columns.water, at, seaSurface);
	}
	return columns;
}

/** The lowest and highest of a run of floats; by default, all. */
export function heightRange(height: buffer, first = 0, count = buffer.len(height) / 4): LuaTuple<[number, number]> {
	let lowest = math.huge;
	let highest = -math.huge;
	for (const at of $range(4 * first, 4 * (first + count - 1), 4)) {
		const value = buffer.readf32(height, at);
		if (value < lowest) lowest = value;
		if (value > highest) highest = value;
	}
	return $tuple(lowest, highest);
}
