// JSON as people write and save it, with the line of every value. HttpService takes no comments, and names no line.
import { plainName, show } from "../../core/Names";

export interface JsonNode {
	readonly line: number;
	/** Set for an object, in the order written, without those that are null. */
	readonly fields?: [string, JsonNode][];
	/** Set for a list. */
	readonly items?: JsonNode[];
	/** The whole of it as plain data. */
	readonly value: unknown;
}

const MOST_DEPTH = 8;
const ESCAPES: Record<string, string | undefined> = {
	'"': '"',
	"\\": "\\",
	"/": "/",
	b: "\b",
	f: "\f",
	n: "\n",
	r: "\r",
	t: "\t",
};

export function refuseLine(line: number, why: string): never {
	error(`Line ${line}: ${why}`, 0);
}

function fromUtf16(units: number[]): string {
	const isHigh = (unit?: number): boolean => unit?.idiv(1024) === 54;
	return units
		.map((unit, index) => {
			if (isHigh(unit)) return "";
			const before = units[index - 1];
			return utf8.char(isHigh(before) ? 65_536 + 1024 * (before % 1024) + (unit % 1024) : unit);
		})
		.join("");
}

/** Windows editors and PowerShell may save UTF-16, or start a file with a byte-order mark. */
function decode(saved: string): string {
	const format = { "\xff\xfe": "<I2", "\xfe\xff": ">I2" }[saved.sub(1, 2) as never] as string | undefined;
	if (format === undefined) return saved.sub(1, 3) === "\xef\xbb\xbf" ? saved.sub(4) : saved;
	const units: number[] = [];
	for (const at of $range(3, saved.size() - 1, 2)) units.push(string.unpack(format, saved, at)[0] as number);
	return fromUtf16(units);
}

/** It may have comments and trailing commas. Two keys that differ only in their case are one key twice. */
export function parseJson(saved: string): JsonNode {
	const [text] = decode(saved).gsub("\r\n?", "\n");
	if (!typeIs(utf8.len(text)[0], "number")) error("It is not UTF-8 text. Save it with that encoding.", 0);
	let at = 1;
	let line = 1;

	/** Moves past the match, if the text goes on with one. */
	function take(pattern: string): string | undefined {
		const [found] = text.match(pattern, at) as LuaTuple<[string?]>;
		if (found === undefined) return undefined;
		at += found.size();
		line += found.gsub("\n", "")[1];
		return found;
	}

	/** The next character that is no space or comment. */
	function peek(): string {
		while ((take("^%s+") ?? take("^//[^\n]*") ?? take("^/%*.-%*/")) !== undefined);
		return text.sub(at, at);
	}

	function readText(): string {
		const pieces: string[] = [];
		at += 1;
		while (true) {
			pieces.push(take('^[^"\\\n]*')!);
			if (take('^"') !== undefined) return pieces.join("");
			if (text.sub(at, at) !== "\\") refuseLine(line, "text has no closing quote.");
			const units: number[] = [];
			while (take("^\\u%x%x%x%x") !== undefined) units.push(tonumber(text.sub(at - 4, at - 1), 16)!);
			const escaped = !units.isEmpty() ? fromUtf16(units) : ESCAPES[take("^\\.")?.sub(2) ?? ""];
			pieces.push(escaped ?? refuseLine(line, "a backslash is not allowed there. Write paths with /."));
		}
	}

	function refuseNext(missing: string): never {
		const isJson = peek().match('^["{}%[%],:]?$')[0] !== undefined;
		refuseLine(
			line,
			isJson ? missing : 'this is not JSON. Names and text go in straight double quotes, like "seed".',
		);
	}

	function readEntries(closing: string, readEntry: () => void): void {
		at += 1;
		while (peek() !== closing) {
			if (peek() === "") refuseLine(line, `a ${closing} is missing.`);
			readEntry();
			const following = peek();
			if (following === ",") at += 1;
			else if (following !== closing)
				refuseLine(
					line,
					["", "}", "]"].includes(following) ? `a ${closing} is missing.` : "a comma is missing before this.",
				);
		}
		at += 1;
	}

	function readObject(depth: number): JsonNode {
		const node = { line, fields: new Array<[string, JsonNode]>(), value: new Map<string, unknown>() };
		const seen = new Set<string>();
		readEntries("}", () => {
			const key = peek() === '"' ? readText() : refuseNext("a name in double quotes is missing.");
			if (seen.has(plainName(key))) refuseLine(line, `${show(key)} is there twice; keep one.`);
			seen.add(plainName(key));
			if (peek() !== ":") refuseLine(line, "a colon is missing.");
			at += 1;
			const field = readValue(depth + 1);
			if (field.value !== undefined) node.fields.push([key, field]);
			node.value.set(key, field.value);
		});
		return node;
	}

	function readList(depth: number): JsonNode {
		const node = { line, items: new Array<JsonNode>(), value: new Array<defined>() };
		readEntries("]", () => {
			const item = readValue(depth + 1);
			node.items.push(item);
			node.value.push((item.value as defined | undefined) ?? refuseLine(line, "a list may not hold null."));
		});
		return node;
	}

	function readValue(depth: number): JsonNode {
		const first = peek();
		if (first === "{" || first === "[") {
			if (depth > MOST_DEPTH) refuseLine(line, "this is nested far deeper than a design is.");
			return first === "{" ? readObject(depth) : readList(depth);
		}
		if (first === '"') return { line, value: readText() };
		for (const word of ["true", "false", "null"])
			if (take(`^${word}%f[%W]`) !== undefined)
				return { line, value: word === "null" ? undefined : word === "true" };
		return { line, value: tonumber(take("^%-?%d[%d.eE+-]*") ?? "") ?? refuseNext("a value is missing.") };
	}

	const root = readValue(1);
	if (peek() !== "") refuseLine(line, "there is more after the design's last }.");
	return root;
}
