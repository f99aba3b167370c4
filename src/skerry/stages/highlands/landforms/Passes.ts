//!native
//!optimize 2
import { allocate } from "../../../core/Buffers";
import type { OptionValues } from "../../../core/Options";
import { lengthOf, randomDirection } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { smoothstep } from "../../../grid/Field";
import { forEachPatch, neighbourSteps } from "../../../grid/Patches";
import { mix } from "../../../noise/Hash";
import { createRng, type Rng } from "../../../noise/Rng";
import { declareStage } from "../../shared/Declaration";
import { NO_WATER } from "../../shared/LayerList";
import type { RawContext } from "../../shared/RawContext";
import { distanceToWater } from "../../shared/Waters";

const PARAMS = [
	{
		name: "leastArea",
		type: "number",
		min: 0,
		max: 100_000_000,
		unit: "square studs",
		help: "A smaller piece of land gets no ramp.",
	},
] as const;

/** Rise over run of the steepest ground that counts as walkable. */
const WALKABLE = 0.72;
/** Rise over run of the steepest ramp. */
const RAMP_GRADIENT = 0.56;
/** Studs from a ramp's middle to the edge of its floor. */
const FLOOR_STUDS = 12;
/** Studs from its middle to the end of its cutting or bank. */
const BLEND_STUDS = 22;
const [SHORTEST, LONGEST] = [25, 210];
/** A ramp that would move the ground by more than this many studs anywhere is not made. */
const MOST_EARTHWORK = 32;
/** Ramps tried for a piece: these, and one more for each of its cells, up to the most. */
const [LEAST_TRIES, MOST_TRIES] = [200, 2500];

/** The pieces are found again for each round, because a ramp's banks can cut a narrow ledge in two. */
const ROUNDS = 4;

/** Studs of falling water that a player can get up. */
const HIGHEST_STEP = 5;

interface Ramp {
	readonly from: number;
	readonly to: number;
	readonly cost: number;
}

/** Numbers each piece of walkable land from 1, in `pieces`. Rivers can be swum, so they join their banks, but not past a fall. */
function labelPieces({ recipe, region, pace }: RawContext, pieces: buffer): number[][] {
	const { width, height, water } = region;
	const sides = neighbourSteps(width).filter((_, way) => way < 4);
	const { seaLevel, cellSize } = recipe;
	const row = 4 * width;
	const isOpen = allocate(width * width, pace);
	for (const z of $range(1, width - 2)) {
		for (const x of $range(1, width - 2)) {
			const at = 4 * (z * width + x);
			const level = buffer.readf32(water, at);
			if (level === NO_WATER && buffer.readf32(height, at) < seaLevel) continue;
			const alongX = buffer.readf32(height, at + 4) - buffer.readf32(height, at - 4);
			const alongZ = buffer.readf32(height, at + row) - buffer.readf32(height, at - row);
			const isLand = math.sqrt(alongX * alongX + alongZ * alongZ) / (2 * cellSize) < WALKABLE;
			const isCalm =
				level > NO_WATER &&
				math.max(
					buffer.readf32(water, at - 4),
					buffer.readf32(water, at + 4),
					buffer.readf32(water, at - row),
					buffer.readf32(water, at + row),
				) <
					level + HIGHEST_STEP;
			if (level > NO_WATER ? isCalm : isLand) buffer.writeu8(isOpen, at / 4, 1);
		}
		pace();
	}
	const lists: number[][] = [];
	forEachPatch(
		isOpen,
		width,
		0,
		pace,
		(cells) => {
			const number = lists.push(cells);
			for (const cell of cells) buffer.writeu32(pieces, 4 * cell, number);
		},
		sides,
	);
	return lists;
}

function gradeRamp({ recipe, region }: RawContext, { from, to }: Ramp, nearWater: buffer): void {
	const { width, height } = region;
	const [x0, z0] = [from % width, from.idiv(width)];
	const [dx, dz] = [(to % width) - x0, to.idiv(width) - z0];
	const low = buffer.readf32(height, 4 * from);
	const high = buffer.readf32(height, 4 * to);
	const floor = math.max(FLOOR_STUDS, 2.4 * recipe.cellSize);
	const blend = floor + BLEND_STUDS - FLOOR_STUDS;
	forEachInDisc(region, x0 + dx / 2, z0 + dz / 2, lengthOf(dx, dz) / 2 + blend / recipe.cellSize, (cell) => {
		if (buffer.readf32(nearWater, 4 * cell) <= 1.5) return;
		const [x, z] = [(cell % width) - x0, cell.idiv(width) - z0];
		const along = math.clamp((x * dx + z * dz) / (dx * dx + dz * dz), 0, 1);
		const share = smoothstep(blend, floor, lengthOf(x - along * dx, z - along * dz) * recipe.cellSize);
		buffer.writef32(
			height,
			4 * cell,
			math.lerp(buffer.readf32(height, 4 * cell), math.lerp(low, high, along), share),
		);
	});
}

/** Makes a ramp from each large piece to another. Returns false if there was none to make. */
function joinPieces(context: RawContext, leastArea: number, nearWater: buffer, seed: number): boolean {
	const { recipe, region, pace } = context;
	const { width, height } = region;
	const { cellSize } = recipe;
	const pieces = allocate(4 * width * width, pace);
	const lists = labelPieces(context, pieces);
	/** Union-find: for each piece, one that it has been joined to. */
	const joined = lists.map((_, index) => index);
	const groupOf = (piece: number): number => (joined[piece] === piece ? piece : groupOf(joined[piece]));
	const isLarge = (piece: number): boolean => lists[piece].size() * cellSize * cellSize >= leastArea;

	function tryRamp(piece: number, from: number, rng: Rng): Ramp | undefined {
		const [alongX, alongZ] = randomDirection(rng);
		const studs = rng(SHORTEST, LONGEST);
		const [x0, z0] = [from % width, from.idiv(width)];
		const [x1, z1] = [math.round(x0 + (alongX * studs) / cellSize), math.round(z0 + (alongZ * studs) / cellSize)];
		if (math.min(x1, z1) < 1 || math.max(x1, z1) > width - 2) return undefined;
		const to = z1 * width + x1;
		const other = buffer.readu32(pieces, 4 * to) - 1;
		if (other < 0 || !isLarge(other) || groupOf(other) === groupOf(piece)) return undefined;
		const low = buffer.readf32(height, 4 * from);
		const high = buffer.readf32(height, 4 * to);
		const cells = lengthOf(x1 - x0, z1 - z0);
		if (math.abs(high - low) > RAMP_GRADIENT * cells * cellSize) return undefined;
		let cost = 0;
		for (const share of $range(0, 1, 1 / math.ceil(cells))) {
			const at = 4 * (math.round(math.lerp(z0, z1, share)) * width + math.round(math.lerp(x0, x1, share)));
			const moved = math.abs(buffer.readf32(height, at) - math.lerp(low, high, share));
			if (moved > MOST_EARTHWORK || buffer.readf32(nearWater, at) < 3) return undefined;
			cost += 1 + moved;
		}
		return { from, to, cost };
	}

	const bySize = joined
		.filter(isLarge)
		.sort((a, b) => (lists[a].size() === lists[b].size() ? a < b : lists[a].size() > lists[b].size()));
	let hasJoined = false;
	for (const piece of bySize) {
		if (groupOf(piece) === groupOf(bySize[0])) continue;
		let best: Ramp | undefined;
		// Each cell draws its own ramps, so that a cell more or less on another platform does not change all the others.
		const each = math.min(LEAST_TRIES + lists[piece].size(), MOST_TRIES) / lists[piece].size();
		lists[piece].forEach((from, index) => {
			const rng = createRng(mix(seed, from));
			for (const _ of $range(1, each + rng())) {
				const ramp = tryRamp(piece, from, rng);
				if (ramp && ramp.cost < (best?.cost ?? math.huge)) best = ramp;
			}
			if (index % 16 === 0) pace();
		});
		if (!best) continue;
		gradeRamp(context, best, nearWater);
		joined[groupOf(piece)] = groupOf(buffer.readu32(pieces, 4 * best.to) - 1);
		hasJoined = true;
	}
	return hasJoined;
}

/**
 * Joins each large piece of walkable land that cliffs cut off to a larger one, by a straight ramp. Of many random ramps
 * it takes the one that moves the least earth, which usually runs along the face of a scarp. Water is left as it is.
 */
function gradePasses(context: RawContext, { leastArea }: OptionValues<typeof PARAMS>): void {
	const { seed } = context;
	const nearWater = distanceToWater(context).data;
	for (const round of $range(1, ROUNDS)) if (!joinPieces(context, leastArea, nearWater, mix(seed, round))) return;
}

export const passes = declareStage({
	help: "Grades a ramp up to each ledge or plateau that cliffs cut off. It leaves water alone.",
	params: PARAMS,
	noises: [],
	reads: ["relief", "water"],
	writes: ["ramps"],
	reach: "map",
	run: gradePasses,
});
