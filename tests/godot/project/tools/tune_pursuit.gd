extends SceneTree
# Searches for pure pursuit's best settings on each level, and prints them as the lines of files/pursuit.cfg.
# It starts from the settings that the file has.
# Each round races many bots that pass through each other, and the next draws its settings about the best so far.

const Pursuit := preload("../support/pursuit.gd")
const Trials := preload("../support/trials.gd")

const BOTS := 20
const SPREADS: Array[float] = [0.3, 0.12, 0.05] # of each setting's range, in each round

var _random := RandomNumberGenerator.new()


func _initialize() -> void:
	_random.seed = 1
	for kind in Trials.KINDS:
		for shape in Trials.HILLS:
			var best := Trials.tuned_pursuit(kind, shape)
			for spread in SPREADS:
				best = await _run_round(kind, shape, best, spread)
			print("%s_%d=%s" % [kind, shape, JSON.stringify(best)])
	quit()


# The settings of the first bot to complete two laps.
func _run_round(kind: String, shape: int, best: Dictionary, spread: float) -> Dictionary:
	var level := Trials.make_level(shape)
	level.race.free()
	var bots: Dictionary[Pursuit, Dictionary] = {}
	for index in BOTS:
		var settings := _vary(best, spread if index > 0 else 0.0)
		var vehicle := Trials.make_vehicle(kind, level.grid_pose(0))
		vehicle.body.collision_layer = 0
		var bot := Pursuit.new(vehicle, level.path.curve, settings)
		bots[bot] = settings
		level.add_child(vehicle)
		level.add_child(bot)
	root.add_child(level)
	var winner: Pursuit = null
	while not winner:
		await physics_frame
		for bot in bots:
			if bot.lap_times.size() == 2:
				winner = bot
	best = bots[winner]
	level.free()
	return best


func _vary(settings: Dictionary, spread: float) -> Dictionary:
	var varied := {}
	for key in Pursuit.RANGES:
		var limits := Pursuit.RANGES[key]
		var value: float = settings[key] + _random.randf_range(-spread, spread) * (limits.y - limits.x)
		varied[key] = snappedf(clampf(value, limits.x, limits.y), 0.01)
	return varied
