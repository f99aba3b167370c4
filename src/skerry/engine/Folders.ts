import { discard } from "./Services";

/** The Instances that a map's parts go under. */
export interface Folders {
	readonly root: Folder;
	readonly ground: Folder;
	readonly water: Folder;
	readonly seabed: Folder;
	readonly props: Folder;
	readonly bridges: Folder;
	readonly waterfalls: Folder;
}

export function createFolder(name: string, parent?: Instance): Folder {
	const folder = new Instance("Folder");
	folder.Name = name;
	folder.Parent = parent;
	return folder;
}

/** The folders of a new map, or of one that is adopted. */
export function findFolders(root = createFolder("Map")): Folders {
	const child = (name: string): Folder =>
		(root.FindFirstChild(name) as Folder | undefined) ?? createFolder(name, root);
	return {
		root,
		ground: child("Ground"),
		water: child("Water"),
		seabed: child("Seabed"),
		props: child("Props"),
		bridges: child("Bridges"),
		waterfalls: child("Waterfalls"),
	};
}

/** Takes away the folders of an erased map, but for those that hold something that the map did not make. */
export function discardEmptyFolders(root: Folder): void {
	const isEmptyFolder = (each?: Instance): boolean => each?.IsA("Folder") === true && each.GetChildren().isEmpty();
	for (const name of ["Ground", "Water", "Seabed", "Props", "Bridges", "Waterfalls"])
		if (isEmptyFolder(root.FindFirstChild(name))) discard(root.FindFirstChild(name));
	if (isEmptyFolder(root)) discard(root);
}
