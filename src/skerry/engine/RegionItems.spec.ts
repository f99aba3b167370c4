import { build, presets, type WorldMap } from "..";
import { modelOf } from "../api/Arguments";
import type { Region } from "../stages/shared/Region";
import { refuses } from "../testing/Expectations";
import { grow, QUICK, STYLES, withMap } from "../testing/Fixtures";
import { handMadeWorld } from "../testing/HandMade";
import { packRegion, unpackRegion, type PackedRegion } from "./workers/Messages";

const IN_CAVE = new Vector3(160, 42, 480);
const HOME = { x: 160, z: 320, radius: 300 };

/** Through a BindableEvent, as a worker's answer goes. */
function acrossActors(region: Region) {
	const event = new Instance("BindableEvent");
	let answer: Region | undefined;
	event.Event.Once((packed: PackedRegion) => (answer = unpackRegion(packed)));
	event.Fire(packRegion(region));
	while (!answer) task.wait();
	return answer;
}

const namesIn = (map: WorldMap, folder: string, name: string) =>
	map.folder
		.WaitForChild(folder)
		.GetChildren()
		.filter((child) => `${child.GetAttribute("PropId") ?? child.GetAttribute("FeatureId")}`.split(":")[0] === name)
		.size();

export = () => {
	it("has features, cottages and caves while their regions are loaded, also those that crossed from a worker", () => {
		const world = handMadeWorld("endless", acrossActors);
		const { volumes } = modelOf(world).ground;
		const census = () => {
			const cottages = world.props(HOME).filter(({ model }) => model === "cottage");
			return `${world.features().size()} ${cottages.size()} ${volumes.at(IN_CAVE.X, IN_CAVE.Z).size()} ${world.isSolid(IN_CAVE)}`;
		};
		world.load(HOME, QUICK);
		const atHome = census();
		expect(atHome).to.equal("2 2 1 false");
		expect(world.props({ x: 120, z: 480, radius: 80 }).some(({ position }) => position.Y === 36)).to.equal(true);
		world.load({ x: 20_000, z: 0, radius: 1500 }, QUICK);
		world.load({ x: 30_000, z: 0, radius: 10 }, QUICK);
		expect(census()).to.equal("0 0 0 nil");
		expect(volumes.isEmpty()).to.equal(true);
		world.load(HOME, QUICK);
		expect(census()).to.equal(atHome);
	});

	it("streams a bridge and cottages in and out, and cuts a cave that crosses a border", () => {
		let point = new Vector3(160, 0, 320);
		withMap(handMadeWorld("endless"), { stream: { radius: 300, points: () => [point] } }, (map) => {
			const census = () => `${namesIn(map, "Bridges", "bridge")} ${namesIn(map, "Props", "cottage")}`;
			expect(census()).to.equal("1 2");
			for (const x of [140, 180]) expect(map.floorBelow(new Vector3(x, 44, 480))).to.be.near(36, 1);
			point = new Vector3(5000, 0, 0);
			map.waitUntilReady();
			task.wait(1);
			expect(census()).to.equal("0 0");
		});
	});

	it("streams a bounded world of many regions, out to its edges", () => {
		let point = new Vector3(-200, 0, -200);
		const stream = { radius: 300, points: () => [point] };
		withMap(handMadeWorld(110), { style: "blocks", stream }, (map) => {
			expect(map.isBuilt({ x: 540, z: 540, radius: 5 })).to.equal(false);
			point = new Vector3(275, 0, 275);
			map.waitForArea({ x: 275, z: 275, radius: 275 });
			expect(namesIn(map, "Bridges", "bridge")).to.equal(1);
			expect(map.isBuilt({ x: 540, z: 540, radius: 5 })).to.equal(true);
		});
	});

	for (const style of STYLES) {
		it(`streams a finite map in ${style}, with the ground and water that it has when drawn whole`, () => {
			const world = grow(presets.island({ size: 200 }));
			const near = (map: WorldMap) =>
				[20, 120, 220, 300].map((at) => `${map.heightAt(at, at)} ${map.waterAt(at, at)}`).join();
			let point = new Vector3(100, 0, 100);
			const stream = { ground: true, radius: 64, points: () => [point] };
			const streamed = withMap(world, { style, stream, props: false }, (map) => {
				const found = near(map);
				expect(map.heightAt(900, 900)).to.equal(undefined);
				expect(map.folder.WaitForChild("Water").GetChildren().isEmpty()).to.equal(
					style === "smooth" || style === "wedges",
				);
				point = new Vector3(900, 0, 900);
				map.waitUntilReady();
				task.wait(1);
				expect(map.heightAt(900, 900)).to.be.ok();
				expect(map.heightAt(20, 20)).to.equal(undefined);
				refuses(() => map.keep(), "stream.ground");
				return found;
			});
			// The same corner, of a map that is cancelled once that is there.
			const whole = build(world, { ...QUICK, style, props: false });
			whole.waitForArea({ x: 160, z: 160, radius: 150 });
			expect(near(whole)).to.equal(streamed);
			whole.destroy();
		});
	}
};
