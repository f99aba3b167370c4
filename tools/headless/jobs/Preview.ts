import { send, sendOutput } from "../Channel";
import { terrainState } from "../classes/Terrain";
import { Engine } from "../engine/Engine";
import { savePlace } from "../engine/PlaceFile";
import { listFeatures } from "../preview/Features";
import { gridOf, writeCells, writeGrid } from "../preview/Grids";
import { layerWriter, writeMapGrids } from "../preview/Layers";
import { applySettings, awaitIsland, checkRadius, statusOf, turnOffGenTerrain } from "../preview/Place";
import { boxWithin, packParts, partsIn, terrainPalette, writeFarView } from "../preview/Scene";
import { encodeSmoothGrid } from "../voxels/SmoothGrid";

interface Input {
	place: string;
	settings: [string, string][];
	/** A folder for the files. */
	scratch: string;
	cells: boolean;
	radius: number;
	/** Where to move the spawn to, as x and z, so that the undergrowth is there. */
	visit?: [number, number];
}

/** The shares of the whole command at which these steps end. Node then draws the pictures. */
const [BUILT, LAYERS_READ] = [0.6, 0.78];

let shown = "";
function showProgress(fraction: number, label: string): void {
	const wanted = `${math.round(100 * fraction)} ${label}`;
	if (wanted !== shown) send({ kind: "progress", fraction, label });
	shown = wanted;
}

/** Presses Run, and writes what it left behind. */
export function run({ place, settings, scratch, cells, radius, visit }: Input): object {
	const engine = new Engine(place, { onOutput: sendOutput });
	applySettings(engine, settings);
	checkRadius(engine, radius);
	engine.run();
	const island = awaitIsland(engine, () => {
		const parts = engine.output.mapFiltered(
			({ text }) => text.match("The map has (%d+) parts, which is over maxParts")[0],
		)[0];
		if (parts !== undefined)
			error(
				`The map has ${parts} parts, so world.rbxl would lack most of its props. Add --set MAX_PARTS=${parts} to have them all.`,
				0,
			);
		showProgress(BUILT * (statusOf<number>(engine, "Progress") ?? 0), statusOf(engine, "Step") ?? "");
	});
	const { world, map } = island;
	if (world.recipe.size === "endless") engine.call(() => map.waitForArea({ x: 0, z: 0, radius }));

	if (visit)
		engine.game
			.at("Workspace.SpawnLocation")
			.set("CFrame", new CFrame(visit[0], map.heightAt(visit[0], visit[1])!, visit[1]));
	if (world.recipe.scatter === "stable") engine.call(() => map.waitUntilReady());

	const report = {
		recipe: world.recipe,
		parts: partsIn(engine.game.at("Workspace.Map")).size(),
		props: engine.game.at("Workspace.Map.Props").children.size(),
		voxelsWritten: terrainState(engine.game.at("Workspace.Terrain")).voxelsWritten,
		engineCalls: engine.members.calls,
		frames: engine.scheduler.frame,
		longestSliceMs:
			math.round(engine.slices.reduce((longest, { total }) => math.max(longest, total), 0) * 100) / 100,
	};

	const grid = gridOf(world, radius);
	const layers = world.layerNames();
	const write = layerWriter(engine, world, grid);
	writeMapGrids(write, `${scratch}/`);
	layers.forEach((name, index) => {
		showProgress(math.lerp(BUILT, LAYERS_READ, index / layers.size()), "reading the layers");
		write(`${scratch}/layer${index}`, name, "rgb");
		if (name !== "final") write(`${scratch}/value${index}`, name, "value");
	});
	showProgress(LAYERS_READ, "saving the place");
	if (cells) writeCells(`${scratch}/cells.csv`, grid, island);
	const cut = world.recipe.size === "endless" ? boxWithin(grid) : undefined;
	lune.fs.writeFile(`${scratch}/parts`, packParts(partsIn(engine.service("Workspace")), cut));
	const smoothGrid = encodeSmoothGrid(engine.voxels);
	lune.fs.writeFile(`${scratch}/voxels`, smoothGrid);

	const hasVoxels = !engine.voxels.chunks.isEmpty();
	// The page reads the height of voxels from the voxels.
	if (!hasVoxels) writeGrid(`${scratch}/drawn`, grid, (x, z) => map.heightAt(x, z));
	if (hasVoxels) writeFarView(scratch, grid, engine, island);
	const features = listFeatures(world);

	const { X, Y, Z } = engine.game.at("Workspace.SpawnLocation").get<CFrame>("CFrame");
	turnOffGenTerrain(engine);
	savePlace(engine, `${scratch}/world.rbxl`, smoothGrid);
	return { report, grid, layers, features, hasVoxels, palette: terrainPalette(engine), spawn: [X, Y, Z] };
}
