// The edges of a highway. Voxels can only draw its paving in steps of four studs, and these strips cover the steps.
import { KERB_WIDTH } from "../atlas/highways/Highway";
import type { Surface } from "../recipe/Recipe";
import { at, Kit, look } from "./models/Kit";
import { slabsAlong } from "./Slabs";

const KERB = look("Kerb", "a5a196", "Concrete");
const PAINT = look("Line", "f0eee6", "SmoothPlastic", false);
/** Studs by which a kerb and a painted line stand over the road, so that no bump of the voxels shows through. */
const [KERB_HEIGHT, PAINT_HEIGHT] = [0.2, 0.1];
/** Studs: the width of the narrowest road that has a line down its middle, and the height of a tunnel's lamps. */
const TWO_LANES = 20;
const LAMP_HEIGHT = 13;

function addLamp(kit: Kit, foot: CFrame): void {
	kit.add(look("Post", "55585c", "Metal"), at(0.6, LAMP_HEIGHT, 0.6), foot.mul(new CFrame(0, LAMP_HEIGHT / 2, 0)));
	const light = new Instance("PointLight");
	light.Range = 60;
	light.Parent = kit.add(
		look("Lamp", "ffd98f", "Neon", false),
		at(1.4, 1, 1.4),
		foot.mul(new CFrame(0, LAMP_HEIGHT, 0)),
	);
}

/** A broken line down the middle of an asphalt road. */
export function addMarking(kit: Kit, frame: CFrame, length: number, width: number, { material }: Surface): void {
	if (material === "Asphalt" && width >= TWO_LANES)
		kit.add(PAINT, at(0.8, 0.4, 0.45 * length), frame.mul(new CFrame(0, PAINT_HEIGHT - 0.2, 0)));
}

export function createKerbs(path: Vector3[], width: number, surface: Surface, isLit: boolean): Model {
	const kit = new Kit("Kerbs", 0);
	slabsAlong(path, width + 2 * KERB_WIDTH).forEach(({ frame, length }, index) => {
		for (const side of [-1, 1]) {
			const middle = frame.mul(new CFrame((side * (width + KERB_WIDTH)) / 2, KERB_HEIGHT, 0));
			kit.add(KERB, at(KERB_WIDTH, 1.5, length), middle.mul(new CFrame(0, -0.75, 0)));
			if (isLit && index % 4 === side + 1) addLamp(kit, middle.mul(new CFrame(side, 0, 0)));
		}
		addMarking(kit, frame, length, width, surface);
	});
	return kit.model;
}
