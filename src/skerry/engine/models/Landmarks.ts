// What stands out in a village, and what furnishes its green and its harbour.
import { JETTY_LENGTH } from "../../atlas/villages/Harbour";
import { JETTY_DEPTH } from "../../world/props/BuildingRules";
import { addPlinth, addRoofOver, addShell, DOOR_HEIGHT, GLASS, PLINTH, SHADE, STONE, TIMBER } from "./Carpentry";
import { CLAYS } from "./Houses";
import { at, look, variants, type Kit, type Look } from "./Kit";

const ASHLAR = look("Wall", "b9b3a4", "Brick");
const SLATES = look("Roof", "4f5866", "Slate");
const PLANKS = look("Planks", "9e7a50", "WoodPlanks");
const WHITEWASH = look("Wall", "f1ede2", "Concrete");

/** Openings that show on all four sides of a tower. */
function addLouvres(kit: Kit, foot: Vector3, width: number, size: Vector2): void {
	kit.block(SHADE, foot, at(size.X, size.Y, width + 0.2));
	kit.block(SHADE, foot, at(width + 0.2, size.Y, size.X));
}

/** A square room to walk into, on which a round tower stands. Returns the height of its top. */
function addTowerBase(kit: Kit, wall: Look, width: number): number {
	addPlinth(kit, width, width);
	addShell(kit, wall, at(0, PLINTH, 0), at(width, DOOR_HEIGHT + 2, width));
	kit.block(STONE, at(0, PLINTH + DOOR_HEIGHT + 2, 0), at(width + 1, 0.8, width + 1));
	return PLINTH + DOOR_HEIGHT + 2.8;
}

export const chapel = variants("Chapel", 2, (kit, variant) => {
	const wall = variant === 0 ? ASHLAR : WHITEWASH;
	const tiles = variant === 0 ? SLATES : look("Roof", "9c4a36", "Slate");
	const [width, depth, height] = [20, 38, 15];
	const tower = at(0, PLINTH + 11, -13.9);
	addPlinth(kit, width + 2, depth);
	addShell(kit, wall, at(0, PLINTH, 0), at(width, height, depth), 9);
	addRoofOver(kit, wall, tiles, PLINTH + height, at(width, 11, depth - 3), true, false);
	for (const side of [-1, 1]) {
		for (const z of [-12, -4, 4, 12]) {
			kit.block(GLASS, at((side * width) / 2, 5.5, z), at(0.3, 7, 2.6));
			kit.block(STONE, at(side * (width / 2 + 0.6), PLINTH, z + 4), at(1.3, 11, 1.4));
		}
		kit.block(STONE, at(3 * side, PLINTH, -depth / 2), at(1.4, 11, 1.4));
	}
	kit.block(wall, tower, at(11.5, 31, 11.5));
	for (const up of [0, 19, 30.5]) kit.block(STONE, tower.add(at(0, up - 0.1, 0)), at(12.4, 0.9, 12.4));
	addLouvres(kit, tower.add(at(0, 22, 0)), 11.5, new Vector2(3.2, 6));
	kit.block(GLASS, tower.add(at(0, 7, -5.75)), at(2.6, 6, 0.3));
	kit.pyramid(tiles, tower.add(at(0, 31.3, 0)), 12, 22);
});

export const watchtower = variants("Watchtower", 1, (kit) => {
	const top = addTowerBase(kit, { ...STONE, name: "Wall" }, 15);
	const gallery = at(0, top + 22, 0);
	kit.block({ ...STONE, name: "Wall" }, at(0, top, 0), at(13, 22, 13));
	addLouvres(kit, at(0, top + 10, 0), 13, new Vector2(1.4, 4));
	kit.block(PLANKS, gallery, at(18, 3.6, 18));
	for (const x of [-8, 8]) for (const z of [-8, 8]) kit.block(TIMBER, gallery.add(at(x, 0, z)), at(1.2, 9, 1.2));
	kit.pyramid(look("Roof", "5a4636", "Slate"), gallery.add(at(0, 9, 0)), 21, 10);
});

export const dome = variants("Dome", 2, (kit, variant) => {
	const clay = look("Wall", CLAYS[2 * variant], "Sandstone");
	const glaze = look("Dome", variant === 0 ? "f3efe6" : "3d9aa3", "Concrete");
	addPlinth(kit, 24, 32);
	addShell(kit, clay, at(0, PLINTH, 0), at(24, 16, 32), 10);
	kit.block(clay, at(0, PLINTH + 16, 0), at(25, 1, 33));
	kit.drum(clay, at(0, PLINTH + 17, 3), 20, 7);
	kit.ball(glaze, at(0, PLINTH + 25.5, 3), 19);
	for (const side of [-1, 1]) {
		kit.drum(clay, at(11 * side, PLINTH, -15), 5, 34);
		kit.drum(STONE, at(11 * side, PLINTH + 28, -15), 6.6, 0.8);
		kit.ball(glaze, at(11 * side, PLINTH + 34.5, -15), 5.4);
		for (const z of [-6, 2, 10]) kit.block(SHADE, at(12 * side, 6, z), at(0.2, 6, 2.4));
	}
});

export const windmill = variants("Windmill", 1, (kit) => {
	const top = addTowerBase(kit, { ...STONE, name: "Wall" }, 15);
	const hub = new CFrame(0, top + 22, -8.6);
	for (const tier of $range(0, 2)) kit.drum(WHITEWASH, at(0, top + 7 * tier, 0), 14 - 1.2 * tier, 7);
	kit.ball(look("Cap", "5a4130", "WoodPlanks"), at(0, top + 21, 0), 12);
	kit.add(TIMBER, at(1.6, 1.6, 5), hub.mul(new CFrame(0, 0, 1.8)));
	for (const sail of $range(0, 3)) {
		const arm = hub.mul(CFrame.Angles(0, 0, 0.5 + (sail * math.pi) / 2));
		kit.add(TIMBER, at(0.7, 20, 0.7), arm.mul(new CFrame(0, 10, 0)));
		kit.add(look("Sail", "e9e0c8", "Fabric", false), at(4.4, 15.5, 0.2), arm.mul(new CFrame(2.4, 12, 0)));
	}
});

export const lighthouse = variants("Lighthouse", 1, (kit) => {
	const red = look("Band", "b8412f", "Concrete");
	const top = addTowerBase(kit, WHITEWASH, 15);
	for (const band of $range(0, 4))
		kit.drum(band % 2 === 0 ? WHITEWASH : red, at(0, top + 8 * band, 0), 13 - 0.8 * band, 8);
	kit.drum(SLATES, at(0, top + 40, 0), 13, 1.4);
	kit.drum(look("Lamp", "ffe9a8", "Neon"), at(0, top + 41.4, 0), 6.4, 5.6);
	kit.pyramid(red, at(0, top + 47, 0), 8.6, 5);
});

export const well = variants("Well", 1, (kit) => {
	kit.drum(STONE, Vector3.zero, 6, 2.8);
	kit.drum(look("Water", "27414f", "Glass"), at(0, 2.7, 0), 4.4, 0.2);
	for (const side of [-1, 1]) kit.block(TIMBER, at(2.6 * side, 2.8, 0), at(0.6, 4.7, 0.6));
	kit.block(TIMBER, at(0, 5.4, 0), at(5, 0.5, 0.5));
	kit.pyramid(look("Roof", "8f4632", "Slate"), at(0, 7.5, 0), 7.6, 2.8);
});

export const stall = variants("Stall", 3, (kit, variant) => {
	const dye = ["b5432f", "2f6f9c", "4f8a3f"][variant];
	kit.block(PLANKS, at(0, 0, -1), at(8, 2.8, 2.4));
	for (const x of [-4, 4]) for (const z of [-2.2, 2.2]) kit.block(TIMBER, at(x, 0, z), at(0.4, 7.2 + 0.2 * z, 0.4));
	for (const stripe of $range(-2, 2))
		kit.add(
			look("Awning", stripe % 2 === 0 ? dye : "f1ede2", "Fabric", false),
			at(1.8, 0.2, 6),
			CFrame.Angles(-0.2, 0, 0).add(at(1.8 * stripe, 7.3, 0)),
		);
	for (const crate of $range(-1, 1))
		kit.block(
			look("Wares", ["d9822b", "c7372f", "9bb83f"][(crate + variant) % 3], "Fabric"),
			at(2.4 * crate, 2.8, -1),
			at(1.8, 0.8, 1.6),
		);
});

/** Its deck is JETTY_DEPTH over the feet of its piles. */
export const jetty = variants("Jetty", 1, (kit) => {
	kit.block({ ...PLANKS, name: "Deck" }, at(0, JETTY_DEPTH - 0.7, 0), at(9, 0.7, JETTY_LENGTH));
	for (const pile of $range(-2, 2))
		for (const side of [-1, 1])
			kit.drum(
				{ ...TIMBER, name: "Pile" },
				at(4.6 * side, 0, (pile * (JETTY_LENGTH - 3)) / 4),
				1.2,
				JETTY_DEPTH + 1.8,
			);
	kit.block({ ...TIMBER, name: "Crate" }, at(2.4, JETTY_DEPTH, 6), at(2.6, 2.6, 2.6));
	kit.drum({ ...PLANKS, name: "Barrel" }, at(2.8, JETTY_DEPTH, 2.8), 2.2, 3);
});

export const boat = variants("Boat", 3, (kit, variant) => {
	const hull = look("Hull", ["2f5f86", "9a3b2e", "e4dfd0"][variant], "WoodPlanks");
	kit.block(hull, at(0, 0, 2), at(6, 2.4, 11));
	kit.block(PLANKS, at(0, 2.4, 2), at(5.2, 0.1, 10));
	// Two wedges on their sides make the bow.
	for (const side of [-1, 1])
		kit.add(
			hull,
			at(2.4, 3, 6),
			CFrame.Angles(0, 0, (-side * math.pi) / 2).add(at(1.5 * side, 1.2, -6.5)),
			"WedgePart",
		);
	kit.block(TIMBER, at(0, 2.4, -2), at(0.5, 16, 0.5));
	kit.add(
		look("Sail", "f1ede2", "Fabric", false),
		at(0.15, 12.5, 8),
		CFrame.Angles(0, math.pi, 0).add(at(0, 11.5, 2.3)),
		"WedgePart",
	);
});
