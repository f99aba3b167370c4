import { biomes } from "./BiomeMap";
import { canyon } from "./Canyon";
import { classic } from "./Classic";
import { heightmap } from "./Heightmap";
import { fjords, highlands } from "./Highlands";
import { hills } from "./Hills";
import { archipelago, island, volcano } from "./Islands";
import { mainland } from "./mainland/Mainland";

export const PRESET_DEFINITIONS = {
	archipelago,
	biomes,
	canyon,
	classic,
	fjords,
	heightmap,
	highlands,
	hills,
	island,
	mainland,
	volcano,
};

export type PresetName = keyof typeof PRESET_DEFINITIONS;
