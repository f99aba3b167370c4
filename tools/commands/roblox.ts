import { Command } from "commander";
import { createTaskRunner, type TaskResult } from "../cloud/LuauTasks.js";
import { checkPlaceFile, uploadPlace, withOpenCloud, withTarget, type Target } from "../cloud/OpenCloud.js";
import { parseFlags, wholeNumber } from "../toolchain/Arguments.js";
import { buildTestPlace } from "../toolchain/Builds.js";
import { Failure } from "../toolchain/Failure.js";
import { filesEndingIn, instancePath } from "../toolchain/Suites.js";
import { verdict, type Tally } from "../toolchain/Verdict.js";

/** Few enough to finish well within a task's five minutes. A batch that does not is run again, one spec at a time. */
const SPECS_A_TASK = 4;
const NEEDS = {
	action: "run the specs",
	permissions: "universe-places, Write, and universe.place.luau-execution-session, Read and Write,",
};

/** Luau that returns what each spec gave, as JSON. */
function scriptFor(paths: string[]): string {
	const names = paths.map((path) => JSON.stringify(instancePath(path))).join(", ");
	return `return require(game:GetService("ServerScriptService").testing.Specs).runNamed({ ${names} })`;
}

async function runBatch(runTask: (script: string) => Promise<TaskResult>, paths: string[]): Promise<Tally[]> {
	const result = await runTask(scriptFor(paths));
	if (result.problem !== undefined && paths.length > 1) {
		const tallies: Tally[] = [];
		for (const path of paths) tallies.push(...(await runBatch(runTask, [path])));
		return tallies;
	}
	for (const line of result.logs) console.log(`  ${line}`);
	const specs: { passed: number; problems: string[] }[] =
		result.problem === undefined ? JSON.parse(result.value as string) : [{ passed: 0, problems: [result.problem] }];
	return specs.map((spec, index) => {
		// An empty Luau table may arrive as either kind of JSON.
		const [passed, problems] = [spec.passed, Object.values(spec.problems)];
		console.log(`${problems.length > 0 ? "FAILED" : "ok"} ${paths[index]}: ${passed} passed`);
		for (const problem of problems) console.log(problem);
		return { passed, failed: problems.length };
	});
}

export async function main(args: string[]): Promise<void> {
	const command = new Command("npm run test:roblox --")
		.description(
			"Runs the specs on Roblox's servers through Open Cloud, with the key in ROBLOX_API_KEY. It never publishes.",
		)
		.argument("[filters...]", "run only the specs that have one of these in their paths")
		.option("--poll-ms <ms>", "the time between asking after a task", wholeNumber(1, 60_000), 2000);
	parseFlags(
		withTarget(command, "a spare place, which gets the test place as a saved version", "ROBLOX_TEST_PLACE_ID"),
		args,
	);
	const options = command.opts<Target & { pollMs: number }>();
	const paths = filesEndingIn("src", ".spec.ts").filter(
		(path) => command.args.length === 0 || command.args.some((filter) => path.includes(filter)),
	);
	if (paths.length === 0) throw new Failure(`No spec has ${command.args.join(" or ")} in its path.`);

	await withOpenCloud(options, NEEDS, async (api) => {
		const file = await buildTestPlace();
		checkPlaceFile(file);
		const version = await uploadPlace(api, options, file, "Saved");
		console.log(`Saved the test place as version ${version} of place ${options.place}, without publishing it.`);
		const runTask = createTaskRunner(api, options, version, options.pollMs);
		const tallies: Tally[] = [];
		for (let first = 0; first < paths.length; first += SPECS_A_TASK)
			tallies.push(...(await runBatch(runTask, paths.slice(first, first + SPECS_A_TASK))));
		const { line, exitCode } = verdict(tallies);
		console.log(line);
		process.exitCode = exitCode;
	});
}
