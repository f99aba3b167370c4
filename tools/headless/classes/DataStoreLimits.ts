// Roblox's limits on data stores: those of one server, of the whole game, and of one key.
import { Minutes, type Cloud, type RequestKind } from "../core/Cloud";
import type { Host } from "../core/Host";

const MEGABYTE = 1024 * 1024;
const LONGEST_QUEUE = 30;

/** Requests a minute: so many, and so many more for each player. */
const SERVER_RATES = { Read: [60, 40], Write: [60, 40], List: [5, 2], Remove: [60, 40] };
const GAME_RATES = { Read: [300, 40], Write: [300, 20], List: [300, 2], Remove: [300, 40] };
const KEY_BYTES_A_MINUTE = { Read: 25 * MEGABYTE, Write: 4 * MEGABYTE };

/** A method of a store: what it spends, the queue that it waits in, and its error when that is full. */
export interface Method {
	readonly spends: RequestKind[];
	readonly queue: string;
	readonly dropped: string;
}

/** One server's share of the limits. */
export class ServerLimits {
	private readonly usage = new Minutes();
	private readonly queues = new Map<string, thread[]>();

	constructor(private readonly engine: Host) {}

	budget(kind: RequestKind): number {
		const { options, clients, scheduler } = this.engine;
		if (options.cloud?.isThrottled) return 0;
		const [base, each] = SERVER_RATES[kind];
		return math.max(0, base + each * clients.size() - this.usage.of(kind).total(scheduler.clock()));
	}

	/** Waits in line until the server has the budget for a request, and spends it. */
	admit({ spends, queue: name, dropped }: Method): void {
		const { scheduler } = this.engine;
		const queue = this.queues.get(name) ?? [];
		const thread = coroutine.running();
		this.queues.set(name, queue);
		if (queue.size() >= LONGEST_QUEUE) error(dropped, 0);
		queue.push(thread);
		while (queue[0] !== thread || spends.some((kind) => this.budget(kind) === 0)) {
			if (coroutine.status(queue[0]) === "dead") queue.shift();
			else scheduler.wait();
		}
		queue.shift();
		for (const kind of spends) this.usage.of(kind).add(scheduler.clock());
	}
}

export function spendGameBudget(cloud: Cloud, kinds: RequestKind[], now: number): void {
	for (const kind of kinds) {
		const [base, each] = GAME_RATES[kind];
		if (cloud.usage.of(kind).total(now) >= base + each * cloud.users)
			error(`Standard${kind}ExperienceThrottled: Standard${kind} request was throttled by experience limits.`, 0);
	}
	for (const kind of kinds) cloud.usage.of(kind).add(now);
}

/** Each request counts as whole kilobytes. */
export function spendKeyBytes(cloud: Cloud, key: string, kind: "Read" | "Write", bytes: number, now: number): void {
	const used = cloud.usage.of(`${kind} ${key}`);
	const charged = 1024 * math.max(1, math.ceil(bytes / 1024));
	if (used.total(now) + charged > KEY_BYTES_A_MINUTE[kind])
		error("KeyThrottled: The request rate exceeds the allowed maximum for the key.", 0);
	used.add(now, charged);
}

/** Roblox does not say what a write past the limit does. Here it fails. */
export function expectStorage(cloud: Cloud, key: string, bytes: number): void {
	let total = bytes;
	for (const [other, { json }] of cloud.entries) if (other !== key) total += json.size();
	if (total > (500 + cloud.lifetimeUsers.size()) * MEGABYTE) error("The experience's storage limit is reached.", 0);
}
