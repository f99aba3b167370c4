import { Players, RunService } from "@rbxts/services";
import { remotes } from "../../../shared/Remotes";
import { MAX_RADIUS, MAX_DISTANCE } from "../../../shared/Rules";
import { MAY_SCULPT } from "../../../shared/Status";
import { createSculptor, type Saving, type UndoResult } from "../../../skerry";
import type { Island } from "../Island";
import type { Settings } from "../settings/ReadSettings";
import { findPermission } from "./Permission";
import { PlayerSculptor } from "./PlayerSculptor";
import { Requests } from "./Requests";

/** Studs around the spawn that nobody can reshape. */
const SPAWN_GUARD = 12;

const REFUSALS: Record<Exclude<UndoResult, "done">, string> = {
	empty: "There is nothing to go back to.",
	changed: "Someone else has changed that ground since.",
	busy: "That ground is being sculpted.",
};

/** Carries out the strokes that players ask for, within the rules. */
export function startSculpting(
	{ world, map }: Island,
	{ sculptors, style }: Settings,
	pad: SpawnLocation,
	saving: Saving | undefined,
): void {
	const byPlayer = new Map<Player, PlayerSculptor>();
	const requests = new Requests();
	const { X: spawnX, Z: spawnZ } = pad.Position;
	const guard = SPAWN_GUARD + world.recipe.cellSize;
	const isProtected = (x: number, z: number): boolean => (x - spawnX) ** 2 + (z - spawnZ) ** 2 < guard * guard;

	const paintSurface = world.recipe.surfaces.some(({ name }) => name === "road") ? "road" : "Ground";

	function admit(player: Player): void {
		const sculptor = createSculptor(world, { maxRadius: MAX_RADIUS, isProtected, author: player.UserId });
		byPlayer.set(player, new PlayerSculptor(sculptor, paintSurface));
		player.SetAttribute(MAY_SCULPT, true);
	}

	task.spawn(() => {
		const maySculpt = findPermission(sculptors);
		Players.GetPlayers().filter(maySculpt).forEach(admit);
		Players.PlayerAdded.Connect((player) => maySculpt(player) && admit(player));
	});
	Players.PlayerRemoving.Connect((player) => {
		// In turn, as strokes that they have finished may still be waiting.
		requests.add(player, () => {
			byPlayer.get(player)?.finish(0);
			byPlayer.delete(player);
		});
	});
	RunService.Heartbeat.Connect(() => {
		for (const [player, own] of byPlayer)
			if (own.isDue() && !requests.hasAny(player)) requests.add(player, () => own.update());
		requests.serve();
	});

	/** Queues some work for a player's sculptor. */
	function ask(player: Player, work: (own: PlayerSculptor) => void): void {
		const own = byPlayer.get(player);
		if (own) requests.add(player, () => work(own));
	}

	/** Tells the player of a reason against their request, if there is one. */
	function isRefused(player: Player, reason: string | undefined): boolean {
		if (reason !== undefined) remotes.notify.fire(player, reason);
		return reason !== undefined;
	}

	/** Cancels the player's open stroke, and starts an edit at a place if they may. */
	function startAt(
		player: Player,
		x: number,
		z: number,
		y: number | undefined,
		work: (own: PlayerSculptor) => void,
	): void {
		const root = player.Character?.PrimaryPart?.Position;
		const isBusy = requests.isBusy(player);
		byPlayer.get(player)?.drag(undefined);
		ask(player, (own) => {
			own.finish(0);
			if (!root) return;
			// Written so that a character at NaN is too far away too.
			const isNearEnough = root.sub(new Vector3(x, y ?? root.Y, z)).Magnitude <= MAX_DISTANCE;
			const reason = !isNearEnough
				? "That is too far away."
				: map.heightAt(x, z) === undefined
					? "That is off the map."
					: isBusy
						? "Many are sculpting. Try again in a moment."
						: undefined;
			if (!isRefused(player, saving?.refusal() ?? reason)) work(own);
		});
	}

	function stepHistory(direction: "undo" | "redo"): (player: Player) => void {
		return (player) =>
			ask(player, ({ sculptor }) => {
				if (isRefused(player, saving?.refusal())) return;
				const result = sculptor[direction]();
				if (result !== "done") remotes.notify.fire(player, REFUSALS[result]);
			});
	}

	remotes.beginStroke.connect((player, tool, x, z) =>
		startAt(player, x, z, undefined, (own) => own.begin(tool, x, z)),
	);
	remotes.useTool.connect((player, tool, position) => {
		// Only smooth draws what is dug or filled.
		if (tool === "paint" || style === "smooth")
			startAt(player, position.X, position.Z, position.Y, (own) => own.use(tool, position));
	});
	remotes.dragStroke.connect((player, amount) => byPlayer.get(player)?.drag(amount));
	remotes.endStroke.connect((player, amount) => {
		byPlayer.get(player)?.drag(undefined);
		ask(player, (own) => own.finish(amount !== 0 && isRefused(player, saving?.refusal()) ? 0 : amount));
	});
	remotes.undo.connect(stepHistory("undo"));
	remotes.redo.connect(stepHistory("redo"));
}
