// Stays running, and answers each line of input with the library's own design module.
import { answerRequests } from "../Channel";
import { Engine } from "../engine/Engine";
import { LIBRARY } from "../preview/Layers";

interface Design {
	preset: string;
	options: Record<string, unknown>;
}

type Request =
	| { kind: "read"; text: string }
	| { kind: "check"; design: Design }
	| { kind: "edit"; design: Design; name: string; value?: unknown }
	| { kind: "value"; option: object; value?: unknown; label: string }
	/** The floats are in the file "heights" of the scratch folder, and the pixels go to "pixels". */
	| { kind: "image"; width: number; height: number; isMetres: boolean; options: object };

export function run({ place, scratch }: { place: string; scratch: string }): void {
	const engine = new Engine(place);
	const [library, { parseDesign }, { recipeOfDesign }, { prepareModel }] = [
		"",
		".recipe.design.ParseDesign",
		".recipe.design.Design",
		".api.CreateWorld",
	].map((path) => engine.import<Record<string, (...args: unknown[]) => unknown>>(LIBRARY + path));

	/** A design with a wrong value can still be shown in a form, so that is not an error. */
	function read(text: string): object {
		const { design, blame } = parseDesign(text) as { design: Design; blame: unknown };
		const [ok, problem] = pcall(recipeOfDesign, design, blame);
		return { design, problem: ok ? undefined : problem };
	}

	function createImage({ width, height, isMetres, options }: Extract<Request, { kind: "image" }>): object {
		const floats = lune.fs.readFile(`${scratch}/heights`);
		const heightAt = (x: number, y: number): unknown => string.unpack("<f", floats, 4 * (y * width + x) + 1)[0];
		const { image, missing, ownSea } = engine.attempt(() =>
			library.createImage({ width, height, isMetres, heightAt }, { ...options, frameBudget: 200 }),
		) as { image: { width: number; height: number; pixels: buffer }; missing: number; ownSea: boolean };
		lune.fs.writeFile(`${scratch}/pixels`, image.pixels);
		return { width: image.width, height: image.height, missing, ownSea };
	}

	answerRequests((request: Request) => {
		if (request.kind === "image") return createImage(request);
		if (request.kind === "read") return read(request.text);
		if (request.kind === "edit") return library.editDesign(request.design, request.name, request.value);
		if (request.kind === "value") return library.checkOption(request.option, request.value, request.label);
		return prepareModel(recipeOfDesign(request.design), { stages: {}, images: {} }) !== undefined;
	});
}
