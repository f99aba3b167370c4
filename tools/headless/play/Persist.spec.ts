import { Cloud } from "../core/Cloud";
import type { Engine } from "../engine/Engine";
import { sized } from "../testing/Files";
import { expectText, expectThat, problemOf, warningsOf } from "../testing/Play";
import { AREA_KEY, closeTogether, cloudWithAreas, entriesLike, startGame, stepTogether } from "../testing/Servers";

const YEAR = 365 * 86_400;

/** As a game's own scripts might. */
function spendReads(engine: Engine) {
	const service = engine.service("DataStoreService").instance as unknown as DataStoreService;
	const store = service.GetDataStore("Coins");
	let key = 0;
	while (service.GetRequestBudgetForRequestType("StandardRead" as never) > 0) store.GetAsync(`${key++}`);
}

export = () => {
	it("keeps many worlds of one server apart, and makes no request for one that has stopped", () => {
		const cloud = new Cloud();
		const keys = ["1", "12", "plot 1", "1/index", "x".rep(50), `${"x".rep(49)}y`];
		const first = startGame(cloud, keys.size());
		const heights = keys.map((key, index) => {
			const { stroke, saving } = first.open(key, 32);
			return first.engine.call(() => {
				const height = stroke("tile", 50, 50, index + 1);
				expect(saving.refusal()).to.equal(undefined);
				expect(saving.stop()).to.equal(true);
				expectText(saving.refusal()!, "no longer");
				return height;
			});
		});
		const requests = cloud.requests.size();
		first.engine.stepFor(130);
		expect(cloud.requests.size()).to.equal(requests);

		const second = startGame(cloud, keys.size());
		expect(keys.map((key) => second.open(key, 32).world.sample(50, 50)!.height).join()).to.equal(heights.join());
	});

	it("stores what a world held before, and what is merged into it afterwards", () => {
		const cloud = new Cloud();
		const { engine, library } = startGame(cloud);
		const heights = engine.call(() => {
			const [world, other] = [0, 1].map(() => library.createWorld(library.presets.hills({ size: 32 })));
			[world, other].forEach((each, index) => {
				const stroke = library.createSculptor(each).begin("tile", 50 + 50 * index, 50);
				stroke.drag(2);
				stroke.commit();
			});
			const saving = library.persist(world, { store: "Worlds", key: 7 });
			library.mergeSave(world, library.saveWorld(other));
			expect(saving.flush()).to.equal(true);
			return [50, 100].map((x) => world.sample(x, 50)!.height);
		});
		const { world } = startGame(cloud).open(" 7 ", 32);
		expect([50, 100].map((x) => world.sample(x, 50)!.height).join()).to.equal(heights.join());
	});

	it("goes on trying for a world that stopped during an outage, and tells its listeners", () => {
		const cloud = new Cloud();
		const { engine, open } = startGame(cloud);
		const { stroke, saving } = open("plot", 32);
		const heard: string[] = [];
		const height = engine.call(() => {
			saving.onNotice((notice) => heard.push(notice ?? "well"));
			cloud.failures = 1000;
			const made = stroke("tile", 50, 50, 2);
			expect(saving.stop()).to.equal(false);
			return made;
		});
		cloud.failures = 0;
		engine.stepFor(30);
		expect(heard.size()).to.equal(2);
		expectText(heard[0], "is failing");
		expect(heard[1]).to.equal("well");
		expect(startGame(cloud).open("plot", 32).world.sample(50, 50)!.height).to.equal(height);
	});

	for (const spent of ["the server's", "the whole game's"])
		for (const seconds of [0, 20])
			it(`stores all when it closes after ${seconds} seconds with ${spent} reads used up`, () => {
				const cloud = new Cloud();
				const { engine, open } = startGame(cloud);
				const { stroke } = open("plot", 32);
				engine.stepFor(seconds);
				const height = engine.call(() => stroke("tile", 50, 50, 2));
				if (spent === "the server's") engine.call(() => spendReads(engine));
				else cloud.usage.of("Read").add(engine.unixTime(), 10_000);
				closeTogether([engine]);
				cloud.unixTime += 120;
				expect(startGame(cloud).open("plot", 32).world.sample(50, 50)!.height).to.equal(height);
			});

	it("tells players, and backs off, when every key is throttled", () => {
		const cloud = new Cloud();
		const { engine, open } = startGame(cloud);
		const { stroke, saving } = open("plot", 32);
		const height = engine.call(() => stroke("tile", 50, 50, 2));
		engine.stepFor(50);
		cloud.failure = "KeyThrottled: The request rate exceeds the allowed maximum for the key.";
		cloud.failures = math.huge;
		cloud.requests.clear();
		engine.stepFor(70);
		expectText(saving.notice()!, "not being saved");
		expectThat(cloud.requests.size(), "<", 25);
		cloud.failures = 0;
		engine.stepFor(70);
		expect(saving.notice()).to.equal(undefined);
		expect(startGame(cloud).open("plot", 32).world.sample(50, 50)!.height).to.equal(height);
	});

	it("refuses bad options before any request", () => {
		const cloud = new Cloud();
		expectText(
			problemOf(() => startGame(cloud).open("k".rep(51), 16)),
			"options.key",
		);
		expectText(
			problemOf(() => startGame(cloud).open(" ", 16)),
			"options.key",
		);
		expectText(
			problemOf(() => startGame(cloud).open("a", 16, 1, { stroe: "x" })),
			"stroe",
		);
		expect(cloud.requests.size()).to.equal(0);
	});

	it("starts with the same requests when a hundred times the areas are edited, and reads one when it is needed", () => {
		const [few, many] = [4, 400].map((areas) => {
			const { cloud, last } = cloudWithAreas(areas);
			cloud.unixTime += 120;
			cloud.requests.clear();
			const { engine, open } = startGame(cloud);
			const { heightAt } = open("land", "endless");
			const requests = cloud.requests.size();
			expect(engine.call(() => heightAt(last.x, last.z))).to.equal(last.height);
			return requests;
		});
		expect(many).to.equal(few);
	});

	it("splits an area that grows long, while another server writes to it", () => {
		const cloud = new Cloud();
		const [first, second] = [startGame(cloud, 5), startGame(cloud, 5)];
		const [large, small] = [first.open("land", 255, 1), second.open("land", 255, 2)];
		const stride = sized(70, 40);
		first.engine.call(() => {
			for (const x of $range(40, 1240, stride)) {
				for (const z of $range(40, 1100, stride)) large.stroke("mountain", x, z, 12);
				first.engine.scheduler.wait();
			}
		});
		second.engine.call(() => small.stroke("hill", 600, 1230, 5));
		expect(first.engine.call(() => large.saving.flush())).to.equal(true);
		expect(second.engine.call(() => small.saving.flush())).to.equal(true);
		stepTogether([first.engine, second.engine], 130);

		const keys = entriesLike(cloud, AREA_KEY);
		expectThat(keys.size(), ">", 4);
		for (const { json } of keys) expectThat(json.size(), "<", 210_000);
		const third = startGame(cloud).open("land", 255);
		for (const x of $range(0, 1270, 35)) {
			for (const z of $range(0, 1270, 35)) {
				for (const { world } of [small, third])
					expect(world.sample(x, z)!.height).to.equal(large.world.sample(x, z)!.height);
			}
		}
		expect(large.world.authorAt(new Vector3(600, 0, 1230))).to.equal(2);
	});

	for (const clockError of [YEAR, -YEAR]) {
		for (const isOut of [false, true]) {
			it(`lets the later edit win beside a clock ${clockError} s ahead${isOut ? " that starts in an outage" : ""}`, () => {
				const cloud = new Cloud();
				const right = startGame(cloud);
				const ofRight = right.open("land", 32, 1);
				right.engine.stepFor(1);
				cloud.failures = isOut ? 1000 : 0;
				const wrong = startGame(cloud, 1, { clockError });
				const ofWrong = wrong.open("land", 32, 2);
				const engines = [right.engine, wrong.engine];
				const raise = (server: typeof right, { stroke }: typeof ofRight, x: number, steps: number) => {
					stepTogether(engines, 3);
					return server.engine.call(() => stroke("tile", x, 50, steps));
				};
				// Neither has seen the other's edit.
				raise(wrong, ofWrong, 50, 1);
				const later = [raise(right, ofRight, 50, 2)];
				raise(right, ofRight, 100, 3);
				later.push(raise(wrong, ofWrong, 100, 4));
				wrong.engine.call(() =>
					ofWrong.sculptor.dig({ position: new Vector3(20, ofWrong.heightAt(20, 20), 20), radius: 6 }),
				);
				cloud.failures = 0;
				stepTogether(engines, 190);
				for (const { world } of [ofRight, ofWrong, startGame(cloud).open("land", 32)]) {
					expect([50, 100].map((x) => world.sample(x, 50)!.height).join()).to.equal(later.join());
					expectThat(world.sample(20, 20)!.height, "<", world.sample(30, 20)!.height - 4);
				}
				expect(wrong.engine.call(() => ofWrong.undo())).to.equal("done");
				expect(ofWrong.world.sample(20, 20)!.height).to.be.near(ofWrong.world.sample(30, 20)!.height, 1);
			});
		}
	}

	it("reverts an author in areas that it has not read, on every server, and for good", () => {
		const cloud = new Cloud();
		const griefed = startGame(cloud);
		const { stroke, heightAt, world } = griefed.open("land", "endless", 13);
		const untouched = griefed.engine.call(() => heightAt(9000, 9000));
		griefed.engine.call(() => stroke("mountain", 9000, 9000, 9));
		const snapshot = griefed.engine.call(() => griefed.library.saveWorld(world));
		stepTogether([griefed.engine], 65);

		const moderator = startGame(cloud);
		const other = moderator.open("land", "endless");
		moderator.engine.call(() => other.world.revert({ author: 13 }));
		moderator.engine.shutDown();
		stepTogether([griefed.engine], 65);
		expect(griefed.engine.call(() => heightAt(9000, 9000))).to.equal(untouched);
		stepTogether([griefed.engine], 65);

		const later = startGame(cloud);
		const restarted = later.open("land", "endless");
		expect(later.engine.call(() => later.library.mergeSave(restarted.world, snapshot))).to.equal(0);
		expect(later.engine.call(() => restarted.heightAt(9000, 9000))).to.equal(untouched);
	});

	it("finds a journal that was never announced, moves it to its area, and empties it", () => {
		const cloud = new Cloud();
		const first = startGame(cloud);
		const { stroke } = first.open("land", 32);
		const height = first.engine.call(() => stroke("tile", 50, 50, 2));
		first.engine.shutDown();
		cloud.entries.delete("Worlds/land/index");

		const second = startGame(cloud);
		expect(second.open("land", 32).world.sample(50, 50)!.height).to.equal(height);
		second.engine.stepFor(50);
		expect(
			entriesLike(cloud, "journal")
				.map(({ json }) => json.size())
				.join(),
		).to.equal("2");
		expect(startGame(cloud).open("land", 32).world.sample(50, 50)!.height).to.equal(height);
	});

	it("never overwrites a key that it cannot read, and saves the rest of the world", () => {
		for (const name of ["land", "land/index", "land/reverts", "land/256,0,256", "land/journal 3"]) {
			const cloud = new Cloud();
			const entry = { json: '{"coins":5}', updatedMs: 5 };
			cloud.entries.set(`Worlds/${name}`, entry);
			const { engine, open } = startGame(cloud);
			const { stroke, saving, world } = open("land", 280);
			const height = engine.call(() => {
				world.revert({ author: 9 });
				stroke("tile", 1350, 50, 1);
				return stroke("tile", 50, 50, 2);
			});
			engine.stepFor(65);
			expectText(saving.notice()!, "Changes");
			expectText(warningsOf(engine).join(), name);
			engine.shutDown();
			expect(cloud.entries.get(`Worlds/${name}`)).to.equal(entry);
			expect(startGame(cloud).open("land", 280).world.sample(50, 50)!.height).to.equal(height);
		}
	});
};
