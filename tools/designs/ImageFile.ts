// Reads a user's heightmap as plain numbers, with no gamma or colour profile applied.
import { extname } from "node:path";
import { fromFile } from "geotiff";
import sharp, { type Metadata } from "sharp";
import { Failure } from "../toolchain/Failure.js";
import { sizeOfFile } from "../toolchain/UserFiles.js";
import { readAscii, readFloats, readHgt, readRaw } from "./GridFiles.js";
import { checkSides, dataOrNaN, roughness, type Samples } from "./Samples.js";

const FORMATS = ["png", "jpeg", "tiff", "webp"];
const GRIDS = new Map<string, (file: string, bytes: number) => Samples | Promise<Samples>>([
	[".raw", readRaw],
	[".r16", readRaw],
	[".r32", readFloats],
	[".hgt", readHgt],
	[".asc", readAscii],
]);
export const IMAGE_ENDINGS = [".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ...GRIDS.keys()];

/** A pixel whose channels differ by more than this share of the range is coloured; with this share of such, so is the picture. */
const [TINT, MOST_TINTED] = [0.06, 0.05];
/** Metres from red, green and blue, in Terrarium and Terrain-RGB tiles. */
const PACKINGS = [
	(red: number, green: number, blue: number): number => 256 * red + green + blue / 256 - 32_768,
	(red: number, green: number, blue: number): number => (65_536 * red + 256 * green + blue) / 10 - 10_000,
];
/** Metres: the range of the Earth's ground, and the largest mean step between pixels. An ordinary picture gives more. */
const [DEEPEST, HIGHEST, ROUGHEST] = [-11_000, 9000, 100];

function isGround(metres: Float32Array): boolean {
	const wild = metres.reduce((count, value) => count + Number(value < DEEPEST || value > HIGHEST), 0);
	return wild < metres.length / 1000 && roughness(metres.length, (pixel) => metres[pixel]) < ROUGHEST;
}

async function noDataOf(file: string): Promise<number | null> {
	const tiff = await fromFile(file);
	return tiff
		.getImage()
		.then((image) => image.getGDALNoData())
		.finally(() => tiff.close());
}

async function readPicture(file: string, { format, space, depth, hasAlpha }: Metadata): Promise<Samples> {
	const isUnsigned = depth === "uchar" || depth === "ushort";
	// Sharp drops the alpha of a grey picture from raw output, and keeps that of a coloured one.
	const withAlpha = { "b-w": "srgb", grey16: "rgb16" }[space as string];
	const kept = space === "cmyk" ? "srgb" : (hasAlpha && withAlpha) || space;
	const { data, info } = await sharp(file, { ignoreIcc: true, autoOrient: true })
		.pipelineColourspace(kept)
		.toColourspace(kept)
		.raw({ depth: isUnsigned ? depth : "float" })
		.toBuffer({ resolveWithObject: true });
	const { width, height, channels } = info;
	const Numbers = depth === "uchar" ? Uint8Array : isUnsigned ? Uint16Array : Float32Array;
	const samples = new Numbers(data.buffer, data.byteOffset, width * height * channels);
	const heightsBy = (heightOf: (red: number, green: number, blue: number) => number): Float32Array =>
		new Float32Array(width * height).map((_, pixel) => {
			const at = pixel * channels;
			return hasAlpha && samples[at + channels - 1] === 0
				? NaN
				: heightOf(samples[at], samples[at + 1], samples[at + 2]);
		});

	if (channels < 3) {
		const noData = format === "tiff" ? await noDataOf(file) : null;
		return { width, height, isMetres: !isUnsigned, values: heightsBy((grey) => dataOrNaN(grey, noData)) };
	}
	const tint = TINT * (depth === "ushort" ? 65_535 : 255);
	let tinted = 0;
	const greys = heightsBy((red, green, blue) => {
		if (Math.max(red, green, blue) - Math.min(red, green, blue) > tint) tinted += 1;
		// The middle channel, which is the grey of a pixel that is nearly grey.
		return red + green + blue - Math.max(red, green, blue) - Math.min(red, green, blue);
	});
	if (tinted <= MOST_TINTED * width * height) return { width, height, values: greys, isMetres: false };
	for (const packing of depth === "uchar" && format !== "jpeg" ? PACKINGS : []) {
		const values = heightsBy(packing);
		if (isGround(values)) return { width, height, values, isMetres: true };
	}
	throw new Failure(
		`${file} is in colour, and is no Terrarium or Terrain-RGB tile. A heightmap is grey: black for low, white for high.`,
	);
}

export async function readImageFile(file: string): Promise<Samples> {
	const bytes = sizeOfFile(file);
	const readGrid = GRIDS.get(extname(file).toLowerCase());
	if (readGrid) return readGrid(file, bytes);
	try {
		const header = await sharp(file, { limitInputPixels: false }).metadata();
		if (!FORMATS.includes(header.format)) throw new Error(`it is ${header.format.toUpperCase()}`);
		checkSides(file, header.width, header.height);
		return await readPicture(file, header);
	} catch (error) {
		if (error instanceof Failure) throw error;
		const why = (error as Error).message.split("\n")[0];
		throw new Failure(`${file} cannot be read as a heightmap, which is one of ${IMAGE_ENDINGS.join(" ")}: ${why}`);
	}
}
