import { createSculptor, loadWorld, mergeSave, presets, saveWorld, type Sculptor, type World } from "..";
import { forEachCell } from "../core/Rect";
import { createRng } from "../noise/Rng";
import { expectThat, refuses } from "../testing/Expectations";
import { apply, fingerprint, grow, OFF_GRID, QUICK, sized } from "../testing/Fixtures";
import { CHANNEL_LIST } from "../world/edits/EditChannels";
import { DAY, shownIn } from "../world/edits/EditLog";
import { isOn, SET_LIST, SETS } from "../world/edits/EditSets";
import { modelOf } from "./Arguments";

const v = (x: number, y: number, z: number) => new Vector3(x, y, z);
const [ANA, GRIEFER, CAL] = [11, 8_000_000_022, -3];
const wood = (origin?: Vector3) =>
	grow(presets.classic({ size: 60, seed: 4, treesAmount: 60, waterHeight: 0 }), { origin });
const plain = (origin?: Vector3) => grow(presets.hills({ size: 40, amplitude: 0 }), { origin });
const riseAt = (world: World, x: number) => world.sample(x, 50)!.height - world.sample(195, 195)!.height;

function editAtRandom(world: World, sculptor: Sculptor, author: number, rng: (low?: number, high?: number) => number) {
	const [x, z] = [rng(20, 280), rng(20, 280)];
	const position = v(x, world.sample(x, z)!.height + rng(-10, 4), z);
	const roll = rng();
	if (roll < 0.25) sculptor.dig({ position, radius: rng(3, 9) });
	else if (roll < 0.4) sculptor.fill({ position, radius: rng(3, 9) });
	else if (roll < 0.5) sculptor.paint({ path: [position], width: 14, surface: "Pavement" });
	else if (roll < 0.55) {
		const y = math.clamp(position.Y, world.recipe.floor + 10, world.recipe.ceiling);
		sculptor.level({ cframe: new CFrame(x, y, z), size: new Vector2(8, 8), blend: 4 });
	} else if (roll < 0.75) apply(sculptor, roll < 0.7 ? "hill" : "corner", x, z, rng(-4, 4));
	else if (roll < 0.85) for (const { id } of world.props({ x, z, radius: 15 })) world.removeProp(id, author);
	else if (roll < 0.96) sculptor.undo();
	else sculptor.redo();
}

/** Everything that shows in a world, by where and what it is: its author and its value. */
function shownEdits(world: World) {
	const { edits, coordinates } = modelOf(world);
	const shown = new Map<string, { author: number; value?: number }>();
	for (const channel of CHANNEL_LIST) {
		forEachCell(coordinates.extent, (x, z) => {
			const edit = shownIn(edits.logAt(channel, x, z));
			assert((edit?.value ?? channel.unedited) === edits.get(channel, x, z));
			if (edit) shown.set(`${channel.name} ${x} ${z}`, edit);
		});
	}
	for (const kind of SET_LIST) {
		for (const [, { entries }] of edits.entriesOf(kind).blocks)
			for (const [key, entry] of entries) if (isOn(entry)) shown.set(`${kind.name} ${key}`, shownIn(entry.log)!);
	}
	return shown;
}

/** The times of the digs and fills that an author's `level` has cleared, which a revert of that author brings back. */
function clearedBy(world: World, author: number) {
	const times = new Set<number>();
	for (const [, { entries }] of modelOf(world).edits.entriesOf(SETS.balls).blocks) {
		for (const [, entry] of entries)
			if (!isOn(entry) && entry.log[0].author === author) for (const { time } of entry.log) times.add(time);
	}
	return times;
}

export = () => {
	it("reverts one of three authors on two servers, and nobody else, also after a restart and an old save", () => {
		const [first, second] = [wood(), wood()];
		const [rng, authors] = [createRng(24), [ANA, GRIEFER, CAL]];
		const sculptors = [first, second].map((world) => authors.map((author) => createSculptor(world, { author })));
		const share = () => {
			mergeSave(first, saveWorld(second, QUICK), QUICK);
			mergeSave(second, saveWorld(first, QUICK), QUICK);
		};
		for (const index of $range(1, sized(400, 1000))) {
			const [server, person] = [math.floor(rng(0, 2)), math.floor(rng(0, 3))];
			editAtRandom([first, second][server], sculptors[server][person], authors[person], rng);
			task.wait();
			if (index % 50 === 0) share();
		}
		const [snapshot, before] = [saveWorld(first, QUICK), shownEdits(first)];
		const points = table.create(4000, 0).map(() => {
			const [x, z] = [rng(10, 290), rng(10, 290)];
			const point = v(x, first.sample(x, z)!.height + rng(-8, 4), z);
			return { point, author: first.authorAt(point) };
		});
		for (const kind of ["heights", "paint", "balls", "removed"])
			for (const author of authors)
				assert(
					[...before].some(([key, edit]) => key.match(kind)[0] !== undefined && edit.author === author),
					`${kind} by ${author}`,
				);

		const cleared = clearedBy(first, GRIEFER);
		first.revert({ author: GRIEFER });
		share();
		const restarted = loadWorld(saveWorld(second, QUICK), QUICK);
		const restored = loadWorld(snapshot, QUICK);
		mergeSave(restored, saveWorld(first, QUICK), QUICK);
		const remerged = loadWorld(saveWorld(first, QUICK), QUICK);
		expect(mergeSave(remerged, snapshot, QUICK)).to.equal(0);
		for (const world of [first, second, restarted, restored, remerged]) {
			const after = shownEdits(world);
			for (const [key, { author }] of after) assert(author !== GRIEFER, `${key} is still the griefer's`);
			for (const [key, { author, value }] of before) {
				const isSame = after.get(key)?.author === author && after.get(key)?.value === value;
				assert(author === GRIEFER || isSame, `${key} of ${author} has changed`);
			}
			for (const { point, author } of points) {
				const ball = modelOf(world).balls.at({ x: point.X, y: point.Y, z: point.Z });
				if (author === GRIEFER) expect(world.authorAt(point)).never.to.equal(GRIEFER);
				else if (ball && cleared.has(ball.edit.time)) expect(world.authorAt(point)).to.equal(ball.edit.author);
				else expect(world.authorAt(point)).to.equal(author);
			}
			expect(fingerprint(world)).to.equal(fingerprint(first));
		}
	});

	it("shows what a reverted author had built over, under two griefers too, and takes their later work", () => {
		const world = plain();
		[ANA, GRIEFER, CAL].forEach((author) => apply(createSculptor(world, { author }), "tile", 50, 50, 1));
		const seen = () => `${riseAt(world, 50)} ${world.authorAt(v(50, 0, 50))}`;
		world.revert({ author: GRIEFER });
		expect(seen()).to.equal(`15 ${CAL}`);
		world.revert({ author: CAL });
		expect(seen()).to.equal(`5 ${ANA}`);
		apply(createSculptor(world, { author: CAL }), "tile", 50, 50, 1);
		expect(riseAt(loadWorld(saveWorld(world)), 50)).to.equal(10);
	});

	it("takes 150 digs away, and opens the tunnel that a griefer filled over and over", () => {
		const world = plain();
		const y = world.sample(0, 0)!.height - 12;
		createSculptor(world, { author: ANA }).dig({ position: v(30, y, 30), radius: 5 });
		const griefer = createSculptor(world, { author: GRIEFER });
		for (const index of $range(0, 149)) {
			griefer.dig({ position: v(50 + 12 * (index % 12), y, 20 + 12 * index.idiv(12)), radius: 5 });
			griefer.dig({ position: v(30, y, 30), radius: 7 });
			griefer.fill({ position: v(30, y, 30), radius: 8 });
		}
		expect(world.authorAt(v(30, y, 30))).to.equal(GRIEFER);
		world.revert({ author: `${GRIEFER} ` as never });
		expect([world.isSolid(v(30, y, 30))!, world.isSolid(v(50, y, 20))!].join()).to.equal("false, true");
		expect([...shownEdits(world)].map(([, { author }]) => author).join()).to.equal(`${ANA}`);
	});

	it("leaves grief its own author's after another has edited it and undone that", () => {
		const world = plain();
		apply(createSculptor(world, { author: GRIEFER }), "tile", 50, 50, 3);
		const others = [1, 2, 3, 4].map((author) => createSculptor(world, { author }));
		for (const sculptor of others) apply(sculptor, "tile", 50, 50, 1);
		const stale = saveWorld(world);
		while (!others.isEmpty()) expect(others.pop()!.undo()).to.equal("done");
		mergeSave(world, stale);
		expect(`${riseAt(world, 50)} ${world.authorAt(v(50, 0, 50))}`).to.equal(`15 ${GRIEFER}`);
		world.revert({ author: GRIEFER });
		expect(riseAt(world, 50)).to.equal(0);
	});

	it("does not let an undo bring back what another server has reverted meanwhile", () => {
		const [griefed, other] = [plain(), plain()];
		const sculptor = createSculptor(griefed, { author: GRIEFER });
		apply(sculptor, "tile", 50, 50, 3);
		task.wait();
		other.revert({ author: GRIEFER });
		task.wait(0.05);
		apply(sculptor, "tile", 50, 50, 1);
		mergeSave(griefed, saveWorld(other));
		expect([sculptor.undo(), riseAt(griefed, 50)].join()).to.equal("done, 0");
	});

	it("reverts only since a time, back to the same author's work of an earlier day, and only in an area", () => {
		const world = plain(OFF_GRID);
		const at = (x: number) =>
			world.sample(OFF_GRID.X + x, OFF_GRID.Z + 50)!.height - world.sample(OFF_GRID.X, OFF_GRID.Z)!.height;
		const sculptor = createSculptor(world, { author: ANA });
		const raiseBoth = () => [50, 150].forEach((x) => apply(sculptor, "tile", OFF_GRID.X + x, OFF_GRID.Z + 50, 1));
		const { clock } = modelOf(world).edits;
		clock.correct(-2 * DAY);
		raiseBoth();
		clock.correct(2 * DAY);
		raiseBoth();
		raiseBoth();
		world.revert({ author: ANA, since: os.time() + 3600 });
		world.revert({
			author: ANA,
			since: os.time() - 3600,
			area: { x: OFF_GRID.X + 50, z: OFF_GRID.Z + 50, radius: 20 },
		});
		expect([at(50), at(150)].join()).to.equal("5, 15");
	});

	it("lets an edit win over one that a clock a year ahead has dated, and reverts that one", () => {
		const [ahead, right] = [plain(), plain()];
		modelOf(ahead).edits.clock.correct(365 * DAY);
		for (const x of [50, 100]) apply(createSculptor(ahead, { author: GRIEFER }), "tile", x, 50, 3);
		const early = saveWorld(ahead);
		mergeSave(right, early);
		apply(createSculptor(right, { author: ANA }), "tile", 50, 50, -1);
		mergeSave(ahead, saveWorld(right));
		expect(riseAt(ahead, 50)).to.equal(10);
		right.revert({ author: GRIEFER });
		mergeSave(right, early);
		expect([riseAt(right, 50), riseAt(right, 100)].join()).to.equal("10, 0");
	});

	it("keeps a save small through a thousand authors of one cell, and a thousand reverts of one author", () => {
		const world = plain();
		const empty = saveWorld(world).size();
		for (const author of $range(1, 1000)) {
			apply(createSculptor(world, { author }), "tile", 50, 50, author % 2 === 0 ? 1 : -1);
			world.revert({ author: GRIEFER });
		}
		expectThat(saveWorld(world).size() - empty, "<", 450);
	});

	it("says what is wrong with an author or a time", () => {
		const world = plain();
		for (const author of [0, 1.5, "Ana", 0 / 0] as never[])
			refuses(() => createSculptor(world, { author }), "UserId");
		refuses(() => world.revert({} as never), "revert.author");
		refuses(() => world.revert({ author: 1, since: 1.8e12 }), "seconds");
		for (const x of [0 / 0, 1e12]) expect(world.authorAt(v(x, 0, 0))).to.equal(undefined);
	});
};
