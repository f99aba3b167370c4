import { Command, InvalidArgumentError } from "commander";
import { stageWally } from "../luau/Wally.js";
import { parseFlags } from "../toolchain/Arguments.js";
import { buildModel, buildPlace, buildPlugin, buildTestPlace } from "../toolchain/Builds.js";
import { runJob } from "../toolchain/Headless.js";
import { inProject } from "../toolchain/Paths.js";

/** The same place with its PRESET set to highlands. */
async function buildHighlands(): Promise<string> {
	const output = inProject("build/Highlands.rbxl");
	await runJob("Configure", { place: await buildPlace(), settings: [["PRESET", "highlands"]], output });
	return output;
}

/** Wally's scopes are GitHub names in lower case. */
function scopeOf(typed: string): string {
	const scope = typed.trim().toLowerCase().replace(/^@/, "");
	if (!/^[a-z\d-]{1,64}$/.test(scope)) throw new InvalidArgumentError("It must be your GitHub user or organisation.");
	return scope;
}

export async function main(args: string[]): Promise<void> {
	const command = new Command("npm run build --")
		.description("Writes the places, the model, the plugin and the Wally package into build/.")
		.option(
			"--wally-scope <name>",
			"your GitHub user or organisation, to publish the Wally package under",
			scopeOf,
		);
	const buildWally = (): Promise<string> => stageWally(command.opts().wallyScope);
	parseFlags(command, args);
	for (const build of [buildPlace, buildHighlands, buildModel, buildWally, buildPlugin, buildTestPlace])
		console.log(await build());
}
