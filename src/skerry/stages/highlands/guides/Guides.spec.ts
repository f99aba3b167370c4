import { describePreset, loadWorld, presets, saveWorld, type Guide, type Recipe } from "../../..";
import { modelOf } from "../../../api/Arguments";
import { forEachCell } from "../../../core/Rect";
import { expectText, expectThat, refuses } from "../../../testing/Expectations";
import { fingerprint, grow, OFF_GRID, QUICK } from "../../../testing/Fixtures";

const GUIDES: Guide[] = [
	{ kind: "mountain", name: "Old Tooth", x: 500, z: 300, radius: 190, height: 170 },
	{ kind: "bay", name: "Gull Bay", x: 260, z: 740, radius: 110 },
	{ kind: "site", name: "Harbour", x: 480, z: 690, radius: 55, height: 12 },
	{ kind: "site", name: "Upton", x: 760, z: 480, radius: 45 },
	{ kind: "lake", name: "Mere", x: 260, z: 430, radius: 45 },
	{
		kind: "river",
		name: "Swift",
		path: [
			[580, 500],
			[640, 640],
			[700, 800],
		],
	},
];
const small = (guides: unknown, more = {}) => presets.highlands({ size: 200, guides: guides as Guide[], ...more });

export = () => {
	it("gives a guide the ground of a biome that is colder than snow", () => {
		const recipe = small([{ kind: "plain", x: 400, z: 400, radius: 150 }], { size: 160, sites: 0 });
		recipe.biomes.push({ ...recipe.biomes[0], name: "frost", temperature: [0, 0] });
		recipe.guides!.push({ kind: "biome", biome: "frost", x: 400, z: 400, radius: 90 });
		const world = grow(recipe);
		expectThat(
			[-40, -20, 0, 20, 40].filter((dx) => world.sample(400 + dx, 400)!.surface === "frost").size(),
			">=",
			3,
		);
	});

	it("makes a feature of each named guide, wherever the world's origin is", () => {
		const world = grow(small(GUIDES), { origin: OFF_GRID });
		expect(world.warnings.join()).to.equal("");
		expect(GUIDES.map(({ name }) => world.feature(name!)?.kind ?? "none").join()).to.equal(
			"peak, bay, site, site, lake, river",
		);
		expect(world.feature(" harbour ")!.position).to.equal(OFF_GRID.add(new Vector3(480, 12, 690)));
		expect(world.feature("Old Tooth")!.position.Y - OFF_GRID.Y).to.be.near(170, 17);
		expect(
			world
				.features("peak")
				.filter(({ position }) => position === world.feature("Old Tooth")!.position)
				.size(),
		).to.equal(1);
		expect(world.features("site").size()).to.equal(2);
		expectThat(world.features("bridge").size(), ">", 0);
	});

	it("gives the same world from guides as people type them, from JSON and from a save", () => {
		const world = grow(small(GUIDES));
		const typed = [
			{ Kind: " Mountain ", NAME: " Old Tooth", x: "500", Z: " 300 ", radius: 190, height: "170" },
			...GUIDES.filter((_, index) => index > 0),
		];
		const http = game.GetService("HttpService");
		expect(fingerprint(grow(http.JSONDecode(http.JSONEncode(small(typed))) as Recipe))).to.equal(
			fingerprint(world),
		);
		expect(fingerprint(loadWorld(saveWorld(world, QUICK), QUICK))).to.equal(fingerprint(world));
	});

	it("refuses a guide that is wrong, and names it", () => {
		const site = { kind: "site", name: "Harbour", x: 300, z: 300, radius: 60 };
		refuses(() => small([{ ...site, x: 1001 }]), 'The site "Harbour" is off the map', "0 to 1000");
		refuses(
			() =>
				small([
					{
						kind: "river",
						path: [
							[5, 5],
							[9, -1],
						],
					},
				]),
			"The river from 5, 5 is off the map",
		);
		refuses(() => grow({ ...small([site]), size: 40 }), "off the map");
		refuses(() => small([site, { ...site, name: "harbour " }]), "Two guides are named");
		refuses(() => small([{ ...site, kind: "sight" }]), 'guides["Harbour"].kind', 'Did you mean "site"');
		refuses(() => small([{ ...site, kind: "mountain" }]), "height is missing");
		refuses(() => small([{ ...site, radius: 10 }]), "40 to 600");
		refuses(() => small([{ ...site, kind: "biome", biome: "medow" }]), 'Did you mean "meadow"');
		refuses(() => small([{ kind: "road", path: [[5, 5]] }]), "two or more");
		refuses(() => small(table.create(129, site)), "at most 128");
		refuses(() => presets.island({ guides: [site] } as never), "island takes no guides");
	});

	it("warns of each guide that it cannot honour, by name and with the reason", () => {
		const warningsOf = (recipe: Recipe) => grow(recipe).warnings.join(" ");
		const spot = { name: "X", x: 250, z: 250, radius: 50 };
		expectText(
			warningsOf(presets.canyon({ size: 100, guides: [{ ...spot, kind: "bay" }] })),
			'The bay "X"',
			"no ocean",
		);
		expectText(warningsOf(presets.canyon({ size: 100, guides: [{ ...spot, kind: "cliffs" }] })), "no coast");
		expectText(
			warningsOf(presets.canyon({ size: 100, guides: [{ ...spot, kind: "mountain", height: 3 }] })),
			"not 3",
		);
		expectText(warningsOf(small([{ ...spot, kind: "site", x: 0 }], { size: 100 })), 'The site "X"', "edge");
		expectText(
			warningsOf(
				small(
					[
						{ ...spot, kind: "site" },
						{ ...spot, kind: "lake", name: "Y" },
					],
					{ size: 100 },
				),
			),
			"could not be honoured",
		);
		expectText(
			warningsOf(
				small(
					[
						{
							kind: "road",
							path: [
								[200, 200],
								[300, 300],
							],
						},
					],
					{ size: 100, roads: false },
				),
			),
			"The road from 200, 200",
			"roads are off",
		);
		expectText(warningsOf(small([], { size: 100, sites: 40 })), "of 40 sites fit");
	});

	it("takes guides at the map's corners, on top of each other, and at the ends of their ranges", () => {
		for (const name of ["highlands", "fjords", "canyon"] as const) {
			for (const [size, cellSize, at] of [
				[4, 1, 2],
				[40, 5, 0],
				[40, 5, 100],
				[24, 64, 700],
			]) {
				const guides = describePreset(name).guides.map(({ kind, fields }, index) => {
					const guide: Record<string, unknown> = fields.isEmpty()
						? {
								kind,
								path: [
									[at, at],
									[at, at],
									[size * cellSize, at],
								],
							}
						: { kind };
					for (const field of fields)
						guide[field.name] =
							field.type === "number"
								? index % 2 === 0
									? field.min
									: field.max
								: presets[name]().biomes[0].name;
					return (fields.isEmpty() ? guide : { ...guide, x: at, z: at }) as unknown as Guide;
				});
				const world = grow(presets[name]({ size, cellSize, guides }));
				// The layers are clamped last, and a NaN may come out of that as a limit, so the ground must also vary.
				const heights = new Set<number>();
				forEachCell(modelOf(world).coordinates.extent, (x, z) =>
					heights.add(world.sample(x * cellSize, z * cellSize)!.height),
				);
				expect([...heights].every((height) => math.isfinite(height))).to.equal(true);
				expectThat(heights.size(), ">", size);
				expect(world.warnings.filter((text) => text.find("clipped")[0] !== undefined).join()).to.equal("");
			}
		}
	});

	it("counts the guides' sites among `sites`, and lays no roads if told not to", () => {
		const world = grow(small([GUIDES[2]], { sites: 3, roads: false }));
		expect(world.features("site").size()).to.equal(3);
		expect(world.features("road").size()).to.equal(0);
		expect(
			grow(small([], { sites: 0 }))
				.features("site")
				.size(),
		).to.equal(0);
	});
};
