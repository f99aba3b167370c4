// The 3D view that index.html and the designer share.
import { Group, Mesh, Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import { CSS2DRenderer } from "three/addons/renderers/CSS2DRenderer.js";
import { Cameras } from "./Cameras.js";
import { addDaylight } from "./Daylight.js";
import { create } from "./Dom.js";
import { cast } from "./Ground.js";
import { createMarkers } from "./Markers.js";
import { createMaterials } from "./Materials.js";
import { cellAt, type Scenery } from "./SceneData.js";

/** It fires "world" when it is given one, and "frame" after each drawing. Its constructor throws without WebGL. */
export class Viewer extends EventTarget {
	readonly materials = createMaterials();
	readonly cameras: Cameras;
	readonly canvas: HTMLCanvasElement;

	private readonly scene = new Scene();
	private readonly world = new Group();
	private readonly daylight = addDaylight(this.scene);
	private readonly renderer = new WebGLRenderer({ antialias: true });
	private readonly labels = new CSS2DRenderer({ element: create("div", { className: "labels" }) });

	constructor(readonly container: HTMLElement) {
		super();
		this.canvas = this.renderer.domElement;
		this.canvas.tabIndex = 0;
		this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
		Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
		container.prepend(this.canvas, this.labels.domElement);
		this.scene.add(this.world);
		this.cameras = new Cameras(this.canvas, () => this.redraw());
		new ResizeObserver(() => this.redraw()).observe(container);
	}

	/** The camera stays where it is, unless the map's width has changed. */
	show(scenery: Scenery): void {
		const { cameras } = this;
		const before = cameras.scenery && cameras.across;
		this.world.traverse((object) => object instanceof Mesh && object.geometry.dispose());
		this.world.clear().add(...scenery.objects, ...createMarkers(scenery));
		this.materials.setWorld(scenery);
		this.daylight.invalidate();
		cameras.scenery = scenery;
		this.fit();
		if (!before || Math.abs(cameras.across / before - 1) > 0.05) cameras.reset();
		else if (cameras.isStanding) cameras.standAgain();
		else cameras.settle();
		this.dispatchEvent(new Event("world"));
	}

	turnSun(bearing: number): void {
		this.daylight.turnSun(bearing);
		this.redraw();
	}

	/** The ground or water under a point of the window. */
	pointUnder({ clientX, clientY }: Pick<MouseEvent, "clientX" | "clientY">): Vector3 | undefined {
		const { camera, scenery, isStanding } = this.cameras;
		if (!scenery) return undefined;
		const { left, top, width, height } = this.canvas.getBoundingClientRect();
		const caster = new Raycaster();
		caster.setFromCamera(
			new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
			camera,
		);
		const { ground, parts, cells, grid } = scenery;
		const isHit = (point: Vector3): boolean => {
			const level = cells.water[cellAt(grid, point.x, point.z)];
			const isWater =
				point.y <= level && level < camera.position.y && point.y > ground.floorAt(point.x, point.z) - 2;
			return (
				isWater ||
				(isStanding
					? ground.isSolid(point) || parts.blocksWay(point)
					: point.y <= ground.floorAt(point.x, point.z))
			);
		};
		return cast(caster.ray, isHit, 4 * this.cameras.across + 2000);
	}

	redraw(): void {
		const { dataset } = document.body;
		if (dataset.state === "drawing" || !this.cameras.scenery) return;
		dataset.state = "drawing";
		requestAnimationFrame(() => {
			const { camera, scenery } = this.cameras;
			const { x, y, z } = camera.position;
			const cell = cellAt(scenery!.grid, x, z);
			this.fit();
			const isUnderWater = y < scenery!.cells.water[cell] && y > scenery!.cells.height[cell];
			this.renderer.shadowMap.needsUpdate = this.daylight.follow(this.cameras, isUnderWater);
			this.renderer.render(this.scene, camera);
			this.labels.render(this.scene, camera);
			Object.assign(dataset, { state: "drawn", camera: camera.position.toArray().join() });
			this.dispatchEvent(new Event("frame"));
		});
	}

	private fit(): void {
		const [width, height] = [this.container.clientWidth || 1, this.container.clientHeight || 1];
		if (!this.renderer.getSize(new Vector2()).equals(new Vector2(width, height)))
			this.renderer.setSize(width, height);
		this.labels.setSize(width, height);
		Object.assign(this.cameras.camera, { aspect: width / height }).updateProjectionMatrix();
	}
}

/** A viewer, or a message in the container where the browser cannot draw one. */
export function openViewer(container: HTMLElement): Viewer | undefined {
	container.replaceChildren();
	try {
		return new Viewer(container);
	} catch {
		container.append(
			create(
				"p",
				{ className: "notice" },
				"This browser has no WebGL, which the 3D view needs. Turn on hardware acceleration, or try another browser.",
			),
		);
		return undefined;
	}
}
