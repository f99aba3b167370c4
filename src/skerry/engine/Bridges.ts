const [PLANKS, TIMBER, STONE] = [
	Color3.fromRGB(158, 122, 80),
	Color3.fromRGB(104, 76, 52),
	Color3.fromRGB(139, 136, 128),
];
/** Studs. */
const [DECK_THICKNESS, RAIL_HEIGHT, POST_SPACING, PIER_SPACING] = [0.8, 3, 9, 26];
/** Studs by which the deck lies over the road, so that neither shows through the other. */
const LIFT = 0.4;
/** The length of the ramp at each end, in studs. */
const RAMP_LENGTH = 4;

/** Where the abutments and the piers between them meet a deck. */
export function pierTops(from: Vector3, to: Vector3): Vector3[] {
	const length = to.sub(from).Magnitude;
	const spans = math.max(1, math.round(length / PIER_SPACING));
	const inset = 3 / math.max(length, 6);
	const underDeck = new Vector3(0, LIFT - DECK_THICKNESS - 0.4, 0);
	return table
		.create(spans + 1, 0)
		.map((_, pier) => from.Lerp(to, math.clamp(pier / spans, inset, 1 - inset)).add(underDeck));
}

/** A wooden deck with rails from one point to another, on stone abutments, and on piers if it is long. */
export function createBridge(from: Vector3, to: Vector3, width: number, groundAt: (point: Vector3) => number): Model {
	const model = new Instance("Model");
	model.Name = "Bridge";
	// A deck that streamed in late would drop a player into the water.
	model.ModelStreamingMode = Enum.ModelStreamingMode.Atomic;
	const along = to.sub(from);
	const across = new Vector3(-along.Z, 0, along.X).Unit;
	const length = along.Magnitude;
	/** On the top of the deck, at a share of the way along it and some studs to its right. */
	const at = (share: number, side = 0): Vector3 =>
		from
			.Lerp(to, share)
			.add(across.mul(side))
			.add(new Vector3(0, LIFT, 0));

	function add(name: string, size: Vector3, frame: CFrame, color: Color3): void {
		const part = new Instance("Part");
		part.Name = name;
		part.Anchored = true;
		part.Material =
			color === STONE
				? Enum.Material.Cobblestone
				: color === PLANKS
					? Enum.Material.WoodPlanks
					: Enum.Material.Wood;
		part.TopSurface = part.BottomSurface = Enum.SurfaceType.Smooth;
		part.Color = color;
		part.Size = size;
		part.CFrame = frame;
		part.Parent = model;
	}
	/** A beam whose top runs from one point to another. */
	function addBeam(
		name: string,
		start: Vector3,
		finish: Vector3,
		breadth: number,
		depth: number,
		color: Color3,
	): void {
		const run = finish.sub(start);
		const up = across.Cross(run.Unit);
		const frame = CFrame.fromMatrix(start.Lerp(finish, 0.5).sub(up.mul(depth / 2)), across, up);
		add(name, new Vector3(breadth, depth, run.Magnitude), frame, color);
	}
	function addUpright(
		name: string,
		top: Vector3,
		height: number,
		breadth: number,
		thickness: number,
		color: Color3,
	): void {
		const frame = CFrame.fromMatrix(top.sub(new Vector3(0, height / 2, 0)), across, Vector3.yAxis);
		add(name, new Vector3(breadth, height, thickness), frame, color);
	}

	addBeam("Deck", at(0), at(1), width, DECK_THICKNESS, PLANKS);
	const ramp = along.Unit.mul(RAMP_LENGTH);
	const drop = new Vector3(0, LIFT + 0.5, 0);
	addBeam("Ramp", at(0).sub(ramp).sub(drop), at(0), width, DECK_THICKNESS, PLANKS);
	addBeam("Ramp", at(1), at(1).add(ramp).sub(drop), width, DECK_THICKNESS, PLANKS);

	const bays = math.ceil(length / POST_SPACING);
	const rail = new Vector3(0, RAIL_HEIGHT, 0);
	for (const side of [-width / 2, width / 2]) {
		addBeam("Girder", at(0, side).add(rail.mul(0.1)), at(1, side).add(rail.mul(0.1)), 0.9, 1.9, TIMBER);
		addBeam("Rail", at(0, side).add(rail), at(1, side).add(rail), 0.5, 0.5, PLANKS);
		for (const post of $range(0, bays))
			addUpright("Post", at(post / bays, side).add(rail.mul(1.15)), 1.15 * RAIL_HEIGHT, 0.8, 0.8, TIMBER);
	}
	const tops = pierTops(from, to);
	tops.forEach((top, pier) => {
		const isEnd = pier === 0 || pier === tops.size() - 1;
		const height = math.max(top.Y - groundAt(top), 0) + 5;
		addUpright(isEnd ? "Abutment" : "Pier", top, height, width + 1.5, isEnd ? 6 : 2.6, STONE);
	});
	return model;
}
