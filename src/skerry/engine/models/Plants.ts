import { around, at, look, SPIRAL, variants, type Kit } from "./Kit";

function mound(kit: Kit, color: string, size: number): void {
	const leaves = look("Leaves", color, "Grass", false);
	// The first block is upright, so that the plant has a flat base.
	kit.add(leaves, at(size, 0.62 * size, 0.9 * size), kit.tumble(0.06).add(at(0, 0.31 * size, 0)));
	for (const lump of $range(0, 1)) {
		const side = size * kit.rng(0.55, 0.72);
		kit.add(
			kit.shade(leaves, 0.06, 0.06),
			at(side, 0.9 * side, side),
			kit.tumble(0.6).add(around(3 * lump, 0.36 * size, size * (0.5 + 0.08 * lump))),
		);
	}
}

export const bush = variants("Bush", 4, (kit, variant) =>
	mound(kit, ["4c8a38", "3f7a3b", "5e9640", "6c9a3a"][variant], 3.4 + 0.4 * variant),
);

export const scrub = variants("Scrub", 3, (kit, variant) =>
	mound(kit, ["7d8748", "8a6f86", "6f7f45"][variant], 2.1 + 0.3 * variant),
);

export const fern = variants("Fern", 4, (kit, variant) => {
	const fronds = look("Frond", ["5fa23f", "4f9440", "74ad45", "458a45"][variant], "Grass", false);
	for (const frond of $range(0, 4)) {
		const turn = 1.26 * frond + kit.rng(-0.25, 0.25);
		kit.blade(
			kit.shade(fronds, 0.1),
			around(turn, 0.15, 0.1),
			around(turn, kit.rng(2, 3), kit.rng(1.5, 2.9)),
			1.25,
		);
	}
});

export const tuft = variants("Tuft", 3, (kit, variant) => {
	const grass = look("Grass", ["8fb050", "a9b25c", "6f9f45"][variant], "Grass", false);
	for (const blade of $range(0, 2))
		kit.spike(
			kit.shade(grass, 0.08),
			around(SPIRAL * blade, 0.2, 0),
			around(SPIRAL * blade, kit.rng(0.5, 1.1), kit.rng(1.4, 2.4)),
			0.42,
			blade,
		);
});

export const flowers = variants("Flowers", 5, (kit, variant) => {
	const petals = look("Flower", ["f4f1e4", "f2cf45", "d9544d", "9d86dc", "ee9cc0"][variant], "SmoothPlastic", false);
	for (const flower of $range(0, 1)) {
		const head = around(3 * flower, 0.65, 1.9 - 0.55 * flower);
		kit.spike(look("Stem", "5c9a40", "Grass", false), around(3 * flower, 0.2, 0), head, 0.34, flower);
		kit.add(petals, at(0.62, 0.3, 0.62), kit.tumble(0.5).add(head));
	}
});

export const reeds = variants("Reeds", 3, (kit, variant) => {
	const stems = look("Reed", ["7f9f48", "94a853", "6b9546"][variant], "Grass", false);
	for (const stem of $range(0, 3)) {
		const foot = around(SPIRAL * stem, 0.35, 0);
		const tip = around(SPIRAL * stem, kit.rng(0.6, 1.5), stem === 0 ? 6 : kit.rng(3.4, 5.2));
		kit.spike(kit.shade(stems, 0.1), foot, tip, 0.36, stem);
		if (stem === 0)
			kit.beam(look("Head", "5e3f28", "Fabric", false), foot.Lerp(tip, 0.72), foot.Lerp(tip, 0.88), 0.34);
	}
});

export const hedge = variants("Hedge", 4, (kit, variant) => {
	const leaves = look("Leaves", ["3f7a38", "47823a", "3a7038", "528a3c"][variant], "Grass", false);
	kit.add(leaves, at(6.6, 4.4, 5.4), new CFrame(0, 2.2, 0));
	kit.add(kit.shade(leaves, 0.05, 0.07), at(4.4, 4, 4), kit.tumble(0.3).add(around(variant, 0.5, 4)));
});

export const wheat = variants("Wheat", 3, (kit, variant) => {
	const straw = look("Straw", ["dcbb55", "e3c766", "d1ad48"][variant], "Grass", false);
	for (const stalk of $range(0, 2)) {
		const foot = around(SPIRAL * stalk, 1.5, 0);
		kit.spike(kit.shade(straw, 0.06), foot, foot.add(around(variant, 0.5, kit.rng(3, 4))), 0.9, stalk);
	}
});
