//!native
//!optimize 2
// Measures the land of mainlands.
import type { World } from "../../../skerry";
import { modelOf } from "../../../skerry/api/Arguments";
import { lengthOf } from "../../../skerry/grid/Curves";
import { forEachPatch } from "../../../skerry/grid/Patches";
import { NO_WATER } from "../../../skerry/stages/shared/LayerList";
import { gradientAt } from "../../../skerry/stages/shared/Surface";
import { largestWalkable, DRY, INLAND, SEA } from "../Walkable";

/** Studs between the samples of a wide area. */
const STEP = 200;
/** A landscape counts if it has this many of them: a square of 2,000 studs. */
const LEAST_SAMPLES = 100;
/** A range is one piece of the landscape "mountains" that is all this many studs high. */
const RANGE_HEIGHT = 300;

function rest(): () => void {
	let since = os.clock();
	return () => {
		if (os.clock() < since + 1) return;
		task.wait();
		since = os.clock();
	};
}

/** What lies within a radius of an endless world's origin. */
export function measureCountry(world: World, radius: number) {
	const width = (2 * radius) / STEP + 1;
	const { region } = modelOf(world).planner!.sketch({ x: -radius, z: -radius }, STEP, width, rest());
	const names = world.recipe.landscapes!.map(({ name }) => name);
	const counts = names.map(() => 0);
	const isRange = buffer.create(width * width);
	const deserts: Vector3[] = [];
	let desertsByTundra = 0;
	const nameAt = (cell: number): string | undefined =>
		buffer.readf32(region.height, 4 * cell) > 0 ? names[buffer.readu8(region.landscape!, cell)] : undefined;
	for (const cell of $range(0, width * width - width - 2)) {
		const name = nameAt(cell);
		const y = buffer.readf32(region.height, 4 * cell);
		const place = new Vector3(STEP * (cell % width) - radius, y, STEP * cell.idiv(width) - radius);
		if (name === undefined || lengthOf(place.X, place.Z) > radius) continue;
		if (name === "desert") deserts.push(place);
		counts[names.indexOf(name)] += 1;
		if (name === "mountains" && y > RANGE_HEIGHT) buffer.writeu8(isRange, cell, 1);
		const other = name === "desert" ? "tundra" : name === "tundra" ? "desert" : "";
		if (nameAt(cell + 1) === other || nameAt(cell + width) === other) desertsByTundra += 1;
	}
	let range = 0;
	forEachPatch(isRange, width, 0, rest(), (cells) => {
		for (const [east, south] of [
			[1, 0],
			[0, 1],
			[0.7071, 0.7071],
			[0.7071, -0.7071],
		]) {
			const along = cells.map((cell) => STEP * (east * (cell % width) + south * cell.idiv(width))).sort();
			range = math.max(range, along[along.size() - 1] - along[0]);
		}
	});
	const summit = world
		.findFeatures({ x: 0, z: 0, radius }, "peak")
		.filter(({ position }) => lengthOf(position.X, position.Z) <= radius)
		.reduce((most, { position }) => math.max(most, position.Y), 0);
	return {
		landscapes: counts.filter((count) => count >= LEAST_SAMPLES).size(),
		summit,
		range,
		deserts,
		desertsByTundra,
	};
}

/** The share of a finite mainland's dry land that is in one walkable piece. */
export function walkableShare(world: World): number {
	const region = modelOf(world).regions.find(0, 0)!;
	const { width, height, water } = region;
	const kinds = buffer.create(width * width);
	for (const cell of $range(0, width * width - 1)) {
		const ground = buffer.readf32(height, 4 * cell);
		const level = buffer.readf32(water, 4 * cell);
		buffer.writeu8(kinds, cell, level > NO_WATER && level > ground ? INLAND : ground < 0 ? SEA : DRY);
	}
	task.wait();
	return largestWalkable(width, kinds, (cell) =>
		math.deg(math.atan(gradientAt(region, cell % width, cell.idiv(width), world.recipe.cellSize))),
	);
}
