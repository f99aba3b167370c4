// What a mainland's land gives way to, beside its guides: the lines of its highways, and the structures that lead its rules.
import type { Pace } from "../../core/Pace";
import { radiusOf } from "../../grid/Boxes";
import { directionOf, distanceBetween, type CurvePoint } from "../../grid/Curves";
import type { Recipe } from "../../recipe/Recipe";
import { leadingRules } from "../../recipe/Structures";
import { HIGHWAY_SPACING } from "../highways/Alignment";
import type { Footing } from "../places/Country";
import { apronFor } from "../../grid/Earthworks";
import { halvesOf } from "../places/Siting";
import type { Geography } from "./Geography";
import { FLOOR_HEIGHT, type Landform } from "./Landform";
import { roughHeight } from "./RoughGround";
import type { Capsule, Shaping } from "./Shaping";

export interface Reservation extends Footing {
	readonly name: string;
	/** Around its pad and its apron. */
	readonly radius: number;
}

/** A highway crosses less sea than this on a bridge. */
const WIDEST_STRAIT = 500;
/** Studs between the places where a highway looks for the sea, and from its middle to the shores that are raised for it. */
const SOUNDING = 200;
const ISTHMUS = 190;
/** Studs from a highway within which a reserved pad faces it. Any other faces north, as its model does. */
const ROAD_IN_VIEW = 200;

/** The land that a highway needs where the sea would stop it. */
export function isthmusesFor(line: CurvePoint[], geography: Geography, pace: Pace): Capsule[] {
	const every = SOUNDING / HIGHWAY_SPACING;
	const places = line.filter((_, index) => index % every === 0 || index === line.size() - 1);
	const isSea = places.map(({ x, z }) => geography(x, z).inland < 30);
	const capsules: Capsule[] = [];
	let first = 0;
	isSea.forEach((isWet, index) => {
		if (!isWet) first = index + 1;
		const isEnd = first === 0 || index === places.size() - 1;
		if (!isWet || isSea[index + 1] || (!isEnd && (index - first + 1) * SOUNDING < WIDEST_STRAIT)) return;
		const last = math.min(index + 2, places.size() - 1);
		for (const from of $range(math.max(first - 2, 0), last - 1, 2))
			capsules.push({ ...places[from], to: places[math.min(from + 2, last)], radius: ISTHMUS });
		pace();
	});
	return capsules;
}

/** Their heights come from the land as it is without any of them, so that none moves another. */
export function reserve(recipe: Recipe, landform: Landform, rank: number, lines: CurvePoint[][]): Reservation[] {
	return leadingRules(recipe).map((rule) => {
		const place = { x: rule.at![0], z: rule.at![1] };
		const halves = halvesOf(rule);
		const radius = radiusOf(halves) + apronFor(recipe.cellSize);
		const form = landform(place.x, place.z, rank);
		const y = math.round(math.max(roughHeight({ ...form, scarps: 0 }), form.level + FLOOR_HEIGHT));
		let facing = { x: 0, z: -1 };
		let least = radius + ROAD_IN_VIEW;
		for (const line of lines) {
			for (const point of line) {
				const distance = distanceBetween(point, place);
				if (distance < least && distance > 1) [facing, least] = [directionOf(place, point), distance];
			}
		}
		return { ...place, ...halves, y, facing, radius, name: rule.name };
	});
}

/** The same shaping, with dry and level ground for each. */
export function withRoomFor(shaping: Shaping, reservations: Reservation[], isthmuses: Capsule[]): Shaping {
	const circles = (more: number): Shaping["lands"] =>
		reservations.map(({ x, z, radius }) => ({ x, z, radius: radius + more }));
	return {
		...shaping,
		isthmuses,
		lands: [...shaping.lands, ...circles(90)],
		detours: [...shaping.detours, ...circles(90)],
		plains: [
			...shaping.plains,
			...reservations.map(({ x, y, z, radius }) => ({ x, z, radius, height: y, isFirm: true })),
		],
	};
}
