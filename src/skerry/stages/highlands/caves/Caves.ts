//!native
//!optimize 2
import type { Disc } from "../../../atlas/Items";
import type { OptionValues } from "../../../core/Options";
import { distanceBetween, distanceToSegment, randomDirection, type CurvePoint } from "../../../grid/Curves";
import { forEachInDisc } from "../../../grid/Discs";
import { valueAt } from "../../../grid/Field";
import type { Point3 } from "../../../grid/Volume";
import { hashCell, mix } from "../../../noise/Hash";
import { createRng, type Rng } from "../../../noise/Rng";
import { guidesOf } from "../../../recipe/Guides";
import { CAVES } from "../../../recipe/StageParams";
import { declareStage } from "../../shared/Declaration";
import type { RawContext } from "../../shared/RawContext";
import { heightField } from "../../shared/Region";
import { spotOf } from "../../shared/Spots";
import { gradientAt } from "../../shared/Surface";
import { isWet } from "../../shared/Waters";
import { addArches } from "./Arches";
import { addCave, slopeAt, type Shape } from "./Ground";
import { planCave, type Station } from "./Tunnelling";

const PARAMS = [{ ...CAVES, name: "count" }] as const;

/** Caves on the usual map, which is 1,500 studs wide. */
const USUAL_COUNT = 3;
/** The least studs between two mouths. */
const MOUTH_SPACING = 220;
/** Studs into a hill at which its rise is measured. */
const FACE_STUDS = 28;
/** The least rise there, in studs, for a mouth to be seen. */
const LEAST_FACE = 9;
/** Rise over run of the steepest ground in front of a mouth. */
const APPROACH = 0.5;
/** The most mouths that are tried for one cave. */
const MOST_TRIES = 40;
const POOL_CHANCE = 0.4;

/** In studs from the world's origin. */
interface Mouth extends Point3 {
	readonly inward: CurvePoint;
	readonly score: number;
}

/** Gentle, dry ground at the foot of a slope, the steepest faces first. */
function listMouths(context: RawContext, forEachCell: (visit: (x: number, z: number) => void) => void): Mouth[] {
	const { recipe, region, seed } = context;
	const { cellSize } = recipe;
	const ground = heightField(region);
	const mouths: Mouth[] = [];
	forEachCell((x, z) => {
		if (isWet(recipe, region, z * region.width + x) || gradientAt(region, x, z, cellSize) > APPROACH) return;
		const y = valueAt(ground, x, z);
		const inward = slopeAt(context, x, z, FACE_STUDS);
		const riseAt = (studs: number): number =>
			valueAt(ground, x + (inward.x * studs) / cellSize, z + (inward.z * studs) / cellSize) - y;
		if (riseAt(FACE_STUDS) < LEAST_FACE || math.abs(riseAt(-14)) > 14 * APPROACH) return;
		// Rounded, and parted by a hash, so that the choice does not hang on a last bit.
		mouths.push({
			x: x * cellSize,
			y,
			z: z * cellSize,
			inward,
			score: math.round(math.min(riseAt(FACE_STUDS), 30)) + 8 * hashCell(seed, x, z),
		});
	});
	return mouths.sort((a, b) => a.score > b.score);
}

/** Pillars, and now and then a pool, where they leave the way through a room free. */
function furnish(shapes: Shape[], room: Station, way: Station[], rng: Rng): void {
	const placed: CurvePoint[] = [];
	const wantsPool = rng() < POOL_CHANCE;
	for (const _ of $range(1, 12)) {
		const [dx, dz] = randomDirection(rng);
		const out = room.radius * rng(0.5, 0.7);
		const at = { x: room.x + dx * out, y: room.y, z: room.z + dz * out };
		const isPool = wantsPool && placed.isEmpty();
		const gap = way.reduce(
			(least, to, index) => math.min(least, distanceToSegment(at.x, at.z, way[math.max(index - 1, 0)], to)),
			math.huge,
		);
		if (
			placed.size() === 3 ||
			gap < (isPool ? 13 : 11.5) ||
			placed.some((other) => distanceBetween(other, at) < 15)
		)
			continue;
		placed.push(at);
		if (isPool) shapes.push({ kind: "pool", from: at, to: at, radius: math.min(gap - 5.5, 9), height: 5 });
		else shapes.push({ kind: "rock", from: at, to: { ...at, y: at.y + room.height }, radius: 4, height: 4 });
	}
}

function hollowOut(context: RawContext, way: Station[], rng: Rng, name?: string): void {
	const { cellSize } = context.recipe;
	const path = way.map(({ x, y, z }) => ({ x: x / cellSize, y, z: z / cellSize }));
	const shapes: Shape[] = [];
	const roofed = new Set<Shape>();
	const clearings: Disc[] = [];
	way.forEach((station, index) => {
		const { radius, height, isRoom, isRoofed } = station;
		const addTunnel = (shape: Shape): void => {
			shapes.push(shape);
			if (isRoofed) roofed.add(shape);
		};
		if (index > 0)
			addTunnel({ kind: "tunnel", from: way[index - 1], to: station, radius: math.min(radius, 10), height: 16 });
		if (isRoom) addTunnel({ kind: "tunnel", from: station, to: station, radius, height });
		if (!isRoofed) clearings.push({ middle: path[index], radius: index === 0 ? 22 : 13 });
	});
	for (const room of way.filter(({ isRoom }) => isRoom)) furnish(shapes, room, way, rng);
	addCave(context, shapes, roofed, clearings);
	context.atlas.add("features", { kind: "cave", name, ...path[0], path });
}

/** Cuts a cave for each guide, and more until there are `count`; then adds arches and overhangs. */
function cutCaves(context: RawContext, { count }: OptionValues<typeof PARAMS>): void {
	const { recipe, region, seed, pace } = context;
	const { width } = region;
	const taken: Station[] = [];
	const mouthsTaken: Point3[] = [];

	/** Takes the first mouth that leads to two rooms, or failing that to one. */
	function openCave(mouths: Mouth[], name?: string): boolean {
		let best: { way: Station[]; rng: Rng } | undefined;
		for (let tries = 0; tries < MOST_TRIES && !mouths.isEmpty(); tries++) {
			const mouth = mouths.shift()!;
			const rng = createRng(mix(mix(seed, math.round(mouth.x)), math.round(mouth.z)));
			const way = planCave(context, mouth, mouth.inward, math.floor(rng(3, 6)), taken, rng);
			const rooms = way.filter(({ isRoom }) => isRoom).size();
			if (rooms >= (best ? 2 : 1)) best = { way, rng };
			if (rooms >= 2) break;
		}
		if (!best) return false;
		hollowOut(context, best.way, best.rng, name);
		for (const station of best.way) taken.push(station);
		mouthsTaken.push(best.way[0]);
		return true;
	}

	const guides = guidesOf(recipe, "cave");
	for (const guide of guides) {
		const { x, z, radius } = spotOf(recipe, guide);
		openCave(
			listMouths(context, (visit) =>
				forEachInDisc(
					region,
					x,
					z,
					(radius - 1) / recipe.cellSize,
					(cell) => visit(cell % width, cell.idiv(width)),
					pace,
				),
			),
			guide.name,
		);
	}
	const area = math.max((((width - 1) * recipe.cellSize) / 1500) ** 2, 1);
	const wanted = count === "auto" ? math.min(math.round(USUAL_COUNT * area), 64) : count;
	const step = math.ceil(math.max(14 / recipe.cellSize, width / 200));
	let mouths = listMouths(context, (visit) => {
		for (const z of $range(1, wanted > guides.size() ? width - 2 : 0, step)) {
			for (const x of $range(1, width - 2, step)) visit(x, z);
			pace();
		}
	});
	for (let failures = 0; mouthsTaken.size() < wanted && failures < 3;) {
		mouths = mouths.filter((mouth) => mouthsTaken.every((other) => distanceBetween(other, mouth) >= MOUTH_SPACING));
		if (!openCave(mouths)) failures += 1;
	}
	if (count !== "auto" && mouthsTaken.size() < count)
		region.warnings.push(
			`Only ${mouthsTaken.size()} of ${count} caves fit: there are no more hillsides with room under them. A cave guide makes its own.`,
		);
	if (count !== 0) addArches(context, area);
}

export const caves = declareStage({
	help: "Cuts caves of rooms and tunnels into hillsides, and puts arches and overhangs on cliffs.",
	params: PARAMS,
	noises: [],
	reads: ["relief", "water", "ramps", "sites", "roads", "craters"],
	writes: ["caves"],
	reach: "map",
	run: cutCaves,
});
