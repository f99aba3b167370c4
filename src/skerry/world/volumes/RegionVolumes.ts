import { keyOf } from "../../core/Rect";
import type { Volume } from "../../grid/Volume";
import { Regions } from "../Regions";
import { Volumes } from "./Volumes";

/** Has each generated volume in some sets of volumes for as long as any region that it touches is loaded. */
export function followRegions(regions: Regions, sets: Volumes[]): void {
	// A region that came from a worker has copies, so volumes are told apart by what they are.
	const shared = new Map<string, { volume: Volume; holders: number }>();
	const namesByRegion = new Map<number, Set<string>>();

	regions.generated.connect(({ region, cells, work }) => {
		if (region.volumes.isEmpty()) return;
		const names = namesByRegion.get(keyOf(cells.x0, cells.z0)) ?? new Set<string>();
		namesByRegion.set(keyOf(cells.x0, cells.z0), names);
		for (const volume of region.volumes) {
			const name = `${volume.order} ${volume.x0} ${volume.z0} ${volume.top}`;
			// Two threads may generate one region at once.
			if (names.has(name)) continue;
			names.add(name);
			const entry = shared.get(name) ?? { volume, holders: 0 };
			shared.set(name, entry);
			entry.holders += 1;
			if (entry.holders === 1) for (const set of sets) set.add(volume);
			work.pace();
		}
	});

	regions.forgotten.connect(({ x0, z0 }) => {
		namesByRegion.get(keyOf(x0, z0))?.forEach((name) => {
			const entry = shared.get(name)!;
			entry.holders -= 1;
			if (entry.holders > 0) return;
			shared.delete(name);
			for (const set of sets) set.remove(entry.volume);
		});
		namesByRegion.delete(keyOf(x0, z0));
	});
}
