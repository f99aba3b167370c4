import { withColonCheck } from "../core/Methods";
import { expectName } from "../core/Names";
import * as read from "../core/Readers";
import { cellRect, grow } from "../core/Rect";
import { TOOLS } from "../sculpt/Brushes";
import { History } from "../sculpt/History";
import { OpenStroke } from "../sculpt/OpenStroke";
import type { Protection } from "../sculpt/Protection";
import { createShaper } from "../sculpt/Shapers";
import { NOBODY } from "../world/edits/EditLog";
import { expectDot, modelOf, readAuthor } from "./Arguments";
import { earthworkMethods } from "./Earthworks";
import type { Sculptor, SculptorOptions, Stroke } from "./Sculptor";
import type { World } from "./World";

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
