import { createSculptor, loadWorld, presets, saveWorld, type Stage } from "..";
import { CODEC } from "../engine/Services";
import { readRecipeLine, writeRecipeLine } from "../saving/format/RecipeLine";
import { joinSave } from "../saving/format/SaveText";
import { expectText, expectThat, expectWithin, refuses } from "../testing/Expectations";
import {
	apply,
	fingerprint,
	grow,
	LANDFORMS,
	OFF_GRID,
	PRESETS,
	QUICK,
	savedEdits,
	sculptAtRandom,
	sized,
} from "../testing/Fixtures";

export = () => {
	const sculpted = () => {
		const world = grow(presets.island({ size: 48, seed: 'a "quoted"\nseed ☀', landFraction: 1 / 3 }));
		sculptAtRandom(world, 30, 2);
		return world;
	};

	it("keeps an untouched world's save under 2 KB, or 3 KB with the long prop rules of the landform presets", () => {
		for (const name of PRESETS) expectThat(saveWorld(grow(presets[name]({ size: 16 }))).size(), "<", 2000);
		for (const name of LANDFORMS) expectThat(saveWorld(grow(presets[name]({ size: 16 }))).size(), "<", 3000);
	});

	it("loads as the same world, at any origin and after an editor has had it", () => {
		const world = sculpted();
		const text = saveWorld(world);
		const loaded = loadWorld(`\n ${text.gsub("\n", "\r\n")[0]}\r\n`, { origin: OFF_GRID });
		expect(fingerprint(loaded)).to.equal(fingerprint(world));
		expect(loaded.warnings.size()).to.equal(0);
		expect(fingerprint(loadWorld(saveWorld(loaded)))).to.equal(fingerprint(world));
	});

	it("holds thousands of strokes on 256 x 256 exactly, in under 500 KB", () => {
		const world = grow(presets.island({ size: 255 }));
		sculptAtRandom(world, sized(1500, 10_000), 3);
		const text = saveWorld(world, QUICK);
		expectThat(text.size(), "<", 500_000);
		expect(fingerprint(loadWorld(text, QUICK))).to.equal(fingerprint(world));
	});

	it("keeps edits below zero in an endless world", () => {
		const world = grow(presets.hills({ size: "endless" }));
		const area = { x: -7000, z: -330, radius: 50 };
		world.load(area);
		const stroke = createSculptor(world).begin("mountain", area.x, area.z);
		stroke.drag(9);
		stroke.commit();
		const loaded = loadWorld(saveWorld(world));
		loaded.load(area);
		expect(loaded.sample(area.x, area.z)!.height).to.equal(world.sample(area.x, area.z)!.height);
	});

	it("refuses a save that is cut off, altered, oversized, newer or not one at all", () => {
		const text = saveWorld(sculpted());
		for (const length of [12, 40, text.size() - 1]) refuses(() => loadWorld(text.sub(1, length)), "cut off");
		refuses(() => loadWorld(`${text.sub(1, -21)}!${text.sub(-19)}`), "altered");
		refuses(() => loadWorld(text + "A".rep(4_000_000)), "the limit is 4000000");
		refuses(() => loadWorld(text.gsub("^skerry 3", "skerry 4")[0]), "format 4", "newer");
		refuses(() => loadWorld("{}"), "does not start");
		refuses(() => loadWorld(undefined as never), "not text");
	});

	it("refuses a chunk or a ground signature that is not one, though the checksum is right", () => {
		const [, recipeLine, chunk, ground] = saveWorld(sculpted()).split("\n");
		for (const [line, field, typed] of [
			[chunk, 1, "0.5"],
			[chunk, 1, "nan"],
			[chunk, 2, "1e9"],
			[chunk, 3, "AAAA"],
			[ground, 3, "zzzzzzzz"],
		] as const) {
			const words = line.split(" ");
			words[field] = typed;
			refuses(() => loadWorld(joinSave([recipeLine, words.join(" ")], () => {})), "damaged");
		}
	});

	it("refuses a short save whose recipe unpacks to a million lists, without decoding it", () => {
		const json = buffer.fromstring(`[${"[],".rep(1_300_000)}[]]`);
		const line = `recipe ${CODEC.toBase64(CODEC.compress(json))}`;
		expectWithin(line.size(), 0, 1000);
		let [decodings, paces] = [0, 0];
		refuses(
			() => readRecipeLine(line, { ...CODEC, fromJson: () => (decodings += 1) }, () => (paces += 1)),
			"far larger",
		);
		expect(decodings).to.equal(0);
		expectWithin(paces, 0, 2);
		refuses(() => loadWorld(joinSave([line], () => {})), "far larger");
	});

	it("refuses a save that asks for more than maxCells before it runs any stage", () => {
		let runs = 0;
		const options = { maxCells: 301 * 301, stages: { count: () => (runs += 1) } };
		const saveOf = (size: number, stages: number) =>
			joinSave(
				[
					writeRecipeLine(
						{ ...presets.hills({ size }), stages: table.create(stages, { name: "count" }) },
						CODEC,
					),
				],
				() => {},
			);
		refuses(() => loadWorld(saveOf(2048, 1), options), "2049 x 2049", "maxCells is 90601");
		refuses(() => loadWorld(saveOf(300, 64), options), "64 stages");
		expect(runs).to.equal(0);
		loadWorld(saveOf(300, 12), options);
		expect(runs).to.equal(12);
	});

	it("puts the edits on another recipe, and keeps those that fall off a smaller map", () => {
		const world = sculpted();
		const recipe = presets.island({ size: 48, seed: world.recipe.seed, landFraction: 1 / 3 });
		recipe.biomes[0].props = [{ model: "rock", density: 1 }];
		const changed = loadWorld(saveWorld(world), { recipe });
		expect(changed.recipe.biomes[0].props![0].density).to.equal(1);
		expect(changed.warnings.join()).to.equal("");
		expect(savedEdits(changed)).to.equal(savedEdits(world));

		const smaller = loadWorld(saveWorld(world), { recipe: presets.island({ size: 16 }) });
		expectText(smaller.warnings.join(), "outside this recipe's map");
		expect(fingerprint(loadWorld(saveWorld(smaller), { recipe: world.recipe }))).to.equal(fingerprint(world));
	});

	it("gives no warning when the ground differs only in its last bits", () => {
		const lifted = (studs: number) => ({
			lift: identity<Stage>((context) => {
				const height = context.layer("height");
				context.forEachCell((x, z) => height.set(x, z, height.get(x, z) + studs));
			}),
		});
		const recipe = presets.biomes({ size: 40 });
		recipe.stages.push({ name: "lift" });
		const world = grow(recipe, { stages: lifted(0) });
		sculptAtRandom(world, 10, 1);
		expect(loadWorld(saveWorld(world), { stages: lifted(0.001) }).warnings.join()).to.equal("");
		expectText(loadWorld(saveWorld(world), { stages: lifted(1) }).warnings.join(), "saved over");
	});

	it("says where the ground has moved under a hill and under a dig, and not where there is no edit", () => {
		const lifted = (places: number[]) => ({
			lift: identity<Stage>((context) => {
				const height = context.layer("height");
				context.forEachCell((x, z) =>
					height.set(x, z, places.some((at) => math.abs(x - at) < 4) && z < 8 ? 30 : 10),
				);
			}),
		});
		const world = grow({ ...presets.hills({ size: 120 }), stages: [{ name: "lift" }] }, { stages: lifted([]) });
		const sculptor = createSculptor(world);
		for (const x of [20, 260]) apply(sculptor, "hill", x, 20, 2);
		sculptor.dig({ position: new Vector3(500, 10, 20), radius: 5 });
		const { warnings } = loadWorld(saveWorld(world), { stages: lifted([4, 20, 100]) });
		expect(warnings.size()).to.equal(2);
		expectText(warnings.join(), "x -2 to 38, z -2 to 38, by up to 17.5 studs", "x 478 to 518");
	});

	it("names a missing stage, and keeps the edits when the ground has changed under them", () => {
		const plateau =
			(level: number): Stage =>
			(context) =>
				context.forEachCell((x, z) => context.layer("height").set(x, z, level));
		const recipe = { ...presets.hills({ size: 16 }), stages: [{ name: "plateau" }] };
		const world = grow(recipe, { stages: { plateau: plateau(10) } });
		const stroke = createSculptor(world).begin("tile", 0, 0);
		stroke.drag(2);
		stroke.commit();

		refuses(() => loadWorld(saveWorld(world)), '"plateau"');
		const moved = loadWorld(saveWorld(world), { stages: { plateau: plateau(50) } });
		expect(moved.warnings[0].match("not what this world was saved over")[0]).to.be.ok();
		expect(moved.sample(0, 0)!.height).to.equal(20);
		expect(moved.sample(40, 40)!.height).to.equal(50);
	});
};
