import { Vector3 } from "three";
import type { Feature } from "../preview/Types.js";
import { create } from "./Dom.js";
import { drawLayer } from "./Legend.js";
import { listPlaces, viewOf } from "./Places.js";
import { describePoint } from "./Readout.js";
import type { Viewer } from "./Viewer.js";
import { addWalking } from "./Walking.js";

const PHONE_WIDTH = 700;

/** Adds the viewer's controls, its key to the layers, and its readout. */
export function addPanel(viewer: Viewer, isOpen = innerWidth > PHONE_WIDTH): void {
	const { cameras, canvas, container } = viewer;
	const choice = (id: string, ...options: HTMLOptionElement[]): HTMLSelectElement =>
		create("select", { id, autocomplete: "off" }, ...options);
	const [camera, layers, places] = [
		choice("camera", new Option("Orbit", "orbit"), new Option("Eye level", "eye")),
		choice("layer"),
		choice("places"),
	];
	const sun = create("input", { id: "sun", type: "range", min: "0", max: "360", value: "235", autocomplete: "off" });
	const [title, key, readout] = [
		create("summary", { id: "title" }),
		create("div", { id: "key" }),
		create("output", { id: "readout" }),
	];
	const row = (text: string, control: HTMLElement): HTMLElement => create("label", {}, text, control);
	const layerRow = row("Layer", layers);
	const reset = create(
		"button",
		{ id: "reset", onclick: () => (cameras.reset(), (places.value = "")) },
		"Show the whole map",
	);
	const help = create(
		"p",
		{},
		"Drag to look around. Double-click or double-tap to stand somewhere, and walk with WASD or the arrows.",
	);
	container.append(
		create(
			"details",
			{ id: "panel", open: isOpen },
			title,
			row("Camera", camera),
			row("Go to", places),
			layerRow,
			key,
			row("Sun", sun),
			reset,
			help,
		),
		readout,
	);

	let pointer: Pick<MouseEvent, "clientX" | "clientY"> | undefined;
	let layer: { name: string; values?: Float32Array } | undefined;
	let listed: [string, Feature][] = [];

	/** Facing away from where the camera was. */
	function standAt(point: Vector3): void {
		const back = cameras.camera.position.clone().sub(point);
		cameras.stand(point.clone().setY(point.y + 2), point.clone().sub(back), back);
	}
	function read(): void {
		const point = pointer && viewer.pointUnder(pointer);
		readout.textContent = point ? describePoint(cameras.scenery!, point, layer) : "Point at the ground, or tap it.";
	}
	async function showLayer(): Promise<void> {
		document.body.dataset.state = "loading";
		const [scenery, name] = [cameras.scenery!, layers.value];
		const loaded = await scenery.layers.get(name)?.();
		const drawn = loaded && (await drawLayer(scenery, name, loaded));
		if (name !== layers.value) return;
		viewer.materials.showLayer(drawn?.canvas);
		layer = loaded && { name, values: loaded.values };
		key.replaceChildren(...(drawn?.legend ?? []));
		viewer.redraw();
	}

	viewer.addEventListener("world", () => {
		const scenery = cameras.scenery!;
		listed = listPlaces(scenery);
		title.textContent = scenery.title;
		places.replaceChildren(
			new Option("Choose a place", ""),
			...listed.map(([text], index) => new Option(text, `${index}`)),
		);
		layers.replaceChildren(
			new Option("As built", ""),
			...[...scenery.layers.keys()].map((name) => new Option(name, name)),
		);
		layerRow.hidden = scenery.layers.size === 0;
	});
	viewer.addEventListener("frame", () => {
		camera.value = cameras.isStanding ? "eye" : "orbit";
		read();
	});
	layers.onchange = showLayer;
	camera.onchange = () => {
		const { place, scenery, isAtHome } = cameras;
		if (camera.value === "orbit") {
			const behind = cameras.camera.getWorldDirection(new Vector3()).setY(0).setLength(-90).setY(60);
			cameras.view(behind.add(place), place);
		} else if (isAtHome) cameras.stand(new Vector3(...scenery!.spawn).add({ x: 0, y: 3, z: 0 }));
		else standAt(place);
	};
	places.onchange = () => {
		if (places.value === "") return;
		const [, feature] = listed[+places.value];
		if (feature.kind === "cave")
			return cameras.stand(
				new Vector3(...feature.position).add({ x: 0, y: 3, z: 0 }),
				new Vector3(...feature.path![3]),
			);
		const { from, to } = viewOf(cameras.scenery!, feature, cameras.camera.position);
		cameras.view(from, to);
	};
	(sun.oninput = () => viewer.turnSun(sun.valueAsNumber))();
	canvas.onpointermove = canvas.onpointerdown = (event) => {
		pointer = event;
		// So that the same place can be chosen again.
		if (event.type === "pointerdown") places.value = "";
		read();
	};
	// After a choice with the mouse the keys should walk, and after one with the keyboard they should go on choosing.
	for (const list of [camera, places]) {
		let isByPointer = false;
		list.onpointerdown = list.onkeydown = ({ type }: Event) => void (isByPointer = type === "pointerdown");
		list.addEventListener("change", () => isByPointer && canvas.focus());
	}
	canvas.ondblclick = (event) => {
		const point = viewer.pointUnder(event);
		if (point) standAt(point);
	};
	addWalking(viewer);
}
