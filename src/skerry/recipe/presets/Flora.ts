// The prop rules of highlands, fjords, canyon and heightmap, which mainland shares. Within a list the larger things come first, as the later
// ones make room for them.
import type { PropRule } from "../Recipe";

/** The temperatures at which trees grow. They thin out towards the first, which makes a tree line. */
export const TREE_LINE: PropRule["layer"] = { name: "temperature", range: [0.33, 1] };

export function tree(model: string, density: number, spacing: number, more?: Partial<PropRule>): PropRule {
	return { model, density, spacing, maxSlope: 36, scale: [0.75, 1.3], ...more };
}

export function plant(model: string, density: number, spacing: number, more?: Partial<PropRule>): PropRule {
	return { model, density, spacing, maxSlope: 38, scale: [0.75, 1.35], tier: "undergrowth", align: 0.5, ...more };
}

export const outcrops = (density: number): PropRule => ({
	model: "outcrop",
	density,
	spacing: 28,
	maxSlope: 30,
	scale: [0.8, 1.3],
	align: 0.4,
	sink: 1.5,
});
export const boulders = (density: number): PropRule => ({
	model: "boulder",
	density,
	spacing: 11,
	maxSlope: 42,
	scale: [0.5, 1.4],
	align: 0.8,
	sink: 1,
});
export const logs = (density: number): PropRule => ({
	model: "log",
	density,
	spacing: 12,
	maxSlope: 16,
	scale: [0.8, 1.15],
	align: 1,
	sink: 0.3,
});
export const stones = (density: number): PropRule =>
	plant("boulder", density, 3, { scale: [0.15, 0.4], maxSlope: 50, align: 1, sink: 1.2 });
export const reeds = (): PropRule =>
	plant("reeds", 190, 3.2, { water: "shore", heights: [0.6, 2000], align: 0, maxSlope: 50 });

const caveFloor = (): PropRule[] => [
	{ model: "crystal", floor: "cave", density: 22, spacing: 12, scale: [0.7, 1.5], sink: 0.6 },
	{ model: "stalagmite", floor: "cave", density: 40, spacing: 7, scale: [0.6, 1.3], sink: 0.6 },
];

export const FLORA = {
	beach: () => [logs(0.8), stones(6)],
	scree: () => [outcrops(1.2), boulders(22), stones(70)],
	rock: () => [boulders(3), stones(14), ...caveFloor()],
	moor: () => [
		outcrops(0.8),
		tree("conifer", 9, 13, { layer: TREE_LINE, scale: [0.45, 0.8] }),
		tree("deadTree", 0.8, 14),
		boulders(4),
		plant("scrub", 22, 7),
		plant("tuft", 45, 4),
		stones(14),
	],
	pineForest: () => [
		outcrops(0.25),
		tree("conifer", 40, 11),
		tree("deadTree", 0.7, 11),
		logs(2),
		boulders(1.5),
		reeds(),
		plant("fern", 60, 5),
		plant("bush", 5, 7),
		stones(6),
	],
	jungle: () => [
		tree("palmTree", 13, 13),
		tree("broadleaf", 13, 15),
		logs(1.5),
		reeds(),
		plant("bush", 16, 7),
		plant("fern", 55, 5, { scale: [1, 1.7] }),
	],
	woodland: () => [
		outcrops(0.2),
		tree("conifer", 3, 12),
		tree("broadleaf", 25, 14),
		logs(2),
		boulders(1),
		reeds(),
		plant("bush", 16, 7),
		plant("fern", 48, 5),
		plant("flowers", 10, 4),
	],
	meadow: () => [
		outcrops(0.2),
		tree("broadleaf", 2, 16),
		boulders(1),
		reeds(),
		plant("bush", 5, 7),
		plant("flowers", 36, 4),
		plant("tuft", 34, 4),
	],
	heath: () => [
		outcrops(0.6),
		tree("conifer", 1.5, 14, { scale: [0.55, 1] }),
		tree("deadTree", 0.6, 14),
		boulders(2.5),
		reeds(),
		plant("scrub", 26, 7),
		plant("tuft", 40, 4),
		plant("flowers", 8, 4),
	],
	desert: () => [tree("cactus", 2, 16), tree("deadTree", 0.35, 14, { scale: [0.5, 0.9] }), plant("scrub", 10, 8)],
	oasis: () => [
		tree("palmTree", 14, 12),
		tree("broadleaf", 2, 15, { scale: [0.6, 0.9] }),
		reeds(),
		plant("bush", 14, 7),
		plant("tuft", 50, 4),
	],
	// Stone of the canyon's own colour.
	talus: () => [
		{ ...outcrops(1), model: "redRock", scale: [0.3, 1.2], density: 7, spacing: 24 } as PropRule,
		{ ...stones(30), model: "redRock", scale: [0.06, 0.2] } as PropRule,
		...caveFloor(),
	],
};
