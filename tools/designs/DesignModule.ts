// Turns a design into the ModuleScript that the place reads from ServerStorage.Designs.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { Failure } from "../toolchain/Failure.js";
import { inProject } from "../toolchain/Paths.js";
import { whenChanged } from "../toolchain/Stamps.js";
import { readText, sizeOfFile } from "../toolchain/UserFiles.js";
import { imageFileOf, loadImageOf } from "./DesignImage.js";
import { DesignLibrary } from "./DesignLibrary.js";
import { toLuau } from "./Luau.js";

export const BUILT_DESIGNS = "build/designs";
/** Lists the images of the last build, which may lie anywhere. */
const IMAGE_LIST = "build/design-images.json";
const MOST_BYTES = 1_000_000;

export function readDesignText(file: string): string {
	if (sizeOfFile(file) > MOST_BYTES) throw new Failure(`${file} is over 1 MB, which no design is.`);
	return readText(file);
}

/** `source` is the file that the text came from, and `size` the map's, if something else decides that. */
export async function designModule(
	library: DesignLibrary,
	text: string,
	source: string,
	{ size, onImage }: { size?: unknown; onImage?: (file: string) => void } = {},
): Promise<string> {
	const { design, problem } = await library.read(text, source);
	if (problem !== undefined) throw new Failure(problem);
	const file = imageFileOf(design, source);
	if (file !== undefined) onImage?.(file);
	return `return ${toLuau({ text, image: await loadImageOf(library, design, source, size) })}\n`;
}

/** Writes a module for each design of a folder, and returns their images. A broken design's module says what is wrong, if it is chosen. */
export async function writeDesignModules(folder: string, output: string): Promise<string[]> {
	const [modules, images] = [new Map<string, string>(), new Array<string>()];
	await DesignLibrary.using(async (library) => {
		for (const name of existsSync(folder)
			? readdirSync(folder).filter((each) => /^[^.].*\.json$/i.test(each))
			: []) {
			const file = join(folder, name);
			try {
				const onImage = (image: string): number => images.push(image);
				modules.set(
					`${parse(name).name}.luau`,
					await designModule(library, readDesignText(file), file, { onImage }),
				);
			} catch (error) {
				if (!(error instanceof Failure)) throw error;
				console.error(`Warning: ${error.message} The place is built without that design.`);
				modules.set(
					`${parse(name).name}.luau`,
					`return ${toLuau({ problem: error.message.replaceAll(folder, "designs") })}\n`,
				);
			}
		}
	});
	// The folder itself stays, as Rojo may be watching it.
	mkdirSync(output, { recursive: true });
	for (const file of readdirSync(output)) if (!modules.has(file)) rmSync(join(output, file));
	for (const [file, source] of modules) {
		const path = join(output, file);
		if (!existsSync(path) || readFileSync(path, "utf8") !== source) writeFileSync(path, source);
	}
	return images;
}

export async function buildDesigns(): Promise<void> {
	const list = inProject(IMAGE_LIST);
	const images = (): string[] => (existsSync(list) ? (JSON.parse(readFileSync(list, "utf8")) as string[]) : []);
	const files = { inputs: ["designs", "out/skerry", "tools/designs"], outputs: () => [BUILT_DESIGNS, ...images()] };
	await whenChanged("designs", files, async () =>
		writeFileSync(list, JSON.stringify(await writeDesignModules(inProject("designs"), inProject(BUILT_DESIGNS)))),
	);
}
