//!native
//!optimize 2
// Gradient noise from integer hashes and arithmetic alone. Unlike `math.noise`, it has the same bits on every machine.
import { hashCell } from "./Hash";

/** The lattice repeats after this many units. A seed chooses where on it a noise starts. */
const PERIOD = 2048;
/** Seeds that differ by a multiple of this give noises that have nothing to do with each other. Those 1 apart give one noise, shifted. */
export const APART = 1_234_577;

/** For each column, the entry that its rows start at; and for each entry, a gradient as two floats. Both have one more, for the wrap. */
function layOut(): LuaTuple<[buffer, buffer]> {
	const starts = buffer.create(2 * (PERIOD + 1));
	const gradients = buffer.create(8 * (PERIOD + 1));
	for (const index of $range(0, PERIOD)) {
		buffer.writeu16(starts, 2 * index, math.floor(PERIOD * hashCell(0, index % PERIOD, 0)));
		for (const axis of $range(0, 1))
			buffer.writef32(gradients, 8 * index + 4 * axis, 2.32 * (hashCell(1, index % PERIOD, axis) - 0.5));
	}
	return $tuple(starts, gradients);
}

const [STARTS, GRADIENTS] = layOut();

/** Mostly from -0.5 to 0.5, with bumps about one unit apart. */
export function exactNoise(seed: number, x: number, z: number): number {
	const column = math.floor(x);
	const row = math.floor(z);
	const u = x - column;
	const v = z - row;
	const start = 2 * ((column + seed) & (PERIOD - 1));
	const down = row + (seed >>> 11);
	const west = 8 * ((buffer.readu16(STARTS, start) + down) & (PERIOD - 1));
	const east = 8 * ((buffer.readu16(STARTS, start + 2) + down) & (PERIOD - 1));
	const northWest = buffer.readf32(GRADIENTS, west) * u + buffer.readf32(GRADIENTS, west + 4) * v;
	const northEast = buffer.readf32(GRADIENTS, east) * (u - 1) + buffer.readf32(GRADIENTS, east + 4) * v;
	const southWest = buffer.readf32(GRADIENTS, west + 8) * u + buffer.readf32(GRADIENTS, west + 12) * (v - 1);
	const southEast = buffer.readf32(GRADIENTS, east + 8) * (u - 1) + buffer.readf32(GRADIENTS, east + 12) * (v - 1);
	const across = u * u * u * (u * (6 * u - 15) + 10);
	const north = northWest + (northEast - northWest) * across;
	const south = southWest + (southEast - southWest) * across;
	return north + (south - north) * v * v * v * (v * (6 * v - 15) + 10);
}

/** A sum of octaves, each turned and about twice as fine as the last. The first has a weight of 1. */
export function exactFractal(seed: number, x: number, z: number, octaves: number, gain: number): number {
	let sum = 0;
	let weight = 1;
	for (const octave of $range(1, octaves)) {
		const turnedX = 0.8 * x - 0.6 * z + 0.37;
		const turnedZ = 0.6 * x + 0.8 * z + 0.61;
		sum += weight * exactNoise(seed + 617_311 * octave, turnedX, turnedZ);
		weight *= gain;
		x = 2.1 * turnedX;
		z = 2.1 * turnedZ;
	}
	return sum;
}
