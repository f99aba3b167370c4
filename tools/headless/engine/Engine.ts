import { send } from "../Channel";
import { CLASS_MODELS } from "../classes";
import { ChangeHistory } from "../core/ChangeHistory";
import type { EngineOptions, Host } from "../core/Host";
import { createMembers, type Members } from "../core/Members";
import { Node } from "../core/Node";
import { Realm, startScripts } from "../core/Realm";
import { findClass } from "../core/Reflection";
import { Scheduler } from "../core/Scheduler";
import { WorkClock } from "../core/WorkClock";
import { VoxelGrid } from "../voxels/VoxelGrid";
import { createGlobals } from "./Globals";
import { adopt, loadPlace } from "./PlaceFile";

const CLOSE_SECONDS = 30;

/** One frame of the server's script time, in milliseconds. `standIn` is the share of `total` spent in this engine. */
export interface Slice {
	readonly total: number;
	readonly standIn: number;
}

/** One server running one place file, or Studio editing it. */
export class Engine implements Host {
	readonly errors: string[] = [];
	readonly output: { level: "print" | "warn"; text: string }[] = [];
	readonly slices: Slice[] = [];
	readonly closeHandlers: Callback[] = [];
	readonly clients = new Map<Node, Realm>();
	readonly scheduler: Scheduler;
	readonly members: Members;
	readonly history?: ChangeHistory;
	readonly voxels = new VoxelGrid(() => this.scheduler.frame);
	readonly game: Node;
	readonly server: Realm;

	hasTags = false;

	private readonly startTime: number;
	private lastSignOfLife = 0;
	private passedOn = 0;

	constructor(
		placeFile: string,
		readonly options: EngineOptions = {},
	) {
		this.scheduler = new Scheduler(new WorkClock(options.isClockCounted === true), (message, trace) =>
			this.errors.push(trace === "" ? message : `${message}\n${trace}`),
		);
		this.members = createMembers(CLASS_MODELS, this.scheduler, options.isEditing === true);
		this.startTime = options.cloud?.unixTime ?? os.time();
		this.game = loadPlace(this, placeFile);
		const world = this.service("Workspace");
		if (!world.child("Terrain")) new Node(this, "Terrain").setParent(world);
		this.server = new Realm(this);
		if (options.isEditing) this.history = new ChangeHistory(this.voxels, this.scheduler);
	}

	service(className: string): Node {
		const existing = this.game.children.find((child) => child.info.name === className);
		if (existing) return existing;
		if (!findClass(className)?.tags.includes("Service")) error(`'${className}' is not a valid Service name`, 0);
		const created = new Node(this, className);
		created.setParent(this.game);
		return created;
	}

	createGlobals(realm: Realm): Map<string, unknown> {
		return createGlobals(realm);
	}

	unixTime(): number {
		return this.startTime + this.scheduler.clock();
	}

	log(level: "print" | "warn", text: string): void {
		this.output.push({ level, text });
	}

	/** Presses Run: the server's Scripts start in the next frame. */
	run(): void {
		for (const container of ["Workspace", "ServerScriptService"]) startScripts(this.service(container));
	}

	/** In edit mode, starts the Scripts of a plugin's model file, and returns its Plugin. */
	installPlugin(path: string): Node {
		const plugin = new Node(this, "Plugin");
		for (const root of lune.roblox.deserializeModel(lune.fs.readFile(path))) adopt(this, root).setParent(plugin);
		for (const node of plugin.descendants()) if (node.info.name === "Script") this.server.start(node);
		return plugin;
	}

	/** Runs one frame, and throws if a script did. */
	step(): void {
		const { frame } = this.scheduler;
		this.stepUntil(() => this.scheduler.frame > frame);
	}

	private runFrame(): void {
		const { scheduler } = this;
		const runService = this.service("RunService");
		const [serverBefore, standInBefore] = [scheduler.serverSeconds, scheduler.standInSeconds];
		const elapsed = scheduler.advance();
		scheduler.runDeferred();
		for (const event of this.options.isEditing ? ["Heartbeat"] : ["PostSimulation", "Heartbeat"]) {
			if (event === "Heartbeat") scheduler.wakeSleepers();
			runService.fire(event, [elapsed]);
			scheduler.runDeferred();
		}
		this.slices.push({
			total: (scheduler.serverSeconds - serverBefore) * 1000,
			standIn: (scheduler.standInSeconds - standInBefore) * 1000,
		});
		// Not from `log`: Lune's writing yields, and a script's print must not.
		for (const index of $range(this.passedOn, this.output.size() - 1))
			this.options.onOutput?.(this.output[index].text);
		this.passedOn = this.output.size();
		if (this.errors.size() > 0) error(this.errors.shift(), 0);
	}

	stepUntil(isDone: () => boolean, limitSeconds = 600): void {
		const deadline = this.scheduler.clock() + limitSeconds;
		this.lastSignOfLife = -math.huge;
		try {
			while (!isDone()) {
				if (this.scheduler.clock() > deadline) error(`still waiting after ${limitSeconds} s of game time`);
				if (os.clock() > this.lastSignOfLife + 0.5) {
					this.lastSignOfLife = os.clock();
					send({ kind: "running" });
				}
				this.runFrame();
			}
		} finally {
			send({ kind: "idle" });
		}
	}

	stepFor(seconds: number): void {
		const finish = this.scheduler.clock() + seconds;
		this.stepUntil(() => this.scheduler.clock() >= finish, math.huge);
	}

	/** Runs a function as a script would, stepping frames for as long as it yields. */
	call<T>(body: () => T, realm = this.server): T {
		let result: { value: T } | undefined;
		this.scheduler.defer(
			coroutine.create(() => (result = { value: body() })),
			realm,
			[],
		);
		this.stepUntil(() => result !== undefined, 3600);
		return result!.value;
	}

	/** As `call`, but what the function throws comes out as it is, and is no error of a script. */
	attempt<T>(body: () => T): T {
		const [ok, result] = this.call(() => [...pcall(body)] as [boolean, unknown]);
		return ok ? (result as T) : error(result, 0);
	}

	/** Requires a ModuleScript, by a path such as "ReplicatedStorage.Skerry", as the server. */
	import<T>(path: string): T {
		return this.call(() => this.server.requireModule(this.game.at(path)) as T);
	}

	/** Starts the BindToClose handlers together. The result tells whether they are done, or out of time. */
	beginShutDown(): () => boolean {
		const threads = this.closeHandlers.map((handler) => coroutine.create(handler));
		for (const thread of threads) this.scheduler.defer(thread, this.server, []);
		const deadline = this.scheduler.clock() + CLOSE_SECONDS;
		return () =>
			threads.every((thread) => coroutine.status(thread) === "dead") || this.scheduler.clock() > deadline;
	}

	shutDown(): void {
		this.stepUntil(this.beginShutDown());
		this.server.isStopped = true;
		const { cloud } = this.options;
		if (!cloud) return;
		cloud.unixTime = this.unixTime();
		cloud.users -= this.clients.size();
	}
}
