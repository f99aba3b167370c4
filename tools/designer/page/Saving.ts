import { create } from "../../viewer/Dom.js";
import type { Saved } from "../Protocol.js";
import { ask } from "./Requests.js";
import type { Store } from "./Store.js";

/** Returns the text of the button that was pressed, or "" for Escape. */
function choose(question: string[], answers: string[]): Promise<string> {
	const buttons = answers.map((answer) => create("button", { onclick: () => dialog.close(answer) }, answer));
	const dialog = create(
		"dialog",
		{ id: "question" },
		...question.map((line) => create("p", {}, line)),
		create("header", {}, ...buttons),
	);
	document.body.appendChild(dialog).showModal();
	return new Promise((resolve) => {
		dialog.onclose = () => {
			dialog.remove();
			resolve(dialog.returnValue);
		};
	});
}

/** Saves, and asks first if that would replace someone else's work. Returns what to tell the user. */
export async function save(store: Store): Promise<string> {
	const { text, design, version } = await store.inTurn(() => ({
		text: store.text,
		design: store.design,
		version: store.version,
	}));
	let saved = await ask<Saved>("/save", { design, version, mayReplace: false });
	if ("conflict" in saved) {
		const { conflict } = saved;
		const answer = await choose(
			[
				"The file has been changed since this tab opened it, in another tab or on disk.",
				"If you save yours, a copy of the file as it is now is kept beside it.",
				conflict.unreadable ?? "If you open the file, yours is one Undo away.",
			],
			["Cancel", ...(conflict.design ? ["Open the file"] : []), "Save mine"],
		);
		if (answer === "Open the file") {
			store.take(conflict);
			return "This is the file as it is now. Undo brings yours back.";
		}
		if (answer !== "Save mine") return "Nothing was saved.";
		saved = await ask<Saved>("/save", { design, version, mayReplace: true });
	}
	const { version: written, backup } = saved as Extract<Saved, { version: string }>;
	store.markSaved(text, written);
	return `Saved ${store.opening.file}${backup !== undefined ? `. What it held is in ${backup}` : ""}`;
}
