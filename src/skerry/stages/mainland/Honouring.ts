// Finds out which guides a mainland can honour. One that it cannot is planned without, and so changes nothing.
import type { Plan } from "../../atlas/planning/Plan";
import { guidedAnchor } from "../../atlas/villages/Anchors";
import { findGreen } from "../../atlas/villages/Greens";
import type { Pace } from "../../core/Pace";
import { keyOf } from "../../core/Rect";
import { distanceBetween, lengthOf } from "../../grid/Curves";
import { Heap } from "../../grid/Heap";
import { guidesOf, type Guide, type PathGuide, type SpotGuide } from "../../recipe/Guides";
import { createJudge, describeFault } from "../shared/Promises";
import { planGuidedCave } from "./Caves";
import type { Drawable } from "./Ground";
import { framed, sketch } from "./Sketch";

/** Cells from the middle to the edge of the sketch that a guide is judged on. */
const HALF = 24;
/** Studs within which a river must pass each of its points. */
const NEAR_STUDS = 40;
/** Studs from the shore past which no finer form makes land of the sea. */
const DEEP_ENOUGH = 7;

function findRiverFault({ added, courses }: Plan, guide: PathGuide, pace: Pace): string | undefined {
	const { lines } = added.rivers.find((river) => river.guide === guide)!;
	const passes = ([x, z]: [number, number]): boolean => {
		pace();
		return lines.some((line) =>
			courses.along(line)[0].some((point) => distanceBetween(point, { x, z }) <= NEAR_STUDS),
		);
	};
	const missed = guide.path.find((point) => !passes(point));
	return missed && `it misses its point at ${missed[0]}, ${missed[1]}, as its path turns too sharply there`;
}

/** Whether a boat could leave a bay for the map's edge, or for the sea far beyond it. It tries the furthest place first. */
function isOpenToSea({ scale, landform }: Plan, { x, z, radius }: SpotGuide, pace: Pace): boolean {
	const step = math.max(radius / 12, 10);
	const places: [number, number][] = [];
	const tried = new Set<number>();
	const heap = new Heap();
	function visit(east: number, south: number): void {
		if (tried.has(keyOf(east, south))) return;
		tried.add(keyOf(east, south));
		if (landform(x + east * step, z + south * step, 0).inland < -DEEP_ENOUGH)
			heap.push(places.push([east, south]) - 1, -lengthOf(east, south));
	}
	visit(0, 0);
	for (let index = heap.pop(); index !== undefined; index = heap.pop()) {
		const [east, south] = places[index];
		const out = math.max(math.abs(x + east * step - scale.middle), math.abs(z + south * step - scale.middle));
		if (out >= scale.half || step * lengthOf(east, south) > 3 * radius + 1500) return true;
		for (const side of [-1, 1]) {
			visit(east + side, south);
			visit(east, south + side);
		}
		pace();
	}
	return false;
}

function findSiteFault(plan: Plan, guide: SpotGuide): string | undefined {
	const earlier = guidesOf(plan, "site").find(
		(other) => other === guide || distanceBetween(other, guide) < other.radius + guide.radius,
	);
	if (earlier !== guide) return "it overlaps an earlier site";
	const green = findGreen(plan, guidedAnchor(guide, 0), guide.radius);
	if (!green)
		return `water, steep ground, a road or the map's edge leaves no room for its green${guide.height !== undefined ? " at that height" : ""}`;
	return guide.harbour && !green.seaward ? "its ground lies too high over the water for a harbour" : undefined;
}

function findFault(land: Drawable, guide: Guide, pace: Pace): string | undefined {
	if (guide.kind === "road") return land.plan.highways.faults.get(guide);
	if ("path" in guide) return findRiverFault(land.plan, guide, pace);
	if (guide.kind === "site") return findSiteFault(land.plan, guide);
	if (guide.kind === "cave")
		return planGuidedCave(land, guide, pace)
			? undefined
			: "water or a road leaves no room for its mouth, or there is too little ground for a roof";
	if (guide.kind === "bay" && !isOpenToSea(land.plan, guide, pace))
		return `there is no sea within ${2 * guide.radius + 900} studs for it to open to, or another guide's land is in the way`;
	// Those that promise something of their very middle are judged on true cells.
	const isPoint = guide.kind === "land" || guide.kind === "lake" || guide.kind === "bay";
	const reach = guide.kind === "cliffs" ? 1.1 : 0.75;
	const step = math.max(isPoint ? 0 : (reach * guide.radius) / HALF, land.recipe.cellSize);
	const half = isPoint ? 3 : HALF;
	// True cells start at a point of the world's lattice.
	const snap = step === land.recipe.cellSize ? land.lattice.spacing : step;
	const startOf = (middle: number): number =>
		snap > step ? (middle - half * step).idiv(snap) * snap : middle - half * step;
	const frame = { corner: { x: startOf(guide.x), z: startOf(guide.z) }, step };
	const canvas = sketch(snap > step ? land : framed(land, frame), frame, 2 * half + math.round(snap / step), pace);
	return createJudge(canvas)({ ...guide, x: guide.x - frame.corner.x, z: guide.z - frame.corner.z });
}

/** Plans with the guides, and again without those that fail, until all that are left hold. */
export function honour(
	guides: Guide[],
	planWith: (guides: Guide[]) => Drawable,
	pace: Pace,
): { land: Drawable; warnings: string[] } {
	const warnings: string[] = [];
	while (true) {
		const land = planWith(guides);
		const held = guides.filter((guide) => {
			const fault = findFault(land, guide, pace);
			if (fault !== undefined) warnings.push(describeFault(guide, fault));
			return fault === undefined;
		});
		if (held.size() === guides.size()) return { land, warnings };
		guides = held;
	}
}
