//!native
//!optimize 2
import { CHUNK, forEachChunk, indexInChunk } from "../core/Chunk";
import { contains, forEachCell, grow, keyOf, scale, type Rect } from "../core/Rect";
import type { Recipe, Surface } from "../recipe/Recipe";
import type { Region } from "../stages/shared/Region";
import { createSurfaceRule, gradientAt, type SurfaceRule } from "../stages/shared/Surface";
import { CHANNEL_LIST, CHANNELS, UNEDITED_HEIGHT } from "./edits/EditChannels";
import { Edits, type EditChunk } from "./edits/Edits";
import { drawnSurfaces, surfaceCodes } from "./Surfaces";
import { isBall } from "./volumes/Ball";
import type { Volumes } from "./volumes/Volumes";

/** Studs by which storing a height as a 32-bit float can move it. */
const FLOAT_SLACK = 0.001;

/** The index of a cell in a region's buffers. For a cell outside them, it is that of the nearest one inside. */
export function indexIn({ x0, z0, width }: Region, x: number, z: number): number {
	return math.clamp(z - z0, 0, width - 1) * width + math.clamp(x - x0, 0, width - 1);
}

/**
 * The present ground: the generated regions with the edits laid over them. It takes cells, and gives heights above the
 * origin. All that follows from an edit is worked out when it is read, so it cannot depend on the order of strokes.
 */
export class Ground {
	/** The chunks that have had a height edited, by key. */
	readonly editedChunks: ReadonlyMap<number, EditChunk>;

	/** What the numbers of surfaces stand for. */
	readonly surfaces: readonly Surface[];
	readonly paintedChunks: ReadonlyMap<number, EditChunk>;
	readonly dryChunks: ReadonlyMap<number, EditChunk>;

	readonly transplantedChunks: ReadonlyMap<number, EditChunk>;
	/** What edited heights are held to, as one that was saved under another recipe may lie past this one's limits. */
	readonly lowest: number;
	readonly highest: number;
	private readonly clearedChunks: ReadonlyMap<number, EditChunk>;
	private readonly chooseSurface: SurfaceRule;
	private readonly surfacesByCode: Map<number, number>;

	constructor(
		private readonly recipe: Recipe,
		private readonly extent: Rect,
		private readonly regions: { find(x: number, z: number): Region | undefined },
		private readonly edits: Edits,
		/** The caves and arches, and what has been dug and filled. */
		readonly volumes: Volumes,
		private readonly generatedVolumes: Volumes,
	) {
		this.editedChunks = edits.chunksOf(CHANNELS.heights);
		this.lowest = recipe.floor + recipe.cellSize - FLOAT_SLACK;
		this.highest = recipe.ceiling + FLOAT_SLACK;
		this.surfaces = drawnSurfaces(recipe);
		this.paintedChunks = edits.chunksOf(CHANNELS.paint);
		this.dryChunks = edits.chunksOf(CHANNELS.dry);
		this.clearedChunks = edits.chunksOf(CHANNELS.cleared);
		this.transplantedChunks = edits.chunksOf(CHANNELS.transplanted);
		this.surfacesByCode = new Map(surfaceCodes(recipe).map((code, index) => [code, index]));
		this.chooseSurface = createSurfaceRule(recipe);
	}

	/** The same ground as it was generated. */
	withoutEdits(): Ground {
		return new Ground(
			this.recipe,
			this.extent,
			this.regions,
			new Edits(() => 0),
			this.generatedVolumes,
			this.generatedVolumes,
		);
	}

	/** Undefined off the map, and where an endless world is not loaded. */
	regionAt(x: number, z: number): Region | undefined {
		return contains(this.extent, x, z) ? this.regions.find(x, z) : undefined;
	}

	generatedHeight(region: Region, x: number, z: number): number {
		return buffer.readf32(region.height, 4 * indexIn(region, x, z));
	}

	/** The present height of a cell of the region, or of one that touches it. */
	height(region: Region, x: number, z: number): number {
		const { extent } = this;
		const [cellX, cellZ] = [math.clamp(x, extent.x0, extent.x1 - 1), math.clamp(z, extent.z0, extent.z1 - 1)];
		const chunk = this.editedChunks.isEmpty()
			? undefined
			: this.editedChunks.get(keyOf(cellX.idiv(CHUNK), cellZ.idiv(CHUNK)));
		const edited = chunk ? buffer.readf32(chunk.values, 4 * indexInChunk(cellX, cellZ)) : UNEDITED_HEIGHT;
		return edited === UNEDITED_HEIGHT
			? this.generatedHeight(region, x, z)
			: math.clamp(edited, this.lowest, this.highest);
	}

	/** The corners of a tile that were raised or lowered, as the "corners" channel holds them. */
	corners(x: number, z: number): number {
		return this.edits.get(CHANNELS.corners, x, z);
	}

	/** The level of the lake or river that was generated in a cell, or minus infinity. */
	freshWater(region: Region, x: number, z: number): number {
		return this.isTransplanted(x, z) ? -math.huge : buffer.readf32(region.water, 4 * indexIn(region, x, z));
	}

	/** True where the ground was transplanted from another world, and has nothing of what was generated there. */
	isTransplanted(x: number, z: number): boolean {
		return !this.transplantedChunks.isEmpty() && this.edits.get(CHANNELS.transplanted, x, z) === 1;
	}

	/** The cell is wet if its ground is under this. */
	waterLevel(region: Region, x: number, z: number): number {
		return math.max(this.isDrained(x, z) ? -math.huge : this.recipe.seaLevel, this.freshWater(region, x, z));
	}

	/** True where the ground was levelled below the sea, but away from it. */
	isDrained(x: number, z: number): boolean {
		return !this.dryChunks.isEmpty() && this.edits.get(CHANNELS.dry, x, z) === 1;
	}

	/** True where a sculptor has taken the props away, and keeps spawns out. */
	isCleared(x: number, z: number): boolean {
		return !this.clearedChunks.isEmpty() && this.edits.get(CHANNELS.cleared, x, z) === 1;
	}

	/** The surface that a player painted on a cell, if any. */
	paintAt(x: number, z: number): number | undefined {
		return this.paintedChunks.isEmpty() ? undefined : this.surfacesByCode.get(this.edits.get(CHANNELS.paint, x, z));
	}

	/** Whether one of some cells has an edit of its own in one of some channels, or a ball's middle. */
	hasEditOn(cells: Rect, channels = CHANNEL_LIST): boolean {
		const { cellSize } = this.recipe;
		let isFound = this.volumes.hasAnyIn(
			scale(grow(cells, 1), cellSize),
			(volume) => isBall(volume) && contains(cells, volume.member[0], volume.member[1]),
		);
		for (const channel of channels.filter((each) => !this.edits.chunksOf(each).isEmpty()))
			forEachCell(cells, (x, z) => (isFound ||= this.edits.get(channel, x, z) !== channel.unedited));
		return isFound;
	}

	/** Whether an edit may have changed how some cells are drawn. */
	isEditedIn(cells: Rect): boolean {
		let isFound = this.volumes.hasAnyIn(scale(cells, this.recipe.cellSize), isBall);
		forEachChunk(cells, (x, z) => {
			const key = keyOf(x, z);
			isFound ||=
				this.editedChunks.has(key) ||
				this.paintedChunks.has(key) ||
				this.dryChunks.has(key) ||
				this.transplantedChunks.has(key);
		});
		return isFound;
	}

	gradient(region: Region, x: number, z: number): number {
		const alongX = this.height(region, x + 1, z) - this.height(region, x - 1, z);
		const alongZ = this.height(region, x, z + 1) - this.height(region, x, z - 1);
		return math.sqrt(alongX * alongX + alongZ * alongZ) / (2 * this.recipe.cellSize);
	}

	/** Players' paint always stays. */
	surface(region: Region, x: number, z: number): number {
		const paint = this.paintAt(x, z);
		if (paint !== undefined) return paint;
		if (this.editedChunks.isEmpty()) return buffer.readu8(region.surface, indexIn(region, x, z));
		return this.unpaintedSurface(region, x, z, this.height(region, x, z), this.gradient(region, x, z));
	}

	/**
	 * A stage may have laid any surface on a cell, and that stays until an edit changes the height or gradient enough for
	 * the recipe's ground rules to choose another surface than they would have for the generated ground.
	 */
	unpaintedSurface(region: Region, x: number, z: number, height: number, gradient: number): number {
		const index = indexIn(region, x, z);
		const firstGradient = gradientAt(region, x - region.x0, z - region.z0, this.recipe.cellSize);
		const atFirst = this.chooseSurface(region, index, buffer.readf32(region.height, 4 * index), firstGradient);
		const now = this.chooseSurface(region, index, height, gradient);
		return now === atFirst ? buffer.readu8(region.surface, index) : now;
	}
}
