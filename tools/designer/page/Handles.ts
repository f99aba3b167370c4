// The guides as handles on the map. The SVG's units are studs.
import { create } from "../../viewer/Dom.js";
import type { Guide } from "../Protocol.js";
import { limited, type Store } from "./Store.js";

type Place = [number, number];

/** Pixels: the radius of a dot, and that within which it can be picked up. */
const [HANDLE, GRIP] = matchMedia("(pointer: coarse)").matches ? [9, 22] : [7, 10];
/** A new guide's radius, as a share of the map's width, and a new mountain's height over its radius. */
const [RADII, USUAL_RADIUS, STEEPNESS] = [
	{ landscape: 0.2, mountain: 0.19, bay: 0.11, site: 0.045, lake: 0.05 } as Record<string, number>,
	0.09,
	0.75,
];

function svg<Tag extends keyof SVGElementTagNameMap>(
	tag: Tag,
	attributes: Record<string, string | number>,
	...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
	const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
	for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
	element.append(...children);
	return element;
}

/** Lets guides be added, dragged and resized. It fires "tool" when the kind that a click would add changes. */
export class Handles extends EventTarget {
	readonly element = svg("svg", { id: "handles" });
	tool?: string;
	/** The indices of the guides that have a warning or an error. */
	troubled = new Set<number>();

	/** The points so far of a river or road that is being drawn. */
	private drawn: Place[] = [];
	private drag?: { index: number; guide: Guide; move: (place: Place) => void; offset: Place; hasMoved?: boolean };

	constructor(private readonly store: Store) {
		super();
		this.element.onpointerdown = (event) =>
			this.tool ? this.place(this.placeOf(event)) : event.target === this.element && store.select(undefined);
		this.element.onpointermove = (event) => {
			if (!this.drag) return;
			this.drag.hasMoved = true;
			this.drag.move(this.placeOf(event, this.drag.offset));
			this.draw();
		};
		this.element.onpointerup = this.element.onpointercancel = ({ type }) => {
			const { drag } = this;
			this.drag = undefined;
			if (drag?.hasMoved && type === "pointerup")
				void store.editGuides((guides) => (guides[drag.index] = drag.guide));
			else if (drag) this.draw();
		};
		for (const name of ["change", "select"]) store.addEventListener(name, () => this.draw());
		new ResizeObserver(() => this.draw()).observe(this.element);
	}

	get hint(): string {
		if (this.tool === undefined)
			return this.store.preset.guides.length > 0
				? "Choose what to add, or drag a handle."
				: "This preset takes no guides; mainland, highlands, canyon, fjords and heightmap do.";
		return this.isPath
			? `Click each point of the ${this.tool}${this.tool === "river" ? ", from its source" : ""}. Then double-click, or press Finish.`
			: `Click the map to place the ${this.tool}.`;
	}

	get isDrawing(): boolean {
		return this.drawn.length > 0;
	}

	dropLastPoint(): void {
		this.drawn.pop();
		this.announce();
	}

	private get isPath(): boolean {
		return this.store.preset.guides.find(({ kind }) => kind === this.tool)?.fields.length === 0;
	}

	choose(tool: string | undefined): void {
		[this.tool, this.drawn] = [tool, []];
		this.element.classList.toggle("placing", tool !== undefined);
		this.announce();
	}

	/** Adds the river or road that is being drawn, if it has two points, and puts the tool down. */
	finish(): void {
		if (this.drawn.length >= 2) this.add({ kind: this.tool!, path: this.drawn });
		else this.choose(undefined);
	}

	draw(): void {
		const { width } = this.store;
		const unit = width / (this.element.clientWidth || 400);
		const shapes = this.store.guides.map((guide, index) =>
			this.shapeOf(this.drag?.index === index ? this.drag.guide : guide, index, unit),
		);
		// Paths go underneath, so that a road leaves the handle of its site free.
		shapes.sort((a, b) => Number(b.matches(".river, .road")) - Number(a.matches(".river, .road")));
		const dots = this.drawn.map(([cx, cy]) => svg("circle", { cx, cy, r: 4 * unit, class: "handle" }));
		this.element.setAttribute("viewBox", `0 0 ${width} ${width}`);
		this.element.replaceChildren(...shapes, svg("polyline", { points: this.drawn.join(" ") }), ...dots);
	}

	private announce(): void {
		this.draw();
		this.dispatchEvent(new Event("tool"));
	}

	private placeOf({ clientX, clientY }: PointerEvent, [offsetX, offsetZ]: Place = [0, 0]): Place {
		const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()!.inverse());
		return [x + offsetX, y + offsetZ].map((studs) =>
			Math.min(Math.max(Math.round(studs), 0), Math.floor(this.store.width)),
		) as Place;
	}

	private place([x, z]: Place): void {
		const kind = this.tool!;
		if (this.isPath) {
			// A second click on the last point ends the path, and so a double-click does.
			const [lastX, lastZ] = this.drawn.at(-1) ?? [Infinity, Infinity];
			if (Math.hypot(x - lastX, z - lastZ) > this.store.width / 50) this.drawn.push([x, z]);
			else if (this.drawn.length >= 2) this.finish();
			return this.announce();
		}
		const guide: Guide = { kind, x, z };
		if (kind !== "cave")
			guide.radius = limited(
				this.store.preset,
				kind,
				"radius",
				Math.min(this.store.width, 2400) * (RADII[kind] ?? USUAL_RADIUS),
			);
		if (kind === "mountain") guide.height = limited(this.store.preset, kind, "height", STEEPNESS * guide.radius!);
		if (kind === "biome") guide.biome = this.store.preset.choices.biome![1];
		if (kind === "landscape") guide.landscape = "desert";
		this.add(guide);
	}

	private add(guide: Guide): void {
		this.choose(undefined);
		const { store } = this;
		void store.editGuides((guides) => guides.push(guide)).then(() => store.select(store.guides.length - 1));
	}

	/** `unit` is the studs in a pixel. */
	private shapeOf(guide: Guide, index: number, unit: number): SVGElement {
		const { kind, name, x = 0, z = 0, radius, path } = guide;
		const isSelected = this.store.selected === index;
		const handle = ([cx, cy]: Place, className: string, move: (place: Place) => void): SVGElement => {
			const dot = svg(
				"g",
				{},
				svg("circle", { cx, cy, r: GRIP * unit, class: "grip" }),
				svg("circle", { cx, cy, r: HANDLE * unit, class: `handle ${className}` }),
			);
			dot.onpointerdown = (event) => {
				if (this.tool !== undefined) return;
				event.stopPropagation();
				this.element.setPointerCapture(event.pointerId);
				// It does not jump to the middle of a finger.
				const [grabX, grabZ] = this.placeOf(event);
				this.drag = { index, guide, move, offset: [cx - grabX, cy - grabZ] };
				this.store.select(index);
			};
			return dot;
		};
		const parts: SVGElement[] = path
			? [
					svg("polyline", { points: path.join(" ") }),
					...path.map((point, at) => handle(point, "point", (place) => (path[at] = place))),
				]
			: [
					svg("circle", { cx: x, cy: z, r: radius ?? 0, class: "reach" }),
					handle([x, z], "middle", (place) => ([guide.x, guide.z] = place)),
				];
		if (isSelected && radius !== undefined) {
			// On a small guide it stands off the rim, to leave the middle free.
			const gap = Math.max(2 * GRIP * unit - this.store.guides[index].radius!, 0);
			const resize = ([toX, toZ]: Place): number =>
				(guide.radius = limited(this.store.preset, kind, "radius", Math.hypot(toX - x, toZ - z) - gap));
			const out = radius + gap;
			parts.push(handle([x + (x + out < this.store.width ? out : -out), z], "rim", resize));
		}
		const [labelX, labelZ] = path ? path[0].map((studs, axis) => (studs + (path[1] ?? path[0])[axis]) / 2) : [x, z];
		const label = svg(
			"text",
			{ x: labelX, y: labelZ + (labelZ > 26 * unit ? -12 : 22) * unit, "font-size": 12 * unit },
			`${name ?? kind}`,
		);
		return svg(
			"g",
			{ class: `guide ${kind} ${isSelected ? "selected" : ""} ${this.troubled.has(index) ? "troubled" : ""}` },
			...parts,
			label,
		);
	}
}

/** A button for each kind of guide that the preset takes, and a line that says what to do. */
export function createPalette(store: Store, handles: Handles): HTMLElement {
	const [kinds, hint] = [create("span"), create("p")];
	const finish = create("button", { id: "finish", onclick: () => handles.finish() }, "Finish");
	let preset = "";
	function pick(kind: string): void {
		const wasInHand = handles.tool === kind;
		handles.finish();
		if (!wasInHand) handles.choose(kind);
	}
	// The buttons stay while the preset does, or the change that leaving a field makes would swallow the click on one.
	function draw(): void {
		if (store.preset.name !== preset) {
			preset = store.preset.name;
			kinds.replaceChildren(
				...store.preset.guides.map(({ kind, help }) =>
					create("button", { title: help, onclick: () => pick(kind) }, kind),
				),
			);
			if (!store.preset.guides.some(({ kind }) => kind === handles.tool)) handles.choose(undefined);
		}
		for (const button of kinds.children) button.ariaPressed = `${button.textContent === handles.tool}`;
		[hint.textContent, finish.hidden] = [handles.hint, !handles.isDrawing];
	}
	store.addEventListener("change", draw);
	handles.addEventListener("tool", draw);
	draw();
	return create("div", { id: "palette" }, kinds, finish, hint);
}
