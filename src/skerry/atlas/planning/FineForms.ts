//!native
//!optimize 2
// The forms that are finer than a Landform, as far as both the cells and a rough probe need them.
import { smoothstep } from "../../grid/Field";

/** Rise over run of the sea's bed, out from the shore. */
export const SHELF = 0.09;

/** The share of a scarp's height that the ground has, some studs inside its edge: talus, a cliff, a bench and a second cliff. */
export function scarpAt(inside: number, height: number): number {
	const talus = math.clamp(1 + inside / (0.55 * height + 4), 0, 1);
	return (
		0.28 * talus * talus +
		0.4 * smoothstep(0, 4 + 0.1 * height, inside) +
		0.32 * smoothstep(26, 30 + 0.08 * height, inside)
	);
}

/** The highest that the ground may be, some studs inland from a coast that is from 0 to 1 sheer. */
export function shoreAt(inland: number, sheer: number): number {
	return inland * (0.06 + 3.2 * sheer + inland * (0.0012 + 0.00002 * inland));
}
