//!native
//!optimize 2
// What is solid once the volumes have been applied to the heightfield. Lengths are studs from the world's origin.
import { distanceTo, roughnessAt, VOLUME_REACH, type Volume } from "../../grid/Volume";

/** What the ground at a point is made of, if not a fill's surface: whatever lies there anyway, or bare rock. */
export const [AS_IT_WAS, BARE_ROCK] = [-1, -2];
/** Studs of soil over the rock that digging finds. A cave's walls are rock almost to the surface. */
export const SOIL_DEPTH = 8;
const CAVE_SOIL_DEPTH = 3.5;
/** The least studs of ground over a tunnel. */
const THINNEST_ROOF = 6;
/** Studs under the surface from which a tunnel's walls are fully rough. */
const FULLY_ROUGH = 16;

/** One vertical line through the world. */
export interface Shaft {
	readonly x: number;
	readonly z: number;
	/** The height of the heightfield. */
	readonly ground: number;
	/** In order. */
	readonly volumes: readonly Volume[];
	/** Digging leaves the ground between these heights, which holds water back, and all that is under `lowest`. */
	readonly sealedFrom: number;
	readonly sealedTo: number;
	readonly lowest: number;
}

/** Studs by which a pool's water lies under its middle. */
const POOL_FREEBOARD = 0.7;
/** Studs around a pool's bowl that no dig removes. */
const POOL_GUARD = 7;

/** A thin or rough lip would break into loose voxels, so near the surface a tunnel is smooth, and a thin roof is cut away. */
function distanceToTunnel(tunnel: Volume, x: number, y: number, z: number, ground: number, roughness: number): number {
	const share = math.clamp((ground - y - THINNEST_ROOF) / (FULLY_ROUGH - THINNEST_ROOF), 0, 1);
	const distance = distanceTo(tunnel, x, y, z, share * roughness);
	return math.abs(ground - y) < THINNEST_ROOF
		? math.min(distance, distanceTo(tunnel, x, ground - THINNEST_ROOF, z, 0))
		: distance;
}

/** With fewer volumes than this, a search for the last few that matter costs more than it saves. */
const CROWD = 16;

/**
 * Where there has been much digging and filling, the latest few balls settle a point's depth whatever lay there before.
 * This gives that depth and the material, or nothing if they do not. `sealed` is the least depth that a dig leaves.
 */
function settledByLatest({ x, z, volumes }: Shaft, y: number, sealed: number): LuaTuple<[number?, number?]> {
	let least = -math.huge;
	let most = math.huge;
	let material: number | undefined;
	for (const index of $range(volumes.size() - 1, 0, -1)) {
		const ball = volumes[index];
		if (y < ball.bottom || y > ball.top) continue;
		if (ball.kind !== "dig" && ball.kind !== "fill") break;
		const distance = distanceTo(ball, x, y, z, 0);
		if (distance >= VOLUME_REACH) continue;
		if (ball.kind === "dig") most = math.clamp(math.max(distance, sealed), least, most);
		else least = math.clamp(-distance, least, most);
		if (ball.kind === "fill" && distance < 0 && material === undefined) {
			if (!ball.isRework) break;
			material = ball.surface ?? BARE_ROCK;
		}
		if (least === most && (material !== undefined || most <= 0)) return $tuple(most, material ?? AS_IT_WAS);
	}
	return $tuple(undefined, undefined);
}

/**
 * How deep a point is inside solid ground, or negative in the open; what it is made of; and the level of a pool there, or
 * minus infinity. The last is plus infinity where no cut is near.
 */
export function solidityAt(shaft: Shaft, y: number): LuaTuple<[number, number, number]> {
	const { x, z, ground, volumes, sealedFrom, sealedTo, lowest } = shaft;
	let depth = ground - y;
	let material = AS_IT_WAS;
	let pool = math.huge;
	let sealed = math.max(math.min(y - sealedFrom, sealedTo - y), lowest - y);
	let roughness: number | undefined;
	let isCrowded = volumes.size() > CROWD;
	for (const volume of volumes) {
		// The generated volumes come first.
		if (isCrowded && (volume.kind === "dig" || volume.kind === "fill")) {
			const [settled, madeOf] = settledByLatest(shaft, y, sealed);
			if (settled !== undefined) return $tuple(settled, madeOf!, pool === math.huge ? -math.huge : pool);
			isCrowded = false;
		}
		if (y < volume.bottom || y > volume.top || x < volume.x0 || x > volume.x1 || z < volume.z0 || z > volume.z1)
			continue;
		const { kind } = volume;
		if (kind === "tunnel" || kind === "rock") roughness ??= roughnessAt(x, y, z);
		const distance =
			kind === "tunnel"
				? distanceToTunnel(volume, x, y, z, ground, roughness!)
				: distanceTo(volume, x, y, z, roughness ?? 0);
		if (kind === "pool")
			sealed = math.max(sealed, y < volume.from.y + 3 ? 2 * (POOL_GUARD - distance) : -math.huge);
		if (distance >= VOLUME_REACH) continue;
		if (kind === "rock" || kind === "fill") {
			// The dig that a rework filled may have been forgotten, so all of the ball is of its surface.
			const isNewGround = volume.isRework === true || (-distance > depth && depth < VOLUME_REACH);
			if (distance < 0 && isNewGround) material = volume.surface ?? BARE_ROCK;
			depth = math.max(depth, -distance);
			continue;
		}
		if (pool === math.huge) pool = -math.huge;
		if (kind === "pool" && distance < 3) pool = volume.from.y - POOL_FREEBOARD;
		if (material === AS_IT_WAS && ground - y >= (kind === "dig" ? SOIL_DEPTH : CAVE_SOIL_DEPTH))
			material = BARE_ROCK;
		if (kind === "tunnel" && volume.surface !== undefined && y < volume.from.y + 2) material = volume.surface;
		depth = math.min(depth, kind === "dig" ? math.max(distance, sealed) : distance);
	}
	return $tuple(depth, material, pool);
}

/** Whether a point is solid. The latest ball that it is inside mostly decides that, however many lie under it. */
export function isSolidAt(shaft: Shaft, y: number): boolean {
	const { x, z, volumes, sealedFrom, sealedTo, lowest } = shaft;
	const mayBeLeft = y < lowest || (y > sealedFrom && y < sealedTo);
	for (const index of $range(volumes.size() - 1, 0, -1)) {
		const ball = volumes[index];
		if (ball.kind !== "dig" && ball.kind !== "fill") break;
		if (distanceTo(ball, x, y, z, 0) >= 0) continue;
		if (ball.kind === "fill") return true;
		// Generated volumes come first, and a pool among them is guarded against digging.
		if (!mayBeLeft && (volumes[0].kind === "dig" || volumes[0].kind === "fill")) return false;
		break;
	}
	return solidityAt(shaft, y)[0] > 0;
}

/** The height of the topmost solid ground. */
export function topOf(shaft: Shaft): number {
	let y = shaft.volumes.reduce(
		(most, { kind, top }) => (kind === "rock" || kind === "fill" ? math.max(most, top) : most),
		shaft.ground,
	);
	// Sphere tracing, with steps short enough for distances that are only estimates.
	let open = y;
	while (true) {
		const [depth] = solidityAt(shaft, y);
		if (depth >= 0) break;
		[open, y] = [y, y - math.clamp(-0.7 * depth, 0.5, VOLUME_REACH / 2)];
	}
	for (const _ of $range(1, open > y ? 10 : 0)) {
		const middle = (open + y) / 2;
		if (solidityAt(shaft, middle)[0] < 0) open = middle;
		else y = middle;
	}
	return math.abs(y - shaft.ground) < 0.005 ? shaft.ground : y;
}
