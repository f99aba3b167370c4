//!native
//!optimize 2
// A style that draws no volumes draws a road's tunnel as a cutting, open to the sky, so that the road is never blocked.
import { grow } from "../core/Rect";
import { distanceToSegment } from "../grid/Curves";
import type { Volume } from "../grid/Volume";
import type { Land } from "./Land";

/** Studs by which a place is outside a road's tunnel, seen from above. Places are studs from the world's origin. */
function outOf({ from, to, openRadius }: Volume, x: number, z: number): number {
	return openRadius !== undefined ? distanceToSegment(x, z, from, to) - openRadius : math.huge;
}

/** The open tunnel that a place is furthest inside, if any. */
export function openTunnelAt({ ground, opensTunnels }: Land, x: number, z: number): Volume | undefined {
	if (!opensTunnels) return undefined;
	let found: Volume | undefined;
	let least = 0;
	for (const volume of ground.volumes.at(x, z)) {
		const out = outOf(volume, x, z);
		if (out < least) [found, least] = [volume, out];
	}
	return found;
}

export function isNearOpenTunnel({ ground, opensTunnels = false }: Land, x: number, z: number, studs: number): boolean {
	const around = grow({ x0: x, z0: z, x1: x, z1: z }, studs);
	return opensTunnels && ground.volumes.hasAnyIn(around, (volume) => outOf(volume, x, z) < studs);
}

/** The height of a tunnel's floor, above the origin. */
export function floorOf({ from, to }: Volume, x: number, z: number): number {
	const [dx, dz] = [to.x - from.x, to.z - from.z];
	return from.y + ((to.y - from.y) * ((x - from.x) * dx + (z - from.z) * dz)) / math.max(dx * dx + dz * dz, 1e-6);
}
