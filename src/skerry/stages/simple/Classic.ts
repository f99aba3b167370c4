//!native
//!optimize 2
import type { OptionValues } from "../../core/Options";
import { FalloffMap } from "../../noise/FalloffMap";
import { FractalNoise } from "../../noise/FractalNoise";
import { hashSeed } from "../../noise/Hash";
import { surfaceIndex } from "../../recipe/Recipe";
import { HEIGHT_SCALE, LACUNARITY, NOISE_SCALE, OCTAVES, PERSISTENCE } from "../../recipe/StageParams";
import { declareStage } from "../shared/Declaration";
import type { RawContext } from "../shared/RawContext";

const PARAMS = [NOISE_SCALE, HEIGHT_SCALE, OCTAVES, LACUNARITY, PERSISTENCE] as const;

/** The falloff past which grass gives way to sand, for each quarter of noise from -0.5 to 0.5. */
const SAND_LINES = [0.1, 0.13, 0.16, 0.19, 0.22];
const FALLOFF_STEPS = 20;

function layClassicGround({ recipe, region, pace }: RawContext, params: OptionValues<typeof PARAMS>): void {
	const { noiseScale, heightScale, octaves, lacunarity, persistence } = params;
	const { width, height, surface } = region;
	const { cellSize } = recipe;
	// Past what an IntValue holds, a number may overflow math.noise's floats.
	const seed =
		typeIs(recipe.seed, "number") && math.abs(recipe.seed) <= 2 ** 63
			? recipe.seed
			: hashSeed(recipe.seed) / 2 ** 24;
	const sand = surfaceIndex(recipe, "sand") ?? 0;
	const grass = surfaceIndex(recipe, "grass") ?? 0;

	// The falloff is square, so a cell's is the greater of its row's and its column's.
	const falloffs: number[] = [];
	for (const x of $range(0, width - 1))
		falloffs.push(FalloffMap(x * cellSize, ((width - 1) * cellSize) / 2, width - 1, cellSize));

	for (const row of $range(0, width - 1)) {
		for (const column of $range(0, width - 1)) {
			const x = column * cellSize;
			const z = row * cellSize;
			const index = row * width + column;
			const falloff = math.max(falloffs[column], falloffs[row]);
			const rough = FractalNoise(x, z, octaves, lacunarity, persistence, noiseScale, seed) * heightScale;
			const steps = math.floor((rough - falloff * (cellSize * FALLOFF_STEPS)) / cellSize + 0.5);
			buffer.writef32(height, 4 * index, steps * cellSize + noiseScale / 2);

			let isSand = falloff >= SAND_LINES[0];
			if (isSand && falloff < SAND_LINES[4]) {
				const quarters = math.floor(math.noise(x / noiseScale, z / noiseScale) * 4 + 0.5);
				isSand = falloff >= SAND_LINES[math.clamp(quarters, -2, 2) + 2];
			}
			buffer.writeu8(surface, index, isSand ? sand : grass);
		}
		pace();
	}
}

export const classic = declareStage({
	help: "Makes the heights and the sand line of the classic preset.",
	params: PARAMS,
	noises: [],
	reads: [],
	writes: ["land", "relief", "surfaces"],
	reach: "map",
	run: layClassicGround,
});
