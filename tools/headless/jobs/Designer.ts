// Stays running for the designer, and grows one design for each line of input.
import { answerRequests, send } from "../Channel";
import { Engine } from "../engine/Engine";
import { listFeatures } from "../preview/Features";
import { gridOf, windowOf } from "../preview/Grids";
import { layerWriter, LIBRARY, writeMapGrids } from "../preview/Layers";
import { createSceneryWriter } from "../preview/Scenery";

interface Request {
	preset: string;
	options: object;
	/** The 16-bit pixels are in the file at `path`. */
	image?: { name: string; width: number; height: number; path: string };
	/** Whether to write the props and bridges too. */
	hasScenery: boolean;
}

/** Milliseconds between two looks for a newer request. */
const FRAME_BUDGET = 20;
/** Studs around the origin of an endless world. */
const ENDLESS_RADIUS = 750;

/** Its results are files in `scratch`. A file named "cancel" there stops the work in hand. */
export function run({ place, scratch }: { place: string; scratch: string }): void {
	const engine = new Engine(place);
	const library = engine.import<ProductLibrary>(LIBRARY);
	const { recipeOfDesign } = engine.import<{ recipeOfDesign: (design: object) => ProductRecipe }>(
		`${LIBRARY}.recipe.design.Design`,
	);
	const writeScenery = createSceneryWriter(engine);

	function generate({ preset, options, image }: Request): ProductWorld {
		const images = image && {
			[image.name]: {
				width: image.width,
				height: image.height,
				pixels: buffer.fromstring(lune.fs.readFile(image.path)),
			},
		};
		let [isCancelled, progress] = [false, { fraction: 0, label: "starting" }];
		const pacing = {
			frameBudget: FRAME_BUDGET,
			isCancelled: () => isCancelled,
			onProgress: (fraction: number, label: string) => (progress = { fraction, label }),
		};
		let result: [boolean, unknown] | undefined;
		const grow = (): ProductWorld => {
			const world = library.createWorld(recipeOfDesign({ preset, options }), { ...pacing, images });
			const window = windowOf(world, ENDLESS_RADIUS);
			if (window) world.load(window);
			return world;
		};
		engine.scheduler.defer(
			coroutine.create(() => {
				const [isGrown, outcome] = pcall(grow);
				result = [isGrown, outcome];
			}),
			engine.server,
			[],
		);
		let sent = "";
		engine.stepUntil(() => {
			isCancelled = lune.fs.isFile(`${scratch}/cancel`);
			if (progress.label !== sent) send({ kind: "progress", ...progress });
			sent = progress.label;
			return result !== undefined;
		}, math.huge);
		engine.slices.clear();
		engine.output.clear();
		return result![0] ? (result![1] as ProductWorld) : error(result![1], 0);
	}

	function answer(request: Request): object {
		const started = os.clock();
		const world = generate(request);
		const generatingMs = 1000 * (os.clock() - started);
		const grid = gridOf(world, windowOf(world, ENDLESS_RADIUS));
		const write = layerWriter(engine, world, grid);
		writeMapGrids(write, `${scratch}/`);
		const models = request.hasScenery ? writeScenery(scratch, world, grid) : undefined;
		return {
			recipe: world.recipe,
			grid,
			features: listFeatures(world),
			warnings: world.warnings,
			models,
			generatingMs,
		};
	}

	answerRequests(answer);
}
