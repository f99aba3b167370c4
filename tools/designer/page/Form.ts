import { capitalised, create } from "../../viewer/Dom.js";
import type { Guide, Option } from "../Protocol.js";
import { createField, labelOf, type Field } from "./Fields.js";
import type { Message } from "./Messages.js";
import { ask } from "./Requests.js";
import type { Store } from "./Store.js";

const NAME: Option = {
	name: "name",
	type: "text",
	help: "It shows on the map, and a script can find the feature by it.",
};

/**
 * The options of the preset and of each guide, each with the messages that are about it. A control is only made again if it
 * must be, as a click or the focus would be lost with it.
 */
export class Form {
	private readonly guideList = create("div", { id: "guides" });
	private readonly options = create("div", { id: "options" });
	readonly element = create("div", { id: "form" }, this.guideList, create("h2", {}, "World"), this.options);

	private readonly presetField: Field;
	private optionFields: Field[] = [];
	private guideFields: Field[] = [];
	private messages: Message[] = [];
	/** What the controls were made for. */
	private made = { preset: "", guide: "" };

	constructor(private readonly store: Store) {
		const choices = store.opening.presets.map(({ name }) => name).sort();
		this.presetField = createField(
			{ name: "preset", type: "choice", choices, help: "The kind of land." },
			() => store.design.preset,
			(preset) => store.setOptions({ preset }),
		);
		this.options.append(this.presetField.element);
		for (const name of ["change", "select"]) store.addEventListener(name, () => this.update());
		this.update();
	}

	showMessages(messages: Message[]): void {
		this.messages = messages;
		for (const old of this.element.querySelectorAll(".message")) old.remove();
		for (const { text, isError, option, guide } of messages) {
			const note = create("p", { className: `message ${isError ? "error" : ""}`, role: "alert" }, text);
			const about = this.element.querySelector(
				guide !== undefined ? `[data-guide="${guide}"] > :first-child` : `#options [data-option="${option}"]`,
			);
			if (about) about.after(note);
			else this.element.prepend(note);
		}
	}

	private update(): void {
		const { store, guideList } = this;
		const { guides, selected, preset } = store;
		const made = {
			preset: preset.name,
			guide: JSON.stringify([preset.name, selected, guides[selected ?? -1]?.kind]),
		};
		if (made.preset !== this.made.preset) this.makeOptions();
		while (guideList.children.length > guides.length) guideList.lastChild!.remove();
		guides.forEach((guide, index) => {
			const title = (guideList.children[index] ?? this.addGuide(index)).firstChild!;
			Object.assign(title, { textContent: titleOf(guide), ariaExpanded: `${index === selected}` });
		});
		if (made.guide !== this.made.guide) this.openGuide();
		this.made = made;
		for (const field of [this.presetField, ...this.optionFields, ...this.guideFields]) field.refresh();
		this.showMessages(this.messages);
	}

	private makeOptions(): void {
		const { store } = this;
		for (const { element } of this.optionFields) element.remove();
		this.optionFields = store.preset.options.map((option) =>
			createField(
				option,
				() => (option.name === "image" ? store.design.options.image : store.valueFor(option)),
				(value) => store.setOptions({ [option.name]: value }),
			),
		);
		this.options.append(...this.optionFields.map(({ element }) => element));
		this.presetField.element.title = store.preset.help;
	}

	private addGuide(index: number): Element {
		const { store } = this;
		const onclick = (): void => store.select(store.selected === index ? undefined : index);
		const section = create("section", {}, create("button", { className: "title", onclick }));
		section.dataset.guide = `${index}`;
		return this.guideList.appendChild(section);
	}

	private openGuide(): void {
		const { store } = this;
		const index = store.selected;
		this.guideList.querySelector(".fields")?.remove();
		this.guideFields = [];
		if (index === undefined) return;
		const { fields, optional } = store.preset.guides.find(({ kind }) => kind === store.guides[index].kind)!;
		this.guideFields = [NAME, ...fields].map((field) => {
			const choices = store.preset.choices[field.name];
			const option: Option = choices ? { ...field, type: "choice", choices } : field;
			const mayBeEmpty = field === NAME || optional.includes(field.name);
			const set = (value: unknown): Promise<void> =>
				store.editGuides(async (guides) => {
					const onMap = field.name === "x" || field.name === "z" ? { min: 0, max: store.width } : {};
					const check = { option: { ...option, ...onMap }, value, label: labelOf(option) };
					guides[index][field.name] =
						value === undefined && mayBeEmpty ? undefined : await ask("/value", check);
				});
			return createField(option, () => store.guides[index]?.[field.name], set);
		});
		const remove = create("button", { onclick: () => removeSelected(store) }, "Delete");
		const section = this.guideList.children[index];
		section.append(
			create("div", { className: "fields" }, ...this.guideFields.map(({ element }) => element), remove),
		);
		section.scrollIntoView({ block: "nearest", container: "nearest" } as ScrollIntoViewOptions);
	}
}

function titleOf({ kind, name }: Guide): string {
	return capitalised(kind) + (name ? `: ${name}` : "");
}

export function removeSelected(store: Store): void {
	const index = store.selected;
	store.select(undefined);
	if (index !== undefined) void store.editGuides((guides) => guides.splice(index, 1));
}
