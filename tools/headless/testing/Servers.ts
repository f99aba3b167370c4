import { joinPlayer } from "../classes/Players";
import { Cloud } from "../core/Cloud";
import type { EngineOptions } from "../core/Host";
import type { Engine } from "../engine/Engine";
import { awaitIsland, turnOffGenTerrain } from "../preview/Place";
import { openEngine } from "./Engines";
import { files } from "./Files";
import { startServer } from "./Play";

/** The pattern of an area's key. */
export const AREA_KEY = "/%-?%d+,%-?%d+,%d+$";

const GENTLE = { octaves: 1, amplitude: 4, scale: 900 };

/** A live server of an endless world that is quick to start. */
export function startEndless(cloud: Cloud, options: EngineOptions = {}) {
	const settings = { SIZE_XZ: "0", STREAM_RADIUS: "64", STYLE: "blocks", OCTAVES: "1", AMPLITUDE: "4", SCALE: "900" };
	return startServer(settings, { cloud, isStudio: false, ...options });
}

/** A later server with players, and so with the budget to read a whole save at once. */
export function startVisited(cloud: Cloud) {
	cloud.unixTime += 60;
	const engine = startEndless(cloud);
	engine.game.at("StarterPlayer.StarterPlayerScripts.SkerryClient").destroy();
	for (const number of $range(1, 3)) joinPlayer(engine, `Visitor${number}`);
	return engine;
}

/** Call these functions inside `engine.call`. */
function toolsOf(library: ProductLibrary, world: ProductWorld, author?: number) {
	const sculptor = library.createSculptor(world, { author });
	const heightAt = (x: number, z: number) => {
		world.load({ x, z, radius: 70 });
		return world.sample(x, z)!.height;
	};
	const stroke = (tool: string, x: number, z: number, amount: number) => {
		heightAt(x, z);
		const open = sculptor.begin(tool, x, z);
		open.drag(amount);
		open.commit();
		return heightAt(x, z);
	};
	return { sculptor, heightAt, stroke, undo: () => sculptor.undo() };
}

/** Sculpts a running server's world as a game's own script would. */
export function openSculptor(engine: Engine) {
	return toolsOf(engine.import<ProductLibrary>("ReplicatedStorage.Skerry"), awaitIsland(engine).world);
}

/** A live server of a game that has only the library, with some players. */
export function startGame(cloud: Cloud, players = 1, options: EngineOptions = {}) {
	const engine = openEngine(files.place, { cloud, isStudio: false, ...options });
	turnOffGenTerrain(engine);
	for (const number of $range(1, players)) joinPlayer(engine, `Player${number}`);
	const library = engine.import<ProductLibrary>("ReplicatedStorage.Skerry");

	/** A world of gentle hills that persists. */
	function open(key: string, size: number | "endless", author?: number, more = {}) {
		return engine.call(() => {
			const world = library.createWorld(library.presets.hills({ size, ...GENTLE }), { frameBudget: 500 });
			world.setFrameBudget(100);
			const saving = library.persist(world, { store: "Worlds", key, ...more });
			return { world, saving, ...toolsOf(library, world, author) };
		});
	}
	return { engine, library, open };
}

/** The save "land" of an endless world, with a hill in each of so many areas, and the last hill's place and height. */
export function cloudWithAreas(areas: number) {
	const cloud = new Cloud();
	const { engine, open } = startGame(cloud, 20);
	const { stroke, saving } = open("land", "endless");
	let last = { x: 0, z: 0, height: 0 };
	for (const area of $range(0, areas - 1)) {
		// The first four lie around the origin, where every server starts.
		const [x, z] = [
			1280 * (area % 2) + 2560 * (area.idiv(4) % 10) - 640,
			1280 * (area.idiv(2) % 2) + 2560 * area.idiv(40) - 640,
		];
		engine.call(() => {
			last = { x, z, height: stroke("hill", x, z, 6) };
			saving.flush();
		});
	}
	engine.shutDown();
	assert(entriesLike(cloud, AREA_KEY).size() === areas);
	return { cloud, last };
}

/** Runs servers side by side for some seconds. One that has just started is ahead, and waits for the rest. */
export function stepTogether(engines: Engine[], seconds: number, step = 1) {
	const start = math.max(...engines.map((engine) => engine.unixTime()));
	for (const time of $range(start, start + seconds, step)) {
		for (const engine of engines) if (engine.unixTime() < time) engine.stepFor(time - engine.unixTime());
	}
	engines[0].options.cloud!.unixTime = start + seconds;
}

/** Closes servers in the same moment. Returns how many seconds the last one took. */
export function closeTogether(engines: Engine[]) {
	stepTogether(engines, 0);
	const start = engines[0].unixTime();
	let closing = engines.map((engine) => ({ engine, isClosed: engine.beginShutDown() }));
	while (!closing.isEmpty()) {
		for (const { engine } of closing) engine.stepFor(0.05);
		closing = closing.filter(({ isClosed }) => !isClosed());
	}
	const cloud = engines[0].options.cloud!;
	cloud.unixTime = math.max(...engines.map((engine) => engine.unixTime()));
	return cloud.unixTime - start;
}

export function storedCharacters(cloud: Cloud) {
	return [...cloud.entries].reduce((sum, [, { json }]) => sum + json.size(), 0);
}

/** The stored entries whose keys match a pattern. */
export function entriesLike(cloud: Cloud, pattern: string) {
	return [...cloud.entries].filter(([key]) => key.match(pattern)[0] !== undefined).map(([, entry]) => entry);
}
