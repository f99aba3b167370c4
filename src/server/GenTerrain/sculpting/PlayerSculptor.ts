import { DRAG_SECONDS, HAND_RADIUS, HAND_SECONDS, type HandTool } from "../../../shared/Rules";
import type { Sculptor, Stroke, Tool } from "../../../skerry";

/** A stroke holds its cells against everyone else, so it cannot stay open for ever. */
const STROKE_SECONDS = 60;
/** Studs. */
const LONGEST_DAB = 60;

/** One player's sculptor, and the stroke that they have open. */
export class PlayerSculptor {
	private stroke?: Stroke;
	private openedAt = 0;
	private draggedAt = -math.huge;
	private wanted?: number;

	private lastDab?: { position: Vector3; at: number };

	/** `paintSurface` is what the paint tool lays. */
	constructor(
		readonly sculptor: Sculptor,
		private readonly paintSurface: string,
	) {}

	use(tool: HandTool, position: Vector3): void {
		const { sculptor, lastDab } = this;
		if (tool === "dig") sculptor.dig({ position, radius: HAND_RADIUS });
		else if (tool === "fill") sculptor.fill({ position, radius: HAND_RADIUS });
		else {
			// Dabs that follow each other make one line.
			const isJoined =
				lastDab &&
				os.clock() < lastDab.at + 2 * HAND_SECONDS &&
				lastDab.position.sub(position).Magnitude < LONGEST_DAB;
			sculptor.paint({
				path: isJoined ? [lastDab.position, position] : [position],
				width: 1.5 * HAND_RADIUS,
				surface: this.paintSurface,
			});
			this.lastDab = { position, at: os.clock() };
		}
	}

	begin(tool: Tool, x: number, z: number): void {
		this.stroke = this.sculptor.begin(tool, x, z);
		this.openedAt = os.clock();
	}

	/** Only the latest amount is applied, at the next `update`. Undefined takes it back. */
	drag(amount: number | undefined): void {
		this.wanted = amount;
	}

	/** An amount of 0 cancels. */
	finish(amount: number): void {
		const { stroke } = this;
		this.stroke = undefined;
		try {
			stroke?.drag(amount);
		} finally {
			stroke?.commit();
		}
	}

	/** Whether `update` has something to do. */
	isDue(): boolean {
		const now = os.clock();
		return (
			this.stroke !== undefined &&
			(now > this.openedAt + STROKE_SECONDS ||
				(this.wanted !== undefined && now >= this.draggedAt + DRAG_SECONDS))
		);
	}

	update(): void {
		if (os.clock() > this.openedAt + STROKE_SECONDS) return this.finish(0);
		if (this.wanted === undefined) return;
		const { wanted } = this;
		[this.wanted, this.draggedAt] = [undefined, os.clock()];
		this.stroke?.drag(wanted);
	}
}
