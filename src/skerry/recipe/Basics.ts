// The options that every preset takes. A recipe's fields of the same names are checked by them too.

export const SEED = { name: "seed", type: "seed", default: 69, help: "Each seed gives another world." } as const;

export const SIZE = {
	name: "size",
	setting: "SIZE_XZ",
	type: "number",
	min: 4,
	max: 2048,
	step: 1,
	default: 300,
	unit: "cells",
	help: "The width of the map. A size of 300 gives 301 by 301 cells.",
} as const;

export const SIZE_OR_ENDLESS = { ...SIZE, word: "endless" } as const;

export const MAINLAND_SIZE = {
	...SIZE_OR_ENDLESS,
	max: 40_000,
	default: "endless",
	help: "The width of the map, which must come to 500 studs or more. One of over 2048 cells is loaded by area, as an endless one is.",
} as const;

export const CELL_SIZE = {
	name: "cellSize",
	setting: "PART_SCALE",
	type: "number",
	min: 1,
	max: 64,
	default: 5,
	unit: "studs",
	help: "The width of a cell, and the height of a step in the blocks and tiles styles.",
} as const;

export const TILE_SIZE = {
	name: "tileSize",
	type: "choice",
	choices: [1, 2, 4, 8],
	default: 2,
	unit: "cells",
	help: "The width of a tile in the tiles style.",
} as const;

export const REGION_SIZE = {
	name: "regionSize",
	type: "number",
	min: 32,
	max: 1024,
	step: 32,
	unit: "cells",
	help: "The width of each region of an endless world.",
} as const;

export const FINITE_BASICS = [SEED, SIZE, CELL_SIZE, TILE_SIZE] as const;
export const ENDLESS_BASICS = [SEED, SIZE_OR_ENDLESS, CELL_SIZE, TILE_SIZE] as const;
