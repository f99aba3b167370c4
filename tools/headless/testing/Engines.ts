import type { EngineOptions } from "../core/Host";
import { Engine } from "../engine/Engine";

/** An engine on a counted clock. */
export function openEngine(place: string, options: EngineOptions = {}) {
	return new Engine(place, { ...options, isClockCounted: true });
}
