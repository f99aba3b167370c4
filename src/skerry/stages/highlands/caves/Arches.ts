//!native
//!optimize 2
// Rock that stands out from cliffs. It is only ever added, so it cannot let water out.
import { distanceBetween, type CurvePoint } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { valueAt } from "../../../grid/Field";
import type { Point3 } from "../../../grid/Volume";
import { hashCell } from "../../../noise/Hash";
import type { Shape } from "../../shared/caves/Hollows";
import { slopeAt } from "../../shared/caves/Mouths";
import { FREE } from "../../shared/LandUse";
import { NO_WATER } from "../../shared/LayerList";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { gradientAt } from "../../shared/Surface";
import { addRock } from "./Ground";

/** How many arches the usual map has. */
const ARCHES = 3;
/** How many overhangs it has. */
const OVERHANGS = 7;
/** The least studs between any two of them. */
const SPACING = 110;
/** The least height of a cliff, in studs. */
const LEAST_DROP = 22;
/** Studs from its lip within which it must drop that far. */
const LIP_STUDS = 18;
/** Studs from an arch's lip to its foot. */
const SPAN = 46;
/** How many straight pieces an arch is made of. */
const STRETCHES = 7;

/** The top of a cliff, in studs from the world's origin. */
interface Lip extends Point3 {
	readonly outward: CurvePoint;
	readonly rank: number;
}

function groundAt({ recipe, region }: RawContext, { x, z, outward }: Lip, out: number, aside = 0): Point3 {
	const [atX, atZ] = [x + out * outward.x - aside * outward.z, z + out * outward.z + aside * outward.x];
	return { x: atX, y: valueAt(heightField(region), atX / recipe.cellSize, atZ / recipe.cellSize), z: atZ };
}

/** Whether there is no river, road, site or cave's mouth near, and the map's edge is far. */
function isFree({ recipe, region }: RawContext, { x, z }: Point3, studs: number): boolean {
	const { cellSize } = recipe;
	const { width, water, landUse, volumes } = region;
	let isClear = math.min(x, z) > studs + 20 && math.max(x, z) < (width - 1) * cellSize - studs - 20;
	forEachInDisc(region, x / cellSize, z / cellSize, studs / cellSize + 1, (cell) => {
		isClear &&=
			buffer.readf32(water, 4 * cell) === NO_WATER &&
			(landUse === undefined || buffer.readu8(landUse, cell) === FREE);
	});
	return (
		isClear &&
		volumes.every(({ x0, z0, x1, z1 }) => x + studs < x0 || x - studs > x1 || z + studs < z0 || z - studs > z1)
	);
}

/** A buttress that leaves the lip level and comes down to the ground, with a way through under it. */
function tryArch(context: RawContext, lip: Lip): boolean {
	const root = groundAt(context, lip, -6);
	const foot = groundAt(context, lip, SPAN);
	const under = groundAt(context, lip, 0.55 * SPAN);
	const drop = lip.y - math.max(under.y, foot.y, context.recipe.seaLevel);
	if (drop < LEAST_DROP + 2 || lip.y - foot.y > 90 || !isFree(context, under, 0.75 * SPAN)) return false;
	const along = (share: number): Point3 => {
		const out = 1 - (1 - share) * (1 - share);
		const y =
			math.lerp(math.min(root.y, lip.y) - 6, foot.y - 3, share * share * share) +
			26 * share * (1 - share) * (1 - share);
		return { x: math.lerp(root.x, foot.x, out), y, z: math.lerp(root.z, foot.z, out) };
	};
	const shapes: Shape[] = [];
	for (const index of $range(0, STRETCHES - 1)) {
		const thickness = 5.2 + 3.4 * math.abs((index + 0.5) / STRETCHES - 0.4) * 2 * (index > 2 ? 1 : 0.6);
		shapes.push({
			kind: "rock",
			from: along(index / STRETCHES),
			to: along((index + 1) / STRETCHES),
			radius: thickness + 0.8,
			height: thickness,
		});
	}
	addRock(context, shapes);
	return true;
}

/** A shelf along the lip. */
function tryOverhang(context: RawContext, lip: Lip): boolean {
	const sides = [-13, 13].map((aside) => ({
		back: groundAt(context, lip, -4, aside),
		front: groundAt(context, lip, LIP_STUDS + 4, aside),
	}));
	if (
		sides.some(({ back, front }) => math.abs(back.y - lip.y) > 6 || lip.y - front.y < LEAST_DROP) ||
		!isFree(context, lip, 32)
	)
		return false;
	const [from, to] = [-11, 11].map((aside) => ({ ...groundAt(context, lip, 9, aside), y: lip.y - 6 }));
	addRock(context, [{ kind: "rock", from, to, radius: 15, height: 6 }]);
	return true;
}

/** `area` is the map's, in usual maps. */
export function addArches(context: RawContext, area: number): void {
	const { recipe, region, seed, pace } = context;
	const { cellSize } = recipe;
	const { width, height } = region;
	const step = math.ceil(math.max(10 / cellSize, width / 250));
	const lips: Lip[] = [];
	for (const z of $range(1, width - 2, step)) {
		for (const x of $range(1, width - 2, step)) {
			const y = buffer.readf32(height, 4 * (z * width + x));
			if (y < recipe.seaLevel + LEAST_DROP || gradientAt(region, x, z, cellSize) > 0.7) continue;
			const uphill = slopeAt(context, x, z, LIP_STUDS);
			const lip = {
				x: x * cellSize,
				y,
				z: z * cellSize,
				outward: { x: -uphill.x, z: -uphill.z },
				rank: hashCell(seed + 1, x, z),
			};
			if (y - groundAt(context, lip, LIP_STUDS).y >= LEAST_DROP) lips.push(lip);
		}
		pace();
	}
	lips.sort((a, b) => a.rank < b.rank);
	const taken: Lip[] = [];
	for (const [count, attempt] of [
		[ARCHES, tryArch],
		[OVERHANGS, tryOverhang],
	] as const) {
		const wanted = taken.size() + math.round(count * area);
		for (const lip of lips) {
			if (
				taken.size() < wanted &&
				taken.every((other) => distanceBetween(other, lip) >= SPACING) &&
				attempt(context, lip)
			)
				taken.push(lip);
			pace();
		}
	}
}
