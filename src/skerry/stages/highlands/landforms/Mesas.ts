//!native
//!optimize 2
import { fillFloats } from "../../../core/Buffers";
import type { OptionValues } from "../../../core/Options";
import { randomDirection, wave, type CurvePoint } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { createField, smoothstep, threshold } from "../../../grid/Field";
import { createRng, type Rng } from "../../../noise/Rng";
import { SHARE, STUDS } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import { coarseNoise, namedNoise, type RawContext } from "../../shared/RawContext";

const PARAMS = [
	{
		...STUDS,
		name: "plainHeight",
		min: 2,
		max: 600,
		help: "The height of the plain, and so about the depth of the gorge.",
	},
	{
		...STUDS,
		name: "mesaHeight",
		min: 0,
		max: 600,
		help: "The height of the tallest mesas above the plain.",
	},
	{ ...SHARE, name: "share", help: "About how much of the map is mesa." },
] as const;

/** Studs from the gorge's middle to the foot of its walls. */
const FLOOR_STUDS = 30;
/** Studs from the foot of a wall to its rim, seen from above. */
const WALL_STUDS = 85;
/** The gorge's floor at its upper and lower ends, as shares of the plain's height. */
const [UPPER_FLOOR, LOWER_FLOOR] = [0.58, 0.12];
/** Studs along the gorge from one side canyon to the next. */
const SIDE_SPACING = 260;
/** Rise over run of a side canyon's floor. */
const SIDE_SLOPE = 0.24;
const STEP_STUDS = 8;

/** A point on the floor of a canyon. `x` and `z` are cells, and the rest are studs. */
interface CanyonPoint extends CurvePoint {
	readonly floor: number;
	readonly halfWidth: number;
	readonly wallWidth: number;
}

/** One gorge that winds across the map, with side canyons that climb from it to the plain and are the ways down. */
function layOutCanyons({ recipe, region }: RawContext, rng: Rng, plain: number, scale: number): CanyonPoint[] {
	const { cellSize } = recipe;
	const half = ((region.width - 1) * cellSize) / 2;
	const [alongX, alongZ] = randomDirection(rng);
	const length = (half - math.min(270 * scale, 0.4 * half)) / math.max(math.abs(alongX), math.abs(alongZ), 0.85);
	const shift = rng(-0.2, 0.2) * half;
	const phases = [rng(), rng()];
	const points: CanyonPoint[] = [];
	let sideAt = -length + rng(0.3, 1) * SIDE_SPACING * scale;
	let side = rng() < 0.5 ? 1 : -1;

	for (const along of $range(-length, length, STEP_STUDS / 2)) {
		const bends = 78 * wave(phases[0] + along / (390 * scale)) + 110 * wave(phases[1] + along / (1130 * scale));
		const across = (shift + scale * bends) * (1 - 0.7 * (along / length) * (along / length));
		const [x, z] = [half + along * alongX - across * alongZ, half + along * alongZ + across * alongX];
		const down = (along + length) / (2 * length);
		const floor = plain * math.lerp(UPPER_FLOOR, LOWER_FLOOR, math.sqrt(down));
		// It opens into a basin for the lake at its end.
		const halfWidth =
			scale * FLOOR_STUDS * (0.6 + 0.6 * down + 1.3 * smoothstep(length - 130 * scale, length, along));
		points.push({ x: x / cellSize, z: z / cellSize, floor, halfWidth, wallWidth: WALL_STUDS * scale });
		if (along < sideAt) continue;

		[sideAt, side] = [along + rng(0.7, 1.3) * SIDE_SPACING * scale, -side];
		const lean = rng(-0.8, 0.2);
		const phase = rng();
		const slope = SIDE_SLOPE * rng(0.75, 1.2);
		for (const out of $range(0, (plain - floor) / slope + 50 * scale, STEP_STUDS)) {
			const drift = lean * out + 26 * scale * (wave(phase + out / (210 * scale)) - wave(phase));
			const [sideX, sideZ] = [x + drift * alongX - side * out * alongZ, z + drift * alongZ + side * out * alongX];
			const rise = slope * math.max(out - 50 * scale, 0);
			points.push({
				x: sideX / cellSize,
				z: sideZ / cellSize,
				floor: floor + 1 + rise,
				halfWidth: 17 * scale,
				wallWidth: 36 * scale,
			});
		}
	}
	return points;
}

function raiseMesas(context: RawContext, { plainHeight, mesaHeight, share }: OptionValues<typeof PARAMS>): void {
	const { recipe, region, seed, pace } = context;
	const { width, height } = region;
	const { cellSize, seaLevel } = recipe;
	const scale = math.min(1, ((width - 1) * cellSize) / 1500);
	const tables = coarseNoise(context, namedNoise(recipe, "ranges"), 2);
	const buttes = coarseNoise(context, namedNoise(recipe, "ridges"), 2);
	const roughness = coarseNoise(context, namedNoise(recipe, "hardness", 2), 2).data;
	const mesaEdge = threshold(tables, math.max(share, 0.001), pace);
	const butteEdge = threshold(buttes, 0.035, pace);

	// How near each cell is to a canyon, and the lowest that any canyon wall is there.
	const nearness = createField(width, pace).data;
	const cut = fillFloats(createField(width, pace).data, math.huge);
	for (const { x, z, floor, halfWidth, wallWidth } of layOutCanyons(context, createRng(seed), plainHeight, scale)) {
		forEachInDisc(region, x, z, (halfWidth + 2.6 * wallWidth) / cellSize, (cell, distance) => {
			const up =
				math.max(distance * cellSize - halfWidth, 0) /
				(wallWidth * (1 + 0.9 * buffer.readf32(roughness, 4 * cell)));
			const wall =
				floor +
				0.03 * distance * cellSize +
				up * (plainHeight - floor) +
				math.max(up - 1, 0) * math.max(up - 1, 0) * 4 * mesaHeight;
			buffer.writef32(cut, 4 * cell, math.min(buffer.readf32(cut, 4 * cell), wall));
			if (up < 1.9)
				buffer.writef32(
					nearness,
					4 * cell,
					math.max(buffer.readf32(nearness, 4 * cell), smoothstep(1.9, 1, up)),
				);
		});
		pace();
	}

	for (const z of $range(0, width - 1)) {
		for (const at of $range(4 * z * width, 4 * (z + 1) * width - 4, 4)) {
			const away = 0.22 * buffer.readf32(nearness, at);
			const inside = buffer.readf32(tables.data, at) - away - mesaEdge;
			const mesa = 0.62 * smoothstep(-0.06, 0.06, inside) + 0.38 * smoothstep(0.13, 0.22, inside);
			const butte = 0.85 * smoothstep(-0.13, 0.07, buffer.readf32(buttes.data, at) - 2 * away - butteEdge);
			const ground = plainHeight + 8 * buffer.readf32(roughness, at) + mesaHeight * math.max(mesa, butte * butte);
			buffer.writef32(height, at, seaLevel + math.min(ground, buffer.readf32(cut, at)));
		}
		pace();
	}
}

export const mesas = declareStage({
	help: "Makes a dry plain with mesas, buttes and a gorge. Follow it with scarps, which gives them cliffs.",
	params: PARAMS,
	noises: ["ranges", "ridges", "hardness"],
	reads: [],
	writes: ["land", "relief"],
	reach: "map",
	run: raiseMesas,
});
