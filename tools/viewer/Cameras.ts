import { PerspectiveCamera, Ray, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { EYE_HEIGHT, footingNear, walk } from "./Footing.js";
import { cast } from "./Ground.js";
import { cellAt, type Scenery } from "./SceneData.js";

/** Studs that an orbit stays over the ground, at least. */
const CLEARANCE = 4;
const [HOME_DIRECTION, HOME_FOV] = [new Vector3(0.12, 0.75, 0.88).normalize(), 36];

/** One camera that either orbits the ground under the middle of the view, or stands on it. */
export class Cameras {
	readonly camera = new PerspectiveCamera();
	isStanding = false;
	/** True while it shows the whole map, and has not been moved. */
	isAtHome = false;
	scenery?: Scenery;

	private readonly controls: OrbitControls;
	private homeDistance = 0;

	constructor(
		canvas: HTMLElement,
		private readonly onChange: () => void,
	) {
		this.controls = new OrbitControls(this.camera, canvas);
		this.controls.screenSpacePanning = false;
		this.controls.addEventListener("start", () => {
			this.isAtHome = false;
			this.seatTarget();
		});
		this.controls.addEventListener("change", () => this.settle());
	}

	get across(): number {
		return this.scenery!.grid.width * this.scenery!.grid.step;
	}

	get centre(): Vector3 {
		const { grid, seaLevel } = this.scenery!;
		const half = (this.across - grid.step) / 2;
		return new Vector3(grid.west + half, seaLevel, grid.north + half);
	}

	/** Studs from the camera down to the ground or the sea. */
	get altitude(): number {
		const { x, y, z } = this.camera.position;
		return this.isStanding ? 0 : Math.max(y - this.surfaceAt(x, z), 0);
	}

	/** The point that is orbited, or the feet. */
	get place(): Vector3 {
		return this.isStanding
			? this.camera.position.clone().sub({ x: 0, y: EYE_HEIGHT, z: 0 })
			: this.controls.target.clone();
	}

	/** Shows the whole map, whatever the shape of the window. */
	reset(): void {
		const target = new Vector3(0, 0, 0.08 * this.across).add(this.centre);
		const { grid, cells } = this.scenery!;
		const shares = Array.from({ length: 33 }, (_, index) => index / 32 - 0.5);
		const outline = shares
			.flatMap((x) => shares.map((z) => new Vector3(x, 0, z).multiplyScalar(this.across).add(this.centre)))
			.flatMap((atSeaLevel) => {
				const { x, z } = this.ontoMap(atSeaLevel.clone());
				return [atSeaLevel, atSeaLevel.clone().setY(cells.height[cellAt(grid, x, z)])];
			});
		const trial = new PerspectiveCamera(HOME_FOV, this.camera.aspect, 1, 1e7);
		const isInView = (point: Vector3): boolean => {
			const { x, y, z } = point.clone().project(trial);
			return Math.max(Math.abs(x), Math.abs(y)) < 0.94 && z < 1;
		};
		this.homeDistance = this.across;
		do {
			trial.position
				.copy(HOME_DIRECTION)
				.multiplyScalar((this.homeDistance *= 1.02))
				.add(target);
			trial.lookAt(target);
			trial.updateMatrixWorld();
		} while (!outline.every(isInView));
		this.view(trial.position, target, HOME_FOV);
		this.isAtHome = true;
	}

	/** Orbits `to`, starting at `from`. */
	view(from: Vector3, to: Vector3, fov = 55): void {
		this.look(from, to, fov, false);
	}

	/** Stands on the first floor under a point or, if there is no room there, near it: towards `back` if that is given. */
	stand(at: Vector3, facing = this.centre, back?: Vector3): void {
		const feet = footingNear(this.scenery!, this.ontoMap(at.clone()), back);
		if (feet) this.standFacing(feet, new Vector3(facing.x - at.x + 0.1, 0, facing.z - at.z).normalize().setY(0.05));
	}

	/** After the ground has changed. */
	standAgain(): void {
		this.stand(
			this.place.setY(Infinity),
			this.camera.getWorldDirection(new Vector3()).multiplyScalar(1000).add(this.place),
		);
	}

	/** Takes a step to the right and ahead, as far as no wall is in the way. */
	walk(right: number, ahead: number): void {
		const stride = new Vector3(right, 0, -ahead)
			.applyQuaternion(this.camera.quaternion)
			.setY(0)
			.setLength(Math.hypot(right, ahead));
		this.standFacing(walk(this.scenery!, this.place, stride), this.camera.getWorldDirection(new Vector3()));
	}

	/** Keeps the camera over the ground and near the map. */
	settle(): void {
		const { position } = this.camera;
		const { target } = this.controls;
		if (!this.scenery) return;
		if (!this.isStanding) {
			const shift = this.ontoMap(target.clone()).sub(target);
			target.add(shift);
			position.add(shift).setY(Math.max(position.y, this.surfaceAt(position.x, position.z) + CLEARANCE));
			this.camera.lookAt(target);
		}
		Object.assign(this.camera, {
			near: 0.5 + this.altitude / 40,
			far: 12 * this.across + 9000,
		}).updateProjectionMatrix();
		this.onChange();
	}

	private surfaceAt(x: number, z: number): number {
		const { ground, seaLevel } = this.scenery!;
		// The highest of a few points, so that a cliff beside the camera does not cut the view.
		return Math.max(seaLevel, ...[-2, 2].flatMap((dx) => [-2, 2].map((dz) => ground.floorAt(x + dx, z + dz))));
	}

	private ontoMap(point: Vector3): Vector3 {
		const { west, north, step, width } = this.scenery!.grid;
		const span = (width - 1) * step;
		return point.clamp(new Vector3(west, -Infinity, north), new Vector3(west + span, Infinity, north + span));
	}

	/** Slides the point that is orbited along the line of sight to the ground, which leaves the view as it is. */
	private seatTarget(): void {
		if (this.isStanding || !this.scenery) return;
		const { ground, seaLevel } = this.scenery;
		const ray = new Ray(this.camera.position, this.camera.getWorldDirection(new Vector3()));
		const hit = cast(
			ray,
			({ x, y, z }) => y <= Math.max(ground.floorAt(x, z), seaLevel),
			this.controls.maxDistance,
		);
		if (hit && this.ontoMap(hit.clone()).equals(hit)) this.controls.target.copy(hit);
	}

	private look(from: Vector3, to: Vector3, fov: number, isStanding: boolean): void {
		[this.isStanding, this.isAtHome] = [isStanding, false];
		this.camera.fov = fov;
		this.camera.position.copy(from);
		this.controls.target.copy(to);
		Object.assign(this.controls, {
			enableZoom: !isStanding,
			enablePan: !isStanding,
			rotateSpeed: isStanding ? -0.4 : 1,
			minDistance: isStanding ? 0 : 10,
			maxDistance: 1.3 * Math.max(1.6 * this.across, this.homeDistance),
			maxPolarAngle: isStanding ? Math.PI : 0.56 * Math.PI,
		}).update();
		this.settle();
	}

	/** Orbiting a point just ahead of the eye is the same as turning the head. */
	private standFacing(feet: Vector3, direction: Vector3): void {
		const eye = feet.clone().setY(feet.y + EYE_HEIGHT);
		this.look(eye, direction.setLength(0.1).add(eye), 60, true);
	}
}
