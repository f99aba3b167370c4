// Where someone can stand in a scene, and where a step takes them. Places are those of the feet.
import { Line3, Vector3 } from "three";
import { cellAt, type Scenery } from "./SceneData.js";

/** All in studs. */
export const EYE_HEIGHT = 6;
const [HIGHEST_STEP, HEAD_ROOM] = [2.4, 0.7];
/** Ground and parts are probed at points this far apart, which is under the thinnest rail. */
const PROBE = 0.35;
const DEEPEST_FALL = 2000;

type Scene = Pick<Scenery, "ground" | "parts" | "features" | "grid">;

/** Around the eye, which must keep clear of walls or it would see through them. */
const HEAD = [
	new Vector3(0, HEAD_ROOM, 0),
	...Array.from(
		{ length: 8 },
		(_, way) => new Vector3(Math.cos((way * Math.PI) / 4), 0.3, Math.sin((way * Math.PI) / 4)),
	),
];

function isSolid({ ground, parts }: Scene, point: Vector3): boolean {
	// Stepped ground is made of parts, which are more exact than its heights.
	return parts.blocksWay(point) || (ground.step === undefined && ground.isSolid(point));
}

/** The first floor under a point that is in the open. */
function floorUnder(scene: Scene, from: Vector3): Vector3 | undefined {
	if (isSolid(scene, from)) return undefined;
	const point = from.clone();
	while (!isSolid(scene, point.setY(point.y - PROBE))) if (point.y < from.y - DEEPEST_FALL) return undefined;
	for (let gap = PROBE / 2; gap > 0.02; gap /= 2) if (!isSolid(scene, point.setY(point.y + gap))) point.y -= gap;
	return point;
}

/** The height of a bridge's deck over a place, if there is one. */
function deckOver({ features }: Scene, { x, z }: Vector3): number | undefined {
	for (const { kind, path, radius } of features) {
		if (kind !== "bridge") continue;
		const plan = new Line3(...path!.map(([endX, , endZ]) => new Vector3(endX, 0, endZ)));
		const share = plan.closestPointToPointParameter(new Vector3(x, 0, z), false);
		if (share >= 0 && share <= 1 && plan.at(share, new Vector3()).distanceTo({ x, y: 0, z }) <= radius!)
			return path![0][1] + share * (path![1][1] - path![0][1]);
	}
	return undefined;
}

function hasRoom(scene: Scene, feet: Vector3): boolean {
	const { ground } = scene;
	for (let up = PROBE; up <= EYE_HEIGHT; up += PROBE)
		if (isSolid(scene, feet.clone().setY(feet.y + up))) return false;
	return HEAD.every((offset) => {
		const point = feet
			.clone()
			.setY(feet.y + EYE_HEIGHT)
			.add(offset);
		const rise = ground.floorAt(point.x, point.z) - feet.y;
		const isNextStep = ground.step !== undefined && rise > EYE_HEIGHT && rise < ground.step + 1;
		return isNextStep || !isSolid(scene, point);
	});
}

/** The feet of someone who is let down from a point, if they have room there. Who comes under a bridge is put on it. */
export function footingUnder(scene: Scene, from: Vector3): Vector3 | undefined {
	let feet = cellAt(scene.grid, from.x, from.z) >= 0 ? floorUnder(scene, from) : undefined;
	const deck = feet && deckOver(scene, feet);
	const isUnderDeck =
		feet && deck !== undefined && feet.y < deck - 0.5 && feet.y > scene.ground.floorAt(feet.x, feet.z) - EYE_HEIGHT;
	if (isUnderDeck) feet = floorUnder(scene, from.clone().setY(deck + EYE_HEIGHT));
	return feet && hasRoom(scene, feet) ? feet : undefined;
}

/** The nearest footing to a point, looking first along `back`. With an infinite height, it is on the topmost ground. */
export function footingNear(scene: Scene, point: Vector3, back?: Vector3): Vector3 | undefined {
	const lifted = ({ x, y, z }: Vector3): Vector3 =>
		new Vector3(x, Number.isFinite(y) ? y : scene.ground.floorAt(x, z) + HIGHEST_STEP, z);
	const offsets = Array.from({ length: back ? 30 : 0 }, (_, studs) => back!.clone().setLength(studs));
	// Outward along a sunflower's spiral.
	for (let seed = 0; seed < 300; seed++)
		offsets.push(new Vector3(Math.cos(2.4 * seed), 0, Math.sin(2.4 * seed)).multiplyScalar(2 * Math.sqrt(seed)));
	for (const offset of offsets) {
		const from = lifted(offset.add(point));
		const feet = Number.isFinite(from.y) ? footingUnder(scene, from) : undefined;
		if (feet) return feet;
	}
	return Number.isFinite(point.y) ? footingNear(scene, point.clone().setY(Infinity)) : undefined;
}

/** Walks as far along a level `stride` as there is a way, sliding along a wall that it meets at a slant. */
export function walk(scene: Scene, start: Vector3, stride: Vector3): Vector3 {
	const { ground } = scene;
	const steps = Math.ceil(stride.length() / PROBE);
	let feet = start;
	for (let step = 0; step < steps; step++) {
		const stepAt = (turn: number): Vector3 | undefined => {
			const to = stride
				.clone()
				.applyAxisAngle(new Vector3(0, 1, 0), turn)
				.multiplyScalar(Math.cos(turn) / steps)
				.add(feet);
			const ledge = Math.max(
				...[0, 1].map((ahead) =>
					ground.floorAt(to.x + (ahead * stride.x) / steps, to.z + (ahead * stride.z) / steps),
				),
			);
			const isClimbed = ground.step !== undefined && ledge > feet.y && ledge < feet.y + ground.step + 1;
			return footingUnder(scene, to.setY(Math.max(feet.y + HIGHEST_STEP, isClimbed ? ledge + PROBE : -Infinity)));
		};
		const next = stepAt(0) ?? stepAt(0.9) ?? stepAt(-0.9);
		if (!next) break;
		feet = next;
	}
	return feet;
}
