// Measures a model: its base, which is what stands on the ground, and its body, which is what a player could be inside.

/** In studs from the model's foot, which is the middle of its base, along the world's axes. */
export interface Footprint {
	/** In the world, where the model was measured. */
	readonly foot: Vector3;
	/** Half the base's width on X and on Z. */
	readonly halfBase: Vector2;
	/** True if the base is nearer to the ellipse within that rectangle, as a cylinder's is. */
	readonly isRound: boolean;
	/** For each part, how high it starts and how far out it reaches. */
	readonly body: { readonly bottom: number; readonly reach: number }[];
}

/** The base is what lies within this share of the height above the lowest point, but within these limits in studs. */
const [BASE_SHARE, THINNEST_BASE, THICKEST_BASE] = [0.08, 0.3, 1.2];
/** A mesh's shape cannot be read. One that is as tall as it is wide is taken for a tree, with this share as its trunk. */
const [TRUNK_SHARE, MESH_SHARE] = [0.15, 0.75];

const onCube = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z).div(2);
const SQUARE = [
	[-1, -1],
	[1, -1],
	[1, 1],
	[-1, 1],
];
const CIRCLE = [...SQUARE.map(([a, b]) => [0.71 * a, 0.71 * b]), [1, 0], [0, 1], [-1, 0], [0, -1]];

function isMesh(part: BasePart): boolean {
	return part.IsA("TriangleMeshPart") || part.FindFirstChildOfClass("SpecialMesh") !== undefined;
}

/** The corners of a part, or some points around it if it is round. */
export function outlineOf(part: BasePart): Vector3[] {
	const { CFrame: frame, Size: size } = part;
	const shape = part.IsA("Part") && !isMesh(part) ? part.Shape.Name : part.ClassName;
	if (shape === "Ball") {
		const radius = math.min(size.X, size.Y, size.Z) / 2;
		const rings = [
			[-1, 0.3],
			[0, 1],
			[1, 0.3],
		];
		return rings.reduce(
			(all, [y, out]) => [
				...all,
				...CIRCLE.map(([x, z]) => frame.Position.add(new Vector3(x * out, y, z * out).mul(radius))),
			],
			new Array<Vector3>(),
		);
	}
	const floor = SQUARE.map(([x, z]) => onCube(x, -1, z));
	const points =
		shape === "Cylinder"
			? [...CIRCLE.map(([y, z]) => onCube(-1, y, z)), ...CIRCLE.map(([y, z]) => onCube(1, y, z))]
			: shape === "WedgePart" || shape === "Wedge"
				? [...floor, onCube(-1, 1, 1), onCube(1, 1, 1)]
				: shape === "CornerWedgePart" || shape === "CornerWedge"
					? [...floor, onCube(1, 1, -1)]
					: [...floor, ...SQUARE.map(([x, z]) => onCube(x, 1, z))];
	return points.map((point) => frame.mul(point.mul(size)));
}

export function boxAround(points: Vector3[]): LuaTuple<[Vector3, Vector3]> {
	return $tuple(
		points.reduce((low, point) => low.Min(point)),
		points.reduce((high, point) => high.Max(point)),
	);
}

/** Parts that cannot be seen are no part of the base, unless all are so. `pivot` is the model's own. */
export function measure(parts: BasePart[], pivot: Vector3): Footprint {
	const outlines = parts.map(outlineOf);
	const isAnySeen = parts.some(({ Transparency }) => Transparency < 1);
	const seen: Vector3[] = [];
	parts.forEach((part, index) => {
		if (part.Transparency < 1 || !isAnySeen) for (const point of outlines[index]) seen.push(point);
	});
	const [lowest, highest] = boxAround(seen);
	const height = highest.Y - lowest.Y;
	const baseTop = lowest.Y + math.clamp(BASE_SHARE * height, THINNEST_BASE, THICKEST_BASE);
	const base = seen.filter(({ Y }) => Y <= baseTop);
	const [low, high] = boxAround(base);
	let foot = new Vector3((low.X + high.X) / 2, lowest.Y, (low.Z + high.Z) / 2);
	let halfBase = new Vector2(high.X - low.X, high.Z - low.Z).div(2);

	const isRound = base.every(({ X, Z }) => new Vector2(X - foot.X, Z - foot.Z).div(halfBase).Magnitude < 1.05);

	if (
		parts.every(
			(part, index) => isMesh(part) || part.Transparency >= 1 || outlines[index].every(({ Y }) => Y > baseTop),
		)
	) {
		const offset = pivot.sub(foot).Abs();
		// Whoever put a mesh's pivot at its bottom has said where it stands.
		if (pivot.Y <= baseTop && offset.X <= halfBase.X && offset.Z <= halfBase.Y)
			foot = new Vector3(pivot.X, lowest.Y, pivot.Z);
		halfBase = halfBase.mul(height >= 1.6 * math.max(halfBase.X, halfBase.Y) ? TRUNK_SHARE : MESH_SHARE);
	}
	const body = outlines.map((points) => ({
		bottom: math.min(...points.map(({ Y }) => Y)) - foot.Y,
		reach: math.max(...points.map(({ X, Z }) => new Vector2(X - foot.X, Z - foot.Z).Magnitude)),
	}));
	return { foot, halfBase, isRound, body };
}

/** Studs from its foot that a model reaches, below `headroom` studs over it. */
export function reachOf({ body }: Footprint, scale: number, headroom: number): number {
	return body.reduce(
		(most, { bottom, reach }) => (bottom * scale < headroom ? math.max(most, reach * scale) : most),
		0,
	);
}
