import { pack, spread } from "../base/Packed";
import type { ClassModel } from "./ClassModel";
import { nodeOf, type Node } from "./Node";
import type { ClassInfo } from "./Reflection";
import type { Scheduler } from "./Scheduler";
import { converterFor } from "./Values";

/** The modelled methods that Roblox's reference gives the thread safety "Safe". */
// prettier-ignore
const SAFE_IN_PARALLEL = new Set([
	"Base64Decode", "Base64Encode", "BindToMessage", "BindToMessageParallel", "CompressBuffer", "DecompressBuffer",
	"FindFirstAncestor", "FindFirstAncestorOfClass", "FindFirstAncestorWhichIsA", "FindFirstChild", "FindFirstChildOfClass",
	"FindFirstChildWhichIsA", "Fire", "GetActor", "GetAttribute", "GetAttributes", "GetChildren", "GetDecompressedBufferSize",
	"GetDescendants", "GetFullName", "GetMaterialColor", "GetTags", "HasTag", "IsA", "IsAncestorOf", "IsClient",
	"IsDescendantOf", "IsServer", "IsStudio", "JSONDecode", "JSONEncode", "Raycast", "ReadVoxelChannels", "ReadVoxels",
	"SendMessage",
]);

interface Member {
	readonly read: (node: Node) => unknown;
	readonly write?: (node: Node, value: unknown) => void;
}

export interface Members {
	readonly index: (instance: object, key: string) => unknown;
	readonly assign: (instance: object, key: string, value: unknown) => void;
	/** Method calls and property writes so far. */
	calls: number;
}

/** The two metamethods of every Instance. A member must be real, open to game scripts or to plugins, and modelled. */
export function createMembers(
	models: Record<string, ClassModel | undefined>,
	scheduler: Scheduler,
	isForPlugins: boolean,
): Members {
	const accessOf = (info: ClassInfo): ClassInfo["access"] => (isForPlugins ? info.pluginAccess : info.access);
	const resolved = new Map<ClassInfo, Map<string, Member | false>>();

	function bind(name: string, className: string, method: Callback, isTimed: boolean): Callback {
		return (instance: unknown, ...args: unknown[]) => {
			const [isInstance, node] = pcall(nodeOf, instance);
			if (!isInstance || !node.isA(className)) error(`Expected ':' not '.' calling member function ${name}`, 2);
			if (scheduler.isParallel && !SAFE_IN_PARALLEL.has(name)) scheduler.expectSerial(`${className}.${name}`);
			members.calls += 1;
			const started = os.clock();
			const before = scheduler.standInSeconds;
			const results = pack(method(node, ...args) as defined);
			if (isTimed) scheduler.standInSeconds = before + os.clock() - started;
			return spread(results);
		};
	}

	function property(info: ClassInfo, name: string, model: ClassModel): Member {
		const entry = info.properties.get(name);
		const read = model.get?.[name] ?? ((node: Node) => node.get(name));
		const store = model.stores?.includes(name) ? (node: Node, value: unknown) => node.set(name, value) : undefined;
		const setter = (model.set?.[name] as typeof store) ?? store;
		const isWritable = accessOf(info).get(name) === "write" && entry?.Tags.includes("ReadOnly") === false;
		if (!setter || !isWritable) return { read };
		const convert = converterFor(name, entry.Datatype);
		return { read, write: (node, value) => setter(node, convert(value)) };
	}

	function resolve(info: ClassInfo, name: string): Member | false {
		if (!accessOf(info).has(name)) return false;
		for (const className of info.ancestry) {
			const model = models[className];
			if (!model) continue;
			const method = model.methods?.[name] ?? model.yieldingMethods?.[name];
			if (method) {
				const bound = bind(name, className, method, model.methods?.[name] !== undefined);
				return { read: () => bound };
			}
			if (model.events?.includes(name)) return { read: (node) => node.signal(name).exposed };
			if (model.stores?.includes(name) || model.get?.[name] || model.set?.[name])
				return property(info, name, model);
		}
		return { read: () => error(`${info.name}.${name} is real, but the headless engine does not model it`, 0) };
	}

	function memberOf(info: ClassInfo, name: string): Member | false {
		let known = resolved.get(info);
		if (!known) resolved.set(info, (known = new Map()));
		let member = known.get(name);
		if (member === undefined) known.set(name, (member = resolve(info, name)));
		return member;
	}

	const invalid = (node: Node, name: string): string =>
		`${name} is not a valid member of ${node.info.name} "${node.fullName()}"`;

	const members: Members = {
		calls: 0,
		index: (instance, name) => {
			const node = nodeOf(instance);
			const member = memberOf(node.info, name);
			if (member) return member.read(node);
			return (node.child(name) ?? error(invalid(node, name), 2)).instance;
		},
		assign: (instance, name, value) => {
			const started = os.clock();
			const node = nodeOf(instance);
			const member = memberOf(node.info, name);
			if (!member) error(invalid(node, name), 2);
			if (!member.write) error(`Unable to assign ${node.info.name}.${name}: it is read-only or not modelled`, 2);
			if (scheduler.isParallel) error(`${node.info.name}.${name} is not safe to write in parallel`, 2);
			// A client simulates its own character, so where it puts that reaches the server.
			const isOwnMotion =
				(name === "CFrame" || name === "AssemblyLinearVelocity") &&
				node.parent !== undefined &&
				node.parent.instance === scheduler.realm?.player?.get("Character");
			if (scheduler.realm?.player && node.owner !== scheduler.realm && !isOwnMotion) {
				error(`A client's change to ${node.fullName()} would stay on that client, which is not modelled`, 2);
			}
			member.write(node, value);
			members.calls += 1;
			scheduler.standInSeconds += os.clock() - started;
		},
	};
	return members;
}
