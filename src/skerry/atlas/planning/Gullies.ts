//!native
//!optimize 2
// Gullies that run down any slope and branch, after Rune Johansen's erosion filter. Each octave is a set of stripes along the
// slope, and the slope that the next one follows includes the sides of those stripes.
import { hashCell } from "../../noise/Hash";

/** Studs between the gullies of the first octave. */
const WIDEST = 150;
/** The depth of a gully on a slope of 45 degrees, as a share of its width. */
const DEPTH = 0.085;
/** Rise over run under which ground has none. */
export const GENTLEST_GULLIED = 0.1;

/** The stripes' phases repeat after this many corners of a lattice, which never shows, as their directions do not. */
const PERIOD = 32;

/** Studs to add to ground of a slope, as its rise over run along x and z. No gully is narrower than `finest`. */
export type Gullies = (x: number, z: number, slopeX: number, slopeZ: number, finest: number) => number;

/** From 1 at a whole phase down to -1 halfway to the next, in straight lines. */
function triangle(phase: number): number {
	return 4 * math.abs(phase - math.floor(phase) - 0.5) - 1;
}

/** Its gullies are `shrink` times the usual width. */
export function createGullies(seed: number, shrink: number): Gullies {
	const down = 4 * (PERIOD + 1);
	const phases = buffer.create(down * (PERIOD + 1));
	for (const row of $range(0, PERIOD)) {
		for (const column of $range(0, PERIOD))
			buffer.writef32(phases, row * down + 4 * column, hashCell(seed, column % PERIOD, row % PERIOD));
	}
	return (x, z, slopeX, slopeZ, finest) => {
		let slope = math.sqrt(slopeX * slopeX + slopeZ * slopeZ);
		const strength = DEPTH * math.min(slope, 1) * math.clamp(4 * (slope - GENTLEST_GULLIED), 0, 1);
		if (strength === 0) return 0;
		let sum = 0;
		let width = WIDEST * shrink;
		while (width >= finest) {
			const acrossX = -slopeZ / slope;
			const acrossZ = slopeX / slope;
			const column = math.floor(x / width);
			const row = math.floor(z / width);
			const u = x / width - column;
			const v = z / width - row;
			const east = u * u * (3 - 2 * u);
			const south = v * v * (3 - 2 * v);
			// Each corner of the lattice has stripes with a phase of their own, which are blended as vectors.
			const at = (row & (PERIOD - 1)) * down + 4 * (column & (PERIOD - 1));
			const along = u * acrossX + v * acrossZ;
			const a = along + buffer.readf32(phases, at);
			const b = along - acrossX + buffer.readf32(phases, at + 4);
			const c = along - acrossZ + buffer.readf32(phases, at + down);
			const d = along - acrossX - acrossZ + buffer.readf32(phases, at + down + 4);
			const cos =
				(1 - south) * ((1 - east) * triangle(a) + east * triangle(b)) +
				south * ((1 - east) * triangle(c) + east * triangle(d));
			const sin =
				(1 - south) * ((1 - east) * triangle(a + 0.25) + east * triangle(b + 0.25)) +
				south * ((1 - east) * triangle(c + 0.25) + east * triangle(d + 0.25));
			// Scaled to a triangle wave again, which has sharp crests and troughs, except where the corners cancel.
			const size = math.max(math.abs(cos) + math.abs(sin), 0.45);
			sum += (strength * width * cos) / size;
			const side = 4 * strength * math.clamp((3 * sin) / size, -1, 1);
			slopeX += side * acrossX;
			slopeZ += side * acrossZ;
			slope = math.sqrt(slope * slope + side * side);
			width *= 0.46;
		}
		return sum;
	};
}
