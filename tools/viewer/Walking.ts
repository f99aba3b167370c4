import { create } from "./Dom.js";
import type { Viewer } from "./Viewer.js";

/** Studs for each step, and the milliseconds between steps while a button is held. */
const [STRIDE, REPEAT_MS] = [3, 70];

/** Each way's keys, the text of its button, and its step to the right and ahead. */
const WAYS = [
	{ keys: ["KeyA", "ArrowLeft"], text: "◀", name: "left", step: [-1, 0] },
	{ keys: ["KeyW", "ArrowUp"], text: "▲", name: "ahead", step: [0, 1] },
	{ keys: ["KeyS", "ArrowDown"], text: "▼", name: "back", step: [0, -1] },
	{ keys: ["KeyD", "ArrowRight"], text: "▶", name: "right", step: [1, 0] },
];

/** Keys, and buttons for a finger, that walk while the camera is at eye level. */
export function addWalking(viewer: Viewer): void {
	const { cameras } = viewer;
	const walk = ([right, ahead]: number[]): void => cameras.walk(STRIDE * right, STRIDE * ahead);
	addEventListener("keydown", (event) => {
		const way = WAYS.find(({ keys }) => keys.includes(event.code));
		const isTaken = (event.target as Element).closest("input, textarea, select, dialog") !== null;
		if (!way || !cameras.isStanding || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
		event.preventDefault();
		walk(way.step);
	});

	let held: number | undefined;
	const buttons = WAYS.map(({ text, name, step }) => {
		const onpointerdown = (): void => {
			walk(step);
			clearInterval(held);
			held = window.setInterval(() => walk(step), REPEAT_MS);
		};
		// A click without a pointer is Enter or Space.
		const onclick = ({ detail }: MouseEvent): unknown => detail === 0 && walk(step);
		return create("button", { ariaLabel: `Walk ${name}`, onpointerdown, onclick }, text);
	});
	for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => clearInterval(held));
	const pad = create("div", { id: "pad", hidden: true }, ...buttons);
	viewer.container.append(pad);
	viewer.addEventListener("frame", () => (pad.hidden = !cameras.isStanding));
}
