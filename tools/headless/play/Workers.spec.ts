import { Node } from "../core/Node";
import type { Engine } from "../engine/Engine";
import { awaitIsland } from "../preview/Place";
import { openEngine } from "../testing/Engines";
import { files } from "../testing/Files";
import { expectText, expectThat, join, startServer, warningsOf } from "../testing/Play";
import { CHUNK_VOXELS } from "../voxels/VoxelGrid";

const FAR = new Vector3(9000, 0, -4000);

/** Lays ridges with a bridge over them, and tells in a layer whether a worker did. It fails beyond cell 3,000. */
const RIDGES = `local isWorker = _G.isMain == nil
return function(context)
	if context.minX > 3000 then error("no ridges here") end
	local height, byWorker = context:layer("height"), context:addLayer("byWorker")
	context:forEachCell(function(x, z)
		height:set(x, z, 10 + math.abs((x + 2 * z) % 20 - 10))
		byWorker:set(x, z, isWorker and 1 or 0)
	end)
	local x, z = context.minX + 20, context.minZ + 20
	context:addFeature({ kind = "bridge", x = x, z = z, radius = 6, path = { { x = x - 4, y = 30, z = z }, { x = x + 4, y = 30, z = z } } })
end`;

interface Trip {
	preset?: string;
	size?: number | "endless";
	style?: string;
	workers: number;
	stage?: "module" | "function";
}

/** Builds a map, and returns it with the means to move its one point. */
function start({ preset = "hills", size = "endless", style, workers, stage }: Trip) {
	const engine = openEngine(files.place);
	const library = engine.import<ProductLibrary>("ReplicatedStorage.Skerry");
	const addModule = (source: string) => {
		const module = new Node(engine, "ModuleScript");
		module.set("Source", source);
		module.setParent(engine.service("ReplicatedStorage"));
		return module;
	};
	const [marker, ridges] = [addModule("_G.isMain = true return true"), addModule(RIDGES)];
	let point = Vector3.zero;
	const { world, map } = engine.call(() => {
		engine.server.requireModule(marker);
		const recipe = library.presets[preset]({ size });
		if (stage) recipe.stages[0] = { name: "ridges" };
		const stages = stage && { ridges: stage === "module" ? ridges.instance : engine.server.requireModule(ridges) };
		const world = library.createWorld(recipe, { frameBudget: 200, stages });
		const stream = { radius: 170, points: () => [point] };
		return { world, map: library.build(world, { frameBudget: 4, style, workers, stream }) };
	});
	const moveTo = (place: Vector3) => (point = place);
	const goTo = (place: Vector3) => {
		moveTo(place);
		engine.call(() => map.waitUntilReady());
	};
	const actors = () => engine.game.descendants().filter((node) => node.isA("Actor"));
	const byWorker = () => world.layer("byWorker").get(point.X, point.Z);
	return { engine, library, world, map, moveTo, goTo, actors, byWorker };
}

/** Every voxel, and where each prop stands. */
function contentsOf(engine: Engine) {
	// The engine may still list a chunk that only ever had air written to it.
	const blank = buffer.tostring(buffer.create(3 * CHUNK_VOXELS));
	const voxels = [...engine.voxels.chunks]
		.filter(([, { data }]) => buffer.tostring(data) !== blank)
		.map(([key, { data }]) => `${key} ${buffer.tostring(data)}`);
	const props = engine.game
		.at("Workspace.Map.Props")
		.children.map(({ instance }) => `${instance.GetAttribute("PropId")} ${(instance as Model).GetPivot()}`);
	return new Set([...voxels, ...props]);
}

export = () => {
	for (const trip of [
		{ preset: "archipelago", style: "smooth" },
		{ preset: "biomes", style: "wedges" },
		{ preset: "mainland", style: "smooth" },
		{ preset: "highlands", style: "smooth", size: 130 },
	]) {
		it(`builds the same ${trip.preset} in ${trip.style} with workers as without, edits included`, () => {
			const [alone, helped] = [0, 3].map((workers) => {
				const { engine, library, world, map, goTo } = start({ ...trip, workers });
				const place = trip.size === undefined ? new Vector3(1900, 0, -640) : new Vector3(320, 0, 320);
				const sculptor = library.createSculptor(world);
				const isBuiltAt = ({ X, Z }: Vector3) => map.isBuilt({ x: X, z: Z, radius: 0 });
				const raiseHill = ({ X, Z }: Vector3) => {
					const stroke = sculptor.begin("hill", X, Z);
					stroke.drag(4);
					stroke.commit();
				};
				const spots: Vector3[] = [];
				for (const x of [-300, -160, 0, 160, 300])
					for (const z of [-300, -160, 0, 160, 300]) spots.push(place.add(new Vector3(x, 0, z)));
				// Once a chunk has been drawn and the workers have begun, they have the plans of the next ones in hand.
				let early: Vector3[] | undefined;
				engine.call(() =>
					map.onChunk(() => {
						if (early || !spots.some(isBuiltAt) || (workers > 0 && engine.scheduler.parallelSeconds === 0))
							return;
						early = spots.filter((spot) => !isBuiltAt(spot) && pcall(raiseHill, spot)[0]);
					}),
				);
				goTo(place);
				expectThat(early!.size(), ">=", 2);
				engine.call(() => spots.filter((spot) => !early!.includes(spot)).forEach(raiseHill));
				goTo(place);
				expect(engine.scheduler.parallelSeconds > 0).to.equal(workers > 0);
				expect(world.warnings.join()).to.equal("");
				return contentsOf(engine);
			});
			expectThat(alone.size(), ">", 20);
			const lacking = (from: Set<string>, other: Set<string>) =>
				[...from]
					.filter((entry) => !other.has(entry))
					.map((entry) => entry.split(" ")[0])
					.join();
			expect(`${lacking(alone, helped)}|${lacking(helped, alone)}`).to.equal("|");
		});
	}

	it("runs a stage that is a ModuleScript in its workers, and takes them away with the map", () => {
		const { engine, map, goTo, actors, byWorker } = start({ workers: 2, stage: "module" });
		goTo(Vector3.zero);
		goTo(FAR);
		expect(byWorker()).to.equal(1);
		expect(actors().size()).to.equal(2);
		engine.call(() => map.destroy());
		expect(actors().size()).to.equal(0);
	});

	it("shows the bridges of regions that workers made, and takes them away when the point leaves", () => {
		const { engine, world, goTo, byWorker } = start({ workers: 2, stage: "module" });
		const ids = () =>
			engine.game
				.at("Workspace.Map.Bridges")
				.children.map(({ instance }) => instance.GetAttribute("FeatureId") as string);
		goTo(Vector3.zero);
		const first = ids().sort().join();
		goTo(FAR);
		engine.stepFor(2);
		expect(byWorker()).to.equal(1);
		expectThat(ids().size(), ">", 0);
		for (const id of ids()) expectThat(world.feature(id)!.position.sub(FAR).Magnitude, "<", 900);
		goTo(Vector3.zero);
		engine.stepFor(2);
		expect(ids().sort().join()).to.equal(first);
	});

	it("says that a stage which is a function stays on the main thread", () => {
		const { world, goTo, byWorker } = start({ workers: 2, stage: "function" });
		goTo(FAR);
		expect(byWorker()).to.equal(0);
		expectText(world.warnings.join(), 'The stage "ridges" is a function');
	});

	it("reports a stage that fails in a worker, and goes on elsewhere", () => {
		const { world, map, goTo } = start({ workers: 2, stage: "module" });
		goTo(Vector3.zero);
		goTo(new Vector3(20_000, 0, 0));
		expectText(world.warnings.join(), "no ridges here");
		goTo(FAR);
		expect(map.heightAt(FAR.X, FAR.Z)).to.be.ok();
	});

	it("goes on alone when the game destroys its workers in the middle of a job", () => {
		const { engine, map, moveTo, goTo, actors, byWorker } = start({ workers: 2, stage: "module" });
		goTo(Vector3.zero);
		moveTo(FAR);
		engine.stepFor(0.04);
		for (const actor of actors()) actor.destroy();
		goTo(FAR);
		goTo(FAR.mul(-1));
		expect(byWorker()).to.equal(0);
		expect(map.heightAt(-FAR.X, -FAR.Z)).to.be.ok();
	});

	it("runs the place's own generator with WORKERS, and lets a finite map's workers go when it is built", () => {
		const engine = startServer({ PRESET: "mesas", WORKERS: "2", SIZE_XZ: "128" });
		join(engine, "Walker");
		awaitIsland(engine);
		expectThat(engine.scheduler.parallelSeconds, ">", 0);
		expect(engine.service("ServerScriptService").child("SkerryWorkers")).to.equal(undefined);
		expect(
			warningsOf(engine)
				.filter((text) => text.find("orker")[0] !== undefined)
				.join(),
		).to.equal("");
	});
};
