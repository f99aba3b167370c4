//!native
//!optimize 2
import type { Columns } from "./Columns";
import { heightRange } from "./ReadColumns";
import { bedrockTop, sharedSurface } from "./Soil";
import { topLayer, VOXEL } from "./Voxel";
import type { VoxelLayout } from "./VoxelLayout";
import { AIR, BEDROCK, fill, WATER, type VoxelStep } from "./VoxelSteps";

/** The most layers in one array, so that a cliff can be paced. */
const SLAB_LAYERS = 8;

/** Columns with fractional occupancy: arrays where the voxels vary, and fills above and below those. */
export function planSmooth(layout: VoxelLayout, columns: Columns): VoxelStep[] {
	const [lowest, highest] = heightRange(columns.height);
	const { x0, z0, x1, z1, wettest } = columns;
	const bedrock = math.max(bedrockTop(lowest), layout.bottom);
	const steps: VoxelStep[] = [fill("replace", columns, layout.bottom, bedrock, BEDROCK)];

	let first = bedrock;
	const soil = sharedSurface(columns);
	if (soil !== undefined && math.max(bedrockTop(highest), layout.bottom) === bedrock) {
		first = math.max(VOXEL * topLayer(lowest), bedrock);
		steps.push(fill("replace", columns, bedrock, first, soil));
	}
	const above =
		VOXEL * math.max(topLayer(highest) + 1, wettest > layout.seaLevel ? math.ceil(wettest / VOXEL) : -math.huge);
	steps.push(
		fill("replace", columns, above, layout.top, AIR),
		fill("block", columns, above, layout.seaSurface, WATER),
	);
	for (const bottom of $range(first, above - VOXEL, VOXEL * SLAB_LAYERS))
		steps.push({
			kind: "array",
			x0,
			z0,
			x1,
			z1,
			bottom,
			top: math.min(bottom + VOXEL * SLAB_LAYERS, above),
			columns,
		});
	return steps;
}
