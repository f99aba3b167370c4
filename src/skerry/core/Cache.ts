//!native
//!optimize 2
import { keyOf } from "./Rect";

/** Remembers what a pure function gives for two whole numbers. It holds the latest `capacity` results, and at most as many more. */
export class Cache<T extends defined> {
	private recent = new Map<number, T>();
	private older = new Map<number, T>();
	private count = 0;

	constructor(
		private readonly capacity: number,
		private readonly make: (x: number, z: number) => T,
	) {}

	get(x: number, z: number): T {
		const key = keyOf(x, z);
		const known = this.recent.get(key);
		if (known !== undefined) return known;
		const value = this.older.get(key) ?? this.make(x, z);
		if (this.count >= this.capacity) {
			this.older = this.recent;
			this.recent = new Map();
			this.count = 0;
		}
		this.recent.set(key, value);
		this.count += 1;
		return value;
	}
}
