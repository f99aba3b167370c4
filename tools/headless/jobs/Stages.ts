import { sendOutput } from "../Channel";
import { Engine } from "../engine/Engine";
import { median, slicesOf, sum, workloads } from "../testing/Timing";

const [SIZE, TENFOLD, ROUNDS] = [512, 1621, 5];

interface Timed {
	steps: { name: string; seconds: number }[];
	bytesACell: number;
}

const totalOf = ({ steps }: Timed): number => steps.reduce((total, { seconds }) => total + seconds, 0);

/** Gives each step of generating a preset in passes, how its time grows with the map, and its memory. */
export function run({ place, preset, isQuick }: { place: string; preset: string; isQuick?: boolean }): boolean {
	const engine = new Engine(place, { isStudio: false });
	const [ours, generation] = ["Workloads", "Generation"].map((name) => workloads(engine, name));
	const time = (size: number): Timed => engine.call(() => generation.timeSteps(preset, size)) as unknown as Timed;
	const rounds = table
		.create(ROUNDS, 0)
		.map(() => ({ pass: sum(slicesOf(engine, ours.pass(SIZE)), ({ total }) => total) / 1000, ...time(SIZE) }));
	const passes = (pick: (round: Timed) => number): number => median(rounds.map((round) => pick(round) / round.pass));
	const steps = rounds[0].steps.map(({ name }, index) =>
		"%s %.1f".format(
			name,
			passes((round) => round.steps[index].seconds),
		),
	);
	sendOutput("\n%s %d: %.1f passes\n  %s".format(preset, SIZE, passes(totalOf), steps.join()));
	if (isQuick) return true;

	const memory = engine.call(() => generation.peakOverKept(preset, SIZE)) as unknown as {
		ratio: number;
		keptACell: number;
	};
	sendOutput(
		"  It keeps %.1f bytes a cell in all, and its peak is %.1f times that.".format(memory.keptACell, memory.ratio),
	);
	const large = time(TENFOLD);
	sendOutput(
		"  Ten times the cells took %.1f times the time, and keep %.1f bytes a cell in layers.".format(
			totalOf(large) / median(rounds.map(totalOf)),
			large.bytesACell,
		),
	);
	return true;
}
