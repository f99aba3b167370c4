//!native
//!optimize 2
// The tools that take studs, and not cells: levelling a rectangle and painting a path.
import { cellRect, forEachCell, grow, keyOf, union, type Rect } from "../core/Rect";
import { VOLUME_REACH, type Volume } from "../grid/Volume";
import type { Point } from "../world/Coordinates";
import { CHANNELS } from "../world/edits/EditChannels";
import type { Land } from "../world/Land";
import { isBall, type Ball } from "../world/volumes/Ball";
import type { OpenStroke, Shape } from "./OpenStroke";

/** The most cells that one call may change. */
const MOST_CELLS = 40_000;
/** Cells across the box around a path. */
const WIDEST_PATH = 512;
/** Studs, beyond one cell, by which the flat ground passes a levelled rectangle. Cells and voxels both blend with their neighbours. */
const APRON = 5;
/** Studs of ground that a platform has under it, over any tunnel. */
const THINNEST_FLOOR = 6;

/** In world studs. `along` is the direction of its X, on the ground. */
export interface Platform {
	readonly middle: Point;
	readonly along: { readonly x: number; readonly z: number };
	readonly halfX: number;
	readonly halfZ: number;
	readonly blend: number;
	/** Whether its props go too. */
	readonly clear: boolean;
}

export function refuseLarge(cells: number): void {
	if (cells > MOST_CELLS)
		error(`That would change about ${math.ceil(cells)} cells, and one call may change ${MOST_CELLS}.`, 0);
}

export function refuseWide({ x0, z0, x1, z1 }: Rect): void {
	if (math.max(x1 - x0, z1 - z0) > WIDEST_PATH)
		error(`The path is over ${WIDEST_PATH} cells across; lay it in parts.`, 0);
}

/** The cells that are drained, and lie under the sea level, that water would reach from some cells. */
function floodFrom({ ground, recipe }: Land, cells: [number, number][]): Map<number, [number, number]> {
	const flooded = new Map<number, [number, number]>();
	for (let cell = cells.pop(); cell && flooded.size() < MOST_CELLS; cell = cells.pop()) {
		forEachCell(grow(cellRect(cell[0], cell[1]), 1), (x, z) => {
			const region = ground.isDrained(x, z) && !flooded.has(keyOf(x, z)) ? ground.regionAt(x, z) : undefined;
			if (!region) return;
			flooded.set(keyOf(x, z), [x, z]);
			if (ground.height(region, x, z) < recipe.seaLevel) cells.push([x, z]);
		});
	}
	return flooded;
}

/** The digs and fills that would show on a platform: fills that stand over it, and digs that leave too thin a floor. */
export function ballsAcross({ coordinates, ground }: Land, { middle, along, halfX, halfZ }: Platform): Ball[] {
	const { origin } = coordinates;
	const x = middle.x - origin.x;
	const level = middle.y - origin.y;
	const z = middle.z - origin.z;
	const reach = math.sqrt(halfX * halfX + halfZ * halfZ) + 2 * APRON;
	const isAcross = (volume: Volume): boolean => {
		if (!isBall(volume)) return false;
		const { from, radius } = volume;
		const [dx, dz] = [from.x - x, from.z - z];
		const pastX = math.max(math.abs(dx * along.x + dz * along.z) - halfX - APRON, 0);
		const pastZ = math.max(math.abs(dz * along.x - dx * along.z) - halfZ - APRON, 0);
		const under = math.max(level - (volume.kind === "dig" ? THINNEST_FLOOR : 0) - from.y, 0);
		const over = volume.kind === "dig" ? math.max(from.y - level - APRON, 0) : 0;
		return pastX ** 2 + pastZ ** 2 + (under + over) ** 2 < radius ** 2;
	};
	const box = { ...grow({ x0: x, z0: z, x1: x, z1: z }, reach + VOLUME_REACH), bottom: -math.huge, top: math.huge };
	return ground.volumes.meeting(box, isAcross) as Ball[];
}

/** Ground that comes under the sea level is drained, unless some of it touches the sea, which then fills it all. */
export function levelShape(
	land: Land,
	stroke: OpenStroke,
	{ middle, along, halfX, halfZ, blend, clear }: Platform,
): Shape {
	const { coordinates, ground, recipe } = land;
	const { cellSize, seaLevel, tileSize = 2 } = recipe;
	const apron = 1.2 * cellSize + APRON;
	const level = middle.y - coordinates.origin.y;
	const rim = level < seaLevel ? tileSize * cellSize * 1.5 : 0;
	refuseLarge((4 * (halfX + apron + blend) * (halfZ + apron + blend)) / cellSize ** 2);
	const outAt = (cellX: number, cellZ: number): number => {
		const [x, z] = coordinates.toStuds(cellX, cellZ);
		const [dx, dz] = [x - middle.x, z - middle.z];
		const pastX = math.abs(dx * along.x + dz * along.z) - halfX;
		const pastZ = math.abs(dz * along.x - dx * along.z) - halfZ;
		return math.max(pastX, pastZ, 0) <= apron
			? 0
			: math.sqrt(math.max(pastX - apron, 0) ** 2 + math.max(pastZ - apron, 0) ** 2);
	};
	const heightOf = (x: number, z: number, before: number): number => {
		const t = outAt(x, z) === 0 ? 0 : math.min(outAt(x, z) / blend, 1);
		return math.lerp(level, before, t * t * (3 - 2 * t));
	};
	let rect = coordinates.cellsOf({
		x: middle.x,
		z: middle.z,
		radius: math.sqrt((halfX + apron) ** 2 + (halfZ + apron) ** 2) + blend + rim,
	});

	const isSea = (x: number, z: number): boolean => {
		const region = ground.regionAt(x, z);
		return region !== undefined && ground.height(region, x, z) < seaLevel && !ground.isDrained(x, z);
	};
	const sunken: [number, number][] = [];
	let touchesSea = false;
	if (level < seaLevel) {
		forEachCell(rect, (x, z) => {
			const region = outAt(x, z) <= blend ? ground.regionAt(x, z) : undefined;
			if (!region || heightOf(x, z, ground.height(region, x, z)) >= seaLevel) return;
			sunken.push([x, z]);
			forEachCell(grow(cellRect(x, z), 1), (nearX, nearZ) => (touchesSea ||= isSea(nearX, nearZ)));
		});
	}
	const flooded = floodFrom(land, touchesSea ? sunken : []);
	for (const [, [x, z]] of flooded) rect = union(rect, cellRect(x, z));
	return {
		rect,
		covers: (x, z) => outAt(x, z) <= blend + rim || flooded.has(keyOf(x, z)),
		apply: (x, z) => {
			const staysDry = level < seaLevel && !touchesSea && !isSea(x, z);
			if (outAt(x, z) <= blend) stroke.setHeight(x, z, heightOf(x, z, stroke.heightBefore(x, z, x, z)));
			if (clear && outAt(x, z) === 0) stroke.write(CHANNELS.cleared, x, z, 1);
			if (staysDry || flooded.has(keyOf(x, z))) stroke.write(CHANNELS.dry, x, z, staysDry ? 1 : 0);
		},
	};
}

/** Paints each cell whose centre is within half the width of the path, and at least those that the path runs through. */
export function paintShape(
	{ coordinates, recipe }: Land,
	stroke: OpenStroke,
	path: Point[],
	width: number,
	code: number,
): Shape {
	const { cellSize } = recipe;
	const reach = math.max(width / 2, 0.5 * cellSize);
	const stretches = path.map((to, index) => {
		const from = path[math.max(index - 1, 0)];
		return {
			from,
			dx: to.x - from.x,
			dz: to.z - from.z,
			length: math.sqrt((to.x - from.x) ** 2 + (to.z - from.z) ** 2),
		};
	});
	refuseLarge((2 * reach * stretches.reduce((sum, { length }) => sum + length, 2 * reach)) / cellSize ** 2);
	const cells = new Set<number>();
	let rect: Rect | undefined;
	for (const { from, dx, dz, length } of stretches) {
		// In short pieces, so that a long diagonal does not look at all the cells of its box.
		const pieces = math.max(math.ceil(length / (2 * reach)), 1);
		for (const piece of $range(0.5, pieces)) {
			const around = coordinates.cellsOf({
				x: from.x + (dx * piece) / pieces,
				z: from.z + (dz * piece) / pieces,
				radius: 2 * reach,
			});
			rect = union(around, rect);
			forEachCell(around, (cellX, cellZ) => {
				const [x, z] = coordinates.toStuds(cellX, cellZ);
				const share = math.clamp(
					((x - from.x) * dx + (z - from.z) * dz) / math.max(length * length, 1e-9),
					0,
					1,
				);
				const [offX, offZ] = [math.abs(x - from.x - share * dx), math.abs(z - from.z - share * dz)];
				if (offX * offX + offZ * offZ <= reach * reach || math.max(offX, offZ) <= cellSize / 2)
					cells.add(keyOf(cellX, cellZ));
			});
		}
	}
	refuseWide(rect!);
	return {
		rect: rect!,
		isPaint: true,
		covers: (x, z) => cells.has(keyOf(x, z)),
		apply: (x, z) => stroke.write(CHANNELS.paint, x, z, code),
	};
}
