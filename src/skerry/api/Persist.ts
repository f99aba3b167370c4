import { withColonCheck } from "../core/Methods";
import * as read from "../core/Readers";
import { createServer, hashedKey, onClose, openStore } from "../engine/DataStores";
import { notify, SURROUNDINGS } from "../engine/Services";
import { notSaving } from "../saving/Notices";
import { Persistence } from "../saving/Persistence";
import { expectDot, modelOf } from "./Arguments";
import type { World } from "./World";

export interface PersistOptions {
	/** The name of a DataStore. */
	store: string;
	/** The name of this world's save in it. A save that `saveWorld` made and that lies under this very key is taken in. */
	key: string | number;
	/** More keys of that store whose saves are taken in. None of them is ever written. */
	earlierKeys?: string[];
}

export interface Saving {
	/** What players should be told, such as that the DataStore is failing. Undefined if all is well. */
	notice(): string | undefined;
	/** Calls `listener` whenever the notice changes, and now if there is one. Returns the function that disconnects it. */
	onNotice(listener: (notice: string | undefined) => void): () => void;
	/** Why a new edit could not be saved now. Ask before you let a player make one. */
	refusal(): string | undefined;
	/** Stores every edit so far. False if that had not worked after 28 seconds; it then goes on trying. Yields. */
	flush(): boolean;
	/** Flushes, and lets go of the world. Yields. */
	stop(): boolean;
}

/** A key has 50 characters, and a save's keys add up to 20 to its name. */
const LONGEST_KEY = 50;
const LONGEST_PREFIX = 30;
const STOPPED = "This world is no longer being saved.";

const readName: read.Reader<string> = (value, path) => {
	const name = read.text(typeIs(value, "number") ? tostring(read.finite(value, path)) : value, path);
	return name.size() <= LONGEST_KEY ? name : read.refuse(path, value, `text of 1 to ${LONGEST_KEY} bytes`);
};
const readOptions = read.record({
	store: readName,
	key: readName,
	earlierKeys: read.withDefault(read.list(readName, 32), []),
});

/** A name with a slash could share its keys with another's. */
function prefixOf(key: string): string {
	const isPlain = key.size() <= LONGEST_PREFIX && key.find("/", 1, true)[0] === undefined;
	return `${isPlain ? key : hashedKey(key, LONGEST_PREFIX)}/`;
}

function withoutStore(notice: string): Saving {
	SURROUNDINGS.warn(notice);
	let isStopped = false;
	return withColonCheck<Saving>({
		notice() {
			return notice;
		},
		onNotice(listener) {
			notify(read.ofType("function")(listener, "The listener"), notice);
			return () => {};
		},
		refusal() {
			return isStopped ? STOPPED : undefined;
		},
		flush() {
			return false;
		},
		stop() {
			isStopped = true;
			return false;
		},
	});
}

/**
 * Puts a world's stored edits into it, and from then on stores new ones every minute and when the server closes. Any
 * number of servers may share one save. Yields until its first read has ended.
 */
export function persist(world: World, options: PersistOptions): Saving {
	expectDot(world, "persist");
	const model = modelOf(world);
	const { store: name, key, earlierKeys } = readOptions(options, "options");
	const store = openStore(name);
	if (typeIs(store, "string")) return withoutStore(notSaving(store));

	const keys = { prefix: prefixOf(key), earlier: [...new Set([key, ...earlierKeys])] };
	const persistence = new Persistence(model, store, createServer(model.budget), keys);
	persistence.ended.connect(onClose(() => persistence.close()));
	persistence.start();
	return withColonCheck<Saving>({
		notice() {
			return persistence.notice;
		},
		onNotice(listener) {
			read.ofType("function")(listener, "The listener");
			if (persistence.notice !== undefined) notify(listener, persistence.notice);
			return persistence.noticed.connect((notice) => notify(listener, notice));
		},
		refusal() {
			return persistence.isStopped() ? STOPPED : persistence.isClosing() ? "This server is closing." : undefined;
		},
		flush() {
			return persistence.flush();
		},
		stop() {
			return persistence.stop();
		},
	});
}
