import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import pLimit from "p-limit";
import { Failure } from "./Failure.js";
import { stopLune, type JobListener } from "./Headless.js";

type Message =
	| { kind: "progress"; fraction: number; label: string }
	| { kind: "failure"; text: string }
	| { kind: "result"; value: unknown }
	| { kind: "running" | "idle" };

interface Lune {
	readonly pid?: number;
	readonly send: (request: object) => void;
	readonly lines: AsyncIterator<string>;
	readonly kill: () => Promise<void>;
}

/** A Lune that stays running with the library loaded. It takes one request at a time, and is started again if it dies. */
export class Worker {
	private lune?: Lune;
	private isStopped = false;
	private readonly inTurn = pLimit(1);

	/** `job` is a module of tools/headless/jobs that answers requests. */
	constructor(
		private readonly command: [string, string[]],
		private readonly job: string,
		private readonly input: { place: string; scratch: string },
	) {
		this.lune = this.start();
	}

	get pid(): number | undefined {
		return this.lune?.pid;
	}

	/** Both functions run in the request's turn, so they may use the scratch folder. Undefined if it was cancelled. */
	ask<Result, Answer>(
		prepare: () => object,
		read: (result: Result) => Answer,
		signal = new AbortController().signal,
		listener: JobListener = {},
	): Promise<Answer | undefined> {
		return this.inTurn(async () => {
			if (signal.aborted || this.isStopped) return undefined;
			const flag = join(this.input.scratch, "cancel");
			const cancel = (): void => (this.isStopped ? undefined : writeFileSync(flag, ""));
			rmSync(flag, { force: true });
			signal.addEventListener("abort", cancel);
			try {
				const request = prepare();
				// A Lune that dies is tried once more, as the request may not have been the cause.
				const message = (await this.exchange(request, listener)) ?? (await this.exchange(request, listener));
				if (signal.aborted || this.isStopped) return undefined;
				if (message?.kind === "result") return read(message.value as Result);
				throw new Failure(
					message?.kind === "failure"
						? message.text
						: "Lune stopped twice while it worked on this. It may be too large for this computer's memory.",
				);
			} finally {
				signal.removeEventListener("abort", cancel);
			}
		});
	}

	/** It settles once Lune has ended, and so writes nothing more to the scratch folder. */
	async stop(): Promise<void> {
		this.isStopped = true;
		await this.lune?.kill();
	}

	private start(): Lune {
		const child = execa(...this.command, { reject: false, buffer: false, stderr: "inherit" });
		const send = (request: object): void => void child.stdin.write(`${JSON.stringify(request)}\n`);
		send({ job: this.job, input: this.input });
		return {
			pid: child.pid,
			send,
			lines: child[Symbol.asyncIterator]() as AsyncIterator<string>,
			kill: async () => {
				if (child.exitCode !== null || child.signalCode !== null) return;
				stopLune(child);
				await once(child, "exit");
			},
		};
	}

	/** Undefined if Lune has died. */
	private async exchange(request: object, listener: JobListener): Promise<Message | undefined> {
		if (this.isStopped) return undefined;
		const lune = (this.lune ??= this.start());
		lune.send(request);
		for (let next = await lune.lines.next(); !next.done; next = await lune.lines.next()) {
			const message = JSON.parse(next.value) as Message;
			if (message.kind === "progress") listener.onProgress?.(message.fraction, message.label);
			if (message.kind === "result" || message.kind === "failure") return message;
		}
		this.lune = undefined;
		if (!this.isStopped) listener.onOutput?.("Lune stopped, and is being started again.");
		return undefined;
	}
}
