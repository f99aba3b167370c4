//!native
//!optimize 2
import { allocate } from "../../core/Buffers";
import type { Pace } from "../../core/Pace";
import { blur } from "../../grid/Blur";
import { fieldByRows, gradientOf } from "../../grid/Field";
import { forEachSpeck, neighbourSteps } from "../../grid/Patches";
import { isMainland, surfaceIndex } from "../../recipe/Recipe";
import { declareStage } from "./Declaration";
import { PAVED, pavedWith } from "./LandUse";
import { coarseNoise, namedNoise, type RawContext } from "./RawContext";
import { heightField } from "./Region";
import { createGroundRule, replacementsOf, gradientsOf } from "./Surface";

/** A patch of one surface with fewer cells than this is a speck, and takes the surface around it. */
const LEAST_PATCH = 9;
const WET = 255;
/** Studs from a cliff within which fallen rock gathers. */
const TALUS_STUDS = 12;
/** Studs over which ground is averaged, to tell a ridge from a hollow. */
const FORM_STUDS = 22;
/** Snow lies this many studs lower for each stud that a hollow is deep. */
const SNOW_IN_HOLLOWS = 7;
/** Snow turns to ice where it is this much colder than `snowTemperature`. */
const ICE_CHILL = 0.03;
/** Rise over run of the steepest ice. */
const ICE_GRADIENT = 0.42;

/** Above the snow line, ground must be this many times steeper to be a cliff. */
const SNOWY_CLIFFS = 1.35;

/** Gives each small patch the commonest surface around it. */
function removeSpecks(kinds: buffer, width: number, pace: Pace): void {
	const steps = neighbourSteps(width);
	forEachSpeck(kinds, width, WET, LEAST_PATCH, pace, (cells) => {
		const own = buffer.readu8(kinds, cells[0]);
		const votes = new Map<number, number>();
		let winner = own;
		for (const cell of cells) {
			for (const step of steps) {
				const kind = buffer.readu8(kinds, cell + step);
				if (kind === own || kind === WET) continue;
				votes.set(kind, (votes.get(kind) ?? 0) + 1);
				if (votes.get(kind)! > (votes.get(winner) ?? 0)) winner = kind;
			}
		}
		for (const cell of cells) buffer.writeu8(kinds, cell, winner);
	});
}

/**
 * As the surface stage, but by the form of the land around each cell, so that surfaces come in whole patches: rock on
 * ridges, snow in hollows, scree under cliffs, and ice on cold, level ground.
 */
function layCover(context: RawContext): void {
	const { recipe, region, pace } = context;
	const { width, height, water, temperature } = region;
	const { cellSize, seaLevel, ground: rules } = recipe;
	const choose = createGroundRule(recipe);
	const replacements = replacementsOf(recipe);
	const [sand, cliff, scree, snow, ice] = ["sand", "cliff", "scree", "snow", "ice"].map(
		(name) => surfaceIndex(recipe, name) ?? -1,
	);
	const cliffGradient = gradientOf(rules.cliffSlope ?? 90);
	const inCells = (studs: number): number => math.max(1, math.round(studs / cellSize));

	const gradients = gradientsOf(region, cellSize, pace).data;
	const isCliff = fieldByRows(width, pace, (out, first, last) => {
		for (const at of $range(first, last, 4))
			if (buffer.readf32(gradients, at) > cliffGradient) buffer.writef32(out, at, 1);
	});
	// Cliffs are left out of the mean, or each would have a rim of rock as wide as the blur.
	const slopes = fieldByRows(width, pace, (out, first, last) => {
		for (const at of $range(first, last, 4))
			buffer.writef32(
				out,
				at,
				buffer.readf32(gradients, at) > cliffGradient ? 0.4 : buffer.readf32(gradients, at),
			);
	});
	const meanSlope = blur(slopes, 1, pace).data;
	const nearCliff = blur(isCliff, inCells(TALUS_STUDS), pace).data;
	const meanHeight = blur(heightField(region), inCells(FORM_STUDS), pace).data;
	const patchiness = coarseNoise(context, namedNoise(recipe, "crags", 2), isMainland(recipe) ? 4 : 2).data;

	const kinds = allocate(width * width, pace);
	for (const z of $range(0, width - 1)) {
		for (const index of $range(z * width, (z + 1) * width - 1)) {
			const at = 4 * index;
			const ground = buffer.readf32(height, at);
			// Much of a map is a gentle seabed, whose rule is not worth a call.
			const isSea = ground < seaLevel && sand >= 0 && buffer.readf32(water, at) <= seaLevel;
			if (isSea && buffer.readf32(gradients, at) <= cliffGradient) {
				buffer.writeu8(region.surface, index, sand);
				buffer.writeu8(kinds, index, WET);
				continue;
			}
			const isSnowy = buffer.readu8(temperature, index) / 255 < rules.snowTemperature;
			const isSheer = cliff >= 0 && buffer.readf32(gradients, at) > cliffGradient * (isSnowy ? SNOWY_CLIFFS : 1);
			if (ground < math.max(seaLevel, buffer.readf32(water, at))) {
				buffer.writeu8(region.surface, index, isSheer ? cliff : choose(region, index, ground, 0));
				buffer.writeu8(kinds, index, WET);
				continue;
			}
			const hollow = math.clamp(buffer.readf32(meanHeight, at) - ground, -5, 5);
			const noise = buffer.readf32(patchiness, at);
			const gradient = math.min(
				buffer.readf32(meanSlope, at) * (1 - 0.03 * hollow + 0.25 * noise),
				cliffGradient,
			);
			const chilled = ground > seaLevel + 50 ? ground + SNOW_IN_HOLLOWS * hollow : ground;
			let kind = isSheer ? cliff : choose(region, index, math.max(chilled, buffer.readf32(water, at)), gradient);
			const isTalus =
				hollow > 2 &&
				buffer.readf32(nearCliff, at) > 0.2 - 0.5 * noise &&
				ground > seaLevel + rules.beachHeight;
			if (kind === snow) {
				const isIce =
					ice >= 0 &&
					gradient < ICE_GRADIENT &&
					buffer.readu8(temperature, index) / 255 < rules.snowTemperature - ICE_CHILL + 0.1 * noise;
				if (isIce) kind = ice;
			} else if (!isSheer && isTalus && scree >= 0) kind = scree;
			buffer.writeu8(kinds, index, kind);
		}
		pace();
	}
	removeSpecks(kinds, width, pace);
	const road = surfaceIndex(recipe, "road");
	const { landUse, landscape, surface: surfaces } = region;
	for (const z of $range(0, width - 1)) {
		for (const index of $range(z * width, (z + 1) * width - 1)) {
			let kind = buffer.readu8(kinds, index);
			if (kind === WET) kind = buffer.readu8(surfaces, index);
			else if (landUse !== undefined && buffer.readu8(landUse, index) >= PAVED) {
				const use = buffer.readu8(landUse, index);
				kind = use > PAVED ? use - pavedWith(0) : (road ?? kind);
			}
			buffer.writeu8(
				surfaces,
				index,
				landscape ? buffer.readu8(replacements!, 256 * buffer.readu8(landscape, index) + kind) : kind,
			);
		}
		pace();
	}
}

export const cover = declareStage({
	help: "Lays surfaces in whole patches that follow the land's form, with cliffs, scree under them, ice and roads. Use it in place of the surface stage.",
	params: [],
	noises: ["crags"],
	reads: ["relief", "water", "ramps", "sites", "roads", "structures", "climate", "biomes"],
	writes: ["surfaces"],
	reach: "map",
	rimStuds: FORM_STUDS,
	run: layCover,
});
