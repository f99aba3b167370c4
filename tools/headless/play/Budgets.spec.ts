import { partsIn } from "../preview/Scene";
import { sized } from "../testing/Files";
import { openLibrary } from "../testing/Library";
import { expectThat } from "../testing/Play";
import { materialFromAbove } from "../voxels/FarView";
import { MATERIAL_INDEX } from "../voxels/Materials";
import { CHUNK_VOXELS, LIQUID, SOLID } from "../voxels/VoxelGrid";

export = () => {
	for (const preset of [
		"island",
		"archipelago",
		"volcano",
		"hills",
		"biomes",
		"classic",
		...sized([], ["highlands", "fjords", "canyon"]),
	]) {
		it(`builds ${preset} in every style within its parts, and no Terrain call over 32,768 voxels`, () => {
			for (const style of ["blocks", "tiles", "smooth", "wedges"]) {
				const { engine, grow, build, terrain } = openLibrary();
				const size = sized(64, 300);
				const share = ((size + 1) / 301) ** 2;
				build(grow(preset, size), { style, seaMargin: 64 });
				const [groundParts, columns] = [
					engine.game.at("Workspace.Map.Ground").children.size(),
					((5 * size + 5) / 4) ** 2,
				];
				if (style === "blocks" || style === "tiles") expectThat(groundParts, ">", 5000 * share);
				else expectThat(terrain.voxelsWritten, ">", 10 * columns);
				// A small map is steeper, and has more edge.
				expectThat(partsIn(engine.game.at("Workspace.Map")).size(), "<=", 60_000 * share * sized(2, 1));
				expectThat(terrain.largestCall, "<=", 32_768);
				if (preset === "classic" && style === "blocks")
					expectThat(groundParts, "<=", 15_300 * share * sized(2, 1));
				if (preset === "island") expectThat(terrain.arrayVoxels / columns, "<=", 12);
			}
		});
	}

	for (const style of ["smooth", "wedges"]) {
		it(`writes at most four times the voxels that a hill changes in ${style}`, () => {
			const { engine, library, grow, build, terrain } = openLibrary();
			const world = grow("island", sized(100, 300));
			const map = build(world, { style, props: false });
			for (const share of [0.1, 0.35, 0.5, 0.62]) {
				const at = 5 * share * (world.recipe.size as number);
				const before = new Map(
					[...engine.voxels.chunks].map(([key, { data }]) => [key, buffer.fromstring(buffer.tostring(data))]),
				);
				const written = terrain.voxelsWritten;
				engine.call(() => {
					const stroke = library.createSculptor(world).begin("hill", at, at);
					stroke.drag(8);
					stroke.commit();
					map.waitUntilReady();
				});
				let differing = 0;
				for (const [key, { data }] of engine.voxels.chunks) {
					const old = before.get(key) ?? buffer.create(buffer.len(data));
					const differs = (byte: number) => buffer.readu8(old, byte) !== buffer.readu8(data, byte);
					for (const voxel of $range(0, CHUNK_VOXELS - 1))
						if (differs(voxel) || differs(SOLID + voxel) || differs(LIQUID + voxel)) differing += 1;
				}
				expectThat(differing, ">", 400);
				expectThat((terrain.voxelsWritten - written) / differing, "<=", 4);
			}
		});

		it(`shows at most 5 points more rock from afar than close up in ${style}`, () => {
			for (const seed of sized([69], [69, 1, 2, 3])) {
				const { engine, grow, build } = openLibrary();
				const world = grow("island", sized(160, 300), seed);
				build(world, { style, props: false });
				const rock = MATERIAL_INDEX.get(Enum.Material.Rock);
				let [land, near, far] = [0, 0, 0];
				for (const x of $range(2, 5 * (world.recipe.size as number), 12)) {
					for (const z of $range(2, 5 * (world.recipe.size as number), 12)) {
						if (world.sample(x, z)!.waterLevel !== undefined) continue;
						const isRock = (studs: number) =>
							materialFromAbove(engine.voxels, x, z, { bottom: -64, top: 256 }, studs) === rock ? 1 : 0;
						[land, near, far] = [land + 1, near + isRock(4), far + isRock(32)];
					}
				}
				expectThat(near, ">", 0);
				expectThat((far - near) / land, "<=", 0.05);
			}
		});
	}

	it("is back where it began after 20 rounds of build and destroy", () => {
		const { engine, grow, build } = openLibrary();
		const world = grow("island", 40);
		const census = () => {
			// A service is made when it is first asked for.
			const nodes = engine.game.descendants().filter(({ parent }) => parent !== engine.game);
			let connections = 0;
			for (const node of nodes) node.signals?.forEach((signal) => (connections += signal.listeners.size()));
			engine.stepFor(0.1);
			const busy = engine.slices[engine.slices.size() - 1].total;
			return `${nodes.size()} instances, ${connections} connections, ${engine.voxels.chunks.size()} chunks, busy ${busy}`;
		};
		const before = census();
		for (const round of $range(1, 20)) {
			const map = build(world, { style: ["blocks", "tiles", "smooth", "wedges"][round % 4], seaMargin: 32 });
			expect(census()).never.to.equal(before);
			engine.call(() => map.destroy());
		}
		expect(census()).to.equal(before);
	});
};
