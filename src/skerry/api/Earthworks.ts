import { expectName, findName } from "../core/Names";
import * as read from "../core/Readers";
import { TERRAIN_MATERIALS } from "../recipe/Materials";
import { allSurfaces } from "../recipe/Recipe";
import { isClearOfProtected, moveEarth } from "../sculpt/Digging";
import { ballsAcross, levelShape, paintShape } from "../sculpt/Grading";
import type { History } from "../sculpt/History";
import { OpenStroke, type Shape } from "../sculpt/OpenStroke";
import { paveShape } from "../sculpt/Paving";
import type { Protection } from "../sculpt/Protection";
import type { Point } from "../world/Coordinates";
import { LARGEST_BALL } from "../world/edits/EditSets";
import { surfaceCodes } from "../world/Surfaces";
import type { Ball } from "../world/volumes/Ball";
import type { WorldModel } from "../world/WorldModel";
import { readPoint } from "./Arguments";
import type { Sculptor } from "./Sculptor";

interface Workshop {
	readonly model: WorldModel;
	readonly history: History;
	/** Cells. */
	readonly maxRadius: number;
	readonly isProtected?: Protection;
	readonly cancelStroke: () => void;
}

/** The code of a surface of the recipe or, failing that, of a Terrain material. */
function surfaceReader({ recipe }: WorldModel): read.Reader<number> {
	const own = allSurfaces(recipe).map(({ name }) => name);
	const codes = surfaceCodes(recipe);
	return (value, path) => {
		const typed = typeIs(value, "EnumItem") ? value.Name : value;
		const surface = typeIs(value, "string") ? findName(value, own) : undefined;
		if (surface !== undefined) return codes[own.indexOf(surface)];
		const material = expectName(typed, [...TERRAIN_MATERIALS, ...own], path);
		return codes[own.size() + (TERRAIN_MATERIALS as readonly string[]).indexOf(material)];
	};
}

const readSize: read.Reader<Vector2> = (value, path) => {
	// A part's Size will do as well.
	const size = typeIs(value, "Vector3") ? new Vector2(value.X, value.Z) : read.ofType("Vector2")(value, path);
	for (const side of [size.X, size.Y]) read.between(0, 4096)(side, `Each side of ${path}`);
	return size;
};

const readLevel = read.record({
	cframe: read.ofType("CFrame"),
	size: readSize,
	blend: read.withDefault(read.between(0, 1000), 12),
	clear: read.withDefault(read.flag, false),
});
const BALL_FIELDS = { position: readPoint, radius: read.between(1, math.huge) };

/** A sculptor's methods that each make one whole edit. */
export function earthworkMethods({
	model,
	history,
	maxRadius,
	isProtected,
	cancelStroke,
}: Workshop): Pick<Sculptor, "dig" | "fill" | "level" | "paint" | "pave"> {
	const { coordinates, ground, recipe, budget } = model;
	const readSurface = surfaceReader(model);
	const readFill = read.record({
		...BALL_FIELDS,
		surface: (value: unknown, path: string) => readSurface(value ?? "rock", path),
	});
	const readPaint = read.record({
		path: read.list(readPoint, 256),
		width: read.between(0, 1000),
		surface: readSurface,
	});

	const readPave = read.record({
		path: read.list(readPoint, 4096),
		width: read.between(1, 100),
		surface: readSurface,
	});

	function startAt({ x, z }: Point): void {
		const [cellX, cellZ] = coordinates.cellAt(x, z);
		if (!ground.regionAt(cellX, cellZ)) error(`There is no loaded ground at ${x}, ${z} to sculpt.`, 0);
		cancelStroke();
	}
	function ball(position: Point, radius: number, code: number): Record<string, number> {
		startAt(position);
		const allowed = math.min(radius, maxRadius * recipe.cellSize, LARGEST_BALL);
		return budget.spend(() => moveEarth(model, history, position, allowed, code, isProtected));
	}
	function commit(shapeOf: (stroke: OpenStroke) => Shape, cleared: Ball[] = []): void {
		budget.spend(() => {
			const stroke = new OpenStroke(model, isProtected);
			stroke.reshape(shapeOf(stroke));
			history.record(stroke.close(), cleared);
		});
	}

	return {
		dig(typed) {
			const { position, radius } = read.record(BALL_FIELDS)(typed, "dig");
			return ball(position, radius, 0);
		},
		fill(typed) {
			const { position, radius, surface } = readFill(typed, "fill");
			return ball(position, radius, surface);
		},
		level(typed) {
			const { cframe, size, blend, clear } = readLevel(typed, "level");
			const middle = readPoint(cframe.Position, "level.cframe");
			const { y } = coordinates.origin;
			read.between(y + recipe.floor + recipe.cellSize, y + recipe.ceiling)(
				middle.y,
				"The height of level.cframe",
			);
			const flat = new Vector2(cframe.XVector.X, cframe.XVector.Z);
			if (!(flat.Magnitude > 0.01))
				error("level.cframe has its X pointing up, so it has no direction on the ground.", 0);
			startAt(middle);
			const along = { x: flat.Unit.X, z: flat.Unit.Y };
			const platform = { middle, along, halfX: size.X / 2, halfZ: size.Y / 2, blend, clear };
			const cleared = ballsAcross(model, platform).filter((each) => isClearOfProtected(model, each, isProtected));
			commit((stroke) => levelShape(model, stroke, platform), cleared);
		},
		paint(typed) {
			const { path, width, surface } = readPaint(typed, "paint");
			if (path.isEmpty()) error("paint.path is empty; it must have at least one point.", 0);
			startAt(path[0]);
			commit((stroke) => paintShape(model, stroke, path, width, surface));
		},
		pave(typed) {
			const { path, width, surface } = readPave(typed, "pave");
			if (path.size() < 2) error(`pave.path has ${path.size()} of the two or more points that it needs.`, 0);
			startAt(path[0]);
			commit((stroke) => paveShape(model, stroke, path, width, surface));
		},
	};
}
