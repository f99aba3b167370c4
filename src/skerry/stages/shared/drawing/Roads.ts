//!native
//!optimize 2
import { VAULT } from "../../../atlas/highways/Highway";
import type { RoadPoint, RoadStyle } from "../../../atlas/Items";
import { allocate } from "../../../core/Buffers";
import { rectOf } from "../../../core/Rect";
import { distanceToSegment } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { sideRise } from "../../../grid/Earthworks";
import { VOLUME_REACH } from "../../../grid/Volume";
import type { Recipe } from "../../../recipe/Recipe";
import type { Canvas } from "../Canvas";
import { claimLand, CLEARED, FREE, landUseOf, PAVED, pavedWith, pavingByte, PLOT } from "../LandUse";
import { isWet } from "../Waters";
import { fillCell, setCell } from "./Filling";

/** Studs from the middle of a street or road to its edge. */
export const ROAD_HALF_WIDTH = 6;
/** Studs past the bed that a cutting or embankment may reach, and the most that a deep one adds to that. */
const SIDE_STUDS = 30;
/** Studs, beyond one cell, beside a highway in which nothing grows. */
const VERGE = 2;
/** Studs past its bed in which no tree does, as the crown would reach over it. */
const CROWNS = 9;

/** Studs on each side of a road's middle that are graded. Cells and voxels both blend with their neighbours. */
export function bedOf({ cellSize }: Recipe): number {
	return ROAD_HALF_WIDTH + math.max(cellSize, 4);
}

/** On large cells a road is paved wider, so that it has no gaps. */
export function pavedHalfWidth({ cellSize }: Recipe): number {
	return math.max(ROAD_HALF_WIDTH, 0.6 * cellSize);
}

/** Studs from the middle of a road of the stage `roads` that its earthworks may reach, where it lies so far off the land's height. */
export function roadReach(recipe: Recipe, earthwork: number): number {
	return bedOf(recipe) + SIDE_STUDS + math.min(earthwork, SIDE_STUDS);
}

type Visit = (point: RoadPoint, style: RoadStyle | undefined, following: RoadPoint) => void;

/** What the points near one cell come to. */
interface Bed {
	sum: number;
	weight: number;
	/** The nearest point, and the studs to it. */
	point: RoadPoint;
	nearest: number;
	isStyled: boolean;
	use: number;
	/** Studs from the edge of the paving, which are negative outside it. */
	inside: number;
	/** True beside a highway, where nothing grows. */
	isVerge?: boolean;
}

/** Cuttings come last, so that no embankment buries a road below it. */
function shapeSides(canvas: Canvas, forEachPoint: (visit: Visit) => void): void {
	const { recipe, region } = canvas;
	const { cellSize } = recipe;
	const { height } = region;
	const landUse = landUseOf(canvas);
	for (const isCutting of [false, true]) {
		forEachPoint(({ x, y, z, isBridge, isTunnel, reach }, style) => {
			if (isCutting ? isTunnel : isBridge) return;
			const bed = style?.bed ?? bedOf(recipe);
			forEachInDisc(region, x, z, reach / cellSize, (cell, cells) => {
				const ground = buffer.readf32(height, 4 * cell);
				if ((isCutting ? ground <= y : ground >= y) || buffer.readu8(landUse, cell) !== FREE) return;
				const rise = sideRise(math.max(cells * cellSize - bed, 0), isCutting);
				if (isCutting ? ground <= y + rise : ground >= y - rise) return;
				const side = isCutting ? y + rise : y - rise;
				if (style) fillCell(recipe, region, cell, side);
				else if (!isWet(recipe, region, cell)) buffer.writef32(height, 4 * cell, side);
			});
		});
	}
}

/** The bed is a weighted mean of the points near each cell, which rounds off junctions and hairpins. */
function gatherBeds({ recipe, region }: Canvas, forEachPoint: (visit: Visit) => void): Map<number, Bed> {
	const { cellSize } = recipe;
	const { x0, z0, width } = region;
	const beds = new Map<number, Bed>();
	forEachPoint((point, style, following) => {
		const bed = style?.bed ?? bedOf(recipe);
		const paved = math.max((style?.halfWidth ?? ROAD_HALF_WIDTH) + (style?.kerb ?? 0), 0.6 * cellSize);
		const use = style ? pavedWith(style.surface) : PAVED;
		forEachInDisc(region, point.x, point.z, (bed + 1) / cellSize, (cell, cells) => {
			const studs = cells * cellSize;
			const closeness = 1 - (studs * studs) / ((bed + 2) * (bed + 2));
			const entry = beds.get(cell) ?? {
				sum: 0,
				weight: 0,
				point,
				nearest: math.huge,
				isStyled: false,
				use: CLEARED,
				inside: -math.huge,
			};
			entry.sum += point.y * closeness * closeness;
			entry.weight += closeness * closeness;
			if (studs < entry.nearest) {
				entry.nearest = studs;
				entry.point = point;
				entry.isStyled = style !== undefined;
			}
			// From the line and not from its points, which would scallop the edge.
			const aside = style
				? cellSize * distanceToSegment(x0 + (cell % width), z0 + cell.idiv(width), point, following)
				: studs;
			entry.inside = math.max(entry.inside, paved - aside);
			if (aside <= paved) entry.use = math.max(entry.use, use);
			else if (style?.isHighway && aside <= paved + cellSize + VERGE) entry.isVerge = true;
			beds.set(cell, entry);
		});
	});
	return beds;
}

function layStyledBed(
	{ recipe, region, pace }: Canvas,
	landUse: buffer,
	cell: number,
	bed: Bed,
	isHighway: boolean,
): void {
	const { sum, weight, point, isVerge } = bed;
	const use = isVerge ? math.max(bed.use, PLOT) : bed.use;
	const y = sum / weight;
	const ground = buffer.readf32(region.height, 4 * cell);
	const present = buffer.readu8(landUse, cell);
	if (point.isTunnel && ground > y + 2) {
		// At a portal this ground is cut away, and whatever grew on it would stand on the road.
		if (ground < y + VAULT + VOLUME_REACH) claimLand(landUse, cell, PLOT);
		return;
	}
	const mayMove = isHighway || present === FREE || (present === CLEARED && use > CLEARED);
	const isOpen = point.isBridge && (ground < y - 1.5 || buffer.readf32(region.water, 4 * cell) > ground);
	// The ground stays a little under a deck, so that it does not show through.
	if (mayMove && !isOpen) setCell(region, cell, point.isBridge ? math.min(ground, y - 0.3) : y);
	if (present === PLOT && !isHighway) return;
	claimLand(landUse, cell, isOpen ? math.min(use, PLOT) : use);
	const paving = (region.paving ??= allocate(region.width * region.width, pace));
	buffer.writeu8(paving, cell, math.max(buffer.readu8(paving, cell), pavingByte(bed.inside / recipe.cellSize)));
}

/** Cuts and fills the ground to all the highways at once, or to all the other roads, and marks their cells. */
export function drawRoads(canvas: Canvas, isHighway = false): void {
	const { recipe, region, atlas, firstRank, pace } = canvas;
	const { height } = region;
	const landUse = landUseOf(canvas);
	const entries = atlas
		.entriesIn("roads", rectOf(region), firstRank)
		.filter(({ item }) => (item.style?.isHighway ?? false) === isHighway);
	const forEachPoint = (visit: Visit): void => {
		for (const { item, first, last } of entries) {
			for (const index of $range(first, last)) {
				visit(item.points[index], item.style, item.points[index + 1] ?? item.points[index]);
				pace();
			}
		}
	};
	shapeSides(canvas, forEachPoint);
	let done = 0;
	for (const [cell, bed] of gatherBeds(canvas, forEachPoint)) {
		if (done++ % 512 === 0) pace();
		if (bed.isStyled) {
			layStyledBed(canvas, landUse, cell, bed, isHighway);
			continue;
		}
		const y = bed.sum / bed.weight;
		if (buffer.readu8(landUse, cell) === FREE && !isWet(recipe, region, cell))
			buffer.writef32(
				height,
				4 * cell,
				bed.point.isBridge ? math.min(y - 0.3, buffer.readf32(height, 4 * cell) + 2) : y,
			);
		claimLand(landUse, cell, bed.use);
	}
	if (!isHighway) return;
	forEachPoint(({ x, z, isTunnel }, style) => {
		if (!isTunnel)
			forEachInDisc(region, x, z, (style!.bed + CROWNS) / recipe.cellSize, (cell) =>
				claimLand(landUse, cell, CLEARED),
			);
	});
}
