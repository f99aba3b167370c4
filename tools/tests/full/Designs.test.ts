import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { test } from "node:test";
import { inProject } from "../../toolchain/Paths.js";
import { inspect, scratchFolder, start } from "../Support.js";

function designFile(design: object) {
	const file = join(scratchFolder(), "my map.json");
	writeFileSync(file, JSON.stringify(design));
	return file;
}

const NAME = '"]] <b>Å\\</script>';
const VILLAGES = {
	preset: " Highlands",
	options: {
		Seed: "3",
		size: 160,
		guides: [
			{ kind: "site", name: NAME, x: 250, z: 400, radius: 50 },
			{ kind: "site", x: 560, z: 400, radius: 50 },
			{
				kind: "river",
				path: [
					[400, 200],
					[400, 400],
					[400, 600],
				],
			},
		],
	},
};

test("grows a design, with a bridge that spans its river, and keeps names as text", async () => {
	const { exitCode, all, out, read } = await start("--set SEA_MARGIN=0 --design", designFile(VILLAGES));
	assert.equal(exitCode, 0, all);
	assert.match(all, /seed 3, 161 x 161/);
	const features: { kind: string; name?: string; position: number[]; path: number[][]; plots: object[] }[] =
		JSON.parse(read("features.json"));
	assert.ok(features.find(({ name }) => name === NAME)!.plots.length >= 2);
	assert.ok(!read("index.html").includes(NAME));
	const parts = await inspect(join(out, "world.rbxl"), "Workspace.Map.Bridges");
	const bridges = features.filter(({ kind }) => kind === "bridge");
	assert.ok(bridges.length > 0);
	for (const { position, path } of bridges) {
		const deck = parts.find(
			({ path, at }) =>
				path.endsWith("Deck") && Math.hypot(...at.map((value, axis) => value - position[axis])) < 0.5,
		)!;
		assert.ok(Math.abs(deck.size[2] - Math.hypot(...path[0].map((value, axis) => value - path[1][axis]))) < 0.1);
	}
});

test("refuses to write a place that would lack its props, and names MAX_PARTS", async () => {
	const { exitCode, all, out } = await start("--preset highlands --set SIZE_XZ=100 --set MAX_PARTS=100");
	assert.match(all, /would lack most of its props.*MAX_PARTS=\d{3,}/);
	assert.deepEqual([exitCode, existsSync(out)], [1, false]);
});

test("lets flags override a design, and names the field of a mistake", async () => {
	const file = designFile({ preset: "canyon", options: { seed: 3, size: 20 } });
	const { read } = await start("--seed 69 --set DEPTH=200 --style blocks --design", file);
	const { seed, size, stages } = JSON.parse(read("report.json")).recipe;
	assert.deepEqual([seed, size, Math.round(stages[0].params.plainHeight)], [69, 20, 13]);
	for (const [line, message] of [
		[
			["--design", designFile({ preset: "canyon", options: { dept: 1 } })],
			/my map.json, line 1: "dept" is unknown.*Did you mean "depth"/,
		],
		[["--set", "SIZE_XZ=100", "--design", designFile(VILLAGES)], /The site at 560, 400 is off the map/],
		[["--preset", "island", "--design", file], /keep one/],
		[["--preset", "heightmap"], /needs an image/],
		[["--heightmap", "missing.png"], /no file at .*missing.png/],
	] as const) {
		const { exitCode, all, out } = await start(line[0], ...line.slice(1));
		assert.match(all, message);
		assert.deepEqual([exitCode, existsSync(out)], [1, false]);
	}
});

for (const { name, base } of readdirSync(inProject("designs"))
	.map(parse)
	.filter(({ ext }) => ext === ".json")) {
	test(`${name} is a PRESET of under 30 lines, whose guides are all honoured`, async () => {
		const { exitCode, all } = await start("--sheet 1 --preset", name.toUpperCase());
		assert.equal(exitCode, 0, all);
		assert.doesNotMatch(all, /Skerry:/);
		assert.ok(readFileSync(inProject("designs", base), "utf8").split("\n").length < 30);
	});
}

test("brings 95% of the walkable cells of its own heightmap back within a stud", async () => {
	const common = "--set SIZE_XZ=300 --set SEA_MARGIN=0 --cells";
	const first = await start(`${common} --preset highlands`);
	const { position, size } = JSON.parse(first.read("report.json")).importRegion;
	const ends = `--set LOW=${position[1] - size[1] / 2} --set HIGH=${position[1] + size[1] / 2}`;
	const second = await start(`${common} ${ends} --set RIVERS=no --heightmap`, join(first.out, "heightmap.png"));
	const [before, after] = [first, second].map(({ read }) =>
		read("cells.csv")
			.trim()
			.split("\n")
			.slice(1)
			.map((line) => line.split(",")),
	);
	const rise = (cell: number, step: number) => (+before[cell + step][2] - +before[cell - step][2]) / 10;
	const walkable = [...before.keys()].filter(
		(cell) => before[cell][3] === "" && Math.hypot(rise(cell, 1), rise(cell, 301)) < 0.7,
	);
	const share = walkable.filter((cell) => Math.abs(+before[cell][2] - +after[cell][2]) <= 1).length / walkable.length;
	assert.ok(walkable.length > 20_000 && share >= 0.95, `${share}`);
});
