import { FEATURE_KINDS, type CellFeature, type FeatureKind, type GroundPoint } from "../atlas/Items";
import { findName } from "../core/Names";
import * as read from "../core/Readers";
import { contains, rectOf } from "../core/Rect";
import { distanceBetween } from "../grid/Curves";
import { valueAt } from "../grid/Field";
import type { Recipe } from "../recipe/Recipe";
import type { RawContext } from "./shared/RawContext";
import { heightField } from "./shared/Region";

/** `x` and `z` are cells, and `y` is studs above the world's origin: by default, the ground there as it is so far. */
export interface StagePoint {
	x: number;
	z: number;
	y?: number;
}

export interface StageFeature extends StagePoint {
	/** A built-in kind, or any name of your own. */
	kind: string;
	name?: string;
	/** Studs. */
	radius?: number;
	path?: StagePoint[];
}

const MOST_FEATURES = 10_000;
const MOST_POINTS = 4096;
/** Studs from end to end of a bridge or a waterfall, which a map draws as one Model. */
const LONGEST_SPAN = 500;
const SPANS: FeatureKind[] = ["bridge", "waterfall"];
/** The built-in kinds that games expect to have a path, and those that they expect to have a radius. */
const WITH_PATH: FeatureKind[] = [...SPANS, "river", "cave", "road", "site"];
const WITH_RADIUS: FeatureKind[] = [...SPANS, "lake", "road", "site"];

const cells = read.between(-1_000_000, 1_000_000);
const pointFields = { x: cells, z: cells, y: read.optional(read.between(-10_000, 10_000)) };
const readFields = read.record<StageFeature>({
	...pointFields,
	kind: read.text,
	name: read.optional(read.text),
	radius: read.optional(read.between(0, 100_000)),
	path: read.optional(read.list(read.record<StagePoint>(pointFields), MOST_POINTS)),
});

function checkSpan({ cellSize }: Recipe, { kind, x, z, radius, path }: CellFeature): void {
	if (path!.size() !== 2) error(`a ${kind} needs a path of two points, which are its ends`, 0);
	const [from, to] = path!;
	read.between(kind === "bridge" ? 1 : 0.01, LONGEST_SPAN)(
		distanceBetween(from, to) * cellSize,
		`a ${kind}'s length in studs`,
	);
	read.between(kind === "bridge" ? -LONGEST_SPAN : 1, LONGEST_SPAN)(from.y - to.y, `a ${kind}'s drop`);
	read.between(1, 100)(radius, `a ${kind}'s radius`);
	read.between(0, LONGEST_SPAN)(
		distanceBetween(from, { x, z }) * cellSize,
		`the distance from a ${kind}'s x and z to its start`,
	);
}

/** Checks a feature of a user's stage, and completes it. */
export function readFeature({ recipe, region }: RawContext, typed: unknown): CellFeature {
	const given = readFields(typed, "feature");
	const kind = findName(given.kind, FEATURE_KINDS) ?? given.kind.lower();
	if (!contains(rectOf(region), math.floor(given.x + 0.5), math.floor(given.z + 0.5)))
		error(`it added a feature at ${given.x}, ${given.z}, which is not one of its cells`, 0);
	if (region.features.size() >= MOST_FEATURES) error(`it added over ${MOST_FEATURES} features to one region`, 0);
	if (WITH_PATH.includes(kind) && (given.path?.size() ?? 0) < 2)
		error(`a ${kind} needs a path of two or more points`, 0);
	if (WITH_RADIUS.includes(kind) && given.radius === undefined) error(`a ${kind} needs a radius`, 0);

	const onGround = ({ x, y, z }: StagePoint): GroundPoint => ({
		x,
		y: y ?? valueAt(heightField(region), x - region.x0, z - region.z0),
		z,
	});
	const feature = {
		...given,
		...onGround(given),
		kind,
		path: given.path?.map(onGround),
		plots: kind === "site" ? [] : undefined,
	};
	if (SPANS.includes(kind)) checkSpan(recipe, feature);
	return feature;
}
