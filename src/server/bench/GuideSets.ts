import type { Guide } from "../../skerry";
import type { GuideKind } from "../../skerry/recipe/Guides";
import { createRng, type Rng } from "../../skerry/noise/Rng";

const KINDS = [
	"land",
	"plain",
	"bay",
	"lake",
	"mountain",
	"cliffs",
	"biome",
	"site",
	"site",
	"cave",
	"river",
	"road",
	"landscape",
] as const;
export const LANDSCAPES = ["farmland", "forest", "mountains", "desert", "marsh", "tundra", "fjords", "volcanic"];
const RADII = {
	land: [60, 160],
	plain: [80, 180],
	bay: [80, 170],
	lake: [40, 110],
	mountain: [140, 320],
	cliffs: [90, 160],
	biome: [60, 160],
	site: [45, 100],
	landscape: [200, 400],
};

/** What the map is like without guides, which a user would look at before placing a coast's or a biome's. */
export interface Ground {
	readonly width: number;
	readonly kinds: GuideKind[];
	readonly biomes: string[];
	readonly isInland: boolean;
	readonly heightAt: (x: number, z: number) => number;
}

function drawGuide(rng: Rng, { width, kinds, biomes, isInland, heightAt }: Ground): Guide | undefined {
	const taken = KINDS.filter((each) => kinds.includes(each));
	const kind = taken[math.floor(rng(0, taken.size()))];
	const along = () => math.round(rng(0.16, 0.84) * width);
	const [x, z] = [along(), along()];
	if (kind === "river" || kind === "road") {
		const path: [number, number][] = [[x, z]];
		let angle = rng(0, 2 * math.pi);
		for (const _ of $range(1, math.floor(rng(1, 4)))) {
			const [[lastX, lastZ], length] = [path[path.size() - 1], rng(130, 260)];
			angle += rng(-0.8, 0.8);
			path.push([math.round(lastX + length * math.cos(angle)), math.round(lastZ + length * math.sin(angle))]);
		}
		return path.every(
			([x, z]) => math.min(x, z) > 0.16 * width && math.max(x, z) < 0.84 * width && heightAt(x, z) > 0,
		)
			? { kind, path }
			: undefined;
	}
	if (kind === "cave") return { kind, x, z };
	const radius = math.round(rng(RADII[kind][0], RADII[kind][1]));
	const isSeaNear = [
		[1, 0],
		[-1, 0],
		[0, 1],
		[0, -1],
	].some(([dx, dz]) => heightAt(x + 0.4 * radius * dx, z + 0.4 * radius * dz) < 0);
	if (kind === "bay" && isInland) return undefined;
	if (kind === "cliffs" && !(isSeaNear && heightAt(x, z) > 0)) return undefined;
	if (kind === "biome")
		return isSeaNear || heightAt(x, z) < 0
			? undefined
			: { kind, x, z, radius, biome: biomes[math.floor(rng(0, biomes.size()))] };
	if (kind === "landscape")
		return heightAt(x, z) < 0
			? undefined
			: { kind, x, z, radius, landscape: LANDSCAPES[math.floor(rng(0, LANDSCAPES.size()))] };
	if (kind === "mountain")
		return { kind, x, z, radius, height: math.round(math.max(heightAt(x, z), 0) + radius * rng(0.4, 0.8)) };
	return { kind, x, z, radius };
}

/** The discs that a guide claims. A bay also claims its way out, towards the nearest edge. */
function claimsOf(guide: Guide, width: number): number[][] {
	const line = (from: number[], to: number[], radius: number) =>
		[0, 0.25, 0.5, 0.75, 1].map((share) => [
			math.lerp(from[0], to[0], share),
			math.lerp(from[1], to[1], share),
			radius,
		]);
	if ("path" in guide)
		return guide.path.reduce(
			(all, point, index) => [...all, ...line(guide.path[math.max(index - 1, 0)], point, 50)],
			new Array<number[]>(),
		);
	if (guide.kind === "cave") return [[guide.x, guide.z, 130]];
	const { kind, x, z, radius } = guide;
	if (kind !== "bay") return [[x, z, radius]];
	const out = width / 2 / math.max(math.abs(x - width / 2), math.abs(z - width / 2), 1);
	return line([x, z], [width / 2 + (x - width / 2) * out, width / 2 + (z - width / 2) * out], 1.2 * radius);
}

/** Three to seven seeded guides of which no two claim the same ground. */
export function drawGuides(seed: number, ground: Ground): Guide[] {
	const rng = createRng(seed);
	const count = math.floor(rng(3, 8));
	const [guides, claims] = [new Array<Guide>(), new Array<number[]>()];
	for (let tries = 0; tries < 300 && guides.size() < count; tries++) {
		const guide = drawGuide(rng, ground);
		const own = guide ? claimsOf(guide, ground.width) : [];
		if (
			!guide ||
			own.some(([x, z, radius]) =>
				claims.some((other) => math.sqrt((x - other[0]) ** 2 + (z - other[1]) ** 2) < radius + other[2] + 40),
			)
		)
			continue;
		guides.push({ ...guide, name: `${guide.kind} ${guides.size() + 1}` });
		for (const claim of own) claims.push(claim);
	}
	return guides;
}
