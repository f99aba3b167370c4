import type { GroundPoint } from "../../atlas/Items";
import type { RawContext } from "../shared/RawContext";
import type { ChannelPoint } from "./Channels";

/** A branch with fewer points is a lake's outflow or a stub, and is left out. */
const FEWEST_POINTS = 4;

/**
 * Adds a feature for each river, from its source to its mouth. Where two meet, the larger carries on and the smaller
 * ends, so a tributary is a river of its own.
 */
export function addRiverFeatures({ region, pace }: RawContext, points: ChannelPoint[]): void {
	const place = ({ x, level, z }: ChannelPoint): GroundPoint => ({ x: region.x0 + x, y: level, z: region.z0 + z });
	for (const last of points) {
		if (last.below?.above === last) continue;
		const upstream = last.below ? [last.below] : [];
		for (let point: ChannelPoint | undefined = last; point; point = point.above) upstream.push(point);
		if (upstream.size() < FEWEST_POINTS) continue;
		const path = upstream.map((_, index) => place(upstream[upstream.size() - 1 - index]));
		region.features.push({ kind: "river", ...path[path.size() - 1], path });
		pace();
	}
}
