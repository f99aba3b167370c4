import { presets, type Style, type World, type WorldMap } from "..";
import { modelOf } from "../api/Arguments";
import { partsOf, probeParts, readColumns, unbrokenTop } from "../testing/Built";
import { grow, LANDFORMS, OFF_GRID, placesOn, PRESETS, sized, STYLES, withMap } from "../testing/Fixtures";
import { reaching } from "../world/volumes/Shafts";

const isVoxels = (style: Style) => style === "smooth" || style === "wedges";

function checkParts(world: World, map: WorldMap) {
	const [ground, water] = [probeParts(partsOf(map, "Ground")), probeParts(partsOf(map, "Water"))];
	for (const [x, z] of placesOn(world, sized(400, 1500))) {
		const [top, spans] = [map.heightAt(x, z)!, ground(x, z)];
		assert(math.abs(unbrokenTop(spans, world.origin.Y + world.recipe.floor) - top) < 0.01, `ground at ${x}, ${z}`);
		assert(
			spans.every((span) => span.top < top + 0.01),
			`something above the ground at ${x}, ${z}`,
		);
		assert(math.abs(unbrokenTop(water(x, z), top) - (map.waterAt(x, z) ?? top)) < 0.01, `water at ${x}, ${z}`);
	}
}

function checkVoxels(world: World, map: WorldMap, style: Style) {
	const columns = readColumns(map.bounds);
	const neighbours = (x: number, z: number) =>
		[
			[x - 1, z],
			[x + 1, z],
			[x, z - 1],
			[x, z + 1],
		].filter(([i, k]) => columns[i]?.[k] !== undefined);
	const isWet = (x: number, z: number) => (columns[x][z].water ?? -math.huge) > columns[x][z].ground;
	const seaLevel = world.origin.Y + world.recipe.seaLevel;
	const reached = new Set<object>();
	const front: number[][] = [];
	const corner = map.bounds.CFrame.Position.sub(map.bounds.Size.div(2)).sub(world.origin);
	// The cave survey judges these.
	const isByVolume = (column: number, line: number) => {
		const [x, z] = [corner.X + 4 * column + 2, corner.Z + 4 * line + 2];
		return style === "smooth" && !reaching(modelOf(world).ground.volumes.at(x, z), x, z).isEmpty();
	};

	columns.forEach((row, x) =>
		row.forEach((column, z) => {
			if (column.hasHole && isByVolume(x, z)) return;
			assert(!column.hasHole, `a hole in column ${x}, ${z}`);
			if (!isWet(x, z)) return;
			if (math.abs(column.water! - seaLevel) < 0.05) {
				reached.add(column);
				front.push([x, z]);
			}
			for (const [i, k] of neighbours(x, z)) {
				assert(
					isWet(i, k) || column.water! <= columns[i][k].ground + 4,
					`water at ${column.water} stands over column ${i}, ${k}`,
				);
			}
		}),
	);
	// A waterfall is a gap in the voxels' water. The survey follows those rivers to the sea by their levels.
	if (world.recipe.raisesBanks) return;
	while (!front.isEmpty()) {
		const [x, z] = front.pop()!;
		for (const [i, k] of neighbours(x, z)) {
			if (reached.has(columns[i][k]) || !columns[i][k].wet.some((layer) => columns[x][z].wet.includes(layer)))
				continue;
			reached.add(columns[i][k]);
			front.push([i, k]);
		}
	}
	columns.forEach((row, x) =>
		row.forEach((column, z) =>
			assert(!isWet(x, z) || reached.has(column), `column ${x}, ${z} is cut off from the sea`),
		),
	);
}

/** How far a base is sunk is judged in Props.spec, and what is on a harbour's water in Villages.spec. */
function checkProps(map: WorldMap) {
	for (const prop of map.folder.WaitForChild("Props").GetChildren() as Model[]) {
		if (prop.Name === "Jetty" || prop.Name === "Boat") continue;
		const { X, Y, Z } = prop.GetPivot().Position;
		assert(Y <= map.heightAt(X, Z)! + 0.01, `${prop.GetAttribute("PropId")} is off the ground`);
		assert(map.waterAt(X, Z) === undefined || prop.Name === "Reeds", `${prop.GetAttribute("PropId")} is in water`);
	}
}

export = () => {
	const recipes = new Map(
		PRESETS.map((name) => [name as string, presets[name]({ size: name === "hills" ? 40 : sized(48, 72) })]),
	);
	for (const name of LANDFORMS) recipes.set(name, presets[name]({ size: sized(56, 150) }));
	recipes.set("mainland", presets.mainland({ size: sized(100, 170), seed: 2 }));
	recipes.set("an island of rivers", presets.island({ size: 140, seed: 5 }));
	recipes.set("a steep island", presets.island({ size: 48, peakHeight: 700 }));
	for (const seed of $range(1, sized(1, 3))) recipes.set(`volcano ${seed}`, presets.volcano({ size: 90, seed }));
	recipes.set("the steepest hills", presets.hills({ size: 40, amplitude: 300, scale: 4, octaves: 1, cellSize: 3 }));
	recipes.set("an island of small cells", presets.island({ size: 160, cellSize: 1.5, tileSize: 4 }));
	recipes.set("an island of large cells", presets.island({ size: 36, cellSize: 13, tileSize: 1 }));

	for (const [name, recipe] of recipes) {
		for (const style of STYLES) {
			it(`${style} draws ${name} solid, holds its water and stands its props, off the grid below zero`, () => {
				const world = grow(recipe, { origin: OFF_GRID });
				withMap(world, { style, seaMargin: 10 }, (map) => {
					(isVoxels(style) ? checkVoxels : checkParts)(world, map, style);
					checkProps(map);
				});
			});
		}
	}
};
