import type { Surface } from "../recipe/Recipe";
import { at, Kit, look, type Look } from "./models/Kit";

const CONCRETE = look("Pier", "b5b1a8", "Concrete");
/** Studs. */
const [DECK_THICKNESS, GIRDER_DEPTH, PARAPET_HEIGHT, SHOULDER] = [1.5, 3, 3, 2];
/** Studs by which the deck lies over the road, so that neither shows through the other. */
const LIFT = 0.1;
/** Slabs from one pier to the next. */
const BAY = 4;

/** The points of a deck's path that have a pier under them. Those of two decks in a row are a bay apart too. */
export function viaductPiers(path: Vector3[]): Vector3[] {
	return path.filter((_, index) => index % BAY === math.min(BAY / 2, path.size().idiv(2)));
}

/** A highway's deck along a path, paved as the road is, with parapets and piers. */
export function createViaduct(
	path: Vector3[],
	width: number,
	{ material, color }: Surface,
	groundAt: (point: Vector3) => number,
): Model {
	const kit = new Kit("Bridge", 0);
	// A deck that streamed in late would drop a car into the valley.
	kit.model.ModelStreamingMode = Enum.ModelStreamingMode.Atomic;
	const breadth = width + 2 * SHOULDER;
	const frameOf = (from: Vector3, to: Vector3): CFrame => {
		const back = from.sub(to).Unit;
		const right = Vector3.yAxis.Cross(back).Unit;
		return CFrame.fromMatrix(from.Lerp(to, 0.5).add(at(0, LIFT, 0)), right, back.Cross(right));
	};
	const frames = path.mapFiltered((to, index) =>
		index > 0 && to.sub(path[index - 1]).Magnitude > 0.1 ? frameOf(path[index - 1], to) : undefined,
	);
	frames.forEach((frame, index) => {
		// On a bend the slabs overlap, or there would be a gap at the outer edge.
		const turn = [frames[index - 1] ?? frame, frames[index + 1] ?? frame].reduce(
			(most, other) => math.max(most, other.XVector.sub(frame.XVector).Magnitude),
			0,
		);
		const length = path[index + 1].sub(path[index]).Magnitude + 0.05 + 0.7 * breadth * math.max(turn, 0.02);
		const add = (style: Look, size: Vector3, right: number, top: number): BasePart =>
			kit.add(style, size, frame.mul(new CFrame(right, top - size.Y / 2, 0)));
		// Slabs whose tops were in one plane would flicker where they overlap.
		add(look("Deck", color, material), at(breadth, DECK_THICKNESS, length), 0, 0.02 * (index % 2));
		add({ ...CONCRETE, name: "Girder" }, at(0.6 * breadth, GIRDER_DEPTH, length), 0, -DECK_THICKNESS);
		for (const side of [-1, 1])
			add(
				{ ...CONCRETE, name: "Parapet" },
				at(1, PARAPET_HEIGHT + DECK_THICKNESS + 0.2, length),
				(side * (breadth + 1)) / 2,
				PARAPET_HEIGHT,
			);
	});
	for (const top of viaductPiers(path)) {
		const height = top.Y - DECK_THICKNESS - groundAt(top) + 8;
		const { XVector: right } = frames[math.min(path.indexOf(top), frames.size() - 1)];
		if (height > 9)
			kit.add(
				CONCRETE,
				at(0.45 * breadth, height, 4 + height / 30),
				CFrame.fromMatrix(top.sub(at(0, DECK_THICKNESS + height / 2, 0)), right, Vector3.yAxis),
			);
	}
	return kit.model;
}
