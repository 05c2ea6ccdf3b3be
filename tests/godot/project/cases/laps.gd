extends "../support/case.gd"
# Whole races, with racers that are told only their size and top speed. check.sh runs these under both physics engines.

const Pursuit := preload("../support/pursuit.gd")
const Trials := preload("../support/trials.gd")


func test_eight_cars_finish_five_laps() -> void:
	await _race_eight("car")


func test_eight_sphere_karts_finish_five_laps() -> void:
	await _race_eight("sphere")


func test_a_lone_car_keeps_up_with_tuned_pure_pursuit() -> void:
	for shape in Trials.HILLS:
		await _race_pursuit("car", shape)


func test_a_lone_sphere_kart_keeps_up_with_tuned_pure_pursuit() -> void:
	for shape in Trials.HILLS:
		await _race_pursuit("sphere", shape)


func _race_eight(kind: String) -> void:
	var level := Trials.make_level(2)
	var field: Array[Vehicle] = []
	for index in 8:
		field.append(add_vehicle(level, Trials.make_vehicle(kind, level.grid_pose(index), index)))
	add_child(level)
	await wait_for_finish(field, 300.0)
	var times := field.map(func(vehicle: Vehicle) -> float: return vehicle.racer.driver.time)
	var warps := 0
	for vehicle in field:
		warps += vehicle.warps
	print("# eight of %s: %.1f to %.1f s, %d warps" % [kind, times.min(), times.max(), warps])
	check(warps <= 2, "the field would seldom need a warp")


# The two pass through each other, so each is alone.
func _race_pursuit(kind: String, shape: int) -> void:
	var level := Trials.make_level(shape, 3)
	var ours := add_vehicle(level, Trials.make_vehicle(kind, level.grid_pose(0)))
	var theirs := Trials.make_vehicle(kind, level.grid_pose(0))
	var pursuit := Pursuit.new(theirs, level.path.curve, Trials.tuned_pursuit(kind, shape))
	level.add_child(theirs)
	level.add_child(pursuit)
	ours.body.collision_layer = 0
	theirs.body.collision_layer = 0
	var laps := listen(ours.racer.lap_completed)
	add_child(level)
	var are_done := func() -> bool: return laps.size() >= 3 and pursuit.lap_times.size() >= 3
	if await wait_until(are_done, 200.0, "both would drive three laps"):
		var best := minf(pursuit.lap_times[1], pursuit.lap_times[2])
		var third: float = laps[2][1]
		var line := "# %s on level %d: laps 1 and 3 %.2f and %.2f s, pursuit %.2f s"
		print(line % [kind, shape, laps[0][1], third, best])
		check(third <= best and ours.warps == 0, "the third lap would be no slower than pursuit's best, with no warp")
	level.free()
