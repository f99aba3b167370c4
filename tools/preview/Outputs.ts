import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buildPlace, buildPlaceWith } from "../toolchain/Builds.js";
import { Failure } from "../toolchain/Failure.js";
import { runJob, type JobListener } from "../toolchain/Headless.js";
import { importerMaps } from "./Importer.js";
import { drawFeatures } from "../viewer/MapFeatures.js";
import { page } from "./Page.js";
import { contactSheet, farView, layerPicture, overviewPicture, shadedMap, toPng } from "./Pictures.js";
import { listOf, type Feature, type Grid, type Preview } from "./Types.js";

const MAP_PIXELS = 900;
const SHEET_TILE_PIXELS = 400;
/** The shares of the work at which these steps end. */
const [PLACE_SAVED, PICTURES_DRAWN] = [0.87, 0.95];

export interface Request {
	settings: [string, string][];
	/** Of a world that is too large to show whole: the studs to show around a place, and that place's x and z. */
	radius: number;
	at?: number[];
	/** A design that is not in the project, as its name and its Luau module. */
	design?: { name: string; module: string };
}

/** By path within the output folder. */
export type Files = Map<string, string | Buffer>;

async function inScratch<T>(
	job: string,
	{ design, ...input }: Request,
	listener: JobListener,
	use: (result: T, scratch: string) => Promise<Files>,
): Promise<Files> {
	const scratch = mkdtempSync(join(tmpdir(), "skerry-"));
	try {
		const module = join(scratch, "design.luau");
		if (design) writeFileSync(module, design.module);
		const place = await (design ? buildPlaceWith(design.name, module, join(scratch, "place.rbxl")) : buildPlace());
		return await use(await runJob<T>(job, { ...input, place, scratch }, listener), scratch);
	} finally {
		rmSync(scratch, { recursive: true });
	}
}

/** Lune's JSON cannot tell an empty list from an empty record, and so sends both as records. */
function restoreLists(recipe: Record<string, unknown>): void {
	for (const key of ["biomes", "stages", "keepClear"]) {
		if (recipe[key] && !Array.isArray(recipe[key])) recipe[key] = [];
	}
}

export function previewFiles(
	request: Request & { cells: boolean; visit?: number[] },
	listener: JobListener,
): Promise<Files> {
	return inScratch<Preview>("Preview", request, listener, async (preview, scratch) => {
		const { grid, report } = preview;
		const features = listOf(preview.features);
		restoreLists(report.recipe);
		listener.onProgress?.(PLACE_SAVED, "drawing the pictures");
		const layers = new Map(
			preview.layers.map((name, index) => [name, toPng(layerPicture(scratch, `layer${index}`, grid))]),
		);
		const map = shadedMap(scratch, "", grid, grid.width * Math.ceil(MAP_PIXELS / grid.width));
		const mapPng = toPng(drawFeatures(map, grid, features));
		const html = page(scratch, preview, layers);
		const { heightmap, colormap, region } = await importerMaps(scratch, preview);
		listener.onProgress?.(PICTURES_DRAWN, "packing the page");
		const files: Files = new Map();
		files.set("world.rbxl", readFileSync(join(scratch, "world.rbxl")));
		files.set("colormap.png", await toPng(colormap));
		files.set("index.html", await html);
		files.set("map.png", await mapPng);
		files.set("heightmap.png", heightmap);
		files.set("report.json", `${JSON.stringify({ ...report, importRegion: region }, undefined, "\t")}\n`);
		files.set("features.json", `[\n${features.map((feature) => `\t${JSON.stringify(feature)}`).join(",\n")}\n]\n`);
		if (preview.hasVoxels) files.set("afar.png", await toPng(farView(scratch)));
		if (preview.overview) files.set("overview.png", await toPng(overviewPicture(scratch, preview.overview, grid)));
		// A layer's name is the user's, and must not become a path.
		for (const [name, png] of layers)
			files.set(`layers/${encodeURIComponent(name).replaceAll("*", "%2A")}.png`, await png);
		if (request.cells) files.set("cells.csv", readFileSync(join(scratch, "cells.csv")));
		listener.onProgress?.(1, "done");
		return files;
	});
}

export function sheetFiles(request: Request & { count: number }, listener: JobListener): Promise<Files> {
	return inScratch<{ seed: string; grid: Grid; features: Feature[] }[]>(
		"Sheet",
		request,
		listener,
		async (worlds, scratch) => {
			const tiles = worlds.map(({ seed, grid, features }, index) => ({
				label: seed,
				picture: drawFeatures(shadedMap(scratch, `${index}`, grid, SHEET_TILE_PIXELS), grid, listOf(features)),
			}));
			return new Map([["sheet.png", contactSheet(tiles).toBuffer("image/png")]]);
		},
	);
}

export function writeFiles(folder: string, files: Files): void {
	try {
		for (const [name, contents] of files) {
			mkdirSync(dirname(join(folder, name)), { recursive: true });
			writeFileSync(join(folder, name), contents);
		}
	} catch (error) {
		throw new Failure(`Cannot write to ${folder}: ${(error as Error).message}`);
	}
}
