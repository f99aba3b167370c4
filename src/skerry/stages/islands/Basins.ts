//!native
//!optimize 2
import type { OptionValues } from "../../core/Options";
import { smoothstep } from "../../grid/Field";
import { createRng } from "../../noise/Rng";
import { declareStage } from "../shared/Declaration";
import { namedNoise, type RawContext } from "../shared/RawContext";

const PARAMS = [
	{
		name: "count",
		type: "number",
		min: 0,
		max: 32,
		step: 1,
		help: "How many hollows to dig, if there is room.",
	},
	{ name: "radius", type: "number", min: 1, max: 200, unit: "cells", help: "The usual radius of a hollow." },
] as const;

const TRIES = 120;
const DEPTH_STUDS = 9;
/** How far the digging goes, in radii. */
const DIG_RADII = 2.2;
// prettier-ignore
const RING = [[1, 0], [0.7, 0.7], [0, 1], [-0.7, 0.7], [-1, 0], [-0.7, -0.7], [0, -1], [0.7, -0.7]];

interface Site {
	readonly x: number;
	readonly z: number;
	readonly radius: number;
	readonly score: number;
}

function digBasins({ recipe, region, seed, pace }: RawContext, params: OptionValues<typeof PARAMS>): void {
	const { width, height, x0, z0 } = region;
	const rng = createRng(seed);
	const detail = namedNoise(recipe, "detail");
	const heightAt = (x: number, z: number): number =>
		buffer.readf32(height, 4 * (math.floor(z) * width + math.floor(x)));
	const sites: Site[] = [];

	function consider(): Site | undefined {
		const radius = params.radius * rng(0.65, 1.25);
		const digRadius = math.ceil(DIG_RADII * radius);
		if (2 * digRadius + 2 >= width) return undefined;
		const x = math.floor(rng(digRadius, width - 1 - digRadius));
		const z = math.floor(rng(digRadius, width - 1 - digRadius));
		if (sites.some((site) => math.abs(site.x - x) + math.abs(site.z - z) < 5 * radius)) return undefined;
		const ring = RING.map(([dx, dz]) => heightAt(x + dx * 1.6 * radius, z + dz * 1.6 * radius));
		const centre = heightAt(x, z);
		const lowest = math.min(...ring);
		if (centre < recipe.seaLevel + 3 || lowest < recipe.seaLevel + 1) return undefined;
		const mean = ring.reduce((sum, value) => sum + value, 0) / ring.size();
		return { x, z, radius, score: -0.25 * math.abs(mean - centre - DEPTH_STUDS) - math.abs(centre - lowest) };
	}

	function dig({ x, z, radius }: Site): void {
		const digRadius = math.floor(DIG_RADII * radius);
		const level = heightAt(x, z) + 2;
		const noiseStep = 7.5 / radius;
		const [stretchX, stretchZ] = [rng(-0.55, 0.55), rng(-0.55, 0.55)];
		for (const dz of $range(-digRadius, digRadius)) {
			for (const dx of $range(-digRadius, digRadius)) {
				const at = 4 * ((z + dz) * width + x + dx);
				const here = buffer.readf32(height, at);
				if (here < recipe.seaLevel) continue;
				const [noiseX, noiseZ] = [x0 + x + dx * noiseStep, z0 + z + dz * noiseStep];
				const u = (dx * (1 + stretchX) + dz * stretchZ) / radius + 0.9 * detail(noiseX, noiseZ);
				const v = (dz * (1 - stretchX) + dx * stretchZ) / radius + 0.9 * detail(noiseX + 100, noiseZ);
				// The distance from the lake's middle, in units that put its shore at 1.
				const out = math.max(
					math.sqrt(u * u + v * v),
					1.6 + 1.5 * (math.sqrt(dx * dx + dz * dz) / radius - DIG_RADII),
				);
				// High ground is spared, so that the lake reaches up the valleys and not into the hills.
				const shore = out + math.max(0, here - level) / 22;
				const bowl = math.max(level - DEPTH_STUDS * (1 - shore * shore), recipe.seaLevel + 0.2);
				const dug = math.min(here, math.lerp(bowl, here, smoothstep(1, 1.6, shore)));
				// A low dam closes the valley's lower end.
				const dam = math.lerp(dug, level + 1, smoothstep(0.75, 1.05, out) * smoothstep(1.6, 1.15, out));
				buffer.writef32(height, at, math.max(dug, dam));
			}
			pace();
		}
	}

	for (const _ of $range(1, params.count)) {
		let best: Site | undefined;
		for (const _ of $range(1, TRIES)) {
			const site = consider();
			if (site && site.score > (best?.score ?? -math.huge)) best = site;
			pace();
		}
		if (!best) continue;
		dig(best);
		sites.push(best);
	}
}

export const basins = declareStage({
	help: "Digs hollows in valley floors, which the rivers stage fills as lakes.",
	params: PARAMS,
	noises: ["detail"],
	reads: ["land"],
	writes: ["relief"],
	reach: "region",
	run: digBasins,
});
