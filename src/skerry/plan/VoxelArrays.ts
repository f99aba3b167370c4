//!native
//!optimize 2
import type { Columns } from "./Columns";
import { lowestOverBedrock } from "./Soil";
import type { Strata } from "./Strata";
import { BULGE, VOXEL } from "./Voxel";
import { AIR, BEDROCK, type ArrayStep } from "./VoxelSteps";

/** Nested as x, y, z. */
export type Channel<T> = T[][][];

/** What Terrain:WriteVoxelChannels takes. `M` is a material. */
export interface VoxelArrays<M> {
	readonly SolidMaterial: Channel<M>;
	readonly SolidOccupancy: Channel<number>;
	readonly LiquidOccupancy: Channel<number>;
}

/** Rows of one length, shared and reused so that drawing makes little garbage. */
interface Stock<M> {
	readonly air: M[];
	readonly zeros: number[];
	readonly ones: number[];
	readonly materials: M[][];
	readonly numbers: number[][];
	/** By their number of layers, and then by x. */
	readonly planes: [M[][], number[][], number[][]][][];
}

/** Whether a line of columns is the same as the one before, as it is all over the open sea. */
function repeatsLine({ depth, height, water, surface }: Columns, x: number): boolean {
	for (const index of $range(x * depth, (x + 1) * depth - 1)) {
		const before = index - depth;
		if (
			buffer.readf32(height, 4 * index) !== buffer.readf32(height, 4 * before) ||
			buffer.readf32(water, 4 * index) !== buffer.readf32(water, 4 * before) ||
			buffer.readu8(surface, index) !== buffer.readu8(surface, before)
		)
			return false;
	}
	return true;
}

/**
 * Returns a function that spells out an array step, with the materials that `palette` gives for the plan's numbers.
 * Each result is only good until the next call. The values are those of `voxelAt`, worked out a row at a time.
 */
export function createArrayMaker<M extends defined>(
	palette: ReadonlyMap<number, M>,
	strata: Strata,
): (step: ArrayStep) => VoxelArrays<M> {
	const air = palette.get(AIR)!;
	const cliff = strata.cliff;
	// An array is quicker to index for each voxel than the palette.
	const surfaces: M[] = [];
	while (palette.has(surfaces.size())) surfaces.push(palette.get(surfaces.size())!);
	const stocks = new Map<number, Stock<M>>();

	return ({ columns, bottom, top }) => {
		const { depth, height, water, surface } = columns;
		if (!stocks.has(depth))
			stocks.set(depth, {
				air: table.create(depth, air),
				zeros: table.create(depth, 0),
				ones: table.create(depth, 1),
				materials: [],
				numbers: [],
				planes: [],
			});
		const {
			air: airRow,
			zeros,
			ones,
			materials: spareMaterials,
			numbers: spareNumbers,
			planes,
		} = stocks.get(depth)!;
		const width = columns.x1 - columns.x0;
		const layers = (top - bottom) / VOXEL;
		const materials = table.create<M[][]>(width);
		const solids = table.create<number[][]>(width);
		const liquids = table.create<number[][]>(width);
		const bedrocks = table.create<M>(layers);
		const overBedrocks = table.create<number>(layers);
		for (const layer of $range(0, layers - 1)) {
			bedrocks[layer] = palette.get(strata.resolve(BEDROCK, bottom + VOXEL * layer))!;
			overBedrocks[layer] = lowestOverBedrock(bottom + VOXEL * layer);
		}
		const perStud = 1 / VOXEL;
		const bulge = BULGE;
		const sparePlanes = (planes[layers] ??= []);
		let usedMaterials = 0;
		let usedNumbers = 0;

		for (const x of $range(0, width - 1)) {
			if (x > 0 && repeatsLine(columns, x)) {
				[materials[x], solids[x], liquids[x]] = [materials[x - 1], solids[x - 1], liquids[x - 1]];
				continue;
			}
			const start = x * depth;
			const last = depth - 1;
			let lowest = math.huge;
			let highest = -math.huge;
			let driest = math.huge;
			let wettest = -math.huge;
			for (const at of $range(4 * start, 4 * (start + last), 4)) {
				const ground = buffer.readf32(height, at);
				const level = buffer.readf32(water, at);
				[lowest, highest] = [math.min(lowest, ground), math.max(highest, ground)];
				[driest, wettest] = [math.min(driest, level), math.max(wettest, level)];
			}
			const [materialPlane, solidPlane, liquidPlane] = (sparePlanes[x] ??= [[], [], []]);
			for (const layer of $range(0, layers - 1)) {
				const floor = bottom + layer / perStud;
				const zero = floor + bulge;
				const isFull = (lowest - zero) * perStud >= 1;
				const isEmpty = highest <= zero;
				[materialPlane[layer], solidPlane[layer], liquidPlane[layer]] = [airRow, zeros, zeros];

				// Underground, a row only differs from the one below where bedrock can end or change.
				if (
					isFull &&
					layer > 0 &&
					overBedrocks[layer] === overBedrocks[layer - 1] &&
					rawequal(bedrocks[layer], bedrocks[layer - 1])
				)
					materialPlane[layer] = materialPlane[layer - 1];
				else if (!isEmpty) {
					const row = (spareMaterials[usedMaterials++] ??= table.clone(airRow));
					const bedrock = bedrocks[layer];
					const overBedrock = overBedrocks[layer];
					for (const z of $range(0, last)) {
						const kind = buffer.readu8(surface, start + z);
						const ground = buffer.readf32(height, 4 * (start + z));
						row[z] =
							ground <= zero ? air : ground >= overBedrock || kind === cliff ? bedrock : surfaces[kind];
					}
					materialPlane[layer] = row;
				}

				if (isFull) solidPlane[layer] = ones;
				else if (!isEmpty) {
					const row = (spareNumbers[usedNumbers++] ??= table.clone(zeros));
					for (const z of $range(0, last))
						row[z] = math.clamp((buffer.readf32(height, 4 * (start + z)) - zero) * perStud, 0, 1);
					solidPlane[layer] = row;
				}

				if (isFull || wettest <= floor) continue;
				if ((highest - zero) * perStud < 1 && (driest - floor) * perStud >= 1) liquidPlane[layer] = ones;
				else {
					const row = (spareNumbers[usedNumbers++] ??= table.clone(zeros));
					for (const z of $range(0, last)) {
						const at = 4 * (start + z);
						row[z] =
							(buffer.readf32(height, at) - zero) * perStud >= 1
								? 0
								: math.clamp((buffer.readf32(water, at) - floor) * perStud, 0, 1);
					}
					liquidPlane[layer] = row;
				}
			}
			[materials[x], solids[x], liquids[x]] = [materialPlane, solidPlane, liquidPlane];
		}
		return { SolidMaterial: materials, SolidOccupancy: solids, LiquidOccupancy: liquids };
	};
}
