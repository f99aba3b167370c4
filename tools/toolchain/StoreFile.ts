// The file of `npm run play -- --store`: { "dataStores": { "STORE/KEY": { "updatedMs": 0, "value": ... } } }.
import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { Failure } from "./Failure.js";
import { readText, sizeOfFile } from "./UserFiles.js";

/** By "store/key". */
export type Stored = Record<string, { json: string; updatedMs: number }>;

/** Empty if there is no file yet. Any other file is refused, as it would be overwritten. */
export function readStoreFile(file: string): Stored {
	if (!existsSync(file) || sizeOfFile(file) === 0) return {};
	const refusal = new Failure(
		`${file} is not a file that --store wrote. Name another, or delete it to start afresh.`,
	);
	let entries: [string, { value?: unknown; updatedMs?: unknown } | null][];
	try {
		entries = Object.entries(JSON.parse(readText(file)).dataStores);
	} catch {
		throw refusal;
	}
	return Object.fromEntries(
		entries.map(([key, entry]) => {
			if (typeof entry?.updatedMs !== "number" || entry.value === undefined) throw refusal;
			return [key, { json: JSON.stringify(entry.value), updatedMs: entry.updatedMs }];
		}),
	);
}

export async function writeStoreFile(file: string, stored: Stored): Promise<void> {
	const entries = Object.entries(stored)
		.sort(([a], [b]) => (a < b ? -1 : 1))
		.map(([key, { json, updatedMs }]) => [key, { updatedMs, value: JSON.parse(json) }]);
	mkdirSync(dirname(file), { recursive: true });
	await writeFileAtomic(file, `${JSON.stringify({ dataStores: Object.fromEntries(entries) }, undefined, "\t")}\n`);
}
