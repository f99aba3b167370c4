// Each player gets a plot of their own to terraform, and finds it as they left it.
// It needs a published place and, in Studio, access to API services.
import { Players } from "@rbxts/services";
import { build, createSculptor, createWorld, persist, presets } from "@rbxts/skerry";

const PLOT_SPACING = 300;
const takenSlots = new Set<number>();

Players.PlayerAdded.Connect((player) => {
	let slot = 0;
	while (takenSlots.has(slot)) slot += 1;
	takenSlots.add(slot);

	// A save does not hold its origin, so a plot can open in any slot.
	const origin = new Vector3(slot * PLOT_SPACING, 0, 0);
	const world = createWorld(presets.hills({ seed: player.UserId, size: 40, amplitude: 10 }), { origin });
	const saving = persist(world, { store: "Plots", key: player.UserId });
	// Your own interface would show this.
	// An attribute may be too short for a notice.
	const noticeValue = new Instance("StringValue");
	noticeValue.Name = "SaveNotice";
	noticeValue.Parent = player;
	saving.onNotice((notice) => (noticeValue.Value = notice ?? ""));
	const map = build(world, { style: "tiles" });

	// A real game would do this from its own tools. Here each visit piles one more hill on the middle.
	const stroke = createSculptor(world, { author: player.UserId }).begin("hill", origin.X + 100, 100);
	stroke.drag(6);
	stroke.commit();
	print(`${player.Name}'s hill is ${math.round(world.sample(origin.X + 100, 100)!.height)} studs high`);

	map.waitUntilReady();
	const pad = new Instance("SpawnLocation");
	pad.Anchored = true;
	pad.Position = new Vector3(origin.X + 20, map.heightAt(origin.X + 20, 20)!, 20);
	pad.Parent = map.folder;
	player.RespawnLocation = pad;
	task.spawn(() => player.LoadCharacterAsync());

	while (player.Parent) task.wait(1);
	map.destroy();
	takenSlots.delete(slot);
	saving.stop();
});
