//!native
//!optimize 2
// The main valleys that do not come from the drainage: those of river guides, and the basins of lakes.
import type { Pace } from "../../core/Pace";
import { directionOf, distanceBetween, type CurvePoint } from "../../grid/Curves";
import type { Guide, PathGuide } from "../../recipe/Guides";
import type { Geography } from "./Geography";
import { createBasin, createLine, curveAt, type Line } from "./Lines";
import type { Scale } from "./Scale";
import type { Vertex } from "./Segments";
import type { Shaping } from "./Shaping";
import type { Valleys } from "./Valleys";

export interface AddedValleys {
	readonly lines: Line[];
	/** Each river guide's lines, from its source down. */
	readonly rivers: { readonly guide: PathGuide; readonly lines: Line[] }[];
	readonly lakes: (CurvePoint & { readonly level: number; readonly radius: number; readonly guide?: Guide })[];
}

/** Studs between the vertices of a guide's river, and how many make one line. */
const STEP = 40;
const STEPS_A_LINE = 24;
/** Studs from its middle to its bank, and to the edge of its valley's floor. */
const RADIUS = 8;
const FLOOR = 26;
/** Studs to each side within which it stays under any river that it meets. */
const LOOKOUT = 60;
/** The radius of the lake that it ends in, if it does not end in the sea. */
const LAST_LAKE = 55;
/** The least height of a lake guide's water, and of a last lake's, which would otherwise be sea. */
const LOWEST_LAKE = 3;
const LOWEST_LAST_LAKE = 1.2;

function trace({ path }: PathGuide): CurvePoint[] {
	const points = path.map(([x, z]) => ({ x, z }));
	const headingAt = (index: number): CurvePoint =>
		directionOf(points[index - 1] ?? points[index], points[index + 1] ?? points[index]);
	const traced = [points[0]];
	for (const index of $range(1, points.size() - 1)) {
		const steps = math.max(math.ceil(distanceBetween(points[index - 1], points[index]) / STEP), 1);
		for (const step of $range(1, steps))
			traced.push(
				curveAt(points[index - 1], headingAt(index - 1), points[index], headingAt(index), step / steps),
			);
	}
	return traced;
}

/** `natural` has only the valleys of the drainage. */
export function addValleys(
	scale: Scale,
	natural: Valleys,
	geography: Geography,
	shaping: Shaping,
	pace: Pace,
): AddedValleys {
	const { drainage } = natural;
	const added: AddedValleys = { lines: [], rivers: [], lakes: [] };
	const levelAt = (x: number, z: number): number => {
		const { inland, base } = geography(x, z);
		return inland < 0 ? 0 : natural.settingAt(x, z, 0, inland, base).level;
	};
	const addLake = ({ x, z }: CurvePoint, level: number, radius: number, guide?: Guide): void => {
		added.lakes.push({ x, z, level, radius, guide });
		added.lines.push(createBasin({ x, z }, level, radius));
	};

	const { sink } = drainage.routes;
	const inflow = sink !== undefined ? natural.linkFrom(drainage.mainInto(sink)) : undefined;
	if (inflow) addLake(inflow.vertices[inflow.vertices.size() - 1], drainage.levelAt(sink!), 0.3 * scale.spacing);
	shaping.lakes.forEach((guide, index) =>
		addLake(
			guide,
			drainage.lakeLevels.get(index) ?? math.max(levelAt(guide.x, guide.z), LOWEST_LAKE),
			guide.radius,
			guide,
		),
	);
	for (const guide of shaping.rivers) {
		let level = math.huge;
		const points = trace(guide);
		const mouth = points[points.size() - 1];
		const endsInland = geography(mouth.x, mouth.z).inland > -10;
		const vertices = points.map(({ x, z }, index): Vertex => {
			level = math.min(level, levelAt(x, z));
			for (const side of [-LOOKOUT, LOOKOUT]) level = math.min(level, levelAt(x + side, z), levelAt(x, z + side));
			if (endsInland) level = math.max(level, LOWEST_LAST_LAKE);
			pace();
			return {
				x,
				z,
				level,
				floor: FLOOR,
				climb: 0,
				radius: math.max(math.min(5 + index / 4, RADIUS), scale.narrowest),
			};
		});
		const lines: Line[] = [];
		for (const first of $range(0, vertices.size() - 2, STEPS_A_LINE)) {
			const last = math.min(first + STEPS_A_LINE, vertices.size() - 1);
			lines.push(createLine(vertices.move(first, last, 0, []), { rank: 0, isWet: true }));
		}
		for (const line of lines) added.lines.push(line);
		added.rivers.push({ guide, lines });
		if (endsInland) addLake(mouth, level, LAST_LAKE);
	}
	return added;
}
