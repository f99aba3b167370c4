import { createSculptor, presets, type Guide, type StructureRule, type World } from "../..";
import type { PathGuide } from "../../recipe/Guides";
import { expectText, expectThat, refuses } from "../../testing/Expectations";
import { fingerprint, grow, QUICK, withMap } from "../../testing/Fixtures";

function road(path: number[][], more: Partial<PathGuide> = {}): Guide {
	return { kind: "road", name: "Line", path: path as [number, number][], ...more };
}

const HIGHWAY = { width: 32, maxGrade: 5, turnRadius: 400, surface: "Asphalt" };
const endless = (guides: Guide[], structures: StructureRule[] = []) => {
	const world = grow(presets.mainland({ seed: 1, sites: 0, guides, structures }));
	world.setFrameBudget(200);
	return world;
};

function framesOf(world: World, name = "Line", step = 16) {
	const frames: CFrame[] = [];
	for (let frame = world.along(name, 0); frame; frame = world.along(name, step * frames.size())) frames.push(frame);
	return frames;
}

const gapTo = (frames: CFrame[], x: number, z: number) =>
	frames.reduce((least, { X, Z }) => math.min(least, new Vector2(X - x, Z - z).Magnitude), math.huge);

export = () => {
	// In this seed a range lies just east of the origin.
	const stations: StructureRule = {
		name: "station",
		size: [80, 40],
		along: { road: "Line", every: 2500, offset: 60 },
	};
	const gates: StructureRule = { name: "gate", size: [40, 6], along: { road: "Line", every: 11_500, offset: 0 } };
	const world = endless(
		[
			road(
				[
					[0, 0],
					[14_000, 0],
				],
				HIGHWAY,
			),
		],
		[stations, gates],
	);
	const area = { x: 7000, z: 0, radius: 7500 };

	it("keeps its grade and its radius through sharp corners, and passes each of its points", () => {
		const path = [
			[0, 0],
			[-3000, 0],
			[-3000, 3000],
			[-6500, 300],
		];
		const frames = framesOf(endless([road(path, { maxGrade: 3, turnRadius: 200 })]));
		for (const [x, z] of path) expectThat(gapTo(frames, x, z), "<", 16);
		frames.forEach(({ LookVector: look }, index) => {
			expectThat(math.abs(look.Y), "<=", 0.03);
			if (index >= 4) expectThat(look.sub(frames[index - 4].LookVector).Magnitude, "<=", (64 + 8) / 200);
		});
	});

	it("gives a place along it without generating any ground, and none past its ends", () => {
		const far = world.along(" line ", 12_000)!;
		expect(world.sample(far.X, far.Z)).to.equal(undefined);
		expectThat(world.along("Line", 12_010)!.Position.sub(far.mul(new Vector3(0, 0, -10))).Magnitude, "<", 0.5);
		expect(far.XVector.Y).to.be.near(0, 1e-6);
		expect(world.along("Line", -1)).to.equal(undefined);
		expect(world.along("Line", 99_000)).to.equal(undefined);
		refuses(() => world.along("Lane", 0), 'Did you mean "Line"');
		refuses(() => world.along("Line", 0 / 0), "finite");
	});

	it("has its stops to the right and facing it, in a hall where it is in a tunnel, or on it", () => {
		const frames = framesOf(world, "Line", 8);
		const found = world.findFeatures(area, "structure");
		const stops = found.filter(({ rule }) => rule === "station");
		expect(stops.size()).to.equal(math.floor((8 * frames.size()) / 2500));
		let halls = 0;
		for (const { cframe, position } of stops) {
			const ahead = cframe!.mul(new Vector3(0, 0, -60));
			const beside = frames.find((frame) => frame.Position.sub(ahead).Magnitude < 5)!;
			expect(beside.XVector.Dot(cframe!.LookVector)).to.be.near(-1, 0.01);
			world.load({ x: position.X, z: position.Z, radius: 60 }, QUICK);
			if (world.sample(position.X, position.Z)!.height > position.Y + 40) halls += 1;
			for (const point of [new Vector3(38, 0, 18), new Vector3(0, 0, -32)]) {
				expect(world.isSolid(cframe!.mul(point.add(new Vector3(0, 12, 0))))).to.equal(false);
				expect(world.isSolid(cframe!.mul(point.sub(new Vector3(0, 3, 0))))).to.equal(true);
			}
		}
		expectThat(halls, ">", 0);
		const gate = found.find(({ rule }) => rule === "gate")!;
		expectThat(gapTo(frames, gate.position.X, gate.position.Z), "<", 5);
	});

	for (const style of ["wedges", "blocks", "tiles"] as const)
		it(`leaves a tunnel open to the sky in ${style}, with nothing standing in it`, () => {
			const { position } = world.findFeatures(area, "tunnel")[0];
			const params = new RaycastParams();
			params.IgnoreWater = true;
			withMap(world, { style, stream: { radius: 64, points: () => [position] } }, (map) => {
				expectThat(world.sample(position.X, position.Z)!.height, ">", position.Y + 40);
				task.wait(0.1);
				for (const frame of framesOf(world).filter((each) => each.Position.sub(position).Magnitude < 40)) {
					for (const lane of [-14, 0, 14]) {
						const point = frame.mul(new Vector3(lane, 0, 0));
						const hit = game.Workspace.Raycast(
							point.add(new Vector3(0, 900, 0)),
							new Vector3(0, -999, 0),
							params,
						)!;
						expect(hit.Position.Y).to.be.near(point.Y, 3);
						expect(map.heightAt(point.X, point.Z)).to.be.near(hit.Position.Y, 0.6);
					}
				}
			});
		});

	it("has no tunnel with `tunnels` false", () => {
		const open = endless([
			road(
				[
					[0, 0],
					[4000, 0],
				],
				{ ...HIGHWAY, maxGrade: 12, tunnels: false },
			),
		]);
		expect(open.findFeatures({ x: 2000, z: 0, radius: 2500 }, "tunnel").size()).to.equal(0);
		const { X, Y, Z } = open.along("Line", 2500)!;
		open.load({ x: X, z: Z, radius: 10 }, QUICK);
		expectThat(open.sample(X, Z)!.height, "<", Y + 0.5);
	});

	it("raises land across the sea", () => {
		const options = { size: 600, seed: 3, sites: 0 };
		const guides = [
			road(
				[
					[1500, 1500],
					[2800, 200],
				],
				{ width: 20 },
			),
		];
		const [plain, crossed] = [grow(presets.mainland(options)), grow(presets.mainland({ ...options, guides }))];
		expect(plain.sample(2780, 220)!.water).to.equal("sea");
		expect(crossed.sample(2740, 220)!.water).to.equal(undefined);
		expect(crossed.sample(2800, 200)!.surface).to.equal("road");
	});

	it("meets another road, or its own start, at one height", () => {
		const loop = road(
			[
				[-3000, 0],
				[-1500, 1500],
				[-3000, 3000],
				[-4500, 1500],
				[-3000, 0],
			],
			{ maxGrade: 8 },
		);
		const crossing = {
			...road([
				[-3000, -1500],
				[-3000, 0],
				[-3000, 1500],
			]),
			name: "Cross",
		};
		const own = endless([loop, crossing]);
		expect(own.warnings.join()).to.equal("");
		const [round, across] = [framesOf(own, "Line", 4), framesOf(own, "Cross", 4)];
		expect(round[round.size() - 1].Y).to.be.near(round[0].Y, 1.5);
		expect(across.find(({ Z }) => Z >= 0)!.Y).to.be.near(round[0].Y, 1.5);
	});

	it("changes nothing if its points leave no room to turn, and says so", () => {
		const options = { size: 160, seed: 3 };
		const guides = [
			road(
				[
					[300, 300],
					[500, 300],
					[500, 500],
				],
				{ turnRadius: 900 },
			),
		];
		const own = grow(presets.mainland({ ...options, guides }));
		expectText(own.warnings.join(), '"Line" could not be honoured', "radius 900");
		expect(fingerprint(own)).to.equal(fingerprint(grow(presets.mainland(options))));
		expect(own.along("Line", 0)).to.equal(undefined);
		refuses(
			() =>
				presets.mainland({
					guides: [
						road(
							[
								[0, 0],
								[99, 0],
							],
							{ surface: "Tarmac" },
						),
					],
				}),
			"surface",
			"Tarmac",
		);
		refuses(
			() =>
				presets.mainland({
					guides: [road(table.create(6, 0).map((_, index) => [index % 2 === 0 ? -90_000 : 90_000, 0]))],
				}),
			"400000",
		);
	});

	it("has kerbs, which are no features, and go where its ground is reshaped", () => {
		const own = grow(
			presets.mainland({
				size: 120,
				seed: 3,
				landscapes: ["farmland"],
				guides: [
					road(
						[
							[150, 300],
							[450, 300],
						],
						{ width: 24, surface: Enum.Material.Asphalt as never },
					),
				],
			}),
		);
		expect(own.features().some(({ kind }) => kind === "kerbs")).to.equal(false);
		withMap(own, { props: false, parent: new Instance("Folder") }, (map) => {
			const count = () =>
				map.folder
					.GetDescendants()
					.filter(({ Name }) => Name === "Kerbs")
					.size();
			const before = count();
			const kerb = map.folder.FindFirstChild("Kerb", true) as Part;
			createSculptor(own).dig({ position: kerb.Position, radius: 10 });
			map.waitUntilReady();
			expectThat(count(), "<", before);
			expectThat(count(), ">", 0);
		});
	});
};
