//!native
//!optimize 2
// What a mainland's guides come to: a few plain shapes, each of which one level of the planning heeds.
import { findName } from "../../core/Names";
import { offsetFrom } from "../../grid/Boxes";
import { directionOf, distanceBetween, lengthOf, wave, type Circle, type CurvePoint } from "../../grid/Curves";
import { guidesOf, type Guide, type PathGuide, type SpotGuide } from "../../recipe/Guides";
import { compass } from "../places/Probe";
import type { Scale } from "./Scale";

/** A circle that is drawn out to a second point. */
export interface Capsule extends Circle {
	readonly to: CurvePoint;
}

/** Gentle ground, which keeps up to `roll` studs of its own hills. */
export interface Plain extends Circle {
	readonly height?: number;
	readonly roll?: number;
	/** True if it lies as low as it can, and slopes to the sea. */
	readonly isHarbour?: boolean;
	/** True if it fills in a lake. */
	readonly isFirm?: boolean;
}

export interface Shaping {
	/** Where there is land whatever the coast does, and where there is sea. */
	readonly lands: Circle[];
	readonly isthmuses: Capsule[];
	readonly bays: Capsule[];
	/** `index` is among the recipe's landscapes. */
	readonly landscapes: (Circle & { readonly index: number })[];
	/** Rivers bend round these. */
	readonly detours: Circle[];
	readonly lakes: SpotGuide[];
	readonly plains: Plain[];
	readonly cliffs: Circle[];
	/** A summit is at `height`, or else `rise` over the ground that is there. */
	readonly hills: (Circle & { readonly height?: number; readonly rise?: number })[];
	readonly rivers: PathGuide[];
}

/** Rivers flow through a wider lake than this, and round a smaller one. */
export const WIDEST_DETOURED_LAKE = 450;
/** Studs that a detour adds for the river's own valley floor, and the most that it may be in all. */
const DETOUR_ROOM = 45;
const WIDEST_DETOUR = 900;
/** Studs from a cave guide to the top of the hill that it makes, and that hill's size. */
const CAVE_HILL = { distance: 125, radius: 150, rise: 85 };

/** Studs from the guide of a harbour to its water. */
const HARBOUR_STUDS = 100;

/** The nearest point of the open sea that a bay can open to, if there is one in reach. */
function findSea({ x, z, radius }: Circle, inlandAt: (x: number, z: number) => number): CurvePoint | undefined {
	const reach = 2 * radius + 900;
	for (const ring of $range(0, 30)) {
		for (const turn of $range(0, 23)) {
			const [alongX, alongZ] = [wave(turn / 24), wave(turn / 24 + 0.25)];
			const out = (ring * reach) / 30 / lengthOf(alongX, alongZ);
			if (inlandAt(x + out * alongX, z + out * alongZ) < -15) return { x: x + out * alongX, z: z + out * alongZ };
		}
	}
	return undefined;
}

/** A harbour's water: a bay if there is sea in reach, and otherwise a lake. Its land lies on the other side. */
function harbourOf(
	scale: Scale,
	site: SpotGuide,
	inlandAt: (x: number, z: number) => number,
): { land: Circle; water: Circle; sea?: CurvePoint } {
	const { x, z, radius } = site;
	const isAtSea = scale.hasSea && inlandAt(x, z) < 0;
	const depthAt = (way: CurvePoint): number => inlandAt(x + radius * way.x, z + radius * way.z);
	const deepest = compass(16).reduce((best, way) => (depthAt(way) < depthAt(best) ? way : best));
	const sea = isAtSea
		? offsetFrom({ x, z, facing: deepest }, 0, 2 * radius + 300)
		: scale.hasSea
			? findSea(site, inlandAt)
			: undefined;
	const pose = {
		x,
		z,
		facing: sea ? directionOf(site, sea) : directionOf(site, { x: scale.middle + 0.5, z: scale.middle }),
	};
	const basin = math.clamp(0.5 * radius, 90, 130);
	const water = { ...offsetFrom(pose, 0, basin + HARBOUR_STUDS), radius: basin };
	// The sea must lie beyond the bay, or the way out would cut through the village.
	const isBeyond = sea !== undefined && distanceBetween(site, sea) > distanceBetween(site, water);
	return {
		water,
		sea: sea && (isBeyond ? sea : water),
		land: { ...offsetFrom(pose, 0, -0.55 * radius), radius: 0.55 * radius + 60 },
	};
}

/** `inlandAt` gives the studs to the coast as it is without guides. */
export function shapingOf(scale: Scale, guides: Guide[], inlandAt: (x: number, z: number) => number): Shaping {
	const all = { guides };
	const names = scale.landscapes.map(({ name }) => name);
	const resized = ({ x, z }: CurvePoint, radius: number): Circle => ({ x, z, radius });
	const sites = guidesOf(all, "site");
	const harbours = sites.mapFiltered((site) => (site.harbour ? harbourOf(scale, site, inlandAt) : undefined));
	const lakes = [
		...guidesOf(all, "lake"),
		...harbours.mapFiltered(({ water, sea }): SpotGuide | undefined =>
			sea ? undefined : { ...water, kind: "lake" },
		),
	];
	const mountains = guidesOf(all, "mountain");
	// A cave's hill lies towards the middle of the map, where there is room for it.
	const caveHills = guidesOf(all, "cave").map((guide) => {
		const inward = { x: scale.middle + 0.5, z: scale.middle };
		const share = CAVE_HILL.distance / distanceBetween(guide, inward);
		return { ...CAVE_HILL, x: guide.x + (inward.x - guide.x) * share, z: guide.z + (inward.z - guide.z) * share };
	});
	const detours = [
		...guidesOf(all, "land", "biome").map((guide) => resized(guide, math.min(0.3 * guide.radius, 30))),
		...guidesOf(all, "plain").map((guide) => resized(guide, math.min(0.6 * guide.radius, 150))),
		...sites.map((guide) => resized(guide, 0.85 * guide.radius)),
		...mountains.map((guide) => resized(guide, 0.6 * guide.radius)),
		...lakes
			.filter(({ radius }) => radius <= WIDEST_DETOURED_LAKE)
			.map((guide) => resized(guide, 1.4 * guide.radius)),
		...caveHills.map((hill) => resized(hill, hill.radius)),
	];
	return {
		lands: [
			...guidesOf(all, "land", "plain", "mountain"),
			...sites.mapFiltered((guide) => (guide.harbour ? undefined : resized(guide, guide.radius + 60))),
			...harbours.map(({ land }) => land),
			...lakes.map((guide) => resized(guide, 1.7 * guide.radius + 60)),
			...caveHills.map((hill) => resized(hill, 1.5 * hill.radius)),
		],
		isthmuses: [],
		bays: [
			...guidesOf(all, "bay").mapFiltered((guide) => {
				const to = scale.hasSea ? findSea(guide, inlandAt) : undefined;
				return to && { ...resized(guide, guide.radius), to };
			}),
			...harbours.mapFiltered(({ water, sea }) => sea && { ...water, to: sea }),
		],
		landscapes: guidesOf(all, "landscape").map((guide) => ({
			...resized(guide, guide.radius),
			index: names.indexOf(findName(guide.landscape, names)!),
		})),
		detours: detours.map((circle) => resized(circle, math.min(circle.radius + DETOUR_ROOM, WIDEST_DETOUR))),
		lakes,
		plains: [
			...guidesOf(all, "plain").map((guide) => resized(guide, guide.radius)),
			...sites.map(({ x, z, radius, height, harbour }) => ({
				x,
				z,
				radius,
				height,
				roll: 0.07 * radius,
				isHarbour: harbour,
			})),
		],
		cliffs: guidesOf(all, "cliffs"),
		hills: [...mountains, ...caveHills],
		rivers: guidesOf(all, "river"),
	};
}

export function noShaping(scale: Scale): Shaping {
	return shapingOf(scale, [], () => 0);
}
