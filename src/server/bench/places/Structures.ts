// Judges structures by what the manual promises of their rules, through the public queries alone.
import type { Feature, StructureRule, World, WorldMap } from "../../../skerry";
import { flat, steepestOf, touches, withQueries } from "./Drawn";

/** A camp at the centre of a map so many studs wide, and 30 more structures around it. */
export function forestRules(width: number): StructureRule[] {
	const rule = (name: string, side: number, on: StructureRule["on"], count: number): StructureRule => ({
		name,
		size: [side, side],
		on,
		count,
		spacing: 120,
		trail: true,
	});
	return [
		{ name: "camp", size: [60, 60], at: [width / 2, width / 2] },
		rule("castle", 120, "hilltop", 1),
		rule("port", 120, "shore", 1),
		rule("fort", 120, "flat", 2),
		rule("lookout", 40, "hilltop", 3),
		rule("boathouse", 40, "shore", 3),
		{ ...rule("ruin", 40, "flat", 6), from: { feature: "camp", range: [200, 1100] } },
		rule("tower", 16, "hilltop", 4),
		rule("hut", 16, "shore", 5),
		rule("shrine", 16, "flat", 5),
	];
}

/** Points of a pad, out to its edges. */
function pointsOn({ cframe, size }: Feature): Vector3[] {
	const points: Vector3[] = [];
	for (const x of $range(-0.5, 0.5, 0.125))
		for (const z of $range(-0.5, 0.5, 0.125)) points.push(cframe!.mul(new Vector3(x * size!.X, 0, z * size!.Y)));
	return points;
}

function isOnHilltop(world: World, { position, size }: Feature, others: Feature[]): boolean {
	const drops: number[] = [];
	for (const turn of $range(0, 23)) {
		const out = new Vector3(math.cos(turn / 3.82), 0, math.sin(turn / 3.82)).mul(size!.Magnitude / 2 + 60);
		const point = position.add(out);
		// Another structure's pad may have raised the ground there since.
		const isBuiltOn = others.some(
			(other) =>
				other.position !== position &&
				flat(other.position.sub(point)).Magnitude < other.size!.Magnitude / 2 + 50,
		);
		const sample = world.sample(point.X, point.Z);
		if (sample && !isBuiltOn) drops.push(position.Y - sample.height);
	}
	return drops.every((drop) => drop > -4) && drops.reduce((sum, drop) => sum + drop, 0) >= 3 * drops.size();
}

function isOnShore(map: WorldMap, { cframe, size }: Feature): boolean {
	for (const ahead of $range(2, 40, 2)) {
		const { X, Z } = cframe!.mul(new Vector3(0, 0, -size!.Y / 2 - ahead));
		const level = map.waterAt(X, Z);
		if (level !== undefined) return cframe!.Y - level <= 12;
	}
	return false;
}

/** The part of its rule that a structure breaks, if any. */
function findBreach(
	world: World,
	map: WorldMap,
	rule: StructureRule,
	own: Feature,
	all: Feature[],
): string | undefined {
	const { position, cframe, size } = own;
	const { at, on, spacing = 0, from, trail } = rule;
	const distanceTo = (other: Feature) => flat(other.position.sub(position)).Magnitude;
	const isMoved = world.warnings.some(
		(text) => text.find(`"${rule.name}" does not fit at`, 1, true)[0] !== undefined,
	);
	if (at && !isMoved && flat(position).sub(new Vector3(at[0], 0, at[1])).Magnitude > 0.01) return "at";
	if (all.some((other) => other !== own && distanceTo(other) < spacing - 0.01)) return "spacing";
	if (from) {
		const distance = distanceTo(world.feature(from.feature!)!);
		if (distance < from.range[0] - 0.01 || distance > from.range[1] + 0.01) return "from";
	}
	if (on === "hilltop" && !isOnHilltop(world, own, all)) return "hilltop";
	if (on === "shore" && !isOnShore(map, own)) return "shore";
	const isOnPad = (point: Vector3, inset = 0) => {
		const { X, Z } = cframe!.PointToObjectSpace(point);
		return math.abs(X) < size!.X / 2 - inset && math.abs(Z) < size!.Y / 2 - inset;
	};
	const roads = world.features("road");
	if (roads.some(({ path }) => path!.some((point) => isOnPad(point, 0.5)))) return "a road on it";
	const intruder = world
		.props({ x: position.X, z: position.Z, radius: size!.Magnitude / 2 })
		.find((prop) => prop.id !== own.id && math.abs(prop.position.Y - position.Y) < 5 && isOnPad(prop.position));
	if (intruder) return `${intruder.id} on it`;
	const door = cframe!.mul(new Vector3(0, 0, ((on === "shore" ? 1 : -1) * size!.Y) / 2));
	const way = roads.find(({ path }) => flat(path![0].sub(door)).Magnitude < 0.5);
	if (!trail) return undefined;
	if (!way) return "no trail";
	const tip = way.path![way.path!.size() - 1];
	const isJoined =
		[...roads, ...world.features("site")].some((other) => other !== way && touches(tip, other, 1)) ||
		all.some((other) => other !== own && flat(other.position.sub(tip)).Magnitude <= other.size!.Magnitude / 2);
	return isJoined ? undefined : "a trail to nowhere";
}

export function judgeStructures(world: World) {
	const rules = world.recipe.structures!;
	const all = world.features("structure");
	const countOf = (rule: StructureRule) => all.filter((each) => each.rule === rule.name).size();
	const short = rules.filter((rule) => countOf(rule) < (rule.count ?? 1));
	const silent = short.filter(
		({ name }) => !world.warnings.some((text) => text.find(`"${name}"`, 1, true)[0] !== undefined),
	);
	return withQueries(world, (map) => {
		const breaches: string[] = [];
		let [unevenness, wet, steepest] = [0, 0, 0];
		for (const own of all) {
			const breach = findBreach(
				world,
				map,
				rules.find(({ name }) => name === own.rule)!,
				own,
				all,
			);
			if (breach !== undefined) breaches.push(`${own.id}: ${breach}`);
			const heights = pointsOn(own).map(({ X, Z }) => {
				if (map.waterAt(X, Z) !== undefined) wet += 1;
				return map.heightAt(X, Z)!;
			});
			unevenness = math.max(
				unevenness,
				math.max(own.position.Y, ...heights) - math.min(own.position.Y, ...heights),
			);
		}
		const bridges = world.features("bridge");
		for (const road of world.features("road")) {
			const isTrail = all.some(
				({ position, size }) => flat(position.sub(road.path![0])).Magnitude <= size!.Magnitude / 2,
			);
			const slope = isTrail ? steepestOf(map, road, bridges) : 0;
			if (slope > 35)
				warn(`Seed ${world.recipe.seed}: the trail ${road.id} climbs at ${math.round(slope)} degrees`);
			steepest = math.max(steepest, slope);
		}
		const moved = world.warnings.filter((text) => text.find("so it stands at", 1, true)[0] !== undefined).size();
		return {
			rules: rules.size(),
			short: short.size(),
			silent: silent.size(),
			moved,
			breaches,
			unevenness,
			wet,
			steepest,
		};
	});
}
