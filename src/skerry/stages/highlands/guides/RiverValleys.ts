//!native
//!optimize 2
import { copyOf } from "../../../core/Buffers";
import { distanceBetween, pointBetween, respace, smoothCurve, type CurvePoint } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { smoothstep, valueAt } from "../../../grid/Field";
import type { PathGuide } from "../../../recipe/Guides";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { guideNoise, pointsOf } from "../../shared/Spots";
import { wayOnFrom } from "../streams/Network";

const STEP_STUDS = 12;
/** The most studs that a river strays from the straight line between two of its points. */
const STRAYING = 50;
/** A path that ends this many studs higher than it starts was drawn from the mouth up. */
const UPHILL = 40;
/** Studs from the river to the foot of its valley's sides. */
const FLOOR_STUDS = 14;
/** Studs that those sides run for each stud that they rise. */
const SIDE_RUN = 2;

/** Wanders from each point to the next. */
function wander({ recipe }: RawContext, points: CurvePoint[]): CurvePoint[] {
	const noise = guideNoise(recipe, 170, 2);
	const line = respace(points, STEP_STUDS / recipe.cellSize, pointBetween).map((point) => {
		const room = points.reduce((least, other) => math.min(least, distanceBetween(point, other)), math.huge);
		const swing = 2 * math.min(0.45 * room, STRAYING / recipe.cellSize);
		return { x: point.x + swing * noise(point.x, point.z), z: point.z + swing * noise(point.x + 500, point.z) };
	});
	smoothCurve(line, 2);
	return line;
}

/** Finds a guided river's whole way to the sea, and cuts a valley along it whose floor never climbs. */
export function openRiverValley(context: RawContext, guide: PathGuide): void {
	const { recipe, region, pace } = context;
	const { seaLevel, cellSize } = recipe;
	const { width, height } = region;
	const groundAt = ({ x, z }: CurvePoint): number => valueAt(heightField(region), x, z);
	let points = pointsOf(recipe, guide);
	const first = groundAt(points[0]);
	const last = groundAt(points[points.size() - 1]);
	if (last > first + UPHILL || (first < seaLevel && last >= seaLevel))
		points = points.map((_, index) => points[points.size() - 1 - index]);

	const drawn = wander(context, points);
	const source = drawn.findIndex((point) => groundAt(point) >= seaLevel);
	if (source < 0) return;
	const mouth = drawn.findIndex((point, index) => index > source && groundAt(point) < seaLevel - 0.5);
	const onLand = drawn.filter((_, index) => index >= source && (mouth < 0 || index <= mouth));
	const line = mouth < 0 ? [...onLand, ...wayOnFrom(context, onLand)] : onLand;
	if (line.size() < 3) return;
	context.atlas.add("valleys", { guide, points: line });

	pace(buffer.len(height));
	const before = { data: copyOf(height), width };
	let floor = math.huge;
	for (const { x, z } of line) {
		const ground = valueAt(before, x, z);
		floor = math.max(
			math.min(floor - 0.004 * STEP_STUDS, ground),
			seaLevel + (recipe.isInland ? 2.5 + cellSize : 1.5),
		);
		const bottom = floor;
		const reach = FLOOR_STUDS + 40 + SIDE_RUN * math.max(ground - floor, 0);
		const cut = (cell: number, cells: number): void => {
			const above = buffer.readf32(before.data, 4 * cell) - bottom;
			const remaining = smoothstep(FLOOR_STUDS, reach, cells * cellSize);
			if (above > 0)
				buffer.writef32(
					height,
					4 * cell,
					math.min(buffer.readf32(height, 4 * cell), bottom + above * remaining),
				);
		};
		forEachInDisc(region, x, z, reach / cellSize, cut, pace);
	}
}
