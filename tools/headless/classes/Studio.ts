// The classes that only a plugin may use.
import { expectKind, strictObject } from "../base/Kinds";
import type { ChangeHistory } from "../core/ChangeHistory";
import type { ClassModel } from "../core/ClassModel";
import type { Host } from "../core/Host";
import { addChild, Node, nodeOf } from "../core/Node";
import { toEnumItem } from "../core/Values";
import { THEME_COLORS } from "./ThemeColors";

const LARGEST_IMPORT = 100 * 1024 * 1024;

/** What the person at Studio has done and will do. Tests set the fields. */
export interface Desk {
	theme: "Light" | "Dark";
	selection: Node[];
	/** The file that the next prompt is answered with. */
	file?: { name: string; contents: string };
	/** The plugin that has the mouse. */
	activePlugin?: Node;
	mouseRay: Ray;
	/** While this is true, no recording begins or ends. */
	isPlaytesting?: boolean;
	readonly settings: Node;
}

export function deskOf(engine: Host): Desk {
	const service = engine.service("StudioService");
	if (service.state === undefined) {
		const settings = new Node(engine, "GlobalSettings");
		addChild(settings, "Studio");
		service.state = identity<Desk>({
			theme: "Dark",
			selection: [],
			mouseRay: new Ray(Vector3.zero, Vector3.xAxis),
			settings,
		});
	}
	return service.state as Desk;
}

export function mouseOf(plugin: Node): Node {
	return (plugin.state ??= new Node(plugin.engine, "PluginMouse")) as Node;
}

export function deactivatePlugin(engine: Host): void {
	const desk = deskOf(engine);
	desk.activePlugin?.fire("Deactivation", []);
	desk.activePlugin = undefined;
}

export function createWidgetInfo(dock: unknown, isEnabled = false, _overrides = false, width = 0, height = 0): object {
	expectKind(dock, "EnumItem", "DockWidgetPluginGuiInfo.new");
	return strictObject("DockWidgetPluginGuiInfo", {
		InitialEnabled: isEnabled,
		FloatingXSize: width,
		FloatingYSize: height,
	});
}

const historyOf = (node: Node): ChangeHistory => node.engine.history!;
const text = (value: unknown): string => expectKind(value, "string", "argument");

export const STUDIO_CLASSES: Record<string, ClassModel> = {
	ChangeHistoryService: {
		events: ["OnUndo", "OnRedo"],
		methods: {
			TryBeginRecording: (node, name: string) =>
				deskOf(node.engine).isPlaytesting ? undefined : historyOf(node).begin(text(name)),
			IsRecordingInProgress: (node, id?: string) => {
				const { recording } = historyOf(node);
				return recording !== undefined && (id === undefined || id === recording.id);
			},
			FinishRecording: (node, id: string, typed: unknown) => {
				const { Name: operation } = toEnumItem("FinishRecordingOperation", typed);
				const { recording } = historyOf(node);
				if (deskOf(node.engine).isPlaytesting) return;
				if (!recording || (operation !== "Cancel" && text(id) !== recording.id))
					error("That recording is not in progress", 0);
				if (operation === "Append") error("The headless engine does not model Append", 0);
				historyOf(node).finish(operation === "Commit");
				// The documentation calls cancelling "undoing", and does not say that this stays silent.
				if (operation === "Cancel") node.fire("OnUndo", [recording.name]);
			},
		},
	},
	Plugin: {
		events: ["Deactivation", "Unloading"],
		methods: {
			CreateToolbar: (node, name: string) => addChild(node, "PluginToolbar", text(name)).instance,
			GetMouse: (node) => mouseOf(node).instance,
			Activate: (node, isExclusive: boolean) => {
				if (!expectKind<boolean>(isExclusive, "boolean", "Activate"))
					error("The headless engine only models an exclusive mouse", 0);
				deactivatePlugin(node.engine);
				deskOf(node.engine).activePlugin = node;
			},
			Deactivate: (node) => {
				if (deskOf(node.engine).activePlugin === node) deactivatePlugin(node.engine);
			},
			IsActivatedWithExclusiveMouse: (node) => deskOf(node.engine).activePlugin === node,
		},
		yieldingMethods: {
			CreateDockWidgetPluginGuiAsync: (node, id: string, given: DockWidgetPluginGuiInfo) => {
				const info = expectKind<DockWidgetPluginGuiInfo>(
					given,
					"DockWidgetPluginGuiInfo",
					"CreateDockWidgetPluginGuiAsync",
				);
				const service = node.engine.service("PluginGuiService");
				if (service.children.some(({ state }) => state === id))
					error(`Cannot create two PluginGuis with the id ${id}`, 0);
				node.engine.scheduler.wait();
				const widget = addChild(service, "DockWidgetPluginGui");
				widget.state = text(id);
				widget.values.set("Enabled", info.InitialEnabled);
				widget.values.set("AbsoluteSize", new Vector2(info.FloatingXSize, info.FloatingYSize));
				return widget.instance;
			},
		},
	},
	PluginToolbar: {
		methods: {
			CreateButton: (node, id: string, tooltip: string, icon: string) => {
				[tooltip, icon].forEach(text);
				return addChild(node, "PluginToolbarButton", text(id)).instance;
			},
		},
	},
	PluginToolbarButton: {
		stores: ["ClickableWhenViewportHidden"],
		events: ["Click"],
		methods: {
			SetActive: (node, isActive: boolean) => {
				node.state = expectKind(isActive, "boolean", "SetActive");
			},
		},
	},
	PluginGui: { stores: ["Title"], get: { AbsoluteSize: (node) => node.get("AbsoluteSize") } },
	Mouse: { events: ["Button1Down", "Button1Up", "Move"], get: { UnitRay: (node) => deskOf(node.engine).mouseRay } },
	Selection: { methods: { Get: (node) => deskOf(node.engine).selection.map(({ instance }) => instance) } },
	GlobalSettings: { get: { Studio: (node) => node.at("Studio").instance } },
	Studio: {
		events: ["ThemeChanged"],
		get: {
			Theme: (node) => {
				const theme = new Node(node.engine, "StudioTheme");
				theme.name = deskOf(node.engine).theme;
				return theme.instance;
			},
		},
	},
	StudioTheme: {
		methods: {
			GetColor: (node, item: unknown, modifier?: unknown) => {
				const { Name: name } = toEnumItem("StudioStyleGuideColor", item);
				const colors =
					(modifier === undefined && THEME_COLORS[name]) ||
					error(`The headless engine does not model the colour ${name}, or modifiers`, 0);
				return Color3.fromHex(colors[node.name === "Light" ? 0 : 1]);
			},
		},
	},
	StudioService: {
		yieldingMethods: {
			PromptImportFileAsync: (node, endings: string[]) => {
				node.engine.scheduler.wait();
				const desk = deskOf(node.engine);
				const { file } = desk;
				desk.file = undefined;
				const isOffered = endings.includes(file?.name.lower().match("%.(%w+)$")[0] as string);
				if (!file || !isOffered || file.contents.size() > LARGEST_IMPORT) return undefined;
				const chosen = new Node(node.engine, "File");
				[chosen.name, chosen.state] = [file.name, file.contents];
				return chosen.instance;
			},
		},
	},
	File: {
		get: { Size: (node) => (node.state as string).size() },
		methods: { GetBinaryContents: (node) => node.state },
	},
	AssetService: {
		methods: {
			CreateEditableImage: (node, { Size: size }: { Size: Vector2 }) => {
				if (math.max(expectKind<Vector2>(size, "Vector2", "Size").X, size.Y) > 1024)
					error("An EditableImage is at most 1024 a side", 0);
				const image = new Node(node.engine, "EditableImage");
				image.values.set("Size", size);
				return image.instance;
			},
		},
	},
	EditableImage: {
		methods: {
			WritePixelsBuffer: (node, position: Vector2, size: Vector2, pixels: buffer) => {
				if (position !== Vector2.zero || size !== node.get("Size"))
					error("The headless engine only models writing a whole image", 0);
				if (buffer.len(pixels) !== 4 * size.X * size.Y)
					error("The buffer must have four bytes for each pixel", 0);
				node.state = buffer.tostring(pixels);
			},
		},
	},
};

export function contentOf(object: Instance): object {
	return strictObject("Content", { Object: nodeOf(object).instance });
}
