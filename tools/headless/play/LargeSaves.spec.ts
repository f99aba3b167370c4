import * as play from "../testing/Play";
import { Cloud } from "../core/Cloud";
import type { Engine } from "../engine/Engine";
import { files, sized } from "../testing/Files";
import { openSculptor, startEndless, startVisited, storedCharacters } from "../testing/Servers";

/** Makes hills of radius 12 along a line, until `isEnough` after a batch of them. Returns how many. */
function walk(engine: Engine, step: (index: number) => number[], isEnough: () => boolean) {
	const { stroke } = openSculptor(engine);
	let count = 0;
	while (!isEnough()) {
		engine.call(() => {
			for (const _ of $range(1, 100)) {
				const [x, z] = step(count++);
				stroke("mountain", x, z, 12);
				engine.scheduler.wait();
			}
		});
		engine.stepFor(61);
	}
	return count;
}

export = () => {
	it("keeps a last stroke on a save of megabytes, made just after an autosave", () => {
		const cloud = new Cloud();
		const engine = startEndless(cloud);
		walk(
			engine,
			(index) => [120 * (index % 40), 120 * index.idiv(40)],
			() => storedCharacters(cloud) > sized(100_000, 2_500_000),
		);
		const { stroke } = openSculptor(engine);
		const height = engine.call(() => stroke("hill", 120, 0, 5));
		engine.shutDown();

		const later = startEndless(cloud);
		const sculptor = openSculptor(later);
		later.stepFor(20);
		expect(later.call(() => sculptor.heightAt(120, 0))).to.equal(height);
		expect(play.warningsOf(engine).join() + play.warningsOf(later).join()).to.equal("");
	});

	if (files.isFull) {
		it("takes more work than eight full keys held, and tells the players nothing", () => {
			const cloud = new Cloud();
			const engine = startEndless(cloud);
			const placeOf = (index: number) => [120 * (index % 90), 2000 + 120 * index.idiv(90)];
			const count = walk(engine, placeOf, () => storedCharacters(cloud) > 9_000_000);
			const heightsOn = (each: Engine) => {
				const { heightAt } = openSculptor(each);
				return each.call(() =>
					[0, count.idiv(2), count - 1].map((index) => heightAt(placeOf(index)[0], placeOf(index)[1])).join(),
				);
			};
			const heights = heightsOn(engine);
			engine.shutDown();
			expect(heightsOn(startVisited(cloud))).to.equal(heights);
			expect(play.warningsOf(engine).join()).to.equal("");
		});
	}
};
