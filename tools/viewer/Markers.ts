import { BoxGeometry, Group, Mesh, MeshLambertMaterial, type Object3D } from "three";
import { CSS2DObject } from "three/addons/renderers/CSS2DRenderer.js";
import type { Feature, Point } from "../preview/Types.js";
import { create } from "./Dom.js";
import { cellAt, type Scenery } from "./SceneData.js";

/** Studs over its feature at which a name floats, clear of trees and roofs. */
const LIFT = 34;

/** Each box of a player's figure, 5.2 studs tall: its colour, width, height and depth, and the x and y of its middle. */
// prettier-ignore
const FIGURE = [
	[0x4b9a4b, 0.95, 2, 1, -0.5, 1], [0x4b9a4b, 0.95, 2, 1, 0.5, 1], [0x2f6fc0, 2, 2, 1, 0, 3],
	[0xf5cd30, 0.95, 2, 1, -1.5, 3], [0xf5cd30, 0.95, 2, 1, 1.5, 3], [0xf5cd30, 1.2, 1.2, 1.2, 0, 4.6],
];

/** A river's position is its mouth, so it is pointed out halfway along. */
export function middleOf({ kind, position, path }: Feature): Point {
	return kind === "river" ? path![path!.length >> 1] : position;
}

function createLabel(feature: Feature): Object3D {
	const label = new CSS2DObject(
		create("span", { textContent: feature.name ?? feature.rule, className: `label ${feature.kind}` }),
	);
	label.position.fromArray(middleOf(feature)).y += LIFT;
	return label;
}

/** The features' names, and a player's figure for scale a few steps from the spawn. */
export function createMarkers({ features, spawn: [x, y, z], grid, ground }: Scenery): Object3D[] {
	const figure = new Group();
	for (const [color, width, height, depth, aside, up] of FIGURE) {
		const box = Object.assign(new Mesh(new BoxGeometry(width, height, depth), new MeshLambertMaterial({ color })), {
			castShadow: true,
		});
		figure.add(box.translateX(aside).translateY(up));
	}
	const half = (grid.width * grid.step) / 2;
	figure.position.set(x, y, z);
	figure.lookAt(grid.west + half, y, grid.north + half);
	const { position } = figure.translateZ(11).translateX(-3);
	position.y = Math.max(ground.floorAt(position.x, position.z), y - 8);
	const isLabelled = (feature: Feature): boolean => {
		const [east, , south] = middleOf(feature);
		return (feature.name ?? feature.rule) !== undefined && cellAt(grid, east, south) >= 0;
	};
	return [figure, ...features.filter(isLabelled).map(createLabel)];
}
