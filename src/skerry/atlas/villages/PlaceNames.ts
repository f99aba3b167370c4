// The names of a mainland's villages, peaks, lakes and rivers. Each is a stem in a pattern, from closed lists, so that a test can
// read every name that there could be.
import { findName } from "../../core/Names";
import { mix } from "../../noise/Hash";
import type { Plan } from "../planning/Plan";

// prettier-ignore
export const STEMS = [
	"Alder", "Amber", "Ash", "Barley", "Birch", "Bram", "Briar", "Bright", "Cedar", "Cinder", "Clover", "Cold", "Copper", "Crow",
	"Dun", "Elder", "Elm", "Ember", "Fair", "Fallow", "Fern", "Flint", "Fox", "Glim", "Gold", "Gull", "Hare", "Hart",
	"Hazel", "Heather", "Heron", "Holly", "Iron", "Ivy", "Lark", "Linden", "Maple", "Marl", "Mill", "Mist", "Moss", "Oak",
	"Otter", "Raven", "Reed", "Rook", "Rowan", "Silver", "Sorrel", "Stone", "Swan", "Thorn", "Willow", "Wind", "Wren", "Yarrow",
];

// prettier-ignore
export const PATTERNS = {
	site: [
		"%sbury", "%sby", "%scombe", "%scott", "%scroft", "%sdale", "%sden", "%sfield", "%sford", "%sgate", "%sgarth", "%sham",
		"%sholm", "%shurst", "%sley", "%smead", "%sstead", "%sstow", "%sthorpe", "%ston", "%swell", "%swick", "%sworth", "%s Cross",
	],
	harbour: ["%shaven", "%smouth", "%sport", "%sness", "%s Quay", "%s Landing", "%s Strand", "Port %s"],
	peak: ["%s Peak", "%s Fell", "%s Crag", "%s Pike", "%s Tor", "%s Ridge", "%s Crown", "Mount %s"],
	lake: ["%smere", "%s Loch", "%s Tarn", "%s Pond", "%s Lake", "Lake %s"],
	river: ["River %s", "%s River", "%s Beck", "%s Run", "The %sbourne"],
};

/** It has no factor in common with the count of any kind's names, so it shuffles them. */
const STRIDE = 389;

/**
 * A name for a square of a grid. Two of one kind differ if they are fewer squares apart than the square root of its count of
 * names, and none is a guide's.
 */
export function nameOf({ scale, guides }: Plan, kind: keyof typeof PATTERNS, column: number, row: number): string {
	const patterns = PATTERNS[kind];
	const count = STEMS.size() * patterns.size();
	const side = math.floor(math.sqrt(count));
	const index = ((row % side) * side + (column % side)) * STRIDE + (mix(scale.seedOf("names"), count) % count);
	const name = patterns[(index % count).idiv(STEMS.size())].format(STEMS[index % STEMS.size()]);
	const isTaken =
		findName(
			name,
			guides.mapFiltered((guide) => guide.name),
		) !== undefined;
	return isTaken ? `Old ${name}` : name;
}
