//!native
//!optimize 2
// Where the middle of each village lies, on the rough ground near its anchor, and how large the village is.
import { offsetFrom } from "../../grid/Boxes";
import { distanceBetween, randomDirection, type CurvePoint } from "../../grid/Curves";
import { mix } from "../../noise/Hash";
import { createRng } from "../../noise/Rng";
import { guidesOf } from "../../recipe/Guides";
import type { Settling } from "../../recipe/Landscapes";
import type { GroundPoint } from "../Items";
import { compass, DRY } from "../places/Probe";
import type { Plan } from "../planning/Plan";
import { LEAST_RADIUS, type Anchor } from "./Anchors";

export interface Green extends GroundPoint {
	readonly anchor: Anchor;
	/** Of its village, and of the street that runs round it. */
	readonly radius: number;
	readonly ring: number;
	readonly settling: Settling;
	/** Towards open water, if it is a harbour. */
	readonly seaward?: CurvePoint;
}

/** Studs of radius from which a site is a village, and a town. A smaller one is a hamlet. */
export const VILLAGE = 110;
export const TOWN = 200;
/** Studs past a green's ring within which a harbour's water lies, and the most that the green stands over that. */
export const QUAY_REACH = 130;
const HIGHEST_HARBOUR = 20;
/** Studs from a green's ring to a cave guide. */
const CAVE_ROOM = 130;
const SIX_WAYS = compass(6);
const TWELVE_WAYS = compass(12);

const ringOf = (radius: number): number => (radius >= TOWN ? 32 : radius >= VILLAGE ? 24 : 17);

/** The way to the nearest water that a boat could use. */
function findSeaward({ rough }: Plan, place: GroundPoint, ring: number): CurvePoint | undefined {
	for (const out of $range(ring + 40, ring + QUAY_REACH, 30)) {
		const way = TWELVE_WAYS.find((facing) =>
			// prettier-ignore
			[[0, 0], [0, 30], [0, 60], [-15, 45], [15, 45]].every(([right, more]) => {
				const { x, z } = offsetFrom({ ...place, facing }, right, out + more);
				const [, level] = rough(x, z, 0);
				return level > place.y - HIGHEST_HARBOUR && level < place.y;
			}),
		);
		if (way) return way;
	}
	return undefined;
}

/** The height of a green at a place, and the mean rise over run around it. Undefined if it cannot be there. */
function survey(
	plan: Plan,
	place: CurvePoint,
	ring: number,
	spread: number,
): { y: number; slope: number; isByWater: boolean } | undefined {
	const { rough, highways, scale } = plan;
	const { x, z } = place;
	if (math.max(math.abs(x - scale.middle), math.abs(z - scale.middle)) > scale.half - ring - 70) return undefined;
	const [y, water] = rough(x, z, ring + 22);
	if (water > DRY || y < 2.5 || highways.isInTheWay(x, y, z, ring + 45)) return undefined;
	if (plan.reservations.some((pad) => distanceBetween(pad, place) < pad.radius + ring + 30)) return undefined;
	if (guidesOf(plan, "cave").some((cave) => distanceBetween(cave, place) < ring + CAVE_ROOM)) return undefined;
	let [rise, wet] = [0, 0];
	for (const way of SIX_WAYS) {
		const [near, nearWater] = rough(x + (ring + 16) * way.x, z + (ring + 16) * way.z, 0);
		if (nearWater > DRY || math.abs(near - y) > 22) return undefined;
		const [far, farWater] = rough(x + spread * way.z, z - spread * way.x, 15);
		rise += math.abs(near - y) / (ring + 16) + math.abs(math.max(far, farWater) - y) / spread;
		if (farWater > DRY) wet += 1;
	}
	return { y, slope: rise / 12 + (wet > 2 ? 0.05 * wet : 0), isByWater: wet > 0 };
}

/** `room` is the greatest radius that its village may have. */
export function findGreen(plan: Plan, anchor: Anchor, room: number): Green | undefined {
	const { scale, landform, valleys } = plan;
	const { guide, column, row, leeway } = anchor;
	const rng = createRng(mix(mix(scale.seedOf("greens"), column), row));
	const luck = rng();
	const wanted =
		guide?.radius ?? math.min(luck < 0.4 ? rng(80, 105) : luck < 0.86 ? rng(125, 180) : rng(215, 280), room);
	const ring = ringOf(wanted);
	let best: (GroundPoint & { slope: number }) | undefined;
	let least = math.huge;
	// A guide's green lies as near to it as it can, and any other on the best of a few places.
	for (let tries = 0; tries < (guide ? 90 : 50) && (best === undefined || (!guide && tries < 7)); tries++) {
		const [x, z] = randomDirection(rng);
		const place = offsetFrom({ ...anchor, facing: { x, z } }, 0, leeway * math.sqrt(guide ? tries / 90 : rng()));
		const found = survey(plan, place, ring, math.clamp(0.6 * wanted, 70, 110));
		const cost = found ? found.slope - (found.isByWater ? 0.06 : 0) : math.huge;
		if (cost < least) [best, least] = [{ ...place, ...found! }, cost];
	}
	if (!best) return undefined;
	const { x, z, slope } = best;
	const y = math.round(4 * (guide?.height ?? best.y)) / 4;
	if (math.abs(y - best.y) > 12) return undefined;
	const radius = guide
		? wanted
		: math.round(math.clamp(30 / math.max(slope, 0.01), LEAST_RADIUS, math.max(wanted, LEAST_RADIUS)));
	const { landscape, inland, height, level, toLake } = landform(x, z, valleys.ranks, true);
	const mayBeHarbour = guide
		? guide.harbour === true
		: inland < 220 || (toLake < 110 && height < level + HIGHEST_HARBOUR);
	const seaward = mayBeHarbour ? findSeaward(plan, { x, y, z }, ring) : undefined;
	return {
		anchor,
		x,
		y,
		z,
		radius,
		ring: ringOf(radius),
		seaward,
		settling: scale.landscapes[landscape].settling,
	};
}
