import { fromBase64, toBase64 } from "../base/Base64";
import { expectKind, kindOf } from "../base/Kinds";
import type { ClassModel } from "../core/ClassModel";

/** A copy with its buffers as Roblox writes them. It throws on whatever Roblox would refuse, drop or change. */
function toPlain(value: unknown): unknown {
	if (typeIs(value, "buffer")) return { t: "buffer", base64: buffer.tostring(toBase64(value)) };
	if (typeIs(value, "string")) {
		if (!typeIs(utf8.len(value)[0], "number")) error("Can't convert to JSON: invalid UTF-8", 0);
	} else if (typeIs(value, "number")) {
		if (!math.isfinite(value)) error(`Can't convert ${value} to JSON`, 0);
	} else if (kindOf(value) === "table") {
		const keyKind = (value as unknown[]).size() > 0 ? "number" : "string";
		const copy = new Map<unknown, unknown>();
		for (const [key, item] of value as Map<unknown, unknown>) {
			if (typeOf(key) !== keyKind) error("Can't convert a mixed table to JSON", 0);
			copy.set(key, toPlain(item));
		}
		return copy;
	} else if (!typeIs(value, "boolean")) error(`Can't convert ${kindOf(value)} to JSON`, 0);
	return value;
}

function withBuffers(value: unknown): unknown {
	if (!typeIs(value, "table")) return value;
	const { t, base64 } = value as { t?: unknown; base64?: unknown };
	if (t === "buffer" && typeIs(base64, "string")) return fromBase64(buffer.fromstring(base64));
	for (const [key, item] of value as Map<unknown, unknown>)
		(value as Map<unknown, unknown>).set(key, withBuffers(item));
	return value;
}

export function toJson(value: unknown): string {
	return lune.serde.encode("json", toPlain(value));
}

export function fromJson(text: string): unknown {
	const [ok, value] = pcall(lune.serde.decode, "json", text);
	return ok ? withBuffers(value) : error("Can't parse JSON", 0);
}

export function createGuid(): string {
	return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".gsub("x", () => "%X".format(math.random(0, 15)))[0];
}

export const HttpService: ClassModel = {
	methods: {
		JSONEncode: (_, value: unknown) => toJson(value),
		JSONDecode: (_, text: string) => fromJson(expectKind(text, "string", "JSONDecode")),
		GenerateGUID: (_, hasBraces = true) => (hasBraces ? `{${createGuid()}}` : createGuid()),
	},
};
