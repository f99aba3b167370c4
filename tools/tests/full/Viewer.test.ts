// The 3D page's walking, places and keys, without a browser. They are judged by the triangles that it draws.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import sharp from "sharp";
import { DoubleSide, Mesh, MeshBasicMaterial, Raycaster, Vector3 } from "three";
import { EYE_HEIGHT, footingNear, walk } from "../../viewer/Footing.js";
import { heightfieldGround, meshedGround } from "../../viewer/Ground.js";
import { meshGround } from "../../viewer/GroundMesh.js";
import { keyLayer } from "../../viewer/LayerKey.js";
import { middleOf } from "../../viewer/Markers.js";
import { Parts } from "../../viewer/Parts.js";
import { listPlaces, viewOf } from "../../viewer/Places.js";
import { cellAt, type SceneData } from "../../viewer/SceneData.js";
import { readChunks } from "../../viewer/Voxels.js";
import { inspect, start } from "../Support.js";

const unzipped = (packed: string) => new Uint8Array(gunzipSync(Buffer.from(packed, "base64")));
const floats = (packed: string) => new Float32Array(unzipped(packed).buffer);

async function load(line: string) {
	const { read, out, all, exitCode } = await start(`--set SEA_MARGIN=0 ${line}`);
	assert.equal(exitCode, 0, all);
	const data: SceneData = JSON.parse(/id="scene"[^>]*>(.*?)<\/script>/s.exec(read("index.html"))![1]);
	const chunks = data.ground.isVoxels ? readChunks(unzipped(data.ground.data)) : undefined;
	const geometries = chunks ? meshGround(chunks, data.palette) : [];
	const ground = chunks ? meshedGround(geometries) : heightfieldGround(floats(data.ground.data), data.grid, true);
	return { ...data, data, out, geometries, ground, parts: new Parts(floats(data.parts)) };
}

const scene = await load("--preset highlands --seed 2");
const material = new MeshBasicMaterial({ side: DoubleSide });
const meshes = scene.geometries.map((geometry) => new Mesh(geometry, material));
const UP = new Vector3(0, 1, 0);
const hitFrom = (from: Vector3, direction: Vector3, far = Infinity) =>
	new Raycaster(from, direction, 0, far).intersectObjects(meshes)[0];

test("a seeded walk of 10,000 steps through villages, bridges and caves never puts the eye in the ground or under a deck", async () => {
	const built = await inspect(`${scene.out}/world.rbxl`, "Workspace.Map.Bridges");
	const bridges = scene.features.filter(
		({ kind, position }) =>
			kind === "bridge" &&
			built.some(
				({ path, at }) => path.endsWith("Deck") && new Vector3(...at).distanceTo(new Vector3(...position)) < 1,
			),
	);
	const starts = [
		scene.features.flatMap(({ plots = [] }) => plots.map(({ position }) => position)),
		bridges.flatMap(({ path, position }) => [...path!, position]),
		scene.features.flatMap(({ kind, path }) => (kind === "cave" ? path! : [])),
	];
	let state = 7;
	const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
	const counts = { moved: 0, stopped: 0, underRock: 0, onDeck: 0 };
	for (let round = 0; round < 250; round++) {
		const places = starts[round % 3];
		let feet = footingNear(
			scene,
			new Vector3(...places[Math.floor(random() * places.length)]).addScaledVector(UP, 3),
		)!;
		const stride = new Vector3(3, 0, 0);
		for (let step = 0; step < 40; step++) {
			if (step % 10 === 0) stride.applyAxisAngle(UP, 2 * Math.PI * random());
			const next = walk(scene, feet, stride);
			counts[next.distanceTo(feet) > 0.5 ? "moved" : "stopped"]++;
			feet = next;
			const eye = feet.clone().addScaledVector(UP, EYE_HEIGHT);
			const roof = hitFrom(eye, UP);
			// From inside the ground, the first thing overhead is the back of a floor.
			assert.ok(!roof || roof.face!.normal.y < 0, `in the ground at ${eye.toArray()}`);
			assert.ok(!scene.parts.blocksWay(eye), `in a part at ${eye.toArray()}`);
			if (roof) counts.underRock++;
			for (const { path, radius } of roof ? [] : bridges) {
				const [from, to] = path!.map((end) => new Vector3(...end));
				const along = to.clone().sub(from).setY(0);
				const share = eye.clone().sub(from).dot(along) / along.lengthSq();
				const middle = from.lerp(to, share);
				if (share < 0 || share > 1 || middle.clone().sub(eye).setY(0).length() > radius!) continue;
				assert.ok(feet.y > middle.y - 0.6, `under a deck at ${eye.toArray()}`);
				counts.onDeck++;
			}
		}
	}
	assert.ok(
		counts.moved > 5000 && Math.min(counts.stopped, counts.underRock, counts.onDeck) > 300,
		JSON.stringify(counts),
	);
});

test("a cave can be walked to its last room, a bridge from end to end, and a house only through its door", () => {
	const ways = listPlaces(scene).flatMap(([, { kind, path }]) =>
		kind === "cave" || kind === "bridge" ? [path!] : [],
	);
	assert.ok(ways.length > 3);
	for (const path of ways) {
		let feet = footingNear(scene, new Vector3(...path[0]).addScaledVector(UP, 3))!;
		for (const point of path) feet = walk(scene, feet, new Vector3(...point).sub(feet).setY(0));
		assert.ok(feet.distanceTo(new Vector3(...path.at(-1)!)) < 4, `stuck at ${feet.toArray()}`);
	}
	const houses = scene.features
		.flatMap(({ plots = [] }) => plots)
		.filter(({ position }) => scene.parts.blocksWay(new Vector3(...position).addScaledVector(UP, 0.1)));
	assert.ok(houses.length > 3);
	for (const { position, facing } of houses) {
		const inside = footingNear(scene, new Vector3(...position).addScaledVector(UP, 3))!;
		const [out, back] = [14, -14].map((studs) =>
			walk(scene, inside, new Vector3(...facing).setLength(studs)).distanceTo(inside),
		);
		assert.ok(out > 13 && back < 12, `${out} ${back}`);
	}
});

test("every entry of Go to shows its place", async () => {
	const places = listPlaces(scene);
	assert.ok(["River 1", "Waterfall 7", "Cave 1"].every((name) => places.some(([text]) => text === name)));
	for (const [text, feature] of places.filter(([, { kind }]) => kind !== "cave")) {
		const { from, to } = viewOf(scene, feature, new Vector3(750, 900, 2000));
		assert.equal(hitFrom(from, to.clone().sub(from).normalize(), from.distanceTo(to) - 6), undefined, text);
	}

	const blocks = await load("--preset highlands --seed 2 --style blocks --set SIZE_XZ=160");
	assert.ok(blocks.features.some(({ kind }) => kind === "cave"));
	assert.ok(listPlaces(blocks).every(([, { kind }]) => kind !== "cave"));
	const endless = await load("--preset archipelago --set SIZE_XZ=0 --radius 300 --style blocks");
	const isOnPage = (x: number, z: number) => cellAt(endless.grid, x, z) >= 0;
	assert.ok(endless.features.some(({ position: [x, , z] }) => !isOnPage(x, z)));
	assert.ok(
		listPlaces(endless)
			.map(([, feature]) => middleOf(feature))
			.every(([x, , z]) => isOnPage(x, z)),
	);
});

test("each key has one colour for each kind, as the picture has it, and water apart from every value", async () => {
	const valuesOf = (name: string) => floats(scene.data.layers.find((layer) => layer.name === name)!.values!);
	const facts = {
		...scene,
		cells: { height: valuesOf("height"), water: valuesOf("water"), surface: valuesOf("surface") },
	};
	for (const name of ["surface", "river", "biomes", "temperature", "moisture"]) {
		const png = Buffer.from(
			scene.data.layers.find((layer) => layer.name === name)!.picture.split(",")[1],
			"base64",
		);
		const [bytes, values] = [await sharp(png).removeAlpha().raw().toBuffer(), valuesOf(name)];
		const colors = Uint32Array.from(values, (_, cell) => bytes.readUIntBE(3 * cell, 3));
		const { swatches, ramp } = keyLayer(facts, name, values, colors);
		const keyed = new Map(swatches.map(([text, color]) => [color, text]));
		assert.equal(keyed.size, swatches.length, name);
		const meanings = new Map<number, number>();
		colors.forEach((color, cell) => {
			const isWet = !Number.isNaN(facts.cells.water[cell]);
			if (ramp) return assert.equal(keyed.get(color) === "water", isWet, name);
			assert.ok(keyed.has(color), name);
			if (keyed.get(color) !== "water") assert.equal(meanings.get(color) ?? values[cell], values[cell], name);
			meanings.set(color, values[cell]);
		});
	}
});
