import { ReplicatedStorage, ServerStorage } from "@rbxts/services";
import { setStatus } from "../../shared/Status";
import { build, createWorld, type PaceOptions } from "../../skerry";
import { fenceOffUnbuilt } from "./Fences";
import { addHorizon } from "./Horizon";
import { isStreamed, publishIsland, type Island } from "./Island";
import { startMinimap } from "./minimap/Minimap";
import { startSaving } from "./saving/Saving";
import { startSculpting } from "./sculpting/Sculpting";
import { liftBuriedPlayers } from "./sculpting/Unbury";
import { findPropModels } from "./settings/PropModels";
import { readSettings, type Settings } from "./settings/ReadSettings";
import { areaAround, placeSpawn, pointsOfInterest, startSpawning } from "./Spawning";
import { aimCamera } from "./StartCamera";

/** The share of the loading bar that generating takes; building has the rest. */
const GENERATING = 0.3;
/** Milliseconds of each frame: what FRAME_BUDGET is as shipped, and what that allows while nobody has spawned. */
const [USUAL_BUDGET, EMPTY_BUDGET] = [4, 12];

function progressBetween(from: number, to: number): PaceOptions["onProgress"] {
	return (fraction, step) => {
		setStatus("Progress", math.lerp(from, to, fraction));
		setStatus("Step", step);
	};
}

function summarise({ preset, style }: Settings, { world, map }: Island, seconds: number): string {
	const { seed, size } = world.recipe;
	const count = (folder: string): number => map.folder.WaitForChild(folder).GetChildren().size();
	const extent = size === "endless" ? "endless" : `${size + 1} x ${size + 1} cells`;
	const parts = count("Ground");
	const ground = parts > 0 ? `${parts} ground parts, ` : "";
	return `Skerry: ${preset}, seed ${seed}, ${extent}, ${style}: ${ground}${count("Props")} props, ${"%.1f".format(seconds)} s`;
}

function grow(): void {
	const started = os.clock();
	const settings = readSettings(
		script.FindFirstChild("Settings"),
		script.FindFirstChild("Generators"),
		ServerStorage.FindFirstChild("Designs"),
	);
	const props = findPropModels(ReplicatedStorage);
	const { style, sea, seaMargin, merge, maxParts, workers, frameBudget, streamRadius } = settings;

	// A budget that someone has chosen is kept to throughout.
	const [firstBudget, laterBudget] =
		frameBudget === USUAL_BUDGET ? [EMPTY_BUDGET, undefined] : [frameBudget, frameBudget];

	const world = createWorld(settings.recipe, {
		stages: settings.stages,
		images: settings.images,
		frameBudget: firstBudget,
		onProgress: progressBetween(0, GENERATING),
	});
	world.setFrameBudget(firstBudget);
	let isSlowed = false;
	// Only once, as the game may set a budget of its own afterwards.
	const slowDown = (): void => {
		if (!isSlowed) world.setFrameBudget(laterBudget);
		isSlowed = true;
	};
	setStatus("Step", "looking for a save");
	const saving = startSaving(world, settings);
	aimCamera(world, streamRadius);
	const map = build(world, {
		style,
		props,
		sea,
		seaMargin,
		merge,
		maxParts,
		workers,
		terrainColors: true,
		stream: { radius: streamRadius, points: () => pointsOfInterest(world) },
		onProgress: progressBetween(GENERATING, 1),
	});

	const island = { world, map };
	const pad = placeSpawn(island);
	map.waitForArea(areaAround(pad));
	// Until its first load is complete, an endless map of parts may still be refused for having too many.
	if (isStreamed(world.recipe) && (style === "blocks" || style === "tiles")) map.waitUntilReady();
	if (sea && seaMargin > 0) addHorizon(island);
	fenceOffUnbuilt(island);
	const { CFrame: middle, Size: size } = map.bounds;
	setStatus("Low", middle.Position.sub(size.div(2)));
	setStatus("High", middle.Position.add(size.div(2)));
	startSpawning(island, pad, slowDown);
	startSculpting(island, settings, pad, saving);
	liftBuriedPlayers(island, style === "smooth");
	startMinimap(world, streamRadius);
	setStatus("Style", style);
	setStatus("CellSize", world.recipe.cellSize);
	setStatus("State", "open");

	map.waitUntilReady();
	slowDown();
	publishIsland(island);
	print(summarise(settings, island, os.clock() - started));
}

setStatus("State", "loading");
const [ok, problem] = pcall(grow);
setStatus("State", ok ? "ready" : "failed");
if (!ok) {
	const message = tostring(problem);
	setStatus("Step", message);
	error(message, 0);
}
