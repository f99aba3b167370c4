import { expectThat } from "../../skerry/testing/Expectations";
import { sized } from "../../skerry/testing/Fixtures";
import type { Finding } from "./Findings";
import { grow } from "./places/Drawn";
import { drive, highwayRecipe } from "./places/Highway";
import { surveyStructures, surveyVillages } from "./PlaceSurvey";

/** A share of so few says nothing. */
function missedOf(findings: Finding[]) {
	return findings
		.filter(({ name, holds }) => !holds && name.match("^Share")[0] === undefined)
		.map(({ name, value }) => `${name}: ${value}`)
		.join("; ");
}

export = () => {
	it("keeps the promises of structures and villages over the first seeds; `npm run survey` takes more", () => {
		const villages = surveyVillages(sized(1, 2), 1, [3000]).filter(({ name }) => name !== "Loops of roads");
		expect(missedOf([...surveyStructures(sized(1, 4)), ...villages])).to.equal("");
		expect(villages[0].value).to.equal(1);
	});

	it("leads trails round caves' mouths, and has no arch or embankment over a hilltop", () => {
		// Without care, the first of these seeds has the one fault, and the others have the rest.
		for (const seed of [16, 65, 78].move(0, sized(0, 2), 0, []))
			expect(missedOf(surveyStructures(seed, seed))).to.equal("");
	});

	it("lays a highway that can be driven, over a viaduct and into a tunnel", () => {
		const world = grow(highwayRecipe(1, 30_000));
		const last = sized(1200, 6000);
		const driven = drive(world, 0, last);
		expect(driven.faults.join("\n")).to.equal("");
		expect(driven.length).to.equal(last);
		for (const kind of ["bridge", "tunnel"]) {
			const spans = world
				.findFeatures({ x: 0, z: 0, radius: 6000 }, kind)
				.filter(({ surface }) => surface !== undefined);
			expectThat(
				spans.reduce((least, { path }) => math.min(least, path![0].X), math.huge),
				"<",
				last - 100,
			);
		}
	});
};
