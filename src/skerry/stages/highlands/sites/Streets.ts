import type { CellPoint, Direction, Disc, Plot } from "../../../atlas/Items";
import { cellUnder, distanceBetween, lengthOf, wave, type CurvePoint } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { valueAt, type Field } from "../../../grid/Field";
import type { Recipe } from "../../../recipe/Recipe";
import { PLOT_SIDE } from "../../../recipe/Structures";
import { onStreet, PLOT_RADIUS, type Street } from "../../shared/drawing/Streets";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { isWet } from "../../shared/Waters";

/** Studs from one plot's middle to the next. */
const PLOT_SPACING = 29;
/** Studs from the street's middle to a plot's. */
const SETBACK = 22;
const DIRECTIONS = 24;

/** Studs past a site's radius that are levelled too. Cells and voxels both blend with their neighbours. */
export function apronOf({ cellSize }: Recipe): number {
	return 1.5 * cellSize + 5;
}

/** A street points at the nearest site, unless its ends would then run into water or steep ground. */
export function streetDirection(
	{ recipe, region }: RawContext,
	site: Disc & { level: number },
	all: CellPoint[],
	toWater: Field,
): Direction {
	const { middle } = site;
	const others = all.filter((other) => distanceBetween(other, middle) > 0);
	const neighbour = others.isEmpty()
		? undefined
		: others.reduce((best, other) =>
				distanceBetween(other, middle) < distanceBetween(best, middle) ? other : best,
			);
	let best = { x: 1, z: 0 };
	let least = math.huge;
	for (const turn of $range(0, DIRECTIONS / 2 - 1)) {
		const [x, z] = [wave(turn / DIRECTIONS), wave(turn / DIRECTIONS + 0.25)];
		const along = { x: x / lengthOf(x, z), z: z / lengthOf(x, z) };
		const troubles = [-1, 1].map((way) => {
			let trouble = 0;
			for (const out of [15, 22, 30, 38, 48]) {
				const gate = onStreet(recipe, { ...site, along }, way * (site.radius + out));
				trouble += math.abs(valueAt(heightField(region), gate.x, gate.z) - site.level);
				// A bridge over water that lies as high as the site would leave no room to climb to it.
				trouble +=
					12 * math.max(buffer.readf32(region.water, 4 * cellUnder(region.width, gate)) + 3 - site.level, 0);
				trouble += math.max(20 - valueAt(toWater, gate.x, gate.z) * recipe.cellSize, 0);
			}
			return trouble;
		});
		const aim = neighbour
			? math.abs((neighbour.x - middle.x) * along.x + (neighbour.z - middle.z) * along.z) /
				distanceBetween(neighbour, middle)
			: 0;
		const cost = math.round(0.6 * (troubles[0] + troubles[1])) - 22 * aim;
		if (cost < least) [best, least] = [along, cost];
	}
	return best;
}

/** A row of plots on each side of a street, but for those that are not dry and level. */
export function layOutPlots({ recipe, region }: RawContext, site: Street & Disc): Plot[] {
	const { cellSize } = recipe;
	const { width } = region;
	const { level, radius, along } = site;
	const isSound = (plot: CurvePoint): boolean => {
		let isFit =
			math.min(plot.x, plot.z) > 0 &&
			math.max(plot.x, plot.z) < width - 1 &&
			!isWet(recipe, region, cellUnder(width, plot));
		forEachInDisc(region, plot.x, plot.z, PLOT_RADIUS / cellSize, (cell) => {
			isFit &&= !isWet(recipe, region, cell) && math.abs(buffer.readf32(region.height, 4 * cell) - level) < 0.5;
		});
		return isFit;
	};
	const back = SETBACK + PLOT_SIDE / 2;
	const each = math.floor((2 * math.sqrt(radius * radius - back * back) - PLOT_SIDE) / PLOT_SPACING) + 1;
	const plots: Plot[] = [];
	for (const index of $range(0, each - 1)) {
		const front = onStreet(recipe, site, (index - (each - 1) / 2) * PLOT_SPACING);
		for (const side of [-1, 1]) {
			const facing = { x: side * along.z, z: -side * along.x };
			const plot = {
				x: front.x - (facing.x * SETBACK) / cellSize,
				y: level,
				z: front.z - (facing.z * SETBACK) / cellSize,
				facing,
			};
			if (isSound(plot)) plots.push(plot);
		}
	}
	return plots;
}
