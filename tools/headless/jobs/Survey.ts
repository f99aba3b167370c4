import { sendOutput } from "../Channel";
import { Engine } from "../engine/Engine";

/** Each survey's module in the test place, and the function that runs it. */
const SURVEYS: Record<string, [string, string]> = {
	island: ["Survey", "surveyIslands"],
	highlands: ["LandformSurvey", "surveyLandforms"],
	mainland: ["MainlandSurvey", "surveyMainland"],
	places: ["PlaceSurvey", "surveyPlaces"],
	guides: ["GuideSurvey", "surveyGuides"],
	caves: ["CaveSurvey", "surveyCaves"],
	mixes: ["Mixes", "surveyMixes"],
	roads: ["RoadSurvey", "surveyRoads"],
};

export function run({ place, preset, count }: { place: string; preset: string; count: number }): object {
	const engine = new Engine(place, { onOutput: preset === "mixes" ? sendOutput : undefined });
	const [module, name] = SURVEYS[preset];
	const survey = engine.import<Record<string, (count: number, isLarge: boolean) => object>>(
		`ServerScriptService.bench.${module}`,
	)[name];
	return engine.call(() => survey(count, true));
}
