import { CHUNK, forEachChunk } from "../core/Chunk";
import type { Pace } from "../core/Pace";
import { keyOf, union, type Rect } from "../core/Rect";
import type { FeatureKind } from "../stages/Region";
import type { Point } from "../world/Coordinates";
import { listFeatures, type PlacedFeature } from "../world/Features";
import { sample } from "../world/Sample";
import type { Landscape, WorldModel } from "../world/WorldModel";
import { createBridge, pierTops } from "./Bridges";
import { createFolder } from "./Folders";
import { toVector } from "./Geometry";
import { createWaterfall } from "./Waterfalls";
import { isHandEdited, markAsBuilt } from "./HandEdits";
import { discard, isEditMode } from "./Services";

/** Studs. A deck with no water under its middle line, and no more room than this, spans nothing. */
const LEAST_GAP = 2;

interface Structure {
	readonly folder: string;
	readonly create: (feature: PlacedFeature, land: Landscape) => Model;
	/** Undefined while it has no place on the ground as that is now. Whenever this changes, its Model is made again. */
	readonly fit: (feature: PlacedFeature, land: Landscape) => string | undefined;
}

interface Shown {
	readonly model: Model;
	/** Undefined for an adopted one, until its ground is edited. */
	readonly fit?: string;
	readonly isPinned?: boolean;
}

function isWet({ coordinates, ground }: Landscape, point: Point): boolean {
	const [x, z] = coordinates.cellAt(point.x, point.z);
	const region = ground.regionAt(x, z)!;
	return ground.height(region, x, z) < ground.waterLevel(region, x, z);
}

const groundOf =
	(land: Landscape) =>
	({ X, Y, Z }: Vector3): number =>
		sample(land, X, Z)?.height ?? Y;

const STRUCTURES: { [Kind in FeatureKind]?: Structure } = {
	waterfall: {
		folder: "Waterfalls",
		create: ({ path, radius }) => createWaterfall(toVector(path![0]), toVector(path![1]), 1.7 * radius!),
		fit: ({ path }, land) => (path!.every((point) => isWet(land, point)) ? "wet" : undefined),
	},
	bridge: {
		folder: "Bridges",
		create: ({ path, radius }, land) =>
			createBridge(toVector(path![0]), toVector(path![1]), 2 * radius!, groundOf(land)),
		fit: ({ path }, land) => {
			const [from, to] = path!.map(toVector);
			const steps = math.ceil(to.sub(from).Magnitude / 2);
			const isOpen = (_: number, step: number): boolean => {
				const { X, Y, Z } = from.Lerp(to, step / steps);
				const { height = Y, water } = sample(land, X, Z) ?? {};
				return water !== undefined || height < Y - LEAST_GAP;
			};
			if (steps === 0 || !table.create(steps + 1, 0).some(isOpen)) return undefined;
			return pierTops(from, to).map(groundOf(land)).join();
		},
	},
};

/** Shows the features of a map's chunks that are models: waterfalls and bridges. Only a finite world has any. */
export class Structures {
	/** Each is listed in all the chunks that it touches, and comes and goes with that of its position. */
	private readonly byChunk = new Map<number, PlacedFeature[]>();
	private readonly shown = new Map<string, Shown>();
	private readonly drawnChunks = new Set<number>();

	constructor(
		private readonly land: WorldModel,
		private readonly root: Folder,
	) {
		for (const feature of this.features()) {
			const cells = [feature.position, ...feature.path!]
				.map(({ x, z }) => land.coordinates.cellsOf({ x, z, radius: feature.radius! }))
				.reduce((all, each) => union(all, each));
			forEachChunk(cells, (x, z) =>
				this.byChunk.set(keyOf(x, z), [...(this.byChunk.get(keyOf(x, z)) ?? []), feature]),
			);
		}
	}

	update({ x0, z0 }: Rect, pace: Pace): void {
		const key = keyOf(x0.idiv(CHUNK), z0.idiv(CHUNK));
		if (this.byChunk.has(key)) this.drawnChunks.add(key);
		for (const feature of this.byChunk.get(key) ?? []) {
			if (!this.drawnChunks.has(this.homeOf(feature))) continue;
			const { folder, create } = STRUCTURES[feature.kind]!;
			const fit = this.fitOf(feature);
			const shown = this.shown.get(feature.id);
			if (shown ? shown.fit === fit && fit !== undefined : fit === undefined) continue;
			// One that was deleted or changed by hand stays so.
			if (shown && (!shown.model.Parent || this.isPinned(shown))) continue;
			this.shown.delete(feature.id);
			if (fit !== undefined) {
				const model = create(feature, this.land);
				model.SetAttribute("FeatureId", feature.id);
				markAsBuilt(model);
				// Made on demand, so that a map without any has only the folders that it always had.
				model.Parent = this.root.FindFirstChild(folder) ?? createFolder(folder, this.root);
				this.shown.set(feature.id, { model, fit });
			}
			// Only now, so that nobody falls through.
			discard(shown?.model);
			pace();
		}
	}

	/** Takes the models that are in the map's folder as shown. */
	adopt(pace: Pace): void {
		for (const [key] of this.byChunk) this.drawnChunks.add(key);
		for (const feature of this.features()) {
			const models = (this.root.FindFirstChild(STRUCTURES[feature.kind]!.folder)?.GetDescendants() ?? []).filter(
				(model): model is Model => model.IsA("Model") && model.GetAttribute("FeatureId") === feature.id,
			);
			const unchanged = models.find((model) => !isHandEdited(model));
			if (!models.isEmpty()) this.shown.set(feature.id, { model: unchanged ?? models[0], isPinned: !unchanged });
			pace();
		}
	}

	erase({ x0, z0 }: Rect): void {
		const key = keyOf(x0.idiv(CHUNK), z0.idiv(CHUNK));
		this.drawnChunks.delete(key);
		for (const feature of this.byChunk.get(key) ?? []) {
			const shown = this.shown.get(feature.id);
			if (!shown || this.homeOf(feature) !== key) continue;
			if (!this.isPinned(shown)) discard(shown.model);
			this.shown.delete(feature.id);
		}
	}

	private features(): PlacedFeature[] {
		return listFeatures(this.land, ({ kind }) => STRUCTURES[kind] !== undefined);
	}

	private homeOf({ position }: PlacedFeature): number {
		const [x, z] = this.land.coordinates.cellAt(position.x, position.z);
		return keyOf(x.idiv(CHUNK), z.idiv(CHUNK));
	}

	private fitOf(feature: PlacedFeature): string | undefined {
		const [x, z] = this.land.coordinates.cellAt(feature.position.x, feature.position.z);
		return this.land.ground.isKept(x, z) ? undefined : STRUCTURES[feature.kind]!.fit(feature, this.land);
	}

	private isPinned({ model, isPinned = false }: Shown): boolean {
		return isPinned || (isEditMode() && (!model.IsDescendantOf(this.root) || isHandEdited(model) === true));
	}
}
