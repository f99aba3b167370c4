import { Argument, Command } from "commander";
import { benchDesigner } from "../designer/Bench.js";
import { buildPlace, buildTestPlace } from "../toolchain/Builds.js";
import { runJob } from "../toolchain/Headless.js";

const PARTS = ["native", "interpreted", "stages", "mainland", "slices", "saves", "crowds", "designer"];
const CROWDS = ["spawning", "dragging", "clicking", "travelling", "points", "scattered", "working"];
const PRESETS = ["island", "highlands", "fjords", "canyon", "heightmap", "mainland"];
const JOURNEYS = ["idling", "generating", "smooth", "wedges", "blocks", "tiles", "saving", "streaming"];

export async function main(args: string[]): Promise<void> {
	const [parts] = new Command("npm run bench --")
		.description("Times the compiled Luau under Lune. docs/performance.md explains the figures.")
		.addArgument(new Argument("[parts...]").choices(PARTS).default(PARTS))
		.parse(args, { from: "user" }).processedArgs as [string[]];
	const place = await buildTestPlace();
	// Each in a process of its own, or the garbage collector would charge it for the Instances of the ones before.
	for (const part of parts) {
		if (part === "slices") for (const journey of JOURNEYS) await runJob("Slices", { place, journey });
		else if (part === "crowds")
			for (const crowd of CROWDS) await runJob("Crowds", { place: await buildPlace(), testPlace: place, crowd });
		else if (part === "stages") for (const preset of PRESETS) await runJob("Stages", { place, preset });
		else if (part === "mainland") await runJob("Mainland", { place });
		else if (part === "saves") await runJob("Saves", { place });
		else if (part === "designer") await benchDesigner();
		else await runJob("Throughput", { place, isNative: part === "native" });
	}
}
