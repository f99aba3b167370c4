import { openEngine } from "../testing/Engines";
import { files, sized } from "../testing/Files";
import { openLibrary } from "../testing/Library";
import { expectThat } from "../testing/Play";

/** A `math.noise` that is off in its last bit for most inputs, as it may be on another processor. */
const NUDGED = `local math = table.clone(math)
	local plain = math.noise
	math.noise = function(x, y, z) return plain(x, y, z) + 6e-8 * (((x + y) * 1e5) // 1 % 3 - 1) end
`;

/** What may differ between processors, made to differ by far more than a last bit. */
const SKEWED = `local math = table.clone(math)
	for _, name in { "noise", "lerp", "pow", "exp", "sin", "cos" } do
		local plain = math[name]
		math[name] = function(...) return plain(...) + 0.01 end
	end
`;

/** The layers of a few regions of some endless mainlands, and one height of a preset that does use `math.noise`. */
function mainlandBytes(isNative: boolean, isSkewed: boolean): { layers: string[]; hill: number } {
	const engine = openEngine(files.place, { isNative });
	for (const module of isSkewed ? engine.game.at("ReplicatedStorage.Skerry").descendants() : []) {
		if (!module.isA("ModuleScript")) continue;
		// Directives such as --!native count only on the first lines.
		const [directives, rest] = string.match(module.get("Source"), "^(.-\n)(local.*)$");
		if (rest !== undefined) module.set("Source", `${directives}${SKEWED}${rest}`);
	}
	const library = engine.import<ProductLibrary>("ReplicatedStorage.Skerry");
	const { modelOf } = engine.import<{
		modelOf: (world: ProductWorld) => { regions: { find(x: number, z: number): object } };
	}>("ReplicatedStorage.Skerry.api.Arguments");
	const layers: string[] = [];
	engine.call(() => {
		for (const seed of $range(1, sized(1, 4))) {
			const world = library.createWorld(library.presets.mainland({ seed }), { frameBudget: 500 });
			world.setFrameBudget(500);
			for (const place of $range(0, sized(2, 9))) {
				const [x, z] = [600 * place * (place % 2 === 0 ? 1 : -1), 450 * place];
				// A load that is within its budget never yields, and many in a row would time the script out.
				engine.scheduler.wait();
				world.load({ x: 5 * x, z: 5 * z, radius: 0 });
				const region = modelOf(world).regions.find(x, z) as Record<string, buffer>;
				for (const name of [
					"height",
					"water",
					"surface",
					"biome",
					"landscape",
					"moisture",
					"temperature",
					"prop",
				])
					layers.push(buffer.tostring(region[name]));
			}
		}
	});
	const hill = engine.call(() => library.createWorld(library.presets.hills({ size: 8 })).sample(20, 20)!.height);
	return { layers, hill };
}

export = () => {
	it("grows the same bits of a mainland natively, interpreted, and where math.noise and its like differ", () => {
		const [plain, interpreted, skewed] = [
			mainlandBytes(true, false),
			mainlandBytes(false, false),
			mainlandBytes(true, true),
		];
		expect(skewed.hill).never.to.equal(plain.hill);
		for (const { layers } of [interpreted, skewed])
			expect(layers.filter((layer, index) => layer === plain.layers[index]).size()).to.equal(plain.layers.size());
	});

	for (const preset of ["highlands", "fjords", "canyon"]) {
		it(`grows nearly the same ${preset} where math.noise differs in its last bit`, () => {
			const [plain, nudged] = [openLibrary(), openLibrary((noise) => NUDGED + noise)];
			for (const seed of $range(1, sized(1, 12))) {
				const [first, second] = [plain, nudged].map(({ grow }) => grow(preset, sized(150, 300), seed));
				let [all, moved, differing] = [0, 0, 0];
				for (const x of $range(0, sized(750, 1500), 15)) {
					for (const z of $range(0, sized(750, 1500), 15)) {
						const gap = math.abs(first.sample(x, z)!.height - second.sample(x, z)!.height);
						[all, moved, differing] = [
							all + 1,
							moved + (gap > 0.25 ? 1 : 0),
							differing + (gap > 0 ? 1 : 0),
						];
					}
				}
				expectThat(differing, ">", 0);
				expectThat(moved / all, "<", 0.05);
			}
		});
	}
};
