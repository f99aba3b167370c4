// What saving a world in a DataStore needs from the engine.
import type { Pace } from "../core/Pace";
import type { Codec } from "./format/Codec";

export type RequestKind = "read" | "write" | "list" | "remove";

export interface Stored {
	readonly value: unknown;
	/** Unix milliseconds by the store's own clock, or 0 for a key that has no value. */
	readonly updatedAt: number;
}

export interface KeyPage {
	readonly keys: string[];
	readonly nextPage?: () => KeyPage;
}

/** One DataStore. Each request yields, and throws if it fails. */
export interface Store {
	readonly read: (key: string) => Stored;
	readonly write: (key: string, value: unknown) => void;
	/** `change` may run more than once, must not yield, and cancels the write by returning undefined. */
	readonly update: (key: string, change: (value: unknown) => unknown) => void;
	readonly remove: (key: string) => void;
	readonly list: (prefix: string) => KeyPage;
	/** How many requests the server may make now, and how many Roblox gives it in a minute by default. */
	readonly budget: (kind: RequestKind) => { left: number; usual: number };
	/** Whether a request's error means that no later one can work either. */
	readonly isAccessRefused: (problem: string) => boolean;
}

export interface Server {
	readonly codec: Codec;
	/** Seconds. */
	readonly timer: () => number;
	/** Without `seconds`, until the next frame. */
	readonly wait: (seconds?: number) => void;
	readonly spawn: (body: () => void) => void;
	/** A new one for each piece of work. */
	readonly createPace: (isClosing: boolean) => Pace;
	/** 32 random hexadecimal digits. */
	readonly uniqueId: () => string;
	readonly playerCount: () => number;
	readonly warn: (text: string) => void;
}

/** From 0 up to 1. */
export function randomShare({ uniqueId }: Server): number {
	return tonumber(uniqueId().sub(1, 6), 16)! / 16 ** 6;
}

/** Yields until `isDone`, or for some seconds at most. Returns whether it is done. */
export function waitUntil(server: Server, seconds: number, isDone: () => boolean, meanwhile?: () => void): boolean {
	const deadline = server.timer() + seconds;
	while (!isDone()) {
		if (server.timer() > deadline) return false;
		server.wait();
		meanwhile?.();
	}
	return true;
}
