//!native
//!optimize 2
import { Atlas } from "../../atlas/Atlas";
import type { ItemKind, Items, RiverPoint } from "../../atlas/Items";
import type { Pace } from "../../core/Pace";
import { rectOf } from "../../core/Rect";
import type { Recipe } from "../../recipe/Recipe";
import type { Region } from "./Region";

/** What drawing needs. It may be any square of the world. */
export interface Canvas {
	readonly recipe: Recipe;
	readonly region: Region;
	readonly atlas: Atlas;
	/** The atlas's entries before this rank are drawn already. */
	readonly firstRank: number;
	readonly pace: Pace;
}

export function itemsToDraw<Kind extends ItemKind>({ atlas, region, firstRank }: Canvas, kind: Kind): Items[Kind][] {
	return atlas.itemsIn(kind, rectOf(region), firstRank);
}

/** Visits the points of the rivers that may change the canvas, each with its line and its index there. `every` 3 takes each third one. */
export function forEachRiverPoint(
	{ atlas, region, firstRank, pace }: Canvas,
	visit: (point: RiverPoint, index: number, line: readonly RiverPoint[]) => void,
	every = 1,
): void {
	for (const { item, first, last } of atlas.entriesIn("rivers", rectOf(region), firstRank)) {
		for (const index of $range(first, last)) {
			if (index % every !== 0) continue;
			visit(item.points[index], index, item.points);
			pace();
		}
	}
}
