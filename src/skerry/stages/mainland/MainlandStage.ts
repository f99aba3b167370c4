import { MAINLAND_PARAMS } from "../../recipe/MainlandParams";
import { declareStage } from "../shared/Declaration";

export const mainland = declareStage({
	help: "Makes a continent of the recipe's landscapes, with its rivers, lakes, caves, villages, roads, structures, climate and biomes.",
	params: MAINLAND_PARAMS,
	noises: [],
	reads: [],
	writes: ["land", "relief", "water", "sites", "roads", "structures", "caves", "climate", "biomes"],
	reach: "cell",
	run: (context) => context.planner!.draw(context),
});
