import { sendOutput } from "../Channel";
import { Engine } from "../engine/Engine";
import { files } from "../testing/Files";
import { cloudWithAreas, startGame } from "../testing/Servers";
import { slicesOf, sum, type Work } from "../testing/Timing";

const ROUNDS = 100;
const STARTS = 15;

interface Spot {
	length: number;
	dig: Work;
	redraw: Work;
	isSolid: Work;
	destroy: Work;
}

interface DiggingWork {
	crowdedSpot: (count: number, radii: number[]) => Spot;
	openFormat2: (count: number) => Work;
}

const median = (values: number[]): number => values.sort()[values.size().idiv(2)];

function millisecondsOf(engine: Engine, work: Work): number {
	return sum(slicesOf(engine, work), ({ total, standIn }) => total - standIn);
}

function compare(label: string, few: number, many: number): void {
	sendOutput("  %-34s %10.2f %10.2f %7.2f".format(label, few, many, many / few));
}

function digging(place: string): void {
	const engine = new Engine(place, { isStudio: false });
	const work = engine.import<DiggingWork>("ServerScriptService.bench.DiggingWork");
	for (const radii of [
		[6, 6],
		[2, 8],
	]) {
		sendOutput(
			"\n%-36s %10d %10d %7s".format(
				`Balls of radius ${radii[0]} to ${radii[1]} in 20 studs`,
				500,
				50_000,
				"ratio",
			),
		);
		const [few, many] = [500, 50_000].map((count) => {
			const spot = engine.call(() => work.crowdedSpot(count, radii));
			const isSolid = median([1, 2, 3, 4, 5].map(() => millisecondsOf(engine, spot.isSolid)));
			let [dig, both] = [0, 0];
			for (const _ of $range(1, ROUNDS)) {
				both += millisecondsOf(engine, () => {
					const started = os.clock();
					spot.dig();
					dig += 1000 * (os.clock() - started);
					spot.redraw();
				});
			}
			engine.call(spot.destroy);
			return [dig / ROUNDS, (both - dig) / ROUNDS, isSolid, spot.length];
		});
		["a dig or fill, ms", "its redraw, ms", "isSolid 6,000 times, ms", "the save, characters"].forEach(
			(label, index) => compare(label, few[index], many[index]),
		);
	}

	const open = engine.call(() => work.openFormat2(50_000));
	const started = engine.scheduler.clock();
	const slices = slicesOf(engine, open);
	sendOutput(
		"\nA format 2 save of 50,000 such balls opens in %.1f s of work and %.1f s of game time. Its longest slice is %.1f ms, without the headless engine's share.".format(
			sum(slices, ({ total }) => total) / 1000,
			engine.scheduler.clock() - started,
			slices.reduce((most, { total, standIn }) => math.max(most, total - standIn), 0),
		),
	);
}

function starting(): void {
	sendOutput("\n%-36s %10d %10d %7s".format("A server's start, by edited areas", 4, 400, "ratio"));
	// Both first, so that the garbage collector has the same heap to work on.
	const [few, many] = [4, 400].map(cloudWithAreas).map(({ cloud }) => {
		const starts = table.create(STARTS, 0).map(() => {
			cloud.unixTime += 120;
			cloud.requests.clear();
			const { engine, open } = startGame(cloud);
			const [started, frame] = [engine.scheduler.clock(), engine.slices.size()];
			open("land", "endless");
			const slices = engine.slices.filter((_, index) => index >= frame);
			return [
				cloud.requests.size(),
				engine.scheduler.clock() - started,
				sum(slices, ({ total, standIn }) => total - standIn),
			];
		});
		return [0, 1, 2].map((index) => median(starts.map((start) => start[index])));
	});
	["requests", "game time, s", "script time, ms"].forEach((label, index) => compare(label, few[index], many[index]));
}

/** Times digging after much digging, opening an old save of it, and starting on a large save. */
export function run({ place }: { place: string }): boolean {
	files.place = place;
	digging(place);
	starting();
	return true;
}
