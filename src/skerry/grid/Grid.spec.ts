import type { Square } from "../core/Rect";
import { createRng } from "../noise/Rng";
import { expectThat } from "../testing/Expectations";
import { blur } from "./Blur";
import { lengthOf, pointBetween, respace } from "./Curves";
import { claimDisc, createClaims, forEachInDisc } from "./Discs";
import { distanceToNonPositive } from "./Distance";
import { accumulate, createFlowWeights, drain } from "./Drainage";
import { fieldFrom, resample, steepnessAt, threshold, valueAt } from "./Field";
import { Heap } from "./Heap";
import { forEachPatch, neighbourSteps } from "./Patches";
import { findSummits } from "./Prominence";

const pace = () => {};
const floatAt = (data: buffer, width: number, x: number, z: number) => buffer.readf32(data, 4 * (z * width + x));

export = () => {
	it("visits the same cells of a disc at the same distances wherever the square starts, and never its outermost", () => {
		const cellsIn = (square: Square) => {
			const found: string[] = [];
			forEachInDisc(square, -3.3, 7.1, 2.5, (cell, distance) =>
				found.push(
					"%d %d %.17g".format(
						square.x0 + (cell % square.width),
						square.z0 + cell.idiv(square.width),
						distance,
					),
				),
			);
			return found;
		};
		const all = cellsIn({ x0: -20, z0: 0, width: 30 });
		expect(all.size()).to.equal(20);
		expect(cellsIn({ x0: -7, z0: 3, width: 9 }).join()).to.equal(all.join());
		expect(
			cellsIn({ x0: -4, z0: 6, width: 3 })
				.map((text) => text.sub(1, 4))
				.join(),
		).to.equal("-3 7");
	});

	it("gives each cell the mark of its nearest point", () => {
		const claims = createClaims({ x0: 10, z0: 10, width: 9 }, pace);
		claimDisc(claims, { x: 12, z: 14 }, 4, 1);
		claimDisc(claims, { x: 17, z: 14 }, 4, 2);
		expect([1, 4, 5, 7].map((x) => floatAt(claims.marks, 9, x, 4)).join()).to.equal("1, 1, 2, 2");
		expect(floatAt(claims.gaps, 9, 4, 4)).to.equal(2);
	});

	it("resamples and reads a slope exactly, and holds to the edge beyond it", () => {
		const slope = fieldFrom(5, pace, (x, z) => 2 * x + z);
		expect(floatAt(resample(slope, 9, pace).data, 9, 3, 8)).to.equal(7);
		expect([valueAt(slope, 1.25, 2.5), valueAt(slope, -3, 99)].join()).to.equal("5, 4");
		expect(steepnessAt(slope, 2, 2)).to.be.near(math.sqrt(5), 1e-6);
		expect(
			threshold(
				fieldFrom(101, pace, (x) => x),
				0.25,
				pace,
			),
		).to.be.near(75, 1.1);
	});

	it("blurs a spike into a square without changing its sum", () => {
		const { data } = blur(
			fieldFrom(7, pace, (x, z) => (x === 3 && z === 3 ? 9 : 0)),
			1,
			pace,
		);
		expect([1, 2, 3, 4, 5].map((x) => floatAt(data, 7, x, 2)).join()).to.equal("0, 1, 1, 1, 0");
	});

	it("measures distance along rows and diagonals", () => {
		const { data } = distanceToNonPositive(
			fieldFrom(11, pace, (x, z) => (x === 5 && z === 5 ? 0 : 1)),
			pace,
		);
		expect(floatAt(data, 11, 1, 5)).to.equal(4);
		expect(floatAt(data, 11, 8, 2)).to.be.near(3 * math.sqrt(2), 0.001);
	});

	it("fills a hollow to its lip, and brings all the rain to the one outlet", () => {
		// A walled slope that falls to the sea at one cell, with a pit in it.
		const ground = fieldFrom(9, pace, (x, z) =>
			x === 0 && z === 4
				? -1
				: math.min(x, z, 8 - x, 8 - z) <= 1 && !(x === 1 && z === 4)
					? 50
					: x === 5 && z === 4
						? 0.5
						: x,
		);
		const drainage = drain(ground, 0, createFlowWeights(createRng(1), pace), pace);
		expect(floatAt(drainage.filled, 9, 5, 4)).to.equal(4);
		const rain = fieldFrom(9, pace, (x, z) => (math.min(x, z, 8 - x, 8 - z) > 1 ? 1 : 0));
		expect(floatAt(accumulate(drainage, rain.data, pace), 9, 0, 4)).to.equal(25);
	});

	it("finds patches, which corners join unless only the sides count", () => {
		const kinds = buffer.create(36);
		for (const cell of [7, 8, 15, 28]) buffer.writeu8(kinds, cell, 1);
		const sizesBy = (steps: number[]) => {
			const sizes: number[] = [];
			forEachPatch(kinds, 6, 0, pace, (cells) => sizes.push(cells.size()), steps);
			return sizes.join();
		};
		expect(sizesBy(neighbourSteps(6))).to.equal("3, 1");
		expect(sizesBy([-1, 1, -6, 6])).to.equal("2, 1, 1");
	});

	it("measures a lesser summit from its saddle", () => {
		const twins = fieldFrom(40, pace, (x, z) =>
			math.max(100 - 5 * lengthOf(x - 10, z - 20), 80 - 5 * lengthOf(x - 30, z - 20), 0),
		);
		const [high, low, third] = findSummits(twins, 0, 10, false, pace);
		expect([high.index, high.prominence, low.index].join()).to.equal(`${20 * 40 + 10}, 100, ${20 * 40 + 30}`);
		expect(low.prominence).to.be.near(40, 5.1);
		expect(third).to.equal(undefined);
	});

	it("respaces a curve evenly, with both its ends", () => {
		const points = respace(
			[
				{ x: 0, z: 0 },
				{ x: 3, z: 0 },
				{ x: 3, z: 4 },
			],
			2,
			pointBetween,
		);
		expect(points.map(({ x, z }) => `${x}:${z}`).join()).to.equal("0:0, 2:0, 3:1, 3:3, 3:4");
	});

	it("takes items from a heap cheapest first", () => {
		const [heap, rng] = [new Heap(), createRng(3)];
		for (const _ of $range(1, 200)) {
			const cost = rng();
			heap.push(cost, cost);
		}
		let last = 0;
		for (const _ of $range(1, 200)) {
			const cost = heap.pop()!;
			expectThat(cost, ">=", last);
			last = cost;
		}
		expect(heap.pop()).to.equal(undefined);
	});
};
