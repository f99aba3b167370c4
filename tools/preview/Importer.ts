import type { Canvas } from "@napi-rs/canvas";
import sharp from "sharp";
import { blended } from "../viewer/Shading.js";
import { paint } from "./Pictures.js";
import { readFloats, type Preview } from "./Types.js";

const STUDS_A_PIXEL = 4;
const MOST_PIXELS = 4096;

/** The colour key of Studio's terrain importer, from Roblox's guide to environmental terrain. */
// prettier-ignore
const COLOR_KEY: Record<string, number> = {
	Asphalt: 0x737b6b, Basalt: 0x1e1e25, Brick: 0x8a563e, Cobblestone: 0x847b5a, Concrete: 0x7f663f,
	CrackedLava: 0xe89c4a, Glacier: 0x65b0ea, Grass: 0x6a7f3f, Ground: 0x665c3b, Ice: 0x81c2e0, LeafyGrass: 0x73844a,
	Limestone: 0xcead94, Mud: 0x3a2e24, Pavement: 0x94948c, Rock: 0x666c6f, Salt: 0xc6bdb5, Sand: 0x8f7e5f,
	Sandstone: 0x895a47, Slate: 0x3f7f6b, Snow: 0xc3c7da, WoodPlanks: 0x8b6d4f,
};

export interface ImporterMaps {
	/** A 16-bit PNG. */
	heightmap: Buffer;
	colormap: Canvas;
	/** The selection region that puts the ground back at its own heights. */
	region: { position: number[]; size: number[] };
}

/** Black is the lowest ground and white the highest. */
export async function importerMaps(scratch: string, { grid, report: { recipe } }: Preview): Promise<ImporterMaps> {
	const { west, north, step, width } = grid;
	const pixels = Math.min(Math.round((width * step) / STUDS_A_PIXEL), MOST_PIXELS);
	const toCell = (pixel: number): number => ((pixel + 0.5) * width) / pixels - 0.5;
	const [heights, surfaces] = [readFloats(scratch, "height"), readFloats(scratch, "surface")];
	const heightAt = blended(heights, width);
	const levels = new Float32Array(pixels * pixels).map((_, index) =>
		heightAt(toCell(index % pixels), toCell(Math.floor(index / pixels))),
	);
	const lowest = levels.reduce((least, value) => Math.min(least, value));
	const span = Math.max(levels.reduce((most, value) => Math.max(most, value)) - lowest, 1);
	const greys = new Uint16Array(levels.length).map((_, index) =>
		Math.round((65_535 * (levels[index] - lowest)) / span),
	);
	const keys = [...recipe.surfaces, ...recipe.biomes].map(({ material }) => COLOR_KEY[material]);
	const half = ((width - 1) * step) / 2;

	return {
		heightmap: await sharp(greys, { raw: { width: pixels, height: pixels, channels: 1 } })
			.toColourspace("grey16")
			.png({ compressionLevel: 3 })
			.toBuffer(),
		colormap: paint(pixels, (x, y) => keys[surfaces[Math.round(toCell(y)) * width + Math.round(toCell(x))]]),
		region: { position: [west + half, lowest + span / 2, north + half], size: [width * step, span, width * step] },
	};
}
