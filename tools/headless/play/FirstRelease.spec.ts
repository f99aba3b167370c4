import * as play from "../testing/Play";
import { Cloud } from "../core/Cloud";
import { Node } from "../core/Node";
import { GEN_TERRAIN, statusOf } from "../preview/Place";
import { sized } from "../testing/Files";
import { expectThat } from "../testing/Play";
import { openSculptor } from "../testing/Servers";

const SETTINGS = { SIZE_XZ: "0", STREAM_RADIUS: "64", STYLE: "blocks", OCTAVES: "1" };

/** Luau that writes a save of format 1 in which every cell of some chunks is edited to about one height. */
const FORMAT_1 = `local Skerry = game.ReplicatedStorage.Skerry
	local encoding = game:GetService("EncodingService")
	return function(chunks, height)
		local lines = { "recipe AAAA" }
		for index = 0, chunks - 1 do
			local bytes = buffer.create(128 + 4096)
			buffer.fill(bytes, 0, 255, 128)
			for cell = 0, 1023 do buffer.writef32(bytes, 128 + 4 * cell, height + cell * math.sqrt(index + 2) % 1) end
			table.insert(lines, string.format("heights %d %d 00000000 %s", 2 + index % 26, index // 26, buffer.tostring(encoding:Base64Encode(bytes))))
		end
		return (require(Skerry.saving.format.SaveText).joinSave(lines, function() end):gsub("^skerry 3", "skerry 1"))
	end`;

/** Returns the function that stores a Lapis document as a server of the first release would, under its key. */
function firstRelease(cloud: Cloud) {
	const engine = play.startServer({ ...SETTINGS, SAVE: "no" });
	const { saveKey } = engine.import<{ saveKey: (recipe: object) => string }>(`${GEN_TERRAIN}.saving.SaveKey`);
	const { readSettings } = engine.import<{ readSettings: (folder: Instance) => { recipe: object } }>(
		`${GEN_TERRAIN}.settings.ReadSettings`,
	);
	const { recipe } = engine.call(() => readSettings(engine.game.at(`${GEN_TERRAIN}.Settings`).instance));
	const key = `Skerry/${engine.call(() => saveKey(recipe))}`;
	const module = new Node(engine, "ModuleScript");
	module.set("Source", FORMAT_1);
	return (chunks: number, height: number, lockId?: string) => {
		const save = engine.call(() => (engine.server.requireModule(module) as Callback)(chunks, height) as string);
		const entry = {
			json: lune.serde.encode("json", { data: { save }, migrationVersion: 0, lockId }),
			updatedMs: 1000 * cloud.unixTime,
		};
		cloud.entries.set(key, entry);
		return { length: save.size(), isUntouched: () => cloud.entries.get(key) === entry };
	};
}

function start(cloud: Cloud) {
	const engine = play.startServer(SETTINGS, { cloud, isStudio: false });
	const { heightAt, stroke } = openSculptor(engine);
	return { engine, stroke, levelAt: (x: number, z: number) => math.floor(engine.call(() => heightAt(x, z))) };
}

export = () => {
	it("opens what the first release stored, up to its largest, and goes on saving beside it", () => {
		const cloud = new Cloud();
		const chunks = sized(26, 702);
		const stored = firstRelease(cloud)(chunks, 70);
		expectThat(stored.length, ">", sized(100_000, 3_950_000));
		const [farX, farZ] = [27 * 160 + 50, (chunks / 26 - 1) * 160 + 50];

		const first = start(cloud);
		expect(
			play
				.warningsOf(first.engine)
				.filter((text) => play.has(text, "not being saved"))
				.join(),
		).to.equal("");
		expect([first.levelAt(350, 50), first.levelAt(farX, farZ)].join()).to.equal("70, 70");
		first.engine.call(() => first.stroke("tile", 350, 50, 2));
		first.engine.shutDown();

		const second = start(cloud);
		second.engine.stepFor(20);
		expect([second.levelAt(350, 50), second.levelAt(farX, farZ)].join()).to.equal("80, 70");
		expect(statusOf(second.engine, "SaveNotice") ?? "").to.equal("");
		expect(stored.isUntouched()).to.equal(true);
	});

	it("leaves the key of an old server that holds its lock alone, and takes in what that saves later", () => {
		const cloud = new Cloud();
		const store = firstRelease(cloud);
		const locked = store(1, 70, "an old server");
		const { engine, stroke, levelAt } = start(cloud);
		engine.call(() => stroke("tile", 350, 50, 2));
		engine.stepFor(65);
		expect(locked.isUntouched()).to.equal(true);
		store(2, 60);
		engine.stepFor(65);
		expect([levelAt(350, 50), levelAt(400, 50), levelAt(550, 50)].join()).to.equal("80, 60, 60");
	});
};
