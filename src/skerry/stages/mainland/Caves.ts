//!native
//!optimize 2
// A mainland's caves and arches. The world is divided into squares, and each has at most one of either, wholly inside it. A cave
// is planned on a sketch of the square's steepest hillside, by the same code as on a whole map.
import type { Cave, CellFeature } from "../../atlas/Items";
import { CAVE_BERTH } from "../../atlas/places/Country";
import { squareAround } from "../../atlas/places/Layout";
import type { Plan } from "../../atlas/planning/Plan";
import { onMap } from "../../atlas/planning/Scale";
import type { Anchors } from "../../atlas/villages/Anchors";
import { Cache } from "../../core/Cache";
import type { Pace } from "../../core/Pace";
import { contains, forEachCell, grow, keyOf, type Rect } from "../../core/Rect";
import { distanceBetween, type CurvePoint } from "../../grid/Curves";
import { forEachInDisc } from "../../grid/Discs";
import { WIDEST_SIDE } from "../../grid/Earthworks";
import type { Point3 } from "../../grid/Volume";
import { hashCell, mix } from "../../noise/Hash";
import { createRng } from "../../noise/Rng";
import { guidesOf, type CaveGuide } from "../../recipe/Guides";
import { regionSideOf } from "../../recipe/Recipe";
import { hollowOut } from "../shared/caves/Hollows";
import { findWay, listMouths } from "../shared/caves/Mouths";
import { ARCH_STUDS, tryArch } from "./Arches";
import type { Drawable } from "./Ground";
import { sketch } from "./Sketch";

/** An arch has no feature. */
export interface PlannedCave {
	readonly cave: Cave;
	readonly feature?: CellFeature;
}

/** What is known of one square. Planning yields, so each part is filled in when it is first needed. */
interface CaveSquare {
	/** The middle of its cave's window. */
	hillside?: CurvePoint | false;
	cave?: PlannedCave | false;
	arch?: { middle: CurvePoint; cave: Cave } | false;
}

/** Studs on a side of the ground that one cave lies in. */
const WINDOW = 520;
/** Studs from the window's middle within which a cave's mouth lies: a guide's, and any other's. */
const GUIDED_MOUTH = 52;
const FREE_MOUTH = 150;
/** With "auto", studs on a side of a square: on an endless world, and on a small one. */
const USUAL_SQUARE = 1500;
const LEAST_USUAL_SQUARE = 700;
/** No square is narrower, so that a window fits in it. */
const LEAST_SQUARE = 560;

/** Whether a highway or a leading structure lies within some studs of a point. */
function isTaken({ highways, reservations }: Plan, point: Point3, studs: number): boolean {
	return (
		highways.isInTheWay(point.x, point.y, point.z, studs + WIDEST_SIDE) ||
		reservations.some((pad) => distanceBetween(pad, point) < pad.radius + studs + 20)
	);
}

function tunnelAt(
	land: Drawable,
	middle: CurvePoint,
	reach: number,
	seed: number,
	pace: Pace,
	name?: string,
): PlannedCave | undefined {
	const { cellSize } = land.recipe;
	// On the world's own lattice, so that its heights are the true ones.
	const lattice = land.lattice.spacing;
	const step = math.max(lattice / 2, cellSize);
	const corner = {
		x: (middle.x - WINDOW / 2).idiv(lattice) * lattice,
		z: (middle.z - WINDOW / 2).idiv(lattice) * lattice,
	};
	const width = math.ceil(WINDOW / step) + 1;
	const context = { ...sketch(land, { corner, step }, width, pace, false), seed, images: {} };
	const mouths = listMouths(context, (visit) =>
		forEachInDisc(
			context.region,
			(middle.x - corner.x) / step,
			(middle.z - corner.z) / step,
			reach / step,
			(cell) => {
				// A free mouth has so many cells to choose from that half of them serve.
				if (reach === GUIDED_MOUTH || ((cell % width) + cell.idiv(width)) % 2 === 0)
					visit(cell % width, cell.idiv(width));
			},
		),
	);
	const found = findWay(context, mouths, [], reach === GUIDED_MOUTH ? 30 : 6);
	if (!found) return undefined;
	const way = found.way.map((station) => ({ ...station, x: corner.x + station.x, z: corner.z + station.z }));
	if (way.some(({ x, y, z }) => isTaken(land.plan, { x, y, z }, CAVE_BERTH))) return undefined;
	const { cave, path } = hollowOut(land.recipe, way, found.rng, 0);
	return { cave, feature: { kind: "cave", name, ...path[0], path } };
}

export function planGuidedCave(land: Drawable, guide: CaveGuide, pace: Pace): PlannedCave | undefined {
	return tunnelAt(land, guide, GUIDED_MOUTH, land.plan.scale.seedOf("caves"), pace, guide.name);
}

export class Caves {
	/** A line if a finite map has room for fewer than were asked for. */
	readonly shortfall?: string;
	private readonly side: number;
	private readonly seed: number;
	private readonly guided: PlannedCave[] = [];
	/** Where a finite map has a number of caves, the squares that have them. */
	private readonly chosen?: Map<number, PlannedCave>;
	private readonly squares: Cache<CaveSquare>;

	constructor(
		private readonly land: Drawable,
		private readonly anchors: Anchors,
		pace: Pace,
	) {
		const { plan } = land;
		const { caves, isEndless, half, large, seedOf } = plan.scale;
		this.seed = seedOf("caves");
		// The roads, villages and structures of a map of one region ask for its squares again.
		this.squares = new Cache(regionSideOf(land.recipe) === undefined ? math.huge : 64, () => ({}));
		for (const guide of guidesOf(plan, "cave")) this.guided.push(planGuidedCave(land, guide, pace)!);
		const usual = math.max(USUAL_SQUARE * large, LEAST_USUAL_SQUARE);
		// Over half of all squares have no hillside with room under it.
		const wanted = caves === "auto" || caves === 0 ? usual : (isEndless ? 7000 : 0.9 * half) / math.sqrt(caves);
		const side = math.max(wanted, LEAST_SQUARE);
		this.side = isEndless ? side : (2 * half) / math.max(math.floor((2 * half) / side), 1);
		if (isEndless || caves === "auto" || caves === 0) return;

		const count = math.round((2 * half) / this.side);
		const order: [number, number][] = [];
		forEachCell({ x0: 0, z0: 0, x1: count, z1: count }, (column, row) => order.push([column, row]));
		order.sort(([a, b], [c, d]) => hashCell(this.seed, a, b) < hashCell(this.seed, c, d));
		this.chosen = new Map();
		for (const [column, row] of order) {
			const cave = this.chosen.size() < caves ? this.caveIn(column, row, pace) : undefined;
			if (cave) this.chosen.set(keyOf(column, row), cave);
		}
		if (this.chosen.size() < caves)
			this.shortfall = `Only ${this.chosen.size()} of ${caves} caves fit: there are no more hillsides with room under them. A cave guide makes its own.`;
	}

	/** Those that may touch some studs, always in the same order. */
	near(studs: Rect, pace: Pace): PlannedCave[] {
		const found = [...this.guided];
		if (this.land.plan.scale.caves === 0) return found;
		const isWithin = (reach: number, { x, z }: CurvePoint): boolean => contains(grow(studs, reach), x, z);
		const { x0, z0, x1, z1 } = onMap(this.land.plan.scale, studs);
		for (const row of $range(z0.idiv(this.side), z1.idiv(this.side))) {
			for (const column of $range(x0.idiv(this.side), x1.idiv(this.side))) {
				const square = this.squares.get(column, row);
				const caveOf = (): PlannedCave | undefined =>
					this.chosen ? this.chosen.get(keyOf(column, row)) : this.caveIn(column, row, pace);
				const hillside = (square.hillside ??= this.findHillside(column, row, pace));
				const cave = hillside && isWithin(LEAST_SQUARE / 2, hillside) && caveOf();
				if (cave) found.push(cave);
				const arch = (square.arch ??= this.findArch(column, row));
				if (!arch || !isWithin(ARCH_STUDS, arch.middle)) continue;
				const mouth = caveOf()?.cave.volumes[0].from;
				if (!mouth || distanceBetween(mouth, arch.middle) > 2 * ARCH_STUDS) found.push({ cave: arch.cave });
			}
		}
		return found;
	}

	private findArch(column: number, row: number): Required<CaveSquare>["arch"] {
		const rng = createRng(mix(mix(this.seed + 1, column), row));
		for (const _ of $range(1, 4)) {
			const [x, z] = [column, row].map((first) => first * this.side + rng(ARCH_STUDS, this.side - ARCH_STUDS));
			const isFree =
				!this.isNearGuide({ x, z }, 2 * ARCH_STUDS) &&
				!this.isInVillage({ x, z }, ARCH_STUDS) &&
				!isTaken(this.land.plan, { x, y: 0, z }, ARCH_STUDS);
			const cave = isFree && tryArch(this.land, { x, z }, rng);
			if (cave) return { middle: { x, z }, cave };
		}
		return false;
	}

	private isNearGuide({ x, z }: CurvePoint, studs: number): boolean {
		return guidesOf(this.land.plan, "cave").some(
			(guide) => math.max(math.abs(guide.x - x), math.abs(guide.z - z)) < studs,
		);
	}

	/** Whether a village could grow to within some studs of a place. */
	private isInVillage(place: CurvePoint, studs: number): boolean {
		return this.anchors
			.within(squareAround(place, studs + 750))
			.some((anchor) => distanceBetween(anchor, place) < studs + (anchor.guide?.radius ?? 40) + anchor.leeway);
	}

	private caveIn(column: number, row: number, pace: Pace): PlannedCave | undefined {
		const square = this.squares.get(column, row);
		const hillside = (square.hillside ??= this.findHillside(column, row, pace));
		const seed = mix(mix(this.seed, column), row);
		square.cave ??= hillside && (tunnelAt(this.land, hillside, FREE_MOUTH, seed, pace) ?? false);
		return square.cave || undefined;
	}

	private findHillside(column: number, row: number, pace: Pace): CurvePoint | false {
		const { landform, valleys } = this.land.plan;
		const rng = createRng(mix(mix(this.seed, column), row));
		const room = math.max((this.side - LEAST_SQUARE) / 2, 0);
		let best: CurvePoint | false = false;
		// A mouth needs level ground under a slope, so this looks for low ground with high ground near it.
		let most = 14;
		for (const _ of $range(1, 8)) {
			const [x, z] = [column, row].map((first) => (first + 0.5) * this.side + rng(-room, room));
			let [low, high] = [math.huge, -math.huge];
			for (const [east, south] of [
				[-1, 0],
				[1, 0],
				[0, -1],
				[0, 1],
			]) {
				const { height, inland, inScarp, scarps } = landform(
					x + 110 * east,
					z + 110 * south,
					valleys.ranks,
					true,
				);
				if (inland < 0) continue;
				[low, high] = [math.min(low, height), math.max(high, height + (inScarp > 0 ? scarps : 0))];
			}
			const relief = math.min(high - low, 70);
			if (relief > most && !this.isNearGuide({ x, z }, WINDOW) && !this.isInVillage({ x, z }, FREE_MOUTH))
				[best, most] = [{ x, z }, relief];
			pace();
		}
		return best;
	}
}
