// What the shipped models are made with. Each stands on the origin, and faces -Z.
import { createRng, type Rng } from "../../noise/Rng";

export interface Look {
	readonly name: string;
	readonly color: Color3;
	readonly material: Enum.Material;
	/** False for leaves, which a player walks through. */
	readonly isSolid: boolean;
}

export const at = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z);

/** The golden angle, by which things that are set around a stem never line up. */
export const SPIRAL = 2.4;

export function look(name: string, hex: string, material: Enum.Material["Name"], isSolid = true): Look {
	return { name, color: Color3.fromHex(hex), material: Enum.Material[material], isSolid };
}

/** Builds one model from parts. */
export class Kit {
	readonly model = new Instance("Model");
	readonly rng: Rng;

	constructor(name: string, seed: number) {
		this.model.Name = name;
		this.rng = createRng(seed);
	}

	/** The same look, lighter by up to `most` of the way to white, or as much darker. */
	shade(base: Look, most: number, bias = 0): Look {
		const amount = bias + this.rng(-most, most);
		return {
			...base,
			color: base.color.Lerp(
				amount > 0 ? new Color3(0.93, 0.95, 0.62) : new Color3(0, 0.03, 0.06),
				math.abs(amount),
			),
		};
	}

	/** A turn about the vertical, and a tilt of up to `most` radians. */
	tumble(most: number): CFrame {
		return CFrame.Angles(this.rng(-most, most), 0, this.rng(-most, most)).mul(
			CFrame.Angles(0, this.rng(0, 2 * math.pi), 0),
		);
	}

	add(
		{ name, color, material, isSolid }: Look,
		size: Vector3,
		frame: CFrame,
		shape: "Part" | "WedgePart" | "CornerWedgePart" = "Part",
	): BasePart {
		const part = new Instance(shape);
		part.Name = name;
		part.Anchored = true;
		part.CanTouch = false;
		part.CanCollide = isSolid;
		part.Material = material;
		part.Color = color;
		part.TopSurface = part.BottomSurface = Enum.SurfaceType.Smooth;
		part.Size = size;
		part.CFrame = frame;
		part.Parent = this.model;
		return part;
	}

	/** An upright cylinder whose base is at `foot`. A Part's own runs along its X. */
	drum(style: Look, foot: Vector3, width: number, height: number): void {
		const frame = CFrame.Angles(0, 0, math.pi / 2).add(foot.add(at(0, height / 2, 0)));
		(this.add(style, at(height, width, width), frame) as Part).Shape = Enum.PartType.Cylinder;
	}

	ball(style: Look, middle: Vector3, width: number): void {
		(this.add(style, at(width, width, width), new CFrame(middle)) as Part).Shape = Enum.PartType.Ball;
	}

	/** An upright box whose underside has its middle at `foot`. */
	block(style: Look, foot: Vector3, size: Vector3): void {
		this.add(style, size, new CFrame(foot.add(at(0, size.Y / 2, 0))));
	}

	/** A square pyramid whose base has its middle at `foot`. It is four CornerWedgeParts. */
	pyramid(style: Look, foot: Vector3, width: number, height: number): void {
		for (const turn of $range(0, 3)) {
			const frame = CFrame.Angles(0, (turn * math.pi) / 2, 0)
				.add(foot)
				.mul(new CFrame(-width / 4, height / 2, width / 4));
			this.add(style, at(width / 2, height, width / 2), frame, "CornerWedgePart");
		}
	}

	/** A square beam from one point to another. */
	beam(style: Look, from: Vector3, to: Vector3, thickness: number): void {
		const up = to.sub(from);
		const side = up.Cross(at(this.rng(-1, 1), 0.1, this.rng(0.2, 1))).Unit;
		this.add(style, at(thickness, up.Magnitude, thickness), CFrame.fromMatrix(from.Lerp(to, 0.5), side, up.Unit));
	}

	/** A pyramid whose tip is at `to`, and whose base is `width` across around `from`. It is one CornerWedgePart, leant over. */
	spike(style: Look, from: Vector3, to: Vector3, width: number, turn: number): void {
		const length = to.sub(from).Magnitude;
		const size = at(width, math.sqrt(math.max(length * length - (width * width) / 2, 0.1)), width);
		// In the part's own frame, from the middle of its base to its tip; and a direction square to that.
		const axis = at(width / 2, size.Y, -width / 2).Unit;
		const side = at(1, 0, 1).Unit;
		const up = to.sub(from).Unit;
		const across = up.Cross(at(math.cos(turn), 0.01, math.sin(turn))).Unit;
		const frame = CFrame.fromMatrix(from, across, up).mul(CFrame.fromMatrix(Vector3.zero, side, axis).Inverse());
		this.add(style, size, frame.mul(new CFrame(0, size.Y / 2, 0)), "CornerWedgePart");
	}

	/** A flat, pointed leaf from one point to another. */
	blade(style: Look, from: Vector3, to: Vector3, width: number, isTipFirst = false): void {
		const along = isTipFirst ? from.sub(to) : to.sub(from);
		const across = along.Cross(at(0.01, 1, 0)).Unit;
		// A WedgePart is a right triangle, so it is leant to put its tip on the line.
		const frame = CFrame.fromMatrix(from.Lerp(to, 0.5), along.Unit.Cross(across), along.Unit);
		const lean = CFrame.Angles(-math.atan(width / 2 / along.Magnitude), 0, 0);
		this.add(style, at(0.1, along.Magnitude, width), frame.mul(lean), "WedgePart");
	}
}

/** A point `out` studs from the vertical axis, at a turn about it and a height. */
export function around(turn: number, out: number, y: number): Vector3 {
	return at(out * math.cos(turn), y, out * math.sin(turn));
}

/** `count` ways to make a model, each with its own seed and number. */
export function variants(name: string, count: number, make: (kit: Kit, variant: number) => void): (() => Model)[] {
	return table.create(count, 0).map((_, variant) => () => {
		const kit = new Kit(name, 100 * name.size() + variant);
		make(kit, variant);
		return kit.model;
	});
}
