import { ANSWERS, JOB, SETUP, type Job, type Setup } from "./Messages";

interface Worker {
	readonly actor: Actor;
	/** What gets its next answer. An idle worker has none. */
	onAnswer?: (ok: boolean, result: unknown) => void;
	isSetUp: boolean;
}

/** Some Actors in ServerScriptService, which each do one job at a time. */
export class Pool {
	private readonly folder = new Instance("Folder");
	private readonly workers = new Set<Worker>();

	constructor(count: number, setup: Setup, onFailure: (problem: string) => void) {
		this.folder.Name = "SkerryWorkers";
		this.folder.Archivable = false;
		for (const _ of $range(1, count)) {
			const worker = this.hire();
			// A message is lost if it is sent before the worker's Script has started.
			worker.onAnswer = () => {
				worker.onAnswer = (ok, problem) => (ok ? (worker.isSetUp = true) : onFailure(problem as string));
				worker.actor.SendMessage(SETUP, setup);
			};
		}
		this.folder.Parent = game.GetService("ServerScriptService");
	}

	/** False until a worker is set up, and once the game has destroyed them all. The jobs of those fail. */
	isWorking(): boolean {
		let isAny = false;
		for (const worker of this.workers) {
			if (worker.actor.Parent) isAny ||= worker.isSetUp;
			else if (this.workers.delete(worker) && worker.isSetUp) worker.onAnswer?.(false, undefined);
		}
		return isAny;
	}

	hasIdle(): boolean {
		return this.idle() !== undefined;
	}

	/** Needs an idle worker. `onDone` gets the result, or undefined if the job failed. */
	send(job: Job, frameBudget: number, onDone: (result: unknown) => void): void {
		const worker = this.idle()!;
		worker.onAnswer = (ok, result) => onDone(ok ? result : undefined);
		worker.actor.SendMessage(JOB, job, frameBudget);
	}

	destroy(): void {
		this.folder.Destroy();
	}

	private idle(): Worker | undefined {
		for (const worker of this.workers) if (worker.isSetUp && !worker.onAnswer) return worker;
		return undefined;
	}

	private hire(): Worker {
		const actor = new Instance("Actor");
		const answers = new Instance("BindableEvent");
		const link = new Instance("ObjectValue");
		const runner = script.Parent!.WaitForChild("Worker").Clone();
		const worker: Worker = { actor, isSetUp: false };
		[link.Name, link.Value, link.Parent] = ["Jobs", script.Parent!.WaitForChild("Jobs"), runner];
		[answers.Name, answers.Parent, runner.Parent, actor.Parent] = [ANSWERS, actor, actor, this.folder];
		answers.Event.Connect((ok: boolean, result: unknown) => {
			const { onAnswer } = worker;
			worker.onAnswer = undefined;
			onAnswer?.(ok, result);
		});
		this.workers.add(worker);
		return worker;
	}
}
