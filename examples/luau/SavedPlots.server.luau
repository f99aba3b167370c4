--!strict
-- Each player gets a plot of their own to terraform, and finds it as they left it.
-- It needs a published place and, in Studio, access to API services.
local Players = game:GetService("Players")
local Skerry = require(game.ReplicatedStorage.Skerry)

local PLOT_SPACING = 300
local takenSlots: { [number]: boolean } = {}

local function visit(player: Player, origin: Vector3)
	-- A save does not hold its origin, so a plot can open in any slot.
	local recipe = Skerry.presets.hills({ seed = player.UserId, size = 40, amplitude = 10 })
	local world = Skerry.createWorld(recipe, { origin = origin })
	local saving = Skerry.persist(world, { store = "Plots", key = player.UserId })
	-- Your own interface would show this. An attribute may be too short for it.
	local noticeValue = Instance.new("StringValue")
	noticeValue.Name = "SaveNotice"
	noticeValue.Parent = player
	saving:onNotice(function(notice)
		noticeValue.Value = notice or ""
	end)
	local map = Skerry.build(world, { style = "tiles" })

	-- A real game would do this from its own tools. Here each visit piles one more hill on the middle.
	local stroke = Skerry.createSculptor(world, { author = player.UserId }):begin("hill", origin.X + 100, 100)
	stroke:drag(6)
	stroke:commit()
	print(`{player.Name}'s hill is {math.round(assert(world:sample(origin.X + 100, 100)).height)} studs high`)

	map:waitUntilReady()
	local pad = Instance.new("SpawnLocation")
	pad.Anchored = true
	pad.Position = Vector3.new(origin.X + 20, assert(map:heightAt(origin.X + 20, 20)), 20)
	pad.Parent = map.folder
	player.RespawnLocation = pad
	task.spawn(player.LoadCharacterAsync, player)

	while player.Parent do
		task.wait(1)
	end
	map:destroy()
	saving:stop()
end

Players.PlayerAdded:Connect(function(player: Player)
	local slot = 0
	while takenSlots[slot] do
		slot += 1
	end
	takenSlots[slot] = true
	xpcall(visit, warn, player, Vector3.new(slot * PLOT_SPACING, 0, 0))
	takenSlots[slot] = nil
end)
