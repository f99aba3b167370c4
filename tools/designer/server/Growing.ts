import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadImageOf, withImage } from "../../designs/DesignImage.js";
import type { DesignLibrary } from "../../designs/DesignLibrary.js";
import { listOf, type Feature, type Grid } from "../../preview/Types.js";
import type { Worker } from "../../toolchain/Worker.js";
import { dimensionsOf, type Design, type GrownWorld, type PresetInfo, type Update } from "../Protocol.js";

interface Result {
	recipe: {
		seed: string;
		seaLevel: number;
		isInland?: boolean;
		surfaces: { name: string }[];
		biomes: { name: string }[];
	};
	grid: Grid;
	features: Feature[];
	warnings: string[];
	models?: number[][];
	generatingMs: number;
}

/** Cells: a map larger than the first gets a draft of the second, and a thumbnail has the third. */
const [LARGE, DRAFT, THUMBNAIL] = [380, 190, 130];
const LARGEST_CELL = 64;
/** These are sized in cells, so fewer and larger cells would be another world. They are quick anyway. */
const WITHOUT_DRAFTS = ["biomes", "classic", "hills"];

/** The same map in about `cells` larger cells, if it has more than `over` and can be made so. */
function coarser(design: Design, info: PresetInfo, over: number, cells: number): Design | undefined {
	const { preset, options } = design;
	const [size, cellSize] = dimensionsOf(design, info);
	const fewer = Math.max(cells, Math.ceil((size * cellSize) / LARGEST_CELL));
	if (WITHOUT_DRAFTS.includes(preset) || !(size > Math.max(over, fewer) && size <= 2048 && cellSize >= 1))
		return undefined;
	// Rounded up, so that a guide on the very edge stays on the map.
	return { preset, options: { ...options, size: fewer, cellSize: Math.ceil((1e6 * size * cellSize) / fewer) / 1e6 } };
}

export interface Grower {
	worker: Worker;
	library: DesignLibrary;
	scratch: string;
	/** The design's, which its image's path starts from. */
	file: string;
}

/** Grows a design, after a draft if it is large, and tells `report` all that happens. */
export async function growDesign(
	{ worker, library, scratch, file }: Grower,
	design: Design,
	preset: PresetInfo,
	isThumbnail: boolean,
	signal: AbortSignal,
	report: (update: Update) => void,
): Promise<void> {
	// A draft has another size, so its message could name a value that the user never gave.
	await library.check(design);
	const image = await loadImageOf(library, design, file);
	const loaded = withImage(design, image);
	const packed = (name: string): string => readFileSync(join(scratch, name), "base64");

	async function grow(wanted: Design, isDraft: boolean): Promise<void> {
		const prepare = (): object => {
			const path = join(scratch, "image");
			if (image) writeFileSync(path, image.base64, "base64");
			return { ...wanted, image: image && { ...image, base64: undefined, path }, hasScenery: !isDraft };
		};
		const read = ({ recipe, grid, features, warnings, models, generatingMs }: Result): GrownWorld => ({
			isDraft,
			grid,
			generatingMs,
			seed: `${recipe.seed}`,
			seaLevel: recipe.seaLevel,
			hasSea: !recipe.isInland,
			surfaceNames: [...recipe.surfaces, ...listOf(recipe.biomes)].map(({ name }) => name),
			biomeNames: listOf(recipe.biomes).map(({ name }) => name),
			features: listOf(features),
			warnings: listOf(warnings),
			cells: {
				color: packed("color"),
				height: packed("height"),
				water: packed("water"),
				surface: packed("surface"),
			},
			scenery: models && {
				props: packed("props"),
				structures: packed("structures"),
				models: listOf(models).map((foot, index) => ({ foot, parts: packed(`model${index}`) })),
			},
		});
		const world = await worker.ask(prepare, read, signal, {
			onProgress: (progress, label) => report({ progress, label }),
			onOutput: (label) => {
				console.error(label);
				report({ progress: 0, label });
			},
		});
		if (world) report({ world });
	}

	if (isThumbnail) return grow(coarser(loaded, preset, THUMBNAIL, THUMBNAIL) ?? loaded, true);
	const draft = coarser(loaded, preset, LARGE, DRAFT);
	if (draft) await grow(draft, true);
	await grow(loaded, false);
}
