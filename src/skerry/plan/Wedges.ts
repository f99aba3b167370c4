//!native
//!optimize 2
import { cellRect, forEachCell, type Rect } from "../core/Rect";
import type { Columns } from "./Columns";
import { heightRange } from "./ReadColumns";
import { bedrockTop } from "./Soil";
import { BULGE, topLayer, VOXEL } from "./Voxel";
import type { VoxelLayout } from "./VoxelLayout";
import { AIR, BEDROCK, fill, WATER, type VoxelStep } from "./VoxelSteps";

/** A wedge one voxel long fills nothing, so ground is laid in squares of two voxels. */
export const WEDGE_SQUARE = 2;
/** Studs by which one wedge may miss the ground of its square. Past that, the square gets two narrow ones. */
const MOST_ERROR = 0.75;
const LEAST_RISE = 0.25;

/** Evens each square of four columns into what one wedge, or a flat block, can draw. Near fresh water none is evened. */
function settleHeights({ seaLevel }: VoxelLayout, { x0, x1, depth, height, water }: Columns): void {
	for (const x of $range(0, x1 - x0 - 2, 2)) {
		for (const z of $range(0, depth - 2, 2)) {
			const near = 4 * (x * depth + z);
			const far = 4 * ((x + 1) * depth + z);
			const a = buffer.readf32(height, near);
			const b = buffer.readf32(height, near + 4);
			const c = buffer.readf32(height, far);
			const d = buffer.readf32(height, far + 4);
			const wettest = math.max(
				buffer.readf32(water, near),
				buffer.readf32(water, near + 4),
				buffer.readf32(water, far),
				buffer.readf32(water, far + 4),
			);
			if (wettest > seaLevel || a === -math.huge) continue;

			const mean = (a + b + c + d) / 4;
			let [riseX, riseZ] = [(c + d - a - b) / 2, (b + d - a - c) / 2];
			if (math.abs(riseX) > math.abs(riseZ)) riseZ = 0;
			else riseX = 0;
			if (math.abs(riseX + riseZ) < LEAST_RISE) [riseX, riseZ] = [0, 0];
			// In sixteenths of a stud, which a fill's occupancy holds nearly exactly.
			const start = math.round((mean - (riseX + riseZ) / 2) * 16) / 16;
			[riseX, riseZ] = [math.round(riseX * 16) / 16, math.round(riseZ * 16) / 16];
			const miss = math.max(
				math.abs(a - start),
				math.abs(b - start - riseZ),
				math.abs(c - start - riseX),
				math.abs(d - start - riseX - riseZ),
			);
			if (miss > MOST_ERROR) continue;
			buffer.writef32(height, near, start);
			buffer.writef32(height, near + 4, start + riseZ);
			buffer.writef32(height, far, start + riseX);
			buffer.writef32(height, far + 4, start + riseX + riseZ);
		}
	}
}

/** Gives the columns under one wedge the surface of its first, as a fill has only one material. */
function settleSurfaces({ x0, x1, depth, height, surface }: Columns): void {
	for (const x of $range(0, x1 - x0 - 2, 2)) {
		for (const z of $range(0, depth - 2, 2)) {
			const near = x * depth + z;
			const far = (x + 1) * depth + z;
			const a = buffer.readf32(height, 4 * near);
			const b = buffer.readf32(height, 4 * near + 4);
			const c = buffer.readf32(height, 4 * far);
			const d = buffer.readf32(height, 4 * far + 4);
			const isOneWedge = (a === c && b === d) || (a === b && c === d);
			buffer.fill(surface, near, buffer.readu8(surface, near), 2);
			buffer.fill(surface, far, buffer.readu8(surface, isOneWedge ? near : far), 2);
		}
	}
}

/** Changes columns into what wedges can draw. */
export function settleOnWedges(layout: VoxelLayout, columns: Columns): void {
	settleHeights(layout, columns);
	settleSurfaces(columns);
}

/** Settled columns as solid blocks under wedges. */
export function planWedges(layout: VoxelLayout, columns: Columns): VoxelStep[] {
	const { x0, z0, x1, z1, depth } = columns;
	const [lowest] = heightRange(columns.height);
	const base = math.max(bedrockTop(lowest), layout.bottom);
	const indexOf = (x: number, z: number): number => (x - x0) * depth + z - z0;
	const heightAt = (x: number, z: number): number => buffer.readf32(columns.height, 4 * indexOf(x, z));
	const steps: VoxelStep[] = [
		fill("replace", columns, layout.bottom, base, BEDROCK),
		fill("replace", columns, base, layout.top, AIR),
	];

	/**
	 * A voxel gets the height of the slope half a voxel downhill of its centre. So the low column gets the wedge's
	 * foot and the high one its middle, and the wedge is twice as tall as the rise between them.
	 */
	function ramp(rect: Rect, first: number, second: number, turn: number): void {
		const material = buffer.readu8(columns.surface, indexOf(rect.x0, rect.z0));
		// A wedge has one material, so a cliff that shows its beds is laid as a block for each column.
		if (material === layout.strata.cliff)
			return forEachCell(rect, (x, z) =>
				steps.push(fill("block", cellRect(x, z), base, heightAt(x, z) - BULGE, material)),
			);
		const foot = math.min(first, second) - BULGE;
		steps.push(fill("block", rect, base, foot, material));
		if (first !== second)
			steps.push(
				fill(
					"wedge",
					rect,
					foot,
					foot + 2 * math.abs(second - first),
					material,
					second > first ? turn : turn + 2,
				),
			);
	}

	for (const x of $range(x0, x1 - 2, 2)) {
		for (const z of $range(z0, z1 - 2, 2)) {
			const a = heightAt(x, z);
			const b = heightAt(x, z + 1);
			const c = heightAt(x + 1, z);
			const d = heightAt(x + 1, z + 1);
			const square = { x0: x, z0: z, x1: x + 2, z1: z + 2 };
			if (a === c && b === d) ramp(square, a, b, 0);
			else if (a === b && c === d) ramp(square, a, c, 1);
			else {
				ramp({ ...square, x1: x + 1 }, a, b, 0);
				ramp({ ...square, x0: x + 1 }, c, d, 0);
			}
		}
	}

	// Under the higher columns bedrock ends higher. Neighbours along z that agree share a fill.
	for (const x of $range(x0, x1 - 1)) {
		let start = z0;
		for (const z of $range(z0 + 1, z1)) {
			const top = bedrockTop(heightAt(x, start));
			if (z < z1 && bedrockTop(heightAt(x, z)) === top) continue;
			if (top > base) steps.push(fill("replace", { x0: x, z0: start, x1: x + 1, z1: z }, base, top, BEDROCK));
			start = z;
		}
	}

	// Water comes last, and so also enters the voxels that the ground only partly fills.
	steps.push(fill("block", columns, math.max(VOXEL * topLayer(lowest), base), layout.seaSurface, WATER));
	if (columns.wettest === layout.seaLevel) return steps;
	forEachCell(columns, (x, z) => {
		const level = buffer.readf32(columns.water, 4 * indexOf(x, z));
		if (level > layout.seaLevel)
			steps.push(fill("block", cellRect(x, z), VOXEL * topLayer(heightAt(x, z)), level, WATER));
	});
	return steps;
}
