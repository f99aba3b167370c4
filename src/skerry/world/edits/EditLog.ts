//!native
//!optimize 2
// The edits that one cell or one member of a set remembers. Logs merge by union, so servers agree in any order.

export interface Edit {
	/** Unix milliseconds. */
	readonly time: number;
	readonly author: number;
	/** Undefined for a withdrawal: an undo that takes back all that its author has done here. */
	readonly value?: number;
}

/** The latest first. */
export type EditLog = readonly Edit[];

/** The author of edits that were given none. They cannot be reverted. */
export const NOBODY = 0;
/** A save holds differences of authors, doubled, and those must be exact. */
export const LARGEST_AUTHOR = 2 ** 50;
/** With the work of this many authors in a log, all but one can be reverted and the last still shows. */
export const MOST_AUTHORS = 3;
const MOST_WITHDRAWALS = 8;
/** Each author has two edits at most. */
export const LONGEST_LOG = 2 * MOST_AUTHORS + MOST_WITHDRAWALS;
export const DAY = 86_400_000;

/** An author's edit replaces their others of the same day. One of an earlier day stays, for a revert `since` then. */
export function dayOf({ time, author }: Edit): number {
	return author === NOBODY ? 0 : time.idiv(DAY);
}

/** Every server must settle a tie the same way. */
function isLater(a: Edit, b: Edit): boolean {
	if (a.time !== b.time) return a.time > b.time;
	return a.author !== b.author ? a.author > b.author : (a.value ?? -math.huge) > (b.value ?? -math.huge);
}

/** The edit that players see. */
export function shownIn(log: EditLog): Edit | undefined {
	for (const edit of log) if (edit.value !== undefined) return edit;
	return undefined;
}

/** Leaves out the edits that no revert could bring to light. */
function thinned(log: EditLog): Edit[] {
	const left: Edit[] = [];
	let authors = 0;
	let withdrawals = 0;
	for (const edit of log) {
		const later = left.filter(({ author }) => author === edit.author);
		if (!later.isEmpty()) {
			if (later.size() === 1 && later[0].value !== undefined && dayOf(edit) < dayOf(later[0])) left.push(edit);
		} else if (authors < MOST_AUTHORS) {
			if (edit.value !== undefined) authors += 1;
			else withdrawals += 1;
			if (edit.value !== undefined || withdrawals <= MOST_WITHDRAWALS) left.push(edit);
		}
	}
	return left;
}

/** A log with one more edit, or undefined if it has that edit already or has no use for it. */
export function withEdit(log: EditLog, edit: Edit): EditLog | undefined {
	if (log.isEmpty()) return [edit];
	let place = 0;
	while (place < log.size() && isLater(log[place], edit)) place += 1;
	if (place < log.size() && !isLater(edit, log[place])) return undefined;
	const longer = [...log];
	longer.insert(place, edit);
	const left = thinned(longer);
	return left.includes(edit) ? left : undefined;
}
