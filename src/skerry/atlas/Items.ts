// What an atlas holds. Places are counted in cells from the world's origin, and not rounded. Every other length is in studs.
import type { Volume } from "../grid/Volume";
import type { PathGuide, SpotGuide } from "../recipe/Guides";

export interface CellPoint {
	readonly x: number;
	readonly z: number;
}

export interface GroundPoint extends CellPoint {
	/** Studs above the world's origin. */
	readonly y: number;
}

/** A unit vector on the ground. */
export interface Direction {
	readonly x: number;
	readonly z: number;
}

export interface Disc {
	readonly middle: CellPoint;
	readonly radius: number;
}

/** A point on a river's middle line. */
export interface RiverPoint extends CellPoint {
	readonly level: number;
	/** From the middle to the bank. */
	readonly radius: number;
	/** 1 on a flat valley floor, and 0 on steep ground. */
	readonly flatness: number;
	readonly isLake: boolean;
}

export interface River {
	/** From the source down, a few studs apart. Their levels never rise. */
	readonly points: readonly RiverPoint[];
}

/** The line of a valley that was cut for a river guide, from its source to the sea. */
export interface Valley {
	readonly guide: PathGuide;
	readonly points: readonly CellPoint[];
}

/** Its shore is the disc's rim, made ragged by noise. */
export interface Lake extends Disc {
	readonly level: number;
}

/** A disc of level ground. */
export interface Pad extends Disc {
	readonly level: number;
	/** The width of the slope around it, which eases back to the land. */
	readonly skirt: number;
}

/** The middle of a building plot. */
export interface Plot extends GroundPoint {
	/** Towards its street. */
	readonly facing: Direction;
}

/** A village, which stands on a pad. */
export interface Site extends Disc {
	readonly level: number;
	/** The direction of its street, which runs through its middle from rim to rim. */
	readonly along: Direction;
	readonly plots: readonly Plot[];
	/** The plots that have a cottage. */
	readonly cottages: readonly Plot[];
	readonly guide?: SpotGuide;
}

/** A point on a road's middle line. */
export interface RoadPoint extends GroundPoint {
	readonly isBridge: boolean;
	/** How far the road lies above or below the land there, which widens its embankment or cutting. */
	readonly earthwork: number;
}

export interface Road {
	readonly points: readonly RoadPoint[];
}

/** A cave, an arch or an overhang. Its volumes are in studs from the world's origin. */
export interface Cave {
	readonly volumes: readonly Volume[];
	/** Those of its volumes that have a roof, and so a floor for props. */
	readonly floors: readonly Volume[];
	/** Where no tree grows, in front of its mouth. */
	readonly clearings: readonly Disc[];
}

export const FEATURE_KINDS = [
	...(["peak", "lake", "river", "waterfall", "site", "road", "bridge", "cave"] as const),
	// Only a guide with a name is one of these.
	...(["land", "plain", "bay", "cliffs", "biome", "landscape"] as const),
];

/** One of the built-in kinds, or any name that a user's stage gives. */
export type FeatureKind = (typeof FEATURE_KINDS)[number] | (string & {});

/** Something that a game may want to find. It belongs to the region that has its own point, wherever its path runs. */
export interface CellFeature extends GroundPoint {
	readonly kind: FeatureKind;
	readonly name?: string;
	readonly radius?: number;
	readonly path?: readonly GroundPoint[];
	readonly plots?: readonly Plot[];
}

export interface Items {
	rivers: River;
	valleys: Valley;
	lakes: Lake;
	pads: Pad;
	sites: Site;
	roads: Road;
	caves: Cave;
	features: CellFeature;
}

export type ItemKind = keyof Items;
