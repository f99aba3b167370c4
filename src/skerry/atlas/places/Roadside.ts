// The structures of a rule with `along`.
import { Cache } from "../../core/Cache";
import { contains, grow, overlaps, union, type Rect } from "../../core/Rect";
import { offsetFrom, radiusOf } from "../../grid/Boxes";
import { distanceBetween, type CurvePoint } from "../../grid/Curves";
import { Milestones } from "../../grid/Milestones";
import { createVolume, type Point3 } from "../../grid/Volume";
import { createRng } from "../../noise/Rng";
import { describeRule, type StructureRule } from "../../recipe/Structures";
import { openRadiusFor } from "../highways/Highway";
import type { RoadPoint } from "../Items";
import type { Fault, Footing, Placed } from "./Country";
import { squareAround } from "./Layout";
import { createPlaced, findPlaceFault, placeOn, reachOf, type Placing } from "./Placing";
import { apronFor, WIDEST_SIDE } from "../../grid/Earthworks";
import { halvesOf } from "./Siting";
import { summarise, touching, type Sowing } from "./Sowing";
import { planDrive } from "./Trails";

/** A stop is tried at steps of this many studs from its own place along the road, and at most this far from it. */
const SLIDE = 40;
const LONGEST_SLIDE = 2000;
/** Studs between a pad and its road within which it gets a drive, even with no `trail`. */
const SHORT_DRIVE = 40;

/** Studs: the height of a hall, the least rock over it, and the radius of the passage to it. */
const [HALL_HEIGHT, HALL_ROOF, PASSAGE] = [46, 16, 11];
/** The deepest pad that has room under a hall's vault. */
const DEEPEST_IN_HALL = 100;

/** Cuts a hall for a pad, `gap` studs from the edge of a tunnel's road, and a passage between them. */
function placeInHall({ country, rule }: Placing, pad: Footing, gap: number, surface: number): Placed | Fault {
	const radius = math.min(1.3 * pad.halfZ + 10, pad.halfZ + gap - 6);
	if (radius < pad.halfZ + 6 || 2 * pad.halfZ > DEEPEST_IN_HALL)
		return "the road is in a tunnel, and the structure is too large or too near for a hall beside it";
	const at = (right: number, ahead: number): Point3 => ({ ...offsetFrom(pad, right, ahead), y: pad.y });
	for (const right of $range(-pad.halfX - radius, pad.halfX + radius, 20)) {
		for (const ahead of [-radius, 0, radius]) {
			const { x, z } = at(right, ahead);
			if (country.probe(x, z, 0)[0] < pad.y + HALL_HEIGHT + HALL_ROOF)
				return "the road's tunnel is too shallow for a hall beside it";
		}
	}
	const shape = { kind: "tunnel", surface, order: 0 } as const;
	const volumes = [
		createVolume({
			...shape,
			from: at(-pad.halfX, 0),
			to: at(pad.halfX, 0),
			radius,
			height: HALL_HEIGHT,
			openRadius: openRadiusFor(country.recipe, pad.halfZ),
		}),
		createVolume({
			...shape,
			from: at(0, 0),
			to: at(0, pad.halfZ + gap - PASSAGE - 3),
			radius: PASSAGE,
			height: 22,
			openRadius: openRadiusFor(country.recipe, PASSAGE),
		}),
	];
	const placed = createPlaced(country, rule, pad, true);
	placed.layout.tunnels.push({ volumes, floors: [], clearings: [] });
	return { ...placed, bounds: union(placed.bounds, squareAround(at(0, pad.halfZ + gap), 2 * PASSAGE)) };
}

/** Each stop stands as near to its own step along the road as the ground allows. */
export class RoadsideSowing implements Sowing {
	private readonly stops = new Cache<{ stop?: Placed | Fault }>(512, () => ({}));
	private milestones?: Milestones;
	private steps?: CurvePoint[];

	constructor(private readonly rule: StructureRule) {}

	near(placing: Placing, studs: Rect, warnings?: string[]): Placed[] {
		const { country } = placing;
		const { rule } = this;
		const { road, every } = rule.along!;
		const steps = this.stepsOf(placing);
		if (steps.isEmpty())
			warnings?.push(
				`No "${rule.name}" structures fit: the road "${road}" is not there, or is under ${every} studs long.`,
			);
		const near = grow(studs, this.slideOf(placing) + reachOf(country, rule) + 100);
		return steps.mapFiltered((step, index) => {
			if (!contains(near, step.x, step.z)) return undefined;
			const stop = this.stopAt(placing, index);
			if (!typeIs(stop, "string")) return overlaps(stop.bounds, studs) ? stop : undefined;
			warnings?.push(
				`${describeRule(rule)} does not fit near ${(index + 1) * every} studs along "${road}": ${stop}.`,
			);
			return undefined;
		});
	}

	private stepsOf({ country }: Placing): CurvePoint[] {
		if (this.steps) return this.steps;
		const { road, every } = this.rule.along!;
		const milestones = (this.milestones = new Milestones(country.roadNamed(road)?.points ?? []));
		const steps = table
			.create(math.floor(milestones.length / every), 0)
			.map((_, index) => milestones.poseAt((index + 1) * every)!);
		return (this.steps = steps);
	}

	/** No stop slides so far that it could meet the next. */
	private slideOf({ country }: Placing): number {
		const { along, spacing = 0, size } = this.rule;
		return math.clamp(
			(along!.every - math.max(spacing, size[0] + 4 * apronFor(country.recipe.cellSize))) / 2.2,
			0,
			LONGEST_SLIDE,
		);
	}

	private stopAt(placing: Placing, index: number): Placed | Fault {
		const entry = this.stops.get(index, 0);
		return (entry.stop ??= this.findStop(placing, index));
	}

	private findStop(given: Placing, index: number): Placed | Fault {
		const { rule } = this;
		const steps = this.stepsOf(given);
		const slide = this.slideOf(given);
		const berth =
			2 * (slide + radiusOf(halvesOf(rule)) + math.abs(rule.along!.offset ?? 100)) + (rule.spacing ?? 0);
		// Where the road comes back near itself, its first pass has the ground. Stops that follow each other are apart anyway.
		const rivals = steps.mapFiltered((step, other) => {
			const isRival =
				(index - other) * rule.along!.every > 2 * berth && distanceBetween(step, steps[index]) < berth;
			const stop = isRival ? this.stopAt(given, other) : undefined;
			return typeIs(stop, "string") ? undefined : stop;
		});
		const placing: Placing = {
			...given,
			earlier: (studs) => [...given.earlier(studs), ...touching(rivals, studs)],
		};
		const faults: Fault[] = [];
		// One in the open is better than one in a hall beside a tunnel.
		for (const isUnderground of [false, true]) {
			for (const out of $range(0, slide, SLIDE)) {
				for (const way of out > 0 ? [-1, 1] : [0]) {
					const stop = this.tryStop(placing, (index + 1) * rule.along!.every + way * out, isUnderground);
					if (stop !== undefined && !typeIs(stop, "string")) return stop;
					if (stop !== undefined) faults.push(stop);
				}
			}
		}
		return summarise(faults);
	}

	/** Undefined past the road's end, and where one underground has no tunnel. */
	private tryStop(placing: Placing, studs: number, isUnderground: boolean): Placed | Fault | undefined {
		const { country, rule } = placing;
		const { points, style } = country.roadNamed(rule.along!.road)!;
		const halves = halvesOf(rule);
		const pose = this.milestones!.poseAt(studs);
		country.pace();
		if (!pose) return undefined;
		const { offset = style!.bed + apronFor(country.recipe.cellSize) + halves.halfZ } = rule.along!;
		const span = math.ceil(halves.halfX / 8) + 2;
		const beside = (points as RoadPoint[]).move(
			math.max(pose.index - span, 0),
			math.min(pose.index + span, points.size() - 1),
			0,
			[],
		);
		if (isUnderground && (offset === 0 || !beside.every(({ isTunnel = false }) => isTunnel))) return undefined;
		if (!isUnderground && beside.some(({ isTunnel, isBridge }) => isTunnel === true || (isBridge && offset !== 0)))
			return "the road is in a tunnel or on a bridge there";
		if (offset === 0)
			return (
				findPlaceFault(placing, pose) ??
				createPlaced(country, rule, { ...halves, x: pose.x, y: pose.y, z: pose.z, facing: pose.facing })
			);
		const side = math.sign(offset);
		const spot = {
			...offsetFrom(pose, offset, 0),
			y: pose.y,
			facing: { x: side * pose.facing.z, z: -side * pose.facing.x },
		};
		const gap = math.abs(offset) - halves.halfZ - style!.halfWidth;
		if (isUnderground)
			return findPlaceFault(placing, spot) ?? placeInHall(placing, { ...spot, ...halves }, gap, style!.surface);
		const stop = placeOn(placing, spot, createRng(0));
		if (typeIs(stop, "string") || (gap >= SHORT_DRIVE && !rule.trail)) return stop;
		stop.layout.roads.push(planDrive(country, stop, gap, style!.surface));
		return { ...stop, bounds: union(stop.bounds, squareAround(pose, style!.bed + WIDEST_SIDE)) };
	}
}
