//!native
//!optimize 2
import type { Pace } from "../Pace";
import { checkSides, type Picture } from "./Picture";

/** A raw file says neither its size nor its byte order. It is taken to be square, in the order that makes it smoother. */
export function decodeRaw(file: string, pace: Pace): Picture {
	const side = math.sqrt(file.size() / 2);
	if (side % 1 !== 0)
		error(
			`it has ${file.size()} bytes, so it is not a square of 16-bit values. Export it with 16 bits, or as a PNG`,
			0,
		);
	checkSides(side, side);
	const data = buffer.fromstring(file);
	const swapped = (value: number): number => bit32.byteswap(value) >>> 16;
	let [little, big, littleFourth, bigFourth] = [0, 0, 0, 0];
	for (const at of $range(2, file.size() - 2, 2)) {
		const [value, before] = [buffer.readu16(data, at), buffer.readu16(data, at - 2)];
		[little, big] = [little + math.abs(value - before), big + math.abs(swapped(value) - swapped(before))];
		const fourth = at >= 8 ? buffer.readu16(data, at - 8) : value;
		littleFourth += math.abs(value - fourth);
		bigFourth += math.abs(swapped(value) - swapped(fourth));
		if (at % 65_536 === 0) pace();
	}
	// Each fourth value is then of the same channel, and far nearer than the next.
	if (side % 2 === 0 && 4 * math.min(bigFourth, littleFourth) < math.min(big, little))
		error("it has four channels, as RGBA does, and a raw heightmap has one. Export it as grey", 0);
	return {
		width: side,
		height: side,
		white: 65_535,
		pixelAt: (x, y) => {
			const stored = buffer.readu16(data, 2 * (y * side + x));
			const value = big < little ? swapped(stored) : stored;
			return $tuple(value, value, value, true);
		},
	};
}
