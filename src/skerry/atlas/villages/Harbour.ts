// A harbour's quay, with its jetty, boats and lighthouse, and the street down to it.
import { offsetFrom } from "../../grid/Boxes";
import { directionOf, type CurvePoint } from "../../grid/Curves";
import { surfaceIndex } from "../../recipe/Recipe";
import type { Footing } from "../places/Country";
import { compass, DRY } from "../places/Probe";
import { gradeWay } from "../places/Ways";
import { QUAY_REACH, VILLAGE } from "./Greens";
import { TOWER, type Plots } from "./Plots";
import { addStreet, laneKind, type Township } from "./Streets";

/** Studs. The shipped model is as long. */
export const JETTY_LENGTH = 48;
/** Studs by which a quay and its jetty stand over the water. */
const FREEBOARD = 3;
const QUAY = { halfX: 26, halfZ: 11 };

interface Waterside extends CurvePoint {
	readonly facing: CurvePoint;
	readonly level: number;
	readonly out: number;
}

/** Where a line from the green meets water that goes on for a jetty's length, if it does. */
function findWaterside({ green, land }: Township, facing: CurvePoint): Waterside | undefined {
	const levelAt = (right: number, out: number): number => {
		const { x, z } = offsetFrom({ ...green, facing }, right, out);
		return land.probe(x, z, 0)[1];
	};
	for (const out of $range(green.ring + 16, green.ring + QUAY_REACH + 40, 4)) {
		const level = levelAt(0, out);
		if (level === DRY) continue;
		const isOpen = [16, 32, JETTY_LENGTH + 12].every((more) =>
			[-12, 0, 12].every((right) => levelAt(right, out + more) > DRY),
		);
		return isOpen ? { ...offsetFrom({ ...green, facing }, 0, out), facing, level, out } : undefined;
	}
	return undefined;
}

/** Returns the quay, if there is a shore that a street can reach. */
export function addQuay(town: Township): Footing | undefined {
	const { recipe, green, land, layout, rng, pace } = town;
	const shores = compass(32).mapFiltered((facing) => findWaterside(town, facing));
	for (const shore of shores.sort((a, b) => a.out < b.out)) {
		const { facing, level } = shore;
		// It is built out into the shallows.
		const quay = { ...offsetFrom(shore, 0, 1), ...QUAY, facing, y: level + FREEBOARD };
		if (land.junctions.nearest(quay.x, quay.z, QUAY.halfX)[0]) continue;
		const [top, back] = [offsetFrom({ ...green, facing }, 0, green.ring), offsetFrom(quay, 0, -QUAY.halfZ)];
		const pinsAt: typeof land.pinsAt = (x, z, pin) => {
			pin(quay.y, math.max((back.x - x) * facing.x + (back.z - z) * facing.z - 4, 0));
		};
		const dry: typeof land.probe = (x, z) => $tuple(land.probe(x, z, 0)[0], DRY);
		const street = gradeWay(
			{ ...laneKind(town), steepest: 0.3, deepest: 16 },
			[top, back],
			{ ...land, probe: dry, pinsAt },
			pace,
		);
		if (!street) continue;
		addStreet(town, street);
		layout.platforms.push({ ...quay, apron: 1, skirt: 5, paving: surfaceIndex(recipe, "street") ?? 0 });
		const moor = (name: string, right: number, ahead: number, y: number, heading = facing): void => {
			layout.buildings.push({ name, ...offsetFrom(quay, right, QUAY.halfZ + ahead), y, facing: heading });
		};
		moor("jetty", 0, JETTY_LENGTH / 2 - 4, quay.y + 0.2);
		for (const [right, ahead] of [
			[-12, 32],
			[12, 20],
			[-30, 24],
		]) {
			const { x, z } = offsetFrom(quay, right, QUAY.halfZ + ahead);
			if (land.probe(x, z, 0)[0] < level - 1)
				moor("boat", right, ahead, level, directionOf({ x: rng(-0.2, 0.2), z: rng(-0.2, 0.2) }, facing));
		}
		return quay;
	}
	return undefined;
}

/** On the nearest dry ground to one side of the quay. */
export function addLighthouse({ green }: Township, plots: Plots, quay: Footing): void {
	for (const aside of green.radius >= VILLAGE ? [60, -60, 85, -85, 115, -115] : []) {
		for (const ahead of $range(60, -36, -12)) {
			const middle = offsetFrom(quay, aside, ahead);
			if (plots.tryBuilding("lighthouse", { ...middle, ...TOWER, facing: directionOf(middle, green) })) return;
		}
	}
}
