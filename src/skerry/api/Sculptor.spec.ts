import { createSculptor, presets, saveWorld, type Change, type Tool } from "..";
import { TOOLS } from "../sculpt/Brushes";
import { hashMap, partsOf } from "../testing/Built";
import { sampleAll } from "../testing/Cells";
import { expectThat, refuses } from "../testing/Expectations";
import {
	apply,
	fingerprint,
	grow,
	OFF_GRID,
	placesOn,
	savedEdits,
	sculptAtRandom,
	shaped,
	sized,
	STYLES,
	withMap,
} from "../testing/Fixtures";

export = () => {
	const island = () => grow(presets.island({ size: 48, seed: 2 }), { origin: OFF_GRID });
	const flat = () => shaped(40, () => 0);

	for (const tool of TOOLS) {
		it(`${tool}: 3, 8, 3 is 3, and cancel and undo restore every byte`, () => {
			const [world, twin] = [island(), island()];
			for (const each of [world, twin]) sculptAtRandom(each, 10, 1);
			const [sculptor, other] = [createSculptor(world), createSculptor(twin)];
			const before = savedEdits(world);
			for (const [x, z] of placesOn(world, sized(3, 8))) {
				const text = saveWorld(world);
				const stroke = sculptor.begin(tool, x, z);
				stroke.drag(-7);
				expect(savedEdits(world)).to.equal(before);
				stroke.cancel();
				expect(saveWorld(world)).to.equal(text);
				expect(fingerprint(world)).to.equal(fingerprint(twin));

				apply(sculptor, tool, x, z, 3, 8, 3);
				apply(other, tool, x, z, 3);
				const after = savedEdits(world);
				expect(after).to.equal(savedEdits(twin));
				if (after === before) continue;
				expect([sculptor.undo(), sculptor.redo()].join()).to.equal("done, done");
				expect(savedEdits(world)).to.equal(after);
				sculptor.undo();
				other.undo();
				expect(savedEdits(world)).to.equal(before);
			}
			expect(sculptor.redo()).to.equal("done");
		});
	}

	for (const style of STYLES) {
		it(`${style} after many strokes is a fresh build of the edited world`, () => {
			const world = island();
			const followed = withMap(world, { style, seaMargin: 12 }, (map) => {
				const untouched = hashMap(map);
				sculptAtRandom(world, sized(30, 100), 4, (index) => index % 3 === 0 && map.waitUntilReady());
				map.waitUntilReady();
				expect(hashMap(map)).never.to.equal(untouched);
				return hashMap(map);
			});
			expect(withMap(world, { style, seaMargin: 12 }, hashMap)).to.equal(followed);
		});
	}

	it("adds a sphere's cap, digs when dragged down, stacks, and stops at the limits", () => {
		const world = flat();
		const sculptor = createSculptor(world);
		apply(sculptor, "hill", 100, 100, 8);
		const sphere = (40 ** 2 + 14 ** 2) / 28;
		for (const out of [0, 15, 35])
			expect(world.sample(100 + out, 100)!.height).to.be.near(
				math.sqrt(sphere ** 2 - out ** 2) - sphere + 14,
				1e-4,
			);
		expect(world.sample(140, 100)!.height).to.equal(0);
		for (const _ of $range(1, 30)) apply(sculptor, "hill", 100, 100, 8);
		expect(world.sample(100, 100)!.height).to.equal(world.recipe.ceiling);
		for (const _ of $range(1, 40)) apply(sculptor, "hill", 100, 100, -8);
		expect(world.sample(100, 100)!.height).to.equal(world.recipe.floor + 5);
		expect(world.sample(100, 100)!.water).to.equal("sea");
	});

	it("makes mountains rough, flattens to the first cell, smooths, and moves one tile", () => {
		const world = flat();
		const sculptor = createSculptor(world);
		const heightAt = (x: number, z: number) => world.sample(x, z)!.height;
		apply(sculptor, "mountain", 100, 100, 12);
		expectThat(heightAt(100, 100), ">", 25);
		expectThat(math.abs(heightAt(80, 100) - heightAt(120, 100)), ">", 0.5);
		const level = heightAt(120, 100);
		apply(sculptor, "flatten", 120, 100, 6);
		expect(heightAt(110, 100)).to.equal(level);
		apply(sculptor, "tile", 11, 11, 3);
		expect([heightAt(10, 10), heightAt(15, 15), heightAt(20, 15), heightAt(5, 10)].join()).to.equal("15, 15, 0, 0");
		apply(sculptor, "smooth", 10, 10, 4);
		expectThat(heightAt(10, 10), "<", 8);
		expectThat(heightAt(5, 10), ">", 2);
	});

	it("keeps lakes and rivers at their level behind their banks", () => {
		const world = grow(presets.island({ size: 128 }));
		const before = sampleAll(world).cells;
		const sculptor = createSculptor(world);
		for (const [x, z] of placesOn(world, 150)) apply(sculptor, "hill", x, z, -10);
		const { cells, neighbours } = sampleAll(world);
		let fresh = 0;
		before.forEach(({ waterLevel }, index) => {
			if (waterLevel === undefined || waterLevel === 0) return;
			fresh += 1;
			expect(cells[index].waterLevel).to.equal(waterLevel);
			for (const other of neighbours(index))
				expect(before[other].water !== undefined || cells[other].height >= waterLevel).to.equal(true);
		});
		expectThat(fresh, ">", 50);
	});

	it("changes surfaces with the ground, and moves or removes props", () => {
		const world = grow(presets.hills({ size: 64, amplitude: 1 }));
		withMap(world, { style: "blocks" }, (map) => {
			const sculptor = createSculptor(world);
			const prop = map.folder.WaitForChild("Props").GetChildren()[3] as Model;
			const { X, Y, Z } = prop.GetPivot();
			const far = partsOf(map, "Ground").filter(
				({ Position: at }) => math.abs(at.X - X) > 170 || math.abs(at.Z - Z) > 170,
			);
			apply(sculptor, "hill", X, Z, 8);
			map.waitUntilReady();
			expect(prop.GetPivot().Y > Y + 5 && far.every((part) => part.Parent !== undefined)).to.equal(true);
			for (const _ of $range(1, 6)) apply(sculptor, "hill", X, Z, -8);
			map.waitUntilReady();
			expect(prop.Parent).to.equal(undefined);
			expect(world.sample(X, Z)!.surface).to.equal("sand");
			expect(world.sample(X + (X > 160 ? -35 : 35), Z)!.surface).to.equal("rock");
		});
	});

	it("skips cells that are protected or held, and refuses an undo over someone else's work", () => {
		const world = flat();
		const [first, second] = [createSculptor(world), createSculptor(world, { isProtected: (x) => x > 130 })];
		const open = first.begin("hill", 100, 100);
		open.drag(2);
		const held = world.sample(100, 100)!.height;
		apply(second, "hill", 100, 100, 10);
		expect(world.sample(100, 100)!.height).to.equal(held);
		expectThat(world.sample(120, 100)!.height, ">", 0);
		expect(world.sample(135, 100)!.height).to.equal(0);
		open.drag(5);
		expect(second.undo()).to.equal("busy");
		open.commit();
		const edited = fingerprint(world);
		expect(second.undo()).to.equal("changed");
		expect(fingerprint(world)).to.equal(edited);
		expect([first.undo(), second.undo(), second.undo()].join()).to.equal("done, done, empty");
		expect(fingerprint(world)).to.equal(fingerprint(flat()));
	});

	it("changes nothing, and holds no cell, when isProtected yields or throws", () => {
		for (const isProtected of [() => task.wait() < 0, () => error("no answer")]) {
			const world = flat();
			const stroke = createSculptor(world, { isProtected }).begin("hill", 100, 100);
			expect(() => stroke.drag(4)).to.throw();
			stroke.cancel();
			task.wait(0.1);
			expect(fingerprint(world)).to.equal(fingerprint(flat()));
			apply(createSculptor(world), "tile", 100, 100, 1);
			expect(world.sample(100, 100)!.height).to.equal(5);
		}
		refuses(
			() => apply(createSculptor(flat(), { isProtected: () => task.wait() < 0 }), "hill", 9, 9, 2),
			"isProtected yielded",
		);
	});

	it("forgets the oldest strokes past its memory, and tells of each change", () => {
		const world = flat();
		const changes: Change[] = [];
		const disconnect = world.onChange((change) => changes.push(change));
		const sculptor = createSculptor(world, { historyCells: 9 });
		apply(sculptor, "tile", 0, 0, 1);
		disconnect();
		for (const _ of $range(1, 4)) apply(sculptor, "tile", 0, 0, 1);
		expect([sculptor.undo(), sculptor.undo(), sculptor.undo()].join()).to.equal("done, done, empty");
		expect(changes.map(({ isCommitted, bounds }) => `${isCommitted} ${bounds.Size.X}`).join()).to.equal(
			"false 10, true 10",
		);
	});

	it("refuses what is not a tool, a place or an amount", () => {
		const sculptor = createSculptor(flat());
		refuses(() => sculptor.begin("hil" as Tool, 0, 0), 'Did you mean "hill"');
		refuses(() => sculptor.begin("hill", 0 / 0, 0), "x is nan");
		refuses(() => sculptor.begin("hill", 9000, 0), "no loaded ground");
		refuses(() => sculptor.begin("hill", 0, 0).drag(math.huge), "amount is inf");
	});
};
