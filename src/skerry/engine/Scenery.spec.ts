import { createSculptor, presets, type Stage, type WorldMap } from "..";
import { modelOf } from "../api/Arguments";
import { forEachChunk } from "../core/Chunk";
import { hashMap, partsOf, readColumns, readVoxels } from "../testing/Built";
import { expectThat, expectWithin } from "../testing/Expectations";
import { apply, grow, OFF_GRID, placesOn, sculptAtRandom, sized, STYLES, withMap } from "../testing/Fixtures";
import { FeatureModels } from "./FeatureModels";
import { findFolders } from "./Folders";

export = () => {
	const withWaterfalls = () => grow(presets.highlands({ size: 150, seed: 3 }), { origin: OFF_GRID });

	for (const style of ["smooth", "wedges"] as const) {
		it(`${style} shows a cliff's beds by height`, () => {
			const { surfaces, ground } = presets.highlands();
			const strata = [
				{ surface: "slate", thickness: 8 },
				{ surface: " Limestone", thickness: 4 },
			];
			const recipe = {
				...presets.hills({ size: 16 }),
				surfaces: surfaces.map((surface) => ({ ...surface, props: undefined })),
				ground,
				strata,
				stages: [{ name: "step" }, { name: "surface" }],
			};
			const step: Stage = (context) =>
				context.forEachCell((x, z) => context.layer("height").set(x, z, x < 8 ? 10 : 60));
			withMap(grow(recipe, { stages: { step } }), { style, props: false }, () => {
				const { SolidMaterial } = readVoxels(new Region3(new Vector3(40, 24, 40), new Vector3(44, 48, 44)));
				expect(SolidMaterial[0].map(([material]) => material.Name).join()).to.equal(
					"Slate, Slate, Limestone, Slate, Slate, Limestone",
				);
			});
		});

		it(`${style} redraws cliffs and waterfalls as it would draw them afresh`, () => {
			const world = grow(presets.fjords({ size: 64 }), { origin: OFF_GRID });
			const followed = withMap(world, { style }, (map) => {
				sculptAtRandom(world, sized(20, 80), 4, (index) => index % 3 === 0 && map.waitUntilReady());
				map.waitUntilReady();
				return hashMap(map);
			});
			expect(withMap(world, { style }, hashMap)).to.equal(followed);
		});
	}

	it("draws no deck over dry road, stands piers on ground that was lowered, and keeps a cottage over a small hole", () => {
		const world = grow(presets.highlands({ seed: 1 }));
		const [land, root] = [modelOf(world), new Instance("Folder")];
		function showAll(structures: FeatureModels) {
			forEachChunk(land.coordinates.extent, (_x, _z, cells) => structures.update(cells, () => {}));
			return structures;
		}
		const structures = showAll(new FeatureModels(land, findFolders(root)));
		const decks = () => root.WaitForChild("Bridges").GetChildren();
		expectWithin(decks().size(), 1, world.features("bridge").size() - 1);

		const piers = (folder: Instance) =>
			folder
				.GetDescendants()
				.filter((part): part is Part => part.IsA("Part") && ["Pier", "Abutment"].includes(part.Name));
		const sculptor = createSculptor(world);
		for (const { Position } of piers(root)) {
			apply(sculptor, "mountain", Position.X, Position.Z, -4);
			sculptor.dig({
				position: new Vector3(Position.X, world.sample(Position.X, Position.Z)!.height, Position.Z),
				radius: 12,
			});
		}
		showAll(structures);
		for (const { Position, Size } of piers(root))
			expectThat(Position.Y - Size.Y / 2, "<", world.sample(Position.X, Position.Z)!.height);
		const afresh = new Instance("Folder");
		showAll(new FeatureModels(land, findFolders(afresh)));
		const describePiers = (folder: Instance) =>
			piers(folder)
				.map(({ Position, Size }) => `${Position} ${Size}`)
				.sort()
				.join();
		expect(describePiers(root)).to.equal(describePiers(afresh));

		const { X: x, Z: z } = world.features("site")[0].position;
		const cottages = () => world.props({ x, z, radius: 90 }).filter(({ model }) => model === "cottage");
		const [{ position }, count] = [cottages()[0], cottages().size()];
		sculptor.dig({ position, radius: 2 });
		expect(cottages().size()).to.equal(count);
		sculptor.dig({ position, radius: 9 });
		expect(cottages().size()).to.equal(count - 1);
	});

	it("draws each waterfall with falling water and spray, until it is buried", () => {
		const world = withWaterfalls();
		const falls = world.features("waterfall");
		withMap(world, { style: "blocks", props: false }, (map) => {
			const shown = (id: string) =>
				map.folder
					.WaitForChild("Waterfalls")
					.GetChildren()
					.find((model) => model.GetAttribute("FeatureId") === id);
			expectThat(falls.size(), ">", 0);
			for (const { id, path } of falls) {
				const model = shown(id) as Model;
				expect(
					model
						.GetDescendants()
						.mapFiltered((child) => (child.IsA("ParticleEmitter") ? child.Name : undefined))
						.sort()
						.join(),
				).to.equal("FallingWater, Spray");
				expect(model.FindFirstChild("Crest")).to.be.ok();
				expect((model.FindFirstChild("Crest") as Part).Position.Y).to.be.near(path![0].Y, 0.01);
				expect((model.FindFirstChild("Foam") as Part).Position.Y).to.be.near(path![1].Y, 0.01);
			}
			const [{ id, position }, sculptor] = [falls[0], createSculptor(world)];
			apply(sculptor, "mountain", position.X, position.Z, 8);
			map.waitUntilReady();
			expect(shown(id)).to.equal(undefined);
			sculptor.undo();
			map.waitUntilReady();
			expect(shown(id)).to.be.ok();
		});
	});

	for (const style of STYLES) {
		it(`${style} leaves out the sea's water when asked, and keeps its bed and the rivers`, () => {
			const world = grow(presets.island({ size: 100 }), { origin: OFF_GRID });
			const places = placesOn(world, 1500);
			const drawn = (map: WorldMap) =>
				places.map(([x, z]) => ({ top: map.heightAt(x, z)!, water: map.waterAt(x, z) ?? -math.huge }));
			const withSea = withMap(world, { style, props: false }, drawn);
			withMap(world, { style, props: false, sea: false, seaMargin: 16 }, (map) => {
				drawn(map).forEach(({ top, water }, index) => {
					expect(water).to.equal(withSea[index].water > OFF_GRID.Y ? withSea[index].water : -math.huge);
					if (world.sample(places[index][0], places[index][1])!.height > -20)
						expect(top).to.equal(withSea[index].top);
				});
				const levels = partsOf(map, "Water").map(({ Position, Size }) => Position.Y + Size.Y / 2);
				for (const row of readColumns(map.bounds))
					for (const { water } of row) if (water !== undefined) levels.push(water);
				expectThat(
					levels.reduce((least, level) => math.min(least, level), math.huge),
					">",
					OFF_GRID.Y,
				);
				expectThat(levels.size(), ">", 3);
			});
		});
	}
};
