import { createSculptor, loadWorld, mergeSave, presets, saveWorld } from "../..";
import { CODEC } from "../../engine/Services";
import { createRng } from "../../noise/Rng";
import { grow, QUICK, sculptAtRandom, sized, withMap } from "../../testing/Fixtures";
import { joinSave } from "./SaveText";

/** A save with every kind of edit. */
function fullSave() {
	const recipe = (seed: number) => presets.classic({ seed, size: 24, treesAmount: 12, waterHeight: 0 });
	const from = grow(recipe(1));
	const world = grow(recipe(2), { keep: { from, areas: [{ x: 60, z: 60, radius: 40 }] } });
	const sculptor = createSculptor(world, { author: 7 });
	sculptAtRandom(world, 12, 1);
	sculptor.dig({ position: new Vector3(60, world.sample(60, 60)!.height, 60), radius: 8 });
	sculptor.level({ cframe: new CFrame(60, world.recipe.seaLevel - 2, 60), size: new Vector2(5, 5) });
	for (const { id } of world.props({ x: 60, z: 60, radius: 30 })) world.removeProp(id);
	sculptor.fill({ position: new Vector3(90, world.sample(90, 60)!.height, 60), radius: 5 });
	sculptor.undo();
	world.revert({ author: 8 });
	return saveWorld(world, QUICK);
}

export = () => {
	it("loads a save with seeded damage behind a right checksum, or refuses it with a reason of its own", () => {
		const rng = createRng(19);
		const below = (count: number) => math.floor(rng(0, count));
		const lines = fullSave().split("\n");
		lines.shift();

		function damage(text: string) {
			const at = below(text.size());
			const middle = [string.char(below(256)), string.char(48 + below(10)), "", "-", "9e9", "nan"][below(6)];
			return text.sub(1, at) + middle + (below(8) === 0 ? "" : text.sub(at + 1 + below(3)));
		}

		/** Mostly inside the compressed data, which is where the readers are. */
		function damageLine(line: string) {
			if (below(4) === 0 || line.sub(1, 6) === "ground") return damage(line);
			const words = line.split(" ");
			const bytes = buffer.tostring(CODEC.decompress(CODEC.fromBase64(words.pop()!), math.huge));
			const at = below(bytes.size());
			const changed =
				below(2) === 0 ? damage(bytes) : bytes.sub(1, at) + string.char(below(256)) + bytes.sub(at + 2);
			return [...words, CODEC.toBase64(CODEC.compress(buffer.fromstring(changed)))].join(" ");
		}

		let [loaded, refused] = [0, 0];
		for (const _ of $range(1, sized(250, 3000))) {
			const index = below(lines.size());
			const text = joinSave(
				lines.map((line, other) => (other === index ? damageLine(line) : line)),
				() => {},
			);
			const [ok, problem] = pcall(() => {
				const world = loadWorld(text, { ...QUICK, maxCells: 10_000 });
				mergeSave(world, saveWorld(world, QUICK), QUICK);
				if (loaded % 8 === 0) withMap(world, {}, () => {});
			});
			// Luau's own errors start with the script and line that they came from.
			if (!ok && (!typeIs(problem, "string") || problem.match("Skerry[%w.]*:%d+")[0] !== undefined))
				error(problem, 0);
			if (ok) loaded += 1;
			else refused += 1;
			task.wait();
		}
		expect(loaded > 25 && refused > 25).to.equal(true);
	});
};
