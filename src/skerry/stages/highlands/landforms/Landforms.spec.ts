import { build, describePreset, loadWorld, presets, saveWorld, type Recipe, type Sample, type World } from "../../..";
import { WINDS } from "../../../recipe/StageParams";
import { sampleAll } from "../../../testing/Cells";
import { expectThat, expectWithin, refuses } from "../../../testing/Expectations";
import { fingerprint, grow, LANDFORMS, placesOn, QUICK, sculptAtRandom, sized } from "../../../testing/Fixtures";

const shareOf = (cells: Sample[], test: (cell: Sample) => boolean) => cells.filter(test).size() / cells.size();
const dryCells = (world: World) => sampleAll(world).cells.filter(({ water }) => water === undefined);

export = () => {
	for (const name of LANDFORMS) {
		it(`${name} takes the ends of every option's range, without a warning`, () => {
			const make = presets[name] as (options: object) => Recipe;
			for (const option of describePreset(name).options) {
				const values =
					option.type === "number"
						? [option.min, option.max]
						: option.type === "choice"
							? option.choices
							: [];
				for (const value of values as (string | number)[]) {
					if (
						(option.name === "size" && value !== 4) ||
						(["sites", "caves"].includes(option.name) && value !== 0)
					)
						continue;
					// The largest cells are too coarse to route a road between cliffs, which is warned of.
					const roads = option.name !== "cellSize" || value !== 64;
					const world = grow(make({ size: sized(32, 140), roads, [option.name]: value }));
					expect(`${option.name} ${value}: ${world.warnings.join()}`).to.equal(`${option.name} ${value}: `);
					for (const [x, z] of placesOn(world, 30))
						expectWithin(world.sample(x, z)!.height, world.recipe.floor, world.recipe.ceiling);
				}
			}
			expect(grow(make({ size: 4, cellSize: 1 })).sample(2, 2)).to.be.ok();
			refuses(() => grow({ ...make({}), size: "endless" }), "needs a number");
		});

		it(`${name} survives JSON, sculpting and a save`, () => {
			const http = game.GetService("HttpService");
			const recipe = presets[name]({ size: 100, seed: 2 });
			const world = grow(recipe);
			expect(fingerprint(grow(http.JSONDecode(http.JSONEncode(recipe)) as Recipe))).to.equal(fingerprint(world));
			sculptAtRandom(world, 40, 1);
			const loaded = loadWorld(saveWorld(world), QUICK);
			expect(fingerprint(loaded)).to.equal(fingerprint(world));
			expect(loaded.warnings.join()).to.equal("");
		});
	}

	it("gives highlands as much cliff coast, and as many islands, as are asked for", () => {
		const beachOf = (cliffs: number) =>
			shareOf(dryCells(grow(presets.highlands({ size: 200, cliffs }))), ({ surface }) => surface === "sand");
		expectThat(beachOf(0), ">", 2 * beachOf(1));
		const landmassesOf = (islands: number) => {
			const { cells, flood } = sampleAll(grow(presets.highlands({ size: 200, islands, landFraction: 0.2 })));
			const seen = new Set<number>();
			let count = 0;
			cells.forEach(({ water }, index) => {
				const before = seen.size();
				if (
					water !== "sea" &&
					!seen.has(index) &&
					flood([index], (_, to) => to.water !== "sea", seen).size() > before + 200
				)
					count += 1;
			});
			return count;
		};
		expectThat(landmassesOf(7), ">=", landmassesOf(1) + 2);
	});

	it("gives a larger highlands more peaks and rivers, and not wider ones", () => {
		const [usual, large] = [300, 560].map((size) => grow(presets.highlands({ size })));
		for (const kind of ["peak", "river", "waterfall"] as const)
			expectThat(large.features(kind).size(), ">", 2 * usual.features(kind).size());
		expectThat(large.features("peak")[0].position.Y, "<", 1.5 * usual.features("peak")[0].position.Y);
	});

	it("lets the seed choose the wind", () => {
		const winds = new Set<string>();
		for (const seed of $range(1, 6)) {
			const byChance = fingerprint(grow(presets.highlands({ seed, size: 50 })));
			winds.add(
				WINDS.find((wind) => fingerprint(grow(presets.highlands({ seed, size: 50, wind }))) === byChance)!,
			);
		}
		expectThat(winds.size(), ">=", 3);
	});

	it("runs a steep river as level pools, with a waterfall at each large step", () => {
		const world = grow(presets.highlands());
		for (const { path } of world.features("waterfall")) expectThat(path![0].Y - path![1].Y, ">=", 8);
		let [calm, all] = [0, 0];
		for (const { path } of world.features("river")) {
			for (const index of $range(1, path!.size() - 1)) {
				const fall = path![index - 1].Y - path![index].Y;
				expectThat(fall, ">=", -0.01);
				all += 1;
				if (fall < 0.5 || fall > 1.9) calm += 1;
			}
		}
		expectThat(calm / all, ">", 0.97);
	});

	it("gives canyon dunes, cliffs and a river that ends in a lake, and starts players inside its mountains", () => {
		for (const seed of $range(1, sized(1, 12))) {
			const world = grow(presets.canyon({ seed }));
			const { cells, neighbours } = sampleAll(world);
			expect(shareOf(cells, ({ water }) => water === "sea")).to.equal(0);
			for (const name of ["dunes", "cliff"])
				expectThat(
					shareOf(cells, ({ surface }) => surface === name),
					">",
					0.03,
				);
			const { X, Z } = world.features("river")[0].position;
			expect(world.sample(X, Z)!.water).to.equal("lake");
			for (const cell of cells.filter((_, index) => neighbours(index).size() < 4))
				expectThat(cell.height, "<", 3);
			const map = build(world, {
				style: "blocks",
				props: false,
				frameBudget: 0.1,
				parent: new Instance("Folder"),
			});
			const spawns = map.findSpawns({ count: 12 });
			map.destroy();
			expect(spawns.size()).to.equal(12);
			for (const spawn of spawns)
				expectWithin(math.max(math.abs(spawn.X - 750), math.abs(spawn.Z - 750)), 0, 690);
		}
	});

	it("gives fjords sea far inland, sheer walls, ice and forest", () => {
		for (const seed of $range(1, sized(1, 12))) {
			const { cells } = sampleAll(grow(presets.fjords({ seed })));
			const isInner = (index: number) =>
				math.max(math.abs((index % 301) - 150), math.abs(index.idiv(301) - 150)) < 80;
			expectThat(
				shareOf(
					cells.filter((_, index) => isInner(index)),
					({ water }) => water === "sea",
				),
				">",
				0.04,
			);
			const dry = cells.filter(({ water }) => water === undefined);
			for (const [name, least] of [
				["cliff", 0.15],
				["ice", 0.002],
				["pineForest", 0.1],
			] as const)
				expectThat(
					shareOf(dry, ({ surface }) => surface === name),
					">",
					least,
				);
		}
	});
};
