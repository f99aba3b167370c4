//!native
//!optimize 2
import { allocate } from "../../../core/Buffers";
import type { Pace } from "../../../core/Pace";
import { smoothCurve, type CurvePoint } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { accumulate, createFlowWeights, drain, type Drainage } from "../../../grid/Drainage";
import { createField, extremes, fieldFrom, smoothstep, type Field } from "../../../grid/Field";
import { createRng } from "../../../noise/Rng";
import type { RawContext } from "../../shared/RawContext";
import type { Spot } from "../../shared/Spots";
import { dryZones, guidedLakes } from "./Detours";

/** A point on a stream's middle line. `x` and `z` are cells of the region. */
export interface FlowPoint extends CurvePoint {
	/** Square studs of land that drain through it. */
	readonly area: number;
}

/** Studs on a side of the blocks that water is routed over. Each stands at its lowest cell, which hides their grid. */
const BLOCK_STUDS = 14;

/** High ground counts for this much more than its area, so that brooks start in the mountains. */
const MOUNTAIN_RAIN = 2.5;

/** Studs that a hollow must be deep to take the rivers of an inland map. */
const LEAST_HOLLOW = 4;
/** Studs by which ground that must stay dry seems higher than it is. */
const MOUND_HEIGHT = 25;

export function blendFlow(from: FlowPoint, to: FlowPoint, share: number): FlowPoint {
	// The area jumps at a junction, and what joins there does not count until then.
	return { x: math.lerp(from.x, to.x, share), z: math.lerp(from.z, to.z, share), area: from.area };
}

/** The lowest height of each block, and the index of the cell that has it. */
function lowestCells({ region, pace }: RawContext, side: number): { lows: Field; cells: buffer } {
	const width = math.ceil(region.width / side);
	const cells = allocate(4 * width * width, pace);
	const lows = fieldFrom(width, pace, (column, row) => {
		let lowest = math.huge;
		for (const z of $range(row * side, math.min((row + 1) * side, region.width) - 1)) {
			for (const index of $range(
				z * region.width + column * side,
				z * region.width + math.min((column + 1) * side, region.width) - 1,
			)) {
				// In sixteenths of a stud, so that the choice does not hang on a last bit.
				const height = math.floor(16 * buffer.readf32(region.height, 4 * index)) / 16;
				if (height >= lowest) continue;
				lowest = height;
				buffer.writeu32(cells, 4 * (row * width + column), index);
			}
		}
		return lowest;
	});
	return { lows, cells };
}

/** With no sea, the lowest closed hollow takes its place. Returns that block. */
function openSink(lows: Field, seaLevel: number, weights: buffer, pace: Pace): number {
	const { data, width } = lows;
	const { filled } = drain(lows, -math.huge, weights, pace);
	let sink = 0;
	let lowest = math.huge;
	for (const z of $range(1, width - 2)) {
		for (const at of $range(4 * (z * width + 1), 4 * (z * width + width - 2), 4)) {
			const height = buffer.readf32(data, at);
			if (height < lowest && height < buffer.readf32(filled, at) - LEAST_HOLLOW) [sink, lowest] = [at, height];
		}
		pace();
	}
	buffer.writef32(data, sink, seaLevel - 1);
	return sink;
}

interface Routing {
	/** Cells on a side of a block. */
	readonly side: number;
	readonly lows: Field;
	readonly cells: buffer;
	readonly drainage: Drainage;
	/** On an inland map, the block that stands for the sea. */
	readonly sink?: number;
}

/** Finds where each block's water goes. It goes round `mounds`. */
function routeWater(context: RawContext, mounds: Spot[]): Routing | undefined {
	const { recipe, seed, pace } = context;
	const side = math.max(1, math.round(BLOCK_STUDS / recipe.cellSize));
	const { lows, cells } = lowestCells(context, side);
	if (lows.width < 3) return undefined;
	const weights = createFlowWeights(createRng(seed), pace);
	const sink = recipe.isInland ? openSink(lows, recipe.seaLevel, weights, pace) : undefined;
	for (const { x, z, radius } of mounds) {
		const blocks = radius / (side * recipe.cellSize) + 1;
		forEachInDisc(
			{ x0: 0, z0: 0, width: lows.width },
			(x + 0.5) / side - 0.5,
			(z + 0.5) / side - 0.5,
			blocks,
			(block, distance) => {
				const height = buffer.readf32(lows.data, 4 * block);
				if (height >= recipe.seaLevel)
					buffer.writef32(lows.data, 4 * block, height + MOUND_HEIGHT * (2 - distance / blocks));
			},
		);
	}
	return { side, lows, cells, sink, drainage: drain(lows, recipe.seaLevel, weights, pace) };
}

function blockAt({ side, lows }: Routing, { x, z }: CurvePoint): number {
	const within = (cells: number): number => math.clamp(math.round(cells).idiv(side), 1, lows.width - 2);
	return 4 * (within(z) * lows.width + within(x));
}

/** The way that water would take from the end of a line to the sea, without running back along the line. */
export function wayOnFrom(context: RawContext, line: CurvePoint[]): CurvePoint[] {
	const { width } = context.region;
	const behind = line
		.filter((_, index) => index < line.size() - 4)
		.map((point) => ({ ...point, radius: BLOCK_STUDS }));
	const routing = routeWater(context, [...dryZones(context.recipe, true), ...behind]);
	if (!routing) return [];
	const { receiver } = routing.drainage;
	const way: CurvePoint[] = [];
	for (
		let block = buffer.readi32(receiver, blockAt(routing, line[line.size() - 1]));
		block !== 0;
		block = buffer.readi32(receiver, block)
	) {
		const cell = buffer.readu32(routing.cells, block);
		way.push({ x: cell % width, z: cell.idiv(width) });
	}
	if (!way.isEmpty()) smoothCurve(way, 3);
	return way;
}

/**
 * The streams that drain at least `catchment` square studs, each from its source to the sea or to an earlier stream in
 * the list. The longest come first, and branches of under `shortest` studs are left out. With `followsGuides` they go
 * round sites, and one leaves each guided lake.
 */
export function traceNetwork(
	context: RawContext,
	catchment: number,
	shortest: number,
	followsGuides = false,
): FlowPoint[][] {
	const { recipe, region, pace } = context;
	const routing = routeWater(context, followsGuides ? dryZones(recipe, false) : []);
	if (!routing) return [];
	const { side, lows, cells, sink, drainage } = routing;
	const studs = side * recipe.cellSize;
	const { order, count, receiver } = drainage;
	const highest = math.max(extremes(lows, pace)[1] - recipe.seaLevel, 1);
	const rain = fieldFrom(lows.width, pace, (x, z) => {
		const height = math.max(buffer.readf32(lows.data, 4 * (z * lows.width + x)) - recipe.seaLevel, 0) / highest;
		return studs * studs * (recipe.isInland ? 1 : 1 + MOUNTAIN_RAIN * smoothstep(0.15, 0.6, height));
	});
	for (const lake of followsGuides ? guidedLakes(recipe) : [])
		buffer.writef32(rain.data, blockAt(routing, lake), catchment);
	const area = accumulate(drainage, rain.data, pace);

	const steps = createField(lows.width, pace).data;
	const isFed = allocate(lows.width * lows.width, pace);
	for (const rank of $range(0, count - 1)) {
		const block = buffer.readi32(order, 4 * rank);
		const below = buffer.readi32(receiver, block);
		buffer.writef32(steps, block, buffer.readf32(steps, below) + 1);
		if (buffer.readf32(area, block) >= catchment) buffer.writeu8(isFed, below / 4, 1);
		if (rank % 4096 === 0) pace();
	}
	const sources: number[] = [];
	for (const rank of $range(0, count - 1)) {
		const block = buffer.readi32(order, 4 * rank);
		if (buffer.readf32(area, block) >= catchment && buffer.readu8(isFed, block / 4) === 0) sources.push(block);
		if (rank % 4096 === 0) pace();
	}
	sources.sort((a, b) =>
		buffer.readf32(steps, a) === buffer.readf32(steps, b)
			? a < b
			: buffer.readf32(steps, a) > buffer.readf32(steps, b),
	);

	const traced = new Set<number>();
	const streams: FlowPoint[][] = [];
	for (const source of sources) {
		const blocks = [source];
		for (let block = source; !traced.has(block) && buffer.readi32(receiver, block) !== 0;) {
			block = buffer.readi32(receiver, block);
			blocks.push(block);
		}
		pace();
		// Inland, a stream that ran off the map's edge would end in mid-air.
		const mouth = blocks[blocks.size() - 1];
		if (blocks.size() * studs < shortest || (sink !== undefined && mouth !== sink && !traced.has(mouth))) continue;
		streams.push(
			blocks.map((block) => {
				const cell = buffer.readu32(cells, block);
				traced.add(block);
				return { x: cell % region.width, z: cell.idiv(region.width), area: buffer.readf32(area, block) };
			}),
		);
	}
	return streams;
}
