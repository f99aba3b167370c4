// What the benchmark times of an endless mainland.
import { createWorld, presets } from "../../../skerry";
import { liveKilobytes } from "../Generation";

/** No slice of a workload should end early, or the time of the frames between would count. */
const UNPACED = { frameBudget: 2000 };

export function islandWorld() {
	return () => createWorld(presets.island({ size: 512 }), UNPACED);
}

/** `createWorld` generates the region at the origin. */
export function firstRegion(seed: number) {
	return () => createWorld(presets.mainland({ seed }), UNPACED);
}

/** The world is planned beforehand, and has drawn nothing yet. */
export function overview(seed: number, radius: number) {
	const world = createWorld(presets.mainland({ seed }), UNPACED);
	world.setFrameBudget(UNPACED.frameBudget);
	world.overview({ x: 0, z: 0, radius: 1 }, 1);
	return () => world.overview({ x: 0, z: 0, radius }, 256);
}

/** The megabytes in use after each quarter of a walk, on which 512 studs to each side are loaded. */
export function megabytesOnWalk(studs: number): number[] {
	const before = liveKilobytes();
	const world = createWorld(presets.mainland({ seed: 1 }), UNPACED);
	return [0, 1, 2, 3].map((quarter) => {
		for (const along of $range(0, studs / 4, 256)) {
			world.load({ x: (quarter / 4 - 0.5) * studs + along, z: 0, radius: 512 }, UNPACED);
			task.wait();
		}
		return (liveKilobytes() - before) / 1024;
	});
}
