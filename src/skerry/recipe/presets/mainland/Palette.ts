// The surfaces and biomes of mainland. Terrain has one colour for each material, so those that share one share its colour.
import type { TerrainMaterial } from "../../Materials";
import type { Biome, PropRule, Recipe, Surface } from "../../Recipe";
import { boulders, FLORA, logs, outcrops, plant, reeds, stones, tree, TREE_LINE } from "../Flora";
import { beds } from "../Palettes";

// prettier-ignore
const COLORS: Partial<Record<TerrainMaterial, string>> = {
	Grass: "7aa34a", LeafyGrass: "4c7a3c", Ground: "8a9158", Mud: "5f5338", Sand: "e0c88f", Sandstone: "b06a45", Limestone: "cf9f6c",
	Rock: "85837e", Slate: "5f6163", Concrete: "9a9688", Basalt: "38353a", CrackedLava: "ff7a2a", Snow: "f2f5fa", Salt: "cdb897",
	Asphalt: "4a4c52", Cobblestone: "a39c90",
};

function surface(name: string, material: TerrainMaterial, props?: PropRule[]): Surface {
	return { name, material, color: COLORS[material]!, props };
}

/** Landscapes choose these, and no climate does. The ranges only tell a biome guide what weather to bring. */
function biome(name: string, material: TerrainMaterial, mapColor: string, props?: PropRule[]): Biome {
	return { ...surface(name, material, props), mapColor, temperature: [0, 1], moisture: [0, 1] };
}

const belowTreeLine = (rules: PropRule[]): PropRule[] =>
	rules.map((rule) =>
		rule.model === "conifer" || rule.model === "broadleaf" ? { ...rule, layer: TREE_LINE } : rule,
	);

const darkRocks = (density: number): PropRule => ({
	...outcrops(density),
	model: "darkRock",
	scale: [0.3, 1.1],
	spacing: 20,
});
const snowyConifers = (density: number): PropRule => tree("snowyConifer", density, 12, { scale: [0.55, 1.15] });
const tallTrees = (model: string, density: number, spacing: number): PropRule =>
	tree(model, density, spacing, { scale: [0.9, 1.7], layer: TREE_LINE });

export function mainlandPalette(): Pick<Recipe, "surfaces" | "biomes" | "strata"> {
	return {
		surfaces: [
			surface("sand", "Sand", FLORA.beach()),
			surface("riverbed", "Sand"),
			surface("gravel", "Concrete", [logs(1), stones(60)]),
			surface("mud", "Mud", [
				plant("reeds", 40, 4, { water: "under", heights: [-2.5, 2000], align: 0 }),
				plant("tuft", 30, 4),
			]),
			surface("scree", "Concrete", FLORA.scree()),
			surface("rock", "Rock", FLORA.rock()),
			surface("cliff", "Rock"),
			surface("slate", "Slate"),
			surface("limestone", "Salt"),
			surface("sandstone", "Sandstone"),
			surface(
				"talus",
				"Sandstone",
				FLORA.talus().filter(({ floor }) => floor === undefined),
			),
			surface("basalt", "Basalt", [darkRocks(2)]),
			surface("snow", "Snow"),
			surface("snowfield", "Snow", [snowyConifers(8), boulders(1)]),
			surface("road", "Salt"),
			surface("street", "Cobblestone"),
			surface("asphalt", "Asphalt"),
		],
		// prettier-ignore
		strata: beds(["rock", 44], ["slate", 12], ["rock", 68], ["slate", 4], ["rock", 28], ["slate", 24], ["rock", 56], ["limestone", 4]),
		biomes: [
			biome("meadow", "Grass", "9af363", belowTreeLine(FLORA.meadow())),
			biome("pasture", "Grass", "b5d96b", [
				tree("broadleaf", 0.25, 18),
				reeds(),
				plant("tuft", 30, 4),
				plant("flowers", 8, 4),
			]),
			biome("garden", "Grass", "a8dc78", [
				tree("broadleaf", 4.5, 14, { scale: [0.55, 0.95] }),
				plant("bush", 9, 6),
				plant("flowers", 45, 4),
				plant("tuft", 25, 4),
			]),
			biome("wheat", "Sand", "e6cf6a", [plant("wheat", 110, 5, { align: 0.8, scale: [0.9, 1.15] })]),
			biome("ploughed", "Mud", "7a5c3a", [stones(4)]),
			biome("hedge", "LeafyGrass", "2f6b2f", [
				tree("broadleaf", 5, 9),
				tree("hedge", 150, 5.5, { scale: [0.85, 1.15], align: 0.6, sink: 0.4 }),
			]),
			biome("copse", "LeafyGrass", "5da55a", FLORA.woodland()),
			biome("woodland", "LeafyGrass", "67ad69", [
				outcrops(0.2),
				tallTrees("broadleaf", 26, 15),
				tallTrees("conifer", 3, 12),
				...FLORA.woodland().filter(({ model }) => !["outcrop", "conifer", "broadleaf"].includes(model)),
			]),
			biome("pineForest", "LeafyGrass", "3f7d55", [
				outcrops(0.25),
				tallTrees("conifer", 36, 12),
				...FLORA.pineForest().filter(({ model }) => !["outcrop", "conifer"].includes(model)),
			]),
			biome("moor", "Ground", "b2c9b6", FLORA.moor()),
			biome("desert", "Limestone", "d9a860", FLORA.desert()),
			biome("dunes", "Sand", "f1dc8a"),
			biome("wash", "Salt", "d8cfb4", [
				tree("deadTree", 0.6, 14, { scale: [0.5, 0.9] }),
				plant("scrub", 14, 7),
				stones(30),
			]),
			biome("oasis", "Grass", "6fbf5f", FLORA.oasis()),
			biome("reedBed", "Ground", "8fa35a", [
				tree("deadTree", 0.8, 14),
				reeds(),
				plant("reeds", 70, 4, { align: 0 }),
				plant("tuft", 40, 4),
			]),
			biome("swamp", "LeafyGrass", "4f7350", [
				tree("willow", 11, 16),
				tree("deadTree", 2, 12),
				logs(3),
				reeds(),
				plant("fern", 45, 5),
			]),
			biome("barrens", "Ground", "b2e9f6", [
				outcrops(0.6),
				boulders(4),
				plant("scrub", 16, 7),
				plant("tuft", 30, 4),
				stones(14),
			]),
			biome("taiga", "Ground", "7fb3a0", [
				snowyConifers(24),
				tree("deadTree", 0.8, 12),
				logs(1.5),
				plant("scrub", 14, 7),
			]),
			biome("ash", "Slate", "6a6668", [darkRocks(1.2), tree("deadTree", 0.7, 14), plant("scrub", 4, 8)]),
			biome("cinders", "Basalt", "403a3c", [darkRocks(5)]),
			biome("shingle", "Concrete", "b9b4a4", [logs(1.5), stones(70)]),
			biome("lava", "CrackedLava", "ff6a1f"),
		],
	};
}
