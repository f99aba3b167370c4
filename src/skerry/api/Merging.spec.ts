import { createSculptor, loadWorld, mergeSave, presets, saveWorld, type Sculptor, type World } from "..";
import { joinSave } from "../saving/format/SaveText";
import { expectWithin, refuses } from "../testing/Expectations";
import { apply, fingerprint, grow, savedEdits, sculptAtRandom, withMap } from "../testing/Fixtures";
import { SAVE_FORMAT_1 } from "../testing/OldSaves";

export = () => {
	const server = () => grow(presets.hills({ size: 40, amplitude: 0 }));
	const riseAt = (world: World, x: number) => world.sample(x, 0)!.height - world.sample(200, 200)!.height;
	/** Edits are dated to the millisecond. */
	const raise = (sculptor: Sculptor, x: number, steps: number) => {
		task.wait();
		apply(sculptor, "tile", x, 0, steps);
	};

	it("keeps both servers' edits, and gives a cell to the later one", () => {
		const [first, second] = [server(), server()];
		raise(createSculptor(first), 0, 3);
		raise(createSculptor(first), 20, 2);
		raise(createSculptor(second), 0, 1);
		raise(createSculptor(second), 40, 4);
		const [fromFirst, fromSecond] = [saveWorld(first), saveWorld(second)];
		expect(
			[mergeSave(first, fromSecond), mergeSave(second, fromFirst), mergeSave(second, fromFirst)].join(),
		).to.equal("8, 4, 0");
		for (const world of [first, second])
			expect([0, 20, 40].map((x) => riseAt(world, x)).join()).to.equal("5, 10, 20");
	});

	it("merges an undo, which an older save cannot bring back", () => {
		const [first, second] = [server(), server()];
		const sculptor = createSculptor(first);
		raise(sculptor, 0, 3);
		const withEdit = saveWorld(first);
		mergeSave(second, withEdit);
		sculptor.undo();
		mergeSave(second, saveWorld(first));
		mergeSave(second, withEdit);
		expect(fingerprint(second)).to.equal(fingerprint(server()));
	});

	it("ends the same whatever the order in which saves and their shards arrive", () => {
		const large = () => grow(presets.hills({ size: 270, octaves: 1 }));
		const texts: string[] = [];
		for (const seed of $range(1, 3)) {
			const world = large();
			sculptAtRandom(world, 120, seed).undo();
			const shards = [1, 2, 3].map((index) => saveWorld(world, { shard: { index, count: 3 } }));
			const whole = loadWorld(shards[0]);
			for (const text of shards) {
				expectWithin(text.size(), 0, 0.9 * saveWorld(world).size());
				mergeSave(whole, text);
				texts.push(text);
			}
			expect(fingerprint(whole)).to.equal(fingerprint(world));
		}
		const [forwards, backwards] = [large(), large()];
		texts.forEach((text, index) => {
			mergeSave(forwards, text);
			mergeSave(backwards, texts[texts.size() - 1 - index]);
		});
		expect(saveWorld(forwards).split("\n").size()).to.equal(saveWorld(backwards).split("\n").size());
		expect(savedEdits(forwards)).to.equal(savedEdits(backwards));
	});

	it("leaves an open stroke showing, and is there once that is cancelled", () => {
		const [first, second] = [server(), server()];
		const stroke = createSculptor(first).begin("tile", 0, 0);
		stroke.drag(1);
		raise(createSculptor(second), 0, 3);
		mergeSave(first, saveWorld(second));
		expect([riseAt(first, 0), riseAt(loadWorld(saveWorld(first)), 0)].join()).to.equal("5, 15");
		stroke.cancel();
		expect(riseAt(first, 0)).to.equal(15);
	});

	it("redraws the map, and tells listeners that the change was merged", () => {
		const [first, second] = [server(), server()];
		raise(createSculptor(second), 0, 3);
		const heard: string[] = [];
		first.onChange(({ isCommitted, isMerged }) => heard.push(`${isCommitted} ${isMerged}`));
		withMap(first, { style: "blocks" }, (map) => {
			mergeSave(first, saveWorld(second));
			map.waitUntilReady();
			expect(map.heightAt(0, 0)! - map.heightAt(200, 200)!).to.equal(15);
		});
		expect(heard.join()).to.equal("true true");
	});

	it("changes nothing for a save that is damaged near its end", () => {
		const [first, second] = [server(), server()];
		raise(createSculptor(second), 0, 3);
		const [, recipeLine, line] = saveWorld(second).split("\n");
		refuses(
			() =>
				mergeSave(
					first,
					joinSave([recipeLine, line, "heights 1 1 AAAA"], () => {}),
				),
			"chunk 1, 1",
		);
		expect(riseAt(first, 0)).to.equal(0);
	});

	it("takes in a save of format 1, under any edit made since", () => {
		const old = loadWorld(SAVE_FORMAT_1);
		const world = grow(old.recipe);
		mergeSave(world, SAVE_FORMAT_1);
		expect(savedEdits(world)).to.equal(savedEdits(old));
		apply(createSculptor(world), "hill", 160, 160, 8);
		expect(mergeSave(world, SAVE_FORMAT_1)).to.equal(0);
	});
};
