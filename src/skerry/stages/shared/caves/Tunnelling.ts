//!native
//!optimize 2
// Plans one cave as a chain of tunnels and rooms. Each is tried at random until one keeps a roof, so that a way in can be
// promised, which noise cannot do. Lengths are studs from the world's origin.
import { distanceBetween, lengthOf, wave, type CurvePoint } from "../../../grid/Curves";
import { smoothstep } from "../../../grid/Field";
import { ROUGHNESS, type Point3 } from "../../../grid/Volume";
import type { Rng } from "../../../noise/Rng";
import { FREE } from "../LandUse";
import type { RawContext } from "../RawContext";
import { isWet } from "../Waters";

/** A point on a cave's floor, with the size of the passage there. */
export interface Station extends Point3 {
	readonly radius: number;
	readonly height: number;
	readonly isRoom: boolean;
	readonly isRoofed: boolean;
}

const STEP = 7;
/** The least studs of ground over a cave. */
const ROOF = 8;
/** The least studs of ground beside it. */
const WALL = 9;
/** The least studs from its floor down to the world's. */
const LOWEST = 13;
/** Studs of roof to spare, under which nothing but dry, unused ground may lie on top. */
const THIN = 4;
/** The most stations of an entrance that may be open to the sky. */
const LONGEST_ENTRANCE = 9;
/** Rise over run, averaged along a tunnel's ramp. Its middle is half as steep again. */
const STEEPEST = 0.24;
const TRIES_A_TUNNEL = 24;

/** "open" is too near the surface for a roof, and "blocked" is where not even an entrance may be. */
function judge(
	{ recipe, region }: RawContext,
	{ x, y, z }: Point3,
	radius: number,
	height: number,
): "roofed" | "open" | "blocked" {
	const { cellSize } = recipe;
	const { width, landUse } = region;
	const reach = radius + ROUGHNESS + WALL + cellSize / 2;
	if (
		y < recipe.floor + LOWEST ||
		math.min(x, z) < reach + cellSize ||
		math.max(x, z) > (width - 2) * cellSize - reach
	)
		return "blocked";
	const middleX = x / cellSize;
	const middleZ = z / cellSize;
	const cells = reach / cellSize;
	const { height: ground } = region;
	let isOpen = false;
	for (const row of $range(math.ceil(middleZ - cells), math.floor(middleZ + cells))) {
		for (const column of $range(math.ceil(middleX - cells), math.floor(middleX + cells))) {
			const cell = row * width + column;
			const cover = buffer.readf32(ground, 4 * cell) - y;
			if (cover > height + ROUGHNESS + ROOF + THIN) continue;
			const distance = math.sqrt((column - middleX) * (column - middleX) + (row - middleZ) * (row - middleZ));
			if (distance > cells) continue;
			const out = (distance * cellSize) / reach;
			const spare = cover - (height + ROUGHNESS + ROOF) * math.sqrt(math.max(1 - out * out, 0));
			if (spare < 0) isOpen = true;
			if (
				spare < THIN &&
				(isWet(recipe, region, cell) || (landUse !== undefined && buffer.readu8(landUse, cell) !== FREE))
			)
				return "blocked";
		}
	}
	return isOpen ? "open" : "roofed";
}

/** Turns a direction by about `angle` radians, if that is small. */
function turned({ x, z }: CurvePoint, angle: number): CurvePoint {
	const [newX, newZ] = [x - angle * z, z + angle * x];
	return { x: newX / lengthOf(newX, newZ), z: newZ / lengthOf(newX, newZ) };
}

/** A tunnel that winds on from the end of `way`, and the room that it ends in. It is level near both rooms. */
function tryTunnel(
	context: RawContext,
	way: Station[],
	heading: CurvePoint,
	taken: Station[],
	rng: Rng,
): Station[] | undefined {
	const start = way[way.size() - 1];
	const room = { radius: rng(17, 27), height: rng(19, 27) };
	const landing = start.isRoom ? start.radius : 0;
	const ramp = rng(45, 95);
	const steps = math.ceil((landing + ramp + room.radius) / STEP);
	const drop = ramp * STEEPEST * (start.isRoom ? rng(-0.5, 1) : rng(0.2, 1));
	const bend = rng(-0.12, 0.12);
	const phase = rng();
	let direction = turned(heading, start.isRoom ? rng(-1.6, 1.6) : rng(-0.2, 0.2));
	const [behindAtFirst, behindLater] = [20, 0].map((more) =>
		way.filter((other) => distanceBetween(other, start) > start.radius + more),
	);
	const stations: Station[] = [];
	let { x, z } = start;
	let isRoofed = start.isRoofed;
	for (const step of $range(1, steps)) {
		direction = turned(direction, (step > 3 ? 1 : 0.3) * (bend + 0.2 * wave(phase + step / 9)));
		[x, z] = [x + STEP * direction.x, z + STEP * direction.z];
		const point = { x, y: start.y - drop * smoothstep(landing, landing + ramp, STEP * step), z };
		const isRoom = step === steps;
		const { radius, height } = isRoom ? room : { radius: 9 + 1.2 * wave(phase + step / 6), height: 16 };
		const verdict = judge(context, point, radius, height);
		if (verdict === "blocked" || (verdict === "open" && (isRoofed || isRoom || step > LONGEST_ENTRANCE)))
			return undefined;
		isRoofed = verdict === "roofed";
		// It keeps a wall between itself and all but the room that it leaves.
		const isApart = (other: Station): boolean => distanceBetween(other, point) >= other.radius + radius + WALL;
		const behind = step > 3 ? behindLater : behindAtFirst;
		if (!taken.every(isApart) || !behind.every(isApart) || (isRoom && !isApart(start))) return undefined;
		stations.push({ ...point, radius, height, isRoom, isRoofed });
	}
	return stations;
}

/** The stations from a mouth to its last room, of which there are up to `rooms`. They keep clear of those `taken`. */
export function planCave(
	context: RawContext,
	mouth: Point3,
	inward: CurvePoint,
	rooms: number,
	taken: Station[],
	rng: Rng,
): Station[] {
	const way: Station[] = [{ ...mouth, radius: 9, height: 16, isRoom: false, isRoofed: false }];
	if (judge(context, mouth, 9, 16) === "blocked") return [];
	const near = taken.filter((other) => distanceBetween(other, mouth) < 170 * rooms);
	let heading = inward;
	for (const _ of $range(1, rooms)) {
		let stations: Station[] | undefined;
		for (let tries = 0; tries < TRIES_A_TUNNEL && !stations; tries++) {
			stations = tryTunnel(context, way, heading, near, rng);
			context.pace();
		}
		if (!stations) break;
		for (const station of stations) way.push(station);
		const behind = way[way.size() - 2];
		const last = way[way.size() - 1];
		heading = { x: (last.x - behind.x) / STEP, z: (last.z - behind.z) / STEP };
	}
	return way;
}
