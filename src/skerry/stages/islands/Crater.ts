//!native
//!optimize 2
import type { OptionValues } from "../../core/Options";
import { extremes, smoothstep } from "../../grid/Field";
import { surfaceIndex } from "../../recipe/Recipe";
import { declareStage } from "../shared/Declaration";
import { NO_WATER } from "../shared/LayerList";
import { namedNoise, type RawContext } from "../shared/RawContext";
import { heightField } from "../shared/Region";

const PARAMS = [
	{
		name: "radius",
		type: "number",
		min: 1,
		max: 400,
		unit: "cells",
		help: "The radius of the crater's rim.",
	},
] as const;

/** How far the bare upper cone reaches, in radii of the crater. */
const CONE = 2.4;

function openCrater({ recipe, region, pace }: RawContext, { radius }: OptionValues<typeof PARAMS>): void {
	const { width, height, water, surface } = region;
	const [, summit, summitAt] = extremes(heightField(region), pace);
	const [centreX, centreZ] = [summitAt % width, summitAt.idiv(width)];
	const detail = namedNoise(recipe, "detail");
	const rock = surfaceIndex(recipe, "rock") ?? 0;
	const lava = surfaceIndex(recipe, "lava") ?? rock;
	const depth = math.min(0.5 * radius * recipe.cellSize, 0.5 * (summit - recipe.seaLevel));
	const rim = summit - 0.7 * depth;
	const outerRadius = math.ceil(CONE * radius);

	const isByWater = (x: number, z: number): boolean => {
		for (const row of $range(z - 1, z + 1)) {
			for (const at of $range(4 * (row * width + x - 1), 4 * (row * width + x + 1), 4)) {
				if (buffer.readf32(water, at) > NO_WATER || buffer.readf32(height, at) < recipe.seaLevel) return true;
			}
		}
		return false;
	};

	for (const z of $range(math.max(1, centreZ - outerRadius), math.min(width - 2, centreZ + outerRadius))) {
		for (const x of $range(math.max(1, centreX - outerRadius), math.min(width - 2, centreX + outerRadius))) {
			const roughness = detail(region.x0 + x, region.z0 + z);
			const out =
				math.sqrt((x - centreX) * (x - centreX) + (z - centreZ) * (z - centreZ)) / radius + 0.1 * roughness;
			if (out >= CONE || isByWater(x, z)) continue;
			const index = z * width + x;
			const ground = buffer.readf32(height, 4 * index);
			const wall = smoothstep(0.45, 1, out);
			const cone =
				rim - depth * (1 - wall) - 1.5 * depth * math.max(0, out - 1) + 0.16 * depth * roughness * wall;
			const shaped = out < 1 ? cone : ground + math.max(0, cone - ground) * smoothstep(1.8, 1, out);
			buffer.writef32(height, 4 * index, shaped);
			if (out < 1.9 + 1.2 * roughness) buffer.writeu8(surface, index, out < 0.5 ? lava : rock);
		}
		pace();
	}
}

export const crater = declareStage({
	help: "Opens the highest peak into a crater of lava.",
	params: PARAMS,
	noises: ["detail"],
	reads: ["relief", "water", "surfaces"],
	writes: ["craters"],
	reach: "island",
	run: openCrater,
});
