import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { stageLibrary } from "../toolchain/Builds.js";
import { inProject } from "../toolchain/Paths.js";

/** Writes the folder that `wally publish` is run in, and returns it. Without a scope, the package is marked as not for publishing. */
export async function stageWally(scope?: string): Promise<string> {
	const folder = inProject("build/wally");
	const { version, description, license } = JSON.parse(readFileSync(inProject("package.json"), "utf8")) as Record<
		string,
		string
	>;
	const library = await stageLibrary();
	rmSync(folder, { recursive: true, force: true });
	cpSync(library, join(folder, "src"), { recursive: true });
	for (const file of ["LICENSE", "README.md"]) cpSync(inProject(file), join(folder, file));
	const registry = "https://github.com/UpliftGames/wally-index";
	writeFileSync(
		join(folder, "wally.toml"),
		stringify({
			package: {
				name: `${scope ?? "local"}/skerry`,
				version,
				description,
				license,
				registry,
				realm: "shared",
				private: scope === undefined,
			},
			dependencies: {},
		}),
	);
	writeFileSync(join(folder, "default.project.json"), JSON.stringify({ name: "skerry", tree: { $path: "src" } }));
	return folder;
}
