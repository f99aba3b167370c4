import * as read from "../../core/Readers";

/** A heightmap. `pixels` holds a 16-bit value for each pixel, row by row from the top. */
export interface Image {
	readonly width: number;
	readonly height: number;
	readonly pixels: buffer;
}

export const MOST_PIXELS = 8192;
/** In an image with its own sea, the value at the level of that. */
export const SEA_VALUE = 8192;

const side = read.whole(2, MOST_PIXELS);
const readFields = read.record<Image>({ width: side, height: side, pixels: read.ofType("buffer") });

export const readImage: read.Reader<Image> = (value, path) => {
	const image = readFields(value, path);
	const bytes = buffer.len(image.pixels);
	const wanted = 2 * image.width * image.height;
	if (bytes !== wanted)
		error(
			`${path}.pixels has ${bytes} bytes; ${image.width} x ${image.height} values of 16 bits take ${wanted}.`,
			0,
		);
	return image;
};
