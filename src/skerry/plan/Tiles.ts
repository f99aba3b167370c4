//!native
//!optimize 2
import { cellRect } from "../core/Rect";
import { tileSizeOf } from "../recipe/Recipe";
import type { Land } from "../world/Land";
import { createBoxGrid, mergeBoxes, squareAt } from "./Boxes";
import type { PartStyle } from "./PartStyle";
import type { Piece } from "./Pieces";
import { Squares } from "./Squares";
import { Steps } from "./Steps";
import { ALL_CORNERS, readTiles, TILE_REACH, type Tile } from "./TileGrid";

/** The corners that a wedge and a corner wedge raise at each quarter turn. */
const WEDGE_CORNERS = [12, 10, 3, 5];
const APEX_CORNERS = [2, 1, 4, 8];

interface Slope {
	readonly shape: "wedge" | "corner";
	readonly turn: number;
}

/** A wedge for each raised side, and a corner wedge for each raised corner that is on none. */
function slopesFor(raised: number): Slope[] {
	const slopes: Slope[] = [];
	let loose = raised === ALL_CORNERS ? 0 : raised;
	WEDGE_CORNERS.forEach((side, turn) => {
		if (raised === ALL_CORNERS || (raised & side) !== side) return;
		slopes.push({ shape: "wedge", turn });
		loose &= ~side;
	});
	APEX_CORNERS.forEach((corner, turn) => {
		if ((loose & corner) !== 0) slopes.push({ shape: "corner", turn });
	});
	return slopes;
}

/** The share of a step that the slopes reach, `u` and `v` of the way along a tile's X and Z. */
function riseAt(raised: number, u: number, v: number): number {
	const ramps = [v, u, 1 - v, 1 - u];
	let rise = raised === ALL_CORNERS ? 1 : 0;
	for (const { shape, turn } of slopesFor(raised)) {
		rise = math.max(rise, shape === "wedge" ? ramps[turn] : math.min(ramps[(turn + 1) % 4], ramps[(turn + 2) % 4]));
	}
	return rise;
}

export interface TileStyle extends PartStyle {
	/** Takes a loaded place on the map, in world studs. */
	readonly tileAt: (x: number, z: number) => Tile;
}

/** Stepped tiles, each of whose corners is a step higher or not. */
export function tileStyle(land: Land, merge: boolean): TileStyle {
	const steps = new Steps(land.recipe);
	const size = tileSizeOf(land.recipe);

	const tileAt = (studsX: number, studsZ: number): Tile => {
		const [x, z] = land.coordinates.cellAt(studsX, studsZ);
		return readTiles(land, steps, cellRect(x.idiv(size), z.idiv(size)))(x.idiv(size), z.idiv(size))!;
	};

	return {
		influence: (TILE_REACH + 1) * size + 1,
		reach: 2 * size - 1,
		tileAt,
		plan: (cells, pace) => {
			const squares = new Squares(land, steps, cells, size);
			const { solid } = squares;
			const { width, depth } = solid;
			const [x0, z0] = [cells.x0 / size, cells.z0 / size];
			const tiles = readTiles(land, steps, { x0, z0, x1: x0 + width, z1: z0 + depth }, pace);
			const slopes: Piece[] = [];
			// Wedges can only merge side by side. Giving each row its own kind stops them merging up the slope.
			const ramps = WEDGE_CORNERS.map(() => createBoxGrid(width, depth));

			for (const z of $range(-1, depth)) {
				for (const x of $range(-1, width)) {
					const tile = tiles(x0 + x, z0 + z);
					const at = squareAt(solid, x, z);
					if (!tile) continue;
					const level = tile.level + (tile.raised === ALL_CORNERS ? 1 : 0);
					buffer.writei16(solid.levels, at, level);
					buffer.writeu16(solid.kinds, at, tile.surface);
					if (tile.freshLevel > level) squares.addWater(x, z, tile.freshLevel, level);
					for (const { shape, turn } of slopesFor(tile.raised)) {
						if (shape === "corner") {
							slopes.push(
								squares.pieceOver(
									cellRect(x, z),
									shape,
									steps.topOf(level),
									steps.topOf(level + 1),
									tile.surface,
									turn,
								),
							);
						} else {
							buffer.writei16(ramps[turn].levels, at, level);
							buffer.writeu16(ramps[turn].kinds, at, 256 * (turn % 2 === 0 ? z : x) + tile.surface);
						}
					}
				}
				pace();
			}
			ramps.forEach((ramp, turn) => {
				mergeBoxes(ramp, merge ? "beside" : "none", pace, (box) => {
					slopes.push(
						squares.pieceOver(
							box,
							"wedge",
							steps.topOf(box.level),
							steps.topOf(box.level + 1),
							box.kind % 256,
							turn,
						),
					);
				});
			});
			return [...squares.toPieces(merge, pace), ...slopes];
		},
		drawnAt: (x, z) => {
			const { cells, level, raised, freshLevel } = tileAt(x, z);
			const { x0, z0, x1, z1 } = land.coordinates.studsOf(cells);
			const top = steps.topOf(level + riseAt(raised, (x - x0) / (x1 - x0), (z - z0) / (z1 - z0)));
			return { top, water: steps.waterOver(top, freshLevel) };
		},
	};
}
