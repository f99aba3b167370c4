import { execa } from "execa";
import treeKill from "tree-kill";
import { binary } from "./Binaries.js";
import { buildHeadless, SCRIPT_API } from "./Builds.js";
import { Failure } from "./Failure.js";
import { inProject } from "./Paths.js";

/** A running engine reports in every half second, so this much silence is a script that never yields. */
const SCRIPT_TIMEOUT_MS = 30_000;

export interface JobListener {
	onOutput?: (text: string) => void;
	onProgress?: (fraction: number, label: string) => void;
}

type Message =
	| { kind: "output"; text: string }
	| { kind: "progress"; fraction: number; label: string }
	| { kind: "running" | "idle" }
	| { kind: "failure"; text: string }
	| { kind: "result"; value: unknown };

/** The program and arguments that start the headless engine, which then reads its job from one line of input. */
export async function luneCommand(): Promise<[string, string[]]> {
	return [await binary("lune"), ["run", inProject("tools/boot.luau"), await buildHeadless(), SCRIPT_API]];
}

/** Rokit's and Aftman's `lune` is a wrapper, whose child would run on. */
export function stopLune({ pid }: { pid?: number }): void {
	if (pid !== undefined) treeKill(pid, "SIGKILL");
}

/** Runs one module of tools/headless/jobs under Lune and returns its result. */
export async function runJob<T>(job: string, input: object, listener: JobListener = {}): Promise<T> {
	const lune = execa(...(await luneCommand()), {
		input: `${JSON.stringify({ job, input })}\n`,
		reject: false,
		buffer: { stdout: false },
	});
	let result: { value: unknown } | undefined;
	let failure: string | undefined;
	let watchdog: NodeJS.Timeout | undefined;

	for await (const line of lune) {
		const message = JSON.parse(line) as Message;
		if (message.kind === "output") (listener.onOutput ?? console.log)(message.text);
		else if (message.kind === "progress") listener.onProgress?.(message.fraction, message.label);
		else if (message.kind === "failure") failure = message.text;
		else if (message.kind === "result") result = message;
		else clearTimeout(watchdog);

		if (message.kind === "running") {
			watchdog = setTimeout(() => {
				failure = "Script timeout: exhausted allowed execution time";
				stopLune(lune);
			}, SCRIPT_TIMEOUT_MS);
		}
	}
	clearTimeout(watchdog);
	const { stderr } = await lune;
	if (!result) throw new Failure(failure ?? `Lune stopped without a result.\n${stderr}`);
	return result.value as T;
}
