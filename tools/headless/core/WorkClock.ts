/** Seconds that each reading by a script takes on a counted clock: about the work between two calls of `pace`. */
const TICK = 1e-5;

/** Says how long scripts have worked. A counted clock goes by how often they ask the time, so a busy machine cannot change it. */
export class WorkClock {
	private ticks = 0;

	constructor(private readonly isCounted: boolean) {}

	now(): number {
		return this.isCounted ? this.ticks * TICK : os.clock();
	}

	tick(): void {
		this.ticks += 1;
	}
}
