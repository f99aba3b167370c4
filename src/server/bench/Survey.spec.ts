import { createWorld, presets } from "../../skerry";
import { expectThat } from "../../skerry/testing/Expectations";
import { grow, sized } from "../../skerry/testing/Fixtures";
import { surveyCaves } from "./CaveSurvey";
import { surveyGuides } from "./GuideSurvey";
import { countStranded, surveyLandforms } from "./LandformSurvey";
import { endsDry } from "./mainland/Waters";
import { surveyEndlessFaults, surveyMainlandGuides, surveyWalking } from "./MainlandSurvey";
import { surveyRoads } from "./RoadSurvey";
import { survey, surveyIslands } from "./Survey";

export = () => {
	it("keeps the island's promises over the first seeds; `npm run survey` takes a hundred", () => {
		const missed = surveyIslands(sized(3, 5)).filter(({ holds }) => !holds);
		expect(missed.map(({ name, value }) => `${name}: ${value}`).join("; ")).to.equal("");
	});

	it("keeps the promises of highlands, fjords and canyon over the first seeds", () => {
		// The median of one seed says nothing.
		const isJudged = (name: string) => sized(name.match("median")[0] === undefined, true);
		const missed = surveyLandforms(sized(1, 7), false).filter(({ name, holds }) => !holds && isJudged(name));
		expect(missed.map(({ name, value }) => `${name}: ${value}`).join("; ")).to.equal("");
	});

	it("keeps the promises of guides, sites, roads and caves over the first seeds", () => {
		const missed = [...surveyGuides(sized(1, 5)), ...surveyRoads(sized(1, 5)), ...surveyCaves(sized(1, 7))].filter(
			({ holds }) => !holds,
		);
		expect(missed.map(({ name, value }) => `${name}: ${value}`).join("; ")).to.equal("");
	});

	it("keeps the promises of mainland over the first seeds", () => {
		const missed = [
			...surveyEndlessFaults(sized(1, 3), sized(3, 6)),
			...surveyWalking(sized(1, 3), [3000]),
			...surveyMainlandGuides(sized(5, 10), sized(0, 2)),
		].filter(({ holds }) => !holds);
		expect(missed.map(({ name, value }) => `${name}: ${value}`).join("; ")).to.equal("");
	});

	it("dams no river of mainland with a gravel bar, or with a pool that its flood plain has filled", () => {
		for (const [seed, x, z] of [
			[5, -7785, 749],
			[11, 5102, -4110],
		]) {
			const world = createWorld(presets.mainland({ seed }), { frameBudget: 200 });
			const rivers = world.findFeatures({ x, z, radius: 50 }, "river");
			expect(rivers.isEmpty()).to.equal(false);
			for (const river of rivers) expect(endsDry(world, river)).to.equal(false);
		}
	});

	it("brings every stream to the sea on other shapes, cell sizes and slopes", () => {
		for (const recipe of [
			presets.highlands({ size: 200, islands: 5, landFraction: 0.3, cliffs: 1 }),
			presets.highlands({ size: 200, cellSize: 2, rainfall: 1 }),
			presets.highlands({ size: 100, cellSize: 24 }),
			presets.highlands({ size: 150, peakHeight: 600, erosion: 0 }),
			presets.fjords({ size: 200 }),
		]) {
			const world = grow(recipe);
			expectThat(world.features("river").size(), ">", 0);
			expect(countStranded(world)).to.equal(0);
		}
	});

	it("drains and holds its water on other shapes, cell sizes and slopes", () => {
		for (const recipe of [
			presets.volcano({ size: 160 }),
			presets.archipelago({ size: 200, seed: 3 }),
			presets.island({ size: 200, cellSize: 2 }),
			presets.island({ size: 100, cellSize: 24 }),
			presets.island({ size: 150, peakHeight: 600, rainfall: 1, erosion: 0 }),
		]) {
			const { stranded, spilling, rivers, shallowestRiver } = survey(grow(recipe));
			expect(stranded).to.equal(0);
			expect(spilling).to.equal(0);
			expectThat(rivers, ">", 0);
			expectThat(shallowestRiver, ">=", 3);
		}
	});
};
