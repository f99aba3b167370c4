import { WIDEST_STRUCTURE, type StructureRule } from "../../recipe/Structures";
import { at, Kit, look } from "../models/Kit";
import { boxAround, outlineOf } from "./Footprint";

/** Studs by which a model may overhang its pad before that is worth a warning. */
const EAVES = 4;

/** What shows where a structure would go: a box on its pad, with a darker door in its front. */
export function plainBox({ name, size: [width, depth] }: StructureRule): Model {
	const kit = new Kit(name, 0);
	const height = math.clamp(0.5 * math.min(width, depth), 4, 24);
	const door = math.min(0.7 * height, 9);
	kit.add(look("Box", "d9d4c7", "SmoothPlastic"), at(0.9 * width, height, 0.9 * depth), new CFrame(0, height / 2, 0));
	kit.add(
		look("Front", "d9622b", "SmoothPlastic"),
		at(math.min(0.3 * width, 8), door, 0.2),
		new CFrame(0, door / 2, -0.45 * depth),
	);
	return kit.model;
}

/** Turns a model so that its pivot looks along -Z, unless the pivot is tilted and so tells nothing of its front. */
export function faceForward(template: Model): void {
	const pivot = template.GetPivot();
	if (pivot.YVector.Y > 0.99) template.PivotTo(new CFrame(pivot.Position));
}

/** The middle of a structure's underside. It adds a line to `warn` if the model is larger than its pad. */
export function footOf(
	{ name, size }: StructureRule,
	parts: BasePart[],
	described: string,
	warn: (text: string) => void,
): Vector3 {
	const seen = parts.filter(({ Transparency }) => Transparency < 1);
	const corners: Vector3[] = [];
	for (const part of seen.isEmpty() ? parts : seen) for (const corner of outlineOf(part)) corners.push(corner);
	const [low, high] = boxAround(corners);
	const [width, depth] = [math.round(high.X - low.X), math.round(high.Z - low.Z)];
	if (math.max(width, depth) > WIDEST_STRUCTURE + EAVES)
		error(`${described} is ${width} by ${depth} studs; each side may be ${WIDEST_STRUCTURE}.`, 0);
	if (width > size[0] + EAVES || depth > size[1] + EAVES)
		warn(
			`${described} is ${width} by ${depth} studs, which overhangs the pad of "${name}". Its rule has a size of ${size[0]} by ${size[1]}.`,
		);
	return new Vector3((low.X + high.X) / 2, low.Y, (low.Z + high.Z) / 2);
}
