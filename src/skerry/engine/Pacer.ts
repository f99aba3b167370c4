import { Budget, DEFAULT_BUDGET } from "../core/Budget";
import { requiredReader } from "../core/Options";
import { CANCELLED, type Work } from "../core/Pace";
import { ofType, optional, type Fields } from "../core/Readers";

/** Options of everything that yields. */
export interface PaceOptions {
	/** Milliseconds of each frame for this call alone. Without it, the call shares its world's budget. */
	frameBudget?: number;
	/** Called once a frame with the share that is done, and last with 1. */
	onProgress?: (fraction: number, step: string) => void;
	/** Asked once a frame. When it returns true, the work stops with the error "Skerry: cancelled". */
	isCancelled?: () => boolean;
}

export const FRAME_BUDGET = {
	name: "frameBudget",
	type: "number",
	min: 0.1,
	max: 5000,
	default: DEFAULT_BUDGET,
	unit: "milliseconds",
	help: "How long Skerry may work in each frame.",
} as const;

export const paceFields: Fields<PaceOptions> = {
	frameBudget: optional(requiredReader(FRAME_BUDGET)),
	onProgress: optional(ofType("function")),
	isCancelled: optional(ofType("function")),
};

export interface Pacer extends Work {
	/** Waits for the next frame, whatever is left of this one's budget. */
	readonly rest: () => void;
	readonly finish: () => void;
	/** How many frames it has waited for. */
	readonly frames: () => number;
	/** The seconds that it has worked, without those waits. */
	readonly worked: () => number;
}

/** New memory is slow to touch, and makes the garbage collector work in proportion. */
const SECONDS_A_BYTE = 5e-9;
/** A step that grows the heap by less leaves the collector little to catch up on. */
const LARGE_KILOBYTES = 32;

/** `shared` is the budget for a call without a `frameBudget`, and `isUrgent` asks for its stretch. */
export function createPacer(
	{ frameBudget, onProgress, isCancelled }: PaceOptions,
	shared = new Budget(os.clock),
	isUrgent?: () => boolean,
): Pacer {
	const budget = frameBudget !== undefined ? new Budget(os.clock, frameBudget) : shared;
	/** The time and the size of the heap when the present step of work began. */
	let stepStart = os.clock();
	let stepKilobytes = gcinfo();
	let wokeAt = stepStart;
	let deadline = stepStart + budget.take(false);
	let frames = 0;
	let worked = 0;
	let fraction = 0;
	let step = "starting";
	let isFinished = false;

	const startStep = (): void => {
		[stepStart, stepKilobytes] = [os.clock(), gcinfo()];
	};
	const rest = (): void => {
		if (!isFinished) onProgress?.(fraction, step);
		worked += os.clock() - wokeAt;
		task.wait();
		const seconds = budget.take(isUrgent?.() ?? false);
		if (isCancelled?.()) error(CANCELLED, 0);
		startStep();
		[wokeAt, deadline, frames] = [stepStart, stepStart + seconds, frames + 1];
	};
	const waitForMore = (): void => {
		budget.queue();
		rest();
	};
	// After a large allocation, Luau's collector takes a step at every later one, a kilobyte or more at a time, until it
	// has caught up. Empty buffers take those steps within the budget; else they all land on whatever allocates next.
	const letCollectorCatchUp = (kilobytes: number): void => {
		for (const _ of $range(1, kilobytes)) {
			buffer.create(0);
			if (os.clock() > deadline) waitForMore();
		}
		startStep();
	};
	return {
		rest,
		frames: () => frames,
		worked: () => worked + os.clock() - wokeAt,
		pace: (bytes = 0) => {
			const started = stepStart;
			const kilobytesBefore = stepKilobytes;
			startStep();
			// The next step is taken to be as long as the last, and waits for a new frame if it would not fit.
			const expected = math.max(stepStart - started, bytes * SECONDS_A_BYTE);
			const grown = stepKilobytes - kilobytesBefore;
			if (grown >= LARGE_KILOBYTES) letCollectorCatchUp(grown);
			if (stepStart + expected > deadline) waitForMore();
		},
		report: (done, label) => {
			[fraction, step] = [math.max(fraction, done), label];
		},
		finish: () => {
			if (!isFinished) onProgress?.(1, "done");
			isFinished = true;
		},
	};
}
