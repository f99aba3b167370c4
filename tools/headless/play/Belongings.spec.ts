// The plugin and a builder's own work.
import { createRandom } from "../base/Random";
import { addChild, nodeOf, type Node } from "../core/Node";
import { sized } from "../testing/Files";
import { expectText, expectThat } from "../testing/Play";
import { describeNode, runWith, Studio } from "../testing/Studio";

function openBuilt(style = "smooth") {
	const studio = new Studio();
	studio.setField("Land.preset", "island");
	studio.setField("Land.Options.size", "48");
	studio.setField("Land.Options.landFraction", "0.6");
	studio.setField("Build.style", style);
	studio.press("Footer.Generate");
	return studio;
}

const propsOf = ({ engine }: Studio) => engine.game.at("Workspace.Map.Props").children;

/** Where a thing is in the place and in the world, and how all of it looks. */
const stateOf = (node: Node) => [node, ...node.descendants()].map(describeNode).sort().join("\n");

function expectAsLeft({ engine }: Studio, belongings: Map<Node, string>, after: string) {
	for (const [node, state] of belongings)
		assert(node.isWithin(engine.game) && stateOf(node) === state, `After ${after}, this changed: ${state}`);
}

const NEW_PART = 'local made = Instance.new("Part") made.Name = "Mine" made.Position = Vector3.new(100, 40, 100)';
/** Luau that is given an untouched `prop` and `ground` part, and returns what is the builder's afterwards. */
const CHANGES = [
	`${NEW_PART} made.Parent = workspace.Map return made`,
	`${NEW_PART} made.Parent = workspace.Map.Props return made`,
	`${NEW_PART} made.Parent = workspace.Map.Ground return made`,
	`${NEW_PART} made.Parent = prop return prop`,
	"prop:PivotTo(prop:GetPivot() + Vector3.new(9, 0, 0)) return prop",
	"prop:PivotTo(prop:GetPivot() + Vector3.new(0, 2, 0)) return prop",
	"prop:PivotTo(prop:GetPivot() * CFrame.Angles(0, 1, 0)) return prop",
	"prop:ScaleTo(2 * prop:GetScale()) return prop",
	'prop:FindFirstChildWhichIsA("BasePart", true).Color = Color3.new(1, 0, 1) return prop',
	"prop.Parent = workspace return prop",
	"prop.Parent = workspace.Map return prop",
	"local copy = prop:Clone() copy:PivotTo(prop:GetPivot() + Vector3.new(0, 0, 7)) copy.Parent = prop.Parent return copy",
	"prop.Parent = nil",
	"if ground then ground.Position += Vector3.new(0, 3, 0) return ground end",
	"if ground then ground.Color = Color3.new(1, 0, 1) return ground end",
];

export = () => {
	for (const style of ["smooth", "blocks"])
		for (const seed of $range(1, sized(1, 3)))
			it(`never moves or deletes what the builder has made or changed in a ${style} map, with seed ${seed}`, () => {
				let studio = openBuilt(style);
				const random = createRandom(seed) as Random;
				const pick = <T extends defined>(list: T[]) => list[random.NextInteger(0, list.size() - 1)];
				let belongings = new Map<Node, string>();
				let spots: [number, number][] = [];
				const isFree = (node: Node) => !belongings.has(node) && node.name !== "Mine";

				for (const round of $range(0, sized(7, 11))) {
					for (const count of $range(0, 3)) {
						if (!propsOf(studio).some(isFree)) break;
						const prop = pick(propsOf(studio).filter(isFree));
						const grounds = studio.engine.game.at("Workspace.Map.Ground").children.filter(isFree);
						studio.desk().selection = grounds.isEmpty() ? [prop] : [prop, pick(grounds)];
						const { X, Z } = prop.get<CFrame>("WorldPivotData");
						spots.push([X, Z]);
						const change = CHANGES[(seed + 4 * round + count) % CHANGES.size()];
						const own = studio.byHand(
							`local prop, ground = unpack(game:GetService("Selection"):Get()) ${change}`,
						);
						if (own !== false) belongings.set(nodeOf(own as Instance), stateOf(nodeOf(own as Instance)));
					}
					const action = round < 2 ? round : random.NextInteger(0, 4);
					if (action === 1 || action === 2) {
						if (action === 1) studio.press("Footer.Clear");
						else studio.setField("Land.Options.seed", `${random.NextInteger(1, 3)}`);
						expectAsLeft(studio, belongings, "Clear or a new seed");
						expectText(studio.press("Footer.Generate"), "The map is built");
						spots = [];
					} else {
						studio.press(`Sculpt.Tools.${pick(["hill", "level", "paint"])}`);
						for (const spot of spots.filter((_, index) => index >= spots.size() - 4)) studio.stroke(spot);
						// Closing the widget puts the tool down.
						for (const _ of $range(1, 2)) {
							studio.plugin.at("Skerry.Skerry").fire("Click", []);
							studio.engine.step();
						}
					}
					expectAsLeft(studio, belongings, `round ${round}, action ${action}`);
					expect(
						studio.engine
							.service("Workspace")
							.children.filter(({ name }) => name === "Map")
							.size(),
					).to.equal(1);
					if (round !== 4) continue;
					for (const [node] of belongings) node.setTag("Mine", true);
					const count = belongings.size();
					studio = new Studio(studio.save());
					const tagged = studio.engine.game.descendants().filter(({ tags }) => tags?.has("Mine") === true);
					belongings = new Map(tagged.map((node) => [node, stateOf(node)]));
					expect(belongings.size()).to.equal(count);
				}
				studio.press("Footer.Clear");
				expectAsLeft(studio, belongings, "the last Clear");
				const left = studio.engine.game.at("Workspace.Map").descendants();
				const isOwn = (node: Node) => node.isA("Folder") || [...belongings].some(([own]) => node.isWithin(own));
				expect(
					left
						.filter((node) => !isOwn(node))
						.map(describeNode)
						.join(),
				).to.equal("");
			});

	it("counts props as props when they are grouped or moved, in the game too", () => {
		const studio = openBuilt();
		const count = propsOf(studio).size();
		studio.byHand(`local group = Instance.new("Folder")
local props = workspace.Map.Props:GetChildren()
for index = 1, 3 do props[index].Parent = group end
group.Parent = workspace.Map.Props
props[4]:PivotTo(props[4]:GetPivot() + Vector3.new(9, 0, 0))`);
		studio.press("Files.Library");
		const server = runWith(
			studio.save(),
			`local island = require(game.ReplicatedStorage.Skerry).adopt(workspace.Map)
local count = 0
island.map:onProp(function() count += 1 end)
print(count, #island.world:props({ x = 120, z = 120, radius = 200 }))`,
		);
		expect(server.output.pop()!.text).to.equal(`${count} ${count}`);
	});

	it("leaves a duplicate of the map whole, and able to be adopted, after Generate", () => {
		const studio = openBuilt("blocks");
		studio.byHand(
			'local copy = workspace.Map:Clone() copy.Name = "Backup" copy.Parent = game:GetService("ServerStorage")',
		);
		const backup = stateOf(studio.engine.game.at("ServerStorage.Backup"));
		studio.setField("Land.Options.seed", "5");
		studio.press("Footer.Generate");
		expect(stateOf(studio.engine.game.at("ServerStorage.Backup"))).to.equal(backup);
		studio.press("Files.Library");
		const server = runWith(
			studio.save(),
			`local adopt = require(game.ReplicatedStorage.Skerry).adopt
print(adopt(game.ServerStorage.Backup).world.recipe.seed ~= 5, adopt(workspace.Map).world.recipe.seed)`,
		);
		expect(server.output.pop()!.text).to.equal("true 5");
	});

	for (const interruption of ["Cancel", "a playtest and Cancel", "a playtest that ends the recording"])
		it(`keeps an edit that the builder makes during Generate, and takes back its own, after ${interruption}`, () => {
			const studio = openBuilt();
			const { engine } = studio;
			studio.setField("Build.seaMargin", "300");
			const house = engine.game.at("Workspace.House");
			const before = studio.contents();
			studio.click("Footer.Generate");
			engine.stepUntil(() => (engine.history!.recording?.chunks.size() ?? 0) > 0, 20);
			engine.step();
			engine.call(() => (house.instance.Name = "Home"));
			studio.desk().isPlaytesting = interruption !== "Cancel";
			if (interruption === "a playtest that ends the recording") engine.history!.finish(true);
			else studio.click("Footer.Cancel");
			engine.stepFor(3);
			studio.desk().isPlaytesting = false;
			// Finishing had no effect during the playtest.
			if (interruption === "a playtest and Cancel") engine.history!.finish(true);
			expectText(studio.settle(), "Cancelled");
			expect(house.name).to.equal("Home");
			studio.byHand('workspace.Home.Name = "House"');
			expect(studio.contents()).to.equal(before);
		});

	for (const answer of ["Agree", "Decline"])
		it(`asks once about a Baseplate in the map's way, and acts on ${answer} in the same step of undo`, () => {
			const studio = new Studio();
			const plate = addChild(studio.engine.service("Workspace"), "Part", "Baseplate");
			plate.set("Size", new Vector3(2048, 16, 2048));
			plate.set("CFrame", new CFrame(0, -8, 0));
			studio.setField("Land.preset", "island");
			studio.setField("Land.Options.size", "32");
			const before = studio.contents();
			expectText(studio.press("Footer.Generate"), "Baseplate");
			expectText(studio.press(`Footer.${answer}`), "The map is built");
			expect(plate.parent !== undefined).to.equal(answer === "Decline");
			expectText(studio.press("Footer.Generate"), "The map is built");
			studio.play("undo");
			studio.play("undo");
			expect(studio.contents()).to.equal(before);
		});

	it("leaves voxels of a custom material slot as they are, right beside a stroke", () => {
		const studio = openBuilt();
		const { voxels } = studio.engine;
		const SLOT = 30;
		studio.setField("Sculpt.radius", "12");
		studio.press("Sculpt.Tools.fill");
		const stroke = () => studio.stroke([120, 120], [130, 124]);
		const places: [number, number, number][] = [];
		for (const x of $range(22, 40))
			for (const z of $range(22, 40)) for (const y of $range(-4, 20)) places.push([x, y, z]);
		const readAll = () => places.map(([x, y, z]) => [...voxels.read(x, y, z)].join());
		stroke();
		const after = readAll();
		studio.play("undo");
		const before = readAll();
		const beside = places.filter(
			([x, y, z], index) => before[index] === after[index] && voxels.read(x, y, z)[1] === 255,
		);
		for (const [x, y, z] of beside) voxels.fill({ x0: x, y0: y, z0: z, x1: x + 1, y1: y + 1, z1: z + 1 }, SLOT, 0);
		stroke();
		expectThat(
			readAll()
				.filter((voxel, index) => voxel === after[index] && voxel !== before[index])
				.size(),
			">",
			30,
		);
		expect(beside.filter(([x, y, z]) => voxels.read(x, y, z)[0] !== SLOT).size()).to.equal(0);
	});

	it("loads none of the library until its widget is opened", () => {
		const studio = new Studio(undefined, false);
		const loaded = [...studio.engine.server.modules].map(([module]) => module.name);
		expect(loaded.sort().join()).to.equal("Promise, RuntimeLib");
	});
};
