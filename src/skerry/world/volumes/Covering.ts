//!native
//!optimize 2
// Finds out whether later balls have covered a ball, so that it can be forgotten.
//
// A ball is tested at the points of a fixed lattice. What is solid at those points never changes by forgetting, so the
// error cannot add up, and a place holds at most so many balls however often it is dug.
//
// A ball covers earlier balls of its own kind. A rework, which is a dig into a fill or a fill into a dig, covers those of
// the other kind too, and also the crumbs of them that it would leave close to its surface.
import type { Point3 } from "../../grid/Volume";
import { dayOf, MOST_AUTHORS } from "../edits/EditLog";
import type { Ball } from "./Ball";

/** Studs between lattice points, for a ball that is no rework. No pocket of half a stud's radius fits between them. */
export const FINE_SPACING = 0.5;
/** The spacing for a rework of radius 4 or more, which is half a voxel. */
const COARSE_SPACING = 2;
/** The most lattice points along a radius. A larger ball has a wider lattice. */
const MOST_STEPS = 48;
/** A crumb is at most this many studs thick, and at most this share of the smaller ball's radius. */
const CRUMB_STUDS = 1.5;
const CRUMB_SHARE = 1 / 3;
/** An author's work of so many later days covers their own; see `dayOf`. */
const MOST_DAYS = 2;

/** A later ball, as it bears on the one that is tested. */
interface Cover {
	readonly x: number;
	readonly y: number;
	readonly z: number;
	readonly radius: number;
	/** Another author, if it is theirs. */
	readonly author?: number;
	/** A later day, if it is the same author's and from then. */
	readonly day?: number;
}

function spacingOf({ radius, isRework }: Ball): number {
	const wanted = isRework ? math.clamp(radius / 2, FINE_SPACING, COARSE_SPACING) : FINE_SPACING;
	// Powers of two, so that the coarser lattices are parts of the finer.
	return 2 ** math.max(math.floor(math.log(wanted, 2)), math.ceil(math.log(radius / MOST_STEPS, 2)));
}

function squaredGap(a: Point3, b: Point3): number {
	return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2;
}

export function isInside({ from, radius }: Ball, point: Point3, margin = 0): boolean {
	return squaredGap(from, point) <= (radius + margin) ** 2;
}

export function isNear(a: Ball, b: Ball): boolean {
	return isInside(a, b.from, b.radius + CRUMB_STUDS);
}

/** The radius within which a later ball covers an earlier one, or 0 if it covers none of it. */
function coverRadius(later: Ball, ball: Ball): number {
	let { radius } = later;
	if (later.kind !== ball.kind) {
		if (!later.isRework) return 0;
		radius += math.min(CRUMB_STUDS, CRUMB_SHARE * math.min(later.radius, ball.radius));
	}
	return squaredGap(later.from, ball.from) < (radius + ball.radius) ** 2 ? radius : 0;
}

export function touches(later: Ball, ball: Ball): boolean {
	return coverRadius(later, ball) > 0;
}

/** False if the ball is certainly still needed. */
export function mayCover(later: Ball, ball: Ball): boolean {
	const radius = coverRadius(later, ball);
	return radius > 0 && (!ball.witness || squaredGap(later.from, ball.witness) <= radius * radius);
}

/** The nth highest of some groups' tops, or minus infinity. */
function nthHighest(tops: Map<number, number> | undefined, n: number): number {
	const sorted: number[] = [];
	tops?.forEach((top) => sorted.push(top));
	return sorted.size() < n ? -math.huge : sorted.sort((a, b) => a > b)[n - 1];
}

/**
 * How far up from a point its vertical line is covered, or minus infinity. A revert takes one author's balls away, so
 * those of others only cover a point once enough authors have.
 */
function coveredUpTo(covers: Cover[], x: number, y: number, z: number): number {
	let byAuthor: Map<number, number> | undefined;
	let byDay: Map<number, number> | undefined;
	for (const cover of covers) {
		const room = cover.radius * cover.radius - (x - cover.x) * (x - cover.x) - (z - cover.z) * (z - cover.z);
		if (room < (y - cover.y) * (y - cover.y)) continue;
		const top = math.max(y, cover.y + math.sqrt(room));
		const group = cover.author ?? cover.day;
		if (group === undefined) return top;
		const tops = cover.author !== undefined ? (byAuthor ??= new Map()) : (byDay ??= new Map());
		tops.set(group, math.max(top, tops.get(group) ?? top));
	}
	return byAuthor || byDay ? math.max(nthHighest(byAuthor, MOST_AUTHORS), nthHighest(byDay, MOST_DAYS)) : -math.huge;
}

/** A point of a ball that the later balls leave uncovered, if there is one. */
export function findWitness(ball: Ball, laterBalls: readonly Ball[]): Point3 | undefined {
	const { from: middle, radius, edit } = ball;
	const covers: Cover[] = [];
	for (const later of laterBalls) {
		const reach = coverRadius(later, ball);
		if (reach === 0) continue;
		const author = later.edit.author !== edit.author ? later.edit.author : undefined;
		const day = author === undefined && dayOf(later.edit) !== dayOf(edit) ? dayOf(later.edit) : undefined;
		covers.push({ x: later.from.x, y: later.from.y, z: later.from.z, radius: reach, author, day });
	}

	const spacing = spacingOf(ball);
	const firstFrom = (value: number): number => math.ceil(value / spacing) * spacing;
	if (covers.isEmpty()) {
		const nearest = (value: number): number => firstFrom(value - spacing / 2);
		return { x: nearest(middle.x), y: nearest(middle.y), z: nearest(middle.z) };
	}
	for (const x of $range(firstFrom(middle.x - radius), middle.x + radius, spacing)) {
		const slice = radius * radius - (x - middle.x) ** 2;
		const halfDepth = math.sqrt(math.max(slice, 0));
		const near = covers.filter((cover) => math.abs(cover.x - x) <= cover.radius);
		for (const z of $range(firstFrom(middle.z - halfDepth), middle.z + halfDepth, spacing)) {
			const halfHeight = math.sqrt(math.max(slice - (z - middle.z) ** 2, 0));
			// Points on the surface are left out, where rounding could hide them from a ball of the same shape.
			for (let y = firstFrom(middle.y - halfHeight + 1e-6); y < middle.y + halfHeight - 1e-6;) {
				const top = coveredUpTo(near, x, y, z);
				if (top < y) return { x, y, z };
				y = (math.floor(top / spacing) + 1) * spacing;
			}
		}
	}
	return undefined;
}
