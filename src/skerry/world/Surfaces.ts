import { plainName } from "../core/Names";
import { hashText } from "../noise/Hash";
import { TERRAIN_MATERIALS, type TerrainMaterial } from "../recipe/Materials";
import { allSurfaces, type Recipe, type Surface } from "../recipe/Recipe";

/** About how each looks in Terrain, for the maps and the styles that draw parts. */
// prettier-ignore
const MATERIAL_COLORS: Record<TerrainMaterial, string> = {
	Asphalt: "737b6b", Basalt: "1e1e25", Brick: "8a563e", Cobblestone: "847b5a", Concrete: "7f7d78", CrackedLava: "e89c4a",
	Glacier: "65b0ea", Grass: "6a7f3f", Ground: "665c3b", Ice: "81c2e0", LeafyGrass: "73844a", Limestone: "cead94",
	Mud: "3a2e24", Pavement: "94948c", Rock: "666c6f", Salt: "c6bdb5", Sand: "8f7e5f", Sandstone: "895a47", Slate: "58595a",
	Snow: "c3c7da", WoodPlanks: "8b6d4f",
};

/** The recipe's surfaces and biomes, and then each Terrain material, which only an edit can lay. */
export function drawnSurfaces(recipe: Recipe): Surface[] {
	return [
		...allSurfaces(recipe),
		...TERRAIN_MATERIALS.map((material) => ({ name: material, material, color: MATERIAL_COLORS[material] })),
	];
}

/** What an edit holds for each of those: a hash of its name, which is never 0 and stays right if the recipe gains a surface. */
export function surfaceCodes(recipe: Recipe): number[] {
	const own = allSurfaces(recipe).size();
	return drawnSurfaces(recipe).map(
		({ name }, index) => (hashText(index < own ? 0 : 1, plainName(name)) % (2 ** 24 - 1)) + 1,
	);
}
