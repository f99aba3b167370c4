// Checks of the times and authors that a save gives its edits.
import { LARGEST_AUTHOR } from "../../world/edits/EditLog";

/** Format 1 had no times, so its edits count as older than any other. */
export const UNDATED = 1;
/** The year 10,000 in Unix milliseconds. */
const LATEST_TIME = 2.5e14;

/** It throws if a time cannot be right. One past the latest counts as that, which leaves room for the edits that follow. */
export function checkedTime(time: number): number {
	assert(time >= UNDATED && time < 2 * LATEST_TIME && time % 1 === 0);
	return math.min(time, LATEST_TIME);
}

export function checkedAuthor(author: number): number {
	assert(math.abs(author) <= LARGEST_AUTHOR && author % 1 === 0);
	return author;
}
