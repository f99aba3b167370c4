import { leavePlayer } from "../classes/Players";
import { Cloud, type RequestKind } from "../core/Cloud";
import { sized } from "../testing/Files";
import { expectThat } from "../testing/Play";
import { AREA_KEY, closeTogether, entriesLike, startGame, stepTogether } from "../testing/Servers";

/** A save whose one area is at least this long. */
function cloudWithArea(characters: number) {
	const cloud = new Cloud();
	const { engine, open } = startGame(cloud, 5);
	const { stroke, saving } = open("land", 255);
	for (let hill = 0; (entriesLike(cloud, AREA_KEY)[0]?.json.size() ?? 0) < characters;) {
		engine.call(() => {
			for (const _ of $range(1, 8)) stroke("mountain", 70 + 100 * (hill % 12), 300 + 100 * (hill++).idiv(12), 12);
			saving.flush();
		});
		engine.stepFor(5);
	}
	engine.shutDown();
	assert(entriesLike(cloud, AREA_KEY).size() === 1);
	return cloud;
}

/** Servers of one player each. They start one after another, as one key gives only 25 MB a minute. */
function startMany(cloud: Cloud, size: number, count: number) {
	return table.create(count, 0).map((_, index) => {
		cloud.unixTime += 0.4;
		const { engine, open } = startGame(cloud);
		return { engine, ...open("land", size, index + 1) };
	});
}

/** The most requests of a kind in any minute from a time on, over what the whole game may make. */
function largestShare(cloud: Cloud, kind: RequestKind, from: number) {
	const times = cloud.requests.filter((request) => request.kind === kind && request.at >= from).map(({ at }) => at);
	let [most, first] = [0, 0];
	times.sort().forEach((time, last) => {
		while (times[first] <= time - 60) first += 1;
		most = math.max(most, last - first + 1);
	});
	return most / (300 + (kind === "Read" ? 40 : 20) * cloud.users);
}

export = () => {
	// Without players, a game has the least budget.
	for (const [scene, count] of [
		["after their players have left", sized(8, 200)],
		["after an autosave", sized(8, 40)],
	] as const) {
		it(`loses nothing when servers that edit one long area close at once, ${scene}`, () => {
			const cloud = cloudWithArea(sized(20_000, 130_000));
			const servers = startMany(cloud, 255, count);
			const engines = servers.map(({ engine }) => engine);
			const placesOf = (server: number) =>
				[0, 1, 2].map((row) => [10 * (server % 100), 20 + 60 * row + 20 * server.idiv(100)]);
			const edit = (row: number) =>
				servers.map(({ engine, stroke }, server) =>
					engine.call(() => stroke("tile", placesOf(server)[row][0], placesOf(server)[row][1], 2)),
				);
			stepTogether(engines, 0);
			const heights = [edit(0)];
			if (scene === "after an autosave") stepTogether(engines, 62, 0.25);
			heights.push(edit(1), edit(2));
			if (scene === "after their players have left") {
				for (const engine of engines) for (const [, client] of engine.clients) leavePlayer(client);
				// The starts used the budget of a game with players.
				cloud.usage.of("Read").total(math.huge);
				cloud.usage.of("Write").total(math.huge);
			}
			expectThat(closeTogether(engines), "<", 25);

			cloud.unixTime += 60;
			const { engine, open } = startGame(cloud);
			const { world } = open("land", 255);
			const expectAll = (each: ProductWorld) =>
				heights.forEach((made, row) => {
					const found = made.map(
						(_, server) => each.sample(placesOf(server)[row][0], placesOf(server)[row][1])!.height,
					);
					expect(found.filter((height, server) => height !== made[server]).size()).to.equal(0);
				});
			expectAll(world);
			engine.stepFor(130);
			engine.shutDown();
			for (const { json } of entriesLike(cloud, "journal")) expect(json.size()).to.equal(2);
			expectAll(startGame(cloud).open("land", 255).world);
		});
	}

	it("takes under a third of the game's requests while the store fails, and few while idle", () => {
		const cloud = new Cloud();
		const servers = startMany(cloud, 16, sized(20, 200));
		const engines = servers.map(({ engine }) => engine);
		stepTogether(engines, 5);
		const idleFrom = cloud.unixTime;
		stepTogether(engines, 125, 5);
		expectThat(largestShare(cloud, "Read", idleFrom), "<", 0.1);
		expect(largestShare(cloud, "Write", idleFrom)).to.equal(0);

		const failingFrom = cloud.unixTime;
		cloud.failures = math.huge;
		const heights = servers.map(({ engine, stroke }, server) =>
			engine.call(() => stroke("tile", 0, 0, 1 + (server % 3))),
		);
		stepTogether(engines, 200, 5);
		for (const kind of ["Read", "Write"] as const) {
			expectThat(largestShare(cloud, kind, failingFrom), ">", 0);
			expectThat(largestShare(cloud, kind, failingFrom), "<", 1 / 3);
		}
		cloud.failures = 0;
		stepTogether(engines, 30, 5);
		for (const { saving } of servers) expect(saving.notice()).to.equal(undefined);
		expect(heights.includes(startGame(cloud).open("land", 16).world.sample(0, 0)!.height)).to.equal(true);
	});

	it("leaves a third of a server's budget to the game, however often it is asked to flush", () => {
		const { engine, open } = startGame(new Cloud());
		const { stroke, saving } = open("land", 16);
		const service = engine.service("DataStoreService").instance as DataStoreService;
		let least = math.huge;
		engine.call(() => {
			for (const index of $range(1, 120)) {
				stroke("tile", 0, 0, index % 2 === 0 ? 1 : -1);
				saving.flush();
				least = math.min(least, service.GetRequestBudgetForRequestType(Enum.DataStoreRequestType.UpdateAsync));
			}
		});
		expectThat(least, ">", 31);
		expectThat(least, "<", 40);
	});
};
