import * as read from "../core/Readers";
import { intersect, isEmpty, type Area } from "../core/Rect";
import { createPacer } from "../engine/Pacer";
import { authorAt } from "../world/edits/AuthorAt";
import { EVERYWHERE } from "../world/edits/Reverts";
import { applyReverts } from "../world/edits/Rewriting";
import type { WorldModel } from "../world/WorldModel";
import { readAuthor, readPlace } from "./Arguments";
import type { World } from "./World";

/** The year 5138 in seconds. A larger number is probably milliseconds. */
const LATEST_SINCE = 1e11;

const readSince: read.Reader<number> = (value, path) => {
	const since = read.finite(value, path);
	return since >= 0 && since <= LATEST_SINCE
		? since
		: read.refuse(path, value, "a Unix time in seconds, as from os.time");
};

const readRevert = read.record({
	author: readAuthor,
	since: read.optional(readSince),
	area: read.optional(read.record<Area>({ x: read.finite, z: read.finite, radius: read.between(0, 1e6) })),
});

/** A world's methods that say whose an edit is, and take an author's away. */
export function authorMethods(model: WorldModel): Pick<World, "authorAt" | "revert"> {
	const { edits, coordinates } = model;
	return {
		authorAt(position) {
			const point = readPlace(position);
			return point && authorAt(model, point);
		},
		revert(typed) {
			const { author, since, area } = readRevert(typed, "revert");
			const cells = area ? intersect(coordinates.cellsOf(area), EVERYWHERE) : EVERYWHERE;
			if (isEmpty(cells)) return;
			// Past every edit that is known, as the author's may be dated by a clock that is ahead.
			const time = edits.nextTime(author, edits.clock.latest);
			const from = since !== undefined ? edits.clock.fromMachine(1000 * since) : 0;
			const revert = { author, since: math.max(from, 0), time, cells };
			if (revert.since <= time) applyReverts(model, [revert], "local", createPacer({}, model.budget).pace);
		},
	};
}
