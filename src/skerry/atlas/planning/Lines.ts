//!native
//!optimize 2
import type { Rect } from "../../core/Rect";
import { distanceBetween, type CurvePoint } from "../../grid/Curves";
import { lerp } from "../../grid/Field";
import { packSegments, type Vertex } from "./Segments";

/** A stretch of valley, from its head down. */
export interface Line {
	readonly vertices: readonly Vertex[];
	readonly segments: buffer;
	/** Around its floor and its lake, in studs. */
	readonly bounds: Rect;
	/** 0 for a main valley, 1 for one that runs into those, and 2 for one that runs into either. */
	readonly rank: number;
	/** True if a river runs down it. A side valley's brook is decided later. */
	readonly isWet: boolean;
	/** The node of the drainage that it leaves, if it is one of those links. */
	readonly node?: number;
	/** The line that a side valley runs into. */
	readonly parent?: Line;
	/** The river leaps from the vertex of this index to the level of the next. */
	readonly fall?: number;
}

export function createLine(vertices: Vertex[], rest: Omit<Line, "vertices" | "segments" | "bounds">): Line {
	const bounds = { x0: math.huge, z0: math.huge, x1: -math.huge, z1: -math.huge };
	for (const { x, z, floor, climb } of vertices) {
		const out = floor + math.max(-climb, 0);
		bounds.x0 = math.min(bounds.x0, x - out);
		bounds.z0 = math.min(bounds.z0, z - out);
		bounds.x1 = math.max(bounds.x1, x + out);
		bounds.z1 = math.max(bounds.z1, z + out);
	}
	return { ...rest, vertices, bounds, segments: packSegments(vertices, rest.rank, rest.isWet) };
}

export function blendVertices(from: Vertex, to: Vertex, share: number): Vertex {
	return {
		x: lerp(from.x, to.x, share),
		z: lerp(from.z, to.z, share),
		level: lerp(from.level, to.level, share),
		floor: lerp(from.floor, to.floor, share),
		climb: lerp(from.climb, to.climb, share),
		radius: lerp(from.radius, to.radius, share),
	};
}

/** A lake around one point. */
export function createBasin({ x, z }: CurvePoint, level: number, radius: number): Line {
	const middle = { x, z, level, floor: 0, climb: -radius - 9, radius: 0 };
	return createLine([middle, { ...middle, x: x + 1 }], { rank: 0, isWet: true });
}

/** A point of the Hermite curve that leaves one point and comes to another in the given directions. */
export function curveAt(
	from: CurvePoint,
	leaving: CurvePoint,
	to: CurvePoint,
	coming: CurvePoint,
	t: number,
): CurvePoint {
	const length = distanceBetween(from, to);
	const along = t * t * (3 - 2 * t);
	const out = length * t * (1 - t) * (1 - t);
	const back = length * t * t * (1 - t);
	return {
		x: lerp(from.x, to.x, along) + out * leaving.x - back * coming.x,
		z: lerp(from.z, to.z, along) + out * leaving.z - back * coming.z,
	};
}
