import {
	build,
	createSculptor,
	createWorld,
	loadWorld,
	presets,
	saveWorld,
	type BuildOptions,
	type Recipe,
	type Sculptor,
	type Style,
	type Tool,
	type World,
	type WorldMap,
	type CreateOptions,
} from "..";
import { modelOf } from "../api/Arguments";
import { hashBytes, hashText } from "../noise/Hash";
import { createRng } from "../noise/Rng";
import { CHANNEL_LIST } from "../world/edits/EditChannels";
import { readPatch } from "../world/Patch";
import { createPropFinder } from "../world/props/Props";

export const QUICK = { frameBudget: 200 };
export const STYLES: Style[] = ["smooth", "wedges", "blocks", "tiles"];
export const PRESETS = ["island", "archipelago", "volcano", "hills", "biomes", "classic"] as const;
export const LANDFORMS = ["highlands", "fjords", "canyon"] as const;
export const OFF_GRID = new Vector3(-1001, 3, 7);

export function grow(recipe: Recipe, options: CreateOptions = {}) {
	return createWorld(recipe, { ...QUICK, ...options });
}

/** Bare grass whose height in studs is `heightAt` of each cell, with the sea far below unless it is given. */
export function shaped(
	size: number,
	heightAt: (x: number, z: number) => number,
	changes: Partial<Recipe> = {},
	origin?: Vector3,
) {
	const recipe: Recipe = {
		...presets.hills({ size }),
		seaLevel: -40,
		seabed: -50,
		floor: -120,
		ceiling: 300,
		stepOffset: 0,
		surfaces: [{ name: "grass", material: "Grass", color: "669944" }],
		stages: [{ name: "given" }],
		...changes,
	};
	return grow(recipe, {
		origin,
		stages: {
			given: (context) => {
				const height = context.layer("height");
				context.forEachCell((x, z) => height.set(x, z, heightAt(x, z)));
			},
		},
	});
}

/** Builds a map, and takes it down again whatever `use` does. */
export function withMap<T>(world: World, options: BuildOptions, use: (map: WorldMap) => T): T {
	const map = build(world, { ...QUICK, ...options });
	try {
		map.waitUntilReady();
		return use(map);
	} finally {
		map.destroy();
	}
}

/** A hash of the present heights, water, surfaces and props of a rectangle of cells; by default, the whole map. */
export function fingerprint(world: World, rect = modelOf(world).coordinates.extent) {
	const ground = modelOf(world);
	const { height, water, surface } = readPatch(ground, rect);
	const layers = [height, water, surface].reduce(hashBytes, 0);
	return createPropFinder(ground)(rect, "canopy").reduce(
		(hash, { id, turn, scale }) => hashText(hash, "%s %.4f %.4f".format(id, turn, scale)),
		layers,
	);
}

/** Commits seeded strokes of every tool, anywhere on a finite map. */
export function sculptAtRandom(world: World, count: number, seed: number, afterEach?: (index: number) => void) {
	const tools: Tool[] = ["hill", "hill", "mountain", "flatten", "smooth", "tile", "corner"];
	const [sculptor, rng] = [createSculptor(world), createRng(seed)];
	const width = (world.recipe.size as number) * world.recipe.cellSize;
	for (const index of $range(1, count)) {
		const stroke = sculptor.begin(
			tools[math.floor(rng(0, tools.size()))],
			world.origin.X + rng(0, width),
			world.origin.Z + rng(0, width),
		);
		stroke.drag(rng(-8, 8));
		stroke.commit();
		afterEach?.(index);
		if (index % 200 === 0) task.wait();
	}
	return sculptor;
}

/** Seeded places on a finite map, a cell or more in from its edge. */
export function placesOn(world: World, count: number) {
	const rng = createRng(7);
	const { cellSize } = world.recipe;
	const along = () => rng(cellSize, ((world.recipe.size as number) - 1) * cellSize);
	return table.create(count, 0).map(() => [world.origin.X + along(), world.origin.Z + along()]);
}

/** The first value for `npm test`, and the second for `npm run test:full`. */
export function sized<T>(small: T, full: T) {
	return game.GetService("ReplicatedStorage").GetAttribute("FullSize") === true ? full : small;
}

/** Makes one stroke, dragged to each amount in turn. */
export function apply(sculptor: Sculptor, tool: Tool, x: number, z: number, ...amounts: number[]) {
	const stroke = sculptor.begin(tool, x, z);
	for (const amount of amounts) stroke.drag(amount);
	stroke.commit();
}

/** A hash of every channel of the edits that a world's save brings back. The text itself also holds their times. */
export function savedEdits(world: World) {
	const { edits } = modelOf(loadWorld(saveWorld(world, QUICK), QUICK));
	const hashes: string[] = [];
	for (const channel of CHANNEL_LIST) {
		for (const [key, { count, values }] of edits.chunksOf(channel))
			if (count > 0) hashes.push(`${channel.name} ${key} ${hashBytes(0, values)}`);
	}
	return hashes.sort().join();
}
