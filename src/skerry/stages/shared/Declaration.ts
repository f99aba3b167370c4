import type { Option, OptionValues } from "../../core/Options";
import type { RawContext } from "./RawContext";

/** What stages make and depend on. True for those that change heights or water. */
export const SUBJECTS = {
	/** Where there is land at all. */
	land: true,
	/** The coast, once guides have changed it. */
	shoreline: true,
	/** The form of the land, before anything is laid on it. */
	relief: true,
	water: true,
	ramps: true,
	sites: true,
	roads: true,
	structures: true,
	craters: true,
	caves: false,
	climate: false,
	biomes: false,
	surfaces: false,
};

export type Subject = keyof typeof SUBJECTS;

/**
 * How far a stage looks to make one cell: at that cell and those beside it; over its region, whose border it leaves alone; over a
 * region that has sea all round; or over a whole map.
 */
export type Reach = "cell" | "region" | "island" | "map";

/** All that there is to know of a built-in stage. The checks of a recipe and the manual are made from these. */
export interface StageDeclaration<Params extends readonly Option[] = readonly Option[]> {
	readonly help: string;
	readonly params: Params;
	/** The noises that the recipe must have for it. */
	readonly noises: readonly string[];
	/** What must be finished before it runs. */
	readonly reads: readonly Subject[];
	readonly writes: readonly Subject[];
	readonly reach: Reach;
	/** A mainland's regions have a rim of at least this many studs for it, and it then needs no more of the map than that. */
	readonly rimStuds?: number;
	/** With other values than these, its reach is "island". */
	readonly seamlessParams?: Record<string, number>;
	/** True if the land that it makes has sea all round, in each region. */
	readonly makesIslands?: boolean;
	readonly run: (context: RawContext, params: OptionValues<Params>) => void;
}

export function declareStage<const Params extends readonly Option[]>(
	stage: StageDeclaration<Params>,
): StageDeclaration {
	return stage as unknown as StageDeclaration;
}
