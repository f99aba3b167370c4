//!native
//!optimize 2
// Measures a finite world as the smooth style draws it, at the centre of each cell.
import type { World } from "../../skerry";
import { modelOf } from "../../skerry/api/Arguments";
import { blur } from "../../skerry/grid/Blur";
import { fieldFrom, steepnessAt, type Field } from "../../skerry/grid/Field";
import { forEachPatch, neighbourSteps } from "../../skerry/grid/Patches";
import type { Columns } from "../../skerry/plan/Columns";
import { readColumns } from "../../skerry/plan/ReadColumns";
import { VOXEL } from "../../skerry/plan/Voxel";
import { VoxelLayout } from "../../skerry/plan/VoxelLayout";
import { meshOver } from "../../skerry/plan/VoxelSurface";
import { readPatch } from "../../skerry/world/Patch";
import { DRY, INLAND, largestWalkable, SEA } from "./Walkable";

/** Studs: the least length of a branch that counts as a source, and the width at which water is a lake. */
const [SHORTEST_BRANCH, LAKE_WIDTH] = [60, 45];
const idle = () => {};

interface Drawn {
	readonly width: number;
	readonly cellSize: number;
	readonly ground: Field;
	/** A byte for each cell: DRY, SEA or INLAND. */
	readonly kinds: buffer;
	readonly surfaces: buffer;
	/** Studs by which water stands over a dry column beside it, at the worst. */
	readonly overBank: number;
}

function patchesOf(mask: buffer, width: number, skipped = 0) {
	const patches: number[][] = [];
	forEachPatch(mask, width, skipped, idle, (cells) => patches.push(cells));
	return patches;
}

function maskOf(width: number, isSet: (index: number) => boolean) {
	const mask = buffer.create(width * width);
	for (const index of $range(0, width * width - 1)) if (isSet(index)) buffer.writeu8(mask, index, 1);
	return mask;
}

function worstOverBank({ x0, x1, depth, height, water }: Columns, seaLevel: number) {
	let worst = 0;
	for (const at of $range(4 * depth, 4 * (x1 - x0 - 1) * depth - 4, 4)) {
		const level = buffer.readf32(water, at);
		if (level <= seaLevel || level <= buffer.readf32(height, at)) continue;
		for (const other of [at - 4, at + 4, at - 4 * depth, at + 4 * depth]) {
			if (buffer.readf32(water, other) <= buffer.readf32(height, other))
				worst = math.max(worst, level - buffer.readf32(height, other));
		}
	}
	return worst;
}

function draw(world: World): Drawn {
	const model = modelOf(world);
	const { cellSize, seaLevel, isInland } = world.recipe;
	const width = (world.recipe.size as number) + 1;
	const layout = new VoxelLayout(model, { margin: 16, isDrawn: !isInland }, 1);
	const columns = readColumns(layout, layout.all);
	const [kinds, atSeaLevel] = [buffer.create(width * width), buffer.create(width * width)];
	const ground = fieldFrom(width, idle, (column, row) => {
		if (column === 0 && row % 16 === 0) task.wait();
		const [x, z] = [column * cellSize, row * cellSize];
		const at = 4 * ((x.idiv(VOXEL) - columns.x0) * columns.depth + z.idiv(VOXEL) - columns.z0);
		const [rough, level] = [buffer.readf32(columns.height, at), buffer.readf32(columns.water, at)];
		const height = rough < seaLevel - 20 ? rough : meshOver(columns, layout.bottom)(x, z);
		if (level > height) buffer.writeu8(kinds, row * width + column, INLAND);
		if (level > height && math.abs(level - seaLevel) < 0.01) buffer.writeu8(atSeaLevel, row * width + column, 1);
		return height;
	});
	for (const cells of patchesOf(atSeaLevel, width))
		if (cells[0] === width + 1) for (const cell of cells) buffer.writeu8(kinds, cell, SEA);
	const { surface: surfaces } = readPatch(model, model.coordinates.extent);
	return { width, cellSize, ground, kinds, surfaces, overBank: worstOverBank(columns, layout.seaLevel) };
}

/** Studs from the sea to each cell of inland water that is joined to it. Cells are relaxed until none improves. */
function upstream({ width, cellSize, kinds }: Drawn) {
	const steps = neighbourSteps(width);
	const far = new Map<number, number>();
	const queue: number[] = [];
	for (const cells of patchesOf(
		maskOf(width, (index) => buffer.readu8(kinds, index) === INLAND),
		width,
	)) {
		for (const cell of cells)
			if (steps.some((step) => buffer.readu8(kinds, cell + step) === SEA)) {
				far.set(cell, 0);
				queue.push(cell);
			}
	}
	let visited = 0;
	while (visited < queue.size()) {
		const cell = queue[visited++];
		steps.forEach((step, way) => {
			const [other, studs] = [cell + step, far.get(cell)! + cellSize * (way < 4 ? 1 : math.sqrt(2))];
			const isInner = other >= width && other < width * (width - 1) && (other + 1) % width > 1;
			if (!isInner || buffer.readu8(kinds, other) !== INLAND || studs >= (far.get(other) ?? math.huge) - 1e-6)
				return;
			far.set(other, studs);
			queue.push(other);
		});
	}
	return far;
}

/** The most heads in one river system that lie SHORTEST_BRANCH or more above where their branch meets a longer one. */
function mostSources(far: Map<number, number>, width: number) {
	const parent = new Map<number, number>();
	const [sources, steps] = [new Map<number, number>(), neighbourSteps(width)];
	const headOf = (cell: number) => {
		let head = cell;
		while (parent.get(head) !== head) head = parent.get(head)!;
		parent.set(cell, head);
		return head;
	};
	for (const [cell, studs] of [...far].sort((a, b) => a[1] > b[1])) {
		parent.set(cell, cell);
		for (const step of steps) {
			if (!parent.has(cell + step)) continue;
			const [a, b] = [headOf(cell), headOf(cell + step)];
			if (a === b) continue;
			const [longer, shorter] = far.get(a)! > far.get(b)! ? [a, b] : [b, a];
			// Branches are judged every 10 studs.
			const isSource = far.get(shorter)! - 10 * (studs.idiv(10) + 1) >= SHORTEST_BRANCH;
			sources.set(longer, (sources.get(longer) ?? 0) + (sources.get(shorter) ?? 0) + (isSource ? 1 : 0));
			parent.set(shorter, longer);
		}
	}
	return [...sources].reduce(
		(most, [head, count]) => math.max(most, count + (far.get(head)! >= SHORTEST_BRANCH ? 1 : 0)),
		0,
	);
}

function straightest({ width, cellSize, kinds }: Drawn) {
	const radius = math.round(LAKE_WIDTH / cellSize).idiv(2);
	const water = fieldFrom(width, idle, (x, z) => (buffer.readu8(kinds, z * width + x) === INLAND ? 1 : 0));
	// A morphological opening finds the lakes, which are then widened by three cells.
	const wide = blur(water, radius, idle).data;
	const lakes = blur(
		fieldFrom(width, idle, (x, z) => (buffer.readf32(wide, 4 * (z * width + x)) > 0.999 ? 1 : 0)),
		radius + 3,
		idle,
	).data;
	let longest = 0;
	for (const [along, across] of [
		[1, width],
		[width, 1],
	]) {
		for (const line of $range(1, width - 2)) {
			let run = 0;
			for (const step of $range(1, width - 2)) {
				const index = line * across + step * along;
				run = buffer.readu8(kinds, index) === INLAND && buffer.readf32(lakes, 4 * index) < 1e-4 ? run + 1 : 0;
				longest = math.max(longest, run);
			}
		}
	}
	return longest * cellSize;
}

export function measureLandform(world: World) {
	const drawn = draw(world);
	const { width, cellSize, ground, kinds, surfaces, overBank } = drawn;
	const slopeAt = (index: number) =>
		math.deg(math.atan(steepnessAt(ground, index % width, index.idiv(width)) / cellSize));
	const drySurfaces = buffer.create(width * width);
	let [dry, cliffs, isBorderSea] = [0, 0, true];
	for (const index of $range(0, width * width - 1)) {
		if (buffer.readu8(kinds, index) !== DRY) continue;
		buffer.writeu8(drySurfaces, index, 1 + buffer.readu8(surfaces, index));
		dry += 1;
		if (slopeAt(index) > 60) cliffs += 1;
		if (
			math.min(index % width, index.idiv(width), width - 1 - (index % width), width - 1 - index.idiv(width)) === 0
		)
			isBorderSea = false;
	}
	task.wait();
	const far = upstream(drawn);
	const specks = patchesOf(drySurfaces, width).filter((cells) => cells.size() < 6);
	return {
		river: [...far].reduce((most, [, studs]) => math.max(most, studs), 0) / ((width - 1) * cellSize),
		sources: mostSources(far, width),
		straight: straightest(drawn),
		cliffs: cliffs / dry,
		walkable: largestWalkable(width, kinds, slopeAt),
		specks: (1000 * specks.size()) / dry,
		waterfall: world.features("waterfall").reduce((most, { path }) => math.max(most, path![0].Y - path![1].Y), 0),
		overBank,
		isBorderSea,
	};
}
