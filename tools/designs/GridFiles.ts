// Heightmaps that are plain grids of numbers.
import { readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { Failure } from "../toolchain/Failure.js";
import { checkSides, dataOrNaN, roughness, type Samples } from "./Samples.js";

/** How much smoother a file must be from each fourth value to the next, for those to be one channel of four. */
const CHANNEL_SMOOTHNESS = 4;

/** These files do not say their size, so they are taken to be square. */
function sideOf(file: string, bytes: number, bits: number): number {
	const side = Math.sqrt((8 * bytes) / bits);
	if (!Number.isInteger(side))
		throw new Failure(
			`${file} has ${bytes} bytes, so it is not a square of ${bits}-bit values. Export it with ${bits} bits, or as a PNG.`,
		);
	checkSides(file, side, side);
	return side;
}

function square(side: number, isMetres: boolean, valueAt: (pixel: number) => number): Samples {
	return {
		width: side,
		height: side,
		isMetres,
		values: new Float32Array(side * side).map((_, pixel) => valueAt(pixel)),
	};
}

/** Unsigned, in the byte order that makes it smoother. */
export function readRaw(file: string, bytes: number): Samples {
	const side = sideOf(file, bytes, 16);
	const data = readFileSync(file);
	const little = (pixel: number): number => data.readUInt16LE(2 * pixel);
	const big = (pixel: number): number => data.readUInt16BE(2 * pixel);
	const read = roughness(side * side, big) < roughness(side * side, little) ? big : little;
	const byChannel = Math.min(...[little, big].map((order) => roughness(side * side, order, 4)));
	if (side % 2 === 0 && CHANNEL_SMOOTHNESS * byChannel < roughness(side * side, read))
		throw new Failure(`${file} has four channels, as RGBA does, and a raw heightmap has one. Export it as grey.`);
	return square(side, false, read);
}

/** Little-endian floats, as Gaea and World Machine export them. */
export function readFloats(file: string, bytes: number): Samples {
	const side = sideOf(file, bytes, 32);
	const data = readFileSync(file);
	return square(side, false, (pixel) => dataOrNaN(data.readFloatLE(4 * pixel)));
}

/** An SRTM tile: signed, big-endian metres. */
export function readHgt(file: string, bytes: number): Samples {
	const side = sideOf(file, bytes, 16);
	const data = readFileSync(file);
	return square(side, true, (pixel) => dataOrNaN(data.readInt16BE(2 * pixel)));
}

/** An ESRI ASCII grid: lines of a name and a number, and then the metres. */
export async function readAscii(file: string): Promise<Samples> {
	const header = new Map<string, number>();
	let [values, count] = [undefined as Float32Array | undefined, 0];
	const refuse = (why: string): never => {
		throw new Failure(`${file} cannot be read as an ESRI ASCII grid: ${why}.`);
	};
	// Some locales write a decimal comma.
	const numberOf = (word: string): number => Number(word.replace(",", "."));
	const handle = await open(file);
	try {
		for await (const line of handle.readLines()) {
			const words = line.trim().split(/\s+/).filter(Boolean);
			if (!values && /^(?!nan$)[a-z]/i.test(words[0] ?? "a")) {
				if (words.length > 1) header.set(words[0].toLowerCase(), numberOf(words[1]));
				continue;
			}
			if (!values) {
				const [width, height] = ["ncols", "nrows"].map(
					(name) => header.get(name) ?? refuse(`it has no ${name}`),
				);
				checkSides(file, width, height);
				values = new Float32Array(width * height);
			}
			for (const word of words) {
				if (Number.isNaN(numberOf(word)) && !/^-?nan$/i.test(word))
					refuse(`${JSON.stringify(word.slice(0, 20))} is not a number`);
				values[count++] = dataOrNaN(numberOf(word), header.get("nodata_value"));
			}
		}
	} finally {
		await handle.close();
	}
	if (count !== values?.length)
		refuse(`it has ${count} values, where ncols and nrows make ${values?.length ?? "some"}`);
	return { width: header.get("ncols")!, height: header.get("nrows")!, values: values!, isMetres: true };
}
