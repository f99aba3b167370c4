import { COLOR_PREFIX } from "../classes/Terrain";
import { UNSAVED_SERVICES } from "../core/ChangeHistory";
import { fileProperties, Node, nodeOf } from "../core/Node";
import { encodePhysicsGrid } from "../voxels/PhysicsGrid";
import { decodeSmoothGrid, encodeSmoothGrid } from "../voxels/SmoothGrid";
import type { Engine } from "./Engine";

/** Builds the engine's tree from Lune's. Each of Lune's Instances stays behind, childless, as a node's template. */
export function adopt(engine: Engine, root: FileInstance): Node {
	const nodes = new Map<FileInstance, Node>();
	const visit = (instance: FileInstance): Node => {
		const node = new Node(engine, instance.ClassName, instance);
		node.name = instance.Name;
		node.attributes = instance.GetAttributes();
		node.tags = new Set(instance.GetTags());
		nodes.set(instance, node);
		for (const child of instance.GetChildren()) visit(child).setParent(node);
		return node;
	};
	const tree = visit(root);
	for (const [instance, node] of nodes) {
		for (const property of node.info.references) {
			const target = fileProperties(instance)[property] as FileInstance | undefined;
			if (target) node.values.set(property, nodes.get(target)?.instance);
		}
	}
	for (const [instance] of nodes) if (instance !== root) instance.Parent = undefined;
	return tree;
}

export function loadPlace(engine: Engine, path: string): Node {
	const root = adopt(engine, lune.roblox.deserializePlace(lune.fs.readFile(path)));
	const terrain = root.child("Workspace")?.child("Terrain");
	if (terrain) decodeSmoothGrid(terrain.get("SmoothGrid"), engine.voxels);
	return root;
}

/** Writes the place as it stands, without what Roblox would not save. */
export function savePlace(engine: Engine, path: string, smoothGrid = encodeSmoothGrid(engine.voxels)): void {
	const saved = new Map<Node, FileInstance>();
	const write = (node: Node, parent: FileInstance): void => {
		const isRuntimeService = node.parent === engine.game && !node.template && node.children.size() === 0;
		if (
			node.owner ||
			isRuntimeService ||
			UNSAVED_SERVICES.includes(node.info.name) ||
			node.values.get("Archivable") === false
		)
			return;
		const instance = node.template?.Clone() ?? lune.roblox.Instance.new(node.info.name);
		instance.Name = node.name;
		instance.Parent = parent;
		// Lune, like a script, may not set Roblox's own attributes; the template's copy stays.
		const isOurs = (name: string): boolean => name.sub(1, 3) !== "RBX";
		for (const [name] of instance.GetAttributes()) if (isOurs(name)) instance.SetAttribute(name, undefined);
		node.attributes?.forEach((value, name) => isOurs(name) && instance.SetAttribute(name, value));
		for (const tag of instance.GetTags()) instance.RemoveTag(tag);
		node.tags?.forEach((tag) => instance.AddTag(tag));
		saved.set(node, instance);
		for (const child of node.children) write(child, instance);
	};
	const root = lune.roblox.Instance.new("DataModel");
	for (const service of engine.game.children) write(service, root);

	for (const [node, instance] of saved) {
		const properties = fileProperties(instance);
		for (const [name, value] of node.values) {
			const [material] = name.match(`^${COLOR_PREFIX}(.+)`);
			if (material !== undefined)
				(instance as unknown as Terrain).SetMaterialColor(Enum.Material[material as "Grass"], value as Color3);
			else if (!node.info.references.includes(name)) properties[name] = value;
			// A reference to what is not saved comes back as nil.
			else if (saved.has(nodeOf(value))) properties[name] = saved.get(nodeOf(value));
		}
	}
	const terrain = fileProperties(saved.get(engine.game.at("Workspace.Terrain"))!);
	[terrain.SmoothGrid, terrain.PhysicsGrid] = [smoothGrid, encodePhysicsGrid(engine.voxels)];
	lune.fs.writeFile(path, lune.roblox.serializePlace(root));
}
