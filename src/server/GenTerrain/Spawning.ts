import { Players, Workspace } from "@rbxts/services";
import type { Area, World, WorldMap } from "../../skerry";
import { isStreamed, middleOf, type Island } from "./Island";

const STREAM_TIMEOUT_SECONDS = 30;
const RETRY_SECONDS = 1;
const CHECK_SECONDS = 0.25;
/** Studs around the spawn that are built before anyone is let in. */
const SPAWN_RADIUS = 64;
/** Studs around a streamed world's middle to search, one after the other. */
const SEARCH_RADII = [256, 1024];

/** The street of the first site; or else the lowest of a dozen spots, which is usually by the shore with a view inland. */
function findSpawn({ world, map }: Island): Vector3 | undefined {
	const lowestIn = (area?: Area): Vector3 | undefined =>
		map.findSpawns({ count: 12, area }).sort((a, b) => a.Y < b.Y)[0];
	for (const { position } of world.features("site")) {
		const spawn = lowestIn({ x: position.X, z: position.Z, radius: 2 * world.recipe.cellSize });
		if (spawn) return spawn;
	}
	if (!isStreamed(world.recipe)) return lowestIn();
	const middle = middleOf(world);
	for (const radius of SEARCH_RADII) {
		const spawn = lowestIn({ x: middle.X, z: middle.Z, radius });
		if (spawn) return spawn;
	}
	return undefined;
}

/** Where the map is wanted: at the characters or, while there are none, where they will start. */
export function pointsOfInterest(world: World): Vector3[] {
	const { origin, recipe } = world;
	const roots = Players.GetPlayers().mapFiltered((player) => player.Character?.PrimaryPart?.Position);
	const pad =
		recipe.scatter === "stable" || !isStreamed(recipe)
			? Workspace.FindFirstChildOfClass("SpawnLocation")
			: undefined;
	return !roots.isEmpty() ? roots : pad ? [pad.Position] : [isStreamed(recipe) ? middleOf(world) : origin];
}

/** Edits from other servers, whose spawns may be elsewhere, can move the ground under this one. */
function keepOnGround(pad: SpawnLocation, map: WorldMap): void {
	const { X: x, Z: z } = pad.Position;
	map.onChunk(({ kind, bounds }) => {
		const offset = pad.Position.sub(bounds.CFrame.Position).Abs();
		if (kind === "unloaded" || offset.X > bounds.Size.X / 2 || offset.Z > bounds.Size.Z / 2) return;
		const top = map.waterAt(x, z) ?? map.heightAt(x, z);
		if (top !== undefined) pad.Position = new Vector3(x, top + 0.5, z);
	});
}

/** An unseen pad on dry ground or, in a world without any, a raft. */
export function placeSpawn(island: Island): SpawnLocation {
	const { world, map } = island;
	const spawn = findSpawn(island);
	const pad = new Instance("SpawnLocation");
	pad.Anchored = true;
	pad.Duration = 0;
	if (spawn) {
		pad.Size = new Vector3(4, 1, 4);
		pad.Position = spawn.add(new Vector3(0, 0.5, 0));
		pad.Transparency = 1;
		pad.CanCollide = false;
		keepOnGround(pad, map);
	} else {
		warn("Skerry: this world has no dry, level ground to spawn on, so players start on a platform.");
		const { X: x, Z: z } = world.bounds.CFrame.Position;
		map.waitForArea({ x, z, radius: 16 });
		pad.Size = new Vector3(6, 1, 6);
		pad.Position = new Vector3(x, (map.waterAt(x, z) ?? map.heightAt(x, z)! + 8) + 0.5, z);
		pad.Material = Enum.Material.WoodPlanks;
	}
	pad.Parent = Workspace;
	return pad;
}

export function areaAround({ Position: { X: x, Z: z } }: SpawnLocation): Area {
	return { x, z, radius: SPAWN_RADIUS };
}

/** Asked rather than heard of: a character that falls out of the world is removed, and may never fire Died. */
function isAlive({ Parent: parent, Character: character }: Player): boolean {
	if (!parent || !character?.Parent || !character.FindFirstChild("HumanoidRootPart")) return false;
	return (character.FindFirstChildOfClass("Humanoid")?.Health ?? 0) > 0;
}

/** Gives each player a character once the ground at the pad has reached them, and another after each death. */
export function startSpawning({ map }: Island, pad: SpawnLocation, onSpawn: () => void): void {
	// A game may destroy or release the map, and its players must still spawn.
	const waitForGround = (): unknown => pcall(() => map.waitForArea(areaAround(pad)));

	function bringIn(player: Player): void {
		player.RespawnLocation = pad;
		// Without a character, nothing else tells streaming where this player is.
		player.ReplicationFocus = pad;
		waitForGround();
		let isLoaded = false;
		// An endless map only keeps an area for some seconds, and a slow client takes longer.
		task.spawn(() => {
			while (!isLoaded && player.Parent) {
				waitForGround();
				task.wait(RETRY_SECONDS);
			}
		});
		while (!isLoaded && player.Parent) {
			// Both calls throw if the player leaves meanwhile, and loading an avatar can fail.
			[isLoaded] = pcall(() => {
				player.RequestStreamAroundAsync(pad.Position, STREAM_TIMEOUT_SECONDS);
				player.LoadCharacterAsync();
			});
			if (!isLoaded) task.wait(RETRY_SECONDS);
		}
		player.ReplicationFocus = undefined;
		if (isLoaded) onSpawn();
	}

	function lookAfter(player: Player): void {
		while (player.Parent) {
			if (!isAlive(player)) bringIn(player);
			while (isAlive(player)) task.wait(CHECK_SECONDS);
			task.wait(Players.RespawnTime);
		}
	}

	Players.PlayerAdded.Connect(lookAfter);
	for (const player of Players.GetPlayers()) task.spawn(lookAfter, player);
}
