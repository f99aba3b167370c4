import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, parse } from "node:path";
import { format } from "prettier";
import writeFileAtomic from "write-file-atomic";
import { readHeightmap } from "../../designs/DesignImage.js";
import type { DesignLibrary } from "../../designs/DesignLibrary.js";
import { readDesignText } from "../../designs/DesignModule.js";
import { IMAGE_ENDINGS } from "../../designs/ImageFile.js";
import { Failure } from "../../toolchain/Failure.js";
import { NO_FILE, type Design, type OnDisk, type Saved } from "../Protocol.js";
import { EMPTY_DESIGN, updatedText } from "./DesignText.js";

const hashOf = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex").slice(0, 8);

function versionOf(file: string): string {
	return existsSync(file) ? hashOf(readFileSync(file)) : NO_FILE;
}

export async function readFromDisk(library: DesignLibrary, file: string): Promise<OnDisk> {
	const version = versionOf(file);
	if (version === NO_FILE) return { version };
	try {
		return { version, design: (await library.read(readDesignText(file), file)).design };
	} catch (error) {
		if (!(error instanceof Failure)) throw error;
		return { version, unreadable: error.message };
	}
}

/**
 * Writes a design, whole or not at all, if the file is still of the `version` that the page knows. With `mayReplace` it is
 * written anyway, and what the file held is first copied beside it.
 */
export async function saveDesign(
	library: DesignLibrary,
	file: string,
	design: Design,
	{ version, mayReplace }: { version: string; mayReplace: boolean },
): Promise<Saved> {
	const onDisk = await readFromDisk(library, file);
	const [text, old] = onDisk.design
		? [readDesignText(file), onDisk.design]
		: [EMPTY_DESIGN, { preset: "", options: {} }];
	const updated = await format(updatedText(text, old, design), { parser: "json", useTabs: true, printWidth: 120 });
	// What cannot be read back must not replace what can.
	await library.read(updated, "The design that would be saved");

	const present = versionOf(file);
	const isChanged = present !== NO_FILE && (present !== version || present !== onDisk.version);
	if (isChanged && !mayReplace) return { conflict: onDisk };
	const backup = isChanged ? `${file}.${present}.bak` : undefined;
	if (backup !== undefined) copyFileSync(file, backup);
	mkdirSync(dirname(file), { recursive: true });
	writeFileAtomic.sync(file, updated);
	return { version: hashOf(Buffer.from(updated)), backup };
}

/** Puts a dropped image beside the design, once it is known to be a heightmap, and returns the options that use it. */
export async function saveImage(
	library: DesignLibrary,
	file: string,
	scratch: string,
	typedName: string,
	bytes: Buffer,
): Promise<{ image: string; ownSea: boolean }> {
	const ending = extname(typedName).toLowerCase();
	if (!IMAGE_ENDINGS.includes(ending)) throw new Failure(`A heightmap must end in ${IMAGE_ENDINGS.join(", ")}.`);
	// By its contents, so that it overwrites no other, and an undo still finds the last one.
	const image = `${parse(file).name}-${hashOf(bytes)}${ending}`;
	const trial = join(scratch, `dropped${ending}`);
	writeFileSync(trial, bytes);
	const { ownSea } = await readHeightmap(library, trial, "auto").catch(({ message }: Error) =>
		Promise.reject(
			new Failure(basename(typedName) + message.slice(message.indexOf(basename(trial)) + basename(trial).length)),
		),
	);
	mkdirSync(dirname(file), { recursive: true });
	await writeFileAtomic(join(dirname(file), image), bytes);
	return { image, ownSea };
}
