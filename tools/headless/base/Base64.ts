// Lune has no base64.
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const digits = buffer.fromstring(ALPHABET);
const digitValues = buffer.create(256);
for (const value of $range(0, 63)) buffer.writeu8(digitValues, buffer.readu8(digits, value), value);

export function toBase64(input: buffer): buffer {
	const length = buffer.len(input);
	const output = buffer.fromstring("=".rep(math.ceil(length / 3) * 4));
	for (const start of $range(0, length - 1, 3)) {
		const count = math.min(3, length - start);
		let bits = 0;
		for (const byte of $range(0, count - 1)) bits += buffer.readu8(input, start + byte) << (16 - 8 * byte);
		for (const digit of $range(0, count)) {
			buffer.writeu8(output, (start / 3) * 4 + digit, buffer.readu8(digits, (bits >>> (18 - 6 * digit)) & 63));
		}
	}
	return output;
}

export function fromBase64(input: buffer): buffer {
	const [body] = buffer.tostring(input).match("^([%w+/]*)=?=?$") as LuaTuple<[string?]>;
	if (body === undefined || buffer.len(input) % 4 !== 0) error("Input is not valid Base64", 0);
	const output = buffer.create(math.floor((body.size() * 3) / 4));
	let [bits, held, written] = [0, 0, 0];
	for (const at of $range(0, body.size() - 1)) {
		bits = (bits << 6) | buffer.readu8(digitValues, buffer.readu8(input, at));
		held += 6;
		if (held < 8) continue;
		held -= 8;
		buffer.writeu8(output, written++, (bits >>> held) & 255);
	}
	return output;
}
