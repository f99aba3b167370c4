import { presets } from "../..";
import { expectThat } from "../../testing/Expectations";
import { grow } from "../../testing/Fixtures";

export = () => {
	it("casts the rain shadow away from the wind", () => {
		const moistureByHalf = (wind: "west" | "east") => {
			const moisture = grow(presets.island({ size: 128, wind })).layer("moisture");
			let balance = 0;
			for (const x of $range(0, 640, 10)) {
				for (const z of $range(0, 640, 10)) balance += math.sign(320 - x) * moisture.get(x, z)!;
			}
			return balance;
		};
		expectThat(moistureByHalf("west"), ">", moistureByHalf("east") + 100);
	});
};
