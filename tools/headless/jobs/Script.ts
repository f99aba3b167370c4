import { joinPlayer } from "../classes/Players";
import { Cloud } from "../core/Cloud";
import { Node } from "../core/Node";
import { Engine } from "../engine/Engine";
import { applySettings } from "../preview/Place";
import { partsIn } from "../preview/Scene";

interface Input {
	place: string;
	/** The one Script of ServerScriptService to leave enabled; by default, all. */
	only?: string;
	add?: { className: string; parent: string; name: string; source: string };
	settings?: [string, string][];
	/** True for a server that no player joins, as one that runs a task of Open Cloud. */
	isEmpty?: boolean;
	/** Of game time. */
	seconds: number;
	/** How many servers to run, one after the other, on the same data stores. */
	servers?: number;
}

/** Runs any place as a published game with one player, and tells what the last server printed and built. */
export function run({ place, only, add, settings, isEmpty, seconds, servers = 1 }: Input): object {
	const cloud = new Cloud();
	const output: string[] = [];
	let built = {};
	for (const _ of $range(1, servers)) {
		const engine = new Engine(place, { cloud, onOutput: (text) => output.push(text) });
		for (const node of engine.service("ServerScriptService").descendants()) {
			if (only !== undefined && node.isA("Script") && node.name !== only) node.set("Disabled", true);
		}
		if (add) {
			const node = new Node(engine, add.className);
			node.name = add.name;
			node.set("Source", add.source);
			node.setParent(engine.game.at(add.parent));
		}
		if (settings) applySettings(engine, settings);
		engine.run();
		engine.step();
		if (!isEmpty) joinPlayer(engine, "Visitor");
		engine.stepFor(seconds);
		const props = engine.service("Workspace").child("Map")?.child("Props")?.children ?? [];
		built = {
			parts: partsIn(engine.service("Workspace")).size(),
			props: props.size(),
			voxelChunks: engine.voxels.chunks.size(),
		};
		engine.shutDown();
	}
	return { ...built, output: output.join("\n") };
}
