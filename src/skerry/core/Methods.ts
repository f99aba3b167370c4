export function refuseDot(name: unknown): never {
	error(`Expected ':' not '.' calling ${name}.`, 0);
}

export function refuseColon(name: string): never {
	error(`Expected '.' not ':' calling ${name}.`, 0);
}

export function refuseThird(name: unknown): never {
	error(`${name} takes x and z, but was given three numbers. Leave out y.`, 0);
}

/**
 * Makes an object's methods say so when Luau calls them with a dot, as Roblox's own do. Those in `endInXZ` also say so when
 * they are given x, y and z.
 */
export function withColonCheck<T extends object>(object: T, endInXZ: (keyof T)[] = []): T {
	const members = object as unknown as Map<unknown, unknown>;
	for (const [name, method] of members) {
		if (!typeIs(method, "function")) continue;
		const [parameters, isVariadic] = debug.info(method, "a");
		if ((endInXZ as defined[]).includes(name as defined)) {
			members.set(name, (receiver: unknown, a: unknown, b: unknown, c: unknown, d: unknown): unknown => {
				if (receiver !== object) refuseDot(name);
				return typeIs(parameters === 3 ? c : d, "number") ? refuseThird(name) : method(object, a, b, c);
			});
			continue;
		}
		// Passing any number of arguments costs a table for each call, and stages call their layers for each cell.
		members.set(
			name,
			parameters <= 4 && !isVariadic
				? (receiver: unknown, a: unknown, b: unknown, c: unknown): unknown =>
						receiver === object ? method(object, a, b, c) : refuseDot(name)
				: (receiver: unknown, ...args: unknown[]): unknown =>
						receiver === object ? method(object, ...args) : refuseDot(name),
		);
	}
	return object;
}
