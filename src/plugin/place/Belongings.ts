// What the builder has in the way of a new map.
import type { Job } from "../Jobs";
import type { Box } from "./Voxels";

const SPARED = "SkerryKeeps";

/** Gives a new map's folder the name, attributes, tags and remaining contents of the last one's, at the same paths. */
export function replaceFolder(old: Instance, fresh: Instance): void {
	const twins = new Map(
		fresh.GetChildren().mapFiltered((child) => (child.IsA("Folder") ? [child.Name, child] : undefined)),
	);
	for (const child of old.GetChildren()) {
		const twin = child.IsA("Folder") ? twins.get(child.Name) : undefined;
		if (twin) replaceFolder(child, twin);
		else child.Parent = fresh;
	}
	fresh.Name = old.Name;
	for (const [name, value] of old.GetAttributes()) fresh.SetAttribute(name, value);
	for (const tag of old.GetTags()) fresh.AddTag(tag);
	old.Parent = undefined;
}

/** What the builder has dropped into the folder meanwhile goes beside it. */
export function discardHalfBuilt(folder: Instance): void {
	for (const child of folder.GetChildren())
		if (!child.IsA("Folder") && !child.IsA("ObjectValue")) child.Parent = folder.Parent;
	folder.Parent = undefined;
}

/** If a template's Baseplate lies in a map's box, asks what is to become of it. Returns a function that does that. Yields. */
export function askAboutBaseplate(job: Job, { min, max }: Box): () => void {
	const plate = game.GetService("Workspace").FindFirstChild("Baseplate");
	if (!plate?.IsA("BasePart") || plate.GetAttribute(SPARED) !== undefined) return () => {};
	const [low, high] = [-0.5, 0.5].map((share) => plate.Position.add(plate.Size.mul(share)));
	const overlap = high.Min(max).sub(low.Max(min));
	if (math.min(overlap.X, overlap.Y, overlap.Z) <= 0) return () => {};
	const isToGo = job.ask("The Baseplate would cut through the map and its sea. Take it away?", "Take it", "Keep it");
	return () => (isToGo ? (plate.Parent = undefined) : plate.SetAttribute(SPARED, true));
}
