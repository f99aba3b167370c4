// The benchmark's look inside the generation of one region.
import { presets, type Recipe } from "../../skerry";
import { prepareModel } from "../../skerry/api/CreateWorld";
import type { Work } from "../../skerry/core/Pace";
import { sourceOf } from "../../skerry/world/GenerateRegion";

const IMAGE_SIDE = 257;

/** Rolling ground, for the heightmap preset. */
function rollingImage() {
	const pixels = buffer.create(2 * IMAGE_SIDE * IMAGE_SIDE);
	for (const pixel of $range(0, IMAGE_SIDE * IMAGE_SIDE - 1))
		buffer.writeu16(
			pixels,
			2 * pixel,
			32_768 + 30_000 * math.noise((pixel % IMAGE_SIDE) / 70, pixel.idiv(IMAGE_SIDE) / 70, 0.5),
		);
	return { width: IMAGE_SIDE, height: IMAGE_SIDE, pixels };
}

function generator(preset: string, size: number) {
	const typed: Recipe = presets[preset as "island"](
		preset === "heightmap" ? ({ size, image: "rolling" } as never) : { size },
	);
	const { recipe, supplies, coordinates } = prepareModel(typed, { stages: {}, images: { rolling: rollingImage() } });
	return (work: Work) => sourceOf(recipe, supplies).generate(coordinates.extent, work);
}

/** The seconds of each step, in order, and the bytes a cell of the layers that are kept. */
export function timeSteps(preset: string, size: number) {
	const generate = generator(preset, size);
	const steps = [{ name: "allocating", seconds: 0 }];
	let [since, rested] = [os.clock(), os.clock()];
	const book = () => (steps[steps.size() - 1].seconds += os.clock() - since);
	const region = generate({
		pace: () => {
			if (os.clock() < rested + 2) return;
			book();
			task.wait();
			since = rested = os.clock();
		},
		report: (_, name) => {
			book();
			steps.push({ name, seconds: 0 });
			since = os.clock();
		},
	});
	book();
	let bytes = 0;
	for (const [, layer] of pairs(region)) if (typeIs(layer, "buffer")) bytes += buffer.len(layer);
	return { steps, bytesACell: bytes / (size + 1) ** 2 };
}

/** Scripts cannot ask for a collection, so this makes garbage until three have cleared a weak entry, and takes the heap at its least. */
export function liveKilobytes() {
	let least = math.huge;
	for (const _ of $range(1, 3)) {
		const watch = setmetatable([{}], { __mode: "v" } as never);
		while (watch[0] !== undefined) {
			buffer.create(8192);
			least = math.min(least, gcinfo());
		}
	}
	return least;
}

/** The most memory that is in use after any large allocation, over what the finished region keeps. */
export function peakOverKept(preset: string, size: number) {
	const generate = generator(preset, size);
	const before = liveKilobytes();
	let [peak, isDue] = [0, false];
	const pace = (bytes = 0) => {
		if (isDue) {
			peak = math.max(peak, liveKilobytes());
			task.wait();
		}
		isDue = bytes >= size * size;
	};
	const region = generate({ pace, report: () => {} });
	const kept = liveKilobytes();
	return { ratio: (peak - before) / (kept - before), keptACell: (1024 * (kept - before)) / region.width ** 2 };
}
