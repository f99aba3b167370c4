// Roblox's data stores and its server, in the shapes that saving asks for.
import type { Budget } from "../core/Budget";
import type { KeyPage, RequestKind, Server, Store } from "../saving/Server";
import { createPacer } from "./Pacer";
import { CODEC, spawnLasting, SURROUNDINGS } from "./Services";

/** The ways in which Studio has been seen to refuse a request without API access. */
const NO_ACCESS = ["403", "Studio access to APIs", "StudioAccessToApisNotAllowed"];
/** Milliseconds of each frame once the server is closing, when nobody is left to notice. */
const CLOSING_BUDGET = 100;

/** A server's default requests a minute: so many, and so many more for each player. */
const BUDGETS = {
	read: { name: "StandardRead", base: 60, each: 40 },
	write: { name: "StandardWrite", base: 60, each: 40 },
	list: { name: "StandardList", base: 5, each: 2 },
	remove: { name: "StandardRemove", base: 60, each: 40 },
} as const;

const playerCount = (): number => game.GetService("Players").GetPlayers().size();

function budgetOf(kind: RequestKind): { left: number; usual: number } {
	const { name, base, each } = BUDGETS[kind];
	const left = game.GetService("DataStoreService").GetRequestBudgetForRequestType(Enum.DataStoreRequestType[name]);
	return { left, usual: base + each * playerCount() };
}

function pageOf(pages: DataStoreKeyPages): KeyPage {
	const nextPage = (): KeyPage => {
		pages.AdvanceToNextPageAsync();
		return pageOf(pages);
	};
	const keys = (pages.GetCurrentPage() as DataStoreKey[]).map((key) => key.KeyName);
	return { keys, nextPage: pages.IsFinished ? undefined : nextPage };
}

/** A DataStore, or the reason why there is none. */
export function openStore(name: string): Store | string {
	const [ok, store] = pcall(() => game.GetService("DataStoreService").GetDataStore(name));
	if (!ok)
		return tostring(store).lower().match("publish")[0] !== undefined
			? "this place is not published"
			: tostring(store);
	const isStudio = game.GetService("RunService").IsStudio();
	const peaks = new Map<RequestKind, number>();
	return {
		read: (key) => {
			const options = new Instance("DataStoreGetOptions");
			options.UseCache = false;
			const [value, info] = store.GetAsync(key, options);
			return { value, updatedAt: info?.UpdatedTime ?? 0 };
		},
		write: (key, value) => store.SetAsync(key, value),
		update: (key, change) => store.UpdateAsync(key, (value: unknown) => $tuple(change(value))),
		remove: (key) => store.RemoveAsync(key),
		list: (prefix) => pageOf(store.ListKeysAsync(prefix, 100, undefined, true)),
		budget: (kind) => {
			const { left, usual } = budgetOf(kind);
			peaks.set(kind, math.max(left, peaks.get(kind) ?? 0));
			// Studio has limits of its own, which may be lower.
			return { left, usual: isStudio ? math.min(usual, peaks.get(kind)!) : usual };
		},
		isAccessRefused: (problem) => isStudio && NO_ACCESS.some((text) => problem.match(text)[0] !== undefined),
	};
}

/** `budget` is the world's share of each frame. */
export function createServer(budget: Budget): Server {
	return {
		codec: CODEC,
		timer: os.clock,
		wait: (seconds) => task.wait(seconds),
		spawn: spawnLasting,
		createPace: (isClosing) => createPacer({ frameBudget: isClosing ? CLOSING_BUDGET : undefined }, budget).pace,
		uniqueId: () => game.GetService("HttpService").GenerateGUID(false).gsub("-", "")[0].lower(),
		playerCount,
		warn: SURROUNDINGS.warn,
	};
}

/** Roblox cannot unbind a handler, so the function that this returns only lets go of it. */
export function onClose(handler: () => void): () => void {
	let bound: (() => void) | undefined = handler;
	game.BindToClose(() => bound?.());
	return () => (bound = undefined);
}

/** The first `digits` hexadecimal digits of a text's SHA-256. */
export function hashedKey(text: string, digits: number): string {
	const hash = game.GetService("EncodingService").ComputeStringHash(text, Enum.HashAlgorithm.Sha256);
	return hash.gsub(".", (byte) => "%02x".format(byte.byte()[0]))[0].sub(1, digits);
}
