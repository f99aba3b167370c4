import { Failure } from "../toolchain/Failure.js";

/** A file's heights, row by row from the top. A pixel without data is NaN. */
export interface Samples {
	width: number;
	height: number;
	values: Float32Array;
	/** True for survey data, whose 0 is the level of the sea. */
	isMetres: boolean;
}

export const MOST_PIXELS = 8192;
/** No ground on Earth is lower, in metres; surveys mark missing data with -9999, -32768 and the like. */
const [LOWEST_DATA, HIGHEST_DATA] = [-9998, 1e30];

export function checkSides(file: string, width: number, height: number): void {
	if (!(Math.max(width, height) <= MOST_PIXELS && Math.min(width, height) >= 2))
		throw new Failure(`${file} is ${width} x ${height} pixels; a heightmap may be 2 to ${MOST_PIXELS} a side.`);
}

/** `noData` is the value that the file itself says is none. */
export function dataOrNaN(value: number, noData?: number | null): number {
	return value >= LOWEST_DATA && value < HIGHEST_DATA && Math.fround(value) !== Math.fround(noData ?? NaN)
		? value
		: NaN;
}

/** The mean step from each of some values to the one `stride` after it. */
export function roughness(count: number, valueAt: (index: number) => number, stride = 1): number {
	let sum = 0;
	for (let index = stride; index < count; index++) sum += Math.abs(valueAt(index) - valueAt(index - stride)) || 0;
	return sum / count;
}
