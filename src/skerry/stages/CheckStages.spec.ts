import { loadWorld, presets, saveWorld, type Recipe, type Stage, type StageSpec } from "..";
import { createSculptor } from "../api/CreateSculptor";
import { generateWorld, prepareModel } from "../api/CreateWorld";
import { createPacer } from "../engine/Pacer";
import { expectText, refuses } from "../testing/Expectations";
import { apply, fingerprint, grow, QUICK } from "../testing/Fixtures";

const RIVERS = { name: "rivers", params: { catchment: 100 } };

function withLast(recipe: Recipe, name: string) {
	recipe.stages.push(recipe.stages.remove(recipe.stages.findIndex((stage) => stage.name === name))!);
	return recipe;
}

function endlessHills(...more: StageSpec[]) {
	const recipe = presets.hills({ size: "endless" });
	recipe.noises = { ...presets.island().noises, ...recipe.noises };
	recipe.stages = [recipe.stages[0], ...more, recipe.stages[1]];
	return recipe;
}

export = () => {
	it("refuses stages that are out of order, and says which to move", () => {
		const highlands = () => presets.highlands({ size: 16, sites: 2 });
		refuses(() => grow(withLast(highlands(), "coast")), '"coast" after "streams"', "relief", 'put "coast" before');
		refuses(() => grow(withLast(highlands(), "sites")), '"sites" after "roads"');
		refuses(() => grow(withLast(presets.volcano({ size: 16 }), "surface")), '"surface" after "crater"');
		refuses(() => grow(withLast(presets.island({ size: 16 }), "shape")), '"shape" after "erosion"');
	});

	it("takes a stage that is repeated, and a surface that a later stage lays again", () => {
		const recipe = presets.volcano({ size: 32 });
		const { stages } = recipe;
		recipe.stages = [
			stages[0],
			{ name: "surface" },
			...stages.filter((_, index) => index > 0),
			stages[stages.size() - 1],
		];
		expect(grow(recipe).recipe.stages.size()).to.equal(stages.size() + 2);
	});

	it("refuses an endless world that would have seams", () => {
		refuses(() => grow(endlessHills(RIVERS)), '"rivers"', '"hills"', "seams", "take it out");
		refuses(() => grow({ ...presets.highlands(), size: "endless" }), '"massifs" needs a number', "whole map");
		const climate = (latitude: number) => ({
			name: "climate",
			params: { warmth: 0.5, rainfall: 0.5, wind: "west", latitude },
		});
		refuses(() => grow(endlessHills(climate(0.4))), "set its latitude to 0");
		expect(grow(endlessHills(climate(0))).warnings.join()).to.equal("");
	});

	it("runs rivers on the islands of a user's stage, and warns if their land reaches a border", () => {
		const warningsWith = (edge: number) => {
			const isles: Stage = (context) =>
				context.forEachCell((x, z) => {
					const inward = math.min(x - context.minX, context.maxX - x, z - context.minZ, context.maxZ - z);
					context.layer("height").set(x, z, edge + inward);
				});
			return grow(endlessHills({ name: "isles" }, RIVERS), { stages: { isles } }).warnings.join();
		};
		expect(warningsWith(-5)).to.equal("");
		expectText(warningsWith(5), '"rivers" leaves seams');
	});

	it("opens a save that holds such a recipe, with a warning", () => {
		for (const recipe of [withLast(presets.highlands({ size: 48 }), "coast"), endlessHills(RIVERS)]) {
			const before = generateWorld(prepareModel(recipe, { stages: {}, images: {} }, true), createPacer(QUICK));
			apply(createSculptor(before), "hill", 100, 100, 4);
			const world = loadWorld(saveWorld(before, QUICK), QUICK);
			const cells = { x0: 0, z0: 0, x1: 30, z1: 30 };
			expect(fingerprint(world, cells)).to.equal(fingerprint(before, cells));
			expectText(world.warnings[0], recipe.size === "endless" ? "seams" : '"coast" after');
		}
	});
};
