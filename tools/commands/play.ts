import { basename } from "node:path";
import { Command } from "commander";
import { addSetting, parseFlags, userPath, wholeNumber, type Setting } from "../toolchain/Arguments.js";
import { buildPlace } from "../toolchain/Builds.js";
import { Failure } from "../toolchain/Failure.js";
import { runJob } from "../toolchain/Headless.js";
import { readStoreFile, writeStoreFile, type Stored } from "../toolchain/StoreFile.js";
import { readText, sizeOfFile } from "../toolchain/UserFiles.js";

interface Options {
	alone?: boolean;
	seconds?: number;
	players: number;
	store?: string;
	set?: Setting[];
}

function readScript(file: string): string {
	sizeOfFile(file);
	if (/\.tsx?$/i.test(file))
		throw new Failure(`${file} is TypeScript; play runs Luau. Put it in src/server instead.`);
	return readText(file);
}

export async function main(args: string[]): Promise<void> {
	const command = new Command("npm run play --")
		.description("Runs a server Script of yours in the place, with data stores and players, and prints its Output.")
		.argument("<file>", "the Script, in Luau; a LocalScript if it ends in .client.luau")
		.option("--alone", "turn GenTerrain off, for a script that builds its own world")
		.option(
			"--seconds <count>",
			"game time to run for (default: until 5 after the script ends)",
			wholeNumber(1, 86_400),
		)
		.option("--players <count>", "how many players join", wholeNumber(0, 100), 1)
		.option("--store <file>", "a JSON file that holds the data stores from one run to the next")
		.option("--set <NAME=VALUE>", "a value of Settings or of the preset's folder; may be repeated", addSetting);
	parseFlags(command, args);
	const { alone = false, seconds, players, store, set = [] } = command.opts<Options>();
	const file = userPath(command.args[0]);
	const source = readScript(file);
	const name = basename(file).replace(/(\.server|\.client)?\.luau?$/i, "");

	const isLocal = /\.client\.luau?$/i.test(file);
	const storeFile = store !== undefined ? userPath(store) : undefined;
	const stored = storeFile !== undefined ? readStoreFile(storeFile) : {};

	const input = {
		place: await buildPlace(),
		name,
		source,
		settings: set,
		isAlone: alone,
		isLocal,
		seconds,
		players,
		stored,
	};
	const result = await runJob<{ hasEnded: boolean; problem?: string; stored: Stored }>("Play", input);
	// What a server stored before it crashed stays stored.
	if (storeFile !== undefined) await writeStoreFile(storeFile, result.stored);
	if (result.problem !== undefined) throw new Failure(result.problem);
	if (!result.hasEnded) console.error(`The script "${name}" was still running when the server closed.`);
}
