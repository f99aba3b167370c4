import { create } from "../../viewer/Dom.js";
import { addPanel } from "../../viewer/Panel.js";
import { openViewer } from "../../viewer/Viewer.js";
import "../../viewer/viewer.css";
import type { GrownWorld, Opening } from "../Protocol.js";
import "./designer.css";
import { Form } from "./Form.js";
import { createPalette, Handles } from "./Handles.js";
import { openHistory } from "./Histories.js";
import { placeMessage } from "./Messages.js";
import { cellsOf, drawMap } from "./Pictures.js";
import { belongTo, request, requestWorld } from "./Requests.js";
import { sceneryOf } from "./Scenery.js";
import { Store } from "./Store.js";
import { createToolBar } from "./ToolBar.js";

const MAP_PIXELS = 900;
/** Milliseconds between tries at a server that has stopped, or a file that cannot be read. */
const RETRY_MS = 1500;
const element = (id: string): HTMLElement => document.getElementById(id)!;

function start(store: Store): void {
	const viewer = openViewer(element("view"));
	if (viewer) addPanel(viewer, false);
	const [handles, form] = [new Handles(store), new Form(store)];
	const map = create("canvas", { width: MAP_PIXELS, height: MAP_PIXELS });
	const [bar, label] = [create("progress"), create("span")];
	const progress = create("div", { id: "progress" }, bar, label);
	element("view").append(progress);
	element("bar").append(...createToolBar(store, handles));
	element("side").append(
		create("div", { id: "map" }, map, handles.element),
		createPalette(store, handles),
		form.element,
	);

	function showMessages(texts: string[], isError: boolean): void {
		const messages = texts.map((text) => placeMessage(text, isError, store.preset.options, store.guides));
		form.showMessages(messages);
		handles.troubled = new Set(messages.flatMap(({ guide }) => guide ?? []));
		handles.draw();
	}
	function show(world: GrownWorld): void {
		const cells = cellsOf(world);
		// A draft's cells are too coarse to judge the guides by.
		showMessages(world.isDraft ? [] : world.warnings, false);
		drawMap(map, world, cells);
		viewer?.show(sceneryOf(world, cells, viewer.materials));
	}

	let growing = new AbortController();
	function regrow(isRetry = false): void {
		growing.abort();
		const { signal } = (growing = new AbortController());
		const started = performance.now();
		let prefix = "";
		const setState = (state: string, text: string, value = 0): void => {
			progress.className = document.body.dataset.world = state;
			[label.textContent, bar.value] = [text, value];
		};
		if (store.design.preset === "heightmap" && store.design.options.image === undefined)
			return setState("failed", "This preset needs your heightmap: press Use an image, or drop one on the page.");
		if (!isRetry) setState("growing", "Growing");
		void requestWorld("/world", store.text, signal, (update) => {
			if ("progress" in update) return setState("growing", `${prefix}Growing: ${update.label}`, update.progress);
			if ("problem" in update && update.mayPass) {
				setTimeout(() => signal.aborted || regrow(true), RETRY_MS);
				return setState("failed", update.problem);
			}
			if ("problem" in update) {
				showMessages([update.problem], true);
				return setState("failed", `This shows the last good world. ${update.problem}`);
			}
			const { world } = update;
			performance.measure("world", { start: started, detail: world.generatingMs });
			show(world);
			prefix = "This is a draft. ";
			setState(world.isDraft ? "growing" : "grown", prefix);
		});
	}
	store.addEventListener("change", () => regrow());
	regrow();
}

async function open(): Promise<Opening> {
	while (true) {
		const opening = await request("/design").then(
			(response) => response.json() as Promise<Opening>,
			({ message }: Error) => ({ unreadable: message }) as Opening,
		);
		if (opening.unreadable === undefined) return opening;
		const notice = [opening.unreadable, "This page opens the design as soon as it can be read."];
		element("view").replaceChildren(...notice.map((text) => create("p", { className: "notice" }, text)));
		await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
	}
}

const opening = await open();
belongTo(opening.file);
const { key, kept } = await openHistory(opening.file);
start(new Store(opening, key, kept));
