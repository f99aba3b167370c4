import { CHUNK } from "../core/Chunk";
import type { Work } from "../core/Pace";
import { intersect, isEmpty, type Area } from "../core/Rect";
import type { WorldModel } from "../world/WorldModel";
import type { Chunks } from "./Chunks";
import { chunksUnder, Demand, type Wanted } from "./Demand";
import type { Crew } from "./workers/Crew";

export interface LoaderOptions {
	/** Studs around each point. */
	readonly radius: number;
	readonly maxParts: number;
	readonly crew?: Crew;
}

/** Brings a map's chunks in, those nearest to its points and to the areas that are waited for first. */
export abstract class Loader {
	/** True while the chunk that it loads is right under a point. */
	isUnderfoot = false;
	/** True if chunks come and go as the points move. */
	abstract readonly isStreaming: boolean;
	protected readonly demand: Demand;
	/** The keys of the chunks that are left out, as a region under them failed. */
	protected readonly failed = new Set<number>();

	constructor(
		protected readonly land: WorldModel,
		protected readonly chunks: Chunks,
		protected readonly options: LoaderOptions,
	) {
		this.demand = new Demand(
			chunksUnder(land.coordinates.extent),
			math.ceil(options.radius / land.recipe.cellSize / CHUNK),
			(key) => chunks.loaded.get(key)?.isDrawn === true || this.failed.has(key),
		);
	}

	follow(points: Vector3[]): void {
		let count = 0;
		for (const point of points) {
			const [x, z] = this.land.coordinates.cellAt(point.X, point.Z);
			if (!math.isfinite(x + z)) continue;
			this.demand.place(count, x.idiv(CHUNK), z.idiv(CHUNK));
			count += 1;
		}
		this.demand.trim(count);
	}

	/** Wants an area until the returned function is called, and for a while after. */
	request(area: Area): () => void {
		const cells = intersect(this.land.coordinates.cellsOf(area), this.land.coordinates.extent);
		return isEmpty(cells) ? () => {} : this.demand.request(chunksUnder(cells));
	}

	stop(): void {
		this.options.crew?.dismiss();
	}

	/** The chunk to load now. Undefined if none is wanted, or workers are still busy with all that come soon. */
	protected choose(work: Work): Wanted | undefined {
		const { crew } = this.options;
		return crew
			? crew.choose((passedOver) => this.nearest(passedOver), this.chunks.margin(), work)
			: this.nearest();
	}

	protected nearest(passedOver?: ReadonlySet<number>): Wanted | undefined {
		return this.demand.nearest(passedOver);
	}

	/** What has to be done before the map's folder is shown. */
	abstract start(work: Work): void;
	abstract isLoading(): boolean;
	/** Loads or unloads a chunk or so, and returns false if there was nothing to do. `meanwhile` may be called where redrawing is safe. */
	abstract step(work: Work, meanwhile: () => void): boolean;
}
