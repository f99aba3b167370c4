import { randomShare, type KeyPage, type RequestKind, type Server, type Store, type Stored } from "./Server";

/** The share of the server's budget that a request leaves for the game's own. */
const RESERVES = {
	/** The last chance to store an edit. */
	closing: 0,
	/** Players' edits, and the ground that they wait for. */
	needed: 1 / 3,
	/** Other servers' edits, and tidying up. */
	spare: 2 / 3,
};
export type Urgency = keyof typeof RESERVES;

/** Seconds for which players may wait for a request before they are told. */
export const PATIENCE = 10;
/** Seconds after a first failure. They double with each further one, up to what `longestRetry` gives. */
const FIRST_RETRY = 4;
const KEY_THROTTLED = ["KeyThrottled", "maximum for the key"];
/** Roblox reports a busy store in the same words, so after this many in a row they count as failures. */
const MOST_THROTTLED = 4;

/** "throttled" is one key's limit, which says nothing about the others. */
export type Outcome<T> = { readonly ok: true; readonly value: T } | { readonly ok: false; readonly why: Refusal };
export type Refusal = "held" | "throttled" | "failed";

/** Holds requests back after a failure, and lets one through now and then to see whether the store works again. */
interface Breaker {
	failures: number;
	retryAt: number;
	problem?: string;
}

/** A world's requests to its store. They leave the game its share of the budget, and back off while the store fails. */
export class Requests {
	/** True once Studio has said that it has no access. */
	isAccessRefused = false;

	private readonly breakers: Record<RequestKind, Breaker> = {
		read: { failures: 0, retryAt: 0 },
		write: { failures: 0, retryAt: 0 },
		list: { failures: 0, retryAt: 0 },
		remove: { failures: 0, retryAt: 0 },
	};
	private readonly sentAt = new Map<RequestKind, number>();
	private throttledInARow = 0;
	private readonly pending = new Set<{ since: number }>();
	/** Since when a needed request has had no budget, by its kind. */
	private readonly starved = new Map<RequestKind, number>();

	/** `longestRetry` gives seconds. */
	constructor(
		private readonly store: Store,
		private readonly server: Server,
		private readonly longestRetry: () => number,
	) {}

	/** The error of the last read or write, if that failed. */
	problem(kind?: RequestKind): string | undefined {
		return kind ? this.breakers[kind].problem : (this.breakers.write.problem ?? this.breakers.read.problem);
	}

	isUnanswered(): boolean {
		const longAgo = this.server.timer() - PATIENCE;
		for (const { since } of this.pending) if (since < longAgo) return true;
		for (const [kind, since] of this.starved) if (since < longAgo && kind !== "list") return true;
		return false;
	}

	/** Whether a request would be sent now. An update is a write that spends a read too. */
	maySend(kind: RequestKind, urgency: Urgency, isUpdate = false): boolean {
		const now = this.server.timer();
		if (this.isAccessRefused || now < this.breakers[kind].retryAt) return false;
		const { left, usual } = this.store.budget(kind);
		// One request a minute is always allowed, or a game that uses its whole budget could never save its world.
		const isOverdue = urgency === "needed" && now > (this.sentAt.get(kind) ?? -math.huge) + 60;
		const reads = isUpdate ? this.store.budget("read").left : math.huge;
		const hasBudget = math.min(left, reads) > (isOverdue ? 0 : RESERVES[urgency] * usual);
		if (hasBudget) this.starved.delete(kind);
		else if (urgency !== "spare" && !this.starved.has(kind)) this.starved.set(kind, now);
		return hasBudget;
	}

	/** Ends every wait after a failure, for a server that has little time left. */
	retryNow(): void {
		for (const [, breaker] of pairs(this.breakers)) breaker.retryAt = 0;
	}

	read(key: string, urgency: Urgency): Outcome<Stored> {
		return this.send("read", urgency, () => this.store.read(key));
	}

	write(key: string, value: unknown, urgency: Urgency): Outcome<void> {
		return this.send("write", urgency, () => this.store.write(key, value));
	}

	update(key: string, urgency: Urgency, change: (value: unknown) => unknown): Outcome<void> {
		if (!this.maySend("write", urgency, true)) return { ok: false, why: "held" };
		return this.send("write", urgency, () => this.store.update(key, change));
	}

	remove(key: string): Outcome<void> {
		return this.send("remove", "spare", () => this.store.remove(key));
	}

	/** Every key that starts so. After the first page it waits for its budget. */
	list(prefix: string): Outcome<string[]> {
		const keys: string[] = [];
		let fetch: KeyPage["nextPage"] = () => this.store.list(prefix);
		while (fetch) {
			const page: Outcome<KeyPage> = this.send("list", "needed", fetch);
			if (!page.ok) return page;
			for (const key of page.value.keys) keys.push(key);
			fetch = page.value.nextPage;
			while (fetch && !this.maySend("list", "needed") && !this.isAccessRefused) this.server.wait(1);
		}
		return { ok: true, value: keys };
	}

	private send<T>(kind: RequestKind, urgency: Urgency, request: () => T): Outcome<T> {
		if (!this.maySend(kind, urgency)) return { ok: false, why: "held" };
		const { timer } = this.server;
		const breaker = this.breakers[kind];
		const { failures } = breaker;
		const ticket = { since: timer() };
		if (failures > 0) breaker.retryAt = ticket.since + PATIENCE;
		this.sentAt.set(kind, ticket.since);
		this.pending.add(ticket);
		const [ok, result] = pcall(request);
		this.pending.delete(ticket);

		if (ok) {
			this.throttledInARow = 0;
			this.breakers[kind] = { failures: 0, retryAt: 0 };
			return { ok, value: result };
		}
		const problem = tostring(result);
		const isThrottled = KEY_THROTTLED.some((text) => problem.match(text)[0] !== undefined);
		if (isThrottled && this.throttledInARow++ < MOST_THROTTLED) {
			breaker.retryAt = 0;
			return { ok, why: "throttled" };
		}
		this.isAccessRefused ||= this.store.isAccessRefused(problem);
		// The random share keeps servers that failed together from retrying together.
		const seconds =
			math.min(FIRST_RETRY * 2 ** failures, this.longestRetry()) * (0.8 + 0.4 * randomShare(this.server));
		this.breakers[kind] = { failures: failures + 1, retryAt: timer() + seconds, problem };
		return { ok: false, why: "failed" };
	}
}
