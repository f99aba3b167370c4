//!native
//!optimize 2
import type { OptionValues } from "../../../core/Options";
import { distanceBetween } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import type { Point3 } from "../../../grid/Volume";
import { guidesOf } from "../../../recipe/Guides";
import { CAVES } from "../../../recipe/StageParams";
import { hollowOut } from "../../shared/caves/Hollows";
import { findWay, listMouths, type Mouth } from "../../shared/caves/Mouths";
import type { Station } from "../../shared/caves/Tunnelling";
import { declareStage } from "../../shared/Declaration";
import { drawCave } from "../../shared/drawing/Caves";
import type { RawContext } from "../../shared/RawContext";
import { spotOf } from "../../shared/Spots";
import { addArches } from "./Arches";
import { volumeCount } from "./Ground";

const PARAMS = [{ ...CAVES, name: "count" }] as const;

/** Caves on the usual map, which is 1,500 studs wide. */
const USUAL_COUNT = 3;
/** The least studs between two mouths. */
const MOUTH_SPACING = 220;
/** Cuts a cave for each guide, and more until there are `count`; then adds arches and overhangs. */
function cutCaves(context: RawContext, { count }: OptionValues<typeof PARAMS>): void {
	const { recipe, region, pace } = context;
	const { width } = region;
	const taken: Station[] = [];
	const mouthsTaken: Point3[] = [];

	function openCave(mouths: Mouth[], name?: string): boolean {
		const best = findWay(context, mouths, taken);
		if (!best) return false;
		const { cave, path } = hollowOut(recipe, best.way, best.rng, volumeCount(context));
		drawCave(context, context.atlas.add("caves", cave));
		context.atlas.add("features", { kind: "cave", name, ...path[0], path });
		for (const station of best.way) taken.push(station);
		mouthsTaken.push(best.way[0]);
		return true;
	}

	const guides = guidesOf(recipe, "cave");
	for (const guide of guides) {
		const { x, z, radius } = spotOf(recipe, guide);
		openCave(
			listMouths(context, (visit) =>
				forEachInDisc(
					region,
					x,
					z,
					(radius - 1) / recipe.cellSize,
					(cell) => visit(cell % width, cell.idiv(width)),
					pace,
				),
			),
			guide.name,
		);
	}
	const area = math.max((((width - 1) * recipe.cellSize) / 1500) ** 2, 1);
	const wanted = count === "auto" ? math.min(math.round(USUAL_COUNT * area), 64) : count;
	const step = math.ceil(math.max(14 / recipe.cellSize, width / 200));
	let mouths = listMouths(context, (visit) => {
		for (const z of $range(1, wanted > guides.size() ? width - 2 : 0, step)) {
			for (const x of $range(1, width - 2, step)) visit(x, z);
			pace();
		}
	});
	for (let failures = 0; mouthsTaken.size() < wanted && failures < 3;) {
		mouths = mouths.filter((mouth) => mouthsTaken.every((other) => distanceBetween(other, mouth) >= MOUTH_SPACING));
		if (!openCave(mouths)) failures += 1;
	}
	if (count !== "auto" && mouthsTaken.size() < count)
		region.warnings.push(
			`Only ${mouthsTaken.size()} of ${count} caves fit: there are no more hillsides with room under them. A cave guide makes its own.`,
		);
	if (count !== 0) addArches(context, area);
}

export const caves = declareStage({
	help: "Cuts caves of rooms and tunnels into hillsides, and puts arches and overhangs on cliffs.",
	params: PARAMS,
	noises: [],
	reads: ["relief", "water", "ramps", "sites", "roads", "craters"],
	writes: ["caves"],
	reach: "map",
	run: cutCaves,
});
