//!native
//!optimize 2
import type { Pace } from "../core/Pace";
import type { Recipe } from "../recipe/Recipe";
import type { StageDeclaration, Subject } from "./shared/Declaration";
import type { Region } from "./shared/Region";

/** Studs by which a height may miss before anyone would see it. */
const SLACK = 1;

function countClipped({ floor, ceiling }: Recipe, { width, height }: Region, pace: Pace): number {
	const lowest = floor - SLACK;
	const highest = ceiling + SLACK;
	let count = 0;
	for (const z of $range(0, width - 1)) {
		for (const at of $range(4 * z * width, 4 * (z + 1) * width - 4, 4)) {
			const value = buffer.readf32(height, at);
			if (value > highest || value < lowest) count += 1;
		}
		if (z % 8 === 0) pace();
	}
	return count;
}

/** Counts the cells of lakes and rivers that stand over a dry neighbour. */
function countHanging({ seaLevel }: Recipe, { width, height, water }: Region, pace: Pace): number {
	const neighbours = [-4, 4, -4 * width, 4 * width];
	let count = 0;
	for (const z of $range(1, width - 2)) {
		for (const at of $range(4 * (z * width + 1), 4 * (z * width + width - 2), 4)) {
			const level = buffer.readf32(water, at);
			if (level <= seaLevel + SLACK || level <= buffer.readf32(height, at)) continue;
			for (const step of neighbours) {
				const bank = buffer.readf32(height, at + step);
				if (bank < level - SLACK && buffer.readf32(water, at + step) <= bank) count += 1;
			}
		}
		if (z % 8 === 0) pace();
	}
	return count;
}

interface Fault {
	readonly count: (recipe: Recipe, region: Region, pace: Pace) => number;
	readonly describe: (recipe: Recipe) => string;
	/** A built-in stage that writes this is right by design, whatever the count. Before one of those or a user's, there can be no fault. */
	readonly trusted?: Subject;
}

const FAULTS: Fault[] = [
	{
		count: countClipped,
		describe: ({ floor, ceiling }) =>
			`put ground outside the recipe's floor (${floor}) and ceiling (${ceiling}), so it was clipped.`,
	},
	{
		count: countHanging,
		describe: () =>
			`left a lake or river higher than its bank. Change heights before the rivers are laid, or set the "water" layer too.`,
		trusted: "water",
	},
];

/** Looks at a region after each stage, so that a fault which lasts to the end can be laid to the stage that made it. */
export class FaultFinder {
	private readonly states = FAULTS.map((fault) => ({ fault, count: 0, allowed: 0, culprit: "", isPossible: false }));

	constructor(
		private readonly recipe: Recipe,
		private readonly region: Region,
		private readonly pace: Pace,
	) {}

	lookAfter(stage: string, declared?: StageDeclaration): void {
		for (const state of this.states) {
			const { trusted } = state.fault;
			const isTrusted = trusted !== undefined && declared?.writes.includes(trusted) === true;
			state.isPossible ||= !declared || trusted === undefined || isTrusted;
			if (!state.isPossible) continue;
			const count = state.fault.count(this.recipe, this.region, this.pace);
			if (isTrusted) state.allowed = count;
			else if (count > state.count) state.culprit = stage;
			state.count = count;
		}
	}

	warnings(): string[] {
		return this.states
			.filter(({ count, allowed }) => count > allowed)
			.map(({ fault, culprit }) => `The stage "${culprit}" ${fault.describe(this.recipe)}`);
	}
}
