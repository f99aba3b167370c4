import type { Engine } from "../engine/Engine";
import type { Grid } from "./Grids";

const PIXELS = 900;
/** Studs from the window's middle to the overview's edge, on an endless mainland. Other worlds must generate all that it shows. */
const MAINLAND_RADIUS = 15_000;
const OTHER_CELLS = 400;

/** Writes the grids of a shaded map, under a prefix: of the whole world if it has an edge, and otherwise of the land around a window. */
export function writeOverview(prefix: string, engine: Engine, world: ProductWorld, window: ProductArea): Grid {
	const { recipe, bounds } = world;
	const radius = recipe.landscapes ? MAINLAND_RADIUS : math.max(OTHER_CELLS * recipe.cellSize, window.radius);
	const area =
		recipe.size === "endless"
			? { ...window, radius }
			: { x: bounds.CFrame.X, z: bounds.CFrame.Z, radius: bounds.Size.X / 2 };
	const { heights, water, colors } = engine.call(() => world.overview(area, PIXELS));
	for (const at of $range(0, buffer.len(colors) - 4, 4)) {
		buffer.writef32(colors, at, bit32.byteswap(buffer.readu32(colors, at)) >>> 8);
		if (buffer.readf32(water, at) === -math.huge) buffer.writef32(water, at, 0 / 0);
	}
	lune.fs.writeFile(`${prefix}color`, colors);
	lune.fs.writeFile(`${prefix}height`, heights);
	lune.fs.writeFile(`${prefix}water`, water);
	const step = (2 * area.radius) / PIXELS;
	return { west: area.x - area.radius + step / 2, north: area.z - area.radius + step / 2, step, width: PIXELS };
}
