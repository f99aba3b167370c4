import { createSculptor, loadWorld, presets, readDesign, saveWorld, type StructureRule, type World } from "../..";
import { expectText, expectThat, expectWithin, refuses } from "../../testing/Expectations";
import { fingerprint, grow, QUICK, sized, STYLES, withMap } from "../../testing/Fixtures";
import { hillsImage } from "../../testing/Images";

const RULES: StructureRule[] = [
	{ name: "Camp", size: [60, 40], at: [600, 600] },
	{ name: "tower", size: [16, 16], count: 2, on: "hilltop", spacing: 150, trail: true },
	{ name: "hut", size: [14, 14], count: 3, from: { feature: "camp", range: [100, 400] }, trail: true },
];

const small = (structures: StructureRule[], more = {}) =>
	presets.mainland({ seed: 3, size: 240, landscapes: ["forest"], structures, ...more });
const listOf = (features: { id: string; cframe?: CFrame }[]) =>
	features
		.map(({ id, cframe }) => `${id} ${cframe}`)
		.sort()
		.join("\n");
const ofRule = (world: World, name: string) => world.features("structure").filter(({ rule }) => rule === name);
const modelOf = (folder: Instance, id: string) =>
	folder.GetDescendants().find((each) => each.GetAttribute("PropId") === id) as Model;

function addPart(parent: Instance, name: string, size: Vector3, frame: CFrame) {
	const part = new Instance("Part");
	[part.Name, part.Size, part.CFrame, part.Anchored, part.Parent] = [name, size, frame, true, parent];
	return part;
}

/** A hall of 50 by 30 studs that was built far away and turned, with a loose door in its front. */
function turnedHall() {
	const model = new Instance("Model");
	addPart(model, "Hall", new Vector3(50, 20, 30), new CFrame(0, 10, 0));
	addPart(model, "Door", new Vector3(4, 8, 1), new CFrame(0, 4, -14.5)).Anchored = false;
	new Instance("Script").Parent = model;
	model.SetAttribute("Loot", 3);
	model.AddTag("Safe");
	model.WorldPivot = new CFrame(5, 10, 2);
	model.PivotTo(CFrame.Angles(0, 1, 0).add(new Vector3(900, 77, -40)));
	return model;
}

export = () => {
	const world = grow(small(RULES));
	const camp = world.feature("camp")!;

	it("is a feature with its rule, pad and name, and a prop with the same id", () => {
		expect(world.warnings.join()).to.equal("");
		expect([camp.kind, camp.rule!, camp.name!, tostring(camp.size)].join()).to.equal(
			"structure, Camp, Camp, 60, 40",
		);
		expect(camp.cframe).to.equal(new CFrame(600, camp.position.Y, 600));
		expect(world.feature(camp.id)!.id).to.equal(camp.id);
		expect(
			world
				.props({ x: 600, z: 600, radius: 19 })
				.map(({ id }) => id)
				.join(),
		).to.equal(camp.id);
		expect([ofRule(world, "tower").size(), ofRule(world, "hut").size()].join()).to.equal("2, 3");
		expect(ofRule(world, "hut")[0].name).to.equal(undefined);
	});

	it("stands a game's Model on the pad, facing its way, with its scripts, attributes, tags and loose parts", () => {
		const hall = turnedHall();
		withMap(world, { props: { camp: hall }, parent: new Instance("Folder") }, (map) => {
			const placed = modelOf(map.folder, camp.id);
			const door = placed.FindFirstChild("Door") as Part;
			expectThat(door.Position.sub(camp.cframe!.mul(new Vector3(0, 4, -14.5))).Magnitude, "<", 0.1);
			expect(door.Anchored).to.equal(false);
			expect(placed.FindFirstChildOfClass("Script")).to.be.ok();
			expect(placed.GetAttribute("Loot") === 3 && placed.HasTag("Safe")).to.equal(true);
			const tower = ofRule(world, "tower")[0];
			const box = modelOf(map.folder, tower.id).FindFirstChild("Box") as Part;
			expectThat(box.CFrame.LookVector.Dot(tower.cframe!.LookVector), ">", 0.999);
			const pads = world.features("structure");
			for (const spawn of map.findSpawns({ count: 150, spacing: 5, area: { x: 600, z: 600, radius: 60 } })) {
				for (const { cframe, size } of pads) {
					const { X, Z } = cframe!.PointToObjectSpace(spawn);
					expect(math.abs(X) < size!.X / 2 && math.abs(Z) < size!.Y / 2).to.equal(false);
				}
			}
		});
	});

	it("stands on the ground as each style draws it, and stays there when that is dug away", () => {
		const tiny = () =>
			grow(presets.mainland({ size: 100, structures: [{ name: "fort", size: [40, 40], at: [250, 250] }] }));
		for (const style of sized(["smooth", "blocks"] as typeof STYLES, STYLES)) {
			const own = tiny();
			withMap(own, { style, parent: new Instance("Folder") }, (map) => {
				const fort = modelOf(map.folder, own.feature("fort")!.id);
				const { Y } = fort.GetPivot();
				expect(Y).to.be.near(map.heightAt(250, 250)!, 0.05);
				createSculptor(own).level({
					cframe: new CFrame(250, Y + 30, 250),
					size: new Vector2(30, 30),
					clear: true,
				});
				map.waitUntilReady();
				expect(fort.Parent).to.be.ok();
				expectWithin(fort.GetPivot().Y, Y - 4, Y + 4);
			});
		}
	});

	it("can be removed, for good", () => {
		const own = grow(world.recipe, { reuse: world });
		expect(own.removeProp(camp.id)).to.equal(true);
		const loaded = loadWorld(saveWorld(own, QUICK), { ...QUICK, reuse: world });
		expect(loaded.props({ x: 600, z: 600, radius: 19 }).size()).to.equal(0);
		expect(loaded.restoreProp(camp.id)).to.equal(true);
	});

	it("warns of a Model that overhangs its pad, and refuses one of over 400 studs", () => {
		const own = grow(world.recipe, { reuse: world });
		const build = (side: number) => {
			const part = addPart(new Instance("Folder"), "Keep", new Vector3(side, 5, 10), CFrame.identity);
			withMap(own, { props: { camp: part }, stream: { ground: true, points: () => [] } }, () => {});
		};
		build(90);
		expectText(own.warnings.join(), "90 by 10", '"Camp"', "60 by 40");
		refuses(() => build(500), "500 by 10", "400");
	});

	it("moves no structure when a rule is appended", () => {
		const more: StructureRule[] = [
			{ name: "fort", size: [30, 30], at: [520, 640], trail: true },
			{ name: "shrine", size: [10, 10], density: 8, trail: true },
		];
		const longer = grow(small([...RULES, ...more]));
		const earlier = longer.features("structure").filter(({ rule }) => rule !== "fort" && rule !== "shrine");
		expect(listOf(earlier)).to.equal(listOf(world.features("structure")));
		expect(ofRule(longer, "shrine").isEmpty()).to.equal(false);
		const pair = grow(small([RULES[0], more[0]]));
		expect(listOf(ofRule(pair, "Camp"))).to.equal(listOf([camp]));
	});

	it("gives an endless world the same structures and ground whichever way one comes", () => {
		const recipe = presets.mainland({
			seed: 2,
			structures: [
				{ name: "mast", size: [12, 12], count: 2, from: { at: [1000, 0], range: [0, 400] } },
				{ name: "shrine", size: [20, 20], density: 5, spacing: 120, trail: true },
			],
		});
		const area = { x: 1000, z: 0, radius: 400 };
		const [first, second] = [grow(recipe), grow(recipe)];
		for (const each of [first, second]) each.setFrameBudget(200);
		const found = first.findFeatures(area, "structure");
		for (const x of [2200, 1600]) second.load({ x, z: 300, radius: 10 }, QUICK);
		for (const each of [first, second]) each.load(area, QUICK);
		const loaded = second.features("structure").filter(({ id }) => found.some((other) => other.id === id));
		expectThat(found.size(), ">", 2);
		expect(listOf(loaded)).to.equal(listOf(found));
		expect(listOf(second.findFeatures(area, "structure"))).to.equal(listOf(found));
		const cells = { x0: 125, z0: -75, x1: 275, z1: 75 };
		expect(fingerprint(second, cells)).to.equal(fingerprint(first, cells));
	});

	it("says how many fit and why, and where one with `at` had to go", () => {
		const own = grow(
			small([
				{ name: "keep", size: [20, 20], count: 30, spacing: 500 },
				{ name: "eyrie", size: [10, 10], count: 1, heights: [900, 1000] },
				{ name: "raft", size: [10, 10], at: [5, 5] },
				{ name: "cairn", size: [10, 10], density: 20, spacing: 2000 },
			]),
		);
		const warnings = own.warnings.join("\n");
		expectText(warnings, `Only ${ofRule(own, "keep").size()} of 30 "keep" structures fit: `, "spacing");
		expectText(
			warnings,
			'Only 0 of 1 "eyrie"',
			"its heights",
			'"raft" does not fit at 5, 5',
			'"cairn" has a density of 20',
		);
	});

	it("takes the place of a house, or stands in a cave, on the presets of islands too", () => {
		const structures: StructureRule[] = [
			{ name: "shop", size: [20, 20], count: 2, on: "plot" },
			{ name: "chest", size: [4, 3], count: 2, on: "cave" },
			{ name: "hut", size: [16, 16], count: 3, on: "shore", trail: true },
		];
		for (const recipe of [
			presets.highlands({ seed: 2, structures }),
			presets.mainland({ seed: 1, size: 400, structures }),
		]) {
			const own = grow(recipe);
			expect(own.warnings.join()).to.equal("");
			for (const { id, position } of ofRule(own, "shop")) {
				expect(
					own
						.props({ x: position.X, z: position.Z, radius: 1 })
						.map((prop) => prop.id)
						.join(),
				).to.equal(id);
				expect(
					own.features("site").some(({ plots }) => plots!.some((plot) => plot.Position === position)),
				).to.equal(true);
			}
			for (const { position } of ofRule(own, "chest")) {
				expectThat(position.Y, "<", own.sample(position.X, position.Z)!.height - 15);
				expect(own.isSolid(position.add(new Vector3(0, 2, 0)))).to.equal(false);
				expect(own.isSolid(position.sub(new Vector3(0, 3, 0)))).to.equal(true);
			}
			expect(own.features("structure").size()).to.equal(7);
		}
	});

	it("levels its pad on fjords, canyon and heightmap", () => {
		const options = { size: 240, structures: [{ name: "hut", size: [24, 16], count: 2 } as StructureRule] };
		for (const recipe of [presets.fjords(options), presets.canyon(options), presets.heightmap(options)]) {
			const own = grow(recipe, { images: { heightmap: hillsImage(1, 33) } });
			expect(own.warnings.join()).to.equal("");
			expect(own.features("structure").size()).to.equal(2);
			for (const { cframe } of own.features("structure")) {
				const { X, Y, Z } = cframe!.mul(new Vector3(12, 0, 8));
				expect(own.sample(X, Z)!.height).to.be.near(Y, 0.01);
			}
		}
	});

	it("reads rules as people write them, in a design too", () => {
		const text = `{ "preset": "Mainland", "options": { "Structures": [
			{ "NAME": " camp ", "size": ["60", 40], "at": [0, "300"] },
			{ "name": "hut", "size": [8, 8], "count": "3", "on": "Hill Top", "trail": "yes", "landscapes": ["FOREST"],
				"from": { "feature": "CAMP", "range": [0, 500] } } ] } }`;
		const [first, second] = readDesign(text).recipe.structures!;
		expect([first.name, first.size[0], first.at![1]].join()).to.equal("camp, 60, 300");
		expect([second.on!, second.landscapes![0], second.from!.feature!, second.count!].join()).to.equal(
			"hilltop, forest, camp, 3",
		);
		const sizeOf = (size: unknown) =>
			presets.mainland({ structures: [{ name: "a", size, density: 1 } as never] }).structures![0].size.join();
		expect(sizeOf(new Vector3(10, 99, 20))).to.equal("10, 20");
	});

	it("refuses a rule that cannot be right, and names it", () => {
		const hut = { name: "hut", size: [10, 10] };
		const line = {
			kind: "road",
			name: "Line",
			path: [
				[0, 0],
				[900, 0],
			],
			width: 32,
		};
		const cases: [object[], ...string[]][] = [
			[[hut], '["hut"]', "one of at, count, density and along"],
			[[{ ...hut, count: 1, density: 1 }], "count and density"],
			[[{ ...hut, size: [10, 401], density: 1 }], "size", "400"],
			[[{ ...hut, size: [30, 10], density: 1, on: "plot" }], '"plot"', "24"],
			[[{ ...hut, count: 2 }], '"hut"', "needs a from"],
			[[{ ...hut, count: 2, from: { feature: "camp", range: [0, 9] } }], "from.feature", "camp"],
			[[{ ...hut, at: [0, 99_000] }], "off the map"],
			[[{ ...hut, density: 1, landscapes: ["forrest"] }], 'Did you mean "forest"'],
			[
				[
					{ ...hut, density: 1 },
					{ ...hut, name: "HUT", density: 2 },
				],
				"rename one",
			],
			[[{ ...hut, along: { road: "Lane", every: 500 } }], 'Did you mean "Line"'],
			[[{ ...hut, along: { road: "Line", every: 500, offset: 10 } }], "half on its road", "21"],
			[[{ ...hut, spacing: 900, along: { road: "Line", every: 500 } }], "need 900"],
		];
		for (const each of cases)
			refuses(
				() => presets.mainland({ guides: [line], structures: each[0] } as never),
				...(each.filter((_, index) => index > 0) as string[]),
			);
		refuses(() => presets.island({ structures: [] } as never), "takes no structures");
		refuses(() => presets.highlands({ guides: [line] } as never), "width", "only mainland");
		refuses(
			() => grow({ ...presets.highlands({ size: 32 }), structures: [{ ...hut, count: 1 }] } as never),
			'the stage "structures"',
		);
	});
};
