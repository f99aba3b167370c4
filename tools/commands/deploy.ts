import { Command } from "commander";
import { checkPlaceFile, uploadPlace, withOpenCloud, withTarget, type Target } from "../cloud/OpenCloud.js";
import { parseFlags, userPath } from "../toolchain/Arguments.js";
import { buildPlace } from "../toolchain/Builds.js";

export async function main(args: string[]): Promise<void> {
	const command = new Command("npm run deploy --")
		.description("Publishes the place through Roblox Open Cloud, with the key in ROBLOX_API_KEY.")
		.option("--file <rbxl>", "a place file to publish instead of a new build");
	const options = parseFlags(withTarget(command, "the place to replace", "ROBLOX_PLACE_ID"), args).opts<
		Target & { file?: string }
	>();

	await withOpenCloud(options, { action: "publish", permissions: "universe-places, Write," }, async (api) => {
		const file = options.file === undefined ? await buildPlace() : userPath(options.file);
		checkPlaceFile(file);
		console.log(
			`Published version ${await uploadPlace(api, options, file, "Published")} of place ${options.place}.`,
		);
	});
}
