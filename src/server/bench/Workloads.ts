//!native
//!optimize 2
// What the benchmark times. Each function prepares, and returns the work itself.
import { build, createSculptor, createWorld, presets, type Style } from "../../skerry";
import { modelOf } from "../../skerry/api/Arguments";
import { forEachChunk } from "../../skerry/core/Chunk";
import { blockStyle } from "../../skerry/plan/Blocks";
import { readColumns } from "../../skerry/plan/ReadColumns";
import { planSmooth } from "../../skerry/plan/Smooth";
import { createArrayMaker } from "../../skerry/plan/VoxelArrays";
import { VoxelLayout } from "../../skerry/plan/VoxelLayout";
import { BEDROCK } from "../../skerry/plan/VoxelSteps";

const UNPACED = { frameBudget: 5000 };
const idle = () => {};

/** The unit: one math.noise call for each cell. */
export function pass(size: number) {
	return () => {
		let sum = 0;
		for (const z of $range(0, size)) {
			for (const x of $range(0, size)) sum += math.noise(x / 20, z / 20, 69.5);
		}
		return sum;
	};
}

export function classicPlan(size: number) {
	return () => {
		const model = modelOf(createWorld(presets.classic({ size }), UNPACED));
		const style = blockStyle(model, true);
		forEachChunk(model.coordinates.extent, (_x, _z, cells) => style.plan(cells, idle));
	};
}

/** The ground parts of the same. */
export function classicParts(size: number) {
	const model = modelOf(createWorld(presets.classic({ size }), UNPACED));
	let parts = 0;
	forEachChunk(
		model.coordinates.extent,
		(_x, _z, cells) => (parts += blockStyle(model, true).plan(cells, idle).size()),
	);
	return parts;
}

export function highlandsWorld(size: number) {
	return () => createWorld(presets.highlands({ size }), UNPACED);
}

export function islandWorld(size: number) {
	return () => createWorld(presets.island({ size }), UNPACED);
}

/** The arrays that "smooth" hands to Terrain, made and thrown away. */
export function voxelArrays(size: number) {
	const model = modelOf(islandWorld(size)());
	const layout = new VoxelLayout(model, { margin: 0, isDrawn: true }, 1);
	const palette = new Map<number, number>();
	for (const material of $range(BEDROCK, 127)) palette.set(material, material);
	const makeArrays = createArrayMaker(palette, layout.strata);
	const { x0, z0, x1, z1 } = layout.map;
	return () => {
		for (const x of $range(x0, x1 - 1, 14)) {
			for (const z of $range(z0, z1 - 1, 14)) {
				const columns = readColumns(layout, {
					x0: x,
					z0: z,
					x1: math.min(x + 14, x1),
					z1: math.min(z + 14, z1),
				});
				for (const step of planSmooth(layout, columns)) if (step.kind === "array") makeArrays(step);
			}
		}
	};
}

/** Generates and builds; the work returns what takes the map down again. */
export function built(preset: "classic" | "island", style: Style, size: number) {
	return () => {
		const map = build(createWorld(presets[preset]({ size })), { style, props: false });
		map.waitUntilReady();
		return () => map.destroy();
	};
}

/** From a radius of 7 to 8, or back, until the map shows it. Hills has the same ground there at any size. */
export function dragStep(size: number) {
	const world = createWorld({ ...presets.hills({ size }), propLimit: 100_000 }, UNPACED);
	const map = build(world, { frameBudget: 500 });
	map.waitUntilReady();
	const stroke = createSculptor(world).begin("hill", 640, 640);
	let radius = 7;
	return () => {
		radius = 15 - radius;
		stroke.drag(radius);
		map.waitUntilReady();
	};
}

/** One more dig along a tunnel, until the map shows it. */
export function digStep(size: number) {
	const world = createWorld({ ...presets.hills({ size }), propLimit: 100_000 }, UNPACED);
	const map = build(world, { frameBudget: 500 });
	map.waitUntilReady();
	const sculptor = createSculptor(world);
	let x = 600;
	return () => {
		x += 4;
		sculptor.dig({ position: new Vector3(x, world.layer("height").get(x, 640)! - 8, 640), radius: 6 });
		map.waitUntilReady();
	};
}

/** The bytes of a world's layers, over its cells. */
export function bytesPerCell(size: number) {
	let bytes = 0;
	for (const [, { region }] of modelOf(islandWorld(size)()).regions.entries) {
		for (const [, layer] of pairs(region)) if (typeIs(layer, "buffer")) bytes += buffer.len(layer);
	}
	return bytes / (size + 1) ** 2;
}
