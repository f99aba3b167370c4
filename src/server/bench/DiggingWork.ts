// One spot that has been dug and filled many times, for the benchmark.
import { build, createSculptor, createWorld, loadWorld, presets, saveWorld } from "../../skerry";
import { ballsAround, saveOfFormat2 } from "../../skerry/testing/Format2";

const UNPACED = { frameBudget: 5000 };
/** More digs than are timed, and the points that are. */
const SPARE_BALLS = 200;
const POINTS = 6000;

const recipe = () => presets.island({ size: 128, seed: 69 });
const middleOf = (world = createWorld(recipe(), UNPACED)) => new Vector3(330, world.sample(330, 330)!.height - 10, 330);

/** Each function of the result is one piece of work to time. `radii` are the least and the greatest, in studs. */
export function crowdedSpot(count: number, radii: [number, number]) {
	const world = createWorld(recipe(), UNPACED);
	const middle = middleOf(world);
	const sculptor = createSculptor(world, { author: 1 });
	const balls = ballsAround(middle, count + SPARE_BALLS, radii);
	let used = 0;
	const moveNext = () => {
		const { position, radius, isFill } = balls[used++];
		if (isFill) sculptor.fill({ position, radius });
		else sculptor.dig({ position, radius });
	};
	while (used < count) {
		moveNext();
		if (used % 100 === 0) task.wait();
	}
	const length = saveWorld(world, UNPACED).size();
	const map = build(world, { ...UNPACED, props: false });
	map.waitUntilReady();
	const points = ballsAround(middle, POINTS).map(({ position }) => position);
	return {
		length,
		dig: moveNext,
		redraw: () => map.waitUntilReady(),
		isSolid: () => points.forEach((point) => world.isSolid(point)),
		destroy: () => map.destroy(),
	};
}

export function openFormat2(count: number) {
	const text = saveOfFormat2(recipe(), ballsAround(middleOf(), count));
	return () => loadWorld(text);
}
