export type TerrainMaterial = (typeof TERRAIN_MATERIALS)[number];

// prettier-ignore
export const TERRAIN_MATERIALS = [
	"Asphalt", "Basalt", "Brick", "Cobblestone", "Concrete", "CrackedLava", "Glacier", "Grass", "Ground", "Ice",
	"LeafyGrass", "Limestone", "Mud", "Pavement", "Rock", "Salt", "Sand", "Sandstone", "Slate", "Snow", "WoodPlanks",
] as const;
