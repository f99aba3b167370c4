import { around, at, look, SPIRAL, variants, type Kit } from "./Kit";

const GREYS = ["8b8983", "7c7d7c", "96928a", "83857f"];

/** A squat block with others leaning out of it. */
function heap(kit: Kit, color: string, width: number, height: number, lumps: number): void {
	const stone = look("Stone", color, "Slate");
	kit.add(stone, at(width, 0.6 * height, 0.85 * width), kit.tumble(0.04).add(at(0, 0.3 * height, 0)));
	for (const lump of $range(0, lumps - 1)) {
		const tall = height * (0.88 - (0.5 * lump) / lumps);
		const side = width * kit.rng(0.58, 0.78);
		const middle = around(
			SPIRAL * lump + kit.rng(0, 0.6),
			lump === 0 ? 0.08 * width : 0.36 * width,
			0.5 * tall + 0.24 * side,
		);
		kit.add(kit.shade(stone, 0.06), at(side, tall, 0.85 * side), kit.tumble(0.38).add(middle));
	}
}

export const boulder = variants("Boulder", 5, (kit, variant) =>
	heap(kit, GREYS[variant % 4], 4.6 + 0.3 * variant, 3.6 + 0.3 * (variant % 3), 1 + (variant % 2)),
);

export const outcrop = variants("Outcrop", 4, (kit, variant) =>
	heap(kit, GREYS[variant], 12 + variant, 15 - 1.5 * variant, 4),
);

export const stalagmite = variants("Stalagmite", 3, (kit, variant) => {
	const stone = look("Stone", GREYS[variant], "Slate");
	for (const spike of $range(0, 1))
		kit.spike(
			kit.shade(stone, 0.05),
			around(variant, 1.1 * spike, 0),
			around(variant, 1.2 * spike, 6.5 + variant - 3.6 * spike),
			2 - 0.6 * spike,
			variant + 3 * spike,
		);
});

/** Caves have no other light. */
export const crystal = variants("Crystal", 3, (kit, variant) => {
	const shard = look("Shard", ["58c8e8", "b078f0", "f0a850"][variant], "Neon");
	for (const index of $range(0, 3))
		kit.spike(
			shard,
			around(SPIRAL * index, 0.25 * index, 0),
			around(SPIRAL * index, 0.75 * index, 5 - 0.8 * index),
			1.25 - 0.12 * index,
			index,
		);
	const light = new Instance("PointLight");
	[light.Color, light.Range, light.Brightness] = [shard.color, 26, 1.6];
	light.Parent = kit.model.FindFirstChild("Shard");
});

export const redRock = variants("RedRock", 4, (kit, variant) =>
	heap(kit, ["a8633f", "b87a50"][variant % 2], 11 + variant, 13 - 1.5 * variant, 2),
);

export const darkRock = variants("DarkRock", 4, (kit, variant) =>
	heap(kit, ["3b383d", "4b474b"][variant % 2], 10 + variant, 12 - 1.5 * variant, 2),
);
