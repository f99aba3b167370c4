import type { OptionValues } from "../core/Options";
import { CAVES, LAND_FRACTION, PEAK_HEIGHT, RAINFALL, SITES, WARMTH } from "./StageParams";

/** What the stage `mainland` takes. */
export const MAINLAND_PARAMS = [
	{
		...LAND_FRACTION,
		min: 0.2,
		max: 0.9,
		help: "About how much of the map is land. With sea all round, it is at most 0.6.",
	},
	PEAK_HEIGHT,
	{ ...WARMTH, default: 0.5, help: "From tundra and fjords at 0 to deserts and volcanoes at 1." },
	{ ...RAINFALL, default: 0.5, help: "From desert at 0 to forest, marsh and wider rivers at 1." },
	{
		name: "border",
		type: "choice",
		choices: ["sea", "mountains"],
		default: "sea",
		help: "What lies around a finite mainland. With mountains it has no sea, and its rivers end in a lake.",
	},
	{
		...CAVES,
		default: "auto",
		help: "How many caves, beside those of the guides; in an endless world, about how many in a square of 10,000 studs. With 0, no arches either.",
	},
	{
		...SITES,
		default: "auto",
		help: "How many villages, beside those of the guides; in an endless world, about how many in a square of 10,000 studs.",
	},
	{
		name: "roads",
		type: "boolean",
		default: true,
		help: "Whether there are roads between the villages. Those of the guides are there anyway.",
	},
] as const;

export type MainlandParams = OptionValues<typeof MAINLAND_PARAMS>;

/** Studs. */
const NARROWEST = 500;
const WIDEST = 200_000;

export function checkMainlandWidth(
	{ size, cellSize }: { size: number | "endless"; cellSize: number },
	path: string,
): void {
	if (size === "endless" || (size * cellSize >= NARROWEST && size * cellSize <= WIDEST)) return;
	error(
		`${path} is ${size}, which with cells of ${cellSize} studs is ${size * cellSize} studs; a mainland may be ${NARROWEST} to ${WIDEST}.`,
		0,
	);
}
