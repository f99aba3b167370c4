//!native
//!optimize 2
import type { Pace } from "../core/Pace";
import { grow, intersect, isEmpty, type Rect } from "../core/Rect";
import { tileSizeOf } from "../recipe/Recipe";
import type { Land } from "../world/Land";
import { patchIndex, readPatch } from "../world/Patch";
import type { Steps } from "./Steps";

/** Bits of `raised`: 1 is the corner at -X -Z, 2 at +X -Z, 4 at -X +Z and 8 at +X +Z. */
export const ALL_CORNERS = 15;

export interface Tile {
	readonly cells: Rect;
	level: number;
	/** The level of the banks of its lake or river, or minus infinity. */
	readonly freshLevel: number;
	readonly surface: number;
	raised: number;
}

/** A tile's shape depends on tiles this far away: its neighbours, whose levels depend on the water beside them. */
export const TILE_REACH = 2;

/** Returns the tiles of a rectangle of tiles, by their coordinates. Those of its rim lack their corners. */
export function readTiles(
	land: Land,
	steps: Steps,
	wanted: Rect,
	pace?: Pace,
): (x: number, z: number) => Tile | undefined {
	const size = tileSizeOf(land.recipe);
	const outer = grow(wanted, TILE_REACH);
	const toCells = ({ x0, z0, x1, z1 }: Rect): Rect => ({
		x0: x0 * size,
		z0: z0 * size,
		x1: x1 * size,
		z1: z1 * size,
	});
	const patch = readPatch(land, toCells(outer));
	const tiles = new Map<number, Tile>();
	const slotOf = (x: number, z: number): number => (z - outer.z0) * (outer.x1 - outer.x0) + x - outer.x0 + 1;
	const tileAt = (x: number, z: number): Tile | undefined => tiles.get(slotOf(x, z));

	function readTile(cells: Rect): Tile {
		let sum = 0;
		let count = 0;
		let freshLevel = math.huge;
		let surface = buffer.readu8(patch.surface, patchIndex(patch, cells.x0, cells.z0));
		for (const z of $range(cells.z0, cells.z1 - 1)) {
			for (const index of $range(patchIndex(patch, cells.x0, z), patchIndex(patch, cells.x1 - 1, z))) {
				const height = buffer.readf32(patch.height, 4 * index);
				const fresh = steps.freshLevel(buffer.readf32(patch.water, 4 * index), height);
				sum += height;
				count += 1;
				if (fresh === -math.huge) continue;
				freshLevel = math.min(freshLevel, fresh);
				surface = buffer.readu8(patch.surface, index);
			}
		}
		const level = steps.levelOf(sum / count);
		if (freshLevel === math.huge) return { cells, level, freshLevel: -math.huge, surface, raised: 0 };
		// Two steps under the banks, which would otherwise raise every corner of a narrow river.
		return {
			cells,
			level: math.max(math.min(level, freshLevel - 2), steps.lowestLevel),
			freshLevel,
			surface,
			raised: 0,
		};
	}

	function forEachTile(rect: Rect, visit: (tile: Tile, x: number, z: number) => void): void {
		for (const z of $range(rect.z0, rect.z1 - 1)) {
			for (const x of $range(rect.x0, rect.x1 - 1)) {
				const tile = tileAt(x, z);
				if (tile) visit(tile, x, z);
			}
			pace?.();
		}
	}

	for (const z of $range(outer.z0, outer.z1 - 1)) {
		for (const x of $range(outer.x0, outer.x1 - 1)) {
			const cells = intersect(toCells({ x0: x, z0: z, x1: x + 1, z1: z + 1 }), land.coordinates.extent);
			if (!isEmpty(cells)) tiles.set(slotOf(x, z), readTile(cells));
		}
		pace?.();
	}
	forEachTile(grow(wanted, 1), (tile, x, z) => {
		if (tile.freshLevel > -math.huge || steps.topOf(tile.level) < land.recipe.seaLevel) return;
		for (const dz of $range(-1, 1)) {
			for (const dx of $range(-1, 1))
				tile.level = math.max(tile.level, tileAt(x + dx, z + dz)?.freshLevel ?? -math.huge);
		}
	});
	forEachTile(wanted, (tile, x, z) => {
		const overrides = land.ground.corners(tile.cells.x0, tile.cells.z0);
		const above = tile.level + 1;
		for (const corner of $range(0, 3)) {
			const [nearX, nearZ] = [x + (corner % 2) * 2 - 1, z + corner.idiv(2) * 2 - 1];
			const isBelowOne =
				tileAt(nearX, z)?.level === above ||
				tileAt(x, nearZ)?.level === above ||
				tileAt(nearX, nearZ)?.level === above;
			const override = bit32.extract(overrides, 2 * corner, 2);
			if (override === 1 || (override === 0 && isBelowOne)) tile.raised += 1 << corner;
		}
	});
	return tileAt;
}
