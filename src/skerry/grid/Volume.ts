//!native
//!optimize 2
// Shapes that are cut from the heightfield or added to it, as signed distances. Lengths are studs from the world's origin.

export interface Point3 {
	readonly x: number;
	readonly y: number;
	readonly z: number;
}

export interface VolumeShape {
	/**
	 * A "tunnel" is cut, with its floor on the line from one point to the other. Around that line "rock" is added
	 * and a "pool" is cut. A "fill" and a "dig" are balls. Tunnels and rock are rough.
	 */
	readonly kind: "tunnel" | "rock" | "pool" | "dig" | "fill";
	readonly from: Point3;
	readonly to: Point3;
	readonly radius: number;
	/** How far it reaches up from the line. */
	readonly height: number;
	/** The number of a fill's surface, or of that of a tunnel's floor. */
	readonly surface?: number;
	/** Volumes with a higher one are applied later. */
	readonly order: number;
	/** True for a dig into a fill, or a fill into a dig. */
	readonly isRework?: boolean;
	/** Of a road's tunnel, or a hall beside it: the radius of the cutting that a style without volumes draws in its place. */
	readonly openRadius?: number;
}

/** A shape, and the box outside which it changes nothing. */
export interface Volume extends VolumeShape {
	readonly x0: number;
	readonly z0: number;
	readonly x1: number;
	readonly z1: number;
	readonly bottom: number;
	readonly top: number;
}

/** Studs from a volume within which it changes the ground: a voxel's fullness, or its material. */
export const VOLUME_REACH = 6;
/** The most studs by which a rough wall is moved. */
export const ROUGHNESS = 2.4;
/** Studs above a tunnel's floor at which its walls start to curve in. */
const SPRING = 3;

export function createVolume(shape: VolumeShape): Volume {
	const { kind, from, to, radius, height, openRadius = 0 } = shape;
	const margin = VOLUME_REACH + (kind === "tunnel" || kind === "rock" ? ROUGHNESS : 0);
	const out = math.max(radius + margin, openRadius);
	const up = height + margin * math.max(height / radius, 1);
	return {
		...shape,
		x0: math.min(from.x, to.x) - out,
		z0: math.min(from.z, to.z) - out,
		x1: math.max(from.x, to.x) + out,
		z1: math.max(from.z, to.z) + out,
		bottom: math.min(from.y, to.y) - (kind === "tunnel" ? margin + radius / 2 : up),
		top: math.max(from.y, to.y) + up,
	};
}

/** How far rough walls are pushed in at a point. */
export function roughnessAt(x: number, y: number, z: number): number {
	const broad = math.noise((x / 15) % 256, (y / 12 + 0.37) % 256, (z / 15) % 256);
	const fine = math.noise((z / 7.3) % 256, (x / 7.3) % 256, (y / 5.1 + 0.61) % 256);
	return math.clamp(4 * broad + 1.6 * fine, -ROUGHNESS, ROUGHNESS);
}

/** About how far a point is outside a volume; negative inside it. */
export function distanceTo(
	{ kind, from, to, radius, height }: Volume,
	x: number,
	y: number,
	z: number,
	roughness: number,
): number {
	const [px, py, pz] = [x - from.x, y - from.y, z - from.z];
	if (kind === "dig" || kind === "fill") return math.sqrt(px * px + py * py + pz * pz) - radius;
	const [dx, dy, dz] = [to.x - from.x, to.y - from.y, to.z - from.z];
	if (kind === "tunnel") {
		// The floor runs on past both ends at the same slope, so that one stretch meets the next without a step.
		const along = (px * dx + pz * dz) / math.max(dx * dx + dz * dz, 1e-6);
		const within = math.clamp(along, 0, 1);
		const outX = px - within * dx;
		const outZ = pz - within * dz;
		const above = py - along * dy;
		const up = (math.max(above - SPRING, 0) * radius) / (height - SPRING);
		return math.max(math.sqrt(outX * outX + outZ * outZ + up * up) - radius + roughness, -above);
	}
	const within = math.clamp((px * dx + py * dy + pz * dz) / math.max(dx * dx + dy * dy + dz * dz, 1e-6), 0, 1);
	const [outX, outY, outZ] = [px - within * dx, ((py - within * dy) * radius) / height, pz - within * dz];
	const distance =
		((math.sqrt(outX * outX + outY * outY + outZ * outZ) - radius) * math.min(height, radius)) / radius;
	return kind === "rock" ? distance - 0.6 * roughness : distance;
}
