// A volume that a player dug or filled, and its form as a member of the "balls" set.
import { createVolume, type Point3, type Volume } from "../../grid/Volume";
import type { Recipe } from "../../recipe/Recipe";
import type { Edit } from "../edits/EditLog";
import { BALL_STEPS, type Member } from "../edits/EditSets";

export interface Ball extends Volume {
	readonly member: Member;
	/** The edit that last turned it on, or that withdrew it. */
	readonly edit: Edit;
	/** A point of it that no later ball covers. While one is known, the ball is certainly needed. */
	witness?: Point3;
}

export interface BallShape {
	/** Studs from the world's origin. */
	readonly middle: Point3;
	readonly radius: number;
	/** The code of a fill's surface, or 0 for a dig. */
	readonly code: number;
	readonly time: number;
	readonly isRework: boolean;
}

export function isBall(volume: Volume): volume is Ball {
	return volume.kind === "dig" || volume.kind === "fill";
}

export function ballMember({ cellSize }: Recipe, { middle, radius, code, time, isRework }: BallShape): Member {
	const [x, z] = [math.floor(middle.x / cellSize + 0.5), math.floor(middle.z / cellSize + 0.5)];
	const lengths = [middle.x - x * cellSize, middle.z - z * cellSize, middle.y].map(
		(studs) => math.round(studs * BALL_STEPS) + 0,
	);
	return [x, z, ...lengths, math.floor(radius * BALL_STEPS), code, time, isRework ? 1 : 0];
}

export function ballShape({ cellSize }: Recipe, [cellX, cellZ, x, z, y, steps, code, time, rework]: Member): BallShape {
	const middle = { x: cellX * cellSize + x / BALL_STEPS, y: y / BALL_STEPS, z: cellZ * cellSize + z / BALL_STEPS };
	return { middle, radius: steps / BALL_STEPS, code, time, isRework: rework === 1 };
}

/** `codes` are the recipe's surface codes. A fill whose surface the recipe no longer has is rock. */
export function createBall(recipe: Recipe, codes: readonly number[], member: Member, edit: Edit): Ball {
	const { middle, radius, code, time, isRework } = ballShape(recipe, member);
	const volume = createVolume({
		kind: code === 0 ? "dig" : "fill",
		from: middle,
		to: middle,
		radius,
		height: radius,
		surface: codes.includes(code) ? codes.indexOf(code) : undefined,
		order: time,
		isRework,
	});
	return { ...volume, member, edit };
}
