// The plugin does one thing at a time, as Studio gives it one recording at a time.
import { source } from "@rbxts/vide";
import type { PaceOptions } from "../skerry";
import { CANCELLED, createPace, JOB_BUDGET, type Pace } from "./Pace";

/** What a piece of work is given. */
export interface Job {
	readonly pace: Pace;
	readonly report: (step: string, fraction: number) => void;
	/** The library's options for a step of this job. */
	readonly pacing: (step: string) => PaceOptions;
	/** Yields until the builder answers, and returns whether they said yes. It throws if they cancel. */
	readonly ask: (text: string, yes: string, no?: string) => boolean;
	readonly isCancelled: () => boolean;
	readonly expectWanted: () => void;
}

export interface Notice {
	readonly text: string;
	readonly isError?: boolean;
}

export class Jobs {
	/** Set while a job runs. */
	readonly progress = source<{ step: string; fraction: number }>();
	readonly question = source<{ text: string; yes: string; no?: string }>();
	/** How the last job ended. */
	readonly notice = source<Notice>();
	private isCancelled = false;
	private isAgreed = false;

	/** `afterEach` is told whether the job came to its end. */
	constructor(private readonly afterEach: (ok: boolean) => void) {}

	isBusy(): boolean {
		return this.progress() !== undefined;
	}

	cancel(): void {
		this.isCancelled = true;
		this.question(undefined);
	}

	answer(isAgreed: boolean): void {
		this.isAgreed = isAgreed;
		this.question(undefined);
	}

	/** Runs `work`, and shows what it returns or throws. It returns the error, if any. Yields for as long as `work` does. */
	run(step: string, work: (job: Job) => string | void): string | undefined {
		if (this.isBusy()) return "Wait until Skerry has finished, or press Cancel.";
		this.isCancelled = false;
		this.notice(undefined);
		this.progress({ step, fraction: 0 });
		const [ok, result] = pcall(work, this.createJob());
		const text =
			result === CANCELLED
				? "Cancelled. The place is as it was."
				: result !== undefined
					? tostring(result)
					: undefined;
		this.afterEach(ok);
		this.progress(undefined);
		if (text !== undefined) this.notice({ text, isError: !ok && result !== CANCELLED });
		return ok ? undefined : text;
	}

	private createJob(): Job {
		const isCancelled = (): boolean => this.isCancelled;
		const expectWanted = (): void => (this.isCancelled ? error(CANCELLED, 0) : undefined);
		const report: Job["report"] = (step, fraction) => this.isBusy() && this.progress({ step, fraction });
		return {
			pace: createPace(JOB_BUDGET, isCancelled),
			report,
			expectWanted,
			isCancelled,
			pacing: (step) => ({
				frameBudget: JOB_BUDGET,
				isCancelled,
				onProgress: (fraction) => report(step, fraction),
			}),
			ask: (text, yes, no) => {
				expectWanted();
				this.question({ text, yes, no });
				while (this.question()) task.wait();
				expectWanted();
				return this.isAgreed;
			},
		};
	}
}
