import { createSculptor, loadWorld, presets, saveWorld, type World } from "..";
import { expectThat, refuses } from "../testing/Expectations";
import { fingerprint, grow, QUICK, shaped, withMap } from "../testing/Fixtures";

const at = (x: number, z: number) => new Vector3(x, 0, z);

function steepest(path: Vector3[]) {
	return path.reduce((most, point, index) => {
		const step = point.sub(path[math.max(index - 1, 0)]);
		return index > 0 ? math.max(most, math.deg(math.asin(math.abs(step.Unit.Y)))) : most;
	}, 0);
}

const canopyIn = (world: World, x: number, z: number, radius: number) => world.props({ x, z, radius }).size();

export = () => {
	describe("route", () => {
		// A cliff runs north and south at cell 50, with a ramp of 14 degrees through it at rows 75 to 85.
		const cliff = shaped(100, (x, z) =>
			z >= 75 && z <= 85 ? math.clamp(1.25 * (x - 34), 0, 40) : x >= 50 ? 40 : 0,
		);

		it("goes round a cliff by its ramp, and finds no way if the ramp is too steep", () => {
			const path = cliff.route(at(100, 200), at(400, 200), { maxSlope: 20 })!;
			expect(path[0]).to.equal(at(100, 200));
			expectThat(path[path.size() - 1].sub(new Vector3(400, 40, 200)).Magnitude, "<", 0.01);
			expectThat(steepest(path), "<=", 20);
			expect(path.some(({ Z }) => Z > 375)).to.equal(true);
			expect(cliff.route(at(100, 200), at(400, 200), { maxSlope: 4 })).to.equal(undefined);
		});

		it("follows the ground as it is now, and never swims", () => {
			const moat = shaped(60, (x) => (math.abs(x - 30) < 3 ? -48 : -36));
			expect(moat.route(at(50, 150), at(250, 150))).to.equal(undefined);
			expect(moat.route(at(150, 150), at(250, 150))).to.equal(undefined);
			createSculptor(moat).level({ cframe: new CFrame(150, -36, 100), size: new Vector2(60, 20) });
			expect(moat.route(at(50, 150), at(250, 150))).to.be.ok();
		});

		it("crosses a river by a bridge, on ground that was not loaded", () => {
			const world = grow(presets.mainland({ seed: 1 }));
			world.setFrameBudget(200);
			const bridges = world.findFeatures({ x: -2100, z: 4900, radius: 900 }, "bridge");
			const [from, to] = bridges.find(({ path }) => path![0].sub(path![1]).Magnitude > 60)!.path!;
			expect(world.sample(from.X, from.Z)).to.equal(undefined);
			const path = world.route(from, to)!;
			expectThat(path[path.size().idiv(2)].sub(from.Lerp(to, 0.5)).Magnitude, "<", 10);
		});

		it("answers for one place twice and for one off the map, and refuses what is too far", () => {
			expect(cliff.route(at(100, 100), at(100, 100))!.size()).to.equal(2);
			expect(cliff.route(at(100, 100), at(-300, 100))).to.equal(undefined);
			refuses(() => cliff.route(at(0, 0), at(9000, 0)), "9000 studs apart", "5120");
			refuses(() => cliff.route(at(0, 0), at(9, 0), { maxSlope: 90 }), "maxSlope");
		});
	});

	describe("pave, and level's clear", () => {
		const forest = grow(
			presets.mainland({ seed: 3, size: 160, sites: 0, border: "mountains", landscapes: ["forest"] }),
		);
		const tree = forest
			.props({ x: 400, z: 400, radius: 150 })
			.find(({ model }) => model === "conifer" || model === "broadleaf")!.position;

		it("evens out a path, paints it and takes its props, as one step that can be undone", () => {
			const bumpy = shaped(60, (x) => (x % 4 < 2 ? 0 : 4));
			const before = fingerprint(bumpy);
			const sculptor = createSculptor(bumpy);
			sculptor.pave({
				path: [new Vector3(50, 999, 150), at(250, 150)],
				width: 12,
				surface: Enum.Material.Cobblestone,
			});
			for (const x of $range(70, 230, 5)) {
				expectThat(bumpy.sample(x, 150)!.slope, "<", 8);
				expect(bumpy.sample(x, 155)!.surface).to.equal("Cobblestone");
			}
			expect(bumpy.sample(150, 165)!.surface).to.equal("grass");
			expect(sculptor.undo()).to.equal("done");
			expect(fingerprint(bumpy)).to.equal(before);

			const own = grow(forest.recipe, { reuse: forest });
			const { surface } = own.sample(tree.X, tree.Z)!;
			createSculptor(own).pave({ path: [tree.sub(at(30, 0)), tree.add(at(30, 0))], width: 12, surface });
			expect(canopyIn(own, tree.X, tree.Z, 6)).to.equal(0);
			refuses(() => sculptor.pave({ path: [at(50, 50)], width: 12, surface: "grass" }), "two or more points");
		});

		it("takes a pad's props and keeps spawns out only with `clear`, in a save too", () => {
			const own = grow(forest.recipe, { reuse: forest });
			const sculptor = createSculptor(own);
			const pad = { cframe: new CFrame(tree), size: new Vector2(60, 60) };
			const spawnsOn = (world: World) =>
				withMap(world, { props: false, stream: { ground: true, points: () => [] } }, (map) =>
					map.findSpawns({ count: 9, spacing: 5, area: { x: tree.X, z: tree.Z, radius: 28 } }).size(),
				);
			sculptor.level(pad);
			expectThat(canopyIn(own, tree.X, tree.Z, 30), ">", 0);
			expectThat(spawnsOn(own), ">", 0);
			sculptor.level({ ...pad, clear: true });
			const loaded = loadWorld(saveWorld(own, QUICK), { ...QUICK, reuse: forest });
			expect(canopyIn(loaded, tree.X, tree.Z, 30) + spawnsOn(loaded)).to.equal(0);
			sculptor.undo();
			expectThat(canopyIn(own, tree.X, tree.Z, 30), ">", 0);
		});
	});
};
