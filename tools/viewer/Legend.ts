import { create } from "./Dom.js";
import { keyLayer } from "./LayerKey.js";
import type { Layer, Scenery } from "./SceneData.js";

const css = (color: number): string => `#${color.toString(16).padStart(6, "0")}`;
const swatch = (background: string, className: string): Node =>
	create("i", { className, style: `background: ${background}` as never });

/** A layer's picture to drape over the ground, and the key to it. */
export async function drawLayer(
	scenery: Scenery,
	name: string,
	{ picture, values }: Layer,
): Promise<{ canvas: HTMLCanvasElement; legend: Node[] }> {
	const { width } = scenery.grid;
	const canvas = create("canvas", { width, height: width });
	const context = canvas.getContext("2d")!;
	context.drawImage(await createImageBitmap(await (await fetch(picture)).blob()), 0, 0);
	const image = context.getImageData(0, 0, width, width);
	const pixels = new DataView(image.data.buffer);
	const colors = new Uint32Array(width * width).map((_, cell) => pixels.getUint32(4 * cell) >>> 8);
	const { help, swatches, ramp } = keyLayer(scenery, name, values, colors);
	colors.forEach((color, cell) => pixels.setUint32(4 * cell, (color << 8) | 255));
	context.putImageData(image, 0, 0);

	const legend = [
		create("p", {}, help),
		...swatches.map(([text, color]) => create("span", {}, swatch(css(color), "swatch"), text)),
	];
	if (ramp) {
		const gradient = swatch(`linear-gradient(to right, ${ramp.colors.map(css).join()})`, "ramp");
		legend.push(create("span", { className: "scale" }, ramp.low, gradient, ramp.high));
	}
	return { canvas, legend };
}
