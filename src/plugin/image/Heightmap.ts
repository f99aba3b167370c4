//!native
//!optimize 2
import { createImage, type CreatedImage } from "../../skerry";
import { CANCELLED, JOB_BUDGET, type Pace } from "../Pace";
import type { Picture } from "./Picture";
import { decodePng, PNG_SIGNATURE } from "./Png";
import { decodeRaw } from "./Raw";

/** A pixel whose channels differ by more than this share of the range is coloured; with this share of such, so is the picture. */
const [TINT, MOST_TINTED] = [0.06, 0.05];
/** Pixels on a side of the lattice that is looked at for colour. */
const LATTICE = 512;

function refuseColour({ width, height, white, pixelAt }: Picture, pace: Pace): void {
	let [tinted, all] = [0, 0];
	for (const y of $range(0, height - 1, math.ceil(height / LATTICE))) {
		for (const x of $range(0, width - 1, math.ceil(width / LATTICE))) {
			const [red, green, blue, isSeen] = pixelAt(x, y);
			if (isSeen && math.max(red, green, blue) - math.min(red, green, blue) > TINT * white) tinted += 1;
			all += 1;
		}
		pace();
	}
	if (tinted > MOST_TINTED * all)
		error(
			"it is in colour, and a heightmap is grey: black for low, white for high. If it packs heights into its colours, export it as 16-bit grey",
			0,
		);
}

function decode(name: string, file: string, pace: Pace): Picture {
	const isPng = file.sub(1, PNG_SIGNATURE.size()) === PNG_SIGNATURE;
	if (!isPng && name.lower().match("%.png$")[0] !== undefined) error("it is not a PNG, whatever its name", 0);
	const picture = (isPng ? decodePng : decodeRaw)(file, pace);
	refuseColour(picture, pace);
	return picture;
}

/** Reads a PNG or a raw file, at no more than `longest` pixels a side. Yields. */
export function readHeightmap(name: string, file: string, longest: number, pace: Pace): CreatedImage {
	const [ok, picture] = pcall(decode, name, file, pace);
	if (!ok) error(picture === CANCELLED ? picture : `${name} cannot be used: ${picture}.`, 0);
	function heightAt(x: number, y: number): number | undefined {
		const [red, green, blue, isSeen] = (picture as Picture).pixelAt(x, y);
		// The middle channel, which is the grey of a pixel that is nearly grey.
		return isSeen ? red + green + blue - math.max(red, green, blue) - math.min(red, green, blue) : undefined;
	}
	const { width, height } = picture;
	return createImage({ width, height, heightAt }, { name, longest, ownSea: "auto", frameBudget: JOB_BUDGET });
}
