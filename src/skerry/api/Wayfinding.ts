import { expectName } from "../core/Names";
import * as read from "../core/Readers";
import { toVector } from "../engine/Geometry";
import { createPacer } from "../engine/Pacer";
import { distanceBetween } from "../grid/Curves";
import { gradientOf } from "../grid/Field";
import { Milestones } from "../grid/Milestones";
import { guidesOf } from "../recipe/Guides";
import { findNamedRoad } from "../world/Features";
import { findRoute, LONGEST_ROUTE } from "../world/Route";
import type { WorldModel } from "../world/WorldModel";
import { readPoint } from "./Arguments";
import type { World } from "./World";

const readRouteOptions = read.record({ maxSlope: read.withDefault(read.between(1, 80), 30) });

/** A world's methods that follow roads and find ways. */
export function wayfindingMethods(model: WorldModel): Pick<World, "along" | "route"> {
	const { recipe, budget } = model;
	const names = guidesOf(recipe, "road").mapFiltered(({ name }) => name);
	const roads = new Map<string, Milestones>();
	return {
		along(typed, typedStuds) {
			const name = expectName(typed, names, "The road");
			const studs = read.finite(typedStuds, "The distance along the road");
			if (!roads.has(name))
				roads.set(name, new Milestones(findNamedRoad(model, name, createPacer({}, budget))?.path ?? []));
			const pose = roads.get(name)!.poseAt(studs);
			if (!pose) return undefined;
			const back = new Vector3(-pose.facing.x, -pose.rise, -pose.facing.z).Unit;
			const right = new Vector3(-pose.facing.z, 0, pose.facing.x);
			return CFrame.fromMatrix(toVector(pose), right, back.Cross(right));
		},
		route(typedFrom, typedTo, options = {}) {
			const [from, to] = [readPoint(typedFrom, "The start"), readPoint(typedTo, "The end")];
			const { maxSlope } = readRouteOptions(options, "options");
			const longest = LONGEST_ROUTE * recipe.cellSize;
			if (distanceBetween(from, to) > longest)
				error(
					`The start and the end are ${math.round(distanceBetween(from, to))} studs apart; they may be ${longest}. Find the route in parts.`,
					0,
				);
			return findRoute(model, from, to, gradientOf(maxSlope), createPacer({}, budget))?.map(toVector);
		},
	};
}
