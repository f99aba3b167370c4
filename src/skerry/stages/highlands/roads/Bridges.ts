import { distanceBetween, pointBetween, type CurvePoint } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { valueAt, type Field } from "../../../grid/Field";
import type { RawContext } from "../../shared/RawContext";
import { isWet } from "../../shared/Waters";
import type { ProfilePoint } from "./Profile";
import { CLEARANCE } from "./Router";

/** The first and last of a road's points that are on one bridge. */
export type Span = [number, number];

/** Studs from a wet cell, beyond one cell's width, within which the bank as drawn already falls away. */
const ABUTMENT = 6;
/** Studs by which a road beside water lies over it. */
const FREEBOARD = 0.8;

/** The level of the highest water within some studs of a point, or minus infinity. */
function waterNear({ recipe, region }: RawContext, { x, z }: CurvePoint, studs: number): number {
	let level = -math.huge;
	forEachInDisc(region, x, z, studs / recipe.cellSize, (cell) => {
		if (isWet(recipe, region, cell))
			level = math.max(level, recipe.seaLevel, buffer.readf32(region.water, 4 * cell));
	});
	return level;
}

/** Finds where a line meets water, straightens it there, and marks those points as bridges that must clear the water. */
export function spanWater(
	context: RawContext,
	line: CurvePoint[],
	toWater: Field,
): { points: ProfilePoint[]; spans: Span[] } {
	const { cellSize } = context.recipe;
	const reach = cellSize + ABUTMENT;
	const isNear = (index: number): boolean => valueAt(toWater, line[index].x, line[index].z) * cellSize < reach;
	const points = line.map(({ x, z }) => ({ x, z, y: 0, lowest: -math.huge, isBridge: false }));
	const spans: Span[] = [];
	// A single point spans nothing.
	for (const index of $range(0, line.size() > 1 ? line.size() - 1 : -1)) {
		if (!isNear(index)) continue;
		const previous: Span | undefined = spans[spans.size() - 1];
		const last = math.min(index + 1, line.size() - 1);
		if (previous !== undefined && previous[1] >= index - 2) previous[1] = last;
		else spans.push([math.max(index - 1, 0), last]);
	}
	for (const [first, last] of spans) {
		for (const index of $range(first, last))
			points[index] = {
				...points[index],
				...pointBetween(line[first], line[last], (index - first) / (last - first)),
				isBridge: index > first && index < last,
			};
	}
	for (const point of points) {
		point.lowest = waterNear(context, point, reach + 4) + FREEBOARD;
		context.pace();
	}
	for (const [first, last] of spans) {
		let level = -math.huge;
		for (const index of $range(first, last)) level = math.max(level, waterNear(context, points[index], reach));
		for (const index of $range(first, last))
			points[index].lowest = math.max(points[index].lowest, level + CLEARANCE);
	}
	return { points, spans };
}

/** A deck is one straight slope from end to end. */
export function straightenDeck(points: ProfilePoint[], [first, last]: Span): void {
	const length = math.max(distanceBetween(points[first], points[last]), 1e-6);
	for (const index of $range(first + 1, last - 1))
		points[index].y = math.lerp(
			points[first].y,
			points[last].y,
			distanceBetween(points[first], points[index]) / length,
		);
}
