// What the builder has asked for, as plain data. Each function returns a changed copy.
import { describePreset, editDesign, presets, type Design, type Guide, type Option, type Recipe } from "../../skerry";

export type Value = number | string | boolean;

/** A guide, or a locked square. Lengths are studs from the map's origin. */
export interface Mark {
	readonly kind: Guide["kind"] | "lock";
	readonly name?: string;
	readonly x?: number;
	readonly z?: number;
	readonly radius?: number;
	readonly height?: number;
	readonly biome?: string;
	readonly landscape?: string;
	readonly path?: [number, number][];
}

export interface Draft {
	readonly preset: string;
	/** Only those that the builder has set. */
	readonly options: Record<string, Value | undefined>;
	readonly unused?: Record<string, Value | undefined>;
	readonly resized?: Design["resized"];
	/** Guides stay here while the preset does not take their kind. */
	readonly marks: Mark[];
	readonly build: Record<string, Value | undefined>;
	readonly origin: [number, number, number];
}

export const FIRST_DRAFT: Draft = { preset: "highlands", options: {}, marks: [], build: {}, origin: [0, 0, 0] };

export function plainName(name: string): string {
	return name.lower().gsub("[%s_-]", "")[0];
}

export function optionNamed({ preset }: Draft, wanted: string): Option | undefined {
	return describePreset(preset).options.find(({ name }) => name === wanted);
}

export function valueOf(draft: Draft, name: string): Value {
	return draft.options[name] ?? optionNamed(draft, name)!.default!;
}

/** Studs from the first cell's centre to the last's. */
export function widthOf(draft: Draft): number {
	return (valueOf(draft, "size") as number) * (valueOf(draft, "cellSize") as number);
}

export function guidesOf({ preset, marks }: Draft): Mark[] {
	const kinds = new Set<string>(describePreset(preset).guides.map(({ kind }) => kind));
	return marks.filter(({ kind }) => kinds.has(kind));
}

export function originOf({ origin }: Draft): Vector3 {
	return new Vector3(origin[0], origin[1], origin[2]);
}

/** It throws the library's message if the draft is not a map. */
export function recipeOf(draft: Draft): Recipe {
	const guides = guidesOf(draft);
	return presets[draft.preset as "highlands"]({
		...draft.options,
		guides: guides.isEmpty() ? undefined : (guides as Guide[]),
	});
}

export function designOf(draft: Draft): Design {
	const { preset, options, unused, resized, marks } = draft;
	const used = guidesOf(draft);
	const aside = marks.filter((mark) => mark.kind !== "lock" && !used.includes(mark));
	const listed = (guides: Mark[]): Guide[] | undefined => (guides.isEmpty() ? undefined : (guides as Guide[]));
	return {
		preset,
		options: { ...options, guides: listed(used) },
		unused: { ...unused, guides: listed(aside) },
		resized,
	};
}

/** Locks keep their studs, as the ground under them does, and their places among the marks. */
export function withDesign(draft: Draft, { preset, options, unused, resized }: Design): Draft {
	if (options.size === "endless")
		error("An endless world is built around its players, so the plugin cannot make one. Give size a number.", 0);
	const usual = optionNamed(FIRST_DRAFT, "size") as Option & { max: number };
	if (typeIs(options.size, "number") && options.size > usual.max && preset === "mainland")
		error(`A mainland of over ${usual.max} cells is built around its players, so the plugin cannot make one.`, 0);
	if (options.size === undefined && optionNamed({ ...draft, preset }, "size")!.default === "endless")
		options = { ...options, size: usual.default };
	const marks: Mark[] = [...(options.guides ?? []), ...(unused?.guides ?? [])];
	draft.marks.forEach((mark, index) => mark.kind === "lock" && marks.insert(math.min(index, marks.size()), mark));
	function withoutGuides(values: Design["options"] = {}): Draft["options"] {
		const copy = table.clone(values) as Draft["options"];
		copy.guides = undefined;
		return copy;
	}
	return { ...draft, preset, options: withoutGuides(options), unused: withoutGuides(unused), resized, marks };
}

/** Sets the preset or an option. Undefined puts an option back to its default. */
export function withOption(draft: Draft, name: string, value: Value | undefined): Draft {
	return withDesign(draft, editDesign(designOf(draft), name, value));
}

/** Undefined deletes the mark, and an index past the last adds one. */
export function withMark(draft: Draft, index: number, mark: Mark | undefined): Draft {
	const marks = table.clone(draft.marks);
	if (mark) marks[index] = mark;
	else marks.remove(index);
	return { ...draft, marks };
}

/** A mark of a kind that has one place, at a size that suits the map. */
export function createMark(draft: Draft, kind: Mark["kind"], x: number, z: number): Mark {
	if (kind === "cave") return { kind, x, z };
	const share = { site: 0, lake: 0.05, lock: 0.08, mountain: 0.18, landscape: 0.2 }[kind as "site"] ?? 0.12;
	const least = { site: 70, landscape: 200 }[kind as "site"] ?? 20;
	const radius = math.clamp(math.round(share * widthOf(draft)), least, 4000);
	if (kind === "landscape") return { kind, x, z, radius, landscape: "desert" };
	if (kind === "mountain") return { kind, x, z, radius, height: math.min(math.round(0.85 * radius), 1200) };
	return { kind, x, z, radius, biome: kind === "biome" ? recipeOf(draft).biomes[0].name : undefined };
}
