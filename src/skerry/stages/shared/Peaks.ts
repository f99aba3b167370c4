import { findSummits } from "../../grid/Prominence";
import type { Canvas } from "./Canvas";
import { heightField } from "./Region";

/** A summit is a peak if it stands this many studs above its saddle, and this share of the highest one's height. */
const LEAST_PROMINENCE = 12;
const LEAST_SHARE = 0.08;

/** Adds a feature for each summit that stands out from the ground around it, the most prominent first. */
export function findPeaks({ recipe, region, pace }: Canvas): void {
	const { x0, z0, width, height } = region;
	const summits = findSummits(heightField(region), recipe.seaLevel, LEAST_PROMINENCE, region.rim > 0, pace);
	for (const { index, prominence } of summits) {
		if (prominence < LEAST_SHARE * summits[0].prominence) break;
		region.features.push({
			kind: "peak",
			x: x0 + (index % width),
			y: buffer.readf32(height, 4 * index),
			z: z0 + index.idiv(width),
		});
	}
}
