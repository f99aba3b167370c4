import { Node } from "../core/Node";
import { openEngine } from "../testing/Engines";
import { files, sized } from "../testing/Files";
import { expectThat } from "../testing/Play";

/** Counts the buffer reads and writes that a module makes, by giving it a `buffer` library that counts. */
const COUNTING = `local buffer = table.clone(buffer)
	for _, name in {"readf32", "writef32", "readu8", "writeu8", "readu32", "writeu32", "readi32", "writei32", "readu16", "writeu16"} do
		local plain = buffer[name]
		buffer[name] = function(...) _G.work += 1 return plain(...) end
	end
`;

/** At about 10 ns each in native code, this many take a millisecond or so. */
const MOST_WORK = 100_000;

export = () => {
	for (const preset of ["island", "volcano", "biomes", "highlands", "fjords", "canyon", "mainland"]) {
		it(`never does much work between two calls to pace while it generates ${preset}`, () => {
			const engine = openEngine(files.place);
			for (const folder of ["atlas", "grid", "stages", "world"]) {
				for (const module of engine.game.at(`ReplicatedStorage.Skerry.${folder}`).descendants())
					if (module.isA("ModuleScript")) module.set("Source", COUNTING + module.get<string>("Source"));
			}
			const probe = new Node(engine, "ModuleScript");
			probe.set(
				"Source",
				`local Skerry = game.ReplicatedStorage.Skerry
				_G.work = 0
				local size, step, most, calls = ${sized(180, 300)}, "", {}, 0
				local recipe = require(Skerry.api.CreateWorld).prepareModel(require(Skerry).presets.${preset}({ size = size }), { stages = {}, images = {} }).recipe
				_G.work = 0
				local function pace() most[step] = math.max(most[step] or 0, _G.work) _G.work = 0 calls += 1 if calls % 100 == 0 then task.wait() end end
				local function report(_, name) most[step] = math.max(most[step] or 0, _G.work) step = name end
				require(Skerry.world.GenerateRegion).sourceOf(recipe, { stages = {}, images = {} }).generate({ x0 = 0, z0 = 0, x1 = size + 1, z1 = size + 1 }, { pace = pace, report = report })
				pace()
				return most`,
			);
			const most = engine.call(() => engine.server.requireModule(probe)) as Map<string, number>;
			expectThat(most.get("surface") ?? most.get("cover")!, ">", 100);
			for (const [step, work] of most)
				assert(work <= MOST_WORK, `${step} makes ${work} buffer calls without pacing`);
		});
	}
};
