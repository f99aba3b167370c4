import type { Engine, Slice } from "../engine/Engine";

export type Work = () => unknown;
type Workloads = Record<string, (...args: unknown[]) => Work>;

export const sum = (slices: Slice[], pick: (slice: Slice) => number) =>
	slices.reduce((total, slice) => total + pick(slice), 0);

export const median = (values: number[]): number => values.sort()[values.size().idiv(2)];

/** A module of src/server/bench. */
export function workloads(engine: Engine, name: string) {
	return engine.import<Workloads>(`ServerScriptService.bench.${name}`);
}

/** The frames in which some work ran. If it returns a function, that is called afterwards, untimed. */
export function slicesOf(engine: Engine, work: Work): Slice[] {
	engine.slices.clear();
	const cleanUp = engine.call(work);
	const slices = [...engine.slices];
	if (typeIs(cleanUp, "function")) engine.call(cleanUp);
	return slices;
}
