import { sized } from "../../skerry/testing/Fixtures";
import { drawMix, growMix, tryMixes, type Mix } from "./Mixes";

const road = (...path: number[][]) => ({ kind: "road", path });

export = () => {
	it("gives a world, or a message of its own, for seeded mixes of options and guides; `npm run survey` takes 2,000", () => {
		const { faults, worlds } = tryMixes(1, sized(60, 300));
		expect(faults.join("\n")).to.equal("");
		expect(worlds > sized(45, 225)).to.equal(true);
	});

	it("grows the mixes that once crashed or never ended", () => {
		const mixes: Mix[] = [
			{
				preset: "highlands",
				options: { size: 160, guides: [{ kind: "mountain", x: 400, z: 750, radius: 20, height: 200 }] },
			},
			{ preset: "fjords", options: { size: 4, cellSize: 2, guides: [road([4, 1.86], [0.4, 3.37])] } },
			drawMix(2, 128, { preset: "heightmap", options: { size: 64 } }),
		];
		for (const mix of mixes) {
			const { fault, refusal } = growMix(mix);
			expect(fault ?? refusal).to.equal(undefined);
		}
	});
};
