import { Engine } from "../engine/Engine";
import { GEN_TERRAIN } from "../preview/Place";

/** The library's and the place's declarations, for the files that are generated from them. */
export function run({ place }: { place: string }): object {
	const engine = new Engine(place);
	const library = engine.import<ProductLibrary>("ReplicatedStorage.Skerry");
	const { generalOptions, presetOptions } = engine.import<Record<string, (name: unknown) => object>>(
		`${GEN_TERRAIN}.settings.SettingList`,
	);
	const { BUILT_IN_STAGES } = engine.import<{ BUILT_IN_STAGES: Map<string, { run?: unknown }> }>(
		"ReplicatedStorage.Skerry.stages.CheckStages",
	);
	const names: string[] = [];
	for (const [name] of pairs(library.presets)) names.push(name);
	return {
		general: generalOptions(names.sort()),
		presets: names.map((name) => ({
			...library.describePreset(name),
			own: presetOptions(name),
			biomes: library.presets[name]({}).biomes.map((biome) => biome.name),
			landscapes: library.presets[name]({}).landscapes?.map((landscape) => landscape.name),
		})),
		stages: new Map([...BUILT_IN_STAGES].map(([name, stage]) => [name, { ...stage, run: false }])),
		island: library.presets.island({}),
	};
}
