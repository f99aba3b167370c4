/** A texture that every Roblox client has. */
const MIST = "rbxasset://textures/particles/smoke_main.dds";
const FOAM = Color3.fromRGB(238, 248, 255);
/** Studs a second, each second. Slower than real gravity, which would look like a small model. */
const PULL = 60;
/** Studs downstream of the lip at which the water lands. */
const THROW = 6;
/** The sheet is several strands: each one's place across the fall and its width, as shares, and how far it is thrown. */
const STRANDS = [
	{ place: -0.33, width: 0.3, thrown: 0.8, shade: 0.5 },
	{ place: 0.02, width: 0.5, thrown: 1.15, shade: 0 },
	{ place: 0.35, width: 0.26, thrown: 0.92, shade: 0.8 },
];
const SHADED = Color3.fromRGB(150, 205, 230);

function addEmitter(parent: BasePart, name: string, size: number, seconds: number): ParticleEmitter {
	const emitter = new Instance("ParticleEmitter");
	emitter.Name = name;
	emitter.Texture = MIST;
	emitter.Color = new ColorSequence(FOAM);
	emitter.Lifetime = new NumberRange(seconds);
	emitter.Size = new NumberSequence(size, 2 * size);
	emitter.Transparency = new NumberSequence(0.45, 1);
	emitter.LightInfluence = 1;
	emitter.Parent = parent;
	return emitter;
}

function addPart(parent: Model, name: string, size: Vector3, frame: CFrame, transparency: number): Part {
	const part = new Instance("Part");
	part.Name = name;
	part.Anchored = true;
	part.CanCollide = false;
	part.CanQuery = false;
	part.CanTouch = false;
	part.CastShadow = false;
	part.Material = Enum.Material.SmoothPlastic;
	part.Color = FOAM;
	part.Transparency = transparency;
	part.Size = size;
	part.CFrame = frame;
	part.Parent = parent;
	return part;
}

/** A sheet of white water, which shows from afar, with streaks falling over it and spray at its foot. */
export function createWaterfall(lip: Vector3, foot: Vector3, width: number): Model {
	const ahead = new Vector3(foot.X - lip.X, 0, foot.Z - lip.Z).Unit;
	const across = ahead.Cross(Vector3.yAxis);
	const drop = lip.Y - foot.Y;
	const landing = new Vector3(lip.X, foot.Y, lip.Z).add(ahead.mul(THROW + 0.06 * drop));
	const top = lip.add(ahead.mul(2));
	const model = new Instance("Model");
	model.Name = "Waterfall";

	for (const { place, width: share, thrown, shade } of STRANDS) {
		const sideways = across.mul(place * width);
		const from = top.add(sideways);
		const to = top.Lerp(landing, thrown).add(sideways.mul(1.25));
		const bottom = new Vector3(to.X, foot.Y, to.Z);
		// Water leaves the lip level and then curves down, so each strand has a bend near its top.
		const bend = new Vector3(
			math.lerp(from.X, to.X, 0.55),
			math.lerp(from.Y, foot.Y, 0.2),
			math.lerp(from.Z, to.Z, 0.55),
		);
		for (const [upper, lower] of [
			[from, bend],
			[bend, bottom],
		]) {
			const up = upper.sub(lower);
			const frame = CFrame.fromMatrix(upper.Lerp(lower, 0.5), across, up.Unit);
			addPart(model, "Sheet", new Vector3(share * width, up.Magnitude + 0.3, 1.2), frame, 0.15).Color = FOAM.Lerp(
				SHADED,
				shade,
			);
		}
	}
	const crest = addPart(
		model,
		"Crest",
		new Vector3(width, 0.5, 4),
		CFrame.fromMatrix(top.sub(ahead.mul(1.5)), across, Vector3.yAxis),
		0.2,
	);
	const streaks = addEmitter(crest, "FallingWater", 2, math.sqrt((2 * drop) / PULL));
	streaks.EmissionDirection = Enum.NormalId.Front;
	streaks.Speed = new NumberRange(4, 7);
	streaks.Acceleration = new Vector3(0, -PULL, 0);
	streaks.Rate = math.min(4 * width, 90);

	const pool = addPart(
		model,
		"Foam",
		new Vector3(1.1 * width, 0.6, 7),
		CFrame.fromMatrix(landing, across, Vector3.yAxis),
		0.2,
	);
	const spray = addEmitter(pool, "Spray", 2 + drop / 10, 1.6);
	spray.Speed = new NumberRange(3, 8);
	spray.SpreadAngle = new Vector2(50, 50);
	spray.Rate = 12;
	return model;
}
