//!native
//!optimize 2
import { Cache } from "../../core/Cache";
import { grow } from "../../core/Rect";
import { lengthOf, type Circle } from "../../grid/Curves";
import { smoothstep } from "../../grid/Field";
import { APART, exactNoise } from "../../noise/ExactNoise";
import { hashCell } from "../../noise/Hash";
import type { Geography } from "./Geography";
import type { Scale } from "./Scale";
import type { Valleys } from "./Valleys";

interface Cone extends Circle {
	readonly height: number;
	readonly landscape: number;
}

/** What a volcano adds to a place on it. */
export interface Flank {
	/** In studs, and as a share of the whole cone's. */
	height: number;
	share: number;
	isLava: boolean;
	/** An index into the recipe's landscapes. */
	landscape: number;
}

/** The share of a cone's radius that is its crater. */
const CRATER = 0.15;
/** In spacings: the radius of the widest cone, as no wider one could be found from the four squares around a place. */
const WIDEST = 0.75;
/** In spacings: the radius of a cone that is as high as its landscape says. */
const FULL = 0.62;
const SHARE_OF_SQUARES = 0.55;

/**
 * Returns a function that gives the flank at a place, if it is on a volcano, in a result that the next call overwrites. Each cone
 * stands in one square of the drainage's lattice, as far from any river as it can.
 */
export function createVolcanoes(
	{ spacing, tall, small, landscapes, seedOf }: Scale,
	valleys: Valleys,
	geography: Geography,
): (x: number, z: number) => Flank | undefined {
	const seed = seedOf("volcanoes");
	const { first } = valleys.drainage.routes;
	function roomAt(x: number, z: number): number {
		let room = WIDEST * spacing;
		for (const { isWet, vertices } of valleys.linesIn(0, grow({ x0: x, z0: z, x1: x, z1: z }, room)))
			if (isWet) for (const vertex of vertices) room = math.min(room, lengthOf(vertex.x - x, vertex.z - z));
		return room;
	}
	const cones = new Cache<Cone | false>(64, (column, row) => {
		if (hashCell(seed - 1, column, row) > SHARE_OF_SQUARES) return false;
		const { weights } = geography(first + (column + 0.5) * spacing, first + (row + 0.5) * spacing);
		const landscape = weights.findIndex((weight, index) => weight > 0.5 && landscapes[index].relief.cones > 0);
		if (landscape < 0) return false;
		let best: Circle | undefined;
		for (const spot of $range(0, 8)) {
			const x = first + (column + 0.28 + 0.22 * (spot % 3)) * spacing;
			const z = first + (row + 0.28 + 0.22 * spot.idiv(3)) * spacing;
			const room = math.min(roomAt(x, z), geography(x, z).inland + 0.2 * spacing);
			if (room + 0.03 * spacing * hashCell(seed + spot, column, row) > (best ? best.radius : 0.3 * spacing))
				best = { x, z, radius: room };
		}
		if (!best) return false;
		const radius = best.radius * (0.7 + 0.3 * hashCell(seed - 2, column, row));
		const height = tall * landscapes[landscape].relief.cones * math.min(radius / (FULL * spacing), 1);
		return { ...best, radius, height, landscape };
	});
	/** The cones of the four squares around a corner. */
	const groups = new Cache<Cone[]>(64, (left, top) =>
		[0, 1, 2, 3].mapFiltered((square) => cones.get(left + (square % 2), top + square.idiv(2)) || undefined),
	);
	const flank: Flank = { height: 0, share: 0, isLava: false, landscape: 0 };

	return (x, z) => {
		flank.height = 0;
		for (const cone of groups.get(((x - first) / spacing - 0.5).idiv(1), ((z - first) / spacing - 0.5).idiv(1))) {
			const distance = math.max(lengthOf(x - cone.x, z - cone.z), 1e-6);
			const out = distance / cone.radius;
			if (out >= 1) continue;
			const up = math.min((1 - out) / (1 - CRATER), 1);
			const share = up * (0.35 + 0.65 * up);
			const height = cone.height * (share - 0.14 * smoothstep(CRATER, 0.55 * CRATER, out));
			if (flank.height === 0) flank.share = 0;
			flank.share = math.max(flank.share, share);
			if (height <= flank.height) continue;
			flank.height = height;
			flank.landscape = cone.landscape;
			// A flow runs down from the rim wherever a noise of the direction is near zero.
			const wander = 0.15 * exactNoise(seed + APART, (5 * x) / cone.radius, (5 * z) / cone.radius);
			const way = exactNoise(
				seed + 2 * APART,
				cone.x + (0.8 * (x - cone.x)) / distance + wander,
				(0.8 * (z - cone.z)) / distance,
			);
			flank.isLava = out < 0.7 * CRATER || (out > CRATER && math.abs(way) * distance < 24 * small * (0.95 - out));
		}
		return flank.height > 0 ? flank : undefined;
	};
}
