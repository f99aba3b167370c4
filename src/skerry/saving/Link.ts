import type { Source } from "../world/edits/Edits";
import type { WorldModel } from "../world/WorldModel";
import type { LineWriter } from "./format/Lines";
import { checkEdits, mergeEdits } from "./format/MergeEdits";
import { joinSave, splitSave } from "./format/SaveText";
import { writeLines } from "./format/WriteSave";
import type { Requests } from "./Requests";
import type { Server } from "./Server";

/** Something stored that cannot be read. It is never overwritten. */
export interface Damage {
	readonly key: string;
	readonly reason: string;
}

/** What ties one world to one save in a store, as all the parts of saving share it. */
export class Link {
	isClosing = false;
	/** Once it is, what the world gains is no longer tracked. */
	isStopped = false;
	/** How many texts are being merged now. */
	merges = 0;

	/** Every key of the save starts with `prefix`. */
	constructor(
		readonly model: WorldModel,
		readonly server: Server,
		readonly requests: Requests,
		readonly prefix: string,
	) {}

	/** Merges a stored text into the world, paced. Returns why it is no save, if it is none. */
	merge(text: unknown, source: Source, storedAt = 0): string | undefined {
		const { model, server } = this;
		const pace = server.createPace(this.isClosing);
		this.merges += 1;
		const [ok, problem] = pcall(() => {
			const save = splitSave(text, pace);
			checkEdits(save, model, server.codec, pace);
			mergeEdits(save, model, server.codec, pace, { source, storedAt });
		});
		this.merges -= 1;
		return ok ? undefined : tostring(problem);
	}

	/** Writes the lines of a snapshot, paced. */
	lines(snapshot: LineWriter[]): string[] {
		return writeLines(snapshot, this.server.codec, this.server.createPace(this.isClosing));
	}

	text(lines: string[]): string {
		return joinSave(lines, this.server.createPace(this.isClosing));
	}
}
