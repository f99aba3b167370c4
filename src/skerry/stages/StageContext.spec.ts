import { createWorld, presets, type Stage } from "..";
import { expectText, expectWithin, refuses } from "../testing/Expectations";
import { grow, PRESETS, sized } from "../testing/Fixtures";

function withStage(stage: Stage, options = {}) {
	const recipe = presets.biomes({ size: 16 });
	recipe.noises.veins = { scale: 7 };
	recipe.stages.push({ name: "mine", params: { lift: 3 } });
	return grow(recipe, { stages: { mine: stage }, ...options });
}

export = () => {
	it("lets a stage read parameters and noises, and write any layer, its own included", () => {
		const plain = withStage(() => {});
		const world = withStage((context) => {
			const [height, surface, ore] = [context.layer("Height"), context.layer("surface"), context.addLayer("ore")];
			const veins = context.noise("veins");
			context.forEachCell((x, z) => {
				height.set(x, z, height.get(x, z) + context.param("lift"));
				surface.set(x, z, context.surface("snow"));
				ore.set(x, z, 10 + veins(x, z));
			});
		});
		expect(world.sample(20, 30)!.height).to.be.near(plain.sample(20, 30)!.height + 3, 1e-4);
		expect(world.sample(20, 30)!.surface).to.equal("snow");
		expect(world.layer("ore").get(20, 30)).to.be.near(10, 1);
		expect(world.layer("ore").get(20, 30)).never.to.equal(world.layer("ore").get(40, 30));
		expect(world.layerNames().includes("ore")).to.equal(true);
	});

	it("lists the features that a stage adds, of its own kinds too", () => {
		const origin = new Vector3(100, 7, 0);
		const world = withStage((context) => context.addFeature({ kind: " Mine", name: "Old Shaft", x: 4, z: 6 }), {
			origin,
		});
		const [mine] = world.features("mine");
		expect(mine.id).to.equal("mine:4:6");
		expect(mine.position.FuzzyEq(new Vector3(120, world.sample(120, 30)!.height, 30), 1e-4)).to.equal(true);
		expect(world.feature("old shaft")!.id).to.equal(mine.id);
		expect(world.features("quarry").size()).to.equal(0);
	});

	it("refuses a feature that is off its cells, or lacks what its kind needs", () => {
		const adding = (feature: object) => () =>
			withStage((context) => context.addFeature({ kind: "bridge", x: 4, z: 4, ...feature }));
		const ends = (length: number) => [
			{ x: 4, z: 4 },
			{ x: 4 + length, z: 4 },
		];
		refuses(adding({ x: 17 }), 'stage "mine"', "not one of its cells");
		refuses(adding({ z: 0 / 0 }), "feature.z is nan");
		refuses(adding({ radius: 6 }), "needs a path");
		refuses(adding({ path: ends(5) }), "needs a radius");
		refuses(adding({ path: ends(0), radius: 6 }), "length in studs is 0");
		refuses(adding({ path: ends(101), radius: 6 }), "length in studs is 505");
	});

	it("reports an error or a NaN with the stage's name", () => {
		refuses(() => withStage(() => error("boom")), 'stage "mine"', "boom");
		refuses(() => withStage((context) => context.layer("height").set(1, 2, 0 / 0)), 'stage "mine"', "nan at 1, 2");
		refuses(() => withStage((context) => context.layer("surface").set(1, 2, 200)), 'stage "mine"', "200");
		refuses(() => withStage((context) => context.layer("hieght")), 'stage "mine"', 'Did you mean "height"');
	});

	it("lets an added layer hide a built-in one that came after the first release", () => {
		expectWithin(
			withStage(() => {})
				.layer("slope")
				.get(20, 30)!,
			0,
			90,
		);
		expect(
			withStage((context) => context.addLayer("Slope").set(4, 6, 500))
				.layer("slope")
				.get(20, 30),
		).to.equal(500);
		refuses(() => withStage((context) => context.addLayer("height")), "already");
	});

	it("warns of clipped ground and hanging water, with the stage's name", () => {
		expect(withStage(() => {}).warnings.join()).to.equal("");
		expectText(
			withStage((context) => context.layer("height").set(3, 3, 900)).warnings.join(),
			'stage "mine"',
			"clipped",
		);

		const recipe = presets.island({ size: 100 });
		recipe.stages.push({ name: "dig" });
		const dig: Stage = (context) => {
			const [height, water] = [context.layer("height"), context.layer("water")];
			context.forEachCell((x, z) => water.get(x, z) === -math.huge && height.set(x, z, height.get(x, z) - 4));
		};
		expectText(grow(recipe, { stages: { dig } }).warnings.join(), 'stage "dig"', "higher than its bank");
	});

	it("finds no such fault in any preset", () => {
		for (const name of PRESETS) {
			for (const seed of $range(1, sized(1, 8)))
				expect(grow(presets[name]({ seed, size: sized(150, 300) })).warnings.join()).to.equal("");
		}
	});

	it("uses a biome that is added as data", () => {
		const recipe = presets.biomes({ size: 64 });
		recipe.biomes.unshift({
			name: "marsh",
			temperature: [0, 1],
			moisture: [0, 1],
			material: "Mud",
			color: "445533",
		});
		expect(grow(recipe).sample(100, 100)!.biome).to.equal("marsh");
	});

	it("yields on a small budget, reports progress that only rises, and can be cancelled", () => {
		const fractions: number[] = [];
		createWorld(presets.island({ size: 100 }), {
			frameBudget: 0.1,
			onProgress: (fraction) => fractions.push(fraction),
		});
		expect(
			fractions.size() > 5 && fractions.every((fraction, index) => fraction >= (fractions[index - 1] ?? 0)),
		).to.equal(true);
		expect(fractions[fractions.size() - 1]).to.equal(1);
		refuses(
			() => createWorld(presets.island(), { frameBudget: 0.1, isCancelled: () => true }),
			"Skerry: cancelled",
		);
	});

	it("answers undefined off the map", () => {
		const world = withStage(() => {}, { origin: new Vector3(1000, 7, 0) });
		expect(world.sample(1000, 0)!.height).to.be.near(withStage(() => {}).sample(0, 0)!.height + 7, 1e-4);
		for (const x of [997, 1083, 0 / 0, math.huge]) {
			expect(world.sample(x, 0)).to.equal(undefined);
			expect(world.layer("final").get(x, 0)).to.equal(undefined);
		}
	});
};
