import { createCave, type Shape } from "../../shared/caves/Hollows";
import { drawCave } from "../../shared/drawing/Caves";
import type { RawContext } from "../../shared/RawContext";

export function volumeCount({ atlas }: RawContext): number {
	return atlas.all("caves").reduce((count, { volumes }) => count + volumes.size(), 0);
}

/** Adds rock after all the volumes so far. It is drawn at once, as the next must stay clear of it. */
export function addRock(context: RawContext, shapes: Shape[]): void {
	drawCave(context, context.atlas.add("caves", createCave(shapes, volumeCount(context))));
}
