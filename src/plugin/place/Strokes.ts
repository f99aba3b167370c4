import { createSculptor, type Sculptor, type World } from "../../skerry";
import type { Job } from "../Jobs";
import { createPace, JOB_BUDGET } from "../Pace";
import { record } from "./Recording";
import { loadChecksums, storeChecksums } from "./Store";
import { blocksOf, boxOf, checksumOf } from "./Voxels";
import type { Workbench } from "./Workbench";

export const BRUSHES = ["hill", "hollow", "mountain", "flatten", "smooth", "level", "paint", "dig", "fill"] as const;
export type Brush = (typeof BRUSHES)[number];

/** What is done from a press of the mouse to its release. */
export interface Stroke {
	readonly brush: Brush;
	/** Studs. */
	readonly radius: number;
	readonly surface: string;
	/** Where the brush has been put down so far. */
	readonly dabs: Vector3[];
	/** When the stroke ends if nothing more is heard: Studio does not tell of a release outside the viewport. */
	endsAt: number;
}

const LARGEST_CELLS = 32;

function dab(world: World, sculptor: Sculptor, { brush, radius, surface, dabs }: Stroke, index: number): void {
	const position = dabs[index];
	if (brush === "dig") sculptor.dig({ position, radius });
	else if (brush === "fill") sculptor.fill({ position, radius, surface });
	else if (brush === "paint")
		sculptor.paint({ path: [dabs[math.max(index - 1, 0)], position], width: 2 * radius, surface });
	else if (brush === "level")
		sculptor.level({
			cframe: new CFrame(position.X, dabs[0].Y, position.Z),
			size: Vector2.one.mul(radius),
			blend: radius / 2,
		});
	else {
		const open = sculptor.begin(brush === "hollow" ? "hill" : brush, position.X, position.Z);
		open.drag((brush === "hollow" ? -1 : 1) * math.max(radius / world.recipe.cellSize, 2));
		open.commit();
	}
}

/** Carries out a stroke's dabs as they come, as one step of undo. */
export function sculpt(job: Job, bench: Workbench, stroke: Stroke): void {
	const { world, map } = bench.open(job) ?? error("There is no map to sculpt. Press Generate first.", 0);
	const sculptor = createSculptor(world, { maxRadius: LARGEST_CELLS, historyCells: 0 });
	const pace = createPace(JOB_BUDGET, () => false);
	const checksums = loadChecksums();
	const blocks = checksums ? blocksOf(boxOf(map.bounds)) : [];
	/** For each block that the stroke may have reached, whether it was still as the plugin left it. */
	const wasOwn = new Map<number, boolean>();

	function lookAround(from: Vector3, to: Vector3): void {
		// A redraw reaches some cells and voxels past the brush.
		const reach = Vector3.one.mul(1.5 * stroke.radius + 6 * world.recipe.cellSize + 40);
		const [low, high] = [from.Min(to).sub(reach), from.Max(to).add(reach)];
		blocks.forEach(({ min, max }, index) => {
			if (!wasOwn.has(index) && min.X < high.X && max.X > low.X && min.Z < high.Z && max.Z > low.Z)
				wasOwn.set(index, checksumOf(blocks[index], pace) === checksums![index]);
		});
	}

	record(stroke.brush, (expectOpen) => {
		job.report("Sculpting", 0);
		let done = 0;
		// Cancel ends the stroke where it is.
		while (!job.isCancelled() && (done < stroke.dabs.size() || os.clock() < stroke.endsAt)) {
			const position = stroke.dabs[done] as Vector3 | undefined;
			if (position) lookAround(stroke.dabs[math.max(done - 1, 0)], position);
			else task.wait();
			expectOpen();
			if (position && world.sample(position.X, position.Z)) dab(world, sculptor, stroke, done);
			if (position) done += 1;
		}
		map.keep();
		for (const [index, isOwn] of wasOwn) if (isOwn) checksums![index] = checksumOf(blocks[index], pace);
		expectOpen();
		if (checksums) storeChecksums(checksums);
		bench.markChanged();
	});
}
