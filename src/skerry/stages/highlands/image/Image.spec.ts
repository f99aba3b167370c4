import { loadWorld, presets, saveWorld, type Image } from "../../..";
import { expectText, expectThat, refuses } from "../../../testing/Expectations";
import { fingerprint, grow, QUICK } from "../../../testing/Fixtures";
import { hillsImage, imageOf } from "../../../testing/Images";

const from = (image: Image, options = {}) =>
	grow(presets.heightmap({ image: "Mine", size: 99, low: 10, high: 110, rivers: false, ...options }), {
		images: { mine: image },
	});

export = () => {
	it("puts the top row in the north, and the darkest and lightest pixels at low and high", () => {
		const world = from(imageOf(100, 100, (x, y) => 700 + 3 * x + 7 * y));
		for (const [x, z, height] of [
			[0, 0, 10],
			[495, 0, 40],
			[0, 495, 80],
			[495, 495, 110],
		])
			expect(world.sample(x, z)!.height).to.be.near(height, 0.06);
	});

	it("keeps the shape of an image that is not square, with the seabed beside it", () => {
		const world = from(imageOf(200, 100, (x, y) => ((x - 100) ** 2 + (y - 50) ** 2 < 30 ** 2 ? 9 : 0)));
		for (const [dx, dz] of [
			[1, 0],
			[0, 1],
			[-1, 0],
			[0, -1],
		]) {
			expect(world.sample(247 + 65 * dx, 247 + 65 * dz)!.height).to.be.near(110, 2);
			expect(world.sample(247 + 85 * dx, 247 + 85 * dz)!.height).to.be.near(10, 2);
		}
		expect(world.sample(250, 0)!.height).to.be.near(world.recipe.seabed, 0.01);
	});

	it("makes no terraces of 8 bits", () => {
		// Each of 12 greys is 8 cells wide and 9 studs high.
		const world = from(imageOf(100, 100, (x) => 257 * math.round(x / 9)));
		for (const x of $range(50, 440, 5))
			expect(world.sample(x + 5, 250)!.height - world.sample(x, 250)!.height).to.be.near(1, 0.4);
	});

	it("smooths stray spikes over with a warning, and keeps walls", () => {
		const slope = (x: number, y: number) => 1000 + 10 * (x + y);
		const world = from(imageOf(100, 100, (x, y) => (y === 40 && x > 20 && x < 26 ? 60_000 : slope(x, y))));
		expectText(world.warnings.join(), '"Mine" has 5 stray pixels');
		expect(world.sample(115, 200)!.height).to.be.near(10 + (100 * 63) / 198, 1);
		const walled = from(imageOf(100, 100, (x, y) => (x % 20 < 2 ? 60_000 : slope(x, y))));
		expect(walled.warnings.join()).to.equal("");
		expectThat(walled.sample(100, 200)!.height, ">", 100);
	});

	it("refuses an image that is flat, missing or the wrong length", () => {
		refuses(() => from(imageOf(8, 8, () => 5)), '"Mine" is flat');
		refuses(() => grow(presets.heightmap({ size: 8 })), 'needs the image "heightmap"');
		refuses(
			() => from({ width: 8, height: 8, pixels: buffer.create(64) }),
			"images.mine.pixels has 64 bytes",
			"128",
		);
		refuses(() => from({ width: 8193, height: 8, pixels: buffer.create(0) }), "2 to 8192");
		refuses(() => presets.heightmap({ low: 50, high: 50 }), "must be over low");
	});

	it("grows rivers, woods and sites on the relief, and loads from a save with its image", () => {
		const images = { mine: hillsImage(1, 150) };
		const world = from(images.mine, { size: 200, low: -20, high: 90, rivers: true, erosion: 0.5, sites: 2 });
		for (const kind of ["river", "site", "road"] as const) expectThat(world.features(kind).size(), ">", 0);
		expect(fingerprint(loadWorld(saveWorld(world, QUICK), { ...QUICK, images }))).to.equal(fingerprint(world));
	});

	it("runs rivers off the edge of a map that has no sea", () => {
		const world = from(
			imageOf(100, 100, (x, y) => 100 * y + 60 * math.abs(x - 50)),
			{ rivers: true },
		);
		expectThat(world.features("river")[0].position.Z, "<", 25);
		expect(world.warnings.join()).to.equal("");
	});
};
