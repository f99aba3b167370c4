// Every Setting, as data. Settings.model.json and the manual's tables are generated from these.
import { describePreset, type Option } from "../../../skerry";

/** The options that all presets share. They stand in Settings itself, and not in a preset's folder. */
const BASICS = ["seed", "size", "cellSize", "tileSize"];

/** Where the place differs from the library. */
const CHANGES: Record<string, object | undefined> = {
	seaMargin: { default: 512 },
	size: {
		max: 40_000,
		help: "The width of the map, or 0 for an endless world, which mainland, archipelago, biomes and hills can be. Only mainland can be over 2048.",
	},
};

const OWN: Option[] = [
	{
		name: "sculptors",
		setting: "SCULPTORS",
		type: "text",
		default: "owner",
		help: "Who may sculpt: owner (the experience's owner, and anyone in Studio), everyone, nobody, or user ids with commas between.",
	},
	{
		name: "isSaving",
		setting: "SAVE",
		type: "boolean",
		default: true,
		help: "Whether players' edits are kept in a DataStore.",
	},
	{
		name: "saveName",
		setting: "SAVE_NAME",
		type: "text",
		default: "auto",
		help: "With auto, each preset or design, seed, size and cell size has a save of its own. Give a name to keep the edits when those change.",
	},
];

/** The values that stand in Settings itself. */
export function generalOptions(presetNames: string[]): Option[] {
	const { options, buildOptions } = describePreset("hills");
	const fromLibrary = [
		...options.filter(({ name }) => BASICS.includes(name)),
		...buildOptions.filter(({ name }) => name !== "terrainColors"),
	];
	return [
		{
			name: "preset",
			setting: "PRESET",
			type: "choice",
			choices: presetNames,
			default: "island",
			help: "The kind of world. A file in designs/, or a module in GenTerrain.Generators, adds one under its own name.",
		},
		...fromLibrary.map((option): Option => ({ ...option, ...CHANGES[option.name] })),
		...OWN,
	];
}

/** The values that stand in the folder of one of the library's presets. */
export function presetOptions(preset: string): Option[] {
	return describePreset(preset).options.filter(({ name }) => !BASICS.includes(name));
}
