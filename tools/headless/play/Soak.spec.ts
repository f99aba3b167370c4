import { createRandom } from "../base/Random";
import { Cloud } from "../core/Cloud";
import type { Engine } from "../engine/Engine";
import { sized } from "../testing/Files";
import { expectThat } from "../testing/Play";
import { openSculptor, startEndless, startVisited } from "../testing/Servers";

const STEP_SECONDS = 1;
/** Two autosaves. */
const SAFE_SECONDS = 120;
const TILES = 150;
/** Seconds, for each server in turn. */
const CLOCK_ERRORS = [0, 365 * 86_400, -300, 0, -365 * 86_400, 45];

interface Edit {
	readonly time: number;
	readonly height: number;
	/** Whether the place promises to have kept it. */
	isPromised: boolean;
}

interface Life {
	readonly engine: Engine;
	readonly sculptor: ReturnType<typeof openSculptor>;
	readonly edits: Edit[];
	readonly endsAt: number;
	lastTile?: number;
	isClosed?: () => boolean;
	sawFault?: boolean;
}

/** Far enough apart to fall in several areas, with several tiles in each chunk. */
const placeOf = (tile: number) => [700 * (tile % 5) + 20 * tile.idiv(25), 700 * (tile.idiv(5) % 5)];

export = () => {
	it("loses nothing when many servers close at once", () => {
		const cloud = new Cloud();
		const engines = table.create(sized(10, 24), 0).map(() => startEndless(cloud));
		const placesOf = (server: number) =>
			table.create(12, 0).map((_, site) => [700 * (site % 4) + 20 * server, 700 * site.idiv(4)]);
		const heights = engines.map((engine, server) => {
			const { stroke } = openSculptor(engine);
			return engine.call(() =>
				placesOf(server)
					.map(([x, z]) => stroke("tile", x, z, 2))
					.join(),
			);
		});
		let closing = engines.map((engine) => ({ engine, isClosed: engine.beginShutDown() }));
		while (!closing.isEmpty()) {
			for (const { engine } of closing) engine.stepFor(0.05);
			closing = closing.filter(({ isClosed }) => !isClosed());
		}
		const last = startVisited(cloud);
		const { heightAt } = openSculptor(last);
		heights.forEach((made, server) =>
			expect(
				last.call(() =>
					placesOf(server)
						.map(([x, z]) => heightAt(x, z))
						.join(),
				),
			).to.equal(made),
		);
	});

	it("loses no promised edit over many server lives with crashes, overlaps, wrong clocks and a faulty DataStore", () => {
		const random = createRandom(13) as Random;
		const cloud = new Cloud();
		const history = table.create(TILES, 0).map((): Edit[] => []);
		const tally = { started: 0, crashes: 0, overlaps: 0, faults: 0, undos: 0 };
		const most = sized(6, 200);
		let lives: Life[] = [];
		let [time, faultEndsAt, calmEndsAt, fault] = [0, 0, 20, 0];

		function start() {
			cloud.unixTime = 1_800_000_000 + time;
			const engine = startEndless(cloud, { clockError: CLOCK_ERRORS[tally.started % CLOCK_ERRORS.size()] });
			const sculptor = openSculptor(engine);
			lives.push({
				engine,
				sculptor,
				edits: [],
				endsAt: time + engine.scheduler.clock() + random.NextInteger(5, 260),
			});
			tally.started += 1;
			if (lives.size() > 1) tally.overlaps += 1;
		}

		function edit(life: Life) {
			const isUndo = life.lastTile !== undefined && random.NextNumber() < 0.2;
			const tile = isUndo ? life.lastTile! : random.NextInteger(0, TILES - 1);
			const [x, z] = placeOf(tile);
			const height = life.engine.call(() => {
				if (!isUndo) return life.sculptor.stroke("tile", x, z, random.NextInteger(0, 1) * 2 - 1);
				return life.sculptor.undo() === "done" ? life.sculptor.heightAt(x, z) : false;
			});
			life.lastTile = isUndo ? undefined : tile;
			if (height === false) return;
			const made = { time: life.engine.unixTime(), height, isPromised: false };
			history[tile].push(made);
			life.edits.push(made);
			if (isUndo) tally.undos += 1;
		}

		/** Returns whether the server is still there. */
		function advance(life: Life) {
			const { engine, edits } = life;
			// A server that has just started is ahead of the others, which catch up.
			const behind = 1_800_000_000 + time - engine.unixTime();
			if (behind <= 0) return true;
			engine.stepFor(behind);
			if (time < life.endsAt && random.NextNumber() < 0.1) edit(life);
			for (const made of edits) made.isPromised ||= made.time < engine.unixTime() - SAFE_SECONDS;
			if (time < life.endsAt) return true;
			if (!life.isClosed && random.NextNumber() < 0.4) {
				tally.crashes += 1;
				return false;
			}
			life.isClosed ??= engine.beginShutDown();
			life.sawFault ||= time < faultEndsAt;
			if (!life.isClosed()) return true;
			for (const made of edits) made.isPromised ||= !life.sawFault;
			return false;
		}

		while (tally.started < most || !lives.isEmpty()) {
			time += STEP_SECONDS;
			if (time >= calmEndsAt) {
				[fault, faultEndsAt] = [tally.faults++ % 3, time + random.NextInteger(5, 40)];
				calmEndsAt = faultEndsAt + random.NextInteger(60, 150);
			}
			const isFaulty = time < faultEndsAt;
			cloud.isThrottled = isFaulty && fault === 0;
			cloud.doFailedWritesLand = fault === 1;
			cloud.failures = isFaulty && fault > 0 ? 1_000_000 : 0;
			if (tally.started < most && lives.size() < 3 && random.NextNumber() < 0.03) start();
			lives = lives.filter(advance);
		}

		[cloud.isThrottled, cloud.failures] = [false, 0];
		cloud.unixTime = 1_800_000_000 + time;
		const last = startVisited(cloud);
		const { heightAt } = openSculptor(last);
		let promised = 0;
		history.forEach((edits, tile) => {
			const kept = edits.filter(({ isPromised }) => isPromised);
			promised += kept.size();
			if (kept.isEmpty()) return;
			const since = math.max(...kept.map((made) => made.time));
			const [x, z] = placeOf(tile);
			const height = last.call(() => heightAt(x, z));
			assert(
				edits.some((made) => made.time >= since && made.height === height),
				`tile ${tile} is at ${height}, which no edit since ${since} made`,
			);
		});
		expectThat(promised, ">", 4 * most);
		for (const [, count] of pairs(tally)) expectThat(count, ">", 0);
	});
};
