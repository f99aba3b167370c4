import { pack, type Packed } from "../base/Packed";
import type { Host } from "./Host";
import { nodeOf, type Node } from "./Node";

const bytecode = new Map<string, string>();

/** One Luau world, the server's, an Actor's or a client's, with its own modules and `_G`. */
export class Realm {
	isStopped = false;

	readonly modules = new Map<Node, { results?: Packed; isLoading: boolean }>();
	private readonly header: string;
	private readonly globals: defined[] = [];

	constructor(
		readonly engine: Host,
		/** Undefined on the server. */
		readonly player?: Node,
		readonly actor?: Node,
	) {
		// Globals go in as locals: a custom environment would turn off Luau's fast paths.
		const names = ["script", "require", "plugin"];
		const sorted = [...engine.createGlobals(this)].sort(([a], [b]) => a < b);
		for (const [name, value] of sorted) {
			names.push(name);
			this.globals.push(value as defined);
		}
		this.header = `local ${names.join(", ")} = ...;`;
	}

	/** Returns the script's main thread, unless it is disabled. */
	start(node: Node): thread | undefined {
		if (node.get<boolean>("Disabled")) return undefined;
		const thread = this.engine.scheduler.createThread(() => this.execute(node), node);
		this.engine.scheduler.defer(thread, this, []);
		return thread;
	}

	requireModule(module: Node): unknown {
		this.engine.scheduler.expectSerial("require");
		if (!module.isA("ModuleScript")) error("Attempted to call require with invalid argument(s).", 0);
		let entry = this.modules.get(module);
		if (!entry) {
			this.modules.set(module, (entry = { isLoading: true }));
			const { owners } = this.engine.scheduler;
			const owner = owners.get(coroutine.running());
			owners.delete(coroutine.running());
			const [ok, results] = pcall(() => this.execute(module));
			if (owner) owners.set(coroutine.running(), owner);
			entry.isLoading = false;
			if (!ok) error(results, 0);
			entry.results = results;
		}
		while (entry.isLoading) this.engine.scheduler.wait();
		if (!entry.results) error("Requested module experienced an error while loading", 0);
		if (entry.results.n !== 1) error("Module code did not return exactly one value", 0);
		return entry.results[0];
	}

	private execute(node: Node): Packed {
		const started = os.clock();
		const source = node.get<string>("Source");
		// Studio optimises less than a live game does, which also makes Vide strict.
		const isOptimised = this.engine.options.isStudio === false || source.match("%-%-!optimize 2")[0] !== undefined;
		const optimizationLevel = isOptimised ? 2 : 1;
		const key = `${optimizationLevel}${this.header}${source}`;
		if (!bytecode.has(key)) {
			const [ok, compiled] = pcall(lune.luau.compile, this.header + source, { optimizationLevel });
			bytecode.set(key, ok ? compiled : error(`${node.fullName()}: ${tostring(compiled).match("[^\n]*")[0]}`, 0));
		}
		const chunk = lune.luau.load(bytecode.get(key)!, {
			debugName: `=${node.fullName()}`,
			codegenEnabled:
				!this.player && this.engine.options.isNative !== false && source.match("^%-%-!native")[0] !== undefined,
			// TestEZ calls setfenv on specs, which would slow every function that shared their environment.
			environment: node.name.sub(-5) === ".spec" ? {} : undefined,
		});
		// Lune's time to compile a script says nothing about how that script paces itself.
		if (!this.player) this.engine.scheduler.serverSeconds -= os.clock() - started;
		const requireFromHere = (target: unknown): unknown =>
			this.requireModule(typeIs(target, "string") ? resolvePath(node, target) : nodeOf(target));
		// A plugin's ModuleScripts do not get this global.
		const plugin = node.isA("Script") ? pluginOver(node)?.instance : undefined;
		return pack(chunk(node.instance, requireFromHere, plugin, ...this.globals) as defined);
	}
}

export function actorOver(node: Node | undefined): Node | undefined {
	return node && (node.isA("Actor") ? node : actorOver(node.parent));
}

/** Starts the server Scripts in a tree, each in the realm of the Actor that it is in, if any. */
export function startScripts(root: Node): void {
	const { engine } = root;
	for (const node of [root, ...root.descendants()]) {
		if (node.info.name !== "Script") continue;
		const actor = actorOver(node);
		const realm = actor ? ((actor.state ??= new Realm(engine, undefined, actor)) as Realm) : engine.server;
		realm.start(node);
	}
}

function pluginOver({ parent }: Node): Node | undefined {
	return parent && (parent.isA("Plugin") ? parent : pluginOver(parent));
}

function resolvePath(from: Node, path: string): Node {
	const names = path.split("/");
	const starts: Record<string, Node | undefined> = { "@self": from, ".": from.parent, "..": from.parent?.parent };
	let node = starts[names.shift()!];
	for (const name of names) {
		node = name === ".." ? node?.parent : node?.child(name);
	}
	return node ?? error(`could not resolve the path ${path} from ${from.fullName()}`, 0);
}
