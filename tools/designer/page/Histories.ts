// Each tab keeps its own history in the browser, and holds a lock on it for as long as it is open.
import type { Design } from "../Protocol.js";

/** The designs so far, as JSON. */
export interface History {
	steps: string[];
	at: number;
	/** What the file held when it was last read or written, and its version then. */
	saved?: string;
	version?: string;
}

/** Milliseconds for which a tab that is reloaded may still hold its lock. */
const RELOAD_MS = 500;

/** The same text for the same design, whatever the order of its keys. */
export function textOf(design: Design): string {
	return JSON.stringify(design, (_, value: unknown) =>
		typeof value === "object" && value !== null && !Array.isArray(value)
			? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)))
			: value,
	);
}

/** What of a step goes into the file. */
export function savedPartOf(step: string): string {
	return textOf({ ...(JSON.parse(step) as Design), resized: undefined });
}

export function isUnsaved({ steps, at, saved }: History): boolean {
	return saved === undefined ? steps.length > 1 : savedPartOf(steps[at]) !== savedPartOf(saved);
}

function claim(key: string, options: LockOptions): Promise<boolean> {
	return new Promise((resolve) =>
		navigator.locks
			.request(key, options, (lock) => {
				resolve(lock !== null);
				return lock && new Promise(() => {});
			})
			.catch(() => resolve(false)),
	);
}

const historyAt = (key: string): History | undefined => JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;

/** This tab's history of a file from before a reload, or else unsaved work that a closed tab has left. */
export async function openHistory(file: string): Promise<{ key: string; kept?: History }> {
	const stem = `skerry ${file}`;
	const own = sessionStorage.getItem(stem);
	if (own !== null && (await claim(own, { signal: AbortSignal.timeout(RELOAD_MS) })))
		return { key: own, kept: historyAt(own) };
	let key = `${stem}\n${crypto.randomUUID()}`;
	let kept: History | undefined;
	for (const other of Object.keys(localStorage).filter((each) => each.split("\n")[0] === stem)) {
		await navigator.locks.request(other, { ifAvailable: true }, (lock) => {
			if (lock && !isUnsaved(historyAt(other)!)) localStorage.removeItem(other);
		});
		if (!kept && historyAt(other) && (await claim(other, { ifAvailable: true })))
			[key, kept] = [other, historyAt(other)];
	}
	if (!kept) await claim(key, {});
	sessionStorage.setItem(stem, key);
	return { key, kept };
}

/** A browser has room for some megabytes, so when that runs out the oldest steps of undo are not kept. */
export function keepHistory(key: string, history: History): void {
	try {
		localStorage.setItem(key, JSON.stringify(history));
	} catch {
		localStorage.setItem(
			key,
			JSON.stringify({ ...history, steps: [history.steps[history.at]], at: 0, saved: history.saved ?? "{}" }),
		);
	}
}
