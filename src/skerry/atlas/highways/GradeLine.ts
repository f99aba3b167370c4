//!native
//!optimize 2
// The heights of a highway: the cheapest line of cuttings, embankments, viaducts and tunnels that keeps to its grade, by dynamic
// programming over whole steps of height.
import { allocate } from "../../core/Buffers";
import type { Pace } from "../../core/Pace";

/** What lies at one place along the road. Heights are studs above the sea. */
export interface Station {
	readonly ground: number;
	/** The height of the valley floors around it. */
	readonly valley: number;
	/** It runs over `floor`, which clears the water, or else in a tunnel under `roof`. */
	readonly floor: number;
	readonly roof: number;
	/** True if it needs a bridge at any height. */
	readonly isWet: boolean;
	/** The height of an earlier road that it meets here. */
	pin?: number;
}

/** Studs: the highest embankment, and the deepest cutting where there may be a tunnel. */
export const HIGHEST_FILL = 15;
export const DEEPEST_CUT = 46;
/** The least height of any road. */
export const LOWEST = 4;
/** Studs over the valleys' floors past which no line is looked for. */
const HEADROOM = 170;
const TUNNEL_COST = 150;
const BARRED = 1e6;

function costAt({ ground, floor, roof, isWet, pin }: Station, y: number, mayTunnel: boolean): number {
	const over = y - ground;
	const missed = pin !== undefined ? 2000 * math.abs(y - pin) : 0;
	if (y < floor) return missed + (mayTunnel && y <= roof ? TUNNEL_COST : BARRED);
	if (isWet || over > HIGHEST_FILL) return missed + 50 + 1.6 * math.max(over, 0);
	if (over >= 0) return missed + over * (1 + 0.12 * over);
	return missed + (mayTunnel && -over > DEEPEST_CUT ? TUNNEL_COST : -over * (1 - 0.04 * over));
}

/** The least heights that are nowhere under some, and rise by at most `rise` from one to the next. */
export function upperEnvelope(heights: number[], rise: number): number[] {
	for (const index of $range(1, heights.size() - 1))
		heights[index] = math.max(heights[index], heights[index - 1] - rise);
	for (const index of $range(heights.size() - 2, 0, -1))
		heights[index] = math.max(heights[index], heights[index + 1] - rise);
	return heights;
}

/** A height for each station. From one to the next it changes by at most `rise`. */
export function gradeLine(stations: Station[], rise: number, mayTunnel: boolean, pace: Pace): number[] {
	const moves = math.clamp(math.floor(rise / 0.7), 1, 4);
	const step = rise / moves;
	const tops = upperEnvelope(
		stations.map(({ ground, valley, floor, pin = 0 }) =>
			math.max(mayTunnel ? math.min(ground, valley + HEADROOM) : ground, floor, pin, LOWEST),
		),
		rise,
	).map((height) => math.ceil((height - LOWEST) / step) + 2 * moves + 1);
	const bottoms = upperEnvelope(
		stations.map(({ ground, pin = math.huge }) => -math.min(ground, pin)),
		rise,
	).map((depth) => math.max(math.floor((-depth - DEEPEST_CUT - 60 - LOWEST) / step), 0));
	const levels = tops.reduce((most, top) => math.max(most, top), 0) + 1;
	let costs = buffer.create(8 * levels);
	let reached = buffer.create(8 * levels);
	const choices: buffer[] = [];
	stations.forEach((station, index) => {
		const [bottom, top] = [bottoms[index], tops[index]];
		const [lowest, highest] = [bottoms[index - 1] ?? bottom, tops[index - 1] ?? top];
		// Games start at the ends of a road, so those lie on the ground if they can.
		const weight = index === 0 || index === stations.size() - 1 ? 40 : 1;
		const choice = allocate(top - bottom + 1, pace);
		for (const level of $range(bottom, top)) {
			let least = math.huge;
			for (const from of $range(math.max(level - moves, lowest), math.min(level + moves, highest))) {
				const cost =
					buffer.readf64(costs, 8 * from) + (0.8 * (from - level) * (from - level)) / (moves * moves);
				if (cost >= least) continue;
				least = cost;
				buffer.writei8(choice, level - bottom, from - level);
			}
			buffer.writef64(reached, 8 * level, least + weight * costAt(station, LOWEST + level * step, mayTunnel));
		}
		choices.push(choice);
		[costs, reached] = [reached, costs];
		pace();
	});
	const last = stations.size() - 1;
	let level = bottoms[last];
	for (const other of $range(bottoms[last], tops[last]))
		if (buffer.readf64(costs, 8 * other) < buffer.readf64(costs, 8 * level)) level = other;
	const heights = table.create(stations.size(), 0);
	for (const index of $range(last, 0, -1)) {
		heights[index] = LOWEST + level * step;
		level += buffer.readi8(choices[index], level - bottoms[index]);
	}
	return heights;
}
