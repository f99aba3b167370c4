//!native
//!optimize 2
import { allocate } from "../../../core/Buffers";
import { lengthOf } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { forEachRiverPoint, type Canvas } from "../Canvas";
import { NO_WATER } from "../LayerList";
import { BANK_LIP } from "./Banks";

/** Studs from the middle of the narrowest river that has bars to its bank. */
const LEAST_RADIUS = 7.5;
/** Points to each side over which a bend is judged. */
const SPAN = 6;
/** A bar lies where the bend is tighter than this many of the river's radii. */
const BEND_RADII = 6;
/** A bar reaches this many of its river's radii past the bank. */
export const BAR_RADII = 1.1;

/** A byte for each cell, which is 1 along the middle of every river. A bar there could dam it where it doubles back. */
function markChannels(canvas: Canvas): buffer {
	const { recipe, region, pace } = canvas;
	const channels = allocate(region.width * region.width, pace);
	const mark = (cell: number): void => buffer.writeu8(channels, cell, 1);
	forEachRiverPoint(canvas, ({ x, z, radius }) =>
		forEachInDisc(region, x, z, math.max((0.55 * radius) / recipe.cellSize, 1), mark),
	);
	return channels;
}

/** Lays gravel on the inside of each tight bend, where the recipe has a biome named "shingle". */
export function layBars(canvas: Canvas): void {
	const { recipe, region } = canvas;
	const { cellSize } = recipe;
	const shingle = recipe.biomes.findIndex(({ name }) => name === "shingle");
	let channels: buffer | undefined;
	forEachRiverPoint(canvas, ({ x, z, level, radius, isLake }, index, line) => {
		if (shingle < 0 || radius < LEAST_RADIUS || isLake || index < SPAN || index + SPAN >= line.size()) return;
		const above = line[index - SPAN];
		const below = line[index + SPAN];
		const inwardX = (above.x + below.x) / 2 - x;
		const inwardZ = (above.z + below.z) / 2 - z;
		const sag = lengthOf(inwardX, inwardZ);
		const chord = lengthOf(below.x - above.x, below.z - above.z);
		const tightness = (8 * sag * BEND_RADII * radius) / (chord * chord * cellSize) - 1;
		if (tightness <= 0 || above.level - below.level > 1) return;
		const out = (1.35 * radius) / (sag * cellSize);
		const size = (radius * (0.45 + 0.3 * math.min(tightness, 1))) / cellSize;
		channels ??= markChannels(canvas);
		forEachInDisc(region, x + inwardX * out, z + inwardZ * out, size, (cell) => {
			if (buffer.readu8(channels!, cell) === 1) return;
			const ground = buffer.readf32(region.height, 4 * cell);
			const water = buffer.readf32(region.water, 4 * cell);
			if (ground > level + 4 || (water === NO_WATER ? ground < recipe.seaLevel : math.abs(water - level) > 1))
				return;
			buffer.writeu8(region.biome, cell, shingle);
			if (water === NO_WATER) return;
			buffer.writef32(region.height, 4 * cell, water + 2 * BANK_LIP);
			buffer.writef32(region.water, 4 * cell, NO_WATER);
			buffer.writeu8(region.river, cell, 0);
		});
	});
}
