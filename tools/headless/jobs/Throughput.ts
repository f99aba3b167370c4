import { sendOutput } from "../Channel";
import { Engine } from "../engine/Engine";
import { median, slicesOf, sum, workloads, type Work } from "../testing/Timing";

const ROUNDS = 7;

/** Times each workload in passes, beside the plain way. */
export function run({ place, isNative }: { place: string; isNative: boolean }): boolean {
	const engine = new Engine(place, { isNative, isStudio: false });
	const [ours, plain] = ["Workloads", "PlainWay"].map((name) => workloads(engine, name));

	/** Returns the passes of Luau, as the median of some rounds that each time a pass of their own. */
	function measure(label: string, size: number, prepare: () => Work, rounds = ROUNDS): number {
		const work = engine.call(prepare);
		const [times, passes, standIn, longest]: number[][] = [[], [], [], []];
		for (const _ of $range(1, rounds)) {
			const pass = median([1, 2, 3].map(() => sum(slicesOf(engine, ours.pass(size)), ({ total }) => total)));
			const slices = slicesOf(engine, work);
			times.push(sum(slices, ({ total, standIn: theirs }) => total - theirs));
			passes.push(times[times.size() - 1] / pass);
			standIn.push(sum(slices, (slice) => slice.standIn));
			longest.push(slices.reduce((most, { total }) => math.max(most, total), 0));
		}
		const [ms, inPasses] = [median(times), median(passes)];
		sendOutput("  %-44s %8.1f %10.2f %12.1f %14.1f".format(label, inPasses, ms, median(standIn), median(longest)));
		return inPasses;
	}

	sendOutput(
		"\n%-46s %8s %10s %12s %14s".format(
			isNative ? "Native" : "Interpreted",
			"passes",
			"Luau ms",
			"stand-in ms",
			"longest slice",
		),
	);
	measure("one pass, 512", 512, () => ours.pass(512));
	measure("classic 300: world and merged plan", 300, () => ours.classicPlan(300));
	sendOutput(`    Its ground is ${engine.call(() => ours.classicParts(300))} parts.`);
	const small = measure("island 512: createWorld", 512, () => ours.islandWorld(512));
	measure("highlands 512: createWorld", 512, () => ours.highlandsWorld(512), 3);
	measure("island 512: voxel arrays", 512, () => ours.voxelArrays(512));
	measure("classic 300 built as blocks", 300, () => ours.built("classic", "blocks", 300), 3);
	measure("  the plain way, a part a cell", 300, () => plain.partPerCell(300), 3);
	measure("classic 300 built as smooth", 300, () => ours.built("classic", "smooth", 300), 3);
	measure("  the plain way, a fill a cell", 300, () => plain.fillPerCell(300), 3);
	if (!isNative) return true;

	const large = measure("island 1621: createWorld", 1621, () => ours.islandWorld(1621), 3);
	for (const size of [256, 1024])
		measure(`hills ${size}: a drag step of radius 8`, size, () => ours.dragStep(size), 21);
	measure("hills 256: a dig of radius 6", 256, () => ours.digStep(256), 21);
	const [bytes, largeBytes] = [512, 1621].map(
		(size) => engine.call(() => ours.bytesPerCell(size)) as unknown as number,
	);
	sendOutput("  Ten times the cells took %.1f times the time.".format((10 * large) / small));
	sendOutput("  A world keeps %.1f bytes a cell at 512, and %.1f at 1621.".format(bytes, largeBytes));
	return true;
}
