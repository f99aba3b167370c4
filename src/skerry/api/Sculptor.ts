import { withColonCheck } from "../core/Methods";
import { expectName } from "../core/Names";
import * as read from "../core/Readers";
import { cellRect, grow } from "../core/Rect";
import { TOOLS, type Tool } from "../sculpt/Brushes";
import { History, type UndoResult } from "../sculpt/History";
import { OpenStroke } from "../sculpt/OpenStroke";
import type { Protection } from "../sculpt/Protection";
import { createShaper } from "../sculpt/Shapers";
import { NOBODY } from "../world/edits/EditLog";
import { expectDot, modelOf, readAuthor } from "./Arguments";
import { earthworkMethods } from "./Earthworks";
import type { World } from "./World";

export interface SculptorOptions {
	/** Cells: 1 to 32, and 16 by default. */
	maxRadius?: number;
	/** Given the centre of a cell in world studs; if it returns true, the ground there does not move. It must not yield. */
	isProtected?: (x: number, z: number) => boolean;
	/** The most cells that undo remembers, at 33 bytes each; 50,000 by default. */
	historyCells?: number;
	/** Whose edits these are, for `authorAt` and `revert`: a UserId, or any other whole number but 0. */
	author?: number;
}

/** One use of a tool. Once it is committed or cancelled, its methods do nothing. */
export interface Stroke {
	/**
	 * Shapes the ground afresh from how it was at the start. `amount` is the radius in cells, and digs when negative.
	 * For "tile" it is steps up or down, and for "corner" only its sign counts.
	 */
	drag(amount: number): void;
	commit(): void;
	cancel(): void;
}

export interface Sculptor {
	/** Opens a stroke at a place in world studs, and cancels this sculptor's last if that is still open. */
	begin(tool: Tool, x: number, z: number): Stroke;
	/** Takes a ball of ground away, and returns the cubic studs that it took, by surface. `radius` is studs. */
	dig(ball: { position: Vector3; radius: number }): Record<string, number>;
	/** Adds a ball of a surface of the recipe or a Terrain material, rock by default. Returns the cubic studs that it made. */
	fill(ball: { position: Vector3; radius: number; surface?: string | Enum.Material }): Record<string, number>;
	/** Brings a rectangle of studs to the CFrame's height, and eases the ground back over `blend` studs, 12 by default. */
	level(rectangle: { cframe: CFrame; size: Vector2; blend?: number }): void;
	/** Lays a surface of the recipe, or a Terrain material, along a path of one or more points. */
	paint(stripe: { path: Vector3[]; width: number; surface: string | Enum.Material }): void;
	/**
	 * Anything but "done" changes nothing: the history is "empty", someone else has "changed" the cells since, or an
	 * open stroke is "busy" with them.
	 */
	undo(): UndoResult;
	redo(): UndoResult;
}

const readOptions = read.record({
	maxRadius: read.withDefault(read.whole(1, 32), 16),
	isProtected: read.optional(read.ofType("function")),
	historyCells: read.withDefault(read.whole(0, 10_000_000), 50_000),
	author: read.withDefault(readAuthor, NOBODY),
});

/** One person's tools and undo history. Every map of the world follows its strokes. */
export function createSculptor(world: World, options: SculptorOptions = {}): Sculptor {
	expectDot(world, "createSculptor");
	const model = modelOf(world);
	const { coordinates, budget } = model;
	const { maxRadius, isProtected, historyCells, author } = readOptions(options, "options");
	const history = new History(model, historyCells, author);
	let open: Stroke | undefined;

	const isCellProtected: Protection | undefined =
		isProtected &&
		((x, z) => {
			const [studsX, studsZ] = coordinates.toStuds(x, z);
			return isProtected(studsX, studsZ) as boolean;
		});

	return withColonCheck<Sculptor>(
		{
			...earthworkMethods({
				model,
				history,
				maxRadius,
				isProtected: isCellProtected,
				cancelStroke: () => open?.cancel(),
			}),
			begin(typedTool, typedX, typedZ) {
				const tool = expectName(typedTool, TOOLS, "The tool");
				const [x, z] = [read.finite(typedX, "x"), read.finite(typedZ, "z")];
				const [cellX, cellZ] = coordinates.cellAt(x, z);
				if (!model.ground.regionAt(cellX, cellZ))
					error(`There is no loaded ground at ${x}, ${z} to sculpt.`, 0);
				open?.cancel();

				const release = model.regions.holdLoaded(grow(cellRect(cellX, cellZ), maxRadius + 1));
				const cells = new OpenStroke(model, isCellProtected);
				const shapeAt = createShaper(model, cells, tool, x, z);
				const stroke: Stroke = withColonCheck<Stroke>({
					drag(typedAmount) {
						const amount = math.clamp(
							math.round(read.finite(typedAmount, "The amount")),
							-maxRadius,
							maxRadius,
						);
						if (open === stroke)
							budget.spend(() => cells.reshape(amount !== 0 ? shapeAt(amount) : undefined));
					},
					commit() {
						if (open !== stroke) return;
						open = undefined;
						budget.spend(() => history.record(cells.close()));
						release();
					},
					cancel() {
						stroke.drag(0);
						stroke.commit();
					},
				});
				return (open = stroke);
			},
			undo() {
				return open ? "busy" : budget.spend(() => history.undo());
			},
			redo() {
				return open ? "busy" : budget.spend(() => history.redo());
			},
		},
		["begin"],
	);
}
