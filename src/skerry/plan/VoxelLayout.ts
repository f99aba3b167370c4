//!native
//!optimize 2
import { grow, type Rect } from "../core/Rect";
import type { Land } from "../world/Land";
import type { SeaOptions } from "./Sea";
import { Strata } from "./Strata";
import { snap, VOXEL } from "./Voxel";

/** Studs across the widest finite map in voxels; its 17 million columns take minutes to write. */
export const MAX_VOXEL_WIDTH = 16_400;

/** Where a world lies on the voxel grid. Heights are world studs. */
export class VoxelLayout {
	/** The columns of the map, and those of the map with its margin of open sea. */
	readonly map: Rect;
	readonly all: Rect;
	readonly bottom: number;
	readonly top: number;
	readonly seaLevel: number;
	/** The level that the sea is drawn at: with no sea, the bottom. */
	readonly seaSurface: number;
	readonly seabed: number;
	readonly strata: Strata;

	/** Every rectangle of columns starts and ends on a multiple of `alignment`. */
	constructor(
		readonly land: Land,
		{ margin, isDrawn }: SeaOptions,
		private readonly alignment: number,
	) {
		const { recipe } = land;
		const { origin } = land.coordinates;
		const studs = land.coordinates.studsOf(land.coordinates.extent);
		this.map = this.around(studs);
		this.all = this.around(grow(studs, margin));
		this.bottom = ((origin.y + recipe.floor).idiv(VOXEL) - 1) * VOXEL;
		this.top = math.ceil((origin.y + recipe.ceiling) / VOXEL) * VOXEL;
		this.seaLevel = snap(origin.y + recipe.seaLevel);
		this.seaSurface = isDrawn ? this.seaLevel : this.bottom;
		this.strata = new Strata(land);
		this.seabed = snap(origin.y + recipe.seabed);
	}

	/** The map's columns that belong to some cells. Those of neighbouring rectangles never overlap or leave a gap. */
	columnsOf(cells: Rect): Rect {
		const { extent } = this.land.coordinates;
		const studs = this.land.coordinates.studsOf(cells);
		const nearest = (value: number): number => math.floor(value / (VOXEL * this.alignment) + 0.5) * this.alignment;
		return {
			x0: cells.x0 <= extent.x0 ? this.map.x0 : nearest(studs.x0),
			z0: cells.z0 <= extent.z0 ? this.map.z0 : nearest(studs.z0),
			x1: cells.x1 >= extent.x1 ? this.map.x1 : nearest(studs.x1),
			z1: cells.z1 >= extent.z1 ? this.map.z1 : nearest(studs.z1),
		};
	}

	/** The columns that cover a rectangle of studs. */
	around({ x0, z0, x1, z1 }: Rect): Rect {
		const { alignment } = this;
		const down = (value: number): number => math.floor(value / (VOXEL * alignment)) * alignment;
		return { x0: down(x0), z0: down(z0), x1: -down(-x1), z1: -down(-z1) };
	}
}
