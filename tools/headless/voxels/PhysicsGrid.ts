// Terrain.PhysicsGrid, as docs/architecture.md lays it out: where Roblox is to look for collision.
import { AIR } from "./Materials";
import { encodeOffsets, type GridPoint } from "./SmoothGrid";
import { LIQUID, offsetOf, type VoxelBox, type VoxelGrid } from "./VoxelGrid";

const HEADER = "\x02\x03";
/** Voxels on a side of a region, and regions on a side of a chunk. */
const [REGION, REGIONS_A_CHUNK] = [8, 4];

type Contents = "empty" | "mixed" | "solid";

/** What a box holds. Water counts as neither empty nor solid. */
function contentsOf(grid: VoxelGrid, box: VoxelBox): Contents {
	let [hasAny, isSolid] = [false, true];
	grid.split(box, ({ x0, y0, z0, x1, y1, z1 }) => {
		const data = grid.find(x0, y0, z0)?.data;
		isSolid &&= data !== undefined;
		if (!data) return;
		for (const y of $range(y0, y1 - 1)) {
			if (hasAny && !isSolid) return;
			for (const row of $range(offsetOf(x0, y, z0), offsetOf(x0, y, z1 - 1), 32)) {
				for (const at of $range(row, row + x1 - x0 - 1)) {
					if (buffer.readu8(data, at) !== AIR) hasAny = true;
					else {
						isSolid = false;
						hasAny ||= buffer.readu8(data, LIQUID + at) > 0;
					}
				}
			}
		}
	});
	return isSolid ? "solid" : hasAny ? "mixed" : "empty";
}

export function encodePhysicsGrid(grid: VoxelGrid): string {
	const regions: Record<Contents, GridPoint[]> = { empty: [], mixed: [], solid: [] };
	const seen = new Set<string>();
	const around = (chunk: number): number[] => [-1, 0, 1, 2, 3, 4].map((step) => REGIONS_A_CHUNK * chunk + step);
	for (const [, chunk] of grid.chunks) {
		for (const x of around(chunk.x)) {
			for (const y of around(chunk.y)) {
				for (const z of around(chunk.z)) {
					// One in another chunk gets its turn there.
					const home = grid.find(REGION * x, REGION * y, REGION * z);
					if (home ? home !== chunk : seen.has(`${x} ${y} ${z}`)) continue;
					if (!home) seen.add(`${x} ${y} ${z}`);
					const [x0, y0, z0] = [REGION * x - 1, REGION * y - 1, REGION * z - 1];
					const box = { x0, y0, z0, x1: x0 + REGION + 2, y1: y0 + REGION + 2, z1: z0 + REGION + 2 };
					regions[contentsOf(grid, box)].push({ x, y, z });
				}
			}
		}
	}
	const lists = [regions.mixed, [], regions.solid].map(
		(list) => string.pack(">I4", list.size()) + encodeOffsets(list).join(""),
	);
	return HEADER + lists.join("");
}
