// Tells the Models that a map made in edit mode, and that are still as it made them, from those that someone has changed since.
import { isEditMode } from "./Services";

const AS_BUILT = "AsBuilt";
/** A saved place holds 32-bit floats, which need not come back to the last bit. */
const TOLERANCE = 0.01;

/** A number that changes when a part is moved, turned, resized or repainted, or when anything is added or taken out. */
function signatureOf(model: Model): number {
	let sum = model.Name.size();
	for (const inside of model.GetDescendants()) {
		sum += 1000.37;
		if (!inside.IsA("BasePart")) continue;
		const { CFrame: frame, Size: size, Color: color } = inside;
		sum += frame.X + 1.31 * frame.Y + 1.73 * frame.Z + 0.83 * size.X + 1.19 * size.Y + 1.57 * size.Z;
		sum += 3.1 * frame.XVector.X + 4.7 * frame.XVector.Z + 5.9 * frame.YVector.X + 7.3 * frame.YVector.Z;
		sum += math.round(255 * color.R) + 1.41 * math.round(255 * color.G) + 2.23 * math.round(255 * color.B);
		sum += inside.Material.Value + 11 * inside.Transparency;
	}
	return sum;
}

/** Call this whenever a map has made or moved a Model. A running game may change its Models, and they remain the map's. */
export function markAsBuilt(model: Model): void {
	if (isEditMode() || model.GetAttribute(AS_BUILT) !== undefined) model.SetAttribute(AS_BUILT, signatureOf(model));
}

/** Undefined for a Model that has no mark. */
export function isHandEdited(model: Model): boolean | undefined {
	const mark = model.GetAttribute(AS_BUILT);
	return typeIs(mark, "number") ? math.abs(mark - signatureOf(model)) > TOLERANCE : undefined;
}
