/** The plumbing that a save needs from the engine. Each decoder throws if its input is damaged. */
export interface Codec {
	readonly toJson: (value: unknown) => string;
	readonly fromJson: (json: string) => unknown;
	/** Zstandard. */
	readonly compress: (bytes: buffer) => buffer;
	/** It throws, without unpacking, if the result would be longer than `mostBytes`. */
	readonly decompress: (packed: buffer, mostBytes: number) => buffer;
	readonly toBase64: (bytes: buffer) => string;
	readonly fromBase64: (text: string) => buffer;
}
