import { createAtlas } from "../stages/shared/drawing/DrawAtlas";
import { expectThat } from "../testing/Expectations";
import { handMadeRecipe } from "../testing/HandMade";

export = () => {
	const roadAlong = (count: number, step: number) => ({
		points: table
			.create(count, 0)
			.map((_, index) => ({ x: step * index, y: 0, z: step * index, isBridge: false, reach: 41 })),
	});

	it("gives only the stretches of a long line that lie near a rectangle, in order", () => {
		const atlas = createAtlas(handMadeRecipe());
		atlas.add("roads", roadAlong(20_000, -0.8));
		const entries = atlas.entriesIn("roads", { x0: -8064, z0: -8064, x1: -8000, z1: -8000 });
		expectThat(entries.size(), "<=", 5);
		expectThat(entries[0].first, "<=", 10_000 - 10);
		expectThat(entries[entries.size() - 1].last, ">=", 10_080 + 10);
		expect(entries.every(({ first }, index) => index === 0 || first === entries[index - 1].last + 1)).to.equal(
			true,
		);
		expect(atlas.entriesIn("roads", { x0: -8064, z0: 0, x1: -8000, z1: 64 }).size()).to.equal(0);
	});

	it("gives each item once, in the order that they were added, from a rank on", () => {
		const atlas = createAtlas(handMadeRecipe());
		const first = atlas.add("roads", roadAlong(300, 1));
		const rank = atlas.nextRank();
		const second = atlas.add("roads", roadAlong(300, -1));
		const all = { x0: -400, z0: -400, x1: 400, z1: 400 };
		expect(
			atlas
				.itemsIn("roads", all)
				.map((road) => [first, second].indexOf(road))
				.join(),
		).to.equal("0, 1");
		expect(atlas.itemsIn("roads", all, rank).size()).to.equal(1);
		expect(atlas.itemsIn("roads", all, rank)[0]).to.equal(second);
		expect(atlas.itemsIn("lakes", all).size()).to.equal(0);
	});
};
