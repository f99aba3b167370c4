import { presets, type Guide } from "../..";
import { plainName } from "../../core/Names";
import { SHIPPED_MODELS } from "../../engine/models";
import { readVoxels } from "../../testing/Built";
import { expectText, expectThat, expectWithin } from "../../testing/Expectations";
import { fingerprint, grow, QUICK, sized, withMap } from "../../testing/Fixtures";
import { PATTERNS, STEMS } from "./PlaceNames";

// prettier-ignore
const RUDE = [
	"anal", "anus", "arse", "ass", "bitch", "boob", "butt", "cock", "coon", "crap", "cum", "cunt", "damn", "dick", "dyke", "fag", "fart",
	"fuck", "hell", "homo", "kill", "nazi", "nig", "penis", "piss", "poo", "porn", "rape", "sex", "shit", "slut", "tit", "turd", "twat",
	"wank", "whore",
];

const town = (more: object) => ({ kind: "site", name: "Port", x: 1500, z: 2400, radius: 230, ...more }) as Guide;

export = () => {
	it("has no name with a rude word in it, even across a space", () => {
		const found: string[] = [];
		for (const [, patterns] of pairs(PATTERNS))
			for (const pattern of patterns)
				for (const name of STEMS.map((stem) => pattern.format(stem)))
					for (const word of RUDE)
						if (plainName(name).find(word, 1, true)[0] !== undefined) found.push(`${name} (${word})`);
		expect(found.join()).to.equal("");
	});

	it("names sites, peaks, lakes and great rivers, and no two sites nearby alike", () => {
		const world = grow(presets.mainland({ seed: 1 }));
		world.setFrameBudget(200);
		const area = { x: -1500, z: 3500, radius: 2000 };
		for (const kind of ["site", "peak", "lake"] as const) {
			const names = world
				.findFeatures({ ...area, radius: kind === "site" ? 2000 : 9000 }, kind)
				.map(({ name }) => name ?? error(kind));
			expectThat(names.size(), ">", 1);
			if (kind === "site") expect(new Set(names).size()).to.equal(names.size());
		}
		const rivers = world.findFeatures({ ...area, radius: 5000 }, "river");
		expect(rivers.some(({ name }) => name !== undefined)).to.equal(true);
		for (const { name, radius } of rivers) expect(name !== undefined).to.equal(radius! >= 11);
	});

	it("grows a harbour at the sea, with a jetty over the water, a landmark, fields and a house on each plot", () => {
		const world = grow(
			presets.mainland({ seed: 3, size: 600, landscapes: ["farmland"], guides: [town({ harbour: true })] }),
		);
		const site = world.feature("Port")!;
		const props = world.props({ x: 1500, z: 2400, radius: 300 });
		const jetty = props.find(({ model }) => model === "jetty")!.position;
		expect(world.warnings.join()).to.equal("");
		expect(world.sample(jetty.X, jetty.Z)!.water).to.equal("sea");
		expectWithin(jetty.Y, 2, 4);
		expectThat(site.position.Y, "<", 20);
		for (const name of ["chapel", "lighthouse", "well", "townHouse", "cottage", "wheat"])
			assert(
				props.some(({ model }) => model === name),
				name,
			);
		const levels = new Set<number>();
		for (const plot of site.plots!) {
			expect(props.some(({ position }) => position.sub(plot.Position).Magnitude < 0.1)).to.equal(true);
			const door = plot.mul(new Vector3(0, 0, -20));
			expect(["street", "road"].includes(world.sample(door.X, door.Z)!.surface)).to.equal(true);
			levels.add(plot.Y);
		}
		expectThat(levels.size(), ">", 5);
	});

	it("gives a harbour that is far from the sea a lake, and builds as its landscape does", () => {
		const desert = { kind: "landscape", landscape: "desert", x: 0, z: 0, radius: 1500 } as const;
		const world = grow(
			presets.mainland({ seed: 7, guides: [desert, town({ x: 0, z: 0, radius: 130, harbour: true })] }),
		);
		world.load({ x: 0, z: 0, radius: 300 }, QUICK);
		const props = world.props({ x: 0, z: 0, radius: 200 });
		const jetty = props.find(({ model }) => model === "jetty")!.position;
		expect(world.sample(jetty.X, jetty.Z)!.water).to.equal("lake");
		expect(props.some(({ model }) => model === "adobe")).to.equal(true);
		expect(props.some(({ model }) => model === "cottage")).to.equal(false);
	});

	it("draws a town and its roads the same whichever of its regions comes first", () => {
		const recipe = presets.mainland({ seed: 1 });
		const [first, second] = [grow(recipe), grow(recipe)];
		const { X, Z } = first.findFeatures({ x: -3900, z: -1800, radius: 1500 }, "site")[0].position;
		for (const way of [-1, 1]) second.load({ x: X + 900 * way, z: Z - 500 * way, radius: 0 }, QUICK);
		for (const each of [first, second]) each.load({ x: X, z: Z, radius: 400 }, QUICK);
		const cells = { x0: X.idiv(5) - 75, z0: Z.idiv(5) - 75, x1: X.idiv(5) + 75, z1: Z.idiv(5) + 75 };
		expect(fingerprint(second, cells)).to.equal(fingerprint(first, cells));
	});

	it("keeps the roads of a world that is loaded by area apart, except at their greens", () => {
		const world = grow(presets.mainland({ seed: 1, sites: 60 }));
		world.setFrameBudget(200);
		const roads = world
			.findFeatures({ x: 0, z: 0, radius: sized(2000, 5000) }, "road")
			.filter(({ radius }) => radius === 6);
		const owners = new Map<string, [number, number]>();
		expectThat(roads.size(), ">", 8);
		roads.forEach(({ path }, road) => {
			for (const { X, Y, Z } of path!) {
				const square = `${X.idiv(12)} ${Z.idiv(12)}`;
				const [other, y] = owners.get(square) ?? [road, Y];
				if (other !== road) expectThat(math.abs(y - Y), "<", 3);
				owners.set(square, [road, Y]);
			}
		});
	});

	it("paves the voxels whose middles are on a road, wherever the cells lie", () => {
		// prettier-ignore
		const guide: Guide = { kind: "road", name: "Lane", path: [[300, 330], [700, 620]], width: 14 };
		const world = grow(presets.mainland({ seed: 3, size: 200, sites: 0, landscapes: ["forest"], guides: [guide] }));
		const paving = Enum.Material.GetEnumItems().find(
			({ Name }) => Name === world.recipe.surfaces.find(({ name }) => name === "road")!.material,
		);
		const middle = world.along("Lane", 240)!;
		let judged = 0;
		withMap(world, { props: false, stream: { ground: true, radius: 64, points: () => [middle.Position] } }, () => {
			for (const studs of $range(200, 280)) {
				const frame = world.along("Lane", studs)!;
				for (const right of [-9, -7, -5, 5, 7, 9]) {
					const corner = frame
						.mul(new Vector3(right, -3, 0))
						.div(4)
						.Floor()
						.mul(4);
					const aside = math.abs(frame.PointToObjectSpace(corner.add(new Vector3(2, 2, 2))).X);
					if (math.abs(aside - 7) < 0.4 || world.sample(corner.X, corner.Z)!.height < frame.Y - 1) continue;
					const { SolidMaterial } = readVoxels(new Region3(corner, corner.add(new Vector3(4, 4, 4))));
					expect(SolidMaterial[0][0][0] === paving).to.equal(aside < 7);
					judged += 1;
				}
			}
		});
		expectThat(judged, ">", 300);
	});

	it("has as many sites as were asked for or says why not, and no roads if those are off", () => {
		const count = (options: object, kind: string) =>
			grow(presets.mainland({ seed: 2, size: 400, ...options }))
				.features(kind)
				.size();
		expect(count({ sites: 3 }, "site")).to.equal(3);
		expect(count({ sites: 0 }, "site") + count({ sites: 0 }, "road")).to.equal(0);
		const lanes = grow(presets.mainland({ seed: 2, size: 400, roads: false })).features("road");
		expect(lanes.every(({ radius }) => radius! < 6)).to.equal(true);
		expectText(grow(presets.mainland({ size: 120, sites: 20 })).warnings.join(), "of 20 sites fit");
		const overlapping = [
			town({ x: 400, z: 400, radius: 100 }),
			town({ name: "Twin", x: 450, z: 400, radius: 100 }),
		];
		expectText(
			grow(presets.mainland({ size: 160, guides: overlapping })).warnings.join(),
			'"Twin" could not be honoured',
			"overlaps",
		);
	});

	it("ships houses and landmarks with a way in that a player fits through", () => {
		const params = new RaycastParams();
		[params.IgnoreWater, params.RespectCanCollide, params.FilterType] = [
			true,
			true,
			Enum.RaycastFilterType.Include,
		];
		for (const name of [
			"cottage",
			"townHouse",
			"cabin",
			"lodge",
			"stiltHouse",
			"adobe",
			"adobeTower",
			"chapel",
			"watchtower",
			"dome",
			"windmill",
			"lighthouse",
		]) {
			for (const make of SHIPPED_MODELS[name]) {
				const model = make();
				model.Parent = game.Workspace;
				params.FilterDescendantsInstances = [model];
				const floor = name === "stiltHouse" ? 3 : 0.7;
				const hits = (x: number, y: number) =>
					game.Workspace.Raycast(new Vector3(x, floor + y, -40), new Vector3(0, 0, 40), params) !== undefined;
				const isOpen = [-1.6, 1.6].every((x) => !hits(x, 0.3) && !hits(x, 6));
				const hasWall = hits(5, 3);
				model.Destroy();
				assert(isOpen && hasWall, name);
			}
		}
	});
};
