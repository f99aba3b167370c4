// The surfaces and biomes of highlands, fjords and canyon. Terrain only tints a material, so each is one whose own colour
// is near what is wanted, and none is a material that snaps to steps.
import type { Recipe, Stratum } from "../Recipe";
import { FLORA } from "./Flora";

type Palette = Pick<Recipe, "surfaces" | "biomes" | "strata">;

export function beds(...list: [string, number][]): Stratum[] {
	return list.map(([surface, thickness]) => ({ surface, thickness }));
}

// prettier-ignore
export function mountainPalette(): Palette {
	return {
		surfaces: [
			{ name: "sand", material: "Sand", color: "dccba0", props: FLORA.beach() },
			{ name: "riverbed", material: "Sand", color: "a39a73" },
			{ name: "scree", material: "Asphalt", color: "9a9688", props: FLORA.scree() },
			{ name: "rock", material: "Rock", color: "85837e", props: FLORA.rock() },
			{ name: "cliff", material: "Rock", color: "85837e" },
			{ name: "slate", material: "Slate", color: "6e7172" },
			{ name: "limestone", material: "Limestone", color: "a39c8c" },
			{ name: "snow", material: "Snow", color: "f2f5fa" },
			{ name: "road", material: "Sandstone", color: "c4ab7c" },
		],
		strata: beds(["slate", 8], ["rock", 12], ["limestone", 4], ["rock", 20], ["slate", 4], ["rock", 8], ["limestone", 12], ["rock", 24], ["slate", 12], ["rock", 16]),
		biomes: [
			{
				name: "moor", temperature: [0, 0.43], moisture: [0, 1],
				material: "Ground", color: "8a9158", mapColor: "b2c9b6", props: FLORA.moor(),
			},
			{
				name: "pineForest", temperature: [0.43, 0.64], moisture: [0.47, 1],
				material: "LeafyGrass", color: "4c7a3c", mapColor: "3f7d55", props: FLORA.pineForest(),
			},
			{
				name: "jungle", temperature: [0.93, 1], moisture: [0.55, 1],
				material: "LeafyGrass", color: "4c7a3c", mapColor: "096d14", props: FLORA.jungle(),
			},
			{
				name: "woodland", temperature: [0.64, 1], moisture: [0.6, 1],
				material: "LeafyGrass", color: "4c7a3c", mapColor: "67ad69", props: FLORA.woodland(),
			},
			{
				name: "meadow", temperature: [0.43, 1], moisture: [0.22, 0.6],
				material: "Grass", color: "7aa34a", mapColor: "9af363", props: FLORA.meadow(),
			},
			{
				name: "heath", temperature: [0.43, 1], moisture: [0, 0.22],
				material: "Ground", color: "8a9158", mapColor: "c7b951", props: FLORA.heath(),
			},
		],
	};
}

// prettier-ignore
export function desertPalette(): Palette {
	return {
		surfaces: [
			{ name: "riverbed", material: "Ground", color: "c28f5a" },
			{ name: "scree", material: "Sandstone", color: "ad6743", props: FLORA.talus() },
			{ name: "rock", material: "Sandstone", color: "ad6743" },
			{ name: "cliff", material: "Sandstone", color: "ad6743" },
			{ name: "limestone", material: "Limestone", color: "d29c6c" },
			{ name: "shale", material: "Mud", color: "744630" },
			{ name: "road", material: "Mud", color: "744630" },
		],
		strata: beds(["rock", 20], ["shale", 4], ["rock", 12], ["limestone", 12], ["rock", 28], ["limestone", 4], ["rock", 8], ["shale", 8]),
		biomes: [
			{ name: "dunes", temperature: [0, 1], moisture: [0, 0.005], material: "Sand", color: "e8c488", mapColor: "e9f165" },
			{
				name: "desert", temperature: [0, 1], moisture: [0.005, 0.46],
				material: "Ground", color: "c28f5a", mapColor: "c7b951", props: FLORA.desert(),
			},
			{
				name: "oasis", temperature: [0, 1], moisture: [0.46, 1],
				material: "Grass", color: "8a9c4a", mapColor: "67ad69", props: FLORA.oasis(),
			},
		],
	};
}
