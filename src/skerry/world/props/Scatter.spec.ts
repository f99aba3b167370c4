import { presets, type World } from "../..";
import { modelOf } from "../../api/Arguments";
import { expectThat } from "../../testing/Expectations";
import { grow } from "../../testing/Fixtures";
import type { Prop } from "./Prop";
import { createPropFinder } from "./Props";

function propsOf(world: World, rect = modelOf(world).coordinates.extent) {
	return createPropFinder(modelOf(world))(rect);
}

function closestPair(props: Prop[]) {
	let closest = math.huge;
	props.forEach((a, index) => {
		for (const other of $range(0, index - 1))
			closest = math.min(closest, (a.x - props[other].x) ** 2 + (a.z - props[other].z) ** 2);
	});
	return math.sqrt(closest);
}

export = () => {
	it("stands 350 trees apart on dry grass, for 100 seeds", () => {
		for (const seed of $range(1, 100)) {
			const world = grow(presets.classic({ seed, size: 150 }));
			const trees = propsOf(world);
			expect(trees.size()).to.equal(350);
			expectThat(closestPair(trees), ">=", 12);
			expect(
				trees.every(
					({ x, z }) => world.sample(x, z)!.surface === "grass" && world.layer("land").get(x, z) === 1,
				),
			).to.equal(true);
			task.wait();
		}
	});

	it("reports a shortfall when more are wanted than fit, or there is no dry grass", () => {
		const crowded = grow(presets.classic({ size: 40, treesAmount: 100_000 }));
		expect(crowded.warnings[0]).to.equal(`Only ${propsOf(crowded).size()} of 100000 "tree" props fit.`);
		expectThat(closestPair(propsOf(crowded)), ">=", 12);
		expect(grow(presets.classic({ size: 40, waterHeight: 200 })).warnings[0]).to.equal(
			'Only 0 of 350 "tree" props fit.',
		);
	});

	it("keeps to biomes, slopes, sizes, clearings and the limit", () => {
		const recipe = presets.island({ size: 200 });
		const all = propsOf(grow(recipe));
		recipe.keepClear = [{ x: all[0].x, z: all[0].z, radius: 120 }];
		recipe.propLimit = 100;
		const world = grow(recipe);
		const props = propsOf(world);
		expectThat(all.size(), ">", 150);
		expectThat(props.size(), ">", 80);
		expectThat(props.size(), "<=", 100);
		for (const {
			rule: { model },
			x,
			z,
			scale,
		} of props) {
			const { surface, slope } = world.sample(x, z)!;
			const rule = [...recipe.surfaces, ...recipe.biomes]
				.find(({ name }) => name === surface)!
				.props!.find((each) => each.model === model)!;
			expectThat(slope, "<=", rule.maxSlope! + 0.01);
			expectThat(scale, ">=", rule.scale![0]);
			expectThat(scale, "<=", rule.scale![1]);
			expectThat((x - all[0].x) ** 2 + (z - all[0].z) ** 2, ">=", 120 ** 2);
		}
	});

	it("keeps its spacing across the borders of regions", () => {
		const recipe = presets.hills({ size: "endless", amplitude: 5 });
		recipe.surfaces[0].props = [{ model: "tree", density: 30, spacing: 14 }];
		const world = grow(recipe);
		world.load({ x: 0, z: 0, radius: 250 });
		expectThat(closestPair(propsOf(world, { x0: -50, z0: -50, x1: 50, z1: 50 })), ">=", 14);
	});
};
