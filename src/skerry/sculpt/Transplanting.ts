//!native
//!optimize 2
// Carries areas of one world over to another, as edits, at the same place from each one's origin.
import { CHUNK } from "../core/Chunk";
import type { Pace } from "../core/Pace";
import { contains, forEachCell, grow, intersect, isEmpty, type Area, type Rect } from "../core/Rect";
import { CHANNELS, type EditChannel } from "../world/edits/EditChannels";
import { NOBODY, shownIn } from "../world/edits/EditLog";
import { ON, SETS } from "../world/edits/EditSets";
import { createPropFinder } from "../world/props/Props";
import { surfaceCodes } from "../world/Surfaces";
import { ballMember, ballShape } from "../world/volumes/Ball";
import { blendedHeight } from "../world/volumes/Shafts";
import type { WorldModel } from "../world/WorldModel";

/** Cells around an area that are copied whole too, as a slope and a voxel are read from both sides of a place. */
const APRON = 2;

/** Cells from a cell to a rectangle. */
function gapTo({ x0, z0, x1, z1 }: Rect, x: number, z: number): number {
	return math.sqrt((math.clamp(x, x0, x1 - 1) - x) ** 2 + (math.clamp(z, z0, z1 - 1) - z) ** 2);
}

/** What each surface of one world is in another: the one of the same name, or else its Terrain material. */
function translateSurfaces(from: WorldModel, to: WorldModel): number[] {
	const old = surfaceCodes(from.recipe);
	const codes = surfaceCodes(to.recipe);
	return from.ground.surfaces.map(({ material }, index) =>
		codes.includes(old[index])
			? old[index]
			: old[from.ground.surfaces.findIndex((each) => each.name === material && each.material === material)],
	);
}

function copyGround(from: WorldModel, to: WorldModel, rects: Rect[], blend: number, pace: Pace): void {
	const { ground, edits, recipe, coordinates, baseline } = to;
	const { cellSize } = recipe;
	const region = ground.regionAt(0, 0)!;
	const oldRegion = from.ground.regionAt(0, 0)!;
	const time = edits.nextTime(NOBODY, 0);
	const codes = translateSurfaces(from, to);
	const ratio = cellSize / from.recipe.cellSize;
	// Room for a dam, at the least.
	const ring = math.max(blend / cellSize, 2);

	function write(channel: EditChannel, x: number, z: number, value: number): void {
		if (value === channel.unedited) return;
		baseline.remember(region, x.idiv(CHUNK), z.idiv(CHUNK));
		edits.commit(channel, x, z, { time, author: NOBODY, value });
	}

	const gapAt = (x: number, z: number): number =>
		rects.reduce((least, rect) => math.min(least, gapTo(grow(rect, APRON), x, z)), math.huge);
	const waterAt = (x: number, z: number): number =>
		gapAt(x, z) < 1.5 ? -math.huge : ground.freshWater(region, x, z);

	function copyCell(x: number, z: number): void {
		const gap = gapAt(x, z);
		if (gap >= ring + 1) return;
		const share = math.min(gap / ring, 1);
		const old = blendedHeight(from, oldRegion, x * cellSize, z * cellSize);
		const generated = ground.generatedHeight(region, x, z);
		let height = math.lerp(old, generated, share * share * (3 - 2 * share));
		// The new world's lakes and rivers stop at the rim, so the ground beside them must hold them back.
		if (gap > 0 && waterAt(x, z) === -math.huge)
			forEachCell(
				{ x0: x - 1, z0: z - 1, x1: x + 2, z1: z + 2 },
				(nearX, nearZ) => (height = math.max(height, waterAt(nearX, nearZ))),
			);
		const allowed = math.clamp(height, recipe.floor + cellSize, recipe.ceiling);
		if (gap === 0 && math.abs(allowed - height) > 0.01)
			to.warnings.add(
				`A kept area is higher or lower than this world may be, so it is cut off at ${recipe.floor + cellSize} and ${recipe.ceiling} studs.`,
			);
		if (allowed !== generated) write(CHANNELS.heights, x, z, allowed);
		if (gap < 1.5) write(CHANNELS.transplanted, x, z, 1);
		if (gap > 0) return;
		const { extent } = from.coordinates;
		const oldX = math.min(math.round(x * ratio), extent.x1 - 1);
		const oldZ = math.min(math.round(z * ratio), extent.z1 - 1);
		write(CHANNELS.paint, x, z, codes[from.ground.surface(oldRegion, oldX, oldZ)]);
		write(CHANNELS.dry, x, z, from.ground.isDrained(oldX, oldZ) ? 1 : 0);
		write(CHANNELS.cleared, x, z, from.ground.isCleared(oldX, oldZ) ? 1 : 0);
		if (ratio === 1) write(CHANNELS.corners, x, z, from.ground.corners(oldX, oldZ));
	}

	for (const rect of rects) {
		const { x0, z0, x1, z1 } = intersect(grow(rect, APRON + math.ceil(ring) + 1), coordinates.extent);
		for (const z of $range(z0, z1 - 1)) {
			for (const x of $range(x0, x1 - 1)) copyCell(x, z);
			pace();
		}
	}
}

function copyBalls(from: WorldModel, to: WorldModel, isInside: (x: number, z: number) => boolean, pace: Pace): void {
	for (const [, { entries }] of from.edits.entriesOf(SETS.balls).blocks) {
		for (const [, { member, log }] of entries) {
			const moved = ballMember(to.recipe, ballShape(from.recipe, member));
			const edit = shownIn(log);
			if (edit && isInside(moved[0], moved[1])) to.edits.mark(SETS.balls, moved, edit);
		}
		pace();
	}
}

function copyProps(from: WorldModel, to: WorldModel, rects: Rect[], pace: Pace): void {
	const findProps = createPropFinder(from);
	const time = to.edits.nextTime(NOBODY, 0);
	const ratio = to.recipe.cellSize / from.recipe.cellSize;
	const paintAt = (x: number, z: number): number => to.edits.get(CHANNELS.paint, x, z);
	for (const rect of rects) {
		const { x0, z0, x1, z1 } = grow(rect, APRON);
		const cells = {
			x0: math.floor((x0 - 1) * ratio),
			z0: math.floor((z0 - 1) * ratio),
			x1: math.ceil((x1 + 1) * ratio),
			z1: math.ceil((z1 + 1) * ratio),
		};
		for (const prop of findProps(cells, undefined, pace)) {
			pace();
			// Caves are not transplanted, and so neither is what stands in them.
			if (prop.y !== undefined) continue;
			const member = to.planted.memberFor(from, prop, paintAt);
			if (!member)
				to.warnings.add(
					`The "${prop.rule.model}" props of a kept area are left out, as this recipe has no such prop.`,
				);
			else if (contains({ x0, z0, x1, z1 }, member[0], member[1]))
				to.edits.mark(SETS.planted, member, { time, author: NOBODY, value: ON });
		}
	}
}

/** Both worlds are finite and generated. `areas` are in the studs of `to`, and `blend` is studs. */
export function transplantAreas(from: WorldModel, to: WorldModel, areas: Area[], blend: number, pace: Pace): void {
	const shared = math.floor(((from.coordinates.extent.x1 - 1) * from.recipe.cellSize) / to.recipe.cellSize) + 1;
	const rects = areas.map((area) => {
		const rect = intersect(intersect(to.coordinates.cellsOf(area), to.coordinates.extent), {
			x0: 0,
			z0: 0,
			x1: shared,
			z1: shared,
		});
		return isEmpty(rect)
			? error(`The kept area at ${area.x}, ${area.z} is off the map, in one world or the other.`, 0)
			: rect;
	});
	copyGround(from, to, rects, blend, pace);
	copyBalls(from, to, (x, z) => rects.some((rect) => contains(grow(rect, APRON), x, z)), pace);
	copyProps(from, to, rects, pace);
}
