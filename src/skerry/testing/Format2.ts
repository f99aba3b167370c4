import type { Recipe } from "..";
import { CODEC } from "../engine/Services";
import { createRng } from "../noise/Rng";
import { writeRecipeLine } from "../saving/format/RecipeLine";
import { packRows } from "../saving/format/Rows";
import { joinSave } from "../saving/format/SaveText";
import { BALL_STEPS } from "../world/edits/EditSets";
import { surfaceCodes } from "../world/Surfaces";
import { ballMember } from "../world/volumes/Ball";

export interface TestBall {
	readonly position: Vector3;
	readonly radius: number;
	readonly isFill: boolean;
	readonly isUndone?: boolean;
}

/** Seeded digs and fills within 20 studs of a point, on the lattice that a save holds. */
export function ballsAround(middle: Vector3, count: number, [least, most] = [6, 6]): TestBall[] {
	const rng = createRng(24);
	const along = (low: number, high: number) => math.round(BALL_STEPS * rng(low, high)) / BALL_STEPS;
	const balls: TestBall[] = [];
	while (balls.size() < count) {
		const offset = new Vector3(along(-20, 20), along(-20, 20), along(-20, 20));
		if (offset.Magnitude <= 20)
			balls.push({ position: middle.add(offset), radius: along(least, most), isFill: rng() < 0.5 });
	}
	return balls;
}

/** A save of format 2 that has only balls, all in the first block. */
export function saveOfFormat2(recipe: Recipe, balls: TestBall[]) {
	const [code] = surfaceCodes(recipe);
	const rows = balls.map(({ position: { X, Y, Z }, radius, isFill, isUndone }, index) => {
		const time = 1_700_000_000_000 + 200 * index;
		const shape = { middle: { x: X, y: Y, z: Z }, radius, code: isFill ? code : 0, time, isRework: false };
		return [time, isUndone ? 0 : 1, ...ballMember(recipe, shape).filter((_, field) => field < 8)];
	});
	const data = CODEC.toBase64(CODEC.compress(packRows(rows, () => {})));
	return joinSave([writeRecipeLine(recipe, CODEC), `balls 0 0 ${data}`], () => {}).gsub("^skerry 3", "skerry 2")[0];
}
