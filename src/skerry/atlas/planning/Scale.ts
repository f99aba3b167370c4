//!native
//!optimize 2
import { intersect, type Rect } from "../../core/Rect";
import { hashSeed, hashText } from "../../noise/Hash";
import type { Landscape } from "../../recipe/Landscapes";
import type { MainlandParams } from "../../recipe/MainlandParams";
import type { Recipe } from "../../recipe/Recipe";

/** Studs between the nodes of an endless mainland's drainage, and the height of its peaks. Landscapes are sized for these. */
const FULL_SPACING = 1280;
const FULL_PEAK = 1000;
/** Studs from the origin to the rim of an endless mainland's lattice, which is past the world's edge. */
const ENDLESS_REACH = 102_400;

/** A mainland's recipe, as the sizes that planning works with. Lengths are studs, and heights are above the sea. */
export interface Scale extends MainlandParams {
	readonly landscapes: readonly Landscape[];
	readonly isEndless: boolean;
	readonly hasSea: boolean;
	/** On both axes: the map's middle, and how far its edges are from that. */
	readonly middle: number;
	readonly half: number;
	/** Between the nodes of the drainage. Valleys, ranges and volcanoes are all sized by it. */
	readonly spacing: number;
	/** At most 1: what the widths of the large landforms are multiplied by, and those of the small ones. */
	readonly large: number;
	readonly small: number;
	/** What the heights of the large landforms are multiplied by. */
	readonly tall: number;
	/** What the heights of the small ones are. */
	readonly low: number;
	/** From the middle of the narrowest brook to its bank. */
	readonly narrowest: number;
	/** The seed of one noise or choice. */
	readonly seedOf: (purpose: string) => number;
}

export function scaleOf({ seed, size, cellSize, landscapes }: Recipe, params: MainlandParams): Scale {
	const isEndless = size === "endless";
	const half = isEndless ? ENDLESS_REACH : (size * cellSize) / 2;
	const spacing = math.min(FULL_SPACING, 8 * math.sqrt(2 * half), half / 3.7);
	const large = spacing / FULL_SPACING;
	const small = math.min(0.45 + 0.55 * large, 4 * large);
	const hash = hashSeed(seed);
	return {
		...params,
		landscapes: landscapes!,
		isEndless,
		hasSea: isEndless || params.border === "sea",
		middle: isEndless ? 0 : half,
		half,
		spacing,
		large,
		small,
		low: math.min(small, params.peakHeight / 300),
		tall: params.peakHeight / FULL_PEAK,
		narrowest: math.max(5.2, 1.04 * cellSize),
		seedOf: (purpose) => hashText(hash, purpose),
	};
}

/** The part of some studs that is on the map. */
export function onMap({ middle, half }: Scale, studs: Rect): Rect {
	return intersect(studs, {
		x0: middle - half,
		z0: middle - half,
		x1: middle + half - 1e-6,
		z1: middle + half - 1e-6,
	});
}

/** The height on this map of a landform that is so many studs high on an endless one. Its first studs shrink as a small form does. */
export function scaledHeight({ tall, low }: Scale, studs: number): number {
	return tall * studs + math.max(low - tall, 0) * math.clamp(260 - studs / 2, 0, math.min(studs, 130));
}
