import { presets, type World } from "../..";
import { sampleAll } from "../../testing/Cells";
import { expectThat, refuses } from "../../testing/Expectations";
import { fingerprint, grow, PRESETS, sized } from "../../testing/Fixtures";

/** Over the cells, x outer, as the tutorials' own output was summed. */
function checksum(world: World, valueAt: (x: number, z: number) => number) {
	const { cellSize } = world.recipe;
	const last = (world.recipe.size as number) * cellSize;
	let sum = 0;
	for (const x of $range(0, last, cellSize)) {
		for (const z of $range(0, last, cellSize)) sum = (sum * 31 + valueAt(x, z) + 1000) % 1_000_000_007;
	}
	return sum;
}

export = () => {
	it("classic is the island tutorial, cell for cell", () => {
		const world = grow(presets.classic({ size: 150 }));
		expect(world.sample(95, 655)!.height).to.equal(10);
		expect(world.sample(375, 375)!.surface).to.equal("grass");
		const cellAt = (x: number, z: number) =>
			2 * (world.sample(x, z)!.height - 50) + (world.sample(x, z)!.surface === "sand" ? 1 : 0);
		expect(checksum(world, cellAt)).to.equal(127_132_154);
	});

	const tutorialHills = { size: 200, cellSize: 1, xOffset: 1234, zOffset: 5678 };

	it("hills is the FBM tutorial's final script", () => {
		const world = grow(presets.hills({ ...tutorialHills, amplitude: 120 }));
		expect(math.floor(world.sample(14, 186)!.height)).to.equal(13);
		expect(checksum(world, (x, z) => math.floor(world.sample(x, z)!.height))).to.equal(633_653_633);
	});

	it("hills is its single octave, but for four cells that wrapping the inputs moves", () => {
		const world = grow(presets.hills({ ...tutorialHills, amplitude: 12, frequency: 10, octaves: 1 }));
		const unwrapped: Record<string, number | undefined> = { "7 161": 9, "7 181": 9, "27 83": 10, "27 143": 9 };
		expect(checksum(world, (x, z) => unwrapped[`${x} ${z}`] ?? math.floor(world.sample(x, z)!.height))).to.equal(
			581_798_996,
		);
	});

	it("gives every seed its own world, and one seed the same twice", () => {
		const seeds: (number | string)[] = [0, -1, 1798176000, 1798176001, "daily", 0.5];
		const worldOf = (seed: number | string, size: number) => fingerprint(grow(presets.island({ seed, size })));
		for (const seed of $range(1, sized(300, 1000))) seeds.push(seed);
		const worlds = new Set<number>();
		for (const seed of seeds) {
			worlds.add(worldOf(seed, 12));
			task.wait();
		}
		expect(worlds.size()).to.equal(seeds.size());
		expect(worldOf("daily", 64)).to.equal(worldOf("daily", 64));
	});

	it("has sea all round every island, at any size and share of land", () => {
		for (const name of ["island", "archipelago", "volcano", "highlands", "fjords"] as const) {
			for (const [seed, size, landFraction] of [
				[1, 4, 0.3],
				[2, 20, 0.6],
				[3, 100, 0.6],
				[4, 140, 0.05],
			]) {
				const { cells, neighbours } = sampleAll(grow(presets[name]({ seed, size, landFraction })));
				expect(cells.every(({ water }, index) => neighbours(index).size() === 4 || water === "sea")).to.equal(
					true,
				);
			}
		}
	});

	it("meets the peak height, warmth and rainfall that are asked for", () => {
		const survey = (options: object) => sampleAll(grow(presets.island({ size: 128, ...options }))).cells;
		const count = (options: object, surface: string) =>
			survey(options)
				.filter((cell) => cell.surface === surface)
				.size();
		expect(survey({ peakHeight: 60 }).reduce((peak, { height }) => math.max(peak, height), 0)).to.be.near(60, 9);
		expectThat(count({ warmth: 0 }, "snow"), ">", 3 * count({ warmth: 0.7 }, "snow"));
		expectThat(count({ rainfall: 0 }, "desert"), ">", 3 * count({ rainfall: 0.7 }, "desert"));
	});

	it("has all eight biomes in the biome map", () => {
		const found = new Set<string>();
		for (const { biome, water } of sampleAll(grow(presets.biomes({ size: 400 }))).cells)
			if (water === undefined) found.add(biome!);
		expect(found.size()).to.equal(8);
	});

	it("takes a seed too large for math.noise, even in classic", () => {
		expect(math.isfinite(grow(presets.classic({ size: 8, seed: 1e300 })).sample(20, 20)!.height)).to.equal(true);
	});

	it("takes the smallest and largest cells", () => {
		for (const name of PRESETS) {
			for (const cellSize of [1, name === "hills" ? 16 : 64]) {
				expect(grow(presets[name]({ size: 40, cellSize })).sample(40 * cellSize, 0)).to.be.ok();
			}
		}
		refuses(() => presets.hills({ cellSize: 64 }), "amplitude of 60");
		refuses(() => presets.island({ size: "endless" as never }), "only mainland, archipelago, biomes and hills");
	});
};
