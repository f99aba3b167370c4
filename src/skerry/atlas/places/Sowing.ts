// Where the structures of a rule with `at`, `count` or `density` are tried.
import { Cache } from "../../core/Cache";
import { contains, forEachCell, grow, intersect, isEmpty, overlaps, type Rect } from "../../core/Rect";
import { offsetFrom, radiusOf } from "../../grid/Boxes";
import { randomDirection, type CurvePoint } from "../../grid/Curves";
import { hashCell, mix } from "../../noise/Hash";
import { createRng, type Rng } from "../../noise/Rng";
import { describeRule, type StructureRule } from "../../recipe/Structures";
import type { Fault, Placed } from "./Country";
import { squareAround } from "./Layout";
import { clashes, NO_TARGET, placeNear, placeOn, reachOf, type Placing } from "./Placing";
import { compass } from "./Probe";
import { halvesOf } from "./Siting";

/** One rule's structures. Each method is given the same rule, and may yield. */
export interface Sowing {
	/** Those that may touch some studs, always in the same order. It adds a line to `warnings` for each that does not fit there. */
	near(placing: Placing, studs: Rect, warnings?: string[]): Placed[];
}

/** Studs within which a structure looks for another place, if its own will not do. */
const LEEWAY = 400;
/** A count is given up after this many places in a row have failed. */
const PATIENCE = 1500;
/** The first of a count needs no trail once this many places have had nothing to join. */
const LONELY = 40;
/** The places that each square of a density tries. */
const TRIES = 14;

export const touching = (all: Placed[], studs: Rect): Placed[] => all.filter(({ bounds }) => overlaps(bounds, studs));

/** The commonest of some faults, and the next if that is common too. */
export function summarise(faults: Fault[]): string {
	const counts = new Map<Fault, number>();
	for (const fault of faults) counts.set(fault, (counts.get(fault) ?? 0) + 1);
	const [first, second] = [...counts].sort((a, b) => (a[1] !== b[1] ? a[1] > b[1] : a[0] < b[0]));
	return second !== undefined && second[1] > 0.1 * faults.size() ? `${first[0]}, or else ${second[0]}` : first[0];
}

/** All the structures of a rule with `at` or `count`. */
export interface Counted {
	readonly all: Placed[];
	readonly warnings: string[];
}

export function placeAt(placing: Placing, rng: Rng): Counted {
	const { country, rule } = placing;
	const [x, z] = rule.at!;
	const reserved = country.reservedFor(rule);
	const first = reserved ? placeOn(placing, reserved, rng, true) : placeNear(placing, { x, z }, rng, true);
	if (!typeIs(first, "string")) return { all: [first], warnings: [] };
	const label = `${describeRule(rule)} does not fit at ${x}, ${z}, as ${first}`;
	for (const out of $range(20, LEEWAY, 20)) {
		for (const facing of compass(math.min(out / 2.5, 24))) {
			const placed = placeNear(placing, offsetFrom({ x, z, facing }, 0, out), rng, true);
			if (!typeIs(placed, "string"))
				return {
					all: [placed],
					warnings: [`${label}, so it stands at ${math.round(placed.x)}, ${math.round(placed.z)}.`],
				};
		}
	}
	return { all: [], warnings: [`${label}, nor within ${LEEWAY} studs of there.`] };
}

function anywhereFor({ country, rule, origins }: Placing, rng: Rng): CurvePoint {
	const { x0, z0, x1, z1 } = country.bounds;
	const [least, most] = rule.from?.range ?? [0, math.huge];
	if (!origins || most > x1 - x0) return { x: rng(x0, x1), z: rng(z0, z1) };
	const [x, z] = randomDirection(rng);
	const origin = origins[math.floor(rng(0, origins.size()))];
	return offsetFrom({ ...origin, facing: { x, z } }, 0, math.sqrt(rng(least * least, most * most)));
}

export function placeCount(given: Placing, rng: Rng): Counted {
	const { rule, origins } = given;
	const all: Placed[] = [];
	const placing: Placing = { ...given, earlier: (studs) => [...given.earlier(studs), ...touching(all, studs)] };
	const faults = origins?.isEmpty() ? [`what it is measured from, "${rule.from!.feature}", is not there`] : [];
	let lonely = 0;
	while (all.size() < rule.count! && faults.size() < PATIENCE && !origins?.isEmpty()) {
		const placed = placeNear(placing, anywhereFor(placing, rng), rng, all.isEmpty() && lonely >= LONELY);
		if (typeIs(placed, "string")) {
			faults.push(placed);
			if (placed === NO_TARGET) lonely += 1;
		} else {
			all.push(placed);
			faults.clear();
		}
	}
	const isShort = all.size() < rule.count!;
	return {
		all,
		warnings: isShort
			? [`Only ${all.size()} of ${rule.count} "${rule.name}" structures fit: ${summarise(faults)}.`]
			: [],
	};
}

/** Each square proposes one structure, which stands unless it clashes with a neighbour's that has a lower rank. */
export class DensitySowing implements Sowing {
	private readonly side: number;
	private readonly squares = new Cache<{ proposal?: Placed | false }>(1024, () => ({}));
	private readonly thinning?: string;

	constructor(
		private readonly rule: StructureRule,
		private readonly seed: number,
	) {
		const wanted = 1000 / math.sqrt(rule.density!);
		this.side = math.max(wanted, 1.1 * (rule.spacing ?? 0), 2.2 * radiusOf(halvesOf(rule)));
		if (this.side > wanted)
			this.thinning = `${describeRule(rule)} has a density of ${rule.density}, but its size and spacing leave room for ${"%.2g".format(1e6 / (this.side * this.side))}.`;
	}

	near(placing: Placing, studs: Rect, warnings?: string[]): Placed[] {
		const { country } = placing;
		const reach = reachOf(country, this.rule);
		const berth = math.max(this.rule.spacing ?? 0, reach + radiusOf(halvesOf(this.rule)));
		const found: Placed[] = [];
		if (this.thinning !== undefined) warnings?.push(this.thinning);
		this.forEachSquare(placing, grow(studs, reach), (column, row) => {
			const own = this.proposalOf(placing, column, row);
			if (!own || !overlaps(own.bounds, studs)) return;
			let stands = true;
			this.forEachSquare(placing, squareAround(own, berth), (x, z) => {
				const other =
					stands &&
					hashCell(this.seed, x, z) < hashCell(this.seed, column, row) &&
					this.proposalOf(placing, x, z);
				if (other && clashes(country, own, other)) stands = false;
			});
			if (stands) found.push(own);
		});
		return found;
	}

	private forEachSquare({ country }: Placing, studs: Rect, visit: (column: number, row: number) => void): void {
		const { side } = this;
		const onMap = intersect(studs, country.bounds);
		const { x0, z0, x1, z1 } = onMap;
		if (!isEmpty(onMap))
			forEachCell({ x0: x0.idiv(side), z0: z0.idiv(side), x1: x1.idiv(side) + 1, z1: z1.idiv(side) + 1 }, visit);
	}

	private proposalOf(placing: Placing, column: number, row: number): Placed | false {
		const square = this.squares.get(column, row);
		return (square.proposal ??= this.propose(placing, column, row));
	}

	private propose(placing: Placing, column: number, row: number): Placed | false {
		const { side, rule } = this;
		const rng = createRng(mix(mix(this.seed + 1, column), row));
		const square = { x0: column * side, z0: row * side, x1: (column + 1) * side, z1: (row + 1) * side };
		const { x0, z0, x1, z1 } = grow(
			square,
			-math.min(math.max((rule.spacing ?? 0) / 2, radiusOf(halvesOf(rule))), 0.4 * side),
		);
		for (const tries of $range(1, TRIES)) {
			const place = { x: rng(x0, x1), z: rng(z0, z1) };
			// A square that is partly off the map has its structure less often.
			if (tries === 1 && !contains(placing.country.bounds, place.x, place.z)) return false;
			const placed = placeNear(placing, place, rng);
			if (!typeIs(placed, "string") && contains(square, placed.x, placed.z)) return placed;
		}
		return false;
	}
}
