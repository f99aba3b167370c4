//!native
//!optimize 2
import type { Canvas } from "../Canvas";
import { NO_WATER } from "../LayerList";

/** Studs by which a bank stands above its water. */
export const BANK_LIP = 0.3;

/** Lifts any dry cell that lies lower than the lake or river beside it. */
export function raiseBanks({ recipe, region, pace }: Canvas): void {
	const { width, height, water } = region;
	for (const z of $range(0, width - 1)) {
		for (const x of $range(0, width - 1)) {
			const level = buffer.readf32(water, 4 * (z * width + x));
			if (level === NO_WATER) continue;
			for (const row of $range(math.max(z - 1, 0), math.min(z + 1, width - 1))) {
				for (const at of $range(
					4 * (row * width + math.max(x - 1, 0)),
					4 * (row * width + math.min(x + 1, width - 1)),
					4,
				)) {
					const ground = buffer.readf32(height, at);
					const isDry = buffer.readf32(water, at) === NO_WATER && ground >= recipe.seaLevel;
					if (isDry && ground < level + BANK_LIP) buffer.writef32(height, at, level + BANK_LIP);
				}
			}
		}
		pace();
	}
}
