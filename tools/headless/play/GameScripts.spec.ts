// What a game's own scripts may do around the library and the place.
import { characterOf, killCharacter } from "../classes/Players";
import { Cloud } from "../core/Cloud";
import { Node } from "../core/Node";
import type { Engine } from "../engine/Engine";
import { awaitIsland, turnOffGenTerrain } from "../preview/Place";
import { openEngine } from "../testing/Engines";
import { files } from "../testing/Files";
import { join, startServer } from "../testing/Play";

function addScript(engine: Engine, source: string) {
	const node = new Node(engine, "Script");
	node.set("Source", `local Skerry = require(game.ReplicatedStorage.Skerry)\n${source}`);
	node.setParent(engine.service("ServerScriptService"));
}

/** What some Scripts print in ten seconds, in the place without GenTerrain. */
function outputOf(...sources: string[]) {
	const engine = openEngine(files.place, { isStudio: false, cloud: new Cloud() });
	turnOffGenTerrain(engine);
	for (const source of sources) addScript(engine, source);
	engine.run();
	engine.stepFor(10);
	return engine.output.map(({ text }) => text).join();
}

export = () => {
	it("stops a destroyed Script's threads and listeners, as Roblox does", () => {
		const source = `print("before")
task.delay(1, print, "delayed")
game:GetService("RunService").Heartbeat:Connect(function() print("heard") end)
script:Destroy()
task.wait()
print("after")`;
		expect(outputOf(source)).to.equal("before");
	});

	it("goes on drawing when the Scripts that built and edited a map are destroyed", () => {
		const builder = `_G.world = Skerry.createWorld(Skerry.presets.hills({ size = 32 }))
_G.map = Skerry.build(_G.world, { props = false })
script:Destroy()`;
		const bomb = `task.wait(4)
Skerry.createSculptor(_G.world):dig({ position = Vector3.new(80, _G.map:heightAt(80, 80), 80), radius = 12 })
script:Destroy()`;
		const witness = `task.wait(3)
_G.map:waitUntilReady()
_G.map:onChunk(function(event) _G.heard = event.kind end)
task.wait(2)
_G.map:waitUntilReady()
print(_G.heard)`;
		expect(outputOf(builder, bomb, witness)).to.equal("redrawn");
	});

	it("takes a save straight from GetAsync, which returns the key's info too", () => {
		const source = `local store = game:GetService("DataStoreService"):GetDataStore("Worlds")
local text = Skerry.saveWorld(Skerry.createWorld(Skerry.presets.hills({ size = 8 })))
store:UpdateAsync("world", function() return text end)
local world = Skerry.loadWorld(store:GetAsync("world"))
print(select("#", store:GetAsync("world")), world.recipe.size, Skerry.mergeSave(world, store:GetAsync("world")))`;
		expect(outputOf(source)).to.equal("2 8 0");
	});

	it("still spawns players, and fences nobody in, after the game has destroyed the place's map", () => {
		const engine = startServer({ SIZE_XZ: "0", STREAM_RADIUS: "128" });
		const { player } = join(engine, "First");
		const { map } = awaitIsland(engine);
		engine.call(() => map.destroy());
		engine.stepFor(1);
		expect(engine.service("Workspace").child("Fences")).to.equal(undefined);
		const body = characterOf(player!);
		killCharacter(player!);
		engine.stepUntil(() => characterOf(player!) !== body, 10);
	});

	it("keeps the budget that the game has set when a player spawns", () => {
		const engine = startServer();
		const { world } = awaitIsland(engine);
		engine.call(() => world.setFrameBudget(2));
		join(engine, "First");
		const { modelOf } = engine.import<{ modelOf: (world: unknown) => { budget: { milliseconds?: number } } }>(
			"ReplicatedStorage.Skerry.api.Arguments",
		);
		expect(modelOf(world).budget.milliseconds).to.equal(2);
	});
};
