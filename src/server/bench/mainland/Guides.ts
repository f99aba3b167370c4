// Judges guides on finite mainlands, through the public queries alone.
import { createWorld, presets, type Guide, type World } from "../../../skerry";
import { createRng } from "../../../skerry/noise/Rng";
import { MAINLAND_GUIDES } from "../../../skerry/recipe/Guides";
import { drawGuides, LANDSCAPES } from "../GuideSets";
import { keepsPromise } from "../GuideSurvey";

/** Studs across the maps that promises are judged on, and those that distant change is measured on. */
const WIDTH = 2000;
const WIDE = 6000;
const SPOT_KINDS = ["mountain", "lake", "plain", "land", "bay", "cliffs", "landscape", "river", "cave"] as const;

function grow(seed: number, width: number, guides: Guide[], border: "sea" | "mountains" = "sea"): World {
	return createWorld(presets.mainland({ seed, size: width / 5, border, guides }), { frameBudget: 200 });
}

/** How many of one seeded set of guides there are, how many keep their promise, and the names of those that break it with no warning. */
export function judgeGuides(seed: number) {
	const border = seed % 4 === 0 ? "mountains" : "sea";
	const plain = grow(seed, WIDTH, [], border);
	const guides = drawGuides(seed, {
		width: WIDTH,
		kinds: MAINLAND_GUIDES,
		biomes: plain.recipe.biomes.map(({ name }) => name),
		isInland: border === "mountains",
		heightAt: (x, z) => plain.sample(x, z)?.height ?? -1,
	});
	const world = grow(seed, WIDTH, guides, border);
	const broken = guides.filter((guide) => !keepsPromise(world, guide));
	const isNamed = ({ name }: Guide): boolean =>
		world.warnings.some((text) => text.find(`"${name}"`, 1, true)[0] !== undefined);
	return {
		all: guides.size(),
		kept: guides.size() - broken.size(),
		silent: broken.filter((guide) => !isNamed(guide)).map(({ name }) => name!),
	};
}

/** What one guide, of a kind that goes by the seed, does to the land over three radii and 1,000 studs away. */
export function measureReach(seed: number) {
	const rng = createRng(seed);
	const kind = SPOT_KINDS[seed % SPOT_KINDS.size()];
	const before = grow(seed, WIDE, []);
	const radius = kind === "cave" ? 60 : math.round(rng(200, 400));
	let x = WIDE / 2 + math.round(rng(-600, 600));
	const z = WIDE / 2 + math.round(rng(-600, 600));
	if (kind === "bay" || kind === "cliffs" || kind === "land") while (before.sample(x, z)!.height > -2) x += 20;
	const guide: Guide =
		kind === "river"
			? {
					kind,
					path: [
						[x - radius, z],
						[x + radius, z],
					],
				}
			: kind === "cave"
				? { kind, x, z }
				: kind === "landscape"
					? { kind, x, z, radius, landscape: LANDSCAPES[math.floor(rng(0, LANDSCAPES.size()))] }
					: { kind, x, z, radius, height: kind === "mountain" ? 450 : undefined };
	const after = grow(seed, WIDE, [guide]);
	const isFar = (east: number, south: number): boolean =>
		new Vector2(east - x, south - z).Magnitude > 3 * radius + 1000;
	let [land, moved] = [0, 0];
	for (const south of $range(0, WIDE, 25)) {
		for (const east of $range(0, WIDE, 25)) {
			const { height } = before.sample(east, south)!;
			if (height < 0 || !isFar(east, south)) continue;
			land += 1;
			if (math.abs(after.sample(east, south)!.height - height) > 2) moved += 1;
		}
	}
	const [old, present] = [before, after].map((world) =>
		world.features("cave").mapFiltered(({ id, position }) => (isFar(position.X, position.Z) ? id : undefined)),
	);
	const caves = old.filter((id) => !present.includes(id)).size() + present.filter((id) => !old.includes(id)).size();
	return { kind, share: moved / math.max(land, 1), caves };
}
