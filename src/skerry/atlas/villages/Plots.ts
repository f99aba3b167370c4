//!native
//!optimize 2
// What stands in a village: its landmark, its houses, one at a time and thinning outward, and its fields.
import { gapBetween, gapToBox, offsetFrom, radiusOf, type Box } from "../../grid/Boxes";
import { directionOf, distanceBetween, type CurvePoint } from "../../grid/Curves";
import { PLOT_SIDE } from "../../recipe/Structures";
import type { Plot, Road } from "../Items";
import type { Footing } from "../places/Country";
import { compass, DRY } from "../places/Probe";
import { TOWN, VILLAGE } from "./Greens";
import { headingAt, type Township } from "./Streets";

/** Studs between two pads, between a pad and any paving, and around a pad that are level too. */
const ALLEY = 4;
const KERB = 1.5;
const APRON = 3;
/** The most studs that the ground under a house may lie above or below its street. */
const DEEPEST = 10;
/** Studs around a house that are its garden. */
const GARDEN = 26;
/** Halves of the pad of a landmark, and of a mill or a lighthouse. */
const LANDMARK = { halfX: 14, halfZ: 22 };
export const TOWER = { halfX: 10, halfZ: 10 };
const PLOT = { halfX: PLOT_SIDE / 2, halfZ: PLOT_SIDE / 2 };
/** Fields lie within this many of a village's radii, and a mill no further. */
export const FARTHEST_FIELD = 1.25;
export const FIELD = { halfX: 42, halfZ: 27 };
// prettier-ignore
const CORNERS = [[0, 0], [-1, -1], [1, -1], [1, 1], [-1, 1], [0, 1], [0, -1], [1, 0], [-1, 0]];

const FIELD_WAYS = compass(32);

export class Plots {
	readonly plots: Plot[] = [];
	readonly pads: Footing[] = [];

	constructor(private readonly town: Township) {}

	/** Builds on a box if it is dry, gentle and free. Without `y` it stands at the height of its middle. */
	tryBuilding(name: string, box: Box, y?: number, deepest = DEEPEST): boolean {
		const { recipe, green, land, layout } = this.town;
		if (!this.isFree(box, ALLEY)) return false;
		const level = y ?? land.probe(box.x, box.z, 0)[0];
		const earthwork = this.earthworkOf(box, level, 6);
		if (earthwork > deepest) return false;
		const pad = { ...box, y: math.round(4 * level) / 4 };
		this.pads.push(pad);
		layout.platforms.push({ ...pad, apron: APRON, skirt: math.clamp(earthwork / 0.4, 7, 22) });
		layout.buildings.push({ name, x: pad.x, y: pad.y, z: pad.z, facing: pad.facing });
		layout.yards.push({
			...box,
			beyond: GARDEN,
			biome: recipe.biomes.findIndex((biome) => biome.name === green.settling.ground),
		});
		return true;
	}

	addLandmark(): void {
		const { green } = this.town;
		for (const back of [0, 12, 28]) {
			for (const way of green.radius >= VILLAGE ? compass(20) : []) {
				const middle = offsetFrom({ ...green, facing: way }, 0, green.ring + 8 + back + LANDMARK.halfZ);
				if (
					this.tryBuilding(
						green.settling.landmark,
						{ ...middle, ...LANDMARK, facing: directionOf(middle, green) },
						green.y,
						11,
					)
				)
					return;
			}
		}
	}

	addHouses(streets: Road[]): void {
		const { green, rng, pace } = this.town;
		const { radius, settling } = green;
		const wanted: { plot: Footing; order: number }[] = [];
		for (const { points, style } of streets) {
			for (const index of $range(0, points.size() - 1)) {
				const point = points[index];
				for (const side of point.isBridge ? [] : [-1, 1]) {
					const setback = style!.halfWidth + KERB + PLOT.halfZ + rng(0.5, 3);
					const middle = offsetFrom({ ...point, facing: headingAt(points, index) }, side * setback, 0);
					const out = distanceBetween(middle, green);
					if (out < green.ring || out > radius) continue;
					const facing = directionOf(
						offsetFrom({ ...middle, facing: headingAt(points, index) }, 0, rng(-1.2, 1.2)),
						point,
					);
					wanted.push({ plot: { ...middle, ...PLOT, y: point.y, facing }, order: out + rng(0, 6) });
				}
			}
			pace();
		}
		for (const { order, plot } of wanted.sort((a, b) => a.order < b.order)) {
			const share = order / radius;
			// Further out, each house keeps more ground to itself.
			if (!this.isApart(plot, ALLEY + 26 * math.max(share - 0.6, 0) * rng(0.6, 2))) continue;
			const isCentral = share < (radius >= TOWN ? rng(0.3, 0.7) : radius >= VILLAGE ? rng(0, 0.5) : 0);
			if (this.tryBuilding(isCentral ? settling.townHouse : settling.house, plot, plot.y)) {
				const { x, y, z, facing } = this.pads[this.pads.size() - 1];
				this.plots.push({ x, y, z, facing });
			}
			pace();
		}
	}

	/** Fields lie around the houses, and a mill stands by the first that has room for it. */
	addFields(): void {
		const { recipe, green, land, layout, rng, pace } = this.town;
		const { fields, mill } = green.settling;
		const laid: Box[] = [];
		let wantsMill = mill !== undefined;
		for (const _ of $range(1, fields.isEmpty() ? 0 : math.min(green.radius / 2, 160))) {
			const turn = FIELD_WAYS[math.floor(rng(0, FIELD_WAYS.size()))];
			const middle = offsetFrom({ ...green, facing: turn }, 0, green.radius * rng(0.6, FARTHEST_FIELD));
			const field = {
				...middle,
				facing: turn,
				halfX: FIELD.halfX * rng(0.6, 1),
				halfZ: FIELD.halfZ * rng(0.7, 1),
			};
			if (laid.some((other) => gapBetween(field, other) < 5) || !this.isFree(field, 5)) continue;
			pace();
			if (wantsMill && this.tryBuilding(mill!, { ...middle, ...TOWER, facing: directionOf(middle, green) })) {
				wantsMill = false;
				continue;
			}
			if (this.earthworkOf(field, land.probe(field.x, field.z, 0)[0], 0) > 10) continue;
			const crop = fields[math.floor(rng(0, fields.size()))];
			laid.push(field);
			layout.yards.push({ ...field, beyond: 0, biome: recipe.biomes.findIndex(({ name }) => name === crop) });
		}
	}

	private isApart(box: Box, gap: number): boolean {
		const reach = radiusOf(box) + gap + radiusOf(LANDMARK);
		for (const other of this.pads)
			if (math.abs(other.x - box.x) < reach && math.abs(other.z - box.z) < reach && gapBetween(box, other) < gap)
				return false;
		return true;
	}

	private isFree(box: Box, gap: number): boolean {
		const { green, land } = this.town;
		if (!this.isApart(box, gap) || gapToBox(box, green) < green.ring) return false;
		let isClear = true;
		land.junctions.forEachNear(box.x, box.z, radiusOf(box) + KERB, (point: CurvePoint, halfWidth) => {
			isClear &&= gapToBox(box, point) >= halfWidth + KERB - 1;
		});
		return isClear && (distanceBetween(box, green) < green.ring + 18 || land.tollAt(box.x, box.z) === 0);
	}

	/** How far the ground of a box is from a height at most. It is infinite if there is water within `margin` studs. */
	private earthworkOf(box: Box, y: number, margin: number): number {
		let most = 0;
		for (const [right, ahead] of CORNERS) {
			const { x, z } = offsetFrom(box, right * (box.halfX + margin / 2), ahead * (box.halfZ + margin / 2));
			const [height, water] = this.town.land.probe(x, z, margin);
			if (water > DRY) return math.huge;
			most = math.max(most, math.abs(height - y));
		}
		return most;
	}
}
