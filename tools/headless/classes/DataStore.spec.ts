import { Cloud } from "../core/Cloud";
import { Node } from "../core/Node";
import { expectText, expectThat } from "../testing/Play";
import { startGame } from "../testing/Servers";

/** Starts Luau on a new server of a game. The result holds what it returns, once it has. */
function start(cloud: Cloud, source: string, players = 0) {
	const { engine } = startGame(cloud, players);
	const module = new Node(engine, "ModuleScript");
	module.set(
		"Source",
		`local service = game:GetService("DataStoreService") local store = service:GetDataStore("Test")
		local fresh = Instance.new("DataStoreGetOptions") fresh.UseCache = false
		local function count(most, request)
			for index = 1, most do
				local ok, problem = pcall(request, index)
				if not ok then return (index - 1) .. " " .. problem end
			end
			return "all"
		end
		${source}`,
	);
	const result: { value?: unknown } = {};
	const body = coroutine.create(() => (result.value = engine.server.requireModule(module)));
	engine.scheduler.defer(body, engine.server, []);
	return { engine, result };
}

function evaluate(cloud: Cloud, source: string, players = 0) {
	const { engine, result } = start(cloud, source, players);
	engine.stepUntil(() => result.value !== undefined);
	return result.value as string;
}

export = () => {
	it("gives a server separate budgets that grow with its players, and UpdateAsync spends two", () => {
		const source = `store:UpdateAsync("a", function() return 1 end) store:SetAsync("a", 2) store:ListKeysAsync()
			local left = {}
			for _, kind in { "StandardRead", "StandardWrite", "StandardList", "StandardRemove" } do
				table.insert(left, service:GetRequestBudgetForRequestType(Enum.DataStoreRequestType[kind]))
			end
			return table.concat(left, " ")`;
		expect(evaluate(new Cloud(), source, 2)).to.equal("139 138 8 140");
	});

	it("queues thirty requests past the budget, and drops the rest", () => {
		const source = `local done, dropped, problem = 0, 0, ""
			for index = 1, 100 do
				task.spawn(function()
					local ok, why = pcall(store.GetAsync, store, "key " .. index)
					if ok then done += 1 else dropped += 1 problem = why end
				end)
			end
			task.wait(30) local early = done task.wait(40)
			return early .. " " .. done .. " " .. dropped .. " " .. problem`;
		expectText(evaluate(new Cloud(), source), "60 90 10 301");
	});

	it("shares the game's budget between servers", () => {
		const cloud = new Cloud();
		const write = 'return count(55, function(index) store:SetAsync("key " .. index, 1) end)';
		for (const _ of $range(1, 5)) expect(evaluate(cloud, write)).to.equal("all");
		expectText(evaluate(cloud, write), "25 StandardWriteExperienceThrottled");
		expectText(evaluate(cloud, write, 1), "20 StandardWriteExperienceThrottled");
	});

	it("shares each key's bytes between servers", () => {
		const cloud = new Cloud();
		const write = 'return count(3, function() store:SetAsync("big", string.rep("a", 1000000)) end)';
		expect(evaluate(cloud, write)).to.equal("all");
		expectText(evaluate(cloud, write), "1 KeyThrottled");
		expect(evaluate(cloud, 'return count(20, function() store:GetAsync("big", fresh) end)')).to.equal("all");
		expectText(
			evaluate(cloud, 'return count(9, function() store:UpdateAsync("big", function() end) end)'),
			"6 KeyThrottled",
		);
	});

	it("limits names, values and storage, and stores buffers", () => {
		const cloud = new Cloud();
		const problemWith = (source: string) => evaluate(cloud, `return count(1, function() ${source} end)`);
		expectText(problemWith('store:GetAsync(string.rep("k", 51))'), "102");
		expectText(problemWith('service:GetDataStore("Test", string.rep("s", 51))'), "102");
		expectText(problemWith('store:SetAsync("a", string.rep("a", 4194303))'), "105");
		expectText(problemWith('store:SetAsync("a", Vector3.one)'), "Vector3");
		const source =
			'store:SetAsync("a", { buffer.fromstring("\\255") }) return buffer.readu8(store:GetAsync("a", fresh)[1], 0)';
		expect(evaluate(cloud, source)).to.equal(255);
		const json = "a".rep(4 * 1024 * 1024);
		for (const index of $range(1, 125)) cloud.entries.set(`Test/full ${index}`, { json, updatedMs: 0 });
		expectText(problemWith('store:SetAsync("b", 1)'), "storage limit");
	});

	it("caches a read for four seconds, and runs a transform again after another server's write", () => {
		const cloud = new Cloud();
		const reader = start(
			cloud,
			`local seen = { store:GetAsync("n") or 0 } task.wait(2)
			table.insert(seen, store:GetAsync("n") or 0) table.insert(seen, (store:GetAsync("n", fresh))) task.wait(3)
			table.insert(seen, (store:GetAsync("n")))
			return table.concat(seen, " ")`,
		);
		reader.engine.stepFor(0.5);
		const add = 'local runs = 0 store:UpdateAsync("n", function(n) runs += 1 return (n or 0) + 1 end) return runs';
		const adders = [start(cloud, add), start(cloud, add)];
		for (const _ of $range(1, 60)) for (const { engine } of adders) engine.step();
		expect(adders.map(({ result }) => result.value as number).join()).to.equal("1, 2");
		reader.engine.stepFor(6);
		expect(reader.result.value).to.equal("0 0 2 2");
	});

	it("lists keys by prefix, a page at a time, and removes them", () => {
		const cloud = new Cloud();
		const source = `for _, key in { "a/3", "a/1", "b/1", "a/2", "a/4" } do store:SetAsync(key, 1) end
			store:RemoveAsync("a/2")
			local pages, names = store:ListKeysAsync("a/", 2), ""
			while true do
				for _, key in pages:GetCurrentPage() do names ..= key.KeyName .. " " end
				if pages.IsFinished then return names end
				pages:AdvanceToNextPageAsync()
			end`;
		expect(evaluate(cloud, source)).to.equal("a/1 a/3 a/4 ");
		expectThat(cloud.requests.filter(({ kind }) => kind === "List").size(), ">", 1);
	});
};
