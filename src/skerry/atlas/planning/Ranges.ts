//!native
//!optimize 2
// A range runs along a line where one noise is zero, and a second noise breaks that line up.
import { smoothstep } from "../../grid/Field";
import { exactFractal } from "../../noise/ExactNoise";
import { findSeed } from "./Coast";
import type { Scale } from "./Scale";

/** The least and the most of a finite map's middle that is rugged. With more, too little of it could be walked. */
const [LEAST_RUGGED, MOST_RUGGED] = [0.17, 0.26];
/** Samples to each side of the middle that this is judged by. */
const SAMPLES = 4;

/** Returns a function that gives the ruggedness, from 0 to 1 along a range, some studs east and south of the map's middle. */
export function createRanges({ spacing, half, isEndless, seedOf }: Scale): (east: number, south: number) => number {
	const perRange = 1 / (12 * spacing);
	const gapSeed = findSeed(seedOf("gaps"), (seed) => exactFractal(seed, 0, 0, 1, 0) > 0.15);
	const offLine = (seed: number, u: number, v: number): number => exactFractal(seed, u, v, 2, 0.25);
	function ruggednessOf(seed: number, east: number, south: number): number {
		const near = 1 - math.abs(offLine(seed, east * perRange, south * perRange)) / 0.3;
		if (near <= 0) return 0;
		return (
			near * smoothstep(-0.12, 0.16, exactFractal(gapSeed, 0.7 * east * perRange, 0.7 * south * perRange, 1, 0))
		);
	}
	function leavesRoom(seed: number): boolean {
		const step = (0.7 * half) / SAMPLES;
		let rugged = 0;
		for (const row of $range(-SAMPLES, SAMPLES))
			for (const column of $range(-SAMPLES, SAMPLES))
				if (ruggednessOf(seed, column * step, row * step) > 0.5) rugged += 1;
		const share = rugged / ((2 * SAMPLES + 1) * (2 * SAMPLES + 1));
		return share >= LEAST_RUGGED && share <= MOST_RUGGED;
	}
	// An endless world's origin lies in the foothills of one.
	const seed = findSeed(
		seedOf("ranges"),
		isEndless ? (each) => math.abs(offLine(each, 0, 0) - 0.22) < 0.03 : leavesRoom,
	);
	return (east, south) => ruggednessOf(seed, east, south);
}
