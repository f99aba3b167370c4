//!native
//!optimize 2
// Which biome grows where in a landscape.
import type { Form } from "../../atlas/planning/Landform";
import type { Scale } from "../../atlas/planning/Scale";
import { APART, exactFractal, exactNoise } from "../../noise/ExactNoise";
import { hashCell } from "../../noise/Hash";
import type { Recipe } from "../../recipe/Recipe";

/** A landscape's biomes, as indices into the recipe's. */
interface Plants {
	/** Each patch's biome, and the sum of the shares up to it, from 0 to 1. */
	readonly patches: number[];
	readonly limits: number[];
	readonly roles: Partial<Record<NonNullable<Form["role"]>, number>>;
	readonly fields: number[];
	readonly hedge?: number;
}

/** At a step of this many studs or more, farmland is not divided into fields. */
export const COARSEST_FIELDS = 40;
/** Studs across a patch of one biome, and along and across a field. */
const PATCH_STUDS = 430;
const FIELD_LENGTH = 210;
const FIELD_WIDTH = 150;
/** Studs from the middle of a hedge to its side. */
const HEDGE_STUDS = 4.2;

export class Flora {
	private readonly plants: Plants[];
	private readonly seed: number;
	private readonly perPatch: number;
	/** At most 1: what the sides of fields are multiplied by. */
	private readonly fieldScale: number;
	/** The hashes of the field that was last asked for, as the next cell is most likely in it too. */
	private readonly last = { row: math.huge, column: math.huge, length: 0, shift: 0, crop: 0 };

	constructor({ biomes }: Recipe, { landscapes, small, seedOf }: Scale) {
		const indices = new Map(biomes.map(({ name }, index) => [name, index]));
		const find = (name?: string): number | undefined => (name !== undefined ? indices.get(name) : undefined);
		this.plants = landscapes.map(({ biomes: { patches, valley, waterside, dunes, lava, fields = [], hedge } }) => {
			const total = patches.reduce((sum, { share }) => sum + share, 0);
			let sum = 0;
			return {
				patches: patches.map(({ biome }) => find(biome)!),
				limits: patches.map(({ share }) => (sum += share / total)),
				roles: {
					valley: find(valley),
					waterside: find(waterside ?? valley),
					dunes: find(dunes),
					lava: find(lava),
				},
				fields: fields.map((name) => find(name)!),
				hedge: find(hedge),
			};
		});
		this.seed = seedOf("flora");
		this.fieldScale = 0.3 + 0.7 * small;
		this.perPatch = 1 / (PATCH_STUDS * small);
	}

	biomeAt(x: number, z: number, { landscape, role }: Form): number {
		const { patches, limits, roles } = this.plants[landscape];
		const special = role !== undefined ? roles[role] : undefined;
		if (special !== undefined || patches.size() === 1) return special ?? patches[0];
		const noise = exactFractal(this.seed, x * this.perPatch, z * this.perPatch, 3, 0.45);
		// About evenly spread from 0 to 1.
		const share = 0.5 + (1.45 * noise) / math.sqrt(1 + 6.5 * noise * noise);
		for (const index of $range(0, patches.size() - 2)) if (share < limits[index]) return patches[index];
		return patches[patches.size() - 1];
	}

	/** The biome that is divided into fields in each landscape, or -1. */
	farmedBiomes(): number[] {
		return this.plants.map(({ patches, fields }) => (fields.isEmpty() ? -1 : patches[0]));
	}

	/** Studs by which the fields at a place are moved across their rows, and along them. It changes slowly. */
	bendAt(x: number, z: number): LuaTuple<[number, number]> {
		return $tuple(
			330 * exactNoise(this.seed + APART, x / 1100, z / 1100),
			330 * exactNoise(this.seed + 3 * APART, x / 1100, z / 1100),
		);
	}

	/** Fields lie in bending rows, each row divided in its own way. */
	fieldAt(x: number, z: number, bendAcross: number, bendAlong: number, landscape: number): number {
		const { fields, hedge } = this.plants[landscape];
		const { seed, fieldScale, last } = this;
		const width = FIELD_WIDTH * fieldScale;
		const across = (0.88 * z - 0.47 * x + bendAcross) / width;
		const row = math.floor(across);
		if (row !== last.row) {
			last.row = row;
			last.length = FIELD_LENGTH * fieldScale * (0.65 + 0.7 * hashCell(seed + 2, row, 0));
			last.shift = hashCell(seed + 4, row, 0);
			last.column = math.huge;
		}
		const { length } = last;
		const along = (0.88 * x + 0.47 * z + bendAlong) / length + last.shift;
		const column = math.floor(along);
		if (column !== last.column) {
			last.column = column;
			last.crop = hashCell(seed + 5, column, row);
		}
		const toEdge = math.min(
			(0.5 - math.abs(across - row - 0.5)) * width,
			(0.5 - math.abs(along - column - 0.5)) * length,
		);
		return hedge !== undefined && toEdge < HEDGE_STUDS ? hedge : fields[math.floor(fields.size() * last.crop)];
	}
}
