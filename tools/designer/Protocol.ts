// What the designer's page and its server say to each other.
import type { Design, Guide } from "../designs/Design.js";
import type { Feature, Grid } from "../preview/Types.js";
import type { Option } from "../tables/Declarations.js";

export type { Design, Guide, Option };

export interface PresetInfo {
	name: string;
	help: string;
	options: Option[];
	/** A kind without fields has a path. */
	guides: { kind: string; help: string; fields: Option[]; optional: string[] }[];
	/** The names that a guide's field may hold, by that field's name. */
	choices: Partial<Record<string, string[]>>;
}

/** The version of a file that is not there. */
export const NO_FILE = "none";
/** The header in which the page names its file, so that a server for another refuses it. */
export const FILE_HEADER = "X-Design-File";

export interface OnDisk {
	/** It changes with the file's bytes. */
	version: string;
	design?: Design;
	/** Why a file that is there holds no design. */
	unreadable?: string;
}

/** What the page starts from. */
export interface Opening extends OnDisk {
	file: string;
	presets: PresetInfo[];
}

export type Saved = { version: string; backup?: string } | { conflict: OnDisk };

export interface GrownWorld {
	isDraft: boolean;
	grid: Grid;
	seed: string;
	seaLevel: number;
	hasSea: boolean;
	surfaceNames: string[];
	biomeNames: string[];
	features: Feature[];
	warnings: string[];
	/** The time that createWorld itself took. */
	generatingMs: number;
	/** Floats in base64. */
	cells: Record<"color" | "height" | "water" | "surface", string>;
	scenery?: { props: string; structures: string; models: { foot: number[]; parts: string }[] };
}

/** One line of the answer to a request for a world. */
export type Update = { progress: number; label: string } | { world: GrownWorld } | { problem: string };

export const EXPORTS = ["luau", "typescript", "place", "heightmap"] as const;
export type Export = (typeof EXPORTS)[number];

/** A design's size and cellSize; NaN for one that is no number, such as "endless". */
export function dimensionsOf({ options }: Design, preset: PresetInfo): number[] {
	return ["size", "cellSize"].map((name) =>
		Number(options[name] ?? preset.options.find((option) => option.name === name)!.default),
	);
}
