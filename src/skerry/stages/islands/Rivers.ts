//!native
//!optimize 2
import { allocate } from "../../core/Buffers";
import type { OptionValues } from "../../core/Options";
import { accumulate, createFlowWeights, drain, type Drainage } from "../../grid/Drainage";
import { fieldByRows } from "../../grid/Field";
import { createRng } from "../../noise/Rng";
import { declareStage } from "../shared/Declaration";
import { raiseBanks } from "../shared/drawing/Banks";
import { NO_WATER } from "../shared/LayerList";
import { namedNoise, type RawContext } from "../shared/RawContext";
import { heightField } from "../shared/Region";
import { fillLagoons } from "../shared/Waters";
import { carveChannels, type ChannelPoint } from "./Channels";
import { fillHollows, FREEBOARD, type Watershed } from "./Lakes";
import { addRiverFeatures } from "./RiverFeatures";

const PARAMS = [
	{
		name: "catchment",
		type: "number",
		min: 10,
		max: 1_000_000,
		unit: "cells",
		help: "A river starts where this much land drains through one cell.",
	},
] as const;

/** Studs from a river's middle to its bank. */
const NARROWEST = 5.2;
const WIDEST = 20;
/** Rivers do not start on ground steeper than this, as rise over run. */
const STEEPEST_SOURCE = 0.28;

/** Voxels cannot hold a steeper river between its banks, so it cuts a gorge instead. */
const STEEPEST_RIVER = 0.36;
/** A river does not start where it would need a gorge deeper than this many studs. */
const DEEPEST_SOURCE = 4;
const SMOOTHING_ROUNDS = 4;

interface Course extends ChannelPoint {
	below?: Course;
	/** The largest of the courses that join here. */
	above?: Course;
	readonly flow: number;
	/** In a lake or at the mouth, where it must stay. */
	readonly isFixed: boolean;
}

/** For each cell, the highest that water can stand there and still reach the sea without a waterfall. */
function gradedLevels({ recipe, pace }: RawContext, { order, count, receiver, filled }: Drainage): buffer {
	const graded = allocate(buffer.len(filled), pace);
	for (const rank of $range(0, count - 1)) {
		const offset = buffer.readi32(order, 4 * rank);
		const below = buffer.readi32(receiver, offset);
		const isOutlet = buffer.readi32(receiver, below) === 0;
		const downstream = isOutlet
			? math.max(buffer.readf32(filled, below), recipe.seaLevel)
			: buffer.readf32(graded, below);
		buffer.writef32(
			graded,
			offset,
			math.min(buffer.readf32(filled, offset), downstream + STEEPEST_RIVER * recipe.cellSize),
		);
		if (rank % 4096 === 0) pace();
	}
	return graded;
}

/** The highest cell of each stream that carries enough water. */
function findSources({ recipe, region, pace }: RawContext, watershed: Watershed, catchment: number): number[] {
	const { order, count, receiver, filled, flow, graded } = watershed;
	const isFed = allocate(region.width * region.width, pace);
	const sources: number[] = [];
	for (const rank of $range(count - 1, 0, -1)) {
		const offset = buffer.readi32(order, 4 * rank);
		if (rank % 4096 === 0) pace();
		if (buffer.readf32(flow, offset) < catchment) continue;
		const below = buffer.readi32(receiver, offset);
		if (buffer.readu8(isFed, offset / 4) === 0) {
			if (buffer.readf32(filled, offset) - buffer.readf32(filled, below) > STEEPEST_SOURCE * recipe.cellSize)
				continue;
			if (buffer.readf32(filled, offset) - buffer.readf32(graded, offset) > DEEPEST_SOURCE) continue;
			sources.push(offset);
		}
		buffer.writeu8(isFed, below / 4, 1);
	}
	return sources;
}

/** Follows each source down to the sea or to a river already traced. Largest first, so that stubs can be dropped. */
function traceCourses(context: RawContext, watershed: Watershed, outlets: number[], catchment: number): Course[] {
	const { recipe, region, pace } = context;
	const { receiver, filled, flow, graded } = watershed;
	const narrowest = math.max(NARROWEST / recipe.cellSize, 1.04);
	const traced = new Map<number, Course>();
	const courses: Course[] = [];

	function trace(source: number, shortest: number): void {
		const offsets: number[] = [];
		// Only land has a receiver, so a walk ends in the sea or on the map's edge.
		let offset = source;
		for (; offset !== 0 && !traced.has(offset); offset = buffer.readi32(receiver, offset)) offsets.push(offset);
		if (offsets.size() < shortest) return;
		let below = traced.get(offset);
		for (const index of $range(offsets.size() - 1, 0, -1)) {
			const at = offsets[index];
			const carried = math.max(buffer.readf32(flow, at), catchment);
			const isInLake = buffer.readf32(region.water, at) > NO_WATER;
			const course: Course = {
				x: (at / 4) % region.width,
				z: (at / 4).idiv(region.width),
				level: math.max(
					buffer.readf32(buffer.readi32(receiver, at) === 0 ? filled : graded, at) - FREEBOARD,
					recipe.seaLevel,
				),
				radius: math.max(
					narrowest,
					math.min(narrowest * (0.62 + 0.34 * math.sqrt(carried / catchment)), WIDEST / recipe.cellSize),
				),
				flow: carried,
				isFixed: isInLake || !below,
				below,
			};
			if (below && carried > (below.above?.flow ?? 0)) below.above = course;
			traced.set(at, course);
			courses.push(course);
			below = course;
		}
		pace();
	}

	for (const outlet of outlets) trace(outlet, 0);
	for (const source of findSources(context, watershed, catchment)) trace(source, 0.75 * math.sqrt(catchment));
	return courses;
}

/** Pushes level stretches sideways with noise, so that they meander, then smooths away the grid's corners. */
function bend({ recipe, region, pace }: RawContext, courses: Course[]): void {
	const [wanderX, wanderZ] = [namedNoise(recipe, "detail", 1), namedNoise(recipe, "detail", 2)];
	for (const course of courses) {
		if (course.isFixed) continue;
		const fall = (course.level - course.below!.level) / recipe.cellSize;
		const freedom = (math.max(0, 1 - 7 * fall) * 17) / math.max(recipe.cellSize, 5);
		const [x, z] = [(region.x0 + course.x) * 0.8, (region.z0 + course.z) * 0.8];
		course.x = math.clamp(course.x + freedom * wanderX(x, z), 1, region.width - 2);
		course.z = math.clamp(course.z + freedom * wanderZ(x, z), 1, region.width - 2);
		pace();
	}
	for (const _ of $range(1, SMOOTHING_ROUNDS)) {
		for (const course of courses) {
			const { above, below } = course;
			if (course.isFixed || !above || !below) continue;
			course.x = (above.x + 2 * course.x + below.x) / 4;
			course.z = (above.z + 2 * course.z + below.z) / 4;
		}
		pace();
	}
}

function carveRivers(context: RawContext, { catchment }: OptionValues<typeof PARAMS>): void {
	const { recipe, region, seed, pace } = context;
	const { width, moisture } = region;
	fillLagoons(context);
	const drainage = drain(heightField(region), recipe.seaLevel, createFlowWeights(createRng(seed), pace), pace);
	const rain = fieldByRows(width, pace, (out, first, last) => {
		for (const at of $range(first, last, 4))
			buffer.writef32(out, at, 0.3 + (1.4 * buffer.readu8(moisture, at / 4)) / 255);
	});
	const watershed = {
		...drainage,
		flow: accumulate(drainage, rain.data, pace),
		graded: gradedLevels(context, drainage),
	};
	const courses = traceCourses(context, watershed, fillHollows(context, watershed), catchment);
	bend(context, courses);
	carveChannels(context, courses);
	raiseBanks(context);
	addRiverFeatures(context, courses);
}

export const rivers = declareStage({
	help: "Fills hollows with lakes, and carves rivers from there and from the hills to the sea.",
	params: PARAMS,
	noises: ["detail"],
	reads: ["relief", "climate"],
	writes: ["water"],
	reach: "island",
	run: carveRivers,
});
