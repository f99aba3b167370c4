import Vide, { derive, untrack } from "@rbxts/vide";
import { describePreset, presets, type Option } from "../../../skerry";
import { recipeOf, widthOf, withMark, type Draft, type Mark, type Value } from "../../design/Draft";
import type { Editor } from "../../Editor";
import { Button, Choices, Label, Paragraph, Stack, titleOf } from "../Controls";
import { Field } from "../Field";

const STUDS = { type: "number", unit: "studs", min: 0, max: 1_000_000 } as const;
const NAME: Option = { name: "name", type: "text", help: "A script finds it with world:feature(name)." };
const LOCK = {
	kind: "lock",
	help: "Generate leaves this square of the present map as it is: its heights, surfaces and props.",
	fields: identity<readonly Option[]>([
		{ ...STUDS, name: "x", help: "How far east of the map's corner it is." },
		{ ...STUDS, name: "z", help: "How far south of the map's corner it is." },
		{ ...STUDS, name: "radius", min: 4, max: 4000, help: "Half the width of the square." },
	]),
};

function kindsOf(preset: string): (typeof LOCK)[] {
	return [...describePreset(preset).guides, LOCK];
}

function fieldsOf(draft: Draft, kind: string): Option[] {
	const fields = kindsOf(draft.preset).find((each) => each.kind === kind)?.fields ?? [];
	/** A guide may ask for a standard landscape that the map's own list leaves out. */
	function choicesOf(field: string): string[] {
		const { biomes, landscapes = [] } = recipeOf(draft);
		const named = field === "biome" ? biomes : [...presets.mainland({}).landscapes!, ...landscapes];
		return named.map(({ name }) => name).filter((name, index, all) => all.indexOf(name) === index);
	}
	const own = fields.map((field): Option =>
		field.name === "biome" || field.name === "landscape"
			? { ...field, type: "choice", choices: choicesOf(field.name) }
			: field.type === "number" && kind !== "lock" && (field.name === "x" || field.name === "z")
				? { ...field, min: 0, max: widthOf(draft) }
				: field,
	);
	return kind === "lock" ? own : [NAME, ...own];
}

export function GuidesPage({ editor }: { editor: Editor }): Vide.Node {
	const { chosen, placing } = editor;
	const preset = derive(() => editor.draft().preset);
	const width = derive(() => widthOf(editor.draft()));
	const mark = (): Mark | undefined => editor.draft().marks[chosen() ?? -1];
	const chosenKind = derive(() => mark()?.kind);
	const helpOf = (kind: string | undefined): string | undefined =>
		kindsOf(preset()).find((each) => each.kind === kind)?.help;

	function instructions(): string {
		const kind = placing();
		if (kind === "river" || kind === "road")
			return `Click each point on the map, a river's from its source. Press ${titleOf(kind)} again to end.`;
		if (kind !== undefined) return `Click the map. ${helpOf(kind)}`;
		return kindsOf(preset()).size() > 1
			? "Choose a kind, then click the map. Drag a dot to move it, or the dot on its rim to resize it."
			: "This preset takes no guides; mainland, highlands, canyon, fjords and heightmap do.";
	}

	const fieldFor = (option: Option, order: number): Vide.Node => (
		<Field
			option={option}
			order={order}
			value={() => (mark() as Record<string, Value> | undefined)?.[option.name]}
			onChange={(value) =>
				editor.change(`set ${option.name}`, (draft) => {
					const changed = table.clone(draft.marks[chosen()!]);
					(changed as unknown as Record<string, unknown>)[option.name] = value;
					if (changed.kind === "lock" && value === undefined) error(`A lock needs its ${option.name}.`, 0);
					return withMark(draft, chosen()!, changed);
				})
			}
		/>
	);

	function remove(): void {
		const index = chosen()!;
		if (editor.change("delete", (draft) => withMark(draft, index, undefined)) === undefined) chosen(undefined);
	}

	return [
		() => {
			const kinds = kindsOf(preset()).map(({ kind }) => kind as Mark["kind"]);
			return untrack(() => (
				<Choices
					name="Kinds"
					choices={kinds}
					chosen={placing}
					onPress={(kind) => placing(placing() === kind ? undefined : kind)}
				/>
			));
		},
		<Paragraph name="Instructions" order={1} text={instructions} />,
		<Stack name="Chosen" order={2} isShown={() => mark() !== undefined}>
			<Label name="Kind" order={-2} isBold={true} text={() => titleOf(chosenKind() ?? "")} />
			<Paragraph name="Promise" order={-1} text={() => helpOf(chosenKind())} />
			{() => {
				const [kind] = [chosenKind(), preset(), width()];
				return untrack(() => (kind !== undefined ? fieldsOf(editor.draft(), kind).map(fieldFor) : []));
			}}
			<Button name="Delete" order={99} text="Delete" onPress={remove} />
		</Stack>,
	];
}
