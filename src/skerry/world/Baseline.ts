//!native
//!optimize 2
import { CHUNK, chunkRect, forEachChunk } from "../core/Chunk";
import type { Pace } from "../core/Pace";
import { keyOf, type Rect } from "../core/Rect";
import { mix } from "../noise/Hash";
import type { Region } from "../stages/shared/Region";
import { indexIn } from "./Ground";
import type { Land } from "./Land";
import { MovedGround, type Movement } from "./MovedGround";
import type { LoadedRegion } from "./Regions";
import type { Warnings } from "./Warnings";

/** A signature is the mean height of each block of this many cells a side, in sixteenths of a stud, as hexadecimal. */
const BLOCK = 8;
const BLOCKS = (CHUNK / BLOCK) * (CHUNK / BLOCK);
const [STEPS_A_STUD, ZERO] = [16, 0x8000];
/** Save format 1 held an exact checksum instead, which differs wherever `math.noise` differs in its last bit. */
const CHECKSUM_DIGITS = 8;
/** What save format 2 held for a chunk whose ground was never seen. */
const UNKNOWN = "-";

export function isSignature(text: string): boolean {
	const hasLength = text.size() === CHECKSUM_DIGITS || text.size() === 4 * BLOCKS;
	return text === UNKNOWN || (hasLength && text.match("^%x+$")[0] !== undefined);
}

function signatureOf(region: Region, { x0, z0 }: Rect): string {
	const means: string[] = [];
	for (const top of $range(z0, z0 + CHUNK - 1, BLOCK)) {
		for (const left of $range(x0, x0 + CHUNK - 1, BLOCK)) {
			let sum = 0;
			for (const z of $range(top, top + BLOCK - 1)) {
				for (const x of $range(left, left + BLOCK - 1))
					sum += buffer.readf32(region.height, 4 * indexIn(region, x, z));
			}
			means.push("%04x".format(math.round((STEPS_A_STUD * sum) / (BLOCK * BLOCK)) + ZERO));
		}
	}
	return means.join("");
}

function checksumOf(region: Region, { x0, z0, x1, z1 }: Rect): number {
	let sum = 0;
	for (const z of $range(z0, z1 - 1)) {
		for (const x of $range(x0, x1 - 1)) sum = mix(sum, buffer.readu32(region.height, 4 * indexIn(region, x, z)));
	}
	return sum;
}

/** Remembers the generated ground under each edited chunk, and warns where a save was made over other ground. */
export class Baseline {
	private readonly signatures = new Map<number, string>();
	/** From saves, for chunks whose regions have not been generated since. */
	private readonly unchecked = new Map<number, string>();
	private readonly moved: MovedGround;
	/** Found, and not yet reported. */
	private movements: Movement[] = [];
	/** Studs: a quarter, or more where a few cells could round to another step. */
	private readonly tolerance: number;

	constructor(
		private readonly land: Land,
		warnings: Warnings,
	) {
		this.moved = new MovedGround(land.coordinates, warnings);
		this.tolerance = math.max(0.25, land.recipe.cellSize / 20);
	}

	/** What a save holds for a chunk, if its ground has been seen. */
	signature(chunkX: number, chunkZ: number): string | undefined {
		const key = keyOf(chunkX, chunkZ);
		return this.signatures.get(key) ?? this.unchecked.get(key);
	}

	/** Call this before a chunk of a region is edited. */
	remember(region: Region, chunkX: number, chunkZ: number): string {
		const key = keyOf(chunkX, chunkZ);
		if (!this.signatures.has(key)) this.signatures.set(key, signatureOf(region, chunkRect(chunkX, chunkZ)));
		return this.signatures.get(key)!;
	}

	/** Compares a save's signature with the ground: now if it is loaded, and otherwise when it is generated. */
	expect(chunkX: number, chunkZ: number, saved: string): void {
		if (saved === UNKNOWN) return;
		const region = this.land.ground.regionAt(chunkX * CHUNK, chunkZ * CHUNK);
		if (region) this.compare(region, chunkX, chunkZ, saved);
		else this.unchecked.set(keyOf(chunkX, chunkZ), saved);
	}

	/** Warns of what `expect` has found. Call it once the save's edits are in the world. */
	report(): void {
		const { movements } = this;
		this.movements = [];
		this.moved.report(movements.filter(({ cells }) => this.land.ground.hasEditOn(cells)));
	}

	checkRegion({ region, cells }: LoadedRegion, pace: Pace): void {
		forEachChunk(cells, (chunkX, chunkZ) => {
			const saved = this.unchecked.get(keyOf(chunkX, chunkZ));
			if (saved === undefined) return;
			this.compare(region, chunkX, chunkZ, saved);
			this.unchecked.delete(keyOf(chunkX, chunkZ));
			pace();
		});
		this.report();
	}

	private compare(region: Region, chunkX: number, chunkZ: number, saved: string): void {
		const present = this.remember(region, chunkX, chunkZ);
		const chunk = chunkRect(chunkX, chunkZ);
		if (saved.size() === CHECKSUM_DIGITS) {
			if (tonumber(saved, 16) !== checksumOf(region, chunk)) this.movements.push({ cells: chunk, studs: 0 });
			return;
		}
		for (const block of $range(0, BLOCKS - 1)) {
			const meanIn = (text: string): number => tonumber(text.sub(4 * block + 1, 4 * block + 4), 16)!;
			const studs = math.abs(meanIn(saved) - meanIn(present)) / STEPS_A_STUD;
			const x0 = chunk.x0 + BLOCK * (block % (CHUNK / BLOCK));
			const z0 = chunk.z0 + BLOCK * block.idiv(CHUNK / BLOCK);
			if (studs > this.tolerance)
				this.movements.push({ cells: { x0, z0, x1: x0 + BLOCK, z1: z0 + BLOCK }, studs });
		}
	}
}
