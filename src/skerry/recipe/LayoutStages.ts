import type { StageDescription } from "./StageParams";

const HEIGHT = { type: "number", min: -500, max: 1200, unit: "studs" } as const;

export const IMAGE = {
	name: "image",
	type: "text",
	help: "The name under which the image is given in `images`.",
} as const;
export const LOW = { ...HEIGHT, name: "low", help: "The height of the darkest pixel. The sea is at 0." } as const;
export const HIGH = { ...HEIGHT, name: "high", help: "The height of the lightest pixel." } as const;

export const SITES = {
	name: "sites",
	type: "number",
	min: 0,
	max: 64,
	step: 1,
	word: "auto",
	help: "How many level sites for villages, those of the guides included. With auto, a few if they fit and no guide places one.",
} as const;

export const CAVES = {
	name: "caves",
	type: "number",
	min: 0,
	max: 64,
	step: 1,
	word: "auto",
	help: "How many caves, those of the guides included. With auto, a few if they fit; with 0, no arches either.",
} as const;

export const COTTAGES = {
	name: "cottages",
	type: "number",
	min: 0,
	max: 1,
	default: 0.85,
	help: "The share of the sites' plots that have a cottage, which is a prop.",
} as const;

/** The stages that follow the user's guides and image, and those that lay out sites and roads. */
export const LAYOUT_STAGES = {
	image: {
		help: "Takes the heights from an image. Its top row is north, and its longer side spans the map.",
		isFinite: true,
		noises: [],
		params: [IMAGE, LOW, HIGH],
	},
	imageWithSea: {
		help: "As image, for one whose value 8192 is the level of the sea, whatever low and high are.",
		isFinite: true,
		noises: [],
		params: [IMAGE, LOW, HIGH],
	},
	guides: {
		help: "Raises the land and mountains that the recipe's guides ask for, and floods their bays. It goes before scarps and coast.",
		isFinite: true,
		noises: [],
		params: [],
	},
	regrade: {
		help: "Opens the ground for the guides' plains, lakes, rivers and sites, and brings their mountains to height. It goes before streams.",
		isFinite: true,
		noises: [],
		params: [],
	},
	sites: {
		help: "Levels a site for each guide, chooses the others, and lays out each one's street and plots. It goes after streams.",
		isFinite: true,
		noises: [],
		params: [{ ...SITES, name: "count" }, COTTAGES],
	},
	roads: {
		help: "Lays the guides' roads, and joins the sites with more, with bridges over water. It goes after sites.",
		isFinite: true,
		noises: [],
		params: [],
	},
	caves: {
		help: "Cuts caves of rooms and tunnels into hillsides, and puts arches and overhangs on cliffs. It goes after roads.",
		isFinite: true,
		noises: [],
		params: [{ ...CAVES, name: "count" }],
		keepsGround: true,
	},
} as const satisfies Record<string, StageDescription>;
