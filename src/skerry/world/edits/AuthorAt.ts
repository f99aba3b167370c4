import { contains } from "../../core/Rect";
import type { Point } from "../Coordinates";
import type { WorldModel } from "../WorldModel";
import { CHANNEL_LIST } from "./EditChannels";
import { NOBODY, shownIn, type Edit } from "./EditLog";
import { keyOfBlock, ON, SETS } from "./EditSets";

/** The latest edit that shows in a cell: of its ground, or the removal of one of its props. */
function latestInCell({ edits }: WorldModel, x: number, z: number): Edit | undefined {
	const shown = CHANNEL_LIST.mapFiltered((channel) => shownIn(edits.logAt(channel, x, z)));
	const block = edits.entriesOf(SETS.removed).blocks.get(keyOfBlock(x, z));
	block?.entries.forEach(({ member, log }) => {
		const edit = member[0] === x && member[1] === z ? shownIn(log) : undefined;
		if (edit?.value === ON) shown.push(edit);
	});
	return shown.sort((a, b) => a.time > b.time)[0];
}

/** Who made the dig or fill at a point in world studs, or else the latest edit of its cell. */
export function authorAt(model: WorldModel, { x, y, z }: Point): number | undefined {
	const { origin } = model.coordinates;
	const [cellX, cellZ] = model.coordinates.cellAt(x, z);
	if (!contains(model.coordinates.extent, cellX, cellZ)) return undefined;
	const ball = model.balls.at({ x: x - origin.x, y: y - origin.y, z: z - origin.z });
	const author = (ball?.edit ?? latestInCell(model, cellX, cellZ))?.author;
	return author !== NOBODY ? author : undefined;
}
