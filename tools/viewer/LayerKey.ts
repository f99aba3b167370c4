// Colours a layer so that its key is true: one colour for each kind, and water apart from every value.
import { inWords } from "./Dom.js";
import type { Scenery } from "./SceneData.js";

type Facts = Pick<Scenery, "surfaceNames" | "biomeNames" | "cells">;

interface Meaning {
	help: string;
	unit?: string;
	/** For a layer whose values are kinds, the name of each. */
	kinds?: (facts: Facts) => string[];
	/** Set if the layer says nothing of wet cells, which then get this colour. */
	water?: number;
}

const [NAVY, CLAY] = [0x17497c, 0x8a6d4b];
const MEANINGS = new Map<string, Meaning>([
	["biomes", { help: "What the climate grows.", kinds: ({ biomeNames }) => biomeNames, water: NAVY }],
	["surface", { help: "What the ground is made of, under water too.", kinds: ({ surfaceNames }) => surfaceNames }],
	["land", { help: "Land and water.", kinds: () => ["water", "land"] }],
	["river", { help: "Where rivers run.", kinds: () => ["no river", "river"] }],
	["height", { help: "The height of the ground.", unit: " studs" }],
	["water", { help: "Water, darker where it is deeper. Its value is its level.", unit: " studs" }],
	["slope", { help: "How steep the ground is.", unit: "°" }],
	["elevation", { help: "Height from the sea, at 0, to the world's ceiling, at 1.", water: NAVY }],
	["moisture", { help: "From arid at 0 to wet at 1.", water: CLAY }],
	["temperature", { help: "From frozen at 0 to tropical at 1.", water: NAVY }],
	["final", { help: "The biomes, greyer where the ground is higher." }],
]);
const RAMP_STEPS = 12;
/** Two colours whose channels differ by less than this in all cannot be told apart on shaded ground. */
const LEAST_CONTRAST = 48;

/** Colours are 0xRRGGBB. */
export interface LayerKey {
	help: string;
	swatches: [name: string, color: number][];
	ramp?: { low: string; high: string; colors: number[] };
}

export function describeValue(facts: Facts, name: string, value: number | undefined): string | undefined {
	const { kinds, unit } = MEANINGS.get(name) ?? {};
	if (value === undefined || Number.isNaN(value)) return undefined;
	return kinds ? inWords(kinds(facts)[value] ?? "") : unit ? value.toFixed(0) + unit : value.toFixed(2);
}

const contrast = (a: number, b: number): number =>
	[16, 8, 0].reduce((sum, shift) => sum + Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)), 0);

/** The colour itself or, if that is too like one of `taken`, the nearest that is not. */
function distinct(color: number, taken: number[]): number {
	const grid = Array.from(
		{ length: 216 },
		(_, at) => 51 * (65_536 * (at % 6) + 256 * (Math.floor(at / 6) % 6) + Math.floor(at / 36)),
	);
	const isFree = (each: number): boolean => taken.every((other) => contrast(each, other) >= LEAST_CONTRAST);
	return [color, ...grid.sort((a, b) => contrast(a, color) - contrast(b, color))].find(isFree) ?? color;
}

/** `colors` come in as the library's, one for each cell, and are changed to agree with the key that is returned. */
export function keyLayer(facts: Facts, name: string, values: Float32Array | undefined, colors: Uint32Array): LayerKey {
	const { help = "A layer that one of your stages added.", kinds, water } = MEANINGS.get(name) ?? {};
	if (!values || name === "water") return { help, swatches: [] };
	const isWet = (cell: number): boolean => !Number.isNaN(facts.cells.water[cell]);
	const isHidden = (cell: number): boolean => water !== undefined && isWet(cell);
	/** A cell of each value, and a dry one if there is any. */
	const examples = new Map<number, number>();
	values.forEach((exact, cell) => {
		const value = kinds ? exact : +exact.toPrecision(3);
		if (!isHidden(cell) && !Number.isNaN(value) && (!examples.has(value) || !isWet(cell)))
			examples.set(value, cell);
	});
	const sorted = [...examples].sort(([a], [b]) => a - b);
	const swatches: LayerKey["swatches"] =
		water !== undefined && values.some((_, cell) => isWet(cell)) ? [["water", water]] : [];
	const byKind = new Map<number, number>();
	for (const [value, cell] of kinds ? sorted : []) {
		byKind.set(
			value,
			distinct(
				colors[cell],
				swatches.map(([, color]) => color),
			),
		);
		swatches.push([describeValue(facts, name, value)!, byKind.get(value)!]);
	}
	values.forEach((value, cell) => (colors[cell] = isHidden(cell) ? water! : (byKind.get(value) ?? colors[cell])));
	if (kinds || sorted.length === 0) return { help, swatches };

	const ends = [sorted[0][0], sorted.at(-1)![0]];
	const stops = Array.from({ length: RAMP_STEPS + 1 }, (_, step) => {
		const wanted = ends[0] + ((ends[1] - ends[0]) * step) / RAMP_STEPS;
		return colors[(sorted.find(([value]) => value >= wanted) ?? sorted.at(-1)!)[1]];
	});
	const [low, high] = ends.map((value) => describeValue(facts, name, value)!);
	return { help, swatches, ramp: { low, high, colors: stops } };
}
