// An atlas and a ground that are made by hand. Each item crosses a border between regions of 64 cells.
import { presets, type Recipe } from "..";
import { generateWorld } from "../api/CreateWorld";
import { Atlas } from "../atlas/Atlas";
import { styleOf } from "../atlas/places/Ways";
import { forEachCell, rectOf, type Rect, type Square } from "../core/Rect";
import { createPacer } from "../engine/Pacer";
import { SURROUNDINGS } from "../engine/Services";
import { lengthOf, wave } from "../grid/Curves";
import { createVolume } from "../grid/Volume";
import { checkRecipe } from "../recipe/CheckRecipe";
import { createAtlas, drawAtlas } from "../stages/shared/drawing/DrawAtlas";
import { createRegion, type Region } from "../stages/shared/Region";
import { indexIn } from "../world/Ground";
import { createWorldModel } from "../world/WorldModel";
import { QUICK } from "./Fixtures";

export const NO_WORK = { pace: () => {}, report: () => {} };

/** For its surfaces and props. Its stages are never run. */
export function handMadeRecipe(cellSize = 5, size: number | "endless" = "endless"): Recipe {
	return { ...presets.highlands({ size: 64, cellSize }), size };
}

/** A rippled plain at about 30 studs, with a hill over the cave. */
export function layGround({ cellSize }: Recipe, region: Region) {
	forEachCell(rectOf(region), (column, row) => {
		const [x, z] = [column * cellSize, row * cellSize];
		const hill = math.max(0, 70 - 0.5 * lengthOf(x - 160, z - 480));
		buffer.writef32(
			region.height,
			4 * indexIn(region, column, row),
			30 + 3 * wave(x / 170) + 2 * wave(z / 90) + hill,
		);
	});
}

/** In studs: a river south along x = 160, a lake beside it, a village, a road from there over a bridge, and a cave. */
export function handMadeAtlas(recipe: Recipe) {
	const atlas = createAtlas(recipe);
	const at = (x: number, z: number, y = 0) => ({ x: x / recipe.cellSize, y, z: z / recipe.cellSize });
	const along = <T extends defined>(count: number, pointAt: (index: number) => T) =>
		table.create(count, 0).map((_, index) => pointAt(index));

	const points = along(190, (index) => ({
		...at(160 + 14 * wave(index / 45), 3 * index - 270),
		level: 25 - 0.02 * index,
		radius: 8,
		flatness: 0.8,
		isLake: false,
	}));
	atlas.add("rivers", { points });
	atlas.add("lakes", { middle: at(-150, -165), radius: 50, level: 24 });
	atlas.add("features", { kind: "lake", ...at(-150, -165, 24), radius: 50 });

	// Its skirt reaches the river.
	const facing = { x: 0, z: -1 };
	atlas.add("platforms", { ...at(45, 180, 36), facing, halfX: 12, halfZ: 10, apron: 56, skirt: 60 });
	atlas.add("yards", { ...at(45, 180), facing, halfX: 12, halfZ: 10, beyond: 120, biome: 1 });
	const plots = [-22, 22].map((side) => ({ ...at(45, 160 + side, 36), facing: { x: 0, z: -math.sign(side) } }));
	for (const plot of plots) atlas.add("buildings", { ...plot, name: "cottage" });
	atlas.add("features", { kind: "site", name: "Ford", ...at(45, 160, 36), radius: 60, plots });

	const road = along(140, (index) => 4 * index - 15).map((x) => ({
		...at(x, 160, 36),
		isBridge: x > 135 && x < 190,
		reach: 48,
	}));
	atlas.add("roads", { points: road, style: styleOf(recipe, 6, "road") });
	const path = [at(133, 160, 36), at(193, 160, 36)];
	atlas.add("features", { kind: "bridge", ...at(163, 160, 36), radius: 6, path });

	const [from, to] = [
		{ x: 40, y: 36, z: 480 },
		{ x: 200, y: 36, z: 480 },
	];
	const volumes = [createVolume({ kind: "tunnel", from, to, radius: 12, height: 16, order: 0 })];
	atlas.add("caves", { volumes, floors: volumes, clearings: [{ middle: at(40, 480), radius: 22 }] });
	return atlas;
}

export function drawHandMade(recipe: Recipe, atlas: Atlas, square: Square) {
	const region = createRegion(square, 1, NO_WORK.pace);
	drawAtlas({ recipe, region, atlas, firstRank: 0, pace: NO_WORK.pace }, (wider) => layGround(recipe, wider));
	return region;
}

/** A world of that atlas in regions of 64 cells, even if it is bounded. Each region is given to `carry` first. */
export function handMadeWorld(size: number | "endless", carry = (region: Region) => region) {
	const recipe = checkRecipe(handMadeRecipe(5, size));
	const atlas = handMadeAtlas(recipe);
	const generate = ({ x0, z0, x1 }: Rect) => carry(drawHandMade(recipe, atlas, { x0, z0, width: x1 - x0 }));
	const model = createWorldModel(recipe, { x: 0, y: 0, z: 0 }, { stages: {}, images: {} }, SURROUNDINGS, {
		side: 64,
		rim: 1,
		generate,
	});
	return generateWorld(model, createPacer(QUICK));
}
