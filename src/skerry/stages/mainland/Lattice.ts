//!native
//!optimize 2
// Samples the landform on a lattice that is coarser than the cells, and that all regions share.
import type { Plan } from "../../atlas/planning/Plan";
import { allocate } from "../../core/Buffers";
import type { Pace } from "../../core/Pace";
import type { Square } from "../../core/Rect";
import type { CurvePoint } from "../../grid/Curves";
import { createField, smoothstep, type Field } from "../../grid/Field";
import type { Flora } from "./Flora";

/** Where a grid's cells lie: cell x, z is at `corner` plus that many steps, in studs from the world's origin. */
export interface Frame {
	readonly corner: CurvePoint;
	readonly step: number;
	/** True where speed matters more than detail, as in an overview. */
	readonly isRough?: boolean;
}

// prettier-ignore
const FIELDS = [
	"height", "level", "lowest", "inland", "cliffs", "inScarp", "scarps", "dunes", "gullies", "pools", "warmth", "slopeX", "slopeZ",
] as const;

export type FieldName = (typeof FIELDS)[number];

/** The fields are those of a Form. `lowest` is the least height that finer forms may leave. */
export interface Lattice extends Readonly<Record<FieldName, Field>> {
	/** Cells from one point to the next, and the cell of the first. */
	readonly stride: number;
	readonly x0: number;
	readonly z0: number;
	/** A byte for each point. */
	readonly landscapes: buffer;
	readonly biomes: buffer;
	readonly moistures: buffer;
	/** The fields that are anywhere of any account. */
	readonly used: Set<FieldName>;
}

/** The most studs between two points of the lattice. */
const LATTICE_STUDS = 24;
/** Rise over run of the steepest water that pools may lie in. */
const POOL_SLOPE = 0.02;

/** A power of two, so that a cell's place between the points is exact wherever its region starts. */
export function strideOf(step: number, isRough = false): number {
	let stride = step > LATTICE_STUDS / 2 && isRough ? 2 : 1;
	while (2 * stride * step <= LATTICE_STUDS && stride < 64) stride *= 2;
	return stride;
}

/** The rank of the finest valleys that show at a step, or -1 if none do. */
function rankAt({ scale, valleys }: Plan, step: number): number {
	const steps = scale.spacing / step;
	return math.min(steps >= 22 ? 2 : steps >= 10 ? 1 : steps >= 4 ? 0 : -1, valleys.ranks);
}

/** The points under a square, with two more on each side. */
export function sampleLattice(
	plan: Plan,
	flora: Flora,
	{ corner, step, isRough }: Frame,
	square: Square,
	pace: Pace,
): Lattice {
	const stride = strideOf(step, isRough);
	const left = square.x0.idiv(stride) - 2;
	const top = square.z0.idiv(stride) - 2;
	const width = math.ceil(square.width / stride) + 6;
	const fields = {} as Record<FieldName, Field>;
	for (const name of FIELDS) fields[name] = createField(width, pace);
	const [height, level, lowest, inland, cliffs, inScarp, scarps, dunes, gullies, pools, warmth, slopeX, slopeZ] =
		FIELDS.map((name) => fields[name].data);
	const [landscapes, biomes, moistures] = [0, 1, 2].map(() => allocate(width * width, pace));
	const used = new Set<FieldName>();
	const rank = rankAt(plan, stride * step);
	const { landform } = plan;

	for (const row of $range(0, width - 1)) {
		const z = corner.z + (top + row) * stride * step;
		for (const column of $range(0, width - 1)) {
			const x = corner.x + (left + column) * stride * step;
			const form = landform(x, z, rank);
			const point = row * width + column;
			const at = 4 * point;
			buffer.writef32(height, at, form.height);
			buffer.writef32(level, at, form.level);
			buffer.writef32(lowest, at, math.min(form.height, form.level + 2));
			buffer.writef32(inland, at, form.inland);
			buffer.writef32(cliffs, at, form.cliffs);
			buffer.writef32(inScarp, at, form.inScarp);
			buffer.writef32(scarps, at, form.scarps);
			buffer.writef32(dunes, at, form.dunes);
			buffer.writef32(gullies, at, form.gullies);
			buffer.writef32(pools, at, form.pools);
			buffer.writef32(warmth, at, form.warmth);
			buffer.writeu8(landscapes, point, form.landscape);
			buffer.writeu8(biomes, point, flora.biomeAt(x, z, form));
			buffer.writeu8(moistures, point, math.round(255 * math.min(0.1 + 0.5 * form.rain, 1)));
			if (form.cliffs > 0) used.add("cliffs");
			if (form.scarps > 0) used.add("scarps");
			if (form.dunes > 0) used.add("dunes");
			if (form.gullies > 0) used.add("gullies");
			if (form.pools > 0) used.add("pools");
			if (column % 16 === 0) pace();
		}
	}

	const perRun = 1 / (2 * stride * step);
	const down = 4 * width;
	for (const row of $range(1, width - 2)) {
		for (const at of $range(row * down + 4, (row + 1) * down - 8, 4)) {
			buffer.writef32(slopeX, at, (buffer.readf32(height, at + 4) - buffer.readf32(height, at - 4)) * perRun);
			buffer.writef32(
				slopeZ,
				at,
				(buffer.readf32(height, at + down) - buffer.readf32(height, at - down)) * perRun,
			);
			if (buffer.readf32(pools, at) === 0) continue;
			const tilt =
				math.abs(buffer.readf32(level, at + 4) - buffer.readf32(level, at - 4)) +
				math.abs(buffer.readf32(level, at + down) - buffer.readf32(level, at - down));
			buffer.writef32(
				pools,
				at,
				buffer.readf32(pools, at) * smoothstep(POOL_SLOPE, POOL_SLOPE / 2, tilt * perRun),
			);
		}
		pace();
	}
	return { ...fields, stride, x0: left * stride, z0: top * stride, landscapes, biomes, moistures, used };
}
