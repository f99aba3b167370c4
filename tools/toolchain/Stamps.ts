import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inProject } from "./Paths.js";

/** A file, or all the files in a folder. */
export function filesUnder(path: string): string[] {
	if (!existsSync(path)) return [];
	if (!statSync(path).isDirectory()) return [path];
	return readdirSync(path)
		.sort()
		.flatMap((name) => filesUnder(join(path, name)));
}

function digest(paths: string[]): string {
	const hash = createHash("sha256");
	for (const file of paths.flatMap((path) => filesUnder(inProject(path)))) {
		hash.update(file).update(readFileSync(file));
	}
	return hash.digest("hex");
}

/** Runs `make` unless `inputs` and `outputs` are both as they were after its last success. */
export async function whenChanged(
	name: string,
	files: { inputs: string[]; outputs: () => string[] },
	make: () => Promise<void>,
): Promise<void> {
	const stamp = inProject("build/stamps", name);
	const inputs = digest([...files.inputs, "package-lock.json", "tools/toolchain"]);
	if (existsSync(stamp) && readFileSync(stamp, "utf8") === inputs + digest(files.outputs())) return;

	mkdirSync(inProject("build/stamps"), { recursive: true });
	rmSync(stamp, { force: true });
	await make();
	writeFileSync(stamp, inputs + digest(files.outputs()));
}
