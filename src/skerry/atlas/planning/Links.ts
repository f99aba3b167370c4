//!native
//!optimize 2
// Turns each link of the drainage into the winding line of a main valley.
import {
	directionOf,
	distanceBetween,
	distanceToSegment,
	lengthOf,
	type Circle,
	type CurvePoint,
} from "../../grid/Curves";
import { lerp, smoothstep } from "../../grid/Field";
import { APART, exactFractal, exactNoise } from "../../noise/ExactNoise";
import { hashCell } from "../../noise/Hash";
import type { Drainage } from "./Drainage";
import type { Geography } from "./Geography";
import { blendVertices, createLine, curveAt, type Line } from "./Lines";
import { NO_NODE } from "./Routes";
import type { Scale } from "./Scale";
import type { Vertex } from "./Segments";

const SEGMENTS = 12;
/** Studs from the middle of the greatest rivers to their banks. */
const WIDEST = 46;
/** Past this radius a river widens faster, so that every country has one for boats. */
const GREAT = 16;
/** A detour eases back to the river's own line within this many of its radii. */
export const DETOUR_RADII = 2.2;
/** Studs up a valley's side for each stud along a dry valley towards its head. */
export const HEADWARD = 0.5;
/** A link that drops more studs than this may take most of them in one fall. */
const LEAST_FALL = 13;
const HIGHEST_FALL = 64;
/** Rise over run of a river that drops to a guide's bay or lake, or to a river that one has lowered. */
const RAPIDS = 0.2;

export function riverRadius({ narrowest, large, rainfall }: Scale, flow: number): number {
	const radius = (3.2 + 2.7 * math.sqrt(flow * (0.4 + 1.2 * rainfall))) * (0.72 + 0.28 * large);
	return math.max(math.min(radius + 0.85 * math.max(radius - GREAT, 0), WIDEST), narrowest);
}

/** Moves the ground near a circle outwards, so that all which was in it lies around it. Lines that were apart stay apart. */
function detour(vertices: Vertex[], circle: Circle): Vertex[] {
	const reach = DETOUR_RADII * circle.radius;
	const pushed = (vertex: Vertex): Vertex => {
		const out = math.max(distanceBetween(vertex, circle), 1e-6);
		if (out >= reach) return vertex;
		const stretch = circle.radius / out + 1 - 1 / DETOUR_RADII;
		return {
			...vertex,
			x: circle.x + (vertex.x - circle.x) * stretch,
			z: circle.z + (vertex.z - circle.z) * stretch,
		};
	};
	const bent = [pushed(vertices[0])];
	function follow(from: Vertex, to: Vertex, halvings: number): void {
		const isNear = distanceToSegment(circle.x, circle.z, from, to) < reach;
		if (isNear && halvings > 0 && distanceBetween(pushed(from), pushed(to)) > 0.45 * circle.radius) {
			const between = blendVertices(from, to, 0.5);
			follow(from, between, halvings - 1);
			follow(between, to, halvings - 1);
		} else bent.push(pushed(to));
	}
	for (const index of $range(1, vertices.size() - 1)) follow(vertices[index - 1], vertices[index], 16);
	return bent;
}

/** Returns a function that gives the line which leaves a node, or false if it drains nowhere. */
export function createLinks(
	scale: Scale,
	drainage: Drainage,
	geography: Geography,
	detours: Circle[],
): (node: number) => Line | false {
	const { spacing, large, small, seedOf } = scale;
	const { routes } = drainage;
	const [swayX, swayZ, seed] = ["sway x", "sway z", "links"].map(seedOf);
	const perSway = 1 / (0.75 * spacing);

	/** One smooth warp moves every line, so that none runs straight and none crosses another. */
	function swayed({ x, z }: CurvePoint): CurvePoint {
		return {
			x: x + 0.2 * spacing * exactFractal(swayX, x * perSway, z * perSway, 2, 0.48),
			z: z + 0.2 * spacing * exactFractal(swayZ, x * perSway, z * perSway, 2, 0.48),
		};
	}

	/** A river loses over half its width in dry country. */
	function radiusFrom(node: number): number {
		if (!drainage.isWet(node)) return riverRadius(scale, 0);
		const { x, z } = routes.placeOf(routes.receiverOf(node));
		const share = 0.4 + 0.6 * smoothstep(0.2, 0.7, geography(x, z).traits.rain);
		return math.max(share * riverRadius(scale, drainage.flowAt(node)), scale.narrowest);
	}

	function headingAt(node: number): CurvePoint {
		const [above, below] = [drainage.mainInto(node), routes.receiverOf(node)];
		return directionOf(
			routes.placeOf(above === NO_NODE ? node : above),
			routes.placeOf(below === NO_NODE ? node : below),
		);
	}

	function trace(node: number, receiver: number): CurvePoint[] {
		const [from, to] = [routes.placeOf(node), routes.placeOf(receiver)];
		const straight = directionOf(from, to);
		const onward = drainage.mainInto(receiver) === node ? headingAt(receiver) : straight;
		const leaving = headingAt(node);
		const points: CurvePoint[] = [];
		for (const step of $range(0, SEGMENTS))
			points.push(swayed(curveAt(from, leaving, to, onward, step / SEGMENTS)));
		if (routes.receiverOf(receiver) !== NO_NODE || !scale.hasSea) return points;
		// A mouth ends just out to sea.
		const isAtSea = ({ x, z }: CurvePoint): boolean => geography(x, z).inland < -0.02 * spacing;
		while (points.size() > 2 && isAtSea(points[points.size() - 2])) points.pop();
		return points;
	}

	/** The floor is as wide as a river would make it, whether or not there is one. */
	function floorOf(area: number, { x, z }: CurvePoint): number {
		const radius = riverRadius(scale, area);
		return (
			1.15 * radius + geography(x, z).traits.plains * (2.6 * radius + 9 * small * math.sqrt(math.min(area, 150)))
		);
	}

	return (node) => {
		const receiver = routes.receiverOf(node);
		if (receiver === NO_NODE) return false;
		const points = trace(node, receiver);
		const last = points.size() - 1;
		const above = drainage.mainInto(node);
		const isWet = drainage.isWet(node);
		const isMouth = routes.receiverOf(receiver) === NO_NODE;
		const [top, lowest] = [drainage.levelAt(node), drainage.levelAt(receiver)];
		// It keeps to its own slope for as long as it can, so that a guide moves no land far up its valley.
		const bottom = math.min(lowest + (drainage.lowered.get(receiver) ?? 0), top);
		const floods = drainage.floods.filter(({ nodes }) => nodes.has(node));
		const radii = [radiusFrom(above), radiusFrom(node)];
		const floors = [
			floorOf(above === NO_NODE ? 0 : drainage.areaAt(above), points[0]),
			floorOf(drainage.areaAt(node), points[last]),
		];
		const length = lengthOf(points[last].x - points[0].x, points[last].z - points[0].z);
		const lake = drainage.hasLake(node) ? math.sqrt(large) * (70 + 130 * hashCell(seed, node, 0)) : 0;
		const hasFall = isWet && last > 5 && top - bottom > LEAST_FALL && hashCell(seed, node, 1) < 0.6;
		const fall = hasFall ? 1 + math.floor(hashCell(seed, node, 2) * (0.7 * last - 2)) : undefined;
		const leap = hasFall ? math.min(0.7 * (top - bottom), HIGHEST_FALL) : 0;

		let level = top;
		let vertices = points.map(({ x, z }, index): Vertex => {
			const along = index / last;
			const bays = math.clamp(0.8 + 1.5 * exactNoise(seed + node * APART, 3.3 * along, 0.4), 0.2, 1.3);
			const flooded = lake > 0 ? smoothstep(0, 0.9, 4 * along * (1 - along)) : 0;
			// A river is at the sea's level before it comes to the coast.
			const dropped = isMouth ? math.min(along / 0.72, 1) : along;
			const own = math.max(lerp(top - leap, bottom, dropped) + (index <= (fall ?? -1) ? leap : 0), bottom);
			const under = math.max(bottom - lowest - RAPIDS * length * (1 - along), 0);
			level = math.max(math.min(level, own - under), lowest);
			for (const flood of floods) {
				const out = math.max(distanceToSegment(x, z, flood, flood.to) - flood.radius, 0);
				level = math.max(math.min(level, flood.level + RAPIDS * out), lowest);
			}
			return {
				x,
				z,
				level,
				floor: lerp(floors[0], floors[1], along) * (1 - 0.9 * flooded),
				climb: above === NO_NODE && !isWet ? HEADWARD * length * (1 - along) : -lake * flooded * bays,
				radius: lerp(radii[0], radii[1], math.min(3 * along, 1)),
			};
		});
		const lip = fall !== undefined ? vertices[fall] : undefined;
		for (const circle of detours) vertices = detour(vertices, circle);
		const leapsAt = lip ? vertices.indexOf(lip) : -1;
		return createLine(vertices, { rank: 0, isWet, node, fall: leapsAt >= 0 ? leapsAt : undefined });
	};
}
