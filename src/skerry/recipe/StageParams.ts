// The params that several stages or presets share. A preset that passes an option straight to a stage reuses it.

export const SHARE = { type: "number", min: 0, max: 1 } as const;

export const STUDS = { type: "number", unit: "studs" } as const;
export const CATCHMENT = {
	name: "catchment",
	type: "number",
	min: 100,
	max: 100_000_000,
	unit: "square studs",
} as const;

export const WINDS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"] as const;

export const PEAK_HEIGHT = {
	name: "peakHeight",
	type: "number",
	min: 5,
	max: 1200,
	unit: "studs",
	help: "The height of the highest ground above the sea.",
} as const;
export const LAND_FRACTION = {
	name: "landFraction",
	type: "number",
	min: 0.05,
	max: 0.6,
	help: "The share of the map that is land.",
} as const;
export const ISLANDS = {
	name: "islands",
	type: "number",
	min: 1,
	max: 24,
	step: 1,
	help: "How many islands to start from; neighbours may join.",
} as const;
export const WARMTH = { ...SHARE, name: "warmth", help: "From snow at 0 to tropics at 1." } as const;
export const RAINFALL = {
	...SHARE,
	name: "rainfall",
	help: "From desert at 0 to forest and more rivers at 1.",
} as const;
export const EROSION = { ...SHARE, name: "erosion", help: "From smooth slopes at 0 to deep valleys at 1." } as const;
export const WIND = {
	name: "wind",
	type: "choice",
	choices: WINDS,
	help: "Where the rain comes from. North is -Z.",
} as const;
export const AUTO_WIND = {
	...WIND,
	choices: ["auto", ...WINDS],
	help: "Where the rain comes from; with auto the seed decides. North is -Z.",
} as const;
export const CLIFFS = {
	...SHARE,
	name: "cliffs",
	help: "The share of the coast that is cliff; the rest is beach.",
} as const;
export const SEA_THRESHOLD = {
	name: "seaThreshold",
	type: "number",
	min: -1,
	max: 1,
	help: "There is sea wherever the landMask noise is under this.",
} as const;

export const NOISE_SCALE = {
	name: "noiseScale",
	type: "number",
	min: 1,
	max: 1000,
	unit: "studs",
	help: "The distance from one hill to the next.",
} as const;
export const HEIGHT_SCALE = {
	name: "heightScale",
	type: "number",
	min: 0,
	max: 500,
	unit: "studs",
	help: "The most that the noise raises or lowers the ground.",
} as const;
export const OCTAVES = {
	name: "octaves",
	type: "number",
	min: 1,
	max: 12,
	step: 1,
	help: "How many layers of noise are added up, each finer than the last.",
} as const;
export const LACUNARITY = {
	name: "lacunarity",
	type: "number",
	min: 0.1,
	max: 10,
	help: "How many times finer each octave is than the last.",
} as const;
export const PERSISTENCE = {
	name: "persistence",
	type: "number",
	min: 0,
	max: 2,
	help: "The strength of each octave, as a multiple of the last one's.",
} as const;

export const STEEP_SHARE = {
	name: "steepShare",
	type: "number",
	min: 0.01,
	max: 1,
	default: 1,
	help: "The largest share of the land that may be steeper than 35 degrees. If more is, all heights are scaled down.",
} as const;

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
