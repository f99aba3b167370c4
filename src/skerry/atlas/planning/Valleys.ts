//!native
//!optimize 2
// The third level: all the valleys near a place. Two ranks of side valleys branch from the main ones, each from a hashed head to
// the nearest line of a lower rank. The ground rises from them all, so ridges stand where two valleys' sides meet.
import { Cache } from "../../core/Cache";
import { cellRect, grow, overlaps, scale as scaleRect, type Rect } from "../../core/Rect";
import { directionOf, distanceBetween, distanceToSegment, type Circle, type CurvePoint } from "../../grid/Curves";
import { lerp } from "../../grid/Field";
import { hashCell } from "../../noise/Hash";
import type { Drainage } from "./Drainage";
import type { Geography } from "./Geography";
import { blendVertices, createLine, curveAt, type Line } from "./Lines";
import { createLinks, DETOUR_RADII, HEADWARD } from "./Links";
import type { Scale } from "./Scale";
import { FAR, SettingReader, type Setting, type Vertex } from "./Segments";

/** The lines around one square, and their segments. */
interface Block {
	readonly lines: Line[];
	readonly segments: buffer;
}

/** Side valleys are left out where they would be fewer studs apart than this. */
const CLOSEST = 100;
const SIDE_SEGMENTS = 4;
/** About how many studs wide the squares are that `settingAt` keeps a short list of segments for. */
const LEAF_STUDS = 110;

export class Valleys {
	/** The highest rank of side valleys that this map has. */
	readonly ranks: number;
	private readonly links: Cache<Line | false>;
	private readonly sides: Cache<Line | false>[] = [];
	private readonly blocks: Cache<Block>[] = [];
	private readonly leaves: Cache<buffer>;
	private readonly leafSide: number;
	private readonly reader: SettingReader;
	private readonly seed: number;

	/** `added` are main valleys that guides and a last lake put beside those of the drainage. */
	constructor(
		private readonly scale: Scale,
		readonly drainage: Drainage,
		private readonly geography: Geography,
		private readonly detours: Circle[],
		readonly added: Line[],
	) {
		const linkFrom = createLinks(scale, drainage, geography, detours);
		this.seed = scale.seedOf("side valleys");
		this.ranks = scale.spacing >= 4 * CLOSEST ? 2 : scale.spacing >= 2 * CLOSEST ? 1 : 0;
		this.reader = new SettingReader(scale.spacing);
		const side = this.sideOf(this.ranks);
		const leavesASide = side > 2 * LEAF_STUDS ? 4 : side > LEAF_STUDS ? 2 : 1;
		this.leafSide = side / leavesASide;
		this.leaves = new Cache(60, (column, row) => {
			const { segments } = this.blocks[this.ranks].get(column.idiv(leavesASide), row.idiv(leavesASide));
			return this.reader.cull([segments], scaleRect(cellRect(column, row), this.leafSide));
		});
		this.links = new Cache(400, (node) => linkFrom(node));
		for (const rank of $range(0, this.ranks)) {
			this.sides.push(new Cache(400, (column, row) => this.branch(rank, column, row)));
			this.blocks.push(new Cache(100, (column, row) => this.gather(rank, column, row)));
		}
	}

	linkFrom(node: number): Line | undefined {
		return this.links.get(node, 0) || undefined;
	}

	/** The lines of one rank whose floors touch some studs, always in the same order. */
	linesIn(rank: number, studs: Rect): Line[] {
		const lines: Line[] = [];
		const consider = (line: Line | false): void => {
			if (line && overlaps(line.bounds, studs)) lines.push(line);
		};
		if (rank > 0) {
			const side = this.sideOf(rank);
			const { x0, z0, x1, z1 } = grow(studs, 1.5 * side);
			for (const row of $range(z0.idiv(side), z1.idiv(side)))
				for (const column of $range(x0.idiv(side), x1.idiv(side))) consider(this.sides[rank].get(column, row));
			return lines;
		}
		const { routes } = this.drainage;
		let reach = 2.2 * this.scale.spacing + FAR * this.scale.small;
		for (const { x, z, radius } of this.detours) {
			if (overlaps(grow({ x0: x, z0: z, x1: x, z1: z }, DETOUR_RADII * radius + reach), studs))
				reach = math.min(reach + radius, 4 * this.scale.spacing + 2000);
		}
		const within = (place: number): number => math.clamp(routes.columnAt(place), 0, routes.width - 1);
		for (const row of $range(within(studs.z0 - reach), within(studs.z1 + reach))) {
			for (const column of $range(within(studs.x0 - reach), within(studs.x1 + reach)))
				consider(this.links.get(row * routes.width + column, 0));
		}
		this.added.forEach(consider);
		return lines;
	}

	/** Heeds the valleys up to a rank. Its result is overwritten by the next call. */
	settingAt(x: number, z: number, rank: number, inland: number, base: number, isSparse = false): Setting {
		const { leafSide } = this;
		const side = this.sideOf(rank);
		const segments =
			rank === this.ranks && !isSparse
				? this.leaves.get(x.idiv(leafSide), z.idiv(leafSide))
				: this.blocks[rank].get(x.idiv(side), z.idiv(side)).segments;
		return this.reader.read(segments, x, z, this.scale.hasSea ? inland : math.huge, base);
	}

	/** Studs between the heads of a rank's valleys, and on a side of its blocks. */
	private sideOf(rank: number): number {
		return this.scale.spacing / (1 << rank);
	}

	private gather(rank: number, column: number, row: number): Block {
		const side = this.sideOf(rank);
		const square = { x0: column * side, z0: row * side, x1: (column + 1) * side, z1: (row + 1) * side };
		const above =
			rank > 0
				? this.blocks[rank - 1].get(column.idiv(2), row.idiv(2))
				: { lines: [], segments: buffer.create(0) };
		const own = this.linesIn(rank, grow(square, this.reader.reachOf(rank)));
		const segments = this.reader.cull([above.segments, ...own.map((line) => line.segments)], square);
		const near = grow(square, this.scale.spacing / (rank + 1.6));
		return { lines: [...above.lines, ...own].filter(({ bounds }) => overlaps(bounds, near)), segments };
	}

	private nearestTo(
		point: CurvePoint,
		lines: Line[],
	): { line: Line; vertex: Vertex; heading: CurvePoint } | undefined {
		let least = math.huge;
		let nearest: Line | undefined;
		let after = 0;
		for (const line of lines) {
			for (const index of $range(1, line.vertices.size() - 1)) {
				const distance = distanceToSegment(point.x, point.z, line.vertices[index - 1], line.vertices[index]);
				if (distance >= least) continue;
				least = distance;
				nearest = line;
				after = index;
			}
		}
		if (!nearest) return undefined;
		const [from, to] = [nearest.vertices[after - 1], nearest.vertices[after]];
		const heading = directionOf(from, to);
		const along =
			((point.x - from.x) * heading.x + (point.z - from.z) * heading.z) /
			math.max(distanceBetween(from, to), 1e-9);
		return { line: nearest, vertex: blendVertices(from, to, math.clamp(along, 0, 1)), heading };
	}

	/** The side valley whose head is in a square, if the square is neither too near to another valley nor too far. */
	private branch(rank: number, column: number, row: number): Line | false {
		const side = this.sideOf(rank);
		const seed = this.seed + 8 * rank;
		const head = {
			x: (column + 0.1 + 0.8 * hashCell(seed, column, row)) * side,
			z: (row + 0.1 + 0.8 * hashCell(seed + 1, column, row)) * side,
		};
		const { lines } = this.blocks[rank - 1].get(column.idiv(2), row.idiv(2));
		const nearest = this.nearestTo(head, lines);
		if (!nearest) return false;
		const distance = distanceBetween(head, nearest.vertex);
		if (distance - nearest.vertex.floor < 0.22 * side || distance > 1.1 * side) return false;
		if (this.geography(head.x, head.z).inland < 0) return false;
		// It slants downstream, as a real one does.
		const slant = distance * (0.15 + 0.45 * hashCell(seed + 2, column, row));
		const aim = {
			x: nearest.vertex.x + slant * nearest.heading.x,
			z: nearest.vertex.z + slant * nearest.heading.z,
		};
		const { line: parent, vertex: mouth } = this.nearestTo(aim, [nearest.line])!;
		const straight = directionOf(head, mouth);
		const turned = (salt: number): CurvePoint => {
			const turn = 1.5 * (hashCell(seed + salt, column, row) - 0.5);
			return { x: straight.x - turn * straight.z, z: straight.z + turn * straight.x };
		};
		const [leaving, coming] = [turned(3), turned(4)];
		const length = distanceBetween(head, mouth);
		const steepness = HEADWARD * lerp(0.75, 1.25, hashCell(seed + 5, column, row));
		const vertices: Vertex[] = [];
		for (const step of $range(0, SIDE_SEGMENTS)) {
			const up = 1 - step / SIDE_SEGMENTS;
			// It steepens towards its head.
			const climb = mouth.climb + steepness * math.max(length * up - mouth.floor, 0) * (0.6 + 0.4 * up);
			const { x, z } = curveAt(head, leaving, mouth, coming, 1 - up);
			vertices.push({ x, z, level: mouth.level, floor: rank === 1 ? 7 : 0, climb, radius: this.scale.narrowest });
		}
		return createLine(vertices, { rank, isWet: false, parent });
	}
}
