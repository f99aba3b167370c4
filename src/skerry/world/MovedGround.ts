import { grow, intersect, isEmpty, union, type Rect } from "../core/Rect";
import type { Coordinates } from "./Coordinates";
import type { Warnings } from "./Warnings";

/** After so many places, one more warning stands for all the rest. */
const MOST_PLACES = 20;
const CAUSE = "is not what this world was saved over: the recipe or a stage has changed";

/** Cells whose generated ground has moved, and by how many studs at most, if that is known. */
export interface Movement {
	readonly cells: Rect;
	readonly studs: number;
}

/** Joins movements that lie within this many cells of each other. */
const NEAR = 16;

function joinNear(movements: Movement[]): Movement[] {
	let places: Movement[] = [];
	for (const movement of movements) {
		const isNear = ({ cells }: Movement): boolean => !isEmpty(intersect(grow(movement.cells, NEAR), cells));
		const joined = places
			.filter(isNear)
			.reduce((a, b) => ({ cells: union(a.cells, b.cells), studs: math.max(a.studs, b.studs) }), movement);
		places = [...places.filter((place) => !isNear(place)), joined];
	}
	return places;
}

/** Tells the developer where the ground has moved under saved edits. */
export class MovedGround {
	private places = 0;

	constructor(
		private readonly coordinates: Coordinates,
		private readonly warnings: Warnings,
	) {}

	report(movements: Movement[]): void {
		for (const { cells, studs } of joinNear(movements)) {
			if (this.places++ >= MOST_PLACES) return this.warnings.add(`In more places too, the ground ${CAUSE}.`);
			const { x0, z0, x1, z1 } = this.coordinates.studsOf(cells);
			const where = "x %.0f to %.0f, z %.0f to %.0f".format(x0, x1, z0, z1);
			const howFar = studs > 0 ? ", by up to %.1f studs".format(studs) : "";
			this.warnings.add(
				`The ground has moved under saved edits at ${where}${howFar}. It ${CAUSE}. The edits stay at their saved heights.`,
			);
		}
	}
}
