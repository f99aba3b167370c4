import { adopt, type World, type WorldMap } from "../../skerry";
import type { Job } from "../Jobs";
import { loadFolder, loadStamp, storeNewStamp } from "./Store";

export interface Built {
	readonly world: World;
	readonly map: WorldMap;
}

/** Edit mode has no players, so no undergrowth is left in the place. */
export const NO_PLAYERS = { points: (): Vector3[] => [] };

/** The map that stands in the place, taken up when it is first needed. The place is the truth, and this only saves time. */
export class Workbench {
	private built?: Built;
	private stamp?: unknown;
	/** Its ground spares the next adoption from generating again. */
	private lastWorld?: World;

	/** Undefined if the place has no map. Yields. */
	open(job: Job): Built | undefined {
		const folder = loadFolder("Map");
		if (folder !== this.built?.map.folder || loadStamp() !== this.stamp) this.drop();
		this.stamp = loadStamp();
		if (folder && !this.built)
			this.hold(adopt(folder, { ...job.pacing("Opening the map"), reuse: this.lastWorld, stream: NO_PLAYERS }));
		return this.built;
	}

	hold(built: Built): void {
		[this.built, this.lastWorld] = [built, built.world];
	}

	/** Call this in the recording of each change to the map. */
	markChanged(): void {
		storeNewStamp();
		this.stamp = loadStamp();
	}

	/** Call this whenever the place may no longer be as the map left it, as after an undo. */
	drop(): void {
		this.built?.map.release();
		this.built = undefined;
	}
}
