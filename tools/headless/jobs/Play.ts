import { sendOutput } from "../Channel";
import { joinPlayer } from "../classes/Players";
import { Cloud, type StoredEntry } from "../core/Cloud";
import { Node } from "../core/Node";
import { Engine } from "../engine/Engine";
import { applySettings, statusOf, turnOffGenTerrain } from "../preview/Place";

interface Input {
	place: string;
	name: string;
	source: string;
	settings: [string, string][];
	isAlone: boolean;
	/** True for a LocalScript, which each player runs. */
	isLocal: boolean;
	/** Of game time. Without it, the game runs until a little after the script's main thread ends. */
	seconds?: number;
	players: number;
	/** What an earlier run left in the data stores. */
	stored: Stored;
}

type Stored = Record<string, StoredEntry>;

interface Output {
	/** Whether the script came to its end. */
	hasEnded: boolean;
	/** The error that stopped the server, if one did. */
	problem?: string;
	stored: Stored;
}

const [LONGEST_WAIT_SECONDS, AFTERWARDS_SECONDS] = [300, 5];

function play({ place, name, source, settings, isAlone, isLocal, seconds, players }: Input, cloud: Cloud): boolean {
	const engine = new Engine(place, { cloud, onOutput: sendOutput });
	applySettings(engine, settings);
	if (isAlone) turnOffGenTerrain(engine);
	engine.run();

	const node = new Node(engine, isLocal ? "LocalScript" : "Script");
	node.name = name;
	node.set("Source", source);
	node.setParent(engine.game.at(isLocal ? "StarterPlayer.StarterPlayerScripts" : "ServerScriptService"));
	const thread = isLocal ? undefined : engine.server.start(node)!;
	const hasEnded = (): boolean => thread === undefined || coroutine.status(thread) === "dead";
	engine.step();
	for (const number of $range(1, players)) joinPlayer(engine, `Player${number}`);

	if (seconds === undefined) {
		const isLoading = (): boolean => ["loading", "open"].includes(statusOf(engine, "State") ?? "");
		engine.stepUntil(
			() => !isLoading() && (hasEnded() || engine.scheduler.clock() > LONGEST_WAIT_SECONDS),
			math.huge,
		);
	}
	engine.stepFor(seconds ?? AFTERWARDS_SECONDS);
	engine.shutDown();
	return hasEnded();
}

/** The headless engine's own lines in a traceback mean nothing to the script's author. */
function withoutOwnLines(problem: unknown): string {
	const lines = tostring(problem).gsub("^Headless[%w.]*:%d+: ", "")[0].split("\n");
	const shown = lines.filter((line, index) => index === 0 || line.match("^%s*Headless%.")[0] === undefined);
	return shown.join("\n").gsub("%s+$", "")[0];
}

/** Runs a user's Script in the place, as a published game. */
export function run(input: Input): Output {
	const cloud = new Cloud();
	cloud.unixTime = os.time();
	for (const [key, entry] of pairs(input.stored)) {
		cloud.entries.set(key, entry);
		// Game time runs faster than real time, so the last run may have ended in the future.
		cloud.unixTime = math.max(cloud.unixTime, math.ceil(entry.updatedMs / 1000) + 1);
	}
	const [ok, result] = pcall(play, input, cloud);
	const stored: Stored = {};
	for (const [key, entry] of cloud.entries) stored[key] = entry;
	return ok ? { hasEnded: result, stored } : { hasEnded: false, problem: withoutOwnLines(result), stored };
}
