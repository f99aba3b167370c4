import type { Pace } from "../../core/Pace";
import type { Guide } from "../../recipe/Guides";
import { addValleys, type AddedValleys } from "./AddedValleys";
import { createCoast } from "./Coast";
import { Courses } from "./Courses";
import { Drainage, Routes } from "./Drainage";
import { createGeography, type Geography } from "./Geography";
import { createGullies, type Gullies } from "./Gullies";
import { createLandform, type Landform } from "./Landform";
import type { Scale } from "./Scale";
import { noShaping, shapingOf } from "./Shaping";
import { Valleys } from "./Valleys";

/** All the levels of one mainland. Each reads only those before it, and all but the drainage are worked out where they are asked for. */
export interface Plan {
	readonly scale: Scale;
	readonly guides: Guide[];
	readonly geography: Geography;
	readonly drainage: Drainage;
	readonly added: AddedValleys;
	readonly valleys: Valleys;
	readonly landform: Landform;
	readonly gullies: Gullies;
	readonly courses: Courses;
}

/** Routes the world's water once, and returns a function that plans it with some guides. */
export function prepareToPlan(scale: Scale, pace: Pace): (guides: Guide[]) => Plan {
	const routes = new Routes(scale, createGeography(scale, noShaping(scale)), pace);
	const gullies = createGullies(scale.seedOf("gullies"), scale.small);
	return (guides) => {
		const shaping = shapingOf(scale, guides, createCoast(scale, noShaping(scale)));
		const geography = createGeography(scale, shaping);
		const drainage = new Drainage(scale, routes, geography, shaping, pace);
		const natural = new Valleys(scale, drainage, geography, shaping.detours, []);
		const added = addValleys(scale, natural, geography, shaping, pace);
		const valleys = new Valleys(scale, drainage, geography, shaping.detours, added.lines);
		const landform = createLandform(scale, geography, valleys, shaping);
		const courses = new Courses(scale, geography, valleys, landform, added);
		return { scale, guides, geography, drainage, added, valleys, landform, gullies, courses };
	};
}
