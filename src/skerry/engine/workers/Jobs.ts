// What runs inside a worker's Actor.
import type { Pace } from "../../core/Pace";
import type { Rect } from "../../core/Rect";
import type { Columns } from "../../plan/Columns";
import { inTiles, readPlain, VOXEL_STYLES } from "../../plan/Tiling";
import { VoxelLayout } from "../../plan/VoxelLayout";
import type { Region } from "../../stages/shared/Region";
import { Coordinates } from "../../world/Coordinates";
import { Edits } from "../../world/edits/Edits";
import { sourceOf } from "../../world/GenerateRegion";
import { Ground } from "../../world/Ground";
import type { Patch } from "../../world/Patch";
import { Volumes } from "../../world/volumes/Volumes";
import { createPacer } from "../Pacer";
import { requireStages } from "../StageModules";
import { ANSWERS, JOB, packRegion, SETUP, type Job, type Setup } from "./Messages";

function createColumnReader({
	recipe,
	origin,
	sea,
	style = "smooth",
}: Setup): (chunk: Rect, patch: Patch, pace: Pace) => Columns[] {
	const { tileSide, alignment } = VOXEL_STYLES[style];
	const coordinates = new Coordinates(recipe, origin);
	// Columns read only the layers that a patch has, so it can stand in for every region.
	let present: Patch;
	const regions = {
		find(): Region {
			return present as unknown as Region;
		},
	};
	const ground = new Ground(recipe, coordinates.extent, regions, new Edits(() => 0), new Volumes(), new Volumes());
	const layout = new VoxelLayout({ recipe, coordinates, ground }, sea, alignment);
	return (chunk, patch, pace) => {
		const tiles: Columns[] = [];
		present = patch;
		inTiles(layout.columnsOf(chunk), tileSide, alignment, pace, (tile) =>
			tiles.push(readPlain(layout, style, tile)),
		);
		return tiles;
	};
}

/** Says that the worker has started, and then answers each message with whether it went well, and the result or the error. */
export function serve(actor: Actor): void {
	const answers = actor.FindFirstChild(ANSWERS) as BindableEvent;
	const answer = (work: () => unknown): void => {
		const [ok, result] = pcall(work);
		answers.Fire(ok, ok ? result : tostring(result));
	};
	actor.BindToMessage(SETUP, (setup: Setup) =>
		answer(() => {
			// Modules can only be required here, outside the parallel phase.
			const supplies = { stages: requireStages(setup.modules, "stages"), images: setup.images };
			const source = sourceOf(setup.recipe, supplies);
			const plan = createColumnReader(setup);
			actor.BindToMessageParallel(JOB, ({ cells, patch }: Job, frameBudget: number) =>
				answer(() => {
					// The frame waits for the parallel phase, so a worker keeps to the budget too.
					const pacer = createPacer({ frameBudget });
					return patch ? plan(cells, patch, pacer.pace) : packRegion(source.generate(cells, pacer));
				}),
			);
		}),
	);
	answers.Fire(true);
}
