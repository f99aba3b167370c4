/** Studs by which a slab's top lies over its line, so that the ground does not show through. */
const LIFT = 0.1;

/** For each stretch of a path, the middle of the top of a level slab along it, and its length. */
export function slabsAlong(path: Vector3[], breadth: number): { frame: CFrame; length: number }[] {
	const slabs = path.mapFiltered((to, index) => {
		const from = path[math.max(index - 1, 0)];
		const back = from.sub(to);
		if (back.Magnitude < 0.1) return undefined;
		const right = Vector3.yAxis.Cross(back).Unit;
		// Slabs whose tops were in one plane would flicker where they overlap.
		const middle = from.Lerp(to, 0.5).add(new Vector3(0, LIFT + 0.02 * (index % 2), 0));
		return { frame: CFrame.fromMatrix(middle, right, back.Unit.Cross(right)), length: back.Magnitude };
	});
	return slabs.map(({ frame, length }, index) => {
		// On a bend they overlap, or there would be a gap at the outer edge.
		const turns = [index - 1, index + 1].map(
			(other) => slabs[other]?.frame.XVector.sub(frame.XVector).Magnitude ?? 0,
		);
		return { frame, length: length + 0.7 * breadth * math.max(turns[0], turns[1], 0.02) };
	});
}
