//!native
//!optimize 2
import { BANK_LIP } from "../shared/drawing/Banks";
import { NO_WATER } from "../shared/LayerList";
import type { RawContext } from "../shared/RawContext";

/** A point on a river's middle line. Lengths are in cells of the region, and the water's level in studs. */
export interface ChannelPoint {
	x: number;
	z: number;
	readonly level: number;
	readonly radius: number;
	/** The next point downstream. */
	readonly below?: ChannelPoint;
	/** The next point upstream, along the branch that carries the most water. */
	readonly above?: ChannelPoint;
}

/** The least depth of a river in studs, which is enough to swim in. */
const SHALLOWEST = 3.1;
/** How far from the water the banks are cut back. */
const VALLEY_STUDS = 16;
/** The rise over run of those banks. */
const BANK_SLOPE = 0.3;
/** Moisture, of 255, that a river keeps up beside itself. */
const BANK_MOISTURE = 170;

/**
 * Each cell takes the lowest level of the discs that cover it. Discs overlap all the way down, so from any wet cell
 * there is a way to the sea that never climbs.
 */
function carveDisc(
	{ recipe, region }: RawContext,
	x: number,
	z: number,
	level: number,
	radius: number,
	depth: number,
): void {
	const { width, height, water, river, moisture } = region;
	const { cellSize, seaLevel } = recipe;
	const valley = VALLEY_STUDS / cellSize;
	const outerRadius = radius + valley;
	for (const row of $range(
		math.max(0, math.ceil(z - outerRadius)),
		math.min(width - 1, math.floor(z + outerRadius)),
	)) {
		for (const column of $range(
			math.max(0, math.ceil(x - outerRadius)),
			math.min(width - 1, math.floor(x + outerRadius)),
		)) {
			const index = row * width + column;
			const distance = math.sqrt((column - x) * (column - x) + (row - z) * (row - z));
			const ground = buffer.readf32(height, 4 * index);
			const present = buffer.readf32(water, 4 * index);
			if (distance <= radius) {
				const bed = level - depth - 0.3 * cellSize * (radius - distance);
				if (bed < ground) buffer.writef32(height, 4 * index, bed);
				const isSea = present === NO_WATER && ground < seaLevel;
				if (isSea || (present > NO_WATER && present <= level + 1e-4)) continue;
				buffer.writef32(water, 4 * index, level);
				buffer.writeu8(river, index, 1);
			} else if (distance < outerRadius && present === NO_WATER) {
				const out = (distance - radius) / valley;
				const bank = level + 2 * BANK_LIP + BANK_SLOPE * VALLEY_STUDS * out;
				if (bank < ground) buffer.writef32(height, 4 * index, bank + (ground - bank) * out * out * 0.999);
				buffer.writeu8(
					moisture,
					index,
					math.max(buffer.readu8(moisture, index), math.floor(BANK_MOISTURE * (1 - 0.7 * out))),
				);
			}
		}
	}
}

export function carveChannels(context: RawContext, points: ChannelPoint[]): void {
	for (const { x, z, level, radius, below } of points) {
		if (!below) {
			carveDisc(context, x, z, level, radius, SHALLOWEST);
			continue;
		}
		const dx = below.x - x;
		const dz = below.z - z;
		const fall = level - below.level;
		const discs = math.max(1, math.ceil(math.sqrt(dx * dx + dz * dz) / 0.6));
		for (const disc of $range(0, discs - 1)) {
			const along = disc / discs;
			// Rapids are cut deeper, so that each cell's water still touches the next one's.
			carveDisc(context, x + dx * along, z + dz * along, level - fall * along, radius, SHALLOWEST + fall);
		}
		context.pace();
	}
}
