import type { Surface } from "../recipe/Recipe";
import { addMarking } from "./Kerbs";
import { at, Kit, look, type Look } from "./models/Kit";
import { slabsAlong } from "./Slabs";

const CONCRETE = look("Pier", "b5b1a8", "Concrete");
/** Studs. */
const [DECK_THICKNESS, GIRDER_DEPTH, PARAPET_HEIGHT, SHOULDER] = [1.5, 3, 3, 2];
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
	surface: Surface,
	groundAt: (point: Vector3) => number,
): Model {
	const kit = new Kit("Bridge", 0);
	// A deck that streamed in late would drop a car into the valley.
	kit.model.ModelStreamingMode = Enum.ModelStreamingMode.Atomic;
	const breadth = width + 2 * SHOULDER;
	const slabs = slabsAlong(path, breadth);
	slabs.forEach(({ frame, length }, index) => {
		const add = (style: Look, size: Vector3, right: number, top: number): BasePart =>
			kit.add(style, size, frame.mul(new CFrame(right, top - size.Y / 2, 0)));
		add(look("Deck", surface.color, surface.material), at(breadth, DECK_THICKNESS, length), 0, 0);
		if (index % 2 === 0) addMarking(kit, frame, 1.5 * length, width, surface);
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
		const { XVector: right } = slabs[math.min(path.indexOf(top), slabs.size() - 1)].frame;
		if (height > 9)
			kit.add(
				CONCRETE,
				at(0.45 * breadth, height, 4 + height / 30),
				CFrame.fromMatrix(top.sub(at(0, DECK_THICKNESS + height / 2, 0)), right, Vector3.yAxis),
			);
	}
	return kit.model;
}
