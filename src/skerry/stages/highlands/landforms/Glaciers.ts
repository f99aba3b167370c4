//!native
//!optimize 2
import { allocate } from "../../../core/Buffers";
import type { OptionValues } from "../../../core/Options";
import { respace, smoothCurve } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { createField, smoothstep, valueAt } from "../../../grid/Field";
import { CATCHMENT, SHARE } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import { coarseNoise, namedNoise, type RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { blendFlow, traceNetwork } from "../streams/Network";

const PARAMS = [
	{ ...CATCHMENT, help: "A trough starts where this much land drains through one place." },
	{ ...SHARE, name: "drowned", help: "How far up the troughs the sea comes." },
] as const;

/** Studs from a trough's middle to the foot of its wall, at its head and at its widest. */
const [NARROWEST, WIDEST] = [20, 46];
/** Rise over run of a trough's walls. */
const WALL_SLOPE = 2.6;
/** Studs back from its foot to which a wall is cut. */
const WALL_STUDS = 135;
/** Studs under the sea to which a drowned trough is dug. */
const DEPTH = 22;
/** Rise over run of a trough's dry floor, which is the way up. */
const FLOOR_SLOPE = 0.36;

const STEP_STUDS = 8;
/** Studs above the floor at which a wall has ledges, and the widest that one gets. Where one widens, the other narrows. */
const [LOWER_LEDGE, UPPER_LEDGE, WIDEST_LEDGE] = [40, 84, 34];

/** Studs that a wall has risen, `out` studs back from its foot. `ledgy` runs from 0, for only the upper ledge, to 1. */
function wallHeight(out: number, ledgy: number): number {
	let climbing = out;
	// A ledge still rises at a tenth of the wall's slope.
	climbing -= 0.9 * math.clamp(climbing - LOWER_LEDGE / WALL_SLOPE, 0, WIDEST_LEDGE * ledgy);
	climbing -= 0.9 * math.clamp(climbing - UPPER_LEDGE / WALL_SLOPE, 0, WIDEST_LEDGE * (1 - ledgy));
	return WALL_SLOPE * climbing;
}

/**
 * Widens the largest valleys into U-shaped troughs, and digs their lower parts below the sea. The smaller valleys are
 * left hanging, so their streams fall over the walls.
 */
function carveTroughs(context: RawContext, { catchment, drowned }: OptionValues<typeof PARAMS>): void {
	const { recipe, region, pace } = context;
	const { x0, z0, width, height } = region;
	const { cellSize, seaLevel, seabed } = recipe;
	const roughness = createField(width, pace).data;
	const crags = namedNoise(recipe, "crags", 3);
	for (const z of $range(0, width - 1)) {
		for (const x of $range(0, width - 1)) {
			if (buffer.readf32(height, 4 * (z * width + x)) > seaLevel)
				buffer.writef32(
					roughness,
					4 * (z * width + x),
					36 * crags(0.3 * (x0 + x), 0.3 * (z0 + z)) + 11 * crags(x0 + x, z0 + z),
				);
		}
		pace();
	}
	const original = { data: allocate(buffer.len(height), pace), width };
	buffer.copy(original.data, 0, height);
	const ledges = coarseNoise(context, (x, z) => crags(0.2 * x + 70, 0.2 * z), 3).data;
	// The sea reaches up each valley to where it drains this much.
	const seaArea = catchment * math.lerp(24, 2.5, drowned);

	for (const blocks of traceNetwork(context, catchment, 2.3 * math.sqrt(catchment))) {
		smoothCurve(blocks, 14);
		const points = respace(blocks, STEP_STUDS / cellSize, blendFlow);
		// A trough that reaches the sea runs on through the shallows.
		const last = points[points.size() - 1];
		const behind = points[math.max(points.size() - 8, 0)];
		if (valueAt(original, last.x, last.z) < seaLevel + 1) {
			for (const step of $range(1, 14))
				points.push({
					...last,
					x: math.lerp(behind.x, last.x, 1 + step / 7),
					z: math.lerp(behind.z, last.z, 1 + step / 7),
				});
		}
		const mouth = points[points.size() - 1];
		let floor = math.max(
			math.min(
				valueAt(heightField(region), mouth.x, mouth.z),
				mouth.area >= seaArea ? seaLevel - DEPTH : seaLevel + 1,
			),
			seabed,
		);
		let halfWidth: number | undefined;
		for (const index of $range(points.size() - 1, 0, -1)) {
			const { x, z, area } = points[index];
			if (area < seaArea) floor += STEP_STUDS * (floor < seaLevel ? 0.45 : FLOOR_SLOPE);
			const wanted = math.min(NARROWEST * (0.55 + 0.27 * math.sqrt(area / catchment)), WIDEST);
			halfWidth = math.lerp(halfWidth ?? wanted, wanted, 0.15);
			const bottom = floor;
			const half = halfWidth;
			forEachInDisc(region, x, z, (half + WALL_STUDS) / cellSize, (cell, distance) => {
				const studs =
					distance * cellSize +
					buffer.readf32(roughness, 4 * cell) * math.min((distance * cellSize) / half, 1);
				// Most cells are lower already than the wall could be, even with its ledges at their widest.
				if (bottom + WALL_SLOPE * math.max(studs - half - WIDEST_LEDGE, 0) >= buffer.readf32(height, 4 * cell))
					return;
				const inside = math.clamp(studs / half, 0, 1);
				const trough =
					bottom +
					5 * inside * inside +
					wallHeight(math.max(studs - half, 0), smoothstep(-0.2, 0.25, buffer.readf32(ledges, 4 * cell)));
				if (trough < buffer.readf32(height, 4 * cell)) buffer.writef32(height, 4 * cell, trough);
			});
			pace();
		}
	}
}

export const glaciers = declareStage({
	help: "Widens the largest valleys into troughs with sheer walls, and lets the sea into them.",
	params: PARAMS,
	noises: ["crags"],
	reads: ["land"],
	writes: ["relief"],
	reach: "map",
	run: carveTroughs,
});
