import { Players, RunService, StarterGui } from "@rbxts/services";
import { effect, mount } from "@rbxts/vide";
import { remotes } from "../shared/Remotes";
import { flushDrag, showNotice, work } from "./Actions";
import { guardFooting } from "./Footing";
import { Hud } from "./hud/Hud";
import { connectButtons } from "./input/Buttons";
import { connectPointer } from "./input/Pointer";
import { isPlaying, state } from "./State";

const player = Players.LocalPlayer;

// The minimap has the player list's corner, and the tool bar has the backpack's place and keys.
StarterGui.SetCoreGuiEnabled(Enum.CoreGuiType.PlayerList, false);
StarterGui.SetCoreGuiEnabled(Enum.CoreGuiType.Backpack, false);

mount(() => {
	effect(() => {
		// Reading the tool repeats the notice whenever one is picked up, before the player does any work with it.
		state.tool();
		if (isPlaying() && state.saveNotice() !== "") showNotice(state.saveNotice());
	});
	return Hud();
}, player.WaitForChild("PlayerGui"));

guardFooting();
connectPointer();
connectButtons();
remotes.notify.connect(showNotice);
remotes.showMap.connect((picture, area) => state.map({ picture, area }));
RunService.Heartbeat.Connect(() => {
	flushDrag();
	work();
	if (player.Character) state.hasSpawned(true);
	state.position(player.Character?.PrimaryPart?.Position);
});
