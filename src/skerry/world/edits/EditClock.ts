/** What an edit's time was made from. */
interface Reading {
	readonly now: number;
	readonly after: number;
}

/** Dates a world's edits, in Unix milliseconds: a hybrid logical clock, which can be set by a better one. */
export class EditClock {
	/** The latest time of any edit that this world knows of. */
	latest = 0;

	private offset = 0;
	private last = 0;
	/** By the time that it gave, while the machine's clock is in doubt. */
	private doubtful?: Map<number, Reading>;

	constructor(private readonly machineTime: () => number) {}

	now(): number {
		return this.fromMachine(this.machineTime());
	}

	/** What this clock showed when the machine's showed a time. */
	fromMachine(time: number): number {
		return math.floor(time) + this.offset;
	}

	/**
	 * The time for a new edit over others, of which the latest was made at `after`. A clock that is ahead therefore drags
	 * along only the edits that are made over its own.
	 */
	next(after: number): number {
		this.last = math.max(this.now(), this.last + 1);
		const time = math.max(this.last, after + 1);
		this.doubtful?.set(time, { now: this.last, after });
		return time;
	}

	/** Remembers the times that it gives from now on, until `correct`. */
	doubt(): void {
		this.doubtful ??= new Map();
	}

	/** Moves the clock. Returns what each doubtful time should have been, where that differs. */
	correct(milliseconds: number): Map<number, number> {
		const corrected = new Map<number, number>();
		const readings: (Reading & { time: number })[] = [];
		this.doubtful?.forEach((reading, time) => readings.push({ ...reading, time }));
		for (const { time, now, after } of readings.sort((a, b) => a.now < b.now)) {
			const right = math.max(now + milliseconds, (corrected.get(after) ?? after) + 1);
			if (right !== time) corrected.set(time, right);
		}
		this.doubtful = undefined;
		this.offset += milliseconds;
		this.last += milliseconds;
		return corrected;
	}
}
