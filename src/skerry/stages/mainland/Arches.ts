// A natural arch: beds of rock, each a slab of its own thickness and depth, that lean in over an opening until they meet.
import type { Cave } from "../../atlas/Items";
import { plainName } from "../../core/Names";
import { randomDirection, type CurvePoint } from "../../grid/Curves";
import type { Rng } from "../../noise/Rng";
import { surfaceIndex } from "../../recipe/Recipe";
import { createCave, type Shape } from "../shared/caves/Hollows";
import type { Drawable } from "./Ground";

/** Studs from an arch's middle within which it stands, and needs open ground. */
export const ARCH_STUDS = 75;
/** Studs by which its feet go into the ground. */
const FOOTING = 9;

/** The lowest and highest ground under an arch, if it is open and dry there. */
function groundUnder({ plan }: Drawable, { x, z }: CurvePoint): [number, number] | undefined {
	let [low, high] = [math.huge, -math.huge];
	for (const south of [-ARCH_STUDS, 0, ARCH_STUDS]) {
		for (const east of [-ARCH_STUDS, 0, ARCH_STUDS]) {
			const { height, level, inland, inScarp, pools, role } = plan.landform(
				x + east,
				z + south,
				plan.valleys.ranks,
			);
			if (height < level + 4 || inland < 150 || inScarp > -10 || pools > 0 || role !== undefined)
				return undefined;
			[low, high] = [math.min(low, height), math.max(high, height)];
		}
	}
	return high - low < 26 ? [low, high] : undefined;
}

/** Arches are likelier where the scarps are high. */
export function tryArch(land: Drawable, middle: CurvePoint, rng: Rng): Cave | undefined {
	const { recipe, plan } = land;
	const { landscape } = plan.landform(middle.x, middle.z, plan.valleys.ranks);
	const { relief, surfaces } = plan.scale.landscapes[landscape];
	const ground = rng(0, 85) < relief.scarps ? groundUnder(land, middle) : undefined;
	if (!ground) return undefined;
	const surface = surfaceIndex(recipe, plainName(surfaces?.rock ?? "rock"));
	const [alongX, alongZ] = randomDirection(rng);
	const halfSpan = rng(17, 28);
	const opening = rng(24, 38);
	const top = opening + rng(9, 14);
	const legs = [rng(17, 22), rng(24, 34)];
	const lean = rng(-0.15, 0.15);
	const shapes: Shape[] = [];
	let y = ground[0] - ground[1] - FOOTING;
	while (y < top) {
		const up = math.max(y, 0);
		const thickness = rng(4, 6.5);
		const depth = (11.5 - (4.5 * up) / top) * rng(0.85, 1.2);
		const aside = rng(-1.2, 1.2);
		const at = (along: number): Shape["from"] => ({
			x: middle.x + (along + lean * up) * alongX - aside * alongZ,
			y: ground[1] + y,
			z: middle.z + (along + lean * up) * alongZ + aside * alongX,
		});
		const addSlab = (from: number, to: number): void => {
			shapes.push({ kind: "rock", from: at(from), to: at(to), radius: depth, height: thickness + 2, surface });
		};
		const share = math.min(up / opening, 1);
		const inner = halfSpan * math.sqrt(1 - share * share * share) + depth;
		const [left, right] = legs.map(
			(leg) => (halfSpan + leg - depth) * (1 - (0.42 * up * up) / (top * top)) + rng(-2, 2),
		);
		if (share < 1) {
			addSlab(-math.max(left, inner), -inner);
			addSlab(inner, math.max(right, inner));
		} else addSlab(-left, right);
		y += thickness;
	}
	const clearing = {
		middle: { x: middle.x / recipe.cellSize, z: middle.z / recipe.cellSize },
		radius: halfSpan + 36,
	};
	return createCave(shapes, 0, undefined, [clearing]);
}
