//!native
//!optimize 2
// Samples the landform on a lattice that is coarser than the cells, and that all regions share.
import { OPEN_SEA } from "../../atlas/planning/Geography";
import type { Plan } from "../../atlas/planning/Plan";
import { allocate } from "../../core/Buffers";
import { Cache } from "../../core/Cache";
import type { Pace } from "../../core/Pace";
import type { Square } from "../../core/Rect";
import type { CurvePoint } from "../../grid/Curves";
import { smoothstep } from "../../grid/Field";
import { COARSEST_FIELDS, type Flora } from "./Flora";

/** Where each value lies among a point's bytes. Most are those of a Form. Those before Landscape are floats, and the rest bytes. */
export const enum At {
	Height = 0,
	Inland = 4,
	Level = 8,
	/** The least height that finer forms may leave. */
	Lowest = 12,
	Cliffs = 16,
	InScarp = 20,
	Scarps = 24,
	Dunes = 28,
	Gullies = 32,
	Pools = 36,
	Warmth = 40,
	SlopeX = 44,
	SlopeZ = 48,
	/** Studs by which fields are bent, across their rows and along them. */
	BendAcross = 52,
	BendAlong = 56,
	Landscape = 60,
	Biome = 61,
	Moisture = 62,
	NextPoint = 64,
}

/** Cell x, z lies that many steps from `corner`, which is a point of the lattice, in studs from the world's origin. */
export interface Frame {
	readonly corner: CurvePoint;
	readonly step: number;
}

/** Some cells, and the lattice's points under them with two more on each side. */
export interface Tile {
	readonly cells: Square;
	readonly points: buffer;
	/** The cell of the first point, the points on a side, and the cells from one to the next. */
	readonly x0: number;
	readonly z0: number;
	readonly width: number;
	readonly stride: number;
}

/** The most studs between two points of a lattice. */
const LATTICE_STUDS = 25;
/** Studs. An overview with wider pixels has a point for every third one, and any other for at most every second. */
const WIDE_PIXEL = 16;
/** Points on a side of the blocks that are sampled at once, and the fewest of the latest blocks that are remembered. */
const BLOCK = 4;
const BLOCKS_REMEMBERED = 800;
/** Rise over run of the steepest water that pools may lie in. */
const POOL_SLOPE = 0.02;

/** A whole number of cells. */
function spacingUnder(step: number, isRough: boolean): number {
	return step * math.max(math.floor(LATTICE_STUDS / step), !isRough ? 1 : step > WIDE_PIXEL ? 3 : 2);
}

/** The rank of the finest valleys that show on cells of a size, or -1 if none do. */
function rankAt({ scale, valleys }: Plan, step: number, isRough: boolean): number {
	const isCoarse = isRough && 2 * step > LATTICE_STUDS;
	const steps = scale.spacing / (isCoarse ? step : spacingUnder(step, isRough));
	const [forGullies, forBrooks, forRivers] = isCoarse ? [44, 20, 10] : [16, 8, 4];
	return math.min(steps >= forGullies ? 2 : steps >= forBrooks ? 1 : steps >= forRivers ? 0 : -1, valleys.ranks);
}

/** Gives all but the outermost points their slopes, and drains the pools that would lie on one. */
function addSlopes(points: buffer, width: number, spacing: number, pace: Pace): void {
	const down = At.NextPoint * width;
	const change = (at: number, step: number): number =>
		(buffer.readf32(points, at + step) - buffer.readf32(points, at - step)) / (2 * spacing);
	for (const row of $range(1, width - 2)) {
		for (const at of $range(row * down + At.NextPoint, (row + 1) * down - 2 * At.NextPoint, At.NextPoint)) {
			buffer.writef32(points, at + At.SlopeX, change(at + At.Height, At.NextPoint));
			buffer.writef32(points, at + At.SlopeZ, change(at + At.Height, down));
			const pools = buffer.readf32(points, at + At.Pools);
			if (pools === 0) continue;
			const tilt = math.abs(change(at + At.Level, At.NextPoint)) + math.abs(change(at + At.Level, down));
			buffer.writef32(points, at + At.Pools, pools * smoothstep(POOL_SLOPE, POOL_SLOPE / 2, tilt));
		}
		pace();
	}
}

/** Its point 0, 0 is at `corner`, in studs from the world's origin. Caves, peaks and neighbouring regions ask for the same points. */
export class Lattice {
	/** Studs from one point to the next. */
	readonly spacing: number;
	private readonly rank: number;
	private readonly hasFields: boolean;
	private readonly blocks: Cache<buffer>;

	/**
	 * `step` is the size of the cells that it lies under. `isRough` is for where speed matters more than detail, as in an overview.
	 * `cells` is the width of the regions that will be drawn on it, so that no point that their caves have sampled is sampled again.
	 */
	constructor(
		private readonly plan: Plan,
		private readonly flora: Flora,
		readonly corner: CurvePoint,
		step: number,
		{ isRough = false, cells = 0 },
	) {
		const capacity = math.max(BLOCKS_REMEMBERED, (cells / (4 * BLOCK) + 8) ** 2);
		this.blocks = new Cache(capacity, (column, row) => this.sample(column, row));
		this.spacing = spacingUnder(step, isRough);
		this.rank = rankAt(plan, step, isRough);
		this.hasFields = step < COARSEST_FIELDS;
	}

	/** A square of its points, row by row. */
	pointsIn({ x0, z0, width }: Square, pace: Pace): buffer {
		const points = allocate(At.NextPoint * width * width, pace);
		for (const blockZ of $range(z0.idiv(BLOCK), (z0 + width - 1).idiv(BLOCK))) {
			for (const blockX of $range(x0.idiv(BLOCK), (x0 + width - 1).idiv(BLOCK))) {
				const block = this.blocks.get(blockX, blockZ);
				const left = math.max(BLOCK * blockX, x0);
				const bytes = At.NextPoint * (math.min(BLOCK * (blockX + 1), x0 + width) - left);
				for (const z of $range(math.max(BLOCK * blockZ, z0), math.min(BLOCK * (blockZ + 1), z0 + width) - 1)) {
					const from = At.NextPoint * (BLOCK * (z - BLOCK * blockZ - blockX) + left);
					buffer.copy(points, At.NextPoint * ((z - z0) * width + left - x0), block, from, bytes);
				}
				pace();
			}
		}
		addSlopes(points, width, this.spacing, pace);
		return points;
	}

	private sample(blockX: number, blockZ: number): buffer {
		const { plan, flora, corner, spacing, rank } = this;
		const { landform } = plan;
		const block = buffer.create(At.NextPoint * BLOCK * BLOCK);
		for (const point of $range(0, BLOCK * BLOCK - 1)) {
			const x = corner.x + (BLOCK * blockX + (point % BLOCK)) * spacing;
			const z = corner.z + (BLOCK * blockZ + point.idiv(BLOCK)) * spacing;
			const form = landform(x, z, rank, spacing > 40);
			const at = At.NextPoint * point;
			buffer.writef32(block, at + At.Height, form.height);
			buffer.writef32(block, at + At.Inland, form.inland);
			buffer.writef32(block, at + At.Level, form.level);
			buffer.writef32(block, at + At.Lowest, math.min(form.height, form.level + 2));
			buffer.writef32(block, at + At.Cliffs, form.cliffs);
			buffer.writef32(block, at + At.InScarp, form.inScarp);
			buffer.writef32(block, at + At.Scarps, form.scarps);
			buffer.writef32(block, at + At.Dunes, form.dunes);
			buffer.writef32(block, at + At.Gullies, form.gullies);
			buffer.writef32(block, at + At.Pools, form.pools);
			buffer.writef32(block, at + At.Warmth, form.warmth);
			if (this.hasFields && form.inland > -OPEN_SEA) {
				const [across, along] = flora.bendAt(x, z);
				buffer.writef32(block, at + At.BendAcross, across);
				buffer.writef32(block, at + At.BendAlong, along);
			}
			buffer.writeu8(block, at + At.Landscape, form.landscape);
			buffer.writeu8(block, at + At.Biome, flora.biomeAt(x, z, form));
			buffer.writeu8(block, at + At.Moisture, math.round(255 * math.min(0.1 + 0.5 * form.rain, 1)));
		}
		return block;
	}
}
