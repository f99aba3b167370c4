import type { Pace } from "../../core/Pace";
import { lengthOf, type CurvePoint } from "../../grid/Curves";
import { guidesOf, type Guide, type PathGuide } from "../../recipe/Guides";
import type { Recipe } from "../../recipe/Recipe";
import { alignRoad } from "../highways/Alignment";
import { Highways } from "../highways/Highways";
import type { Probe } from "../places/Probe";
import { addValleys, type AddedValleys } from "./AddedValleys";
import { createCoast } from "./Coast";
import { Courses } from "./Courses";
import { Drainage } from "./Drainage";
import { createGeography, type Geography } from "./Geography";
import { createGullies, type Gullies } from "./Gullies";
import { createLandform, type Landform } from "./Landform";
import { isthmusesFor, reserve, withRoomFor, type Reservation } from "./Reservations";
import { createRiverFinder, createRoughProbe } from "./RoughGround";
import { Routes } from "./Routes";
import type { Scale } from "./Scale";
import { noShaping, shapingOf, type Capsule, type Shaping } from "./Shaping";
import { Valleys } from "./Valleys";

interface Land {
	readonly geography: Geography;
	readonly drainage: Drainage;
	readonly added: AddedValleys;
	readonly valleys: Valleys;
	readonly landform: Landform;
}

/** All the levels of one mainland. Each reads only those before it, and most are worked out where they are asked for. */
export interface Plan extends Land {
	readonly scale: Scale;
	readonly guides: Guide[];
	readonly gullies: Gullies;
	readonly reservations: Reservation[];
	readonly highways: Highways;
	readonly courses: Courses;
	/** The ground at any point, with the highways' earthworks. */
	readonly rough: Probe;
}

/** Studs that a brook keeps from a highway's bed, a reserved pad or a site guide. */
const BROOK_BERTH = 40;

function shapeLand(scale: Scale, routes: Routes, shaping: Shaping, pace: Pace): Land {
	const geography = createGeography(scale, shaping);
	const drainage = new Drainage(scale, routes, geography, shaping, pace);
	const natural = new Valleys(scale, drainage, geography, shaping.detours, []);
	const added = addValleys(scale, natural, geography, shaping, pace);
	const valleys = new Valleys(scale, drainage, geography, shaping.detours, added.lines);
	return { geography, drainage, added, valleys, landform: createLandform(scale, geography, valleys, shaping) };
}

/** Routes the world's water once, and returns a function that plans it with some guides. */
export function prepareToPlan(recipe: Recipe, scale: Scale, pace: Pace): (guides: Guide[]) => Plan {
	const routes = new Routes(scale, createGeography(scale, noShaping(scale)), pace);
	const gullies = createGullies(scale.seedOf("gullies"), scale.small);
	return (guides) => {
		const shaping = shapingOf(scale, guides, createCoast(scale, noShaping(scale)));
		let land = shapeLand(scale, routes, shaping, pace);
		const rank = land.valleys.ranks;
		const aligned = guidesOf({ guides }, "road").map((guide): [PathGuide, CurvePoint[] | string] => [
			guide,
			alignRoad(guide, scale, land.landform, pace),
		]);
		const lines = aligned.mapFiltered(([, line]) => (typeIs(line, "string") ? undefined : line));
		const isthmuses: Capsule[] = [];
		for (const line of lines)
			for (const capsule of isthmusesFor(line, land.geography, pace)) isthmuses.push(capsule);
		const reservations = reserve(recipe, land.landform, rank, lines);
		if (reservations.size() + isthmuses.size() > 0)
			land = shapeLand(scale, routes, withRoomFor(shaping, reservations, isthmuses), pace);

		const { geography, valleys, landform, added } = land;
		const riverNear = createRiverFinder(new Courses(scale, geography, valleys, landform, added), false);
		const highways = new Highways(aligned, { recipe, landform, rank, riverNear }, pace);
		const built = [...reservations, ...guidesOf({ guides }, "site")];
		const isInTheWay = (x: number, y: number, z: number): boolean =>
			highways.isInTheWay(x, y, z, BROOK_BERTH) ||
			built.some((circle) => lengthOf(circle.x - x, circle.z - z) < circle.radius + BROOK_BERTH);
		const courses = new Courses(scale, geography, valleys, landform, added, isInTheWay);
		const rough = highways.over(createRoughProbe(landform, rank, createRiverFinder(courses, true)));
		return { ...land, scale, guides, gullies, reservations, highways, courses, rough };
	};
}
