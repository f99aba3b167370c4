import type { Engine } from "../engine/Engine";
import type { Grid } from "./Grids";

type CellReader = (region: object, x: number, z: number) => number | undefined;

export interface ProductModel {
	recipe: ProductRecipe;
	addedLayers: object;
	ground: { regionAt(x: number, z: number): object | undefined };
}

export const LIBRARY = "ReplicatedStorage.Skerry";

export function modelOf(engine: Engine, world: ProductWorld): ProductModel {
	return engine.import<{ modelOf: (world: ProductWorld) => ProductModel }>(`${LIBRARY}.api.Arguments`).modelOf(world);
}

/**
 * Returns a function that writes a layer's values or colours as a float for each cell. It reads the library's cells, where
 * the public queries would check and convert each place, which takes four times as long.
 */
export function layerWriter(
	engine: Engine,
	world: ProductWorld,
	{ west, north, step, width }: Grid,
): (path: string, name: string, part: "value" | "rgb") => void {
	const model = modelOf(engine, world);
	const { mapLayers } = engine.import<{
		mapLayers: (model: ProductModel, added: object) => Map<string, Record<string, CellReader>>;
	}>(`${LIBRARY}.world.MapLayers`);
	const layers = mapLayers(model, model.addedLayers);
	const left = math.round(west / step);
	const top = math.round(north / step);
	const values = buffer.create(4 * width * width);
	const written = new Map<string, string>();
	return (path, name, part) => {
		// The shaded map and the page both ask for some layers.
		const earlier = written.get(`${part} ${name}`);
		if (earlier !== undefined) return lune.fs.writeFile(path, lune.fs.readFile(earlier));
		written.set(`${part} ${name}`, path);
		const read = layers.get(name)![part];
		let at = 0;
		for (const z of $range(top, top + width - 1)) {
			let region: object | undefined;
			for (const x of $range(left, left + width - 1)) {
				// A region is whole chunks of 32 cells.
				if (x === left || x % 32 === 0) region = model.ground.regionAt(x, z);
				buffer.writef32(values, at, (region && read(region, x, z)) ?? 0 / 0);
				at += 4;
			}
		}
		lune.fs.writeFile(path, values);
	};
}

/** What the shaded map and the page's readout are made from, under a prefix. */
export function writeMapGrids(write: ReturnType<typeof layerWriter>, prefix: string): void {
	write(`${prefix}color`, "surface", "rgb");
	for (const name of ["height", "water", "surface"]) write(prefix + name, name, "value");
}
