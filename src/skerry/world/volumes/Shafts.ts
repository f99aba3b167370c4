//!native
//!optimize 2
import type { Rect } from "../../core/Rect";
import type { Volume } from "../../grid/Volume";
import type { Region } from "../../stages/shared/Region";
import type { Land } from "../Land";
import type { Shaft } from "./Solidity";

/** Studs of ground that digging leaves beside water, beyond one cell. */
const BANK = 6;
/** Studs that it leaves under the water's bed. */
const BED = 9;
/** Studs that it leaves over the water's level. */
const LIP = 3;
/** Studs that it leaves over the world's floor. */
const FLOOR = 4;

/** The heightfield between cell centres. `x` and `z` are studs from the world's origin, on or beside the region. */
export function blendedHeight({ recipe, ground }: Land, region: Region, x: number, z: number): number {
	const [exactX, exactZ] = [x / recipe.cellSize, z / recipe.cellSize];
	const left = math.floor(exactX);
	const top = math.floor(exactZ);
	const near = math.lerp(ground.height(region, left, top), ground.height(region, left + 1, top), exactX - left);
	const far = math.lerp(
		ground.height(region, left, top + 1),
		ground.height(region, left + 1, top + 1),
		exactX - left,
	);
	return math.lerp(near, far, exactZ - top);
}

/** The heights between which ground holds back the water near some studs; an empty range where there is none. */
function sealedNear(
	{ ground, recipe: { cellSize } }: Land,
	region: Region,
	{ x0, z0, x1, z1 }: Rect,
): LuaTuple<[number, number]> {
	const reach = cellSize + BANK;
	let from = math.huge;
	let to = -math.huge;
	for (const row of $range(math.ceil((z0 - reach) / cellSize), (z1 + reach) / cellSize)) {
		for (const column of $range(math.ceil((x0 - reach) / cellSize), (x1 + reach) / cellSize)) {
			const own = ground.regionAt(column, row) ?? region;
			const bed = ground.height(own, column, row);
			const level = ground.waterLevel(own, column, row);
			if (bed < level) [from, to] = [math.min(from, bed - BED), math.max(to, level + LIP)];
		}
	}
	return $tuple(from, to);
}

/** The vertical line at a place, whose heightfield is at `height`. `region` is under it or beside it. */
type ShaftAt = (region: Region, x: number, z: number, height: number, volumes: readonly Volume[]) => Shaft;

/** Makes the shafts within some studs. It looks for water once for them all, and again for each only if there is some. */
export function shaftsIn(land: Land, studs: Rect): ShaftAt {
	const isWet = new Map<Region, boolean>();
	const lowest = land.recipe.floor + FLOOR;
	const { cellSize } = land.recipe;
	return (region, x, z, ground, all) => {
		const isTransplanted = land.ground.isTransplanted(
			math.floor(x / cellSize + 0.5),
			math.floor(z / cellSize + 0.5),
		);
		const volumes = isTransplanted ? all.filter(({ kind }) => kind === "dig" || kind === "fill") : all;
		let sealedFrom = math.huge;
		let sealedTo = -math.huge;
		if (isWet.get(region) !== false && volumes.some(({ kind }) => kind === "dig")) {
			if (!isWet.has(region)) isWet.set(region, sealedNear(land, region, studs)[0] < math.huge);
			if (isWet.get(region)) [sealedFrom, sealedTo] = sealedNear(land, region, { x0: x, z0: z, x1: x, z1: z });
		}
		return { x, z, ground, volumes, sealedFrom, sealedTo, lowest };
	};
}

/** The volumes of a list that reach a vertical line. */
export function reaching(volumes: readonly Volume[], x: number, z: number): readonly Volume[] {
	if (volumes.isEmpty()) return volumes;
	const near: Volume[] = [];
	for (const volume of volumes)
		if (x >= volume.x0 && x <= volume.x1 && z >= volume.z0 && z <= volume.z1) near.push(volume);
	return near;
}

/** The shaft through the present ground at a place, or undefined where no volume is near. */
export function findShaft(land: Land, region: Region, x: number, z: number): Shaft | undefined {
	const volumes = reaching(land.ground.volumes.at(x, z), x, z);
	return volumes.isEmpty()
		? undefined
		: shaftsIn(land, { x0: x, z0: z, x1: x, z1: z })(region, x, z, blendedHeight(land, region, x, z), volumes);
}
