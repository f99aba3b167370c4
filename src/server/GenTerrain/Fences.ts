import { Players, Workspace } from "@rbxts/services";
import { isStreamed, type Island } from "./Island";

/** Cells on a side of the squares in which a map is built. */
const CHUNK = 32;
/** Studs around a player within which unbuilt ground is fenced off: more than anyone covers between two checks. */
const REACH = 96;
const CHECK_SECONDS = 0.25;
/** Studs of fence over the highest ground, and the most that a part may measure. */
const [HEADROOM, LONGEST_PART] = [200, 2048];

/** Where the squares near a place begin and end along one axis. The map's edges, at `low` and `high`, cut them too. */
function spansNear(at: number, low: number, high: number, side: number): [number, number][] {
	const spanAt = (place: number): [number, number] => {
		const base = place < high ? low : high;
		const from = base + math.floor((place - base) / side) * side;
		return [from, place < high ? math.min(from + side, high) : from + side];
	};
	const spans = [spanAt(at - REACH)];
	while (spans[spans.size() - 1][1] < at + REACH) spans.push(spanAt(spans[spans.size() - 1][1] + 0.1));
	return spans;
}

function createFence(middle: Vector3, size: Vector3, parent: Instance): Part {
	const fence = new Instance("Part");
	fence.Name = "Fence";
	fence.Anchored = true;
	fence.CanTouch = false;
	fence.CastShadow = false;
	fence.Transparency = 1;
	fence.Size = size.Min(Vector3.one.mul(LONGEST_PART));
	fence.Position = middle;
	fence.Parent = parent;
	return fence;
}

/** Fills unbuilt squares near players with unseen blocks, so that nobody walks onto ground that is not there. */
export function fenceOffUnbuilt({ world, map }: Island): void {
	const { CFrame: centre, Size: size } = world.bounds;
	const [low, high] = [centre.Position.sub(size.div(2)), centre.Position.add(size.div(2))];
	const side = CHUNK * world.recipe.cellSize;
	const folder = new Instance("Folder");
	folder.Name = "Fences";
	let fences = new Map<string, Part>();

	function update(): void {
		const roots = Players.GetPlayers()
			.mapFiltered((player) => player.Character?.PrimaryPart?.Position)
			.filter((root) => root.Magnitude < 1e7);
		const wanted = new Map<string, Part>();
		for (const root of roots) {
			// Where a player is on no ground of this map, as after it was destroyed, there is nothing to keep them on.
			if (!map.isBuilt({ x: root.X, z: root.Z, radius: 0 })) continue;
			for (const [x0, x1] of spansNear(root.X, low.X, high.X, side)) {
				for (const [z0, z1] of spansNear(root.Z, low.Z, high.Z, side)) {
					const [x, z] = [(x0 + x1) / 2, (z0 + z1) / 2];
					if (map.isBuilt({ x, z, radius: 0 })) continue;
					// Whoever was teleported there would be stuck inside it.
					if (wanted.has(`${x} ${z}`) || roots.some(({ X, Z }) => X >= x0 && X < x1 && Z >= z0 && Z < z1))
						continue;
					const middle = new Vector3(x, centre.Y + HEADROOM / 2, z);
					wanted.set(
						`${x} ${z}`,
						fences.get(`${x} ${z}`) ??
							createFence(middle, new Vector3(x1 - x0, size.Y + HEADROOM, z1 - z0), folder),
					);
				}
			}
		}
		for (const [key, fence] of fences) if (!wanted.has(key)) fence.Destroy();
		fences = wanted;
		folder.Parent = wanted.isEmpty() ? undefined : Workspace;
	}

	// Off a finite map, only a whole one is built.
	const isWhole = (): boolean => !isStreamed(world.recipe) && map.isBuilt({ x: low.X - side, z: low.Z, radius: 0 });
	task.spawn(() => {
		while (!isWhole()) {
			update();
			task.wait(CHECK_SECONDS);
		}
		folder.Destroy();
	});
}
