import { cottage } from "./Cottages";
import { bush, fern, flowers, hedge, reeds, scrub, tuft, wheat } from "./Plants";
import { boulder, crystal, darkRock, outcrop, redRock, stalagmite } from "./Rocks";
import { broadleaf, conifer, deadTree, log, palmTree, snowyConifer, willow } from "./Trees";

/** By name, a function that makes each variant. The five models of the first release are files, in `models`. */
// prettier-ignore
export const SHIPPED_MODELS: Record<string, (() => Model)[]> = {
	broadleaf, conifer, snowyConifer, willow, palmTree, deadTree, log,
	bush, scrub, fern, tuft, flowers, reeds, hedge, wheat,
	boulder, outcrop, redRock, darkRock, stalagmite, crystal, cottage,
};

/** Studs from its foot that none of them reaches past. */
export const WIDEST_SHIPPED = 20;
