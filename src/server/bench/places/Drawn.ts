// Reads a finite world as `smooth` draws it.
import { build, createWorld, type Feature, type Recipe, type World, type WorldMap } from "../../../skerry";

export const flat = ({ X, Z }: Vector3) => new Vector3(X, 0, Z);

export function gapTo(point: Vector3, from: Vector3, to: Vector3) {
	const [along, offset] = [flat(to.sub(from)), flat(point.sub(from))];
	return offset.sub(along.mul(math.clamp(offset.Dot(along) / math.max(along.Dot(along), 1e-6), 0, 1))).Magnitude;
}

export const touches = (point: Vector3, { path }: Feature, studs: number) =>
	path!.some((to, index) => index > 0 && gapTo(point, path![index - 1], to) <= studs);

export function grow(recipe: Recipe): World {
	const world = createWorld(recipe, { frameBudget: 200 });
	world.setFrameBudget(200);
	return world;
}

/** Its queries answer before anything is drawn. */
export function withQueries<T>(world: World, use: (map: WorldMap) => T): T {
	const map = build(world, { props: false, frameBudget: 0.1, parent: new Instance("Folder") });
	const result = use(map);
	map.destroy();
	return result;
}

/** The degrees of the steepest stretch of a road, or 90 if it is under water anywhere. */
export function steepestOf(map: WorldMap, { path }: Feature, bridges: Feature[]): number {
	const near = bridges.filter(({ position }) => flat(position.sub(path![0])).Magnitude < 8 * path!.size() + 300);
	let steepest = 0;
	let before = 0;
	path!.forEach((point, index) => {
		const isOnDeck = near.some((bridge) => touches(point, bridge, 0.5));
		const y = isOnDeck ? point.Y : map.heightAt(point.X, point.Z)!;
		const run = index > 0 ? flat(point.sub(path![index - 1])).Magnitude : 0;
		if (!isOnDeck && map.waterAt(point.X, point.Z) !== undefined) steepest = 90;
		if (run > 2) steepest = math.max(steepest, math.deg(math.atan(math.abs(y - before) / run)));
		before = y;
	});
	return steepest;
}
