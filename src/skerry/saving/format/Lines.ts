// What the modules for each kind of line have in common.
import type { Pace } from "../../core/Pace";
import type { Source } from "../../world/edits/Edits";
import type { Codec } from "./Codec";

/** Writes one line from a snapshot, or nothing if that has no edit. */
export type LineWriter = (codec: Codec, pace: Pace) => string | undefined;

/** How one save is being merged. */
export interface Merging {
	readonly format: number;
	readonly source: Source;
	/** Unix seconds, or 0 if unknown. It puts saves of format 1 in order. */
	readonly storedAt: number;
	readonly codec: Codec;
	readonly pace: Pace;
}
