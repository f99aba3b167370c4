/** Whether two values hold the same data, all the way down. */
export function isSame(a: unknown, b: unknown): boolean {
	if (a === b) return true;
	if (typeIs(a, "buffer") && typeIs(b, "buffer")) return buffer.tostring(a) === buffer.tostring(b);
	if (!typeIs(a, "table") || !typeIs(b, "table")) return false;
	const left = a as Map<unknown, unknown>;
	const right = b as Map<unknown, unknown>;
	for (const [key, item] of left) if (!isSame(item, right.get(key))) return false;
	return left.size() === right.size();
}
