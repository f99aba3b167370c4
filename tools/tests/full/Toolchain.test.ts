import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { execa } from "execa";
import { buildDerived, buildPlace, buildTestPlace, rojoBuild } from "../../toolchain/Builds.js";
import { runJob, stopLune } from "../../toolchain/Headless.js";
import { inProject, ROOT } from "../../toolchain/Paths.js";
import { placeProject } from "../../toolchain/Projects.js";
import { runFile } from "../../toolchain/Suites.js";
import { verdict, type Tally } from "../../toolchain/Verdict.js";
import { command, inspect, runScript, scratchFolder } from "../Support.js";

for (const [what, extra, exitCode] of [
	["a passing spec", 'return function() it("holds", function() expect(1).to.equal(1) end) end', 0],
	[
		"a failing spec",
		'return function() it("holds", function() end) it("breaks", function() expect(1).to.equal(2) end) end',
		1,
	],
	["a spec that does not load", "return function(", 1],
] as const) {
	test(`a run with ${what} exits with ${exitCode}`, async () => {
		const tally = await runJob<Tally>(
			"PlaceSpecs",
			{ place: await buildTestPlace(), filter: "nothing", extra },
			{ onOutput: () => {} },
		);
		assert.equal(tally.failed, exitCode);
		assert.equal(verdict([tally]).exitCode, exitCode);
	});
}

test("a run with no specs at all exits non-zero", async () => {
	const { exitCode, stdout } = await command("test", ["no such spec"], { NODE_TEST_CONTEXT: undefined });
	assert.deepEqual([exitCode, stdout.split("\n").at(-1)], [1, "0 passed, 0 failed"]);
	const empty = await runFile({ path: "Empty.spec.ts", run: async () => ({ passed: 0, failed: 0 }) });
	assert.equal(verdict([{ passed: 3, failed: 0 }, empty]).exitCode, 1);
});

test("a script that never yields fails the run", async () => {
	const add = { className: "Script", parent: "ServerScriptService", name: "Spin", source: "while true do end" };
	await assert.rejects(runScript({ place: await buildPlace(), only: "Spin", add }), /Script timeout/);
});

test("stopping Lune stops it behind a wrapper too", { skip: process.platform === "win32" }, async () => {
	const wrapper = execa("sh", ["-c", "sleep 600; true"], { reject: false });
	await setTimeout(200);
	stopLune(wrapper);
	// This waits for the child too, which holds the wrapper's output open. The child is killed first, so the wrapper
	// may end by itself and not by a signal.
	const ended = wrapper.then(() => "ended");
	assert.equal(await Promise.race([ended, setTimeout(20_000, "still running", { ref: false })]), "ended");
});

test("build also writes Highlands.rbxl, which grows highlands and is otherwise the same place", async () => {
	assert.match((await command("build", [])).stdout, /Highlands\.rbxl/);
	const place = inProject("build/Highlands.rbxl");
	const pathsOf = async (file: string) => (await inspect(file, "")).map(({ path }) => path).sort();
	assert.deepEqual(await pathsOf(place), await pathsOf(await buildPlace()));
	const { output } = await runScript({ place, settings: Object.entries({ SIZE_XZ: "40", SEA_MARGIN: "0" }) });
	assert.match(output, /^Skerry: highlands, seed 69/);
});

test("build also writes Mainland.rbxl, which grows an endless mainland around its player", async () => {
	assert.match((await command("build", [])).stdout, /Mainland\.rbxl/);
	const place = inProject("build/Mainland.rbxl");
	const { output, props, voxelChunks } = await runScript({ place, settings: [["STREAM_RADIUS", "128"]] });
	assert.match(output, /^Skerry: mainland, seed 69, endless[^\n]*$/);
	assert.ok(props > 10 && voxelChunks > 10, `${props} props, ${voxelChunks} chunks`);
});

test("the published place holds no specs", async () => {
	const paths = (await inspect(await buildPlace(), "")).map(({ path }) => path);
	assert.ok(paths.includes("ServerScriptService.GenTerrain.Settings.classic.NOISE_SCALE"));
	assert.deepEqual(
		paths.filter((path) => /\.(spec|test|testing|testez)\b/.test(path)),
		[],
	);
});

test("live sync leaves ReplicatedStorage.Props alone, and a build fills it from saved models", async () => {
	const { tree } = JSON.parse(readFileSync(inProject("default.project.json"), "utf8"));
	assert.deepEqual(tree.ReplicatedStorage.Props, { $className: "Folder", $ignoreUnknownInstances: true });

	const folder = scratchFolder();
	const mesh = { $className: "MeshPart", $properties: { Size: [3, 9, 3] } };
	writeFileSync(
		join(folder, "tree.project.json"),
		JSON.stringify({ name: "Any", tree: { $className: "Model", Oak: mesh } }),
	);
	await rojoBuild(join(folder, "tree.project.json"), join(folder, "Tree.rbxm"));
	const place = join(folder, "place.rbxl");
	await buildDerived(placeProject(folder), place);
	const settings = Object.entries({ PRESET: "classic", SIZE_XZ: "40", TREES_AMOUNT: "5", SEA_MARGIN: "0" });
	const { props, parts } = await runScript({ place, settings });
	assert.deepEqual([props, parts], [5, 5 + 2], "five meshes, the spawn and a character");
});

test("without Rojo, a manager or cargo, one message says what to install", async () => {
	const home = scratchFolder();
	const env = { PATH: home, HOME: home, USERPROFILE: home, XDG_CACHE_HOME: home, LOCALAPPDATA: home };
	const source =
		'const { binary } = await import("./tools/toolchain/Binaries.ts"); await binary("rojo").catch((error) => console.log(error.message));';
	const { stdout } = await execa(process.execPath, ["--input-type=module", "-e", source], { cwd: ROOT, env });
	assert.match(stdout, /^Skerry needs rojo 7\.7\.1.*Rokit.*Rust[^\n]*$/);
});

// SMOOTH_GRIDS names a folder of grids saved by Studio, which are other people's files and so not kept here.
const samples = process.env.SMOOTH_GRIDS;
if (samples) {
	test("Studio's own SmoothGrids, and their PhysicsGrids, encode again byte for byte", async () => {
		const files = readdirSync(samples).filter((name) => name.endsWith(".smoothgrid"));
		assert.ok(files.length > 0);
		for (const name of files) {
			const physics = readdirSync(samples).find((other) => other === name.replace(/smoothgrid$/, "physicsgrid"));
			const input = { file: join(samples, name), physics: physics && join(samples, physics) };
			assert.ok((await runJob<{ isSame: boolean }>("Reencode", input)).isSame, name);
		}
	});
}
