//!native
//!optimize 2
// The level ground under buildings, and the yards and fields around them.
import type { Platform } from "../../../atlas/Items";
import { outOfBox, radiusOf, type Box } from "../../../grid/Boxes";
import { forEachInDisc } from "../../../grid/Discs";
import { lerp, smoothstep } from "../../../grid/Field";
import { exactNoise } from "../../../noise/ExactNoise";
import { itemsToDraw, type Canvas } from "../Canvas";
import { claimLand, CLEARED, FREE, landUseOf, pavedWith, PLOT } from "../LandUse";
import { isWet } from "../Waters";
import { setCell } from "./Filling";

/** The most that noise moves the edge of a yard, as a share of its `beyond`. */
export const YARD_RAGGEDNESS = 0.4;

/** Visits the cells within some studs of a box, with each one's studs from it. */
function forEachAroundBox(
	{ recipe, region, pace }: Canvas,
	box: Box,
	beyond: number,
	visit: (cell: number, out: number) => void,
): void {
	const { cellSize } = recipe;
	const { x0, z0, width } = region;
	const measure = (cell: number): void => {
		const out = outOfBox(box, (x0 + (cell % width) - box.x) * cellSize, (z0 + cell.idiv(width) - box.z) * cellSize);
		if (out <= beyond) visit(cell, out);
	};
	forEachInDisc(region, box.x, box.z, (radiusOf(box) + beyond) / cellSize, measure);
	pace();
}

export function drawPlatforms(canvas: Canvas): void {
	const { recipe, region } = canvas;
	const platforms = itemsToDraw(canvas, "platforms");
	if (platforms.isEmpty()) return;
	const landUse = landUseOf(canvas);
	// Where two aprons overlap, each cell belongs to the nearer platform.
	const owners = new Map<number, Platform>();
	const gaps = new Map<number, number>();
	for (const platform of platforms) {
		const { y, apron, skirt } = platform;
		forEachAroundBox(canvas, platform, apron + skirt, (cell, out) => {
			if (buffer.readu8(landUse, cell) !== FREE && out > 0) return;
			if (out > apron) {
				const ground = buffer.readf32(region.height, 4 * cell);
				if (!isWet(recipe, region, cell))
					buffer.writef32(region.height, 4 * cell, lerp(y, ground, smoothstep(apron, apron + skirt, out)));
			} else if (out < (gaps.get(cell) ?? math.huge)) {
				owners.set(cell, platform);
				gaps.set(cell, out);
			}
		});
	}
	let done = 0;
	for (const [cell, { y, apron, halfX, paving }] of owners) {
		const out = gaps.get(cell)!;
		setCell(region, cell, y);
		const isBuiltOn = halfX > 0 && out <= math.min(0.71 * recipe.cellSize, apron);
		claimLand(landUse, cell, paving !== undefined ? pavedWith(paving) : isBuiltOn ? PLOT : CLEARED);
		if (done++ % 512 === 0) canvas.pace();
	}
}

export function drawYards(canvas: Canvas): void {
	const { x0, z0, width, biome: biomes } = canvas.region;
	const perBump = canvas.recipe.cellSize / 34;
	for (const yard of itemsToDraw(canvas, "yards")) {
		const { biome, beyond } = yard;
		forEachAroundBox(canvas, yard, beyond * (1 + YARD_RAGGEDNESS), (cell, out) => {
			if (buffer.readu8(biomes, cell) === biome) return;
			const isInside =
				out <= beyond * (1 - YARD_RAGGEDNESS) ||
				out <= beyond * (1 + exactNoise(1, (x0 + (cell % width)) * perBump, (z0 + cell.idiv(width)) * perBump));
			if (isInside) buffer.writeu8(biomes, cell, biome);
		});
	}
}
