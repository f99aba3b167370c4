//!native
//!optimize 2
import { allocate } from "../../core/Buffers";
import type { Pace } from "../../core/Pace";
import { spreadDistance } from "../../grid/Distance";
import { fieldByRows, type Field } from "../../grid/Field";
import type { Recipe } from "../../recipe/Recipe";
import type { Canvas } from "./Canvas";
import { NO_WATER } from "./LayerList";
import type { RawContext } from "./RawContext";
import type { Region } from "./Region";

/** A byte for each cell: 1 in the sea that reaches the region's edge. */
export function findOcean(recipe: Recipe, region: Region, pace: Pace): buffer {
	const { width, height } = region;
	const { seaLevel } = recipe;
	const isOpen = allocate(width * width, pace);
	const isUnmarkedSea = (index: number): boolean =>
		buffer.readu8(isOpen, index) === 0 && buffer.readf32(height, 4 * index) < seaLevel;
	const starts: number[] = [];
	for (const along of $range(0, width - 1))
		starts.push(along, along * width, along * width + width - 1, (width - 1) * width + along);

	// A scanline flood fill from the open sea.
	while (!starts.isEmpty()) {
		const start = starts.pop()!;
		if (!isUnmarkedSea(start)) continue;
		const rowStart = start - (start % width);
		let first = start;
		let last = start;
		while (first > rowStart && isUnmarkedSea(first - 1)) first -= 1;
		while (last < rowStart + width - 1 && isUnmarkedSea(last + 1)) last += 1;
		buffer.fill(isOpen, first, 1, last - first + 1);
		for (const step of $range(
			rowStart > 0 ? -width : width,
			rowStart < (width - 1) * width ? width : -width,
			2 * width,
		)) {
			let wasSea = false;
			for (const index of $range(first + step, last + step)) {
				const isSea = isUnmarkedSea(index);
				if (isSea && !wasSea) starts.push(index);
				wasSea = isSea;
			}
		}
		pace();
	}
	return isOpen;
}

/** Raises whatever is under sea level, but cut off from the open sea, to just above it. */
export function fillLagoons({ recipe, region, pace }: RawContext): void {
	const { width, height } = region;
	const isOcean = findOcean(recipe, region, pace);
	for (const z of $range(0, width - 1)) {
		for (const index of $range(z * width, (z + 1) * width - 1)) {
			if (buffer.readu8(isOcean, index) === 0 && buffer.readf32(height, 4 * index) < recipe.seaLevel)
				buffer.writef32(height, 4 * index, recipe.seaLevel + 0.05);
		}
		pace();
	}
}

export function isWet({ seaLevel }: Recipe, { height, water }: Region, cell: number): boolean {
	return buffer.readf32(height, 4 * cell) < seaLevel || buffer.readf32(water, 4 * cell) > NO_WATER;
}

/** For each cell, about how many cells it is to the sea, a lake or a river. */
export function distanceToWater({ recipe, region, pace }: Canvas): Field {
	const { width, height, water } = region;
	const { seaLevel } = recipe;
	return spreadDistance(
		fieldByRows(width, pace, (out, first, last) => {
			for (const at of $range(first, last, 4))
				if (buffer.readf32(height, at) >= seaLevel && buffer.readf32(water, at) === -math.huge)
					buffer.writef32(out, at, width);
		}),
		pace,
	);
}
