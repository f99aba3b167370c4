import { Box3, Vector3, type Matrix4 } from "three";
import { addUnder, keyAt } from "./Buckets.js";
import { FLOATS_A_PART, frameOf, isOpaque, NO_COLLISION } from "./PartMeshes.js";

/** Studs on a side of the squares by which parts are looked up. */
const BUCKET = 16;

/** Whether a point of the unit cube is in a Block, WedgePart, CornerWedgePart, Ball or Cylinder. */
const SHAPES: ((point: Vector3) => boolean)[] = [
	() => true,
	({ y, z }) => y <= z,
	({ x, y, z }) => y <= x && y <= -z,
	(point) => point.length() <= 0.5,
	({ y, z }) => Math.hypot(y, z) <= 0.5,
];

interface Solid {
	readonly box: Box3;
	readonly toUnitCube: Matrix4;
	readonly shape: number;
	readonly collides: boolean;
}

const local = new Vector3();

/** Says whether a point is inside one of a scene's parts. They are only sorted when first asked about. */
export class Parts {
	private buckets?: Map<number, Solid[]>;

	constructor(private readonly floats: Float32Array) {}

	/** In a part that a player would bump into. */
	blocksWay(point: Vector3): boolean {
		return this.has(point, true);
	}

	/** In any part that cannot be seen through, such as leaves. */
	blocksView(point: Vector3): boolean {
		return this.has(point, false);
	}

	private has(point: Vector3, mustCollide: boolean): boolean {
		const near = (this.buckets ??= this.sort()).get(keyAt(BUCKET, point.x, point.z));
		return (near ?? []).some(({ box, toUnitCube, shape, collides }) => {
			if ((mustCollide && !collides) || !box.containsPoint(point)) return false;
			const { x, y, z } = local.copy(point).applyMatrix4(toUnitCube);
			return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 0.5001 && SHAPES[shape](local);
		});
	}

	private sort(): Map<number, Solid[]> {
		const buckets = new Map<number, Solid[]>();
		for (let at = 0; at < this.floats.length; at += FLOATS_A_PART) {
			const part = this.floats.subarray(at, at + FLOATS_A_PART);
			const collides = part[0] < NO_COLLISION;
			if (!collides && !isOpaque(part)) continue;
			const frame = frameOf(part);
			const box = new Box3()
				.setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1))
				.applyMatrix4(frame)
				.expandByScalar(0.01);
			const solid = { box, toUnitCube: frame.invert(), shape: part[0] % NO_COLLISION, collides };
			addUnder(buckets, BUCKET, [box.min.x, box.max.x], [box.min.z, box.max.z], solid);
		}
		return buckets;
	}
}
