//!native
//!optimize 2
import { distanceToSegment, lengthOf, randomDirection } from "../../grid/Curves";
import { lerp, smoothstep } from "../../grid/Field";
import { APART, exactFractal, exactNoise } from "../../noise/ExactNoise";
import { createRng } from "../../noise/Rng";
import type { Scale } from "./Scale";
import type { Shaping } from "./Shaping";

/** About how many studs it is from a place to the coast. It is negative at sea. */
export type Coast = (x: number, z: number) => number;

/** Studs between the continents of an endless world, and about from their middles to their coasts. */
const CONTINENT_STUDS = 46_000;
const DEEPEST_INLAND = 16_000;
/** Studs from its origin at which an endless world's last sea begins. */
const LAST_SEA = 98_500;

/** The first of a run of seeds whose noise is liked. This is how a world's middle comes to be a good place to start. */
export function findSeed(first: number, isLiked: (seed: number) => boolean): number {
	for (const tries of $range(0, 400)) if (isLiked(first + APART * tries)) return first + APART * tries;
	return first;
}

function continents({ seedOf, landFraction }: Scale): Coast {
	const bias = 0.8 * (landFraction - 0.5);
	const at = (seed: number, x: number, z: number): number =>
		DEEPEST_INLAND * (exactFractal(seed, x / CONTINENT_STUDS, z / CONTINENT_STUDS, 4, 0.47) + bias);
	const seed = findSeed(seedOf("continents"), (each) => math.abs(at(each, 0, 0) - 4500) < 900);
	return (x, z) => math.min(at(seed, x, z), LAST_SEA - math.max(math.abs(x), math.abs(z)));
}

/** One long, lobed landmass, which is cut back to a rounded outline wherever it would near the map's edge. */
function landmass({ seedOf, landFraction, middle, half }: Scale): Coast {
	const rng = createRng(seedOf("landmass"));
	const [alongX, alongZ] = randomDirection(rng);
	const stretch = rng(1.08, 1.3);
	const radius = 1.2 * math.sqrt(landFraction);
	// Only a map that is mostly land has to reach into its corners.
	const squareness = 0.1 + 0.45 * smoothstep(0.48, 0.6, landFraction);
	const seed = findSeed(seedOf("lobes"), (each) => exactFractal(each, 0, 0, 2, 0.5) > 0);
	return (x, z) => {
		const u = (x - middle) / half;
		const v = (z - middle) / half;
		const out = lengthOf((u * alongX + v * alongZ) / stretch, (v * alongX - u * alongZ) * stretch);
		const lobes = exactFractal(seed, 1.5 * u, 1.5 * v, 2, 0.5);
		const rim = 0.87 + 0.17 * lobes - lerp(lengthOf(u, v), math.max(math.abs(u), math.abs(v)), squareness);
		return half * math.min(radius - out + 0.62 * lobes * math.min(out + 0.2, 1), rim);
	};
}

export function createCoast(scale: Scale, { lands, isthmuses, bays }: Shaping): Coast {
	const { seedOf, spacing, middle, half, isEndless } = scale;
	if (!scale.hasSea) return () => 4 * spacing;
	const outline = isEndless ? continents(scale) : landmass(scale);
	const seed = seedOf("coves");
	const coveStuds = 1.5 * spacing;
	return (x, z) => {
		let inland = outline(x, z);
		const nearness = 1 - math.abs(inland) / (1.6 * spacing);
		if (nearness > 0) {
			const cove = 0.6 * spacing * nearness * exactFractal(seed, x / coveStuds, z / coveStuds, 5, 0.55);
			// Near a map's edge, headlands are held back, so that the edge never cuts one off.
			const room = half - math.max(math.abs(x - middle), math.abs(z - middle));
			inland += cove - 0.35 * spacing * smoothstep(0.16 * half, 0, room);
		}
		for (const land of lands) {
			const inside = land.radius - lengthOf(x - land.x, z - land.z);
			// Its shelf falls away steeply, so that it changes nothing far off.
			if (inside < -land.radius - 400) continue;
			const ragged = inside + 0.5 * land.radius * (0.3 + exactNoise(seed, x / land.radius, z / land.radius));
			inland = math.max(inland, inside > -land.radius ? ragged : ragged + 50 * (inside + land.radius));
		}
		for (const isthmus of isthmuses) {
			const { radius } = isthmus;
			if (math.abs(x - isthmus.x) > 1300 || math.abs(z - isthmus.z) > 1300) continue;
			const inside = radius - distanceToSegment(x, z, isthmus, isthmus.to);
			const ragged = inside + 0.7 * radius * (0.3 + exactFractal(seed, x / 600, z / 600, 3, 0.5));
			inland = math.max(inland, inside > -2 * radius ? ragged : ragged + 50 * (inside + 2 * radius));
		}
		for (const bay of bays) {
			const outside = distanceToSegment(x, z, bay, bay.to) - bay.radius;
			if (outside > 700) continue;
			const ragged = outside + 0.6 * bay.radius * exactNoise(seed, x / bay.radius, z / bay.radius);
			inland = math.min(inland, outside < 250 ? ragged : ragged + 50 * (outside - 250));
		}
		if (isEndless) return inland;
		return math.min(inland, 0.985 * half - 12 - math.max(math.abs(x - middle), math.abs(z - middle)));
	};
}
