// The entries of "Go to", and where to look at each from.
import { Vector3 } from "three";
import type { Feature } from "../preview/Types.js";
import { capitalised } from "./Dom.js";
import { middleOf } from "./Markers.js";
import { cellAt, type Scenery } from "./SceneData.js";

type Scene = Pick<Scenery, "ground" | "parts" | "features" | "grid">;

/** The kinds that are listed without a name, and how many of each. */
const [LISTED_KINDS, MOST_OF_A_KIND] = [
	["structure", "site", "tunnel", "cave", "peak", "lake", "river", "waterfall", "bridge"],
	8,
];
/** Rise over run of the lines of sight that are tried, and the turns from the wanted side, in radians. */
const [SLOPES, TURNS] = [
	[0.55, 1.1, 2.5],
	[0, 0.5, -0.5, 1, -1, 1.6, -1.6, 2.3, -2.3, 3.1],
];

function isDrawn({ grid, ground, parts }: Scene, feature: Feature): boolean {
	const [x, y, z] = middleOf(feature);
	if (cellAt(grid, x, z) < 0) return false;
	if (feature.kind === "bridge") return parts.blocksWay(new Vector3(x, y, z));
	return feature.kind !== "cave" || !ground.isSolid(new Vector3(...feature.path!.at(-1)!).add({ x: 0, y: 5, z: 0 }));
}

export function listPlaces(scene: Scene): [string, Feature][] {
	const features = scene.features.filter((feature) => isDrawn(scene, feature));
	const unnamed = LISTED_KINDS.flatMap((kind) =>
		features
			.filter((each) => each.kind === kind && each.name === undefined)
			.slice(0, MOST_OF_A_KIND)
			.map((feature, index): [string, Feature] => [`${capitalised(feature.rule ?? kind)} ${index + 1}`, feature]),
	);
	return [
		...features.flatMap((feature): [string, Feature][] =>
			feature.name === undefined ? [] : [[feature.name, feature]],
		),
		...unnamed,
	];
}

/** The studs of ground and parts between two points, leaving out the first few. */
export function obstruction({ ground, parts }: Scene, place: Vector3, eye: Vector3): number {
	let studs = 0;
	for (let out = 4, length = eye.distanceTo(place); out < length; out++) {
		const point = place.clone().lerp(eye, out / length);
		if (ground.isSolid(point) || parts.blocksView(point)) studs++;
	}
	return studs;
}

/** A view of a feature from as near to the side of `camera` as is clear. A waterfall is seen from downstream. */
export function viewOf(scene: Scene, feature: Feature, camera: Vector3): { from: Vector3; to: Vector3 } {
	const [lip, foot] = feature.kind === "waterfall" ? feature.path!.map((point) => new Vector3(...point)) : [];
	const to = lip ? lip.clone().lerp(foot, 0.5) : new Vector3(...middleOf(feature));
	to.y = Math.max(to.y, scene.ground.floorAt(to.x, to.z)) + 1;
	const side = (lip ? foot.clone().sub(lip) : camera.clone().sub(to))
		.setY(0)
		.add({ x: 0, y: 0, z: 1e-3 })
		.normalize();
	const studs = feature.kind === "peak" ? 320 : 60 + 1.6 * (feature.radius ?? Math.max(40, ...(feature.size ?? [])));
	const eyes = SLOPES.flatMap((slope) =>
		TURNS.map((turn) =>
			side
				.clone()
				.applyAxisAngle(new Vector3(0, 1, 0), turn)
				.setY(slope)
				.setLength(1.15 * studs)
				.add(to),
		),
	);
	const blocked = eyes.map((eye) => obstruction(scene, to, eye));
	return { from: eyes[blocked.indexOf(Math.min(...blocked))], to };
}
