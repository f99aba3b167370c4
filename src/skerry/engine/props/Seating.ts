// Stands a prop's base on the ground as it is drawn.
import { grow } from "../../core/Rect";
import type { Drawn } from "../../plan/PartStyle";
import { PAVED } from "../../stages/shared/LandUse";
import { indexIn } from "../../world/Ground";
import type { Land } from "../../world/Land";
import { isNearOpenTunnel } from "../../world/OpenTunnels";
import type { Prop } from "../../world/props/Prop";
import { isInClearing } from "../../world/props/Rules";
import type { Painter } from "../Painter";
import type { Footprint } from "./Footprint";

/** The most studs between the points of a base at which the ground is read. */
const PROBE_STUDS = 3;
/** The most such points along one side. */
const MOST_PROBES = 9;
/** Studs to each side at which the slope is read, if the base is smaller. */
const LEAST_RUN = 1.5;
/** Rise over run past which a drop is a step. */
const SHEER = 2;
/** Studs by which a cave's floor may be drawn off its plan. */
const CAVE_SLACK = 3;
/** Rise over run of a steep cave floor. */
const CAVE_GRADIENT = 0.35;

/** "unfit" is left out without a word, as when a bank is drawn a little wetter than it is. */
export type Seat = CFrame | "unfit" | "tooLarge";

function isReserved({ recipe, coordinates, ground }: Land, { X, Z }: Vector3): boolean {
	const [x, z] = coordinates.cellAt(X, Z);
	if (ground.isTransplanted(x, z)) return false;
	const region = ground.regionAt(x, z);
	const landUse = region?.landUse;
	return (
		(landUse !== undefined && buffer.readu8(landUse, indexIn(region!, x, z)) >= PAVED) ||
		isInClearing(recipe, X - coordinates.origin.x, Z - coordinates.origin.z)
	);
}

/** Shares from -1 to 1 along one side of a base. A narrow one is read at its middle alone. */
function sharesAlong(half: number): number[] {
	const gaps = half < 0.4 ? 0 : math.min(math.ceil((2 * half) / PROBE_STUDS), MOST_PROBES - 1);
	return table.create(gaps + 1, 0).map((_, index) => (gaps > 0 ? (2 * index) / gaps - 1 : 0));
}

/** Its pad as that is drawn, which in a style of steps is a little off its plan. No edit moves it. */
function fixedHeight({ recipe, coordinates, ground }: Land, painter: Painter, { x, z, level }: Prop): number {
	const { top } = painter.drawnAt(x, z);
	if (level === undefined) return top;
	const [cellX, cellZ] = coordinates.cellAt(x, z);
	const present = coordinates.origin.y + ground.height(ground.regionAt(cellX, cellZ)!, cellX, cellZ);
	return math.abs(present - level) < 0.3 && math.abs(top - level) <= recipe.cellSize ? top : level;
}

/** The pivot at which no point of a prop's base is above the ground. With stable scatter none may be wet or on a road. */
export function seat(land: Land, painter: Painter, prop: Prop, { halfBase, isRound }: Footprint): Seat {
	const { x, z, rule, scale } = prop;
	const { align = 0, sink = 0, water = "dry" } = rule;
	const half = halfBase.mul(scale);
	if (prop.y !== undefined) {
		const floor = painter.floorBelow({ x, y: prop.y + CAVE_SLACK, z });
		const isDrawn = floor !== undefined && floor > prop.y - CAVE_SLACK;
		return isDrawn
			? CFrame.Angles(0, prop.turn, 0).add(
					new Vector3(x, floor - (rule.structure ? 0 : CAVE_GRADIENT * half.Magnitude) - sink * scale, z),
				)
			: "unfit";
	}
	const { origin } = land.coordinates;
	if (!rule.structure && isNearOpenTunnel(land, x - origin.x, z - origin.z, half.Magnitude + land.recipe.cellSize))
		return "unfit";
	if (rule.building === "fixed")
		return CFrame.Angles(0, prop.turn, 0).add(new Vector3(x, fixedHeight(land, painter, prop) - sink, z));
	const run = math.max(half.Magnitude, align > 0 ? LEAST_RUN : 0);
	const sample = painter.drawnIn(grow({ x0: x, z0: z, x1: x, z1: z }, run + 0.1));
	// A base may overhang the map's edge.
	const { x0, z0, x1, z1 } = grow(land.coordinates.studsOf(land.coordinates.extent), -0.01);
	const drawnAt = (atX: number, atZ: number): Drawn => sample(math.clamp(atX, x0, x1), math.clamp(atZ, z0, z1));
	const middle = drawnAt(x, z);
	if (water !== "shore" && (middle.water !== undefined) !== (water === "under")) return "unfit";

	let rotation = CFrame.Angles(0, prop.turn, 0);
	if (align > 0) {
		const slope = (dx: number, dz: number): number =>
			math.clamp(
				(drawnAt(x + dx, z + dz).top - drawnAt(x - dx, z - dz).top) / (2 * run),
				-rule.maxGradient,
				rule.maxGradient,
			);
		const up = new Vector3(-align * slope(run, 0), 1, -align * slope(0, run)).Unit;
		rotation = CFrame.fromMatrix(Vector3.zero, up.Cross(rotation.ZVector).Unit, up);
	}
	const isStrict = land.recipe.scatter === "stable";
	// A trunk that juts a little over the edge of a block stays on top of it, and is not sunk by a whole step.
	const isNarrow = math.max(half.X, half.Y) <= 0.3 * land.recipe.cellSize;
	let y = middle.top;
	for (const across of sharesAlong(half.X)) {
		for (const along of sharesAlong(half.Y)) {
			const shrink = isRound ? math.max(math.sqrt(across * across + along * along), 1) : 1;
			const offset = rotation.mul(new Vector3(across * half.X, 0, along * half.Y).div(shrink));
			const point = offset.add(new Vector3(x, 0, z));
			const drawn = drawnAt(point.X, point.Z);
			const isOverStep = isNarrow && middle.top - drawn.top > SHEER * offset.Magnitude;
			if (!isOverStep) y = math.min(y, drawn.top - offset.Y);
			const isBlocked =
				isStrict &&
				((water === "dry" && drawn.water !== undefined) ||
					(rule.building === undefined && isReserved(land, point)));
			if (isBlocked) return half.Magnitude > math.max(rule.spacing * 0.65, 6) ? "tooLarge" : "unfit";
		}
	}
	return rotation.add(new Vector3(x, y - sink * scale, z));
}
