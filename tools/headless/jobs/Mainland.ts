import { sendOutput } from "../Channel";
import { Engine } from "../engine/Engine";
import { median, slicesOf, sum, workloads, type Work } from "../testing/Timing";

const SEEDS = [1, 2, 3, 4, 5];
const RADII = [500, 1500, 3000, 6000, 15_000, 40_000, 100_000];
const WALK_STUDS = 80_000;

/** Times an endless mainland beside `island` 512, and measures its memory on a long walk. */
export function run({ place }: { place: string }): boolean {
	const engine = new Engine(place, { isStudio: false });
	const ours = workloads(engine, "mainland.Workloads");
	const time = (prepare: () => Work): number =>
		sum(slicesOf(engine, engine.call(prepare)), ({ total, standIn }) => total - standIn);
	function measure(label: string, prepare: (seed: number) => Work): void {
		const ratios = SEEDS.map((seed) => time(() => prepare(seed)) / time(ours.islandWorld));
		sendOutput("  %-44s %8.2f %8.2f".format(label, median(ratios), math.max(...ratios)));
	}
	sendOutput("\n%-46s %8s %8s".format("An endless mainland, over island 512", "median", "worst"));
	measure("until its first region", ours.firstRegion);
	for (const radius of RADII) measure(`an overview of radius ${radius}`, (seed) => ours.overview(seed, radius));
	const megabytes = engine.call(() => ours.megabytesOnWalk(WALK_STUDS)) as unknown as number[];
	sendOutput(
		`  Megabytes after each quarter of a walk of ${WALK_STUDS} studs: ${megabytes.map((each) => "%.1f".format(each)).join(", ")}.`,
	);
	return true;
}
