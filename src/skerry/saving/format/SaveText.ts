//!native
//!optimize 2
// A save's outer layer: a header with the format, length and checksum, then lines. docs/save-format.md has the format.
import { show } from "../../core/Names";
import type { Pace } from "../../core/Pace";
import { hashText } from "../../noise/Hash";

const FORMAT = 3;
/** A DataStore value holds 4,194,304 characters of JSON; the rest is room for escapes and the game's own fields. */
export const MAX_SAVE_LENGTH = 4_000_000;

export interface SaveText {
	readonly format: number;
	/** Empty for a part of a world that `persist` stored. */
	readonly recipeLine: string;
	readonly editLines: string[];
}

export function refuseSave(reason: string): never {
	error(`The save cannot be loaded: ${reason}.`, 0);
}

function checksum(lines: string[], pace: Pace): string {
	let sum = 0;
	for (const line of lines) {
		for (const start of $range(1, line.size(), 16_384)) {
			sum = hashText(sum, line.sub(start, start + 16_383));
			pace();
		}
	}
	return "%08x".format(sum);
}

export function joinSave(lines: string[], pace: Pace): string {
	const length = lines.reduce((sum, line) => sum + line.size() + 1, 0);
	if (length > MAX_SAVE_LENGTH - 64)
		error(
			`The save would be ${length} characters long; it may be ${MAX_SAVE_LENGTH}. Use the shard option to split it.`,
			0,
		);
	const header = `skerry ${FORMAT} ${length} ${checksum(lines, pace)}`;
	pace(length);
	return [header, ...lines].join("\n");
}

/** Checks that a save is whole, and splits it into its lines. */
export function splitSave(typed: unknown, pace: Pace): SaveText {
	if (!typeIs(typed, "string")) refuseSave(`it is ${show(typed)}, not text`);
	if (typed.size() > MAX_SAVE_LENGTH)
		refuseSave(`it is ${typed.size()} characters long, and the limit is ${MAX_SAVE_LENGTH}`);
	const [version] = typed.match("^%s*skerry (%d+) ");
	if (version === undefined) refuseSave("it does not start as a Skerry save does");
	if (tonumber(version)! > FORMAT)
		refuseSave(`it has format ${version}, from a newer Skerry than this, which reads up to ${FORMAT}`);

	// Editors and clipboards add blank lines and carriage returns.
	const lines: string[] = [];
	for (const [line] of typed.gmatch("%S[^\n]*%S")) {
		lines.push(line as string);
		pace();
	}
	const [length, sum] = lines.shift()!.match("^skerry %d+ (%d+) (%x%x%x%x%x%x%x%x)$") as LuaTuple<[string?, string?]>;
	const found = lines.reduce((total, line) => total + line.size() + 1, 0);
	if (length === undefined || found < tonumber(length)!) refuseSave("it is cut off");
	if (checksum(lines, pace) !== sum) refuseSave("its checksum does not match, so it has been altered");

	const recipeLine = lines[0]?.sub(1, 7) === "recipe " ? lines.shift()! : "";
	return { format: tonumber(version)!, recipeLine, editLines: lines };
}
