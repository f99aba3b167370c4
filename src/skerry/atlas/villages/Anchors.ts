//!native
//!optimize 2
// About where a mainland's villages are. Each square of a grid has at most one anchor, which reads only the geography, so that
// roads can be chosen between villages whose ground nobody has looked at.
import { Cache } from "../../core/Cache";
import { contains, forEachCell, grow, isEmpty, type Rect } from "../../core/Rect";
import { directionOf, distanceBetween, type CurvePoint } from "../../grid/Curves";
import { lerp } from "../../grid/Field";
import { hashCell, mix } from "../../noise/Hash";
import { createRng } from "../../noise/Rng";
import { guidesOf, type SpotGuide } from "../../recipe/Guides";
import { squareAround } from "../places/Layout";
import type { Plan } from "../planning/Plan";
import { onMap, type Scale } from "../planning/Scale";

export interface Anchor extends CurvePoint {
	/** A whole number that no other has. */
	readonly key: number;
	readonly column: number;
	readonly row: number;
	/** Studs within which its village's green lies. */
	readonly leeway: number;
	readonly guide?: SpotGuide;
}

/** With "auto", studs on a side of a square: on an endless world, and on a small one. */
const USUAL_SQUARE = 2300;
const LEAST_USUAL_SQUARE = 760;
const LEAST_SQUARE = 420;
/** The radius of the smallest hamlet. */
export const LEAST_RADIUS = 70;
/** Studs from its guide within which a green lies. */
const GUIDED_LEEWAY = 140;
/** An anchor on the coast stands this many studs inland. */
const QUAYSIDE = 75;

function sideOf({ sites, isEndless, half, large }: Scale): number {
	const usual = math.max(USUAL_SQUARE * large, LEAST_USUAL_SQUARE);
	// Not every square has land that can be settled.
	const wanted = sites === "auto" || sites === 0 ? usual : (isEndless ? 7600 : 1.15 * half) / math.sqrt(sites);
	const side = math.max(wanted, LEAST_SQUARE);
	return isEndless ? side : (2 * half) / math.max(math.floor((2 * half) / side), 1);
}

/** Its column and row only seed its choices, and lie on a finer grid. */
export function guidedAnchor(guide: SpotGuide, index: number): Anchor {
	const { x, z } = guide;
	return { x, z, guide, key: -1 - index, column: x.idiv(80), row: z.idiv(80), leeway: GUIDED_LEEWAY };
}

export class Anchors {
	/** Studs on a side of a square. */
	readonly side: number;
	readonly guided: Anchor[];
	private readonly seed: number;
	private readonly proposals = new Cache(600, (column, row) => this.propose(column, row));
	private readonly anchors = new Cache(600, (column, row) => this.settle(column, row));
	/** Where a finite map has a number of sites, the keys of those. */
	private chosen?: Set<number>;

	constructor(private readonly plan: Plan) {
		this.side = sideOf(plan.scale);
		this.seed = plan.scale.seedOf("anchors");
		this.guided = guidesOf(plan, "site").map(guidedAnchor);
	}

	/** Leaves a finite map as many as it was asked for, of those that pass a test. Returns a line if there are too few. */
	choose(isSound: (anchor: Anchor) => boolean): string | undefined {
		const { sites, isEndless } = this.plan.scale;
		if (isEndless || sites === "auto") return undefined;
		const all = this.within(squareAround({ x: 0, z: 0 }, math.huge)).filter(({ guide }) => !guide);
		const chosen = new Set<number>();
		for (const anchor of all.sort((a, b) => this.rankOf(a) < this.rankOf(b)))
			if (chosen.size() < sites && isSound(anchor)) chosen.add(anchor.key);
		this.chosen = chosen;
		return chosen.size() < sites
			? `Only ${chosen.size()} of ${sites} sites fit: there is no more dry, gentle land. A site guide makes its own.`
			: undefined;
	}

	/** Those in some studs, always in the same order. */
	within(studs: Rect): Anchor[] {
		const found = this.guided.filter(({ x, z }) => contains(studs, x, z));
		const area = onMap(this.plan.scale, studs);
		if (this.plan.scale.sites === 0 || isEmpty(area)) return found;
		const { side } = this;
		for (const row of $range(area.z0.idiv(side), area.z1.idiv(side))) {
			for (const column of $range(area.x0.idiv(side), area.x1.idiv(side))) {
				const anchor = this.anchors.get(column, row);
				if (anchor && contains(studs, anchor.x, anchor.z) && (this.chosen?.has(anchor.key) ?? true))
					found.push(anchor);
			}
		}
		return found;
	}

	/** The greatest radius that a village may have without meeting a neighbour. */
	roomOf(anchor: Anchor): number {
		let room = this.roomFromGuides(anchor);
		this.forEachNeighbour(
			anchor,
			(other) => (room = math.min(room, distanceBetween(anchor, other) / 2 - anchor.leeway)),
		);
		return math.max(room, LEAST_RADIUS);
	}

	private rankOf({ column, row }: Anchor): number {
		return hashCell(this.seed + 1, column, row);
	}

	private forEachNeighbour({ column, row }: Anchor, visit: (other: Anchor) => void): void {
		forEachCell({ x0: column - 1, z0: row - 1, x1: column + 2, z1: row + 2 }, (x, z) => {
			const other = (x !== column || z !== row) && this.proposals.get(x, z);
			if (other) visit(other);
		});
	}

	/** No village grows on what a guide or a leading structure has asked for. */
	private roomFromGuides(anchor: Anchor): number {
		const { plan } = this;
		let room = math.huge;
		for (const circle of [...guidesOf(plan, "site", "plain"), ...plan.reservations])
			room = math.min(room, distanceBetween(anchor, circle) - circle.radius - anchor.leeway - 40);
		return room;
	}

	private settle(column: number, row: number): Anchor | false {
		const anchor = this.proposals.get(column, row);
		if (!anchor || this.roomFromGuides(anchor) < LEAST_RADIUS) return false;
		let isCrowded = false;
		this.forEachNeighbour(anchor, (other) => {
			isCrowded ||=
				this.rankOf(other) < this.rankOf(anchor) &&
				distanceBetween(anchor, other) < 2 * (anchor.leeway + LEAST_RADIUS);
		});
		return !isCrowded && anchor;
	}

	private propose(column: number, row: number): Anchor | false {
		const { side } = this;
		const { scale, geography } = this.plan;
		const rng = createRng(mix(mix(this.seed, column), row));
		const inside = onMap(
			scale,
			grow({ x0: column * side, z0: row * side, x1: (column + 1) * side, z1: (row + 1) * side }, -0.12 * side),
		);
		const chance = rng();
		let best: CurvePoint | undefined;
		let most = 0;
		for (const _ of $range(1, isEmpty(inside) ? 0 : 4)) {
			const place = this.towardsCoast({ x: rng(inside.x0, inside.x1), z: rng(inside.z0, inside.z1) });
			const { inland, ruggedness, weights } = geography(place.x, place.z);
			if (inland < 40 || ruggedness > 0.85 || !contains(inside, place.x, place.z)) continue;
			const usual = weights.reduce(
				(sum, weight, index) => sum + weight * scale.landscapes[index].settling.share,
				0,
			);
			// A small map is settled more thickly, or it might have no village. So is one that was given a number of them.
			const share =
				usual > 0 && !scale.isEndless ? lerp(1, usual, scale.sites === "auto" ? scale.large : 0) : usual;
			const merit = 1.2 - ruggedness + (inland < 2 * QUAYSIDE ? 0.3 : 0) + rng(0, 0.3);
			if (chance < share && merit > most) [best, most] = [place, merit];
		}
		const key = (column + 500) * 1000 + row + 500;
		return best !== undefined && { ...best, key, column, row, leeway: math.min(0.1 * side, 200) };
	}

	/** A place near the coast is moved to it. */
	private towardsCoast(start: CurvePoint): CurvePoint {
		const { geography } = this.plan;
		let { x, z } = start;
		for (const _ of $range(1, 3)) {
			const { inland } = geography(x, z);
			if (math.abs(inland) > 0.16 * this.side) break;
			const inward = directionOf(
				{ x: inland, z: inland },
				{ x: geography(x + 25, z).inland, z: geography(x, z + 25).inland },
			);
			x += 0.7 * (QUAYSIDE - inland) * inward.x;
			z += 0.7 * (QUAYSIDE - inland) * inward.z;
		}
		return { x, z };
	}
}
