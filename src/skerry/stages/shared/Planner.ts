import type { CellFeature, FeatureKind } from "../../atlas/Items";
import type { Pace } from "../../core/Pace";
import type { Rect } from "../../core/Rect";
import type { CurvePoint } from "../../grid/Curves";
import type { Canvas } from "./Canvas";

/** What knows a whole world without generating it. Its answers never depend on what it was asked before. */
export interface Planner {
	/** Draws the ground, and all that is on it, into a canvas's region. */
	draw(canvas: Canvas): void;
	/** The features in some cells, and perhaps a few beside them. */
	featuresIn(cells: Rect, kind: FeatureKind | undefined, pace: Pace): CellFeature[];
	/** The feature of each road guide, however far away its middle is. */
	highways(pace: Pace): CellFeature[];
	/**
	 * A rough drawing at any scale, with rivers but no banks or caves. Its cell 0, 0 lies at `corner`, in studs from the world's
	 * origin, and its recipe's cells are `step` studs wide.
	 */
	sketch(corner: CurvePoint, step: number, width: number, pace: Pace): Canvas;
}
