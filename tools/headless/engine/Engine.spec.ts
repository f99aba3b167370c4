import { joinPlayer } from "../classes/Players";
import { Cloud } from "../core/Cloud";
import type { EngineOptions } from "../core/Host";
import { Node } from "../core/Node";
import { files } from "../testing/Files";
import { expectText, expectThat, has, problemOf } from "../testing/Play";
import { tinted } from "../voxels/Tint";
import { Engine } from "./Engine";

/** Runs Luau as a module of the server's, or of a client's, and returns what it returns. */
function evaluate(source: string, options: EngineOptions & { isClient?: boolean } = {}) {
	const engine = new Engine(files.place, options);
	engine.game.at("StarterPlayer.StarterPlayerScripts.SkerryClient").destroy();
	const module = new Node(engine, "ModuleScript");
	module.set(
		"Source",
		`local terrain, V = workspace.Terrain, Vector3.new; return (function() ${source} end)() or false`,
	);
	const realm = options.isClient ? joinPlayer(engine, "Tester") : engine.server;
	return engine.call(() => realm.requireModule(module), realm);
}

const VOXEL = "Region3.new(V(0, 0, 0), V(4, 4, 4))";
const SOLID = `terrain:ReadVoxelChannels(${VOXEL}, 4, {"SolidOccupancy"}).SolidOccupancy[1][1][1]`;

export = () => {
	it("counts time by a script's readings on a counted clock, however long its work takes", () => {
		const framesFor = (work: number) => {
			const engine = new Engine(files.place, { isClockCounted: true });
			engine.call(() => {
				const finish = engine.scheduler.readClock() + 0.05;
				while (engine.scheduler.readClock() < finish) buffer.create(work);
			});
			engine.step();
			return `${engine.scheduler.frame} ${"%.4f".format(engine.scheduler.clock())}`;
		};
		expect(framesFor(0)).to.equal("2 0.0667");
		expect(framesFor(100_000)).to.equal("2 0.0667");
	});

	for (const [source, message] of [
		['return Instance.new("Part").Colour', "not a valid member"],
		['Instance.new("Part").Anchored = 1', "boolean expected"],
		['Instance.new("Part").Material = Enum.PartType.Ball', "Invalid value"],
		['Instance.new("Part").Size = V(2049, 1, 1)', "2048"],
		['Instance.new("BasePart")', "Unable to create"],
		['return Instance.new("Part").AssemblyMass', "does not model"],
		['Instance.new("Part").Destroy()', "Expected ':'"],
		['local part = Instance.new("Part") part:Destroy() part.Parent = workspace', "locked"],
		["workspace.StreamingEnabled = false", "read-only"],
		["return terrain.Decoration", "not a valid member"],
		['workspace:SetAttribute("List", {})', "not a supported"],
		['workspace:WaitForChild("Nothing")', "Infinite yield"],
		['terrain:FillRegion(Region3.new(V(1, 0, 0), V(9, 4, 4)), 4, "Rock")', "aligned"],
		[`terrain:FillRegion(${VOXEL}, 2, "Rock")`, "Resolution has to be 4"],
		["terrain:ReadVoxelChannels(Region3.new(V(0, 0, 0), V(1024, 260, 1024)), 4, {})", "too large"],
		[`terrain:WriteVoxelChannels(${VOXEL}, 4, {SolidOccupancy = {{{1, 1}}}})`, "1x1x1 array expected"],
		[`terrain:WriteVoxelChannels(${VOXEL}, 4, {SolidMaterial = {{{Enum.Material.Water}}}})`, "not a SolidMaterial"],
		['terrain:FillBlock(CFrame.identity, V(-1, 1, 1), "Rock")', "Extents cannot be empty"],
		['terrain:GetMaterialColor("Water")', "Unsupported terrain material"],
		['game:GetService("DataStoreService"):GetDataStore("Any")', "must publish"],
		[`terrain:WriteVoxels(${VOXEL}, 4, {{{}}}, {{{1}}})`, "Bad argument materials to 'WriteVoxels'"],
		['workspace:FindFirstDescendant("Terrain")', "not enabled"],
		["Random.new(1):NextInteger(2, 1)", "interval is empty"],
		['task.defer(error, "from another thread") task.wait()', "from another thread"],
	]) {
		it(`refuses ${source}`, () =>
			expect(
				has(
					problemOf(() => evaluate(source)),
					message,
				),
			).to.equal(true));
	}

	it("defers signals, steps its clock, and does not yield to print", () => {
		const source = `local order = "" workspace.ChildAdded:Connect(function() order ..= "event " end)
			Instance.new("Folder", workspace) print("x") order ..= "after "
			local started = os.clock() task.wait(60)
			return order .. math.round(os.clock() - started)`;
		expect(evaluate(source)).to.equal("after event 60");
	});

	it("moves a part's CFrame with its Position, and rounds an IntValue", () => {
		expect(evaluate('local part = Instance.new("Part") part.Position = V(1, 2, 3) return part.CFrame.Y')).to.equal(
			2,
		);
		expect(evaluate('local value = Instance.new("IntValue") value.Value = 0.35 return value.Value')).to.equal(0);
	});

	it("hides the server's scripts and stores from a client", () => {
		expect(evaluate("return #game.ServerScriptService:GetChildren()", { isClient: true })).to.equal(0);
		const asClient = () =>
			evaluate('game:GetService("DataStoreService"):GetDataStore("Any")', { isClient: true, cloud: new Cloud() });
		expectText(problemOf(asClient), "server");
	});

	it("fills as was measured in Studio", () => {
		expect(evaluate(`terrain:FillBlock(CFrame.new(2, 2, 2), V(1, 1, 1), "Rock") return ${SOLID}`)).to.equal(
			64 / 255,
		);
		expect(evaluate(`terrain:FillBlock(CFrame.new(2, 2.5, 2), V(4, 4, 4), "Rock") return ${SOLID}`)).to.equal(
			223 / 255,
		);
		expect(evaluate(`terrain:FillWedge(CFrame.new(2, 2, 2), V(4, 4, 4), "Rock") return ${SOLID}`)).to.equal(0);
		const carved = `terrain:FillRegion(${VOXEL}, 4, "Grass") terrain:FillBlock(CFrame.new(2, 4, 2), V(4, 4, 4), "Air") return ${SOLID}`;
		expect(evaluate(carved)).to.equal(127 / 255);
	});

	it("fills a ball, and reads and writes voxels with one material each", () => {
		const source = `terrain:FillBall(V(2, 2, 2), 5, "Sand")
			local region = Region3.new(V(0, 0, 0), V(12, 4, 4))
			local materials, occupancy = terrain:ReadVoxels(region, 4)
			local before = materials[2][1][1].Name .. " " .. occupancy[2][1][1] .. " " .. materials.Size.X
			materials[3][1][1], occupancy[3][1][1] = Enum.Material.Water, 0.5
			terrain:WriteVoxels(region, 4, materials, occupancy)
			materials, occupancy = terrain:ReadVoxels(region, 4)
			return before .. ", " .. occupancy[2][1][1] .. " " .. materials[3][1][1].Name .. " " .. occupancy[3][1][1]`;
		expect(evaluate(source)).to.equal("Sand 0.75 3, 0.75 Water 0.5");
	});

	it("has tags, attributes and the ways of finding a child", () => {
		const source = `local tags, heard = game:GetService("CollectionService"), ""
			tags:GetInstanceAddedSignal("Ore"):Connect(function() heard ..= "+" end)
			tags:GetInstanceRemovedSignal("Ore"):Connect(function() heard ..= "-" end)
			local model = Instance.new("Model") local part = Instance.new("WedgePart", Instance.new("Folder", model))
			part:AddTag("Ore") part:SetAttribute("Worth", 3)
			local outside = #tags:GetTagged("Ore")
			model.Parent = workspace model:Clone().Parent = workspace
			local inside = #tags:GetTagged("Ore")
			local found = model:FindFirstChildWhichIsA("BasePart", true):FindFirstAncestorOfClass("Model") == model
			part:Destroy() task.wait()
			return table.concat({outside, inside, heard, part:GetAttributes().Worth, tostring(found), tostring(model:FindFirstChildWhichIsA("BasePart"))}, " ")`;
		expect(evaluate(source)).to.equal("0 2 ++- 3 true nil");
	});

	it("has a Random that repeats for a seed, and spreads evenly", () => {
		const source = `local random, sum, seen = Random.new(7.9), 0, {}
			local twin = Random.new(7)
			for _ = 1, 4000 do sum += random:NextNumber() twin:NextNumber() end
			local isSame = random:Clone():NextNumber() == twin:NextNumber() and Random.new(8):NextNumber() ~= Random.new(7):NextNumber()
			for _ = 1, 200 do seen[random:NextInteger(1, 6)] = true end
			return string.format("%s %.1f %d %s", tostring(isSame), sum / 4000, #seen, typeof(random))`;
		expect(evaluate(source)).to.equal("true 0.5 6 Random");
	});

	it("only tints a material: grey takes no colour, and dark stays dark", () => {
		const [grass, mud] = [Color3.fromRGB(106, 127, 63), Color3.fromRGB(58, 46, 36)];
		expect(tinted(grass, grass).ToHex()).to.equal(grass.ToHex());
		expect(
			tinted(mud, new Color3(1, 1, 1))
				.ToHex()
				.lower(),
		).to.equal("5d5d5d");
		expectThat(tinted(Color3.fromRGB(198, 189, 181), new Color3(0, 0.8, 0)).ToHSV()[1], "<", 0.2);
	});

	it("shows rays a block filled to 44 at 46, and only after some frames", () => {
		const source = `local params = RaycastParams.new() params.IgnoreWater = true
			terrain:FillBlock(CFrame.new(0, 22, 0), V(64, 44, 64), "Grass")
			local early = workspace:Raycast(V(1, 99, 1), V(0, -99, 0), params) task.wait(0.1)
			return tostring(early) .. " " .. workspace:Raycast(V(1, 99, 1), V(0, -99, 0), params).Position.Y`;
		expect(evaluate(source)).to.equal("nil 46");
	});

	const HISTORY = 'local history = game:GetService("ChangeHistoryService")';
	for (const [source, message] of [
		['Instance.new("Part").Parent = workspace', "outside a recording"],
		[`terrain:FillRegion(${VOXEL}, 4, "Rock")`, "outside a recording"],
		[`${HISTORY} history:FinishRecording("none", Enum.FinishRecordingOperation.Commit)`, "ecording"],
		[
			`${HISTORY} local id = history:TryBeginRecording("Any") workspace.CurrentCamera:Destroy() history:FinishRecording(id, Enum.FinishRecordingOperation.Cancel)`,
			"locked",
		],
		['Instance.new("StringValue").Value = string.rep("a", 200001)', "too long"],
	]) {
		it(`refuses in edit mode ${source}`, () =>
			expectText(
				problemOf(() => evaluate(source, { isEditing: true })),
				message,
			));
	}

	it("keeps recordings from game scripts, opens one at a time, and reverts a cancelled one", () => {
		const source = `${HISTORY} local id = history:TryBeginRecording("First")
local second = history:TryBeginRecording("Second")
terrain:FillRegion(${VOXEL}, 4, "Rock")
Instance.new("Part", workspace)
history:FinishRecording(id, Enum.FinishRecordingOperation.Cancel)
return tostring(second) .. tostring(workspace:FindFirstChild("Part")) .. ${SOLID}`;
		expect(evaluate(source, { isEditing: true })).to.equal("nilnil0");
		expectText(
			problemOf(() => evaluate(source)),
			"not a valid member",
		);
	});

	it("encodes base64 as the standard does", () => {
		const source = `local service = game:GetService("EncodingService")
			local encoded = service:Base64Encode(buffer.fromstring("fooba"))
			return buffer.tostring(encoded) .. buffer.tostring(service:Base64Decode(encoded))`;
		expect(evaluate(source)).to.equal("Zm9vYmE=fooba");
	});
};
