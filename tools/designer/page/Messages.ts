// Works out which field or guide each of the library's warnings and errors is about.
import type { Guide, Option } from "../Protocol.js";

export interface Message {
	text: string;
	isError: boolean;
	/** The name of an option, or the index of a guide; neither if it is about the whole design. */
	option?: string;
	guide?: number;
}

function isAbout(text: string, guide: Guide, index: number): boolean {
	const [x, z] = guide.path?.[0] ?? [guide.x, guide.z];
	const mentions = guide.name
		? [`The ${guide.kind} "${guide.name}"`, `named "${guide.name}"`]
		: [`The ${guide.kind} ${guide.path ? "from" : "at"} ${x}, ${z} `, `The ${guide.kind} at ${x}, ${z}:`];
	return mentions.some((mention) => text.includes(mention)) || text.startsWith(`Guide ${index + 1},`);
}

export function placeMessage(text: string, isError: boolean, options: Option[], guides: Guide[]): Message {
	const guide = guides.findLastIndex((each, index) => isAbout(text, each, index));
	if (guide >= 0) return { text, isError, guide };
	const option = options.find(({ name }) =>
		new RegExp(`^${name} is|\\.${name}\\b|\\d ${name} fit|^The ${name} "`).test(text),
	);
	return { text, isError, option: option?.name };
}
