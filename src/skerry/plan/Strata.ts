//!native
//!optimize 2
import { plainName } from "../core/Names";
import { surfaceIndex } from "../recipe/Recipe";
import type { Land } from "../world/Land";
import { VOXEL } from "./Voxel";
import { BEDROCK } from "./VoxelSteps";

/** Which surface's material bedrock and cliffs have at each height. */
export class Strata {
	/** The number of the surface that shows the beds, if the recipe has any. */
	readonly cliff?: number;
	/** The surface of each layer of voxels, in one repeat of the beds. */
	private readonly layers: number[] = [];
	private readonly originLayer: number;

	constructor({ recipe, coordinates }: Land) {
		for (const { surface, thickness } of recipe.strata ?? []) {
			for (const _ of $range(1, thickness / VOXEL)) this.layers.push(surfaceIndex(recipe, plainName(surface))!);
		}
		this.cliff = this.layers.isEmpty() ? undefined : surfaceIndex(recipe, "cliff");
		this.originLayer = coordinates.origin.y.idiv(VOXEL);
	}

	/** What a plan's material comes to in the voxel whose floor is at this height. */
	resolve(material: number, floor: number): number {
		if ((material !== BEDROCK && material !== this.cliff) || this.layers.isEmpty()) return material;
		return this.layers[(floor.idiv(VOXEL) - this.originLayer) % this.layers.size()];
	}

	/** The height up to which `resolve` gives the same as at `floor`; at most `top`. */
	bedTop(material: number, floor: number, top: number): number {
		const bed = this.resolve(material, floor);
		if ((material !== BEDROCK && material !== this.cliff) || this.layers.isEmpty()) return top;
		let height = floor + VOXEL;
		while (height < top && this.resolve(material, height) === bed) height += VOXEL;
		return math.min(height, top);
	}
}
