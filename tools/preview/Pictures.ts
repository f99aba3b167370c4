import { createCanvas, ImageData, type Canvas } from "@napi-rs/canvas";
import sharp from "sharp";
import { shadeCells } from "../viewer/Shading.js";
import { readFloats, type Grid } from "./Types.js";

function toCanvas(pixels: Uint8ClampedArray, width: number): Canvas {
	const canvas = createCanvas(width, width);
	canvas.getContext("2d").putImageData(new ImageData(pixels, width, width), 0, 0);
	return canvas;
}

/** `colorAt` returns 0xRRGGBB. */
export function paint(width: number, colorAt: (x: number, y: number) => number): Canvas {
	const pixels = new Uint8ClampedArray(4 * width * width);
	const view = new DataView(pixels.buffer);
	for (let pixel = 0; pixel < width * width; pixel++)
		view.setUint32(4 * pixel, (colorAt(pixel % width, Math.floor(pixel / width)) << 8) | 255);
	return toCanvas(pixels, width);
}

export function toPng(canvas: Canvas): Promise<Buffer> {
	const { width, height } = canvas;
	// sharp encodes off the main thread, so several pictures share the cores.
	return sharp(canvas.data(), { raw: { width, height, channels: 4 } })
		.png({ compressionLevel: 3 })
		.toBuffer();
}

export function layerPicture(scratch: string, name: string, { width }: Grid): Canvas {
	const colors = readFloats(scratch, name);
	return paint(width, (x, y) => colors[y * width + x]);
}

/** The surface lit from the north-west, `pixels` on a side. */
export function shadedMap(scratch: string, prefix: string, grid: Grid, pixels: number): Canvas {
	const [color, height, water] = ["color", "height", "water"].map((name) => readFloats(scratch, prefix + name));
	const map = createCanvas(pixels, pixels);
	Object.assign(map.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(
		toCanvas(shadeCells({ color, height, water }, grid), grid.width),
		0,
		0,
		pixels,
		pixels,
	);
	return map;
}

/** The land around a window, with the window's outline and the picture's width. */
export function overviewPicture(scratch: string, overview: Grid, window: Grid): Canvas {
	const map = shadedMap(scratch, "overview ", overview, overview.width);
	const context = map.getContext("2d");
	const side = (window.width * window.step) / overview.step;
	Object.assign(context, { strokeStyle: "white", lineWidth: 2 });
	context.strokeRect(
		(window.west - overview.west) / overview.step,
		(window.north - overview.north) / overview.step,
		side,
		side,
	);
	const [west, north, across] = [
		overview.west - overview.step / 2,
		overview.north - overview.step / 2,
		overview.width * overview.step,
	].map(Math.round);
	return contactSheet([
		{ label: `X from ${west} to ${west + across}, Z from ${north} to ${north + across}`, picture: map },
	]);
}

/** Pictures in rows, each with its label. */
export function contactSheet(tiles: { label: string; picture: Canvas }[]): Canvas {
	const { width, height } = tiles[0].picture;
	const columns = Math.ceil(Math.sqrt(tiles.length));
	const sheet = createCanvas(columns * width, Math.ceil(tiles.length / columns) * height);
	const context = sheet.getContext("2d");
	context.fillStyle = "#141c26";
	context.fillRect(0, 0, sheet.width, sheet.height);
	context.font = 'bold 15px "DejaVu Sans", Arial, sans-serif';
	context.fillStyle = "white";
	context.lineWidth = 3;
	tiles.forEach(({ label, picture }, index) => {
		const [x, y] = [(index % columns) * width, Math.floor(index / columns) * height];
		context.drawImage(picture, x, y);
		context.strokeText(label, x + 8, y + 20, width - 16);
		context.fillText(label, x + 8, y + 20, width - 16);
	});
	return sheet;
}

/** The materials from above, as they are close up and as Roblox probably draws them from 1,024 studs away. */
export function farView(scratch: string): Canvas {
	const pixels = 640;
	const views = [
		["above4", "Close up: voxels of 4 studs"],
		["above32", "From afar: voxels of 32 studs"],
	];
	return contactSheet(
		views.map(([name, label]) => {
			const colors = readFloats(scratch, name);
			const width = Math.sqrt(colors.length);
			const cell = (pixel: number): number => Math.floor((pixel * width) / pixels);
			return { label, picture: paint(pixels, (x, y) => colors[cell(y) * width + cell(x)]) };
		}),
	);
}
