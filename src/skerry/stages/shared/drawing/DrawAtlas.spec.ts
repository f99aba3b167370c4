import { contains, forEachCell, type Square } from "../../../core/Rect";
import { wave } from "../../../grid/Curves";
import { createRng } from "../../../noise/Rng";
import { surfaceIndex } from "../../../recipe/Recipe";
import { expectThat } from "../../../testing/Expectations";
import { drawHandMade, handMadeAtlas, handMadeRecipe } from "../../../testing/HandMade";
import { indexIn } from "../../../world/Ground";
import { caveFloorAt } from "../CaveFloors";
import { CLEARED, FREE, pavedWith, PLOT } from "../LandUse";
import { NO_WATER } from "../LayerList";
import { ownCells, type Region } from "../Region";

const LAYERS = ["height", "water", "river", "moisture", "biome", "landUse"] as const;

function bytesOf(region: Region, layer: (typeof LAYERS)[number], { x0, z0, width }: Square) {
	const data = region[layer] ?? buffer.create(region.width ** 2);
	const each = buffer.len(data) / region.width ** 2;
	const rows = table.create(width, 0);
	return rows.map((_, row) => buffer.readstring(data, each * indexIn(region, x0, z0 + row), each * width)).join("");
}

export = () => {
	for (const cellSize of [5, 3.3]) {
		it(`gives the same bytes whole and in regions of 64 cells, in any order, with cells of ${cellSize} studs`, () => {
			const recipe = handMadeRecipe(cellSize);
			const atlas = handMadeAtlas(recipe);
			const whole = drawHandMade(recipe, atlas, { x0: -97, z0: -97, width: 5 * 64 + 2 });
			const rng = createRng(cellSize * 10);
			const squares: (Square & { turn: number })[] = [];
			for (const x0 of $range(-97, 159, 64))
				for (const z0 of $range(-97, 159, 64)) squares.push({ x0, z0, width: 66, turn: rng() });
			const kinds: string[] = [];
			let withCave = 0;
			for (const square of squares.sort((a, b) => a.turn < b.turn)) {
				const region = drawHandMade(recipe, atlas, square);
				for (const layer of LAYERS)
					assert(
						bytesOf(region, layer, square) === bytesOf(whole, layer, square),
						`${layer} differs at ${square.x0}, ${square.z0}`,
					);
				for (const { kind, x, z } of region.features)
					if (contains(ownCells(region), math.round(x), math.round(z))) kinds.push(kind);
				withCave += region.volumes.size();
			}
			expect(kinds.sort().join()).to.equal("bridge, lake, site");
			expectThat(withCave, ">=", 2);
		});
	}

	const recipe = handMadeRecipe();
	const drawn = drawHandMade(recipe, handMadeAtlas(recipe), { x0: -64, z0: -64, width: 192 });
	const PAVED = pavedWith(surfaceIndex(recipe, "road")!);
	const cellAt = (x: number, z: number) => indexIn(drawn, x / 5, z / 5);
	const heightAt = (x: number, z: number) => buffer.readf32(drawn.height, 4 * cellAt(x, z));
	const waterAt = (x: number, z: number) => buffer.readf32(drawn.water, 4 * cellAt(x, z));
	const useAt = (x: number, z: number) => buffer.readu8(drawn.landUse!, cellAt(x, z));

	it("cuts a river deep enough to swim in, and a lake that is no river", () => {
		expect(waterAt(160, 0)).to.be.near(23.2, 0.1);
		expectThat(waterAt(160, 0) - heightAt(160, 0), ">", 3);
		expect(buffer.readu8(drawn.river, cellAt(160, 0))).to.equal(1);
		expect(waterAt(-150, -165)).to.equal(24);
		expectThat(heightAt(-150, -165), "<", 14);
		expect(buffer.readu8(drawn.river, cellAt(-150, -165))).to.equal(0);
	});

	it("leaves no dry cell lower than the water beside it", () => {
		let banks = 0;
		forEachCell(ownCells(drawn), (column, row) => {
			const [x, z] = [5 * column, 5 * row];
			const level = math.max(waterAt(x - 5, z), waterAt(x + 5, z), waterAt(x, z - 5), waterAt(x, z + 5));
			if (waterAt(x, z) > NO_WATER || level === NO_WATER) return;
			banks += 1;
			expectThat(heightAt(x, z), ">", level);
		});
		expectThat(banks, ">", 200);
	});

	it("levels a platform and its apron, reserves it, paves a road over the apron, and leaves the land past its skirt alone", () => {
		for (const [x, z] of [
			[45, 160],
			[-20, 175],
			[45, 225],
		])
			expect(heightAt(x, z)).to.equal(36);
		expect([useAt(0, 160), useAt(45, 180), useAt(0, 200), useAt(-60, 200)].join()).to.equal(
			[PAVED, PLOT, CLEARED, FREE].join(),
		);
		expect(heightAt(-95, 160)).to.be.near(30 + 3 * wave(-95 / 170) + 2 * wave(160 / 90), 1e-4);
	});

	it("builds a road up to its height on an embankment, but not where it is a bridge", () => {
		expect(heightAt(350, 160)).to.be.near(36, 1e-4);
		expect(useAt(350, 160)).to.equal(PAVED);
		expectThat(heightAt(350, 175), "<", 36);
		expectThat(heightAt(350, 175), ">", 30 + 3 * wave(350 / 170) + 2 * wave(175 / 90));
		expectThat(heightAt(170, 160), "<", waterAt(170, 160));
	});

	it("clears a cave's mouth, and gives props its floor but for an aisle", () => {
		expect(useAt(40, 490)).to.equal(CLEARED);
		expect(caveFloorAt(drawn, 150, 487)).to.equal(36);
		expect(caveFloorAt(drawn, 150, 481)).to.equal(undefined);
	});
};
