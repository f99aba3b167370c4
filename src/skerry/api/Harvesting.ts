import { show } from "../core/Names";
import * as read from "../core/Readers";
import { cellRect } from "../core/Rect";
import { NOBODY } from "../world/edits/EditLog";
import { buildingRules } from "../world/props/BuildingRules";
import type { PropId } from "../world/props/Prop";
import { createPropFinder } from "../world/props/Props";
import { parsePropId, setRemoved } from "../world/props/Removal";
import { scatterRules } from "../world/props/Rules";
import { blendedHeight } from "../world/volumes/Shafts";
import type { WorldModel } from "../world/WorldModel";
import { areaReader, readAuthor } from "./Arguments";
import type { World } from "./World";

const readAuthorOrNobody = read.withDefault(readAuthor, NOBODY);

/** A world's methods that list, remove and restore props. */
export function harvestingMethods(model: WorldModel): Pick<World, "props" | "removeProp" | "restoreProp"> {
	const findProps = createPropFinder(model);
	// A prop that an open stroke hides can still be removed.
	const findGenerated = createPropFinder({ ...model, ground: model.ground.withoutEdits() });
	const names = [...scatterRules(model.recipe), ...buildingRules(model.recipe)].map((rule) => rule.model);
	const readId = (typed: unknown): PropId =>
		(typeIs(typed, "string") ? parsePropId(read.trim(typed), names) : undefined) ??
		error(
			`The id is ${show(typed)}; it must be the id of one of this world's props, such as its Model's PropId.`,
			0,
		);

	function groundAt(x: number, z: number): number {
		const { origin } = model.coordinates;
		const [cellX, cellZ] = model.coordinates.cellAt(x, z);
		return origin.y + blendedHeight(model, model.ground.regionAt(cellX, cellZ)!, x - origin.x, z - origin.z);
	}

	return {
		props(typedArea) {
			const area = areaReader(model)(typedArea, "area");
			const distanceOf = ({ X, Z }: Vector3): number => (X - area.x) ** 2 + (Z - area.z) ** 2;
			return findProps(model.coordinates.cellsOf(area))
				.filter(({ x, z }) => math.max(math.abs(x - area.x), math.abs(z - area.z)) <= area.radius)
				.map(({ id, rule, x, y, z, level }) => ({
					id,
					model: rule.model,
					position: new Vector3(x, y ?? level ?? groundAt(x, z), z),
				}))
				.map((prop) => ({ prop, distance: distanceOf(prop.position) }))
				.sort((a, b) => a.distance < b.distance)
				.map(({ prop }) => prop);
		},
		removeProp(typed, typedAuthor) {
			const prop = readId(typed);
			const author = readAuthorOrNobody(typedAuthor, "The author");
			// Where the ground is not loaded, the id is taken on trust.
			const isLoaded = model.ground.regionAt(prop.x, prop.z) !== undefined;
			const isThere =
				!isLoaded ||
				[findGenerated, findProps].some((find) =>
					find(cellRect(prop.x, prop.z)).some(({ id }) => id === prop.id),
				);
			return isThere && setRemoved(model, prop, true, author);
		},
		restoreProp(typed, typedAuthor) {
			const prop = readId(typed);
			const author = readAuthorOrNobody(typedAuthor, "The author");
			model.propRestored.fire(prop);
			return setRemoved(model, prop, false, author);
		},
	};
}
