import { cellRect, grow } from "../../core/Rect";
import { PLOT } from "../../stages/shared/LandUse";
import { indexIn } from "../../world/Ground";
import { createPropFinder } from "../../world/props/Props";
import type { WorldModel } from "../../world/WorldModel";
import { reachOf } from "./Footprint";
import type { PropModels } from "./PropModels";

/** The least studs from a spawn to any prop's foot. */
const CLEARING = 8;
/** The least studs from a spawn to a prop's body. */
const MARGIN = 3;
/** Studs above the ground up to which that body counts. */
const HEADROOM = 10;

/** Returns a function that says whether a player could stand at a place without being on a pad or in a prop, shown or not. */
export function createClearanceTest(
	land: WorldModel,
	models: PropModels | undefined,
): (x: number, z: number) => boolean {
	const findProps = createPropFinder(land);
	const cells = math.ceil(math.max((models?.widest ?? 0) + MARGIN, CLEARING) / land.recipe.cellSize);
	return (x, z) => {
		const [cellX, cellZ] = land.coordinates.cellAt(x, z);
		const region = land.ground.regionAt(cellX, cellZ);
		const isPad =
			region?.landUse !== undefined && buffer.readu8(region.landUse, indexIn(region, cellX, cellZ)) === PLOT;
		if (isPad || land.ground.isCleared(cellX, cellZ)) return false;
		return findProps(grow(cellRect(cellX, cellZ), cells), "canopy").every((prop) => {
			if (prop.y !== undefined || prop.rule.structure) return true;
			// On a slope a wide model is sunk, and ground uphill of it is higher.
			const headroom =
				HEADROOM + prop.scale * ((prop.rule.sink ?? 0) + (models?.of(prop).halfBase.Magnitude ?? 0));
			const body = models ? reachOf(models.of(prop), prop.scale, headroom) : 0;
			return (prop.x - x) ** 2 + (prop.z - z) ** 2 >= math.max(CLEARING, body + MARGIN) ** 2;
		});
	};
}
