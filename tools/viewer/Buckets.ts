// Things listed by the squares of the ground plan that they touch.

const keyOf = (column: number, row: number): number => 1e6 * column + row;

export const keyAt = (side: number, x: number, z: number): number => keyOf(Math.floor(x / side), Math.floor(z / side));

export function addUnder<T>(lists: Map<number, T[]>, side: number, xs: number[], zs: number[], item: T): void {
	for (let column = Math.floor(Math.min(...xs) / side); column * side <= Math.max(...xs); column++) {
		for (let row = Math.floor(Math.min(...zs) / side); row * side <= Math.max(...zs); row++)
			if (lists.get(keyOf(column, row))?.push(item) === undefined) lists.set(keyOf(column, row), [item]);
	}
}
