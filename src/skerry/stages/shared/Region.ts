import type { Building, CellFeature } from "../../atlas/Items";
import { allocate, fillFloats } from "../../core/Buffers";
import type { Pace } from "../../core/Pace";
import { grow, rectOf, type Rect, type Square } from "../../core/Rect";
import type { Field } from "../../grid/Field";
import type { Volume } from "../../grid/Volume";
import { LAYER_LIST, type StoredLayer } from "./LayerList";

/** A square of generated cells. Each stored layer is one flat buffer, row by row along x. */
export interface Region extends Square, Readonly<Record<StoredLayer, buffer>> {
	/** How many cells on each side of the square belong to its neighbours: none in a world of one region, and otherwise 1 or more. */
	readonly rim: number;
	/** Bytes: the number of the prop rule that has a prop in the cell, counting from 1; or 0. */
	readonly prop: buffer;
	/** With stable scatter, by the index of each rule that has a count: the rank under which its props stand. */
	readonly quotas: Map<number, number>;
	/** Floats: the layers that users' stages add. */
	readonly added: Map<string, buffer>;
	/** A byte for each cell, as LandUse.ts names them. A region without sites, roads or caves has none. */
	landUse?: buffer;
	/** A byte for each cell, as LandUse.ts has it: how far its middle is inside the edge of a road that has a style. */
	paving?: buffer;
	/** On a mainland, a byte for each cell: an index into the recipe's landscapes. */
	landscape?: buffer;
	readonly features: CellFeature[];
	readonly buildings: Building[];
	/** Those of the caves and arches that touch it. */
	readonly volumes: Volume[];
	/** The volumes that have a floor for props, as CaveFloors.ts lists them. */
	readonly caveFloors: Map<number, Volume[]>;
	/** What went wrong without stopping the generation. */
	readonly warnings: string[];
}

export function createRegion({ x0, z0, width }: Square, rim: number, pace: Pace): Region {
	const layers = {} as Record<StoredLayer, buffer>;
	for (const [name, { storage, initial = 0 }] of LAYER_LIST) {
		if (storage === undefined) continue;
		const data = allocate((storage === "float" ? 4 : 1) * width * width, pace);
		if (initial !== 0 && storage === "float") fillFloats(data, initial);
		else if (initial !== 0) buffer.fill(data, 0, initial);
		layers[name as StoredLayer] = data;
	}
	return {
		...layers,
		x0,
		z0,
		width,
		rim,
		prop: allocate(width * width, pace),
		quotas: new Map(),
		added: new Map(),
		features: [],
		buildings: [],
		volumes: [],
		caveFloors: new Map(),
		warnings: [],
	};
}

/** Its cells without its rim. */
export function ownCells(region: Region): Rect {
	return grow(rectOf(region), -region.rim);
}

export function heightField({ height, width }: Region): Field {
	return { data: height, width };
}
