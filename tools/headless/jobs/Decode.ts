import { Engine } from "../engine/Engine";

interface Input {
	place: string;
	plugin: string;
	/** Each is read by the plugin's own decoder, and its pixels are written to the same path and ".u16". */
	files: string[];
}

type ReadHeightmap = (
	name: string,
	file: string,
	longest: number,
	pace: () => void,
) => { image: { width: number; height: number; pixels: buffer } };

/** Returns the size of each image, or why it was refused. */
export function run({ place, plugin, files }: Input): object[] {
	const engine = new Engine(place, { isEditing: true });
	const module = engine.installPlugin(plugin).at("SkerryPlugin.plugin.image.Heightmap");
	const { readHeightmap } = engine.call(() => engine.server.requireModule(module)) as {
		readHeightmap: ReadHeightmap;
	};
	return files.map((file) => {
		const bytes = lune.fs.readFile(file);
		const [ok, result] = pcall(() =>
			engine.attempt(() => readHeightmap(file.match("[^/\\]*$")[0] as string, bytes, 1025, () => {})),
		);
		if (!ok) return { refusal: tostring(result) };
		lune.fs.writeFile(`${file}.u16`, result.image.pixels);
		return { width: result.image.width, height: result.image.height };
	});
}
