export interface StoredEntry {
	json: string;
	updatedMs: number;
}

export type RequestKind = "Read" | "Write" | "List" | "Remove";

/** What was used in the last minute. */
export class Minute {
	private uses: { at: number; amount: number }[] = [];
	private sum = 0;

	/** `now` is seconds. Uses that other servers have made later than that count too. */
	total(now: number): number {
		if (this.uses.some(({ at }) => at <= now - 60)) {
			this.uses = this.uses.filter(({ at }) => at > now - 60);
			this.sum = this.uses.reduce((sum, { amount }) => sum + amount, 0);
		}
		return this.sum;
	}

	add(now: number, amount = 1): void {
		this.uses.push({ at: now, amount });
		this.sum += amount;
	}
}

/** Minutes by name, each made when it is first asked for. */
export class Minutes {
	private readonly byName = new Map<string, Minute>();

	of(name: string): Minute {
		if (!this.byName.has(name)) this.byName.set(name, new Minute());
		return this.byName.get(name)!;
	}
}

/** A published game's data stores, which outlive its servers. Tests set the fields to make them misbehave. */
export class Cloud {
	/** By "store/key", or "store:scope/key". */
	readonly entries = new Map<string, StoredEntry>();
	/** The whole game's requests by their kind, and each key's bytes by "Read store/key" and "Write store/key". */
	readonly usage = new Minutes();
	/** Every request that a server has sent, whatever came of it. */
	readonly requests: { at: number; kind: RequestKind; key: string }[] = [];
	/** The players on all servers now, and the ids of all that there have been. */
	users = 0;
	readonly lifetimeUsers = new Set<number>();
	/** When the next server starts. */
	unixTime = 1_800_000_000;
	/** False for an unpublished place that still has its template's PlaceId. */
	isPublished = true;
	/** Who the game belongs to: a user, or a group that this user owns. */
	ownerId = 1;
	groupId?: number;
	latencySeconds = 0.1;
	/** False for Studio without "Enable Studio Access to API Services". */
	hasApiAccess = true;
	/** How many of the coming requests fail, and with what error. */
	failures = 0;
	failure = "502: API Services rejected request with error. HTTP 500 (Internal Server Error)";
	/** Whether a write that reports failure has landed all the same. */
	doFailedWritesLand = false;
	/** While true, servers have no request budget. */
	isThrottled = false;
}
