import { create } from "../../viewer/Dom.js";
import { cellsOf, drawMap } from "./Pictures.js";
import { requestWorld } from "./Requests.js";
import type { Store } from "./Store.js";

const [COUNT, PIXELS] = [9, 260];

/** Opens a sheet of rough maps of the design with other seeds. Clicking one takes its seed. */
export function showSeeds(store: Store): void {
	const sheet = create("div", { id: "seeds" });
	let filling = new AbortController();
	let next = Math.floor(Number(store.design.options.seed) || 0) + 1;

	async function fill(): Promise<void> {
		filling.abort();
		const { signal } = (filling = new AbortController());
		const tiles = Array.from({ length: COUNT }, () => {
			const [seed, canvas] = [next++, create("canvas", { width: PIXELS, height: PIXELS })];
			const onclick = (): void => {
				dialog.close();
				store.setOptions({ seed }).catch(() => {});
			};
			return { seed, canvas, button: create("button", { onclick }, canvas, `Seed ${seed}`) };
		});
		sheet.replaceChildren(...tiles.map(({ button }) => button));
		for (const { seed, canvas } of tiles) {
			const { preset, options } = store.design;
			await requestWorld(
				"/world?thumbnail",
				JSON.stringify({ preset, options: { ...options, seed } }),
				signal,
				(update) => {
					if ("world" in update) drawMap(canvas, update.world, cellsOf(update.world));
					if ("problem" in update) canvas.replaceWith(create("p", {}, update.problem));
				},
			);
		}
	}

	const buttons = [
		create("button", { onclick: fill }, "More"),
		create("button", { onclick: () => dialog.close() }, "Close"),
	];
	const dialog = create(
		"dialog",
		{},
		create("header", {}, create("p", {}, "These are drafts: rivers and sites may move."), ...buttons),
		sheet,
	);
	dialog.onclose = () => {
		filling.abort();
		dialog.remove();
	};
	document.body.append(dialog);
	dialog.showModal();
	void fill();
}
