//!native
//!optimize 2
// The fourth level: the ground at any one point, down to forms about 40 studs across. It never makes a region.
import { lengthOf, type CurvePoint } from "../../grid/Curves";
import { lerp, smoothstep } from "../../grid/Field";
import { exactFractal, exactNoise } from "../../noise/ExactNoise";
import { createBorder, OPEN_SEA, type Geography } from "./Geography";
import { scaledHeight, type Scale } from "./Scale";
import { FAR, type Setting } from "./Segments";
import type { Shaping } from "./Shaping";
import type { Valleys } from "./Valleys";
import { createVolcanoes } from "./Volcanoes";

/** Lengths are studs, and heights are above the sea. */
export interface Form {
	height: number;
	/** Any ground under this is flooded. */
	level: number;
	/** About how far it is to the shore of the sea, and from 0 to 1 how sheer that is. */
	inland: number;
	cliffs: number;
	/** Up to FAR: how far it is from the floor of a valley that has a river, and about how far from a lake. */
	toRiver: number;
	toLake: number;
	/** About how far it is inside the edge of a ledge or mesa, and how high that stands. */
	inScarp: number;
	scarps: number;
	/** What is to be added to the ground: the height of dunes, and gullies and pools from 0 to 1. */
	dunes: number;
	gullies: number;
	pools: number;
	warmth: number;
	rain: number;
	/** An index into the recipe's landscapes. */
	landscape: number;
	/** What lies here, if it calls for a biome of its own. */
	role?: "valley" | "waterside" | "dunes" | "lava";
}

/**
 * It heeds valleys up to a rank, and with -1 only guesses at them. With `isSparse` it is quicker for places over about 40 studs
 * apart, and slower for closer ones. Its result is overwritten by the next call.
 */
export type Landform = (x: number, z: number, rank: number, isSparse?: boolean) => Form;

/** Studs by which a valley's floor lies over its water. */
export const FLOOR_HEIGHT = 2.6;
/** Studs of water. */
const DEEPEST_LAKE = 20;
/** Studs by which the sea is let in to each side of a drowned valley. */
const FJORD_STUDS = 105;

export function createLandform(scale: Scale, geography: Geography, valleys: Valleys, shaping: Shaping): Landform {
	const { spacing, small, tall, low, peakHeight, hasSea, seedOf } = scale;
	const [hillSeed, spurSeed, summitSeed, shoreSeed] = ["hills", "spurs", "summits", "shores"].map(seedOf);
	const [scarpSeed, cliffSeed, mingleSeed] = ["scarps", "cliffs", "mingling"].map(seedOf);
	const volcanoes = createVolcanoes(scale, valleys, geography);
	const border = createBorder(scale);
	const last = scale.landscapes.size() - 1;
	const perHill = 1 / (520 * small);
	const perSpur = 1 / (210 * small);
	const perSummit = 1 / (1.3 * spacing);
	const perScarp = 1 / (820 * small);
	const weights = table.create(last + 1, 0);
	const guess: Setting = { level: 0, climb: 0, toMain: FAR, toRiver: FAR, toBrook: FAR, toLake: math.huge };
	const form = {} as Form;
	/** How far the last place was from a main valley's floor, and how far its ground stands over that. */
	let toMain = 0;
	let rise = 0;

	/** Near a border, each landscape has patches in proportion to the cube of its weight. */
	function chooseLandscape(x: number, z: number): number {
		let sum = 0;
		for (const index of $range(0, last)) {
			if (weights[index] === 1) return index;
			sum += weights[index] * weights[index] * weights[index];
		}
		let left = sum * math.clamp(0.5 + 1.1 * exactFractal(mingleSeed, x * perSpur, z * perSpur, 2, 0.6), 0.04, 0.96);
		for (const index of $range(0, last)) {
			left -= weights[index] * weights[index] * weights[index];
			if (left < 0) return index;
		}
		return last;
	}

	function fillWithSea(inland: number, warmth: number): void {
		toMain = 0;
		rise = 0;
		form.level = form.cliffs = form.inScarp = form.scarps = form.dunes = form.gullies = form.pools = form.rain = 0;
		form.inland = inland;
		form.toRiver = form.toLake = FAR;
		form.warmth = warmth;
		form.role = "waterside";
		form.landscape = chooseLandscape(0, 0);
	}

	function shapeNaturally(x: number, z: number, rank: number, isSparse = false): void {
		const place = geography(x, z);
		const { inland, base, ruggedness } = place;
		const { ridges, hills, walls, scarps, dunes, gullies, pools, drowned, cliffs, warmth, rain } = place.traits;
		place.weights.move(0, last, 0, weights);
		if (inland < -OPEN_SEA) return fillWithSea(inland, warmth);
		const spur = exactFractal(spurSeed, x * perSpur, z * perSpur, 2, 0.45);
		const summit = exactNoise(summitSeed, x * perSummit, z * perSummit);
		guess.level = base;
		guess.climb = spacing * (0.2 + 0.3 * summit);
		const setting = rank < 0 ? guess : valleys.settingAt(x, z, rank, inland, base, isSparse);
		const { level, toRiver, toBrook } = setting;
		toMain = setting.toMain;

		let sheer = 0;
		if (inland < 2 * spacing)
			sheer = smoothstep(
				0.05,
				-0.1,
				exactNoise(cliffSeed, 2 * x * perSummit, 2 * z * perSummit) + 0.7 * (0.5 - cliffs),
			);
		let rough = setting.climb + spur * math.min(0.8 * toBrook, 110 * small);
		// Only around a lake is the water nearer than the valley's line. Its shore gets bays and points.
		if (toBrook > toMain)
			rough += 1.5 * (toBrook - toMain) * exactFractal(shoreSeed, 1.4 * x * perSpur, 1.4 * z * perSpur, 2, 0.4);
		const sunk = drowned > 0 ? drowned * FJORD_STUDS * small * smoothstep(8, 0, level) : 0;
		const climb = math.min(rough - sunk, 0.7 * math.max(inland, 0) + sheer * 170 * small);
		// A valley that is not quite at the sea's level has a wide, dry floor instead.
		const flooded = math.min(rough, sunk > 0 ? climb * smoothstep(0.7, 0.1, level) : 0);
		rise = math.max(0.3 * flooded, -DEEPEST_LAKE - FLOOR_HEIGHT);
		if (climb > 0) {
			const up = climb / (0.34 * spacing);
			const rolling = math.max(0.6 + exactFractal(hillSeed, x * perHill, z * perHill, 3, 0.36), 0.05);
			// Each side starts as a slope of talus and steepens, and ends in a sharp crest where it meets the next valley's.
			const ridge = math.min(
				scaledHeight(scale, ridges) * (0.3 + 0.7 * smoothstep(0.4, 0.95, ruggedness)),
				0.72 * math.max(peakHeight - level, 0),
			);
			rise =
				(ridge * (0.9 + 0.7 * summit) * up * up) / (up + 0.22) +
				low * hills * (0.85 + 1.5 * ruggedness) * rolling * smoothstep(0, 210 * small, climb) +
				(walls > 0 ? tall * walls * (1 + 0.6 * summit) * smoothstep(0, 150 * small, climb) : 0);
		}
		const marshy = pools > 0 ? smoothstep(0.3, 0.75, pools) : 0;
		if (rise > 0) rise *= 1 - 0.9 * marshy;
		if (!hasSea) {
			const crest = 1 - 1.5 * math.abs(exactFractal(summitSeed, 0.9 * x * perSummit, 0.9 * z * perSummit, 1, 0));
			const spurs = 1 - 2 * math.abs(exactFractal(shoreSeed, 2.2 * x * perSummit, 2.2 * z * perSummit, 1, 0));
			const out = border(x, z);
			const wanted = math.max(peakHeight * (0.3 + 0.4 * crest * crest + 0.3 * spurs) - level, 0);
			rise = lerp(rise, wanted, smoothstep(0.05, 0.95, out) * smoothstep(0, FAR, toMain));
		}

		form.role = toRiver < 25 + 50 * spur ? "waterside" : toMain < 70 * spur + 4 ? "valley" : undefined;
		const cone = rank >= 0 ? volcanoes(x, z) : undefined;
		const coneShare = cone ? cone.share : 0;
		if (cone) {
			const mayRise = smoothstep(0, 90 * small, math.min(toRiver, 0.7 * math.max(inland, 0)));
			// It buries the hills that it stands on.
			rise += (cone.height - math.max(rise, 0) * smoothstep(0, 0.5, coneShare)) * mayRise;
			if (toRiver > 40) form.role = cone.isLava ? "lava" : undefined;
		}
		const land = scarps + dunes > 0 ? exactFractal(scarpSeed, x * perScarp, z * perScarp, 3, 0.42) : 0;
		// Mesas stand where this noise is high, and dunes lie where it is low.
		const clear = math.min(toBrook, climb + 30);
		form.inScarp = math.min(small * 620 * (land - 0.13), 1.6 * clear - 40 - scarps * low) - 900 * coneShare;
		form.scarps = scarps > 0 ? smoothstep(5, 14, scarps) * scarps * low * (1 + 0.8 * summit) : 0;
		form.dunes = dunes > 0 ? dunes * low * smoothstep(-0.04, -0.2, land) * smoothstep(10, 90, clear) : 0;
		if (form.dunes > 0.2 * dunes * low && form.role === undefined) form.role = "dunes";
		form.gullies = gullies * smoothstep(0, 70 * small, math.min(toBrook + 6, climb));
		form.pools = marshy > 0 ? marshy * smoothstep(9, 3, rise) : 0;
		form.level = level;
		form.toRiver = toRiver;
		form.toLake = setting.toLake < 2 * FAR ? math.clamp(math.max(rough, setting.toLake - 70), 0, FAR) : FAR;
		// Wherever a river lies over the sea's level, there is land to hold it.
		form.inland = inland + 14 * level * smoothstep(-OPEN_SEA, -OPEN_SEA / 2, inland);
		form.cliffs = math.max(sheer * smoothstep(0, 50, toMain), drowned);
		form.rain = rain;
		form.landscape = chooseLandscape(x, z);
		// It partly follows the landscapes' patches, so that the edge of a tundra's snow is as ragged as theirs.
		const own = scale.landscapes[form.landscape].warmth;
		form.warmth = lerp(warmth, own, 0.4) + (own < 0.4 ? 0.2 : 0.04) * spur + 0.08 * summit;
		if (cone) {
			const { warmth: heat, relief } = scale.landscapes[cone.landscape];
			const share = smoothstep(0, 0.08, coneShare);
			form.warmth = lerp(form.warmth, heat, share);
			form.gullies = lerp(
				form.gullies,
				relief.gullies * smoothstep(0.9, 0.7, coneShare),
				share * smoothstep(0, FAR, toRiver),
			);
			form.dunes *= 1 - share;
			form.pools *= 1 - share;
			if (coneShare > 0.04 + 0.06 * spur) form.landscape = cone.landscape;
		}
		// The highest ground nears the recipe's peak, and never passes it.
		const over = (level + rise) / peakHeight - 0.9;
		if (over > 0 && rise > 0) rise = math.max(peakHeight * (0.9 + over / (1 + 10 * over)) - level, 0);
	}

	function groundAt({ x, z }: CurvePoint): { level: number; rise: number } {
		shapeNaturally(x, z, valleys.ranks);
		return { level: form.level, rise: math.max(rise, 0) };
	}

	// A small plain is a level shelf at the height of its hillside, and a large one lies on its valleys' floors.
	const plains = shaping.plains.map((plain) => {
		const { x, z, radius } = plain;
		const middle = groundAt(plain);
		let height = middle.level + middle.rise;
		for (const side of [-0.5 * radius, 0.5 * radius])
			height = math.max(height, groundAt({ x: x + side, z }).level, groundAt({ x, z: z + side }).level);
		if (plain.roll !== undefined && plain.height === undefined)
			return {
				...plain,
				height: plain.isHarbour ? middle.level : lerp(middle.level, height, smoothstep(700, 200, radius)),
				shelf: 1,
			};
		if (plain.height !== undefined) return { ...plain, height: plain.height - FLOOR_HEIGHT, shelf: 1 };
		return { ...plain, height, shelf: smoothstep(700, 200, radius) };
	});
	const hills = shaping.hills.map((hill) => {
		const ground = groundAt(hill);
		const foot = math.min(ground.level + ground.rise, 0.5 * (hill.height ?? math.huge));
		return { ...hill, foot, height: hill.height ?? foot + hill.rise! };
	});

	/** Gives up that share of the place's own small forms. */
	function smoothOver(share: number): void {
		form.scarps *= 1 - share;
		form.dunes *= 1 - share;
		form.pools *= 1 - share;
	}

	function heedGuides(x: number, z: number): void {
		const mayMove = smoothstep(0, 45, toMain);
		for (const plain of plains) {
			const share = smoothstep(2 * plain.radius + 60, 0.85 * plain.radius, lengthOf(x - plain.x, z - plain.z));
			if (share === 0) continue;
			const { roll = 0, isFirm, isHarbour } = plain;
			// A site cuts into a slope of the valleys' floors too, but not beside their water.
			if (roll > 0 && form.level > plain.height + roll)
				form.level = lerp(
					form.level,
					plain.height + roll,
					share * smoothstep(10, FAR, math.min(toMain, form.toLake)),
				);
			const wanted = plain.shelf * math.max(plain.height - form.level, 0) * mayMove;
			const kept = roll > 0 && rise > 0 ? (roll * (rise - wanted)) / (math.abs(rise - wanted) + 2 * roll) : 0;
			rise = lerp(rise, math.max(wanted + kept, 0), rise > 0 || isFirm ? share : share * mayMove);
			// A shelf that reaches the sea ends in a cliff, and not in a long slope.
			if (isHarbour) form.cliffs *= 1 - share;
			else form.cliffs = math.max(form.cliffs, share * smoothstep(2, 10, form.level + wanted));
			form.gullies *= 1 - share;
			smoothOver(share);
		}
		for (const cliffs of shaping.cliffs) {
			const share = smoothstep(1.5 * cliffs.radius + 40, cliffs.radius, lengthOf(x - cliffs.x, z - cliffs.z));
			if (share === 0) continue;
			form.cliffs = math.max(form.cliffs, share);
			rise = math.max(rise, lerp(rise, 30 - form.level, share * mayMove * smoothstep(400, 120, form.inland)));
		}
		for (const { x: topX, z: topZ, radius, height, foot } of hills) {
			const out = lengthOf(x - topX, z - topZ) / radius;
			if (out >= 1.8) continue;
			const spurs = math.abs(exactFractal(spurSeed, (2.2 * x) / radius, (2.2 * z) / radius, 2, 0.45));
			const up = math.max(1 - out * (0.8 + 0.75 * spurs), 0);
			const share = smoothstep(1.8, 0.75, out) * mayMove;
			const wanted = lerp(foot, height, up * (0.45 + 0.55 * up)) - form.level - FLOOR_HEIGHT;
			rise = lerp(rise, math.max(wanted, 0), share);
			form.gullies = lerp(form.gullies, 0.8 * smoothstep(0.05, 0.35, out), share);
			smoothOver(share);
		}
	}

	const hasGuides = plains.size() + hills.size() + shaping.cliffs.size() > 0;
	return (x, z, rank, isSparse) => {
		shapeNaturally(x, z, rank, isSparse);
		if (hasGuides) heedGuides(x, z);
		form.height = form.level + FLOOR_HEIGHT + rise;
		return form;
	};
}
