//!native
//!optimize 2
// Grades a path, paints it and clears it of props.
import { apronFor, sideRise } from "../grid/Earthworks";
import { forEachCell, keyOf, union, type Rect } from "../core/Rect";
import { distanceBetween, distanceToSegment, pointBetween, respace, type CurvePoint } from "../grid/Curves";
import { balancedHeights } from "../grid/Envelopes";
import { CHANNELS } from "../world/edits/EditChannels";
import type { WorldModel } from "../world/WorldModel";
import { refuseLarge, refuseWide } from "./Grading";
import { refuseUnloaded, type OpenStroke, type Shape } from "./OpenStroke";

/** Rise over run of the steepest that a path is left. */
const GRADE = 0.3;
/** Studs past its bed that its cuttings and embankments reach. */
const SIDE = 14;
/** Points to each side that its heights are averaged over. */
const SMOOTHING = 2;

/** What the points near one cell come to. */
interface Cell {
	/** A weighted mean of their heights, and the studs to the path. */
	sum: number;
	weight: number;
	gap: number;
}

/** The path follows the ground as it is, evened out. Water is left alone, so a path over a bridge leaves the river as it is. */
export function paveShape(
	model: WorldModel,
	stroke: OpenStroke,
	path: CurvePoint[],
	width: number,
	code: number,
): Shape {
	const { coordinates, ground, recipe } = model;
	const { cellSize } = recipe;
	const halfWidth = math.max(width / 2, 0.6 * cellSize);
	const bed = halfWidth + apronFor(cellSize) / 2;
	const reach = bed + SIDE;
	const length = path.reduce((sum, point, index) => sum + distanceBetween(point, path[math.max(index - 1, 0)]), 0);
	refuseLarge((2 * reach * (length + 2 * reach)) / cellSize ** 2);
	const spacing = math.max(cellSize, bed / 3);
	const line = respace(path, spacing, pointBetween);
	const rect = line.reduce<Rect | undefined>(
		(all, { x, z }) => union(coordinates.cellsOf({ x, z, radius: reach }), all),
		undefined,
	)!;
	refuseWide(rect);
	const isWet = (x: number, z: number): boolean => {
		const region = ground.regionAt(x, z);
		return region !== undefined && ground.height(region, x, z) < ground.waterLevel(region, x, z);
	};
	let before = recipe.seaLevel;
	const heights = line.map((point) => {
		const [x, z] = coordinates.cellAt(point.x, point.z);
		const region = ground.regionAt(x, z);
		if (!region) refuseUnloaded(model, x, z);
		else before = isWet(x, z) ? math.max(before, ground.waterLevel(region, x, z) + 1) : ground.height(region, x, z);
		return before;
	});
	const links = line.map((_, own) =>
		table
			.create(2 * SMOOTHING + 1, 0)
			.map((_, index) => math.clamp(own + index - SMOOTHING, 0, line.size() - 1))
			.map((to) => ({ to, studs: distanceBetween(line[own], line[to]) })),
	);
	const cells = new Map<number, Cell>();
	balancedHeights(heights, links, GRADE, () => {}).forEach((y, index) => {
		const point = line[index];
		forEachCell(coordinates.cellsOf({ x: point.x, z: point.z, radius: reach }), (cellX, cellZ) => {
			const [x, z] = coordinates.toStuds(cellX, cellZ);
			const gap = distanceToSegment(x, z, point, line[index + 1] ?? point);
			if (gap > reach || isWet(cellX, cellZ)) return;
			const cell = cells.get(keyOf(cellX, cellZ)) ?? { sum: 0, weight: 0, gap };
			const weight = 1 / (1 + (distanceBetween(point, { x, z }) / bed) ** 6);
			cell.sum += weight * y;
			cell.weight += weight;
			cell.gap = math.min(cell.gap, gap);
			cells.set(keyOf(cellX, cellZ), cell);
		});
	});
	return {
		rect,
		covers: (x, z) => cells.has(keyOf(x, z)),
		apply: (x, z) => {
			const { sum, weight, gap } = cells.get(keyOf(x, z))!;
			const out = math.max(gap - bed, 0);
			const y = sum / weight;
			stroke.setHeight(
				x,
				z,
				math.clamp(stroke.heightBefore(x, z, x, z), y - sideRise(out, false), y + sideRise(out, true)),
			);
			if (gap <= halfWidth) stroke.write(CHANNELS.paint, x, z, code);
			if (out === 0) stroke.write(CHANNELS.cleared, x, z, 1);
		},
	};
}
