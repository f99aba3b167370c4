import type { Cave, Disc, GroundPoint } from "../../../atlas/Items";
import { distanceBetween, distanceToSegment, randomDirection, type CurvePoint } from "../../../grid/Curves";
import { createVolume, type Point3, type VolumeShape } from "../../../grid/Volume";
import type { Rng } from "../../../noise/Rng";
import type { Recipe } from "../../../recipe/Recipe";
import type { Station } from "./Tunnelling";

export type Shape = Omit<VolumeShape, "order">;

const POOL_CHANCE = 0.4;

const plain = ({ x, y, z }: Point3): Point3 => ({ x, y, z });

/** Its volumes are applied in the order of the shapes, from `firstOrder` on. */
export function createCave(
	shapes: Shape[],
	firstOrder: number,
	roofed = new Set<Shape>(),
	clearings: Disc[] = [],
): Cave {
	const volumes = shapes.map((shape, index) =>
		createVolume({ ...shape, from: plain(shape.from), to: plain(shape.to), order: firstOrder + index }),
	);
	return { volumes, floors: volumes.filter((_, index) => roofed.has(shapes[index])), clearings };
}

/** Pillars, and now and then a pool, where they leave the way through a room free. */
function furnish(shapes: Shape[], room: Station, way: Station[], rng: Rng): void {
	const placed: CurvePoint[] = [];
	const wantsPool = rng() < POOL_CHANCE;
	for (const _ of $range(1, 12)) {
		const [dx, dz] = randomDirection(rng);
		const out = room.radius * rng(0.5, 0.7);
		const at = { x: room.x + dx * out, y: room.y, z: room.z + dz * out };
		const isPool = wantsPool && placed.isEmpty();
		const gap = way.reduce(
			(least, to, index) => math.min(least, distanceToSegment(at.x, at.z, way[math.max(index - 1, 0)], to)),
			math.huge,
		);
		if (
			placed.size() === 3 ||
			gap < (isPool ? 13 : 11.5) ||
			placed.some((other) => distanceBetween(other, at) < 15)
		)
			continue;
		placed.push(at);
		if (isPool) shapes.push({ kind: "pool", from: at, to: at, radius: math.min(gap - 5.5, 9), height: 5 });
		else shapes.push({ kind: "rock", from: at, to: { ...at, y: at.y + room.height }, radius: 4, height: 4 });
	}
}

/** The tunnels and rooms along a way, and its floor's line in cells. */
export function hollowOut(
	{ cellSize }: Recipe,
	way: Station[],
	rng: Rng,
	firstOrder: number,
): { cave: Cave; path: GroundPoint[] } {
	const path = way.map(({ x, y, z }) => ({ x: x / cellSize, y, z: z / cellSize }));
	const shapes: Shape[] = [];
	const roofed = new Set<Shape>();
	const clearings: Disc[] = [];
	way.forEach((station, index) => {
		const { radius, height, isRoom, isRoofed } = station;
		const addTunnel = (shape: Shape): void => {
			shapes.push(shape);
			if (isRoofed) roofed.add(shape);
		};
		if (index > 0)
			addTunnel({ kind: "tunnel", from: way[index - 1], to: station, radius: math.min(radius, 10), height: 16 });
		if (isRoom) addTunnel({ kind: "tunnel", from: station, to: station, radius, height });
		if (!isRoofed) clearings.push({ middle: path[index], radius: index === 0 ? 22 : 13 });
	});
	for (const room of way.filter(({ isRoom }) => isRoom)) furnish(shapes, room, way, rng);
	return { cave: createCave(shapes, firstOrder, roofed, clearings), path };
}
