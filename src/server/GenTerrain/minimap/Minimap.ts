import { Players } from "@rbxts/services";
import { remotes } from "../../../shared/Remotes";
import type { Area, World } from "../../../skerry";
import { isStreamed, middleOf } from "../Island";
import { drawPicture } from "./Picture";

const CHECK_SECONDS = 0.25;
/** How long a picture may lag behind edits and streaming. */
const REFRESH_SECONDS = 5;

/** Sends each player the layer that they watch: the whole map, or in a streamed world what is around them. */
export function startMinimap(world: World, streamRadius: number): void {
	const isLocal = isStreamed(world.recipe);
	const watched = new Map<Player, string>();
	const sent = new Map<Player, buffer>();
	const pictures = new Map<string, buffer>();
	let isStale = false;
	let refreshedAt = os.clock();

	function areaFor(player: Player): Area {
		const { CFrame: middle, Size: size } = world.bounds;
		if (!isLocal) return { x: middle.X, z: middle.Z, radius: size.X / 2 };
		const root = player.Character?.PrimaryPart?.Position ?? middleOf(world);
		const snap = (studs: number): number =>
			math.isfinite(studs) ? math.round(studs / (streamRadius / 4)) * (streamRadius / 4) : 0;
		return { x: snap(root.X), z: snap(root.Z), radius: streamRadius };
	}

	function update(player: Player): void {
		const [layer, area] = [watched.get(player) ?? "surface", areaFor(player)];
		const key = `${layer} ${area.x} ${area.z}`;
		const picture = pictures.get(key) ?? drawPicture(world.layer(layer), area);
		pictures.set(key, picture);
		const last = sent.get(player);
		if (player.Parent === undefined || (last && buffer.tostring(last) === buffer.tostring(picture))) return;
		sent.set(player, picture);
		remotes.showMap.fire(player, picture, area);
	}

	remotes.watchMap.connect((player, layer) => watched.set(player, layer));
	world.onChange(({ isCommitted }) => (isStale ||= isCommitted));
	Players.PlayerRemoving.Connect((player) => {
		watched.delete(player);
		sent.delete(player);
	});
	task.spawn(() => {
		while (true) {
			task.wait(CHECK_SECONDS);
			if ((isStale || isLocal) && os.clock() > refreshedAt + REFRESH_SECONDS) {
				pictures.clear();
				[isStale, refreshedAt] = [false, os.clock()];
			}
			Players.GetPlayers().forEach(update);
		}
	});
}
