import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { inProject } from "../../toolchain/Paths.js";
import { command, examplesIn, inspect, start } from "../Support.js";

const rowsOf = (csv: string) =>
	csv
		.trim()
		.split("\n")
		.slice(1)
		.map((line) => line.split(","));

async function pixelsOf(file: string) {
	const image = await loadImage(readFileSync(file));
	const context = createCanvas(image.width, image.height).getContext("2d");
	context.drawImage(image, 0, 0);
	return {
		width: image.width,
		pixels: [...new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)],
	};
}

test("classic in blocks is the tutorial's island, in cells.csv and in the parts of world.rbxl", async () => {
	const builtAt = statSync(inProject("build/Skerry.rbxl")).mtimeMs;
	const { exitCode, all, out, read } = await start("--preset classic --style blocks --set SIZE_XZ=150 --cells");
	assert.equal(exitCode, 0, all);
	assert.equal(statSync(inProject("build/Skerry.rbxl")).mtimeMs, builtAt, "nothing changed, so nothing is built");
	const rows = rowsOf(read("cells.csv"));
	const sum = rows.reduce(
		(total, [, , top, , surface]) => (total * 31 + 2 * (+top - 50) + +(surface === "sand") + 1000) % 1_000_000_007,
		0,
	);
	assert.equal(sum, 127_132_154);

	const tops = new Map<string, { top: number; material: string }>();
	for (const { at, size, material } of await inspect(join(out, "world.rbxl"), "Workspace.Map.Ground")) {
		for (let x = at[0] - size[0] / 2 + 2.5; x < at[0] + size[0] / 2; x += 5) {
			for (let z = at[2] - size[2] / 2 + 2.5; z < at[2] + size[2] / 2; z += 5) {
				const top = at[1] + size[1] / 2;
				if (top > (tops.get(`${x},${z}`)?.top ?? -Infinity))
					tops.set(`${x},${z}`, { top, material: material.toLowerCase() });
			}
		}
	}
	for (const [x, z, top, water, surface] of rows) {
		assert.deepEqual(tops.get(`${x},${z}`), { top: +top, material: surface });
		assert.equal(water !== "", +top < 15);
	}
	const report = JSON.parse(read("report.json"));
	assert.deepEqual([report.props, report.voxelsWritten, report.recipe.size, report.recipe.biomes], [350, 0, 150, []]);
	assert.ok(
		report.parts > 4000 && report.engineCalls > report.parts && report.frames > 1 && report.longestSliceMs > 0,
	);
});

test("writes the layers, and the importer's maps at four studs a pixel in its colour key", async () => {
	const { exitCode, all, out } = await start(
		"--set size_xz=79 --set SEA_MARGIN=0",
		"--style",
		" Wedges ",
		"--set",
		" warmth = 0.4 ",
	);
	assert.equal(exitCode, 0, all);
	for (const layer of ["land", "elevation", "moisture", "temperature", "biomes", "final"]) {
		const { width, pixels } = await pixelsOf(join(out, "layers", `${layer}.png`));
		assert.ok(width === 80 && new Set(pixels).size > 3, layer);
	}
	const [heights, colors] = [await pixelsOf(join(out, "heightmap.png")), await pixelsOf(join(out, "colormap.png"))];
	assert.deepEqual([heights.width, colors.width, heights.pixels[0]], [100, 100, 0xff000000]);
	assert.ok(heights.pixels.some((pixel) => (pixel & 255) > 245));
	assert.ok(colors.pixels[0] === 0xff5f7e8f && new Set(colors.pixels).size <= 10);
});

test("lists the features, and shows the view from afar", async () => {
	const { out, read } = await start("--set SIZE_XZ=128 --set SEA_MARGIN=0");
	const features: { id: string; kind: string; position: number[]; path?: number[][] }[] = JSON.parse(
		read("features.json"),
	);
	const river = features.find(({ kind }) => kind === "river")!;
	assert.deepEqual(river.path!.at(-1), river.position);
	const [x, y, z] = features.find(({ kind }) => kind === "peak")!.position;
	assert.ok(x > 0 && x < 640 && y > 20 && z > 0 && z < 640, `${[x, y, z]}`);
	const { width, pixels } = await pixelsOf(join(out, "afar.png"));
	const colorsOf = (half: number) =>
		new Set(pixels.slice(40 * width).filter((_, index) => Math.floor((2 * (index % width)) / width) === half));
	assert.ok(colorsOf(1).size > 3 && [...colorsOf(1)].every((color) => colorsOf(0).has(color)));
	assert.deepEqual(
		JSON.parse(
			(await start("--preset hills --set AMPLITUDE=0 --set SIZE_XZ=8 --set WATER_LEVEL=20")).read(
				"features.json",
			),
		),
		[],
	);
});

test("writes the square of --radius around the origin of an endless world", async () => {
	const { exitCode, all, read } = await start("--preset biomes --style tiles --set SIZE_XZ=0 --radius 100 --cells");
	assert.equal(exitCode, 0, all);
	const rows = rowsOf(read("cells.csv"));
	assert.deepEqual(
		[rows.length, rows[0].slice(0, 2), rows.at(-1)!.slice(0, 2)],
		[41 * 41, ["-100", "-100"], ["100", "100"]],
	);
	assert.ok(rows.every(([, , ground]) => ground !== ""));
});

test("--at moves the window of a mainland, and overview.png shows the country around it", async () => {
	const { exitCode, all, read, out } = await start("--preset mainland --at -18000,1200 --radius 100 --cells");
	assert.equal(exitCode, 0, all);
	assert.deepEqual(rowsOf(read("cells.csv"))[0].slice(0, 2), ["-18100", "1100"]);
	assert.ok(new Set((await pixelsOf(join(out, "overview.png"))).pixels).size > 1000);
});

test("--sheet puts several seeds in one picture", async () => {
	const { out } = await start("--sheet 4 --seed daily --set SIZE_XZ=48");
	const { width, pixels } = await pixelsOf(join(out, "sheet.png"));
	assert.equal(width, 800);
	assert.notDeepEqual(pixels.slice(200 * 800, 200 * 800 + 400), pixels.slice(200 * 800 + 400, 201 * 800));
});

for (const [line, message] of [
	["--set SIZE_XZ=2049", /SIZE_XZ is 2049.*4 to 2048/],
	["--set SIZE_XZ=0", /SIZE_XZ is 0, endless.*archipelago/],
	["--preset classic --set OCTAVES=nan", /OCTAVES is "nan".*1 to 12/],
	["--set WARMHT=1", /WARMHT.*Did you mean "WARMTH"/],
	["--preset moon", /PRESET is "moon".*island/],
	["--style blocks --set MERGE=no --set SIZE_XZ=400", /100000 parts.*MAX_PARTS/],
	["--set SEED", /NAME=VALUE/],
	["--set SIZE=40", /SIZE is not.*SIZE_XZ/],
	["--set island.WARMTH=2", /island.WARMTH is 2/],
	["--set SEED=5 --seed 6", /keep one/],
	["--preset hills --set SIZE_XZ=0 --set PART_SCALE=1 --radius 4096", /--radius is 4096.*1024/],
] as const) {
	test(`refuses ${line} in one line, and writes nothing`, async () => {
		const { exitCode, all, out } = await start(line);
		assert.match(all, message);
		assert.deepEqual([exitCode, all.trim().split("\n").length, existsSync(out)], [1, 1, false]);
	});
}

for (const [name, flags] of [
	["start", "preset style seed set cells sheet radius out design heightmap"],
	["play", "alone seconds set"],
	["design", "port"],
	["deploy", "universe place file"],
	["roblox", "universe place"],
]) {
	test(`${name} keeps its released flags`, async () => {
		const { stdout } = await command(name, ["--help"]);
		for (const flag of flags.split(" ")) assert.ok(stdout.includes(`  --${flag} `), flag);
	});
}

test("runs each `npm start` line of the manual, on a small map", async () => {
	const lines = examplesIn("sh").flatMap(({ source }) =>
		[...source.matchAll(/^npm start -- ([^#\n]+)/gm)].map((match) => match[1].trim()),
	);
	assert.ok(lines.length > 0);
	for (const line of lines) {
		// A design's guides need its own size, and a mainland cannot be so small.
		const small = /--design|mainland/.test(line) ? "--sheet 1" : "--set SIZE_XZ=24 --set SEA_MARGIN=0";
		const { exitCode, all } = await start(`${small} ${line}`);
		assert.equal(exitCode, 0, `${line}: ${all}`);
	}
});
