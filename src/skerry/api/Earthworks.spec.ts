import { createSculptor, loadWorld, mergeSave, presets, saveWorld, type Recipe, type Sculptor, type World } from "..";
import { createRng } from "../noise/Rng";
import { hashMap, partsOf, probeParts, readColumns, readVoxels } from "../testing/Built";
import { expectText, expectThat, expectWithin, refuses } from "../testing/Expectations";
import { apply, grow, OFF_GRID, QUICK, shaped, sized, STYLES, withMap } from "../testing/Fixtures";

const v = (x: number, y: number, z: number) => new Vector3(x, y, z);
const total = (amounts: Record<string, number>) => {
	let sum = 0;
	for (const [, amount] of pairs(amounts)) sum += amount;
	return sum;
};
/** Level at 20, with a sea at 0 west of x = 50. */
const shore = (changes: Partial<Recipe> = {}, origin?: Vector3) =>
	shaped(48, (x) => (x < 10 ? -12 : 20), { seaLevel: 0, ...changes }, origin);

function editAtRandom(world: World, sculptor: Sculptor, rng: (low?: number, high?: number) => number) {
	const [x, z] = [world.origin.X + rng(20, 300), world.origin.Z + rng(20, 300)];
	const position = v(x, world.sample(x, z)!.height + rng(-14, 5), z);
	const roll = rng();
	if (roll < 0.35) sculptor.dig({ position, radius: rng(3, 11) });
	else if (roll < 0.5) sculptor.fill({ position, radius: rng(3, 9), surface: rng() < 0.5 ? "sand" : "Brick" });
	else if (roll < 0.6)
		sculptor.paint({
			path: [position, position.add(v(rng(-40, 40), 0, rng(-40, 40)))],
			width: 9,
			surface: "Pavement",
		});
	else if (roll < 0.68) {
		const y = math.clamp(position.Y, world.origin.Y - 25, world.origin.Y + 100);
		sculptor.level({ cframe: CFrame.Angles(0, rng(0, 6), 0).add(v(x, y, z)), size: new Vector2(14, 8), blend: 6 });
	} else if (roll < 0.78) apply(sculptor, "hill", x, z, rng(-6, 6));
	else if (roll < 0.94) sculptor.undo();
	else sculptor.redo();
}

export = () => {
	it("levels over digs and fills, leaves a tunnel that lies deeper, and undoes and reverts that", () => {
		const world = shore();
		const [miner, builder] = [1, 2].map((author) => createSculptor(world, { author }));
		miner.dig({ position: v(135, 20, 120), radius: 8 });
		builder.fill({ position: v(165, 20, 120), radius: 8 });
		miner.dig({ position: v(150, 0, 120), radius: 5 });
		const relief = (each: World) => [135, 165].map((x) => math.round(each.sample(x, 120)!.height)).join();
		const before = saveWorld(world, QUICK);
		builder.level({ cframe: new CFrame(150, 20, 120), size: new Vector2(50, 20) });
		expect(relief(world)).to.equal("20, 20");
		expect(world.isSolid(v(150, 0, 120))).to.equal(false);
		withMap(world, {}, (map) => {
			for (const x of $range(125, 175)) expect(map.heightAt(x, 120)).to.be.near(20, 0.25);
		});
		const loaded = shore();
		mergeSave(loaded, saveWorld(world, QUICK), QUICK);
		mergeSave(loaded, before, QUICK);
		expect(relief(loaded)).to.equal("20, 20");
		loaded.revert({ author: 2 });
		expect(relief(loaded)).to.equal("12, 20");
		for (const _ of $range(1, 2)) {
			expect(builder.undo()).to.equal("done");
			expect(relief(world)).to.equal("12, 28");
			expect(world.authorAt(v(135, 15, 120))).to.equal(1);
			expect(builder.redo()).to.equal("done");
			expect(relief(world)).to.equal("20, 20");
		}
	});

	for (const style of STYLES)
		for (const cellSize of [2, 5, 12])
			it(`moves no ${style} ground inside protected cells of ${cellSize} studs, whatever is done right beside them`, () => {
				const world = grow(presets.hills({ size: 40, cellSize, amplitude: 2, waterLevel: -3 }), {
					origin: OFF_GRID,
				});
				const at = (x: number, z: number) => OFF_GRID.add(v(x * cellSize, 0, z * cellSize));
				const isProtected = (x: number, z: number) => x < at(19.5, 0).X && z < at(0, 25.5).Z;
				withMap(world, { style, props: false }, (map) => {
					const heights = () => {
						const all: number[] = [];
						for (const x of $range(16, 19.49, 0.249))
							for (const z of $range(10, 25.49, 0.967)) all.push(map.heightAt(at(x, z).X, at(x, z).Z)!);
						return all;
					};
					const [before, sculptor] = [heights(), createSculptor(world, { isProtected })];
					const outside = () => map.heightAt(at(27, 20).X, at(27, 20).Z)!;
					const rest = outside();
					for (const tool of ["mountain", "tile", "corner"] as const)
						apply(sculptor, tool, at(20, 20).X, at(20, 20).Z, 14);
					expectThat(outside(), ">", rest);
					for (const x of $range(21, 26)) {
						const position = v(at(x, 12).X, world.sample(at(x, 12).X, at(x, 12).Z)!.height, at(x, 12).Z);
						sculptor[x % 2 === 0 ? "dig" : "fill"]({ position, radius: 30 });
					}
					sculptor.level({ cframe: new CFrame(at(20, 26).add(v(0, 30, 0))), size: new Vector2(40, 20) });
					heights().forEach((height, index) => expect(height).to.be.near(before[index], 0.02));
				});
			});

	it("changes nothing, and says so, where a tool reaches ground that is not loaded", () => {
		const world = grow(presets.hills({ size: "endless" }));
		const sculptor = createSculptor(world);
		let edge = 100;
		while (world.sample(edge + 5, 100)) edge += 5;
		const position = v(edge, world.sample(edge, 100)!.height, 100);
		const before = saveWorld(world, QUICK);
		for (const use of [
			() => sculptor.paint({ path: [v(100, 0, 100), v(1600, 0, 100)], width: 8, surface: "Brick" }),
			() => sculptor.level({ cframe: new CFrame(position), size: new Vector2(20, 20) }),
			() => sculptor.dig({ position, radius: 12 }),
			() => sculptor.begin("hill", edge, 100).drag(5),
		])
			expect(use).to.throw("not loaded");
		expect(saveWorld(world, QUICK)).to.equal(before);
	});

	it("refuses x, y and z where it takes x and z", () => {
		const world = shore();
		withMap(world, { style: "tiles" }, (map) => {
			const calls: [object, string][] = [
				[world, "sample"],
				[world.layer("height"), "get"],
				[world.layer("height"), "rgb"],
				[map, "heightAt"],
				[map, "waterAt"],
				[map, "tileAt"],
			];
			const call =
				(owner: object, name: string, ...args: unknown[]) =>
				() =>
					(owner as Record<string, Callback>)[name](owner, ...args);
			for (const [owner, name] of calls) expect(call(owner, name, 100, 20, 100)).to.throw("Leave out y");
			expect(call(createSculptor(world), "begin", "hill", 100, 20, 100)).to.throw("Leave out y");
		});
	});

	it("digs in any direction, says what it took, and takes nothing twice", () => {
		const world = shore();
		const sculptor = createSculptor(world, { maxRadius: 2 });
		const deep = sculptor.dig({ position: v(150, -10, 100), radius: 6 });
		expect(deep.rock).to.be.near((4 / 3) * math.pi * 216, 60);
		expect(total(sculptor.dig({ position: v(150, -10, 100), radius: 6 }))).to.equal(0);
		const top = sculptor.dig({ position: v(150, 20, 150), radius: 500 });
		expect(total(top)).to.be.near((2 / 3) * math.pi * 1000, 150);
		expectWithin(top.rock / total(top), 0.02, 0.1);
		expect(world.sample(150, 150)!.height).to.be.near(10, 0.05);
		expect(
			[v(150, -10, 100), v(150, 5, 100), v(150, 21, 100)].map((point) => world.isSolid(point)!).join(),
		).to.equal("false, true, false");
		expect(world.isSolid(v(-50, 0, 0))).to.equal(undefined);
		withMap(world, {}, (map) => {
			expect(map.heightAt(150, 100)).to.be.near(20, 0.01);
			expect(map.floorBelow(v(150, 60, 100))).to.be.near(20, 0.01);
			expect(map.floorBelow(v(150, -10, 100))).to.be.near(-16, 1.3);
			expect(map.heightAt(150, 150)).to.be.near(10, 1);
			expect(map.floorBelow(v(150, -60, 100))).to.equal(undefined);
		});
		sculptor.fill({ position: v(150, 40, 200), radius: 5, surface: Enum.Material.Brick });
		expect(world.sample(150, 200)!.height).to.be.near(45, 0.05);
		expectThat(sculptor.dig({ position: v(150, 40, 200), radius: 4 }).Brick, ">", 200);
		refuses(() => sculptor.fill({ position: v(150, 40, 200), radius: 5, surface: "gras" }), 'Did you mean "Grass"');
		refuses(() => sculptor.dig({ position: v(150, 0 / 0, 200), radius: 5 }), "dig.position.Y");
		refuses(() => sculptor.dig({ position: v(-90, 0, 0), radius: 5 }), "no loaded ground");
	});

	it("never adds water, and leaves a bed and a bank", () => {
		const world = shore({}, OFF_GRID);
		withMap(world, {}, (map) => {
			const before = readVoxels(map.bounds);
			const sculptor = createSculptor(world);
			for (const x of $range(20, 120, 8))
				for (const y of [14, 2, -10, -22]) sculptor.dig({ position: OFF_GRID.add(v(x, y, 100)), radius: 9 });
			map.waitUntilReady();
			expect(world.isSolid(OFF_GRID.add(v(110, -20, 100)))).to.equal(false);
			expect(world.sample(OFF_GRID.X + 110, OFF_GRID.Z + 100)!.water).to.equal(undefined);
			const after = readVoxels(map.bounds);
			after.LiquidOccupancy.forEach((plane, x) =>
				plane.forEach((row, y) =>
					row.forEach((liquid, z) => {
						assert(liquid <= before.LiquidOccupancy[x][y][z], "water was added");
						if (liquid === 0 || x === 0 || y === 0) return;
						for (const [i, j] of [
							[x + 1, y],
							[x, y - 1],
						])
							assert(
								after.SolidOccupancy[i][j][z] === before.SolidOccupancy[i][j][z],
								`the ground by the water at ${x}, ${y}, ${z} was dug`,
							);
					}),
				),
			);
		});
	});

	it("obeys isProtected, and takes the props whose ground is gone", () => {
		const world = shore({
			surfaces: [{ name: "grass", material: "Grass", color: "669944", props: [{ model: "tree", density: 20 }] }],
		});
		const sculptor = createSculptor(world, { isProtected: (x) => x >= 200 });
		const ballAt = (x: number) => ({ position: v(x, 20, 120), radius: 20 });
		expect(total(sculptor.dig(ballAt(205))) + total(sculptor.fill(ballAt(205)))).to.equal(0);
		sculptor.dig(ballAt(185));
		sculptor.level({ cframe: new CFrame(200, 30, 40), size: new Vector2(30, 20) });
		sculptor.paint({ path: [v(150, 0, 200), v(230, 0, 200)], width: 8, surface: "Snow" });
		expect(
			[world.sample(200, 120)!.height, world.sample(200, 40)!.height, world.sample(185, 40)!.height].join(),
		).to.equal("20, 20, 30");
		expect([200, 195].map((x) => world.sample(x, 200)!.surface).join()).to.equal("grass, Snow");
		expectThat(world.sample(185, 120)!.height, "<", 16);

		const [{ id, position }] = world.props({ x: 110, z: 100, radius: 40 });
		withMap(world, {}, (map) => {
			const isShown = () => {
				map.waitUntilReady();
				return partsOf(map, "Props").some((model) => model.GetAttribute("PropId") === id);
			};
			sculptor.dig({ position: position.sub(v(0, 14, 0)), radius: 6 });
			expect(isShown()).to.equal(true);
			sculptor.dig({ position, radius: 5 });
			expect(isShown()).to.equal(false);
			sculptor.undo();
			expect(isShown()).to.equal(true);
		});
	});

	it("levels a rectangle to a quarter of a stud, right to its edge, turned or not", () => {
		const rng = createRng(3);
		for (const cellSize of [2, 5, 12]) {
			const world = shaped(
				math.round(300 / cellSize),
				(x, z) => 25 * math.sin((x * cellSize) / 30) + 0.3 * z * cellSize,
				{ cellSize },
				OFF_GRID,
			);
			withMap(world, { props: false }, (map) => {
				for (const turn of [0, 0.3, math.pi / 4, 2]) {
					const cframe = CFrame.Angles(0, turn, 0).add(
						OFF_GRID.add(v(rng(100, 200), rng(0, 90), rng(100, 200))),
					);
					createSculptor(world).level({ cframe, size: new Vector2(40, 24), blend: turn === 0.3 ? 12 : 0 });
					for (const x of $range(-20, 20, 4)) {
						for (const z of [-12, 0, 12])
							expect(map.heightAt(cframe.mul(v(x, 0, z)).X, cframe.mul(v(x, 0, z)).Z)).to.be.near(
								cframe.Y,
								0.25,
							);
					}
				}
			});
		}
		refuses(
			() => createSculptor(shore()).level({ cframe: new CFrame(99, 999, 99), size: Vector2.one }),
			"height of level.cframe",
		);
		refuses(
			() => createSculptor(shore()).level({ cframe: new CFrame(99, 0, 99), size: Vector2.one.mul(3000) }),
			"40000",
		);
	});

	for (const style of STYLES) {
		it(`${style} keeps a levelled pit dry until it touches the sea, and shows paint`, () => {
			const world = shore();
			const sculptor = createSculptor(world);
			withMap(world, { style }, (map) => {
				const isDrawnWet = () => {
					map.waitUntilReady();
					const inVoxels =
						readColumns(new Region3(v(160, -40, 120), v(164, 8, 124)))[0][0].water !== undefined;
					const isWet = inVoxels || !probeParts(partsOf(map, "Water"))(162, 122).isEmpty();
					expect(
						[map.waterAt(162, 122) !== undefined, world.sample(162, 122)!.water === "sea"].join(),
					).to.equal(`${isWet}, ${isWet}`);
					return isWet;
				};
				sculptor.level({ cframe: new CFrame(160, -15, 120), size: new Vector2(30, 30), blend: 8 });
				expect(isDrawnWet()).to.equal(false);
				sculptor.level({ cframe: new CFrame(85, -10, 120), size: new Vector2(90, 10), blend: 0 });
				expect(isDrawnWet()).to.equal(true);
				sculptor.undo();
				expect(isDrawnWet()).to.equal(false);

				sculptor.paint({ path: [v(100, 0, 30), v(200, 0, 30)], width: 24, surface: " cobblestone" });
				map.waitUntilReady();
				const part = probeParts(partsOf(map, "Ground"))(150, 30).pop()?.part;
				expect(
					part?.Material ?? readVoxels(new Region3(v(148, 16, 28), v(152, 20, 32))).SolidMaterial[0][0][0],
				).to.equal(Enum.Material.Cobblestone);

				sculptor.dig({ position: v(200, 20, 200), radius: 8 });
				map.waitUntilReady();
				expect(map.heightAt(200, 200)! < 19).to.equal(style === "smooth");
				if (style !== "smooth") expectText(world.warnings.join(), `The ${style} style leaves out caves`);
			});
		});
	}

	it("shows mixed edits and undos as a fresh build of the loaded save does", () => {
		const world = grow(presets.highlands({ size: 64, seed: 3, peakHeight: 70 }), { origin: OFF_GRID });
		const [rng, sculptors] = [createRng(9), [createSculptor(world), createSculptor(world)]];
		const options = { stream: { points: () => [] } };
		const followed = withMap(world, options, (map) => {
			for (const index of $range(1, sized(150, 1000))) {
				editAtRandom(world, sculptors[index % 2], rng);
				if (index % 5 === 0) map.waitUntilReady();
			}
			map.waitUntilReady();
			return hashMap(map);
		});
		expect(withMap(loadWorld(saveWorld(world, QUICK), { ...QUICK, origin: OFF_GRID }), options, hashMap)).to.equal(
			followed,
		);
	});

	it("undoes exactly, in an endless world too", () => {
		const world = grow(presets.hills({ size: "endless" }));
		withMap(world, { stream: { radius: 330, points: () => [v(160, 0, 160)] } }, (map) => {
			const region = new Region3(v(-40, world.recipe.floor, -40), v(360, world.recipe.ceiling, 360));
			const look = () => {
				map.waitUntilReady();
				return hashMap({ ...map, bounds: region });
			};
			const [before, sculptor, rng] = [look(), createSculptor(world), createRng(4)];
			for (const _ of $range(1, 30)) editAtRandom(world, sculptor, rng);
			expect(look()).never.to.equal(before);
			while (sculptor.undo() === "done");
			expect(look()).to.equal(before);
		});
	});

	it("merges two servers' tunnels, and an undo, into the same ground", () => {
		const [first, second] = [shore(), shore()];
		const sculptor = createSculptor(first);
		sculptor.dig({ position: v(150, 0, 100), radius: 8 });
		sculptor.dig({ position: v(200, 0, 100), radius: 8 });
		mergeSave(second, saveWorld(first));
		createSculptor(second).fill({ position: v(150, 0, 100), radius: 3 });
		sculptor.undo();
		mergeSave(second, saveWorld(first));
		mergeSave(first, saveWorld(second));
		for (const world of [first, second])
			expect([150, 156, 200].map((x) => world.isSolid(v(x, 0, 100))!).join()).to.equal("true, false, true");
	});

	it("saves digs along tunnels in under 50 bytes each", () => {
		const world = grow(presets.hills({ size: "endless" }));
		world.load({ x: 0, z: 0, radius: 1100 }, QUICK);
		const [sculptor, rng, wanted] = [createSculptor(world), createRng(2), sized(800, 10_000)];
		let [position, heading, dug] = [v(0, world.recipe.floor + 14, 0), 0, 0];
		while (dug < wanted) {
			heading += position.Magnitude > 950 ? 0.3 : rng(-0.2, 0.2);
			position = v(
				position.X + 4 * math.cos(heading),
				world.recipe.floor + rng(12, 16),
				position.Z + 4 * math.sin(heading),
			);
			if (total(sculptor.dig({ position, radius: 6 })) > 0) dug += 1;
			task.wait();
		}
		const text = saveWorld(world, QUICK);
		expectThat(text.size(), "<", 50 * wanted);
	});
};
