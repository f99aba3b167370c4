import { presets, type PropRule, type Recipe, type World } from "../..";
import { expectText, expectThat, expectWithin, refuses } from "../../testing/Expectations";
import { grow, shaped } from "../../testing/Fixtures";

function island(change?: (propsOf: (name: string) => PropRule[]) => void) {
	const recipe: Recipe = { ...presets.island({ seed: 1 }), scatter: "stable" };
	change?.((name) => ([...recipe.surfaces, ...recipe.biomes].find((each) => each.name === name)!.props ??= []));
	return grow(recipe);
}

const allOf = (world: World, radius = 750) => world.props({ x: radius, z: radius, radius: radius + 3 });
const placesOf = (world: World, model?: string) =>
	allOf(world).mapFiltered((prop) =>
		prop.model === (model ?? prop.model) ? `${prop.id} ${prop.position}` : undefined,
	);
const lost = (before: string[], after: string[]) => {
	const kept = new Set(after);
	return before.filter((line) => !kept.has(line)).size();
};
const lawn = (props: PropRule[], size = 100, heightAt = (_x: number) => 0) =>
	shaped(size, heightAt, {
		scatter: "stable",
		surfaces: [{ name: "grass", material: "Grass", color: "669944", props }],
	});

export = () => {
	it("reads a layer's range alike however far off its other end is, and needs no propLimit", () => {
		const oresIn = (range: [number, number]) => {
			const props = [{ model: "ore", density: 50, layer: { name: "height", range } }];
			const surfaces = [{ name: "grass", material: "Grass" as const, color: "669944", props }];
			return placesOf(shaped(40, () => 60, { scatter: "stable", surfaces, propLimit: undefined }));
		};
		expectThat(oresIn([26, 600]).size(), ">", 50);
		expect(oresIn([26, 100_000]).join()).to.equal(oresIn([26, 600]).join());
		expect(oresIn([-100_000, 100]).join()).to.equal(oresIn([26, 600]).join());
		expect(() => grow({ ...presets.hills({ size: 8 }), propLimit: undefined })).to.throw("propLimit is missing");
	});

	it("keeps every prop when a rule is added, and gives each its own id", () => {
		const before = placesOf(island());
		const after = island((propsOf) =>
			propsOf("tundra").push({ model: "ore", density: 4 }, { model: "rock", density: 30, spacing: 3 }),
		);
		expectThat(before.size(), ">", 500);
		expectThat(placesOf(after, "ore").size(), ">", 0);
		expect(lost(before, placesOf(after))).to.equal(0);
		expect(new Set(allOf(after).map(({ id }) => id)).size()).to.equal(allOf(after).size());
	});

	it("grows ferns under the same trees, whichever rule comes first", () => {
		const world = island((propsOf) =>
			propsOf("temperateForest").unshift({ model: "fern", density: 150, spacing: 2, tier: "undergrowth" }),
		);
		expect(lost(placesOf(island()), placesOf(world))).to.equal(0);
		const trees = allOf(world).filter(
			({ model, position }) =>
				model === "tree" && world.sample(position.X, position.Z)!.surface === "temperateForest",
		);
		const shaded = trees.filter(({ position }) =>
			world.props({ x: position.X, z: position.Z, radius: 7 }).some(({ model }) => model === "fern"),
		);
		expectThat(shaded.size() / trees.size(), ">", 0.5);
	});

	it("moves no prop of an earlier rule when a later one is retuned or removed", () => {
		const [first, second] = [
			{ model: "tree", density: 20 },
			{ model: "rock", density: 10 },
		];
		const trees = placesOf(lawn([first]));
		for (const rule of [second, { ...second, density: 90, spacing: 30 }])
			expect(placesOf(lawn([first, rule]), "tree").join()).to.equal(trees.join());
	});

	it("keeps its density on a map of any size, and its spacing across regions", () => {
		for (const [size, density] of [
			[200, 20],
			[700, 20],
			[700, 3],
		]) {
			const found = allOf(lawn([{ model: "tree", density }], size), 2.5 * size).size() / (size / 20) ** 2;
			expectWithin(found / density, 0.8, 1.2);
		}
		const recipe: Recipe = { ...presets.hills({ size: "endless", amplitude: 5 }), scatter: "stable" };
		recipe.surfaces[0].props = [{ model: "tree", density: 30, spacing: 14 }];
		const world = grow(recipe);
		world.load({ x: 0, z: 0, radius: 300 });
		for (const { position } of world.props({ x: 0, z: 0, radius: 250 })) {
			const nearest = world.props({ x: position.X, z: position.Z, radius: 14 })[1];
			if (nearest) expectThat(nearest.position.sub(position).mul(new Vector3(1, 0, 1)).Magnitude, ">=", 13.99);
		}
	});

	it("places exactly a count, or says how many fit", () => {
		expect(allOf(lawn([{ model: "chest", count: 37 }])).size()).to.equal(37);
		const crowded = lawn([{ model: "chest", count: 5000 }], 20);
		expect(crowded.warnings.join()).to.equal(
			`Only ${crowded.props({ x: 50, z: 50, radius: 60 }).size()} of 5000 "chest" props fit.`,
		);
	});

	it("keeps to heights, layers and water", () => {
		const rules: PropRule[] = [
			{ model: "high", density: 20, spacing: 2, heights: [10, 30] },
			{ model: "layered", density: 20, spacing: 2, layer: { name: " Height", range: [-20, -10] } },
			{ model: "shore", density: 200, spacing: 2, water: "shore" },
			{ model: "kelp", density: 20, spacing: 2, water: "under" },
		];
		const props = allOf(lawn(rules, 100, (x) => x - 60));
		for (const [model, low, high] of [
			["high", 10, 30],
			["layered", -20, -10],
			["shore", -40, -39],
			["kelp", -60, -41],
		] as const) {
			const own = props.filter((prop) => prop.model === model);
			expectThat(own.size(), ">", 5);
			for (const { position } of own) expectWithin(position.Y, low - 0.5, high + 0.5);
		}
	});

	it("says why a rule places nothing, or fewer than it asks for", () => {
		const recipe = presets.island({ size: 100 });
		recipe.surfaces[1].props = [{ model: "rock", density: 50, spacing: 3 }];
		expectText(grow(recipe).warnings.join(), '"rock" rule of "riverbed"', '"under"');
		recipe.surfaces[1].props[0].water = "under";
		refuses(() => grow(recipe), "has water", 'scatter to be "stable"');
		const world = grow({ ...recipe, scatter: "stable" });
		expect(world.warnings.join()).to.equal("");
		expect(allOf(world).some(({ position }) => world.sample(position.X, position.Z)!.water === "river")).to.equal(
			true,
		);
		expectText(
			lawn([{ model: "a", density: 1, layer: { name: "oar", range: [0, 1] } }]).warnings.join(),
			'layer "oar"',
		);
		expectText(grow(presets.island({ size: 800 })).warnings.join(), "thinned to", "propLimit (3000)");
	});
};
