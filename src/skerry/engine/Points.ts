import * as read from "../core/Readers";
import type { WorldModel } from "../world/WorldModel";
import { toVector } from "./Geometry";

const MOST_POINTS = 1000;
const readList = read.list(read.ofType("Vector3"), MOST_POINTS);

/** This runs in each frame, and `readList` builds a message for every entry, so that is only given a list that is wrong. */
function readPoints(value: unknown, path: string): Vector3[] {
	if (!typeIs(value, "table")) return readList(value, path);
	const points = value as Vector3[];
	let count = 0;
	for (const [, _] of value as Map<unknown, unknown>) {
		if (count === MOST_POINTS || !typeIs(points[count], "Vector3")) return readList(value, path);
		count += 1;
	}
	return table.clone(points);
}

function characterPositions(fallback: Vector3): Vector3[] {
	const roots = game
		.GetService("Players")
		.GetPlayers()
		.mapFiltered((player) => player.Character?.PrimaryPart?.Position);
	return roots.isEmpty() ? [fallback] : roots;
}

/** Returns a function that gives the game's points or, if it fails to give them, the last that it gave. */
export function createPointSource({ coordinates, warnings }: WorldModel, points?: () => Vector3[]): () => Vector3[] {
	const origin = toVector(coordinates.origin);
	if (!points) return () => characterPositions(origin);
	let lastPoints: Vector3[] | undefined;
	let hasWarned = false;
	return () => {
		let given: unknown = [];
		const [ok, result] = pcall(() => readPoints((given = points()), "What stream.points returned"));
		// A function that has never returned a list is a mistake in the game's code, and will not get better.
		if (!ok && !lastPoints && !typeIs(given, "table") && given !== undefined) error(result, 0);
		if (ok) lastPoints = result;
		else if (!hasWarned) {
			hasWarned = true;
			warnings.add(`stream.points failed, so the map keeps to the last points that it gave: ${result}`);
		}
		return lastPoints ?? [origin];
	};
}
