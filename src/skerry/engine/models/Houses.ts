// The shipped houses. Each has one room on the ground, with an open doorway, and fits a plot.
import {
	addPlinth,
	addRoofOver,
	addShell,
	addWalls,
	DOOR_HEIGHT,
	DOOR_WIDTH,
	GLASS,
	PLINTH,
	SHADE,
	STONE,
	TIMBER,
} from "./Carpentry";
import { at, look, variants, type Kit, type Look } from "./Kit";

/** Each shape's width, depth, wall height and roof height in studs, the colours of its walls and roof, and whether its gable faces the street. */
// prettier-ignore
const SHAPES: [number, number, number, number, string, string, boolean][] = [
	[19, 14, 9.5, 6.5, "e8dfc8", "a5503a", false],
	[15, 18, 10, 8, "dccba4", "566170", true],
	[20, 15, 9, 7.5, "a9a498", "b8975a", false],
	[16, 17, 13, 7, "ece6d8", "7d4a38", true],
	[18, 15, 10, 6, "c9896a", "4f5a58", false],
];

export const cottage = variants("Cottage", SHAPES.size(), (kit, variant) => {
	const [width, depth, height, roofHeight, wallColor, roofColor, isGabled] = SHAPES[variant];
	const plaster = look("Wall", wallColor, "Concrete");
	addPlinth(kit, width, depth);
	addWalls(kit, plaster, width, depth, height);
	addRoofOver(
		kit,
		plaster,
		look("Roof", roofColor, "Slate"),
		PLINTH + height,
		at(width, roofHeight, depth),
		isGabled,
	);
});

/** A closed upper storey. Its windows and posts run through it, so that one part shows on both sides. */
function addStorey(kit: Kit, wall: Look, y: number, size: Vector3): void {
	const { X: width, Y: height, Z: depth } = size;
	kit.block(wall, at(0, y, 0), size);
	for (const up of [0, height - 0.6]) kit.block(TIMBER, at(0, y + up - 0.05, 0), at(width + 0.4, 0.7, depth + 0.4));
	for (const share of [-0.475, -0.165, 0.165, 0.475])
		kit.block(TIMBER, at(share * width, y, 0), at(0.7, height - 0.1, depth + 0.3));
	for (const share of [-0.33, 0, 0.33]) kit.block(GLASS, at(share * width, y + 2.6, 0), at(2.6, 3, depth + 0.2));
	kit.block(GLASS, at(0, y + 2.6, 0), at(width + 0.2, 3, 2.6));
}

const PAINTS = ["efe4c8", "e6c79c", "d9a58a", "e9e6df", "c5cfb4", "cdd6dc"];
const TILES = ["a5503a", "566170", "8f4632", "b0623f", "6b4a3c", "a5503a"];

export const townHouse = variants("TownHouse", PAINTS.size(), (kit, variant) => {
	const [width, depth] = [18 + (variant % 3), 17 - (variant % 2)];
	const plaster = look("Wall", PAINTS[variant], "Concrete");
	const storey = at(width + 1.2, 7.5, depth + 2);
	const storeys = variant % 3 === 1 ? 2 : 1;
	addPlinth(kit, width, depth);
	addWalls(kit, variant % 2 === 0 ? look("Wall", "a39e93", "Cobblestone") : plaster, width, depth, 9);
	for (const floor of $range(0, storeys - 1)) addStorey(kit, plaster, PLINTH + 9 + floor * storey.Y, storey);
	addRoofOver(
		kit,
		plaster,
		look("Roof", TILES[variant], "Slate"),
		PLINTH + 9 + storeys * storey.Y,
		at(storey.X, 9, storey.Z),
		variant % 4 !== 2,
	);
});

const BOARDS = ["8a6240", "75523a", "9a4a38", "a07a4e"];
const SHINGLES = ["4e4a45", "5d6b45", "474d55", "6b5038"];

export const cabin = variants("Cabin", BOARDS.size(), (kit, variant) => {
	const [width, depth] = [16 + variant, 14];
	const boards = look("Wall", BOARDS[variant], "WoodPlanks");
	addPlinth(kit, width, depth);
	addWalls(kit, boards, width, depth, 8.5);
	addRoofOver(
		kit,
		boards,
		look("Roof", SHINGLES[variant], "Slate"),
		PLINTH + 8.5,
		at(width, 6.5 + (variant % 2), depth),
		variant % 2 === 1,
	);
	kit.block({ ...TIMBER, name: "Woodpile" }, at(width / 2 + 1.2, PLINTH + 0.6, 2), at(1.8, 2.6, 6));
});

export const lodge = variants("Lodge", 3, (kit, variant) => {
	const boards = look("Wall", BOARDS[variant], "WoodPlanks");
	const storey = at(20, 7, 18);
	addPlinth(kit, 19, 17);
	addWalls(kit, { ...STONE, name: "Wall" }, 19, 17, 9);
	addStorey(kit, boards, PLINTH + 9, storey);
	kit.block(TIMBER, at(0, PLINTH + 9, -10), at(15, 2.6, 2));
	addRoofOver(kit, boards, look("Roof", SHINGLES[variant], "Slate"), PLINTH + 16, at(storey.X, 8, storey.Z), true);
});

export const stiltHouse = variants("StiltHouse", 3, (kit, variant) => {
	const boards = look("Wall", ["7c6a4c", "6c5c44", "8a7654"][variant], "WoodPlanks");
	const [width, depth, floor] = [14 + variant, 12, 3];
	for (const x of [-1, 1])
		for (const z of [-1, 1]) kit.block(TIMBER, at((x * width) / 2, 0, 6.5 * z), at(1.1, floor, 1.1));
	kit.block({ ...boards, name: "Floor" }, at(0, floor - 0.5, 0), at(width + 3, 0.5, depth + 3));
	kit.add(
		{ ...boards, name: "Ramp" },
		at(DOOR_WIDTH, floor - 1.3, 3.5),
		new CFrame(0, (floor + 1.3) / 2, -9.25),
		"WedgePart",
	);
	addShell(kit, boards, at(0, floor, 0), at(width, 8, depth));
	for (const side of [-1, 1]) kit.block(SHADE, at((side * width) / 2, floor + 3.2, 0), at(0.2, 2.4, 3));
	addRoofOver(kit, boards, look("Thatch", "b39b5c", "Grass"), floor + 8, at(width, 8, depth), variant === 1, false);
});

export const CLAYS = ["e3c59a", "d8a878", "efe0c4", "cf9a6e"];

/** Walls with a flat roof behind a parapet, and the ends of its beams showing. */
function addClayRoom(kit: Kit, clay: Look, size: Vector3): void {
	const { X: width, Y: height, Z: depth } = size;
	addShell(kit, clay, Vector3.zero, size);
	kit.block(kit.shade(clay, 0.04, -0.08), at(0, height - 1.8, 0), at(width - 1, 0.6, depth - 1));
	for (const share of [-0.35, -0.12, 0.12, 0.35])
		kit.block(TIMBER, at(share * width, height - 2.4, 0), at(0.6, 0.6, depth + 2));
	for (const side of [-1, 1]) {
		kit.block(SHADE, at(side * 0.3 * width, 3.6, -depth / 2), at(1.8, 2.4, 0.2));
		kit.block(SHADE, at((side * width) / 2, 3.6, 0), at(0.2, 2.4, 1.8));
	}
	const cloth = look("Awning", ["b5432f", "2f7d8c", "d9a02f"][math.floor(kit.rng(0, 3))], "Fabric", false);
	kit.add(
		cloth,
		at(DOOR_WIDTH + 3, 0.2, 3.2),
		CFrame.Angles(-0.25, 0, 0).add(at(0, DOOR_HEIGHT + 0.4, -depth / 2 - 1.5)),
	);
}

export const adobe = variants("Adobe", CLAYS.size(), (kit, variant) =>
	addClayRoom(kit, look("Wall", CLAYS[variant], "Sandstone"), at(16 + variant, 10.5, 17 - variant)),
);

export const adobeTower = variants("AdobeTower", CLAYS.size(), (kit, variant) => {
	const clay = look("Wall", CLAYS[variant], "Sandstone");
	const upper = at(variant % 2 === 0 ? 3 : -3, 9.8, 2.5);
	addClayRoom(kit, clay, at(19, 11, 17));
	kit.block(clay, upper, at(12, 9 + variant, 11));
	for (const side of [-1, 1]) kit.block(SHADE, upper.add(at(2.8 * side, 4, 0)), at(1.8, 2.6, 11.2));
	if (variant < 2) kit.ball(look("Dome", "f3efe6", "Concrete"), upper.add(at(0, 8.5 + variant, 0)), 9);
});
