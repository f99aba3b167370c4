import { pointBetween } from "../../grid/Curves";
import type { CellFeature, GroundPoint, Road } from "../Items";
import type { Layout } from "./Layout";

export function plainPoint({ x, y, z }: GroundPoint): GroundPoint {
	return { x, y, z };
}

function roadFeature({ points, style }: Road): CellFeature {
	const path = points.map(plainPoint);
	return { kind: "road", ...path[path.size().idiv(2)], radius: style!.halfWidth, path };
}

/** Adds a way to a layout, with its feature and those of its bridges. */
export function addWay({ roads, features }: Layout, road: Road): void {
	const { points, style } = road;
	roads.push(road);
	features.push(roadFeature(road));
	let first = 0;
	points.forEach((point, index) => {
		if (point.isBridge) return;
		if (index > first + 1) {
			const path = [plainPoint(points[first]), plainPoint(point)];
			const middle = { ...pointBetween(path[0], path[1], 0.5), y: (path[0].y + path[1].y) / 2 };
			features.push({ kind: "bridge", ...middle, radius: style!.halfWidth + 1, path });
		}
		first = index;
	});
}
