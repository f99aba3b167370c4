//!native
//!optimize 2
// A bank that is one cell wide can fall between two columns, which leaves water standing over lower ground.
import { copyOf } from "../core/Buffers";
import type { Columns } from "./Columns";
import type { VoxelLayout } from "./VoxelLayout";

/** Studs that water may stand above a dry column beside it. */
export const MOST_OVER_BANK = 0.25;
/** Lowering water can leave a column dry, and so make a new bank. It is followed for this many columns. */
export const BANK_COLUMNS = 3;

/** Lowers such water, in all but the outermost columns. */
function lowerToBanks({ x0, x1, depth, height, water }: Columns, seaLevel: number): void {
	const before = copyOf(water);
	const bankAt = (at: number): number => {
		const ground = buffer.readf32(height, at);
		return ground >= buffer.readf32(before, at) ? ground : math.huge;
	};
	const row = 4 * depth;
	for (const x of $range(1, x1 - x0 - 2)) {
		for (const at of $range(x * row + 4, (x + 1) * row - 8, 4)) {
			const level = buffer.readf32(before, at);
			if (level <= seaLevel) continue;
			const bank = math.min(bankAt(at - 4), bankAt(at + 4), bankAt(at - row), bankAt(at + row));
			buffer.writef32(water, at, math.min(level, bank + MOST_OVER_BANK));
		}
	}
}

/** Raises such ground instead. At a waterfall, lowering the water would drain the pool above it. */
function raiseToWater({ x0, x1, depth, height, water }: Columns, seaLevel: number): void {
	const before = copyOf(height);
	const levelAt = (at: number): number => {
		const level = buffer.readf32(water, at);
		return level > seaLevel && level > buffer.readf32(before, at) ? level : -math.huge;
	};
	const row = 4 * depth;
	for (const x of $range(1, x1 - x0 - 2)) {
		for (const at of $range(x * row + 4, (x + 1) * row - 8, 4)) {
			const ground = buffer.readf32(before, at);
			if (ground >= buffer.readf32(water, at) && ground > -math.huge)
				buffer.writef32(
					height,
					at,
					math.max(ground, levelAt(at - 4), levelAt(at + 4), levelAt(at - row), levelAt(at + row)),
				);
		}
	}
}

/** Mends the banks of `columns`, given the same ground with a rim of BANK_COLUMNS, which it uses up. */
export function confineToBanks({ land, seaLevel }: VoxelLayout, columns: Columns, wider: Columns): void {
	if (land.recipe.raisesBanks) raiseToWater(wider, seaLevel);
	else for (const _ of $range(1, BANK_COLUMNS)) lowerToBanks(wider, seaLevel);
	for (const x of $range(0, columns.x1 - columns.x0 - 1)) {
		const to = 4 * x * columns.depth;
		const from = 4 * ((x + BANK_COLUMNS) * wider.depth + BANK_COLUMNS);
		buffer.copy(columns.water, to, wider.water, from, 4 * columns.depth);
		buffer.copy(columns.height, to, wider.height, from, 4 * columns.depth);
	}
}
