import { expectKind } from "../base/Kinds";
import { expectServer, type ClassModel } from "../core/ClassModel";
import type { Cloud, RequestKind, StoredEntry } from "../core/Cloud";
import { Node, nodeOf } from "../core/Node";
import { toEnumItem } from "../core/Values";
import { expectStorage, ServerLimits, spendGameBudget, spendKeyBytes, type Method } from "./DataStoreLimits";
import { fromJson, toJson } from "./HttpService";

const MAX_VALUE = 4_194_304;
const CACHE_SECONDS = 4;
const DEFAULT_PAGE = 50;
const WRITE_REFUSED = "403: Cannot write to DataStore from studio if API access is not enabled.";
const READ_REFUSED =
	"502: API Services rejected request with error. Error code: 7 Reason: Studio access to APIs is not allowed.";

const dropped = (name: string): string => `${name} request dropped. Request was throttled but queue was full.`;
const GET: Method = { spends: ["Read"], queue: "get", dropped: dropped("301: GetAsync") };
const SET: Method = { spends: ["Write"], queue: "set", dropped: dropped("302: SetAsync") };
const UPDATE: Method = { spends: ["Read", "Write"], queue: "set", dropped: dropped("304: UpdateAsync") };
const REMOVE: Method = { spends: ["Remove"], queue: "set", dropped: dropped("306: RemoveAsync") };
const LIST: Method = { spends: ["List"], queue: "list", dropped: dropped("ListKeysAsync") };

const BUDGETS: Record<string, RequestKind[] | undefined> = {
	StandardRead: GET.spends,
	StandardWrite: SET.spends,
	StandardList: LIST.spends,
	StandardRemove: REMOVE.spends,
	GetAsync: GET.spends,
	SetIncrementAsync: SET.spends,
	UpdateAsync: UPDATE.spends,
	ListAsync: LIST.spends,
};

/** What one server knows of the stores. */
interface ServerState {
	readonly limits: ServerLimits;
	readonly cache: Map<string, { entry?: StoredEntry; at: number }>;
}

interface Listing {
	readonly store: Node;
	readonly prefix: string;
	readonly pageSize: number;
	keys: string[];
	isFinished: boolean;
}

type Answer = LuaTuple<[unknown, Instance | undefined]>;

function cloudOf(node: Node): Cloud {
	const { cloud } = node.engine.options;
	return cloud?.isPublished ? cloud : error("You must publish this place to the web to access DataStore.", 0);
}

function stateOf({ engine }: Node): ServerState {
	return (engine.service("DataStoreService").state ??= {
		limits: new ServerLimits(engine),
		cache: new Map(),
	}) as ServerState;
}

function expectName(name: unknown, what: string): string {
	const text = expectKind<string>(name, "string", what);
	if (text === "") error(`101: ${what} can't be empty.`, 0);
	if (text.size() > 50) error(`102: ${what} exceeds the 50 character limit.`, 0);
	return text;
}

function fullKey(store: Node, key: unknown): string {
	return `${store.state}/${expectName(key, "Key name")}`;
}

/** Waits for the server's budget, and for the way there. */
function send(store: Node, method: Method, key: string): void {
	const { engine } = store;
	const cloud = cloudOf(store);
	stateOf(store).limits.admit(method);
	for (const kind of method.spends) cloud.requests.push({ at: engine.unixTime(), kind, key });
	engine.scheduler.wait(cloud.latencySeconds);
	if (!cloud.hasApiAccess) error(method === GET || method === LIST ? READ_REFUSED : WRITE_REFUSED, 0);
	spendGameBudget(cloud, method.spends, engine.unixTime());
}

function failIfDue(cloud: Cloud): void {
	if (cloud.failures === 0) return;
	cloud.failures -= 1;
	error(cloud.failure, 0);
}

function answer(store: Node, entry: StoredEntry | undefined): Answer {
	if (!entry) return $tuple(undefined, undefined);
	const keyInfo = new Node(store.engine, "DataStoreKeyInfo");
	keyInfo.state = entry.updatedMs;
	return $tuple(fromJson(entry.json), keyInfo.instance);
}

function read(store: Node, key: string): StoredEntry | undefined {
	const entry = cloudOf(store).entries.get(key);
	spendKeyBytes(cloudOf(store), key, "Read", entry?.json.size() ?? 0, store.engine.unixTime());
	return entry;
}

function remember(store: Node, key: string, entry: StoredEntry | undefined): StoredEntry | undefined {
	stateOf(store).cache.set(key, { entry, at: store.engine.scheduler.clock() });
	return entry;
}

function write(store: Node, key: string, json: string): Answer {
	const cloud = cloudOf(store);
	const now = store.engine.unixTime();
	if (json.size() > MAX_VALUE) error("105: Serialized value exceeds 4MB limit.", 0);
	expectStorage(cloud, key, json.size());
	spendKeyBytes(cloud, key, "Write", json.size(), now);
	const entry = { json, updatedMs: math.floor(1000 * now) };
	cloud.entries.set(key, entry);
	failIfDue(cloud);
	return answer(store, remember(store, key, entry));
}

function get(store: Node, typedKey: string, options?: Instance): Answer {
	const key = fullKey(store, typedKey);
	const cached = stateOf(store).cache.get(key);
	const usesCache = !options || nodeOf(options).get("UseCache") !== false;
	if (usesCache && cached && store.engine.scheduler.clock() < cached.at + CACHE_SECONDS)
		return answer(store, cached.entry);
	send(store, GET, key);
	failIfDue(cloudOf(store));
	const entry = read(store, key);
	return answer(store, usesCache ? remember(store, key, entry) : entry);
}

/** The transform runs again if another server writes the key between this one's read and its write. */
function update(store: Node, typedKey: string, transform: Callback): Answer {
	const cloud = cloudOf(store);
	const key = fullKey(store, typedKey);
	send(store, UPDATE, key);
	if (!cloud.doFailedWritesLand) failIfDue(cloud);
	while (true) {
		const seen = read(store, key);
		const thread = coroutine.create(transform);
		const [ok, value] = coroutine.resume(thread, ...answer(store, seen));
		if (!ok) error(value, 0);
		if (coroutine.status(thread) !== "dead") error("The transform function of UpdateAsync must not yield", 0);
		if (value === undefined) return $tuple(undefined, undefined);
		const json = toJson(value);
		store.engine.scheduler.wait(cloud.latencySeconds);
		if (cloud.entries.get(key) === seen) return write(store, key, json);
	}
}

function fetchPage(listing: Listing): void {
	const { store, prefix, pageSize, keys } = listing;
	const start = `${store.state}/`;
	send(store, LIST, start + prefix);
	failIfDue(cloudOf(store));
	const found: string[] = [];
	for (const [key] of cloudOf(store).entries) {
		const name = key.sub(start.size() + 1);
		const isNew = keys.isEmpty() || name > keys[keys.size() - 1];
		if (key.sub(1, start.size() + prefix.size()) === start + prefix && isNew) found.push(name);
	}
	listing.isFinished = found.size() <= pageSize;
	listing.keys = found.sort().filter((_, index) => index < pageSize);
}

export const DATA_STORE_CLASSES: Record<string, ClassModel> = {
	DataStoreService: {
		methods: {
			GetDataStore: (node, name: string, scope = "global") => {
				expectServer(node, "DataStoreService");
				cloudOf(node);
				const store = new Node(node.engine, "DataStore");
				store.name = expectName(name, "DataStore name");
				store.state = expectName(scope, "DataStore scope") === "global" ? name : `${name}:${scope}`;
				return store.instance;
			},
			GetRequestBudgetForRequestType: (node, requestType: unknown) => {
				const { Name } = toEnumItem("DataStoreRequestType", requestType);
				const kinds = BUDGETS[Name] ?? error(`The headless engine does not model the budget for ${Name}`, 0);
				return math.min(...kinds.map((kind) => stateOf(node).limits.budget(kind)));
			},
		},
	},
	GlobalDataStore: {
		yieldingMethods: {
			GetAsync: get,
			SetAsync: (store, typedKey: string, value: unknown) => {
				if (value === undefined) error("Argument 2 missing or nil", 0);
				const key = fullKey(store, typedKey);
				const json = toJson(value);
				send(store, SET, key);
				if (!cloudOf(store).doFailedWritesLand) failIfDue(cloudOf(store));
				write(store, key, json);
			},
			UpdateAsync: update,
			RemoveAsync: (store, typedKey: string) => {
				const key = fullKey(store, typedKey);
				send(store, REMOVE, key);
				failIfDue(cloudOf(store));
				const entry = cloudOf(store).entries.get(key);
				cloudOf(store).entries.delete(key);
				remember(store, key, undefined);
				return answer(store, entry);
			},
		},
	},
	DataStore: {
		yieldingMethods: {
			ListKeysAsync: (store, prefix = "", pageSize = 0) => {
				const listing: Listing = {
					store,
					prefix: expectKind(prefix, "string", "ListKeysAsync"),
					pageSize: pageSize > 0 ? pageSize : DEFAULT_PAGE,
					keys: [],
					isFinished: false,
				};
				fetchPage(listing);
				const pages = new Node(store.engine, "DataStoreKeyPages");
				pages.state = listing;
				return pages.instance;
			},
		},
	},
	Pages: {
		get: { IsFinished: (pages) => (pages.state as Listing).isFinished },
		methods: {
			GetCurrentPage: (pages) =>
				(pages.state as Listing).keys.map((name) => {
					const key = new Node(pages.engine, "DataStoreKey");
					key.state = name;
					return key.instance;
				}),
		},
		yieldingMethods: {
			AdvanceToNextPageAsync: (pages) => {
				if ((pages.state as Listing).isFinished) error("No pages to advance to.", 0);
				fetchPage(pages.state as Listing);
			},
		},
	},
	DataStoreKey: { get: { KeyName: (key) => key.state } },
	DataStoreGetOptions: { stores: ["UseCache"] },
	DataStoreKeyInfo: {
		get: { UpdatedTime: (node) => node.state },
		methods: { GetUserIds: () => [], GetMetadata: () => ({}) },
	},
};
