// What an atlas holds. Places are counted in cells from the world's origin, and not rounded. Every other length is in studs.
import type { Box } from "../grid/Boxes";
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
	readonly guide?: SpotGuide;
}

/** A level rectangle for a building or, with no size, a round green. */
export interface Platform extends Box {
	readonly y: number;
	/** The width of the ground around it that is level too, and of the slope around that. */
	readonly apron: number;
	readonly skirt: number;
	/** The number of a surface, for one that is paved. */
	readonly paving?: number;
}

/** A field, or with `beyond` the ragged patch of ground that reaches that far around a box. */
export interface Yard extends Box {
	readonly beyond: number;
	/** An index into the recipe's biomes. */
	readonly biome: number;
}

/** A prop that stands where it was planned. */
export interface Building extends Plot {
	/** Its model or, for a structure, its rule. */
	readonly name: string;
	readonly isStructure?: boolean;
	readonly isInCave?: boolean;
}

/** A point on a road's middle line. */
export interface RoadPoint extends GroundPoint {
	readonly isBridge: boolean;
	readonly isTunnel?: boolean;
	/** How far its embankment or cutting may reach. */
	readonly reach: number;
}

/** Each length is from the road's middle. */
export interface RoadStyle {
	/** How far it is paved, and how far it is graded. */
	readonly halfWidth: number;
	readonly bed: number;
	/** The number of a surface. */
	readonly surface: number;
	/** How much further it is paved under its kerbs, if it has those. */
	readonly kerb?: number;
	/** True for a mainland's road guide, whose bed nothing else may change. */
	readonly isHighway?: boolean;
}

export interface Road {
	readonly points: readonly RoadPoint[];
	/** Those of the stage `roads` have none: they are of one width, and never fill in water. */
	readonly style?: RoadStyle;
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
	...(["peak", "lake", "river", "waterfall", "site", "road", "bridge", "tunnel", "cave", "structure"] as const),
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
	/** What a highway, or one of its bridges, is paved with: the name of a surface or a Terrain material. */
	readonly surface?: string;
	/** True for one that only a map needs, to make a Model of. */
	readonly isUnlisted?: boolean;
	/** A structure's rule, and its pad. */
	readonly rule?: string;
	readonly facing?: Direction;
	readonly size?: readonly [number, number];
}

/** The id of a building's prop, and of a structure's feature. On large cells two may share one, so it tells where in the cell. */
export function buildingId(name: string, { x, z }: CellPoint): string {
	return `${name}:${math.floor(x + 0.5)}:${math.floor(z + 0.5)}:${math.floor(8 * (x % 1)) * 8 + math.floor(8 * (z % 1))}`;
}

export interface Items {
	rivers: River;
	valleys: Valley;
	lakes: Lake;
	pads: Pad;
	sites: Site;
	platforms: Platform;
	yards: Yard;
	buildings: Building;
	roads: Road;
	caves: Cave;
	features: CellFeature;
}

export type ItemKind = keyof Items;
