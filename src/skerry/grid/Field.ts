//!native
//!optimize 2
import { allocate } from "../core/Buffers";
import type { Pace } from "../core/Pace";

/** A square of 32-bit floats, row by row along x. */
export interface Field {
	readonly data: buffer;
	readonly width: number;
}

export function createField(width: number, pace: Pace): Field {
	return { data: allocate(4 * width * width, pace), width };
}

/**
 * Bilinear resampling: cell i of the result lies at `start + i * step` in `source`. By default the corners meet.
 */
export function resample(source: Field, width: number, pace: Pace, step?: number, startX = 0, startZ = 0): Field {
	const { data, width: sourceWidth } = source;
	const stride = step ?? (sourceWidth - 1) / (width - 1);
	const result = createField(width, pace);
	const out = result.data;
	const row = buffer.create(4 * sourceWidth);
	for (const z of $range(0, width - 1)) {
		const sourceZ = startZ + z * stride;
		const z0 = math.min(math.floor(sourceZ), sourceWidth - 2);
		const tz = sourceZ - z0;
		const above = 4 * z0 * sourceWidth;
		for (const at of $range(0, 4 * sourceWidth - 4, 4)) {
			const first = buffer.readf32(data, above + at);
			buffer.writef32(row, at, first + (buffer.readf32(data, above + 4 * sourceWidth + at) - first) * tz);
		}
		for (const x of $range(0, width - 1)) {
			const sourceX = startX + x * stride;
			const x0 = math.min(math.floor(sourceX), sourceWidth - 2);
			const first = buffer.readf32(row, 4 * x0);
			buffer.writef32(
				out,
				4 * (z * width + x),
				first + (buffer.readf32(row, 4 * x0 + 4) - first) * (sourceX - x0),
			);
		}
		pace();
	}
	return result;
}

export function fieldFrom(width: number, pace: Pace, valueOf: (x: number, z: number) => number): Field {
	const field = createField(width, pace);
	const { data } = field;
	for (const z of $range(0, width - 1)) {
		for (const x of $range(0, width - 1)) buffer.writef32(data, 4 * (z * width + x), valueOf(x, z));
		pace();
	}
	return field;
}

/**
 * As `fieldFrom`, for a hot loop: a call for each cell costs several times what simple work on it does. `fillRow` writes
 * the floats from byte `first` to byte `last`, which start as 0.
 */
export function fieldByRows(
	width: number,
	pace: Pace,
	fillRow: (data: buffer, first: number, last: number, z: number) => void,
): Field {
	const field = createField(width, pace);
	for (const z of $range(0, width - 1)) {
		fillRow(field.data, 4 * z * width, 4 * (z + 1) * width - 4, z);
		pace();
	}
	return field;
}

/** The least and greatest values, and the index of the greatest. */
export function extremes({ data, width }: Field, pace: Pace): LuaTuple<[number, number, number]> {
	let low = math.huge;
	let high = -math.huge;
	let highAt = 0;
	for (const z of $range(0, width - 1)) {
		for (const at of $range(4 * z * width, 4 * (z + 1) * width - 4, 4)) {
			const value = buffer.readf32(data, at);
			if (value < low) low = value;
			if (value > high) {
				high = value;
				highAt = at;
			}
		}
		pace();
	}
	return $tuple(low, high, highAt / 4);
}

/** As `math.lerp`, which native code may fuse into one operation, and so round otherwise than interpreted code. */
export function lerp(from: number, to: number, share: number): number {
	return share === 1 ? to : from + (to - from) * share;
}

/** 0 at `from`, 1 at `to`, and eased between. */
export function smoothstep(from: number, to: number, value: number): number {
	const t = math.clamp((value - from) / (to - from), 0, 1);
	return t * t * (3 - 2 * t);
}

/** Rise over run. Rounded, because `tan` may differ in its last bit between platforms. */
export function gradientOf(degrees: number): number {
	return degrees >= 90 ? math.huge : math.round(math.tan(math.rad(degrees)) * 1e4) / 1e4;
}

/** The value that `share` of the field lies above. */
export function threshold(field: Field, share: number, pace: Pace): number {
	const [low, high] = extremes(field, pace);
	const counts = table.create(1025, 0);
	const perUnit = 1024 / math.max(high - low, 1e-6);
	for (const z of $range(0, field.width - 1)) {
		for (const x of $range(0, field.width - 1)) {
			counts[math.floor((buffer.readf32(field.data, 4 * (z * field.width + x)) - low) * perUnit)] += 1;
		}
		pace();
	}
	let wanted = share * (field.width - 1) * (field.width - 1);
	for (const bin of $range(1024, 1, -1)) {
		wanted -= counts[bin];
		if (wanted <= 0) return low + bin / perUnit;
	}
	return low + 1 / perUnit;
}

/** The value between cells, by bilinear interpolation. Past the edge it is the edge's. */
export function valueAt({ data, width }: Field, exactX: number, exactZ: number): number {
	const [x, z] = [math.clamp(exactX, 0, width - 1), math.clamp(exactZ, 0, width - 1)];
	const left = math.min(math.floor(x), width - 2);
	const top = math.min(math.floor(z), width - 2);
	const at = 4 * (top * width + left);
	const near = lerp(buffer.readf32(data, at), buffer.readf32(data, at + 4), x - left);
	const far = lerp(buffer.readf32(data, at + 4 * width), buffer.readf32(data, at + 4 * width + 4), x - left);
	return lerp(near, far, z - top);
}

/** How much the field changes from one cell to the next, in its steepest direction. */
export function steepnessAt({ data, width }: Field, x: number, z: number): number {
	const at = 4 * (z * width + x);
	const alongX = buffer.readf32(data, x < width - 1 ? at + 4 : at) - buffer.readf32(data, x > 0 ? at - 4 : at);
	const alongZ =
		buffer.readf32(data, z < width - 1 ? at + 4 * width : at) - buffer.readf32(data, z > 0 ? at - 4 * width : at);
	return math.sqrt(alongX * alongX + alongZ * alongZ) / 2;
}
