import { Command } from "commander";
import { startDesigner } from "../designer/server/Server.js";
import { parseFlags, userPath, wholeNumber } from "../toolchain/Arguments.js";
import { Failure } from "../toolchain/Failure.js";
import { inProject } from "../toolchain/Paths.js";

const USUAL_PORT = 4817;

export async function main(args: string[]): Promise<void> {
	const command = new Command("npm run design --")
		.description("Serves the designer: a page where you place guides on a map, and see the world grow.")
		.argument("[file]", "the design to open or to make (default: designs/my-map.json)")
		.option(
			"--port <number>",
			"the port on this computer; 0 takes any that is free",
			wholeNumber(0, 65_535),
			USUAL_PORT,
		);
	parseFlags(command, args);
	const file = command.args.length > 0 ? userPath(command.args[0]) : inProject("designs/my-map.json");
	if (!/\.json$/i.test(file))
		throw new Failure(
			`${file} is not a design, which ends in .json. To use an image, drop it on the designer's page.`,
		);
	const { url, close } = await startDesigner(file, command.opts().port);
	for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, close);
	console.log(`Designing ${file}. Open ${url} in your browser; Ctrl+C stops.`);
}
