//!native
//!optimize 2
import { Cache } from "../../core/Cache";
import { grow } from "../../core/Rect";
import { lengthOf } from "../../grid/Curves";
import { smoothstep } from "../../grid/Field";
import { APART, exactNoise } from "../../noise/ExactNoise";
import { hashCell } from "../../noise/Hash";
import type { Geography } from "./Geography";
import type { Scale } from "./Scale";
import type { Circle } from "./Shaping";
import type { Valleys } from "./Valleys";

/** The share of a cone's radius that is its crater. */
const CRATER = 0.13;
/** In spacings: the radius of a full cone. No wider one could be found from the four squares around a place. */
const WIDEST = 0.75;

/**
 * Returns a function that gives the share of a full cone's height that stands at a place, and whether lava lies there. Each cone
 * stands in one square of the drainage's lattice, as far from any river as it can.
 */
export function createVolcanoes(
	{ spacing, seedOf }: Scale,
	valleys: Valleys,
	geography: Geography,
): (x: number, z: number) => LuaTuple<[number, boolean]> {
	const seed = seedOf("volcanoes");
	const { first } = valleys.drainage.routes;
	function roomAt(x: number, z: number): number {
		let room = WIDEST * spacing;
		for (const { isWet, vertices } of valleys.linesIn(0, grow({ x0: x, z0: z, x1: x, z1: z }, room)))
			if (isWet) for (const vertex of vertices) room = math.min(room, lengthOf(vertex.x - x, vertex.z - z));
		return room;
	}
	const cones = new Cache<Circle | false>(64, (column, row) => {
		let best: Circle | false = false;
		for (const spot of $range(0, 8)) {
			const x = first + (column + 0.28 + 0.22 * (spot % 3)) * spacing;
			const z = first + (row + 0.28 + 0.22 * spot.idiv(3)) * spacing;
			const { inland } = geography(x, z);
			const room = math.min(roomAt(x, z), inland + 0.2 * spacing);
			if (room + 40 * hashCell(seed + spot, column, row) > (best ? best.radius : 0.3 * spacing))
				best = { x, z, radius: room };
		}
		const size = hashCell(seed, column, row);
		return best && size > 0.5 && { ...best, radius: best.radius * size };
	});

	return (x, z) => {
		let height = 0;
		let isLava = false;
		const left = ((x - first) / spacing - 0.5).idiv(1);
		const top = ((z - first) / spacing - 0.5).idiv(1);
		for (const square of $range(0, 3)) {
			const cone = cones.get(left + (square % 2), top + square.idiv(2));
			if (!cone) continue;
			const distance = math.max(lengthOf(x - cone.x, z - cone.z), 1e-6);
			const out = distance / cone.radius;
			if (out >= 1) continue;
			const flank = math.min((1 - out) / (1 - CRATER), 1);
			const bowl = 0.13 * smoothstep(CRATER, 0.55 * CRATER, out);
			height = math.max(height, ((flank * (0.35 + 0.65 * flank) - bowl) * cone.radius) / (WIDEST * spacing));
			// A flow runs down from the rim wherever a noise of the direction is near zero.
			const wander = 0.5 * exactNoise(seed + APART, (5 * x) / cone.radius, (5 * z) / cone.radius);
			const way = exactNoise(
				seed + 2 * APART,
				cone.x + (0.8 * (x - cone.x)) / distance + 0.3 * wander,
				(0.8 * (z - cone.z)) / distance,
			);
			isLava ||= out < 0.7 * CRATER || (out > CRATER && math.abs(way) * distance < 9 * (1.2 - out));
		}
		return $tuple(height, isLava);
	};
}
