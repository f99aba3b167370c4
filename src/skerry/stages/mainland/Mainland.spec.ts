import { createSculptor, loadWorld, presets, readDesign, saveWorld, type Guide, type World } from "../..";
import { modelOf } from "../../api/Arguments";
import { expectText, expectThat, expectWithin, refuses } from "../../testing/Expectations";
import { apply, fingerprint, grow, OFF_GRID, QUICK, sized } from "../../testing/Fixtures";

type Options = NonNullable<Parameters<typeof presets.mainland>[0]>;

function mainland(options: Options, origin?: Vector3) {
	const world = grow(presets.mainland(options), { origin });
	world.setFrameBudget(QUICK.frameBudget);
	return world;
}

/** A hash of the ground, water, surfaces and props around a place, which it loads. */
function groundAt(world: World, x: number, z: number, radius = 300) {
	world.load({ x, z, radius });
	return fingerprint(world, modelOf(world).coordinates.cellsOf({ x, z, radius: radius - 20 }));
}

/** The shares of the dry land, by the value that `pick` gives each sample. */
function sharesOf(world: World, pick: "landscape" | "biome") {
	const width = (world.recipe.size as number) * world.recipe.cellSize;
	const names: string[] = [];
	for (const x of $range(0, width, width / 40)) {
		for (const z of $range(0, width, width / 40)) {
			const sample = world.sample(x, z)!;
			if (sample.water === undefined) names.push(sample[pick]!);
		}
	}
	return (name: string) => names.filter((each) => each === name).size() / names.size();
}

const idsOf = (features: { id: string }[]) =>
	features
		.map(({ id }) => id)
		.sort()
		.join();

export = () => {
	describe("an endless one", () => {
		it("gives each place the same ground, whatever was asked of it before", () => {
			const places = [
				[0, 0],
				[700, 300],
				[-9000, 14_000],
				[1400, 300],
				[60_000, -71_000],
			];
			const [forwards, backwards] = [mainland({ seed: 4 }), mainland({ seed: 4 })];
			const first = places.map(([x, z]) => groundAt(forwards, x, z));
			backwards.overview({ x: 0, z: 0, radius: 3000 }, 32);
			backwards.findFeatures({ x: 500, z: 0, radius: 1500 });
			for (const index of $range(places.size() - 1, 0, -1))
				expect(groundAt(backwards, places[index][0], places[index][1])).to.equal(first[index]);
			expect(new Set(first).size()).to.equal(places.size());
		});

		it("starts on land, and ends in the sea", () => {
			for (const seed of $range(1, sized(2, 10))) {
				const world = mainland({ seed });
				expect(world.sample(0, 0)!.water).never.to.equal("sea");
				world.load({ x: 99_700, z: -40_000, radius: 0 });
				expect(world.sample(99_700, -40_000)!.water).to.equal("sea");
			}
		});

		it("finds features without generating ground, and they are those that the ground then has", () => {
			const world = mainland({ seed: 2 }, OFF_GRID);
			const area = { x: 4000, z: -3000, radius: sized(1600, 2000) };
			const before = modelOf(world).regions.entries.size();
			const found = world.findFeatures(area);
			expect(modelOf(world).regions.entries.size()).to.equal(before);
			expectThat(found.size(), ">", 3);
			const gaps = found.map(({ position }) => new Vector2(position.X - area.x, position.Z - area.z).Magnitude);
			expect(gaps.every((gap, index) => index === 0 || gap >= gaps[index - 1] - 0.01)).to.equal(true);
			expect(idsOf(world.findFeatures(area, " River "))).to.equal(
				idsOf(found.filter(({ kind }) => kind === "river")),
			);

			world.load(area);
			for (const { id, kind, position } of found) {
				expect(world.feature(id)!.position).to.equal(position);
				const { height, water } = world.sample(position.X, position.Z)!;
				if (kind === "peak") expectWithin(height, position.Y - 0.1, position.Y + 0.1);
				if (kind === "lake" || kind === "river") assert(water !== undefined, `${id} is dry`);
				if (kind === "cave") expect(world.isSolid(position.add(new Vector3(0, 4, 0)))).to.equal(false);
			}
		});

		it("draws an overview that matches the ground, without generating any", () => {
			const world = mainland({ seed: 2 }, OFF_GRID);
			const [x, z, radius, pixels] = [6000, 2000, 320, 32];
			const before = modelOf(world).regions.entries.size();
			const { heights, water, colors } = world.overview({ x, z, radius }, pixels);
			expect(modelOf(world).regions.entries.size()).to.equal(before);
			for (const layer of [heights, water, colors]) expect(buffer.len(layer)).to.equal(4 * pixels * pixels);
			world.load({ x, z, radius });
			let [near, agreed] = [0, 0];
			for (const pixel of $range(0, pixels * pixels - 1)) {
				const sample = world.sample(
					x - radius + 20 * ((pixel % pixels) + 0.5),
					z - radius + 20 * (pixel.idiv(pixels) + 0.5),
				)!;
				if (math.abs(sample.height - buffer.readf32(heights, 4 * pixel)) < 8) near += 1;
				if ((sample.water !== undefined) === buffer.readf32(water, 4 * pixel) > -math.huge) agreed += 1;
				expect(buffer.readu8(colors, 4 * pixel + 3)).to.equal(255);
			}
			expectThat(near / pixels ** 2, ">", 0.9);
			expectThat(agreed / pixels ** 2, ">", 0.9);
		});

		it("leaves an overview clear past the world's edge, and refuses one that is too large", () => {
			const world = mainland({});
			const { heights, colors } = world.overview({ x: 0, z: 0, radius: 200_000 }, 16);
			expect(buffer.readf32(heights, 0)).to.equal(-math.huge);
			expect(buffer.readu32(colors, 0)).to.equal(0);
			expectThat(buffer.readf32(heights, 4 * (8 * 16 + 8)), ">", -100);
			refuses(() => world.overview({ x: 0, z: 0, radius: 100 }, 1025), "pixels", "1024");
			refuses(() => world.overview({ x: 0, z: 0, radius: 0 }), "area.radius");
			refuses(() => world.findFeatures({ x: 0, z: 0, radius: 20_001 }), "20000");
		});

		it("is sculpted, saved and opened again, far from its origin", () => {
			const world = mainland({ seed: 3 });
			const [x, z] = [2500, -1800];
			const untouched = groundAt(world, x, z);
			const sculptor = createSculptor(world);
			apply(sculptor, "hill", x, z, 6);
			sculptor.dig({ position: new Vector3(x + 90, world.sample(x + 90, z)!.height, z), radius: 8 });
			const edited = groundAt(world, x, z);
			expect(edited).never.to.equal(untouched);
			const opened = loadWorld(saveWorld(world, QUICK), QUICK);
			expect(groundAt(opened, x, z)).to.equal(edited);
			expect(opened.sample(x + 90, z)!.height).to.equal(world.sample(x + 90, z)!.height);
			expect(opened.warnings.join()).to.equal("");
		});
	});

	describe("a finite one", () => {
		it("has sea all round, at both ends of its sizes", () => {
			for (const size of [100, 300, 40_000]) {
				const { heights } = mainland({ size, landFraction: 0.6 }).overview(
					{ x: 2.5 * size, z: 2.5 * size, radius: 2.5 * size },
					100,
				);
				let land = 0;
				for (const pixel of $range(0, 100 * 100 - 1)) {
					if (buffer.readf32(heights, 4 * pixel) < 0) continue;
					land += 1;
					assert(pixel > 100 && pixel < 9900 && (pixel + 1) % 100 > 1, `size ${size} has land at its edge`);
				}
				expectWithin(land / 10_000, 0.35, 0.7);
			}
		});

		it("has a ring of ranges and no sea, with a border of mountains", () => {
			const world = mainland({ size: 300, border: "mountains", landscapes: ["farmland"] });
			let [rim, middle] = [0, 0];
			for (const along of $range(0, 1500, 50)) {
				for (const [x, z] of [
					[along, 0],
					[along, 1500],
					[0, along],
					[1500, along],
				])
					rim += world.sample(x, z)!.height / 4;
				middle += world.sample(500 + along / 3, 750)!.height;
				for (const across of $range(0, 1500, 50))
					expect(world.sample(along, across)!.water).never.to.equal("sea");
			}
			expectThat(rim, ">", 2.5 * middle);
			expectThat(world.features("lake").size(), ">", 0);
		});

		it("is loaded by area when it is over 2,048 cells wide", () => {
			const world = mainland({ size: 2049 });
			expect(world.sample(5120, 5120)).to.be.ok();
			expect(world.sample(100, 100)).never.to.be.ok();
			world.load({ x: 100, z: 100, radius: 200 });
			expect(world.sample(100, 100)!.water).to.equal("sea");
			expect(world.sample(-10, 100)).never.to.be.ok();
		});

		it("has only the landscapes that it is given, however they are typed", () => {
			expect(sharesOf(mainland({ size: 150, landscapes: ["desert"] }), "landscape")("desert")).to.equal(1);
			const [listed, typed] = [["forest", "marsh"], " Marsh , FOREST,"].map((landscapes) =>
				fingerprint(mainland({ size: 120, landscapes })),
			);
			expect(typed).to.equal(listed);
		});

		it("takes a changed copy of a landscape from a design", () => {
			const copy = `{ "name": "pines", "like": "forest", "biomes": { "patches": [{ "biome": "pineForest", "share": 1 }] } }`;
			const world = grow(
				readDesign(`{ "preset": "mainland", "options": { "size": 150, "sites": 0, "landscapes": [${copy}] } }`)
					.recipe,
			);
			expect(sharesOf(world, "landscape")("pines")).to.equal(1);
			expectThat(sharesOf(world, "biome")("pineForest"), ">", 0.95);
		});

		it("refuses what it cannot make, and says why", () => {
			refuses(() => presets.mainland({ size: 99 }), "mainland.size");
			refuses(() => presets.mainland({ size: 40_000, cellSize: 6 }), "240000 studs");
			refuses(() => presets.mainland({ border: "mountains" }), "give it a size");
			refuses(() => presets.mainland({ size: 300, landFraction: 0.8 }), "landFraction", "mountains");
			refuses(() => presets.mainland({ landscapes: ["dessert"] }), "dessert", "desert");
			refuses(() => presets.mainland({ landscapes: [] }), "empty");
			refuses(() => presets.mainland({ guides: [{ kind: "lake", x: 96_000, z: 0, radius: 50 }] }), "off the map");
		});
	});

	describe("guides", () => {
		it("are honoured far out in an endless world, and found by findFeatures", () => {
			const guides: Guide[] = [
				{ kind: "land", x: 30_000, z: 0, radius: 4000 },
				{ kind: "landscape", name: "Waste", landscape: " Desert", x: 30_000, z: 0, radius: 3000 },
				{ kind: "mountain", name: "Horn", x: 31_500, z: 0, radius: 700, height: 600 },
				{ kind: "lake", name: "Mere", x: 29_000, z: 0, radius: 120 },
			];
			const world = mainland({ seed: 5, landscapes: ["forest"], guides });
			expect(world.warnings.join()).to.equal("");
			const named = world
				.findFeatures({ x: 30_000, z: 0, radius: 2000 })
				.filter(({ name }) => name !== undefined && guides.some((guide) => guide.name === name));
			expect(named.map(({ kind, name }) => `${kind} ${name}`).join()).to.equal(
				"landscape Waste, lake Mere, peak Horn",
			);
			expectWithin(named[2].position.Y, 540, 660);
			world.load({ x: 29_500, z: 0, radius: 600 });
			expect(world.sample(30_000, 0)!.landscape).to.equal("desert");
			expect(world.sample(29_000, 0)!.water).to.equal("lake");
		});

		it("change nothing, and get a warning, where they cannot be honoured", () => {
			const options = { size: 160, border: "mountains" } as const;
			const guides: Guide[] = [
				{ kind: "bay", name: "Dry Bay", x: 400, z: 400, radius: 100 },
				{ kind: "cliffs", name: "Heights", x: 300, z: 400, radius: 100 },
			];
			const world = mainland({ ...options, guides });
			expectText(world.warnings.join(), `"Dry Bay" could not be honoured`, `"Heights" could not be honoured`);
			expect(fingerprint(world)).to.equal(fingerprint(mainland(options)));
		});
	});
};
