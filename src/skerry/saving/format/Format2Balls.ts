//!native
//!optimize 2
// Format 2 held every ball that was ever dug, filled or undone. This leaves out most of those that make no difference, far
// faster than a world would by taking them one at a time.
import type { Pace } from "../../core/Pace";
import { keyOf } from "../../core/Rect";
import { SETS } from "../../world/edits/EditSets";
import { ballShape, type BallShape } from "../../world/volumes/Ball";
import { FINE_SPACING } from "../../world/volumes/Covering";
import type { WorldModel } from "../../world/WorldModel";
import type { SavedMark } from "./SetLines";

/** A cube of this many studs is crowded with more than so many balls. Larger balls than this are left to the world. */
const CUBE = 32;
const CROWD = 64;
const LARGEST_RADIUS = 16;
/** Studs. A ball is left out if later ones have covered all of it but a skin this thick. */
const SKIN = 0.25;
/** The undone balls that stay, in case the world has yet to read them from elsewhere. */
const MOST_UNDONE = 1024;
/** More than the 32-bit words in a column of lattice points, or the cubes in one. */
const LEVELS = 512;

/** The lattice points that balls have covered, as a bit each. */
class CoveredPoints {
	private readonly words = new Map<number, number>();

	/** Whether a ball has a point that is not covered. With `covers`, it covers them all. */
	visit({ middle }: BallShape, studs: number, covers: boolean): boolean {
		const { words } = this;
		const radius = studs / FINE_SPACING;
		const [middleX, middleY, middleZ] = [middle.x / FINE_SPACING, middle.y / FINE_SPACING, middle.z / FINE_SPACING];
		for (const x of $range(math.ceil(middleX - radius), middleX + radius)) {
			const slice = radius * radius - (x - middleX) * (x - middleX);
			const halfDepth = math.sqrt(math.max(slice, 0));
			for (const z of $range(math.ceil(middleZ - halfDepth), middleZ + halfDepth)) {
				const halfHeight = math.sqrt(math.max(slice - (z - middleZ) * (z - middleZ), 0));
				const low = math.ceil(middleY - halfHeight);
				const high = math.floor(middleY + halfHeight);
				if (high < low) continue;
				for (const word of $range(low.idiv(32), high.idiv(32))) {
					const key = keyOf(x, z) * LEVELS + word;
					const bits =
						(0xffffffff << math.max(low - 32 * word, 0)) &
						(0xffffffff >>> math.max(32 * word + 31 - high, 0));
					const known = words.get(key) ?? 0;
					if (covers) words.set(key, known | bits);
					else if ((known & bits) !== bits) return true;
				}
			}
		}
		return false;
	}
}

/** Both lists are in order of time. */
export function thinFormat2Balls({ recipe, edits }: WorldModel, marks: SavedMark[], pace: Pace): SavedMark[] {
	const cubeOf = ({ middle }: BallShape): number =>
		keyOf(middle.x.idiv(CUBE), middle.z.idiv(CUBE)) * LEVELS + middle.y.idiv(CUBE);
	const crowds = new Map<number, number>();
	const laid: (BallShape & { index: number })[] = [];
	const undone: number[] = [];
	marks.forEach(({ member, edit }, index) => {
		if (index % 256 === 0) pace();
		if (edit.value === undefined) return undone.push(index);
		const shape = ballShape(recipe, member);
		// One that was redone is out of the order in which they apply, and is left to the world.
		if (laid.isEmpty() || shape.time > laid[laid.size() - 1].time) laid.push({ ...shape, index });
		crowds.set(cubeOf(shape), (crowds.get(cubeOf(shape)) ?? 0) + 1);
	});

	const isLeftOut = new Set<number>();
	for (const place of $range(0, undone.size() - MOST_UNDONE - 1)) {
		if (!edits.entriesOf(SETS.balls).get(marks[undone[place]].member)) isLeftOut.add(undone[place]);
		if (place % 256 === 0) pace();
	}
	const dug = new CoveredPoints();
	const filled = new CoveredPoints();
	for (const place of $range(laid.size() - 1, 0, -1)) {
		const ball = laid[place];
		pace();
		if (ball.radius > LARGEST_RADIUS || crowds.get(cubeOf(ball))! <= CROWD) continue;
		const covered = ball.code === 0 ? dug : filled;
		if (covered.visit(ball, ball.radius - SKIN, false)) covered.visit(ball, ball.radius, true);
		else isLeftOut.add(ball.index);
	}
	return marks.filter((_, index) => !isLeftOut.has(index));
}
