import { CHUNK, forEachChunk } from "../core/Chunk";
import { withColonCheck } from "../core/Methods";
import { optionFields, optionReader } from "../core/Options";
import * as read from "../core/Readers";
import { grow, intersect, isEmpty, ring } from "../core/Rect";
import { Builder } from "../engine/Builder";
import { Chunks } from "../engine/Chunks";
import { findFolders } from "../engine/Folders";
import { boundsOf } from "../engine/Geometry";
import { writeKeptMap, type KeptSettings, type Lineage } from "../engine/KeptMap";
import { createPacer, paceFields } from "../engine/Pacer";
import { createPartPainter } from "../engine/PartPainter";
import { createPointSource } from "../engine/Points";
import { createClearanceTest } from "../engine/props/Clearance";
import { MapProps } from "../engine/props/MapProps";
import { PropModels } from "../engine/props/PropModels";
import { PropPlacer, type Placed } from "../engine/props/PropPlacer";
import { notify } from "../engine/Services";
import { STREAM_RADIUS, Streamer } from "../engine/Streamer";
import { applyTerrainColors } from "../engine/TerrainWriter";
import { createVoxelPainter } from "../engine/VoxelPainter";
import { WholeLoader } from "../engine/WholeLoader";
import { Crew } from "../engine/workers/Crew";
import { Structures } from "../engine/Structures";
import { blockStyle } from "../plan/Blocks";
import type { Drawn } from "../plan/PartStyle";
import { Steps } from "../plan/Steps";
import { tileStyle } from "../plan/Tiles";
import { findSpots, isWhole } from "../world/Spawns";
import { areaReader, expectDot, modelOf, readPlace, readX, readZ } from "./Arguments";
import { BUILD_OPTIONS, type BuildOptions, type WorldMap } from "./Map";
import { saveWorld } from "./Saves";
import type { World } from "./World";

const readVariants: read.Reader<Instance[]> = (value, path) => {
	const variants = typeIs(value, "table")
		? read.list(read.ofType("Instance"), 64)(value, path)
		: [read.ofType("Instance")(value, path)];
	return variants.isEmpty() ? error(`${path} is an empty list; it must have at least one model.`, 0) : variants;
};
const readModels = read.withDefault(read.dictionary(readVariants), {});
const readStream = read.record({ radius: optionReader(STREAM_RADIUS), points: read.optional(read.ofType("function")) });

const readOptions = read.record({
	...paceFields,
	...optionFields(BUILD_OPTIONS),
	parent: read.optional(read.ofType("Instance")),
	props: (value: unknown, path: string) => (value === false ? undefined : readModels(value, path)),
	stream: (value: unknown, path: string) => readStream(value ?? {}, path),
});

/** Checks the options, then returns at once while the map is built over the coming frames. */
export function build(world: World, options: BuildOptions = {}): WorldMap {
	expectDot(world, "build");
	return createMap(world, options);
}

/** A new map or, with `adopted`, one that stands in the place already. */
export function createMap(
	world: World,
	typed: BuildOptions,
	adopted?: KeptSettings & { root: Folder; lineage: Lineage },
): WorldMap {
	const land = modelOf(world);
	const options = readOptions(typed, "options");
	const { style, merge, stream, parent, maxParts } = options;
	const { extent, isEndless } = land.coordinates;
	// Thinner than a stud, the seabed's parts would be slivers.
	const { isInland = false } = land.recipe;
	const sea = { margin: isEndless || isInland ? 0 : math.ceil(options.seaMargin), isDrawn: options.sea && !isInland };

	const models = options.props ? new PropModels(land, options.props) : undefined;
	const folders = findFolders(adopted?.root);
	const tiles = style === "tiles" ? tileStyle(land, merge) : undefined;
	const voxelStyle = style === "smooth" || style === "wedges" ? style : undefined;
	const crew = options.workers > 0 ? new Crew(land, { ...options, sea, style: voxelStyle }) : undefined;
	const painter = voxelStyle
		? createVoxelPainter(land, voxelStyle, sea, adopted, (chunk) => crew?.takePlan(chunk))
		: createPartPainter(land, tiles ?? blockStyle(land, merge), folders, sea);
	if (painter.terrain?.hasTerrain() === false)
		land.warnings.add(
			`${folders.root.Name} is a copy of a map's folder, and Terrain cannot be copied with it. Its edits move props, and no voxel.`,
		);
	land.drawnReach.add(painter.reach);
	const points = createPointSource(land, stream.points);
	const placer = new PropPlacer(land, painter, models, folders.props);
	const chunks: Chunks = new Chunks(
		land,
		painter,
		new MapProps(land, placer, ({ x0, z0 }) => chunks.isDrawnAt(x0, z0), models !== undefined),
		new Structures(land, folders.root),
	);
	const loader = new (isEndless ? Streamer : WholeLoader)(land, chunks, { radius: stream.radius, maxParts, crew });
	if (adopted?.canopyLimit !== undefined) chunks.props.keepCanopyNear(stream.radius, adopted.canopyLimit);
	if (options.terrainColors) applyTerrainColors(land.recipe);
	const builder = new Builder({
		model: land,
		painter,
		chunks,
		loader,
		points,
		root: folders.root,
		parent,
		isAdopted: adopted !== undefined,
		style,
		pacing: options,
	});

	const isOnMap = (x: number, z: number): boolean => {
		const [cellX, cellZ] = land.coordinates.cellAt(x, z);
		return (
			!builder.isDestroyed &&
			land.ground.regionAt(cellX, cellZ) !== undefined &&
			(!isEndless || chunks.isDrawnAt(cellX, cellZ))
		);
	};
	const drawnAt = (x: number, z: number): Drawn | undefined => (isOnMap(x, z) ? painter.drawnAt(x, z) : undefined);
	const readSpawnOptions = read.record({
		count: read.withDefault(read.whole(1, 1000), 1),
		spacing: read.withDefault(read.between(0, 100_000), 20),
		area: read.optional(areaReader(land)),
		spread: read.withDefault(read.oneOf(["connected", "even"] as const), "connected" as const),
	});

	return withColonCheck<WorldMap>(
		{
			bounds: painter.bounds,
			folder: folders.root,
			waitUntilReady() {
				builder.waitUntilReady();
			},
			waitForArea(typedArea) {
				const area = areaReader(land)(typedArea, "area");
				const finish = loader.request(area);
				let failure: string | undefined;
				builder.waitFor(() => {
					let isBuilt = true;
					forEachChunk(intersect(land.coordinates.cellsOf(area), extent), (x, z) => {
						if (chunks.isDrawnAt(x * CHUNK, z * CHUNK)) return;
						isBuilt = false;
						failure ??= chunks.failureAt(x, z);
					});
					return isBuilt || failure !== undefined;
				});
				finish();
				if (failure !== undefined) error(failure, 0);
			},
			isBuilt(area) {
				const cells = land.coordinates.cellsOf(areaReader(land)(area, "area"));
				const onMap = intersect(cells, extent);
				let isBuilt =
					!builder.isDestroyed && (chunks.hasSea() || (!isEmpty(onMap) && ring(cells, onMap).isEmpty()));
				forEachChunk(onMap, (x, z) => (isBuilt &&= chunks.isDrawnAt(x * CHUNK, z * CHUNK)));
				return isBuilt;
			},
			heightAt(x, z) {
				return drawnAt(readX(x), readZ(z))?.top;
			},
			waterAt(x, z) {
				return drawnAt(readX(x), readZ(z))?.water;
			},
			floorBelow(position) {
				const point = readPlace(position);
				return point && isOnMap(point.x, point.z) ? painter.floorBelow(point) : undefined;
			},
			tileAt(typedX, typedZ) {
				const [x, z] = [readX(typedX), readZ(typedZ)];
				if (!tiles || !isOnMap(x, z)) return undefined;
				const { cells, level, raised } = tiles.tileAt(x, z);
				const { x0, z0, x1, z1 } = land.coordinates.studsOf(cells);
				const steps = new Steps(land.recipe);
				const heightOf = (corner: number): number =>
					land.coordinates.origin.y + steps.topOf(level + bit32.extract(raised, corner));
				return [
					new Vector3(x0, heightOf(0), z0),
					new Vector3(x1, heightOf(1), z0),
					new Vector3(x0, heightOf(2), z1),
					new Vector3(x1, heightOf(3), z1),
				];
			},
			findSpawns(typedOptions = {}) {
				const wanted = readSpawnOptions(typedOptions, "options");
				const area =
					wanted.area ??
					(isEndless
						? { x: land.coordinates.origin.x, z: land.coordinates.origin.z, radius: 512 }
						: undefined);
				const cells = area ? intersect(land.coordinates.cellsOf(area), extent) : extent;
				if (isEmpty(cells) || builder.isDestroyed) return [];
				const pacer = createPacer({ frameBudget: options.frameBudget }, land.budget);
				const release = land.regions.hold(
					grow(cells, painter.influence + 8 + math.ceil((models?.widest ?? 0) / land.recipe.cellSize)),
					pacer,
				);
				const isClear = createClearanceTest(land, models);
				const spots = findSpots(
					land,
					cells,
					wanted,
					({ x, z }) =>
						painter.drawnAt(x, z).water === undefined &&
						isClear(x, z) &&
						(style !== "smooth" || isWhole(land, x, z)),
					pacer.pace,
				);
				const spawns = spots.map(({ x, z }) => new Vector3(x, painter.drawnAt(x, z).top, z));
				release();
				return spawns;
			},
			onChunk(listener) {
				read.ofType("function")(listener, "The listener");
				return chunks.events.connect(({ kind, cells }) =>
					notify(listener, { kind, bounds: boundsOf(land, cells) }),
				);
			},
			onProp(listener) {
				read.ofType("function")(listener, "The listener");
				const tell = ({ model, prop }: Placed): void => notify(listener, model, prop.id);
				const disconnect = placer.added.connect(tell);
				placer.forEachPlaced(tell);
				return disconnect;
			},
			keep() {
				if (isEndless)
					error("An endless map cannot be kept in the place, as it is only built around the players.", 0);
				builder.waitUntilReady();
				const { frameBudget, seaMargin } = options;
				const kept = {
					save: saveWorld(world, { frameBudget }),
					origin: world.origin,
					images: land.supplies.images,
					models: options.props ?? {},
					hasProps: models !== undefined,
					canopyLimit: chunks.props.canopyLimit,
					order: painter.terrain?.order,
					terrainId: painter.terrain?.id(),
				};
				writeKeptMap(
					folders.root,
					{ ...kept, style, sea: options.sea, seaMargin, merge },
					createPacer({ frameBudget }, land.budget).pace,
				);
			},
			release() {
				builder.release();
			},
			destroy() {
				builder.destroy();
			},
		},
		["heightAt", "waterAt", "tileAt"],
	);
}
