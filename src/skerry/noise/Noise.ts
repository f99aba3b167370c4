//!native
//!optimize 2
import type { NoiseSpec } from "../core/NoiseSpec";
import { exactNoise } from "./ExactNoise";
import { mix } from "./Hash";
import { createRng } from "./Rng";

export type Sampler = (x: number, z: number) => number;

const PERIOD = 256;
/** math.noise repeats every 256 units. Drifting along its third axis with x and z keeps the world from repeating too. */
const SLANT_U = 0.0137;
const SLANT_V = 0.0223;
/** An octave is seven doubles: weight, frequency, two for its turn, and offsets on three axes. */
const OCTAVE_BYTES = 56;

function layOutOctaves(spec: NoiseSpec, seed: number): buffer {
	const { octaves = 1, gain = 0.5, lacunarity = 2 } = spec;
	const rng = createRng(seed);
	const layout = buffer.create(octaves * OCTAVE_BYTES);
	let weight = 1;
	let frequency = spec.frequency ?? 1;
	let cos = 0.96;
	let sin = 0.28;
	for (const octave of $range(0, octaves - 1)) {
		const step = frequency / spec.scale;
		const fields = [weight, frequency, cos * step, sin * step, rng(0, PERIOD), rng(0, PERIOD), rng(0, PERIOD)];
		fields.forEach((value, field) => buffer.writef64(layout, octave * OCTAVE_BYTES + 8 * field, value));
		weight *= gain;
		frequency *= lacunarity;
		// Turning each octave hides the lattice's axes.
		[cos, sin] = [0.8 * cos - 0.6 * sin, 0.6 * cos + 0.8 * sin];
	}
	return layout;
}

/** With `isExact`, it has the same bits on every machine. */
export function createNoise(spec: NoiseSpec, seed: number, isExact = false): Sampler {
	const { scale, kind = "fbm", amplitude = 1, offsetX = 0, offsetZ = 0, warp = 0 } = spec;
	const layout = layOutOctaves(spec, seed);
	const lastOctave = buffer.len(layout) - OCTAVE_BYTES;
	const isSeeded = spec.offsetX === undefined && spec.offsetZ === undefined;
	const mixedSeed = mix(seed, 0);
	const isRidged = kind === "ridged";
	const isBillow = kind === "billow";
	let weights = 0;
	for (const at of $range(0, lastOctave, OCTAVE_BYTES)) weights += buffer.readf64(layout, at);
	const normaliser = weights;

	const sample: Sampler = (x, z) => {
		let sum = 0;
		for (const at of $range(0, lastOctave, OCTAVE_BYTES)) {
			// Inputs are wrapped here because Luau's releases differ on those past the period.
			let value: number;
			if (isSeeded) {
				const cos = buffer.readf64(layout, at + 16);
				const sin = buffer.readf64(layout, at + 24);
				const u = x * cos - z * sin + buffer.readf64(layout, at + 32);
				const v = x * sin + z * cos + buffer.readf64(layout, at + 40);
				const w = u * SLANT_U + v * SLANT_V + buffer.readf64(layout, at + 48);
				value = isExact ? exactNoise(mixedSeed, u, v) : math.noise(u % PERIOD, v % PERIOD, w % PERIOD);
			} else {
				const frequency = buffer.readf64(layout, at + 8);
				const u = ((x + offsetX) / scale) * frequency;
				const v = ((z + offsetZ) / scale) * frequency;
				value = isExact ? exactNoise(0, u, v) : math.noise(u % PERIOD, v % PERIOD);
			}
			value = math.clamp(value, -1, 1);
			if (isRidged) value = 2 * (1 - math.abs(value)) * (1 - math.abs(value)) - 1;
			else if (isBillow) value = 2 * math.abs(value) - 1;
			sum += value * buffer.readf64(layout, at);
		}
		return (sum / normaliser) * amplitude;
	};
	if (warp === 0) return sample;

	const push: NoiseSpec = { scale, frequency: spec.frequency, amplitude: warp };
	const [pushX, pushZ] = [createNoise(push, seed + 1, isExact), createNoise(push, seed + 2, isExact)];
	return (x, z) => sample(x + pushX(x, z), z + pushZ(x, z));
}
