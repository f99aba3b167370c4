//!native
//!optimize 2
// Looks at the finished ground, whatever stages made it, to see that each guide's promise was kept.
import type { CellPoint } from "../../atlas/Items";
import { cellUnder, distanceBetween, distanceToSegment } from "../../grid/Curves";
import { forEachInDisc } from "../../grid/Discs";
import { gradientOf } from "../../grid/Field";
import {
	describeGuide,
	type CaveGuide,
	type Guide,
	type GuideKind,
	type LandscapeGuide,
	type PathGuide,
	type SpotGuide,
} from "../../recipe/Guides";
import type { Canvas } from "./Canvas";
import { highestNear, pointsOf, spotOf, type Spot } from "./Spots";
import { gradientAt } from "./Surface";
import { findOcean, isWet } from "./Waters";

/** Studs within which a river or road must pass each of its points. */
const NEAR_STUDS = 40;
/** Studs from the sea within which a cliff's top is looked for. */
const CLIFF_REACH = 25;
/** The least height of a cliff, in studs. */
const CLIFF_HEIGHT = 14;
const GENTLE_DEGREES = 12;

interface Finished extends Canvas {
	readonly isOcean: buffer;
}

/** Returns why a guide's promise was not kept, or nothing if it was. */
type Check<G> = (land: Finished, guide: G, spot: Spot) => string | undefined;

const heightOf = ({ region }: Canvas, cell: number): number => buffer.readf32(region.height, 4 * cell);

/** Of the cells of a disc that `test` has an answer for, the share for which that is true. */
function shareIn(
	land: Finished,
	{ x, z, radius }: Spot,
	test: (cell: number) => boolean | undefined,
): number | undefined {
	let passed = 0;
	let all = 0;
	const count = (cell: number): void => {
		const answer = test(cell);
		if (answer !== undefined) all += 1;
		if (answer) passed += 1;
	};
	forEachInDisc(land.region, x, z, math.max(radius / land.recipe.cellSize, 0.8), count, land.pace);
	return all > 0 ? passed / all : undefined;
}

const checkDry: Check<SpotGuide> = ({ recipe, region }, _, spot) => {
	const cell = cellUnder(region.width, spot);
	if (!isWet(recipe, region, cell)) return undefined;
	if (buffer.readf32(region.water, 4 * cell) > recipe.seaLevel) return "a river or lake lies on it";
	return "it is in a bay, or too near the map's edge";
};

const checkPlain: Check<SpotGuide> = (land, guide, spot) => {
	const { recipe, region } = land;
	const gentle = shareIn(land, { ...spot, radius: 0.6 * spot.radius }, (cell) =>
		isWet(recipe, region, cell)
			? undefined
			: gradientAt(region, cell % region.width, cell.idiv(region.width), recipe.cellSize) <=
				gradientOf(GENTLE_DEGREES),
	);
	return (
		checkDry(land, guide, spot) ??
		((gentle ?? 0) < 0.7 ? "river banks or another guide's slopes take up much of it" : undefined)
	);
};

const checkMountain: Check<SpotGuide> = ({ recipe, region }, { height }, spot) => {
	const top = highestNear(region, spot, spot.radius / 2 / recipe.cellSize);
	if (math.abs(top.y - height!) > 0.1 * height!)
		return `the highest ground near it is at ${math.round(top.y)}, not ${height}`;
	return highestNear(region, top, 2).y > top.y ? "it lies on the side of higher ground" : undefined;
};

const checkCliffs: Check<SpotGuide> = (land, _, spot) => {
	const { recipe, region, isOcean } = land;
	const { width } = region;
	const steps = [-1, 1, -width, width];
	const sheer = shareIn(land, spot, (cell) => {
		if (heightOf(land, cell) < recipe.seaLevel || !steps.some((step) => buffer.readu8(isOcean, cell + step) === 1))
			return undefined;
		const top = highestNear(region, { x: cell % width, z: cell.idiv(width) }, CLIFF_REACH / recipe.cellSize);
		return top.y >= recipe.seaLevel + CLIFF_HEIGHT;
	});
	if (sheer === undefined) return "there is no coast within its radius";
	return sheer < 0.5 ? "the coast there is low, for a river's mouth, a cove or another guide" : undefined;
};

const checkSite: Check<SpotGuide> = (land, guide, spot) => {
	const { recipe, region } = land;
	const site = land.atlas.all("sites").find((each) => each.guide === guide);
	if (!site) return `the recipe has no "sites" stage`;
	if (shareIn(land, spot, (cell) => isWet(recipe, region, cell)) !== 0)
		return "water lies on it, as it is too near a lake, a bay or the map's edge";
	const isLevel = shareIn(land, spot, (cell) => math.abs(heightOf(land, cell) - site.level) <= 0.5) === 1;
	return isLevel ? undefined : "another site, or a river's bank, overlaps it at another height";
};

const checkPath: Check<PathGuide> = ({ recipe, region, pace }, guide) => {
	// A road runs through a site along its street.
	const lines = region.features.filter(
		({ kind }) => kind === guide.kind || (kind === "site" && guide.kind === "road"),
	);
	const missed = pointsOf(recipe, guide).findIndex(({ x, z }) => {
		pace();
		const passes = (path: readonly CellPoint[]): boolean =>
			path.some(
				(to, index) =>
					distanceToSegment(x, z, path[math.max(index - 1, 0)], to) * recipe.cellSize <= NEAR_STUDS,
			);
		return !lines.some(({ path }) => passes(path!));
	});
	if (missed < 0) return undefined;
	const why =
		guide.kind === "river"
			? "it meets the sea or another river first, or goes round a site"
			: "roads are off, or water or cliffs are in the way";
	return `it misses its point at ${guide.path[missed][0]}, ${guide.path[missed][1]}, as ${why}`;
};

const CHECKS: Record<SpotGuide["kind"], Check<SpotGuide>> &
	Record<PathGuide["kind"], Check<PathGuide>> & { cave: Check<CaveGuide>; landscape: Check<LandscapeGuide> } = {
	cave: ({ recipe, region }, _, spot) =>
		region.features.some(
			(each) => each.kind === "cave" && distanceBetween(each, spot) * recipe.cellSize <= spot.radius,
		)
			? undefined
			: "water, a road or a site leaves no room for its mouth, or there is too little ground for a roof",
	landscape: (land, guide, spot) => {
		const { recipe, region } = land;
		const share = shareIn(land, { ...spot, radius: 0.6 * spot.radius }, (cell) =>
			heightOf(land, cell) < recipe.seaLevel
				? undefined
				: recipe.landscapes![buffer.readu8(region.landscape!, cell)].name === guide.landscape,
		);
		if (share === undefined) return "it is all sea; add a land guide";
		return share < 0.3 ? "a later landscape guide covers it" : undefined;
	},
	land: checkDry,
	plain: checkPlain,
	mountain: checkMountain,
	cliffs: checkCliffs,
	site: checkSite,
	river: checkPath,
	road: checkPath,
	bay: ({ region, isOcean }, _, spot) =>
		buffer.readu8(isOcean, cellUnder(region.width, spot)) === 1
			? undefined
			: "the map has no ocean, or another guide's land is in the way",
	lake: (land, _, spot) => {
		const cell = cellUnder(land.region.width, spot);
		const isLake =
			buffer.readf32(land.region.water, 4 * cell) > heightOf(land, cell) &&
			buffer.readu8(land.region.river, cell) === 0;
		return isLake ? undefined : "the sea, a site or a river's fall takes its place";
	},
	biome: (land, guide, spot) => {
		const { recipe, region } = land;
		const share = shareIn(land, { ...spot, radius: 0.7 * spot.radius }, (cell) =>
			isWet(recipe, region, cell)
				? undefined
				: recipe.biomes[buffer.readu8(region.biome, cell)]?.name === guide.biome,
		);
		const middle = cellUnder(region.width, spot);
		if (
			share === undefined ||
			(heightOf(land, middle) < recipe.seaLevel && buffer.readu8(region.river, middle) === 0)
		)
			return "it is under water; add a land guide";
		return share < 0.5 ? "another biome guide covers it" : undefined;
	},
};

/** The kinds of guide that are features only if they have a name. */
export const PLAIN_FEATURES: GuideKind[] = ["land", "plain", "bay", "cliffs", "biome", "landscape"];

/** Lakes, rivers, sites, roads and caves are named by the stages that make them. */
function addFeature(land: Canvas, guide: Guide): void {
	const { recipe, region } = land;
	if ("path" in guide || guide.name === undefined) return;
	const { name, kind } = guide;
	const spot = spotOf(recipe, guide);
	if (PLAIN_FEATURES.includes(kind)) {
		const y = math.max(heightOf(land, cellUnder(region.width, spot)), recipe.seaLevel);
		region.features.push({ ...spot, y, name, kind });
	} else if (kind === "mountain") {
		const top = highestNear(region, spot, spot.radius / 2 / recipe.cellSize);
		const known = region.features.findIndex(
			(each) => each.kind === "peak" && each.name === undefined && distanceBetween(each, top) < 2,
		);
		region.features[known >= 0 ? known : region.features.size()] = { ...top, kind: "peak", name };
	}
}

export function describeFault(guide: Guide, fault: string): string {
	return `${describeGuide(guide)} could not be honoured: ${fault}.`;
}

/** Returns a function that says why the ground of a canvas does not keep a guide's promise, if it does not. */
export function createJudge(canvas: Canvas): (guide: Guide) => string | undefined {
	const land = { ...canvas, isOcean: findOcean(canvas.recipe, canvas.region, canvas.pace) };
	return (guide) =>
		(CHECKS[guide.kind] as Check<Guide>)(land, guide, "path" in guide ? undefined! : spotOf(canvas.recipe, guide));
}

/** Adds a warning for each guide that was not honoured, and a feature for each that has a name. */
export function reportOnGuides(canvas: Canvas): void {
	const { recipe, region } = canvas;
	if (!recipe.guides) return;
	const judge = createJudge(canvas);
	for (const guide of recipe.guides) {
		const fault = judge(guide);
		if (fault !== undefined) region.warnings.push(describeFault(guide, fault));
		addFeature(canvas, guide);
	}
}
