// Judges caves by the voxels that were written, and by rays cast at them.
import { createWorld, presets, type Feature, type World } from "../../skerry";
import { modelOf } from "../../skerry/api/Arguments";
import type { Volume } from "../../skerry/grid/Volume";
import { readVoxels } from "../../skerry/testing/Built";
import { withMap } from "../../skerry/testing/Fixtures";
import { atLeast, atMost, type Finding } from "./Findings";

const up = (studs: number) => new Vector3(0, studs, 0);

function walk({ path }: Feature) {
	const workspace = game.GetService("Workspace");
	const params = new RaycastParams();
	params.FilterType = Enum.RaycastFilterType.Include;
	params.FilterDescendantsInstances = [workspace.Terrain];
	params.IgnoreWater = true;
	let [headroom, steepest, last] = [math.huge, 0, undefined as Vector3 | undefined];
	for (const step of $range(0, 2 * (path!.size() - 1))) {
		const planned = path![step.idiv(2)].Lerp(path![(step + 1).idiv(2)], 0.5);
		const floor = workspace.Raycast(planned.add(up(5)), up(-12), params)?.Position;
		if (!floor) return { headroom: 0, steepest: 90 };
		headroom = math.min(headroom, 1 + (workspace.Raycast(floor.add(up(1)), up(40), params)?.Distance ?? 40));
		if (last) steepest = math.max(steepest, math.deg(math.asin(math.abs(floor.sub(last).Unit.Y))));
		last = floor;
	}
	return { headroom, steepest };
}

/** Around one volume: the solid voxels that are not joined to the box's sides, and the water where the map says there is none. */
function inspect(world: World, { x0, z0, x1, z1, bottom, top }: Volume, pools: Volume[]) {
	const region = new Region3(
		new Vector3(x0, math.max(bottom, world.recipe.floor), z0),
		new Vector3(x1, top, z1),
	).ExpandToGrid(4);
	const {
		Size: size,
		SolidMaterial: materials,
		SolidOccupancy: solids,
		LiquidOccupancy: liquids,
	} = readVoxels(region);
	const corner = region.CFrame.Position.sub(region.Size.div(2));
	const [loose, joined] = [new Set<number>(), new Array<number>()];
	const air = Enum.Material.Air;
	let wet = 0;
	for (const x of $range(0, size.X - 1)) {
		for (const z of $range(0, size.Z - 1)) {
			for (const y of $range(0, size.Y - 1)) {
				const isSide = math.min(x, y, z) === 0 || x === size.X - 1 || y === size.Y - 1 || z === size.Z - 1;
				if (materials[x][y][z] !== air && isSide) joined.push((x * 256 + y) * 256 + z);
				else if (materials[x][y][z] !== air) loose.add((x * 256 + y) * 256 + z);
				if (liquids[x][y][z] === 0 || solids[x][y][z] > 0.5) continue;
				const middle = corner.add(new Vector3(x + 0.5, y + 0.5, z + 0.5).mul(4));
				const isInPool = pools.some(
					({ from, radius }) => new Vector3(from.x, from.y, from.z).sub(middle).Magnitude < radius + 7,
				);
				if (
					!isInPool &&
					middle.Y < world.layer("height").get(middle.X, middle.Z)! - 8 &&
					world.sample(middle.X, middle.Z)!.slope < 45
				)
					wet += 1;
			}
		}
	}
	for (let voxel = joined.pop(); voxel !== undefined; voxel = joined.pop())
		for (const step of [1, -1, 256, -256, 65_536, -65_536])
			if (loose.delete(voxel + step)) joined.push(voxel + step);
	return { loose: loose.size(), wet };
}

export function measureCaves(world: World) {
	const { volumes } = modelOf(world).ground.regionAt(0, 0)!;
	const pools = volumes.filter(({ kind }) => kind === "pool");
	return withMap(world, { props: false }, () => {
		// Rays see new voxels a few frames late.
		task.wait(0.2);
		const walks = world.features("cave").map(walk);
		const boxes = volumes.map((volume) => {
			task.wait();
			const found = inspect(world, volume, pools);
			if (found.loose > 0)
				warn(
					`Seed ${world.recipe.seed}: ${found.loose} voxels hang by a ${volume.kind} of radius ${volume.radius} at ${volume.from.x}, ${volume.from.y}, ${volume.from.z}`,
				);
			return found;
		});
		return {
			caves: walks.size(),
			pools: pools.size(),
			headroom: math.min(40, ...walks.map(({ headroom }) => headroom)),
			steepest: math.max(0, ...walks.map(({ steepest }) => steepest)),
			loose: boxes.reduce((sum, { loose }) => sum + loose, 0),
			wet: boxes.reduce((sum, { wet }) => sum + wet, 0),
		};
	});
}

/** Surveys the caves and arches of half of `count` seeds: three in five of highlands, and the rest of fjords and canyon. */
export function surveyCaves(count: number): Finding[] {
	const all = table.create(math.ceil(count / 2), 0).map((_, index) => {
		const preset = (["highlands", "canyon", "highlands", "fjords", "highlands"] as const)[index % 5];
		return measureCaves(createWorld(presets[preset]({ seed: index + 1 }), { frameBudget: 200 }));
	});
	const each = (name: keyof (typeof all)[number]) => all.map((measures) => measures[name]);
	return [
		atLeast(
			`Fewest caves in a world, of ${each("caves").reduce((sum, caves) => sum + caves)} in all`,
			math.min(...each("caves")),
			1,
		),
		atLeast("Least headroom, in studs", math.min(...each("headroom")), 8),
		atMost("Steepest floor, in degrees", math.max(...each("steepest")), 35),
		atMost("Most voxels of water outside pools", math.max(...each("wet")), 0),
		atMost("Most voxels that hang loose", math.max(...each("loose")), 0),
	];
}
