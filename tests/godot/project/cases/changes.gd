extends "../support/case.gd"
# What a game may change while a race runs: a racer's figures, who works its car, and the race itself.

const CharacterKart := preload("../support/character_kart.gd")


func test_a_top_speed_that_changes_in_every_frame_does_not_upset_the_driving() -> void:
	var level := make_level()
	var car := _add_applied_car(level)
	var kart := add_vehicle(level, CharacterKart.new(level.grid_pose(1)))
	car.body.collision_layer = 0
	kart.body.collision_layer = 0
	add_child(level)
	for vehicle: Vehicle in [car, kart]:
		create_tween().tween_property(vehicle.racer, "top_speed", 1.02 * vehicle.top_speed, 30.0)
	await wait(2.0)
	check_near(kart.racer.driver.speed, (kart.body as CharacterBody3D).velocity.length(), 0.5)
	await wait_for_finish([car, kart], 28.0)
	check_equal([car.warps, kart.warps], [0, 0])


func test_applied_controls_keep_to_a_new_top_speed() -> void:
	var level := make_level()
	var car := _add_applied_car(level)
	car.racer.player = true
	add_child(level)
	await wait(0.5)
	car.racer.top_speed = 5.0
	Input.action_press("ui_up")
	await wait(2.0)
	Input.action_release("ui_up")
	check_near(car.racer.driver.speed, 5.0, 0.3)


func test_a_car_is_let_go_when_its_racer_stops_applying_controls_or_is_freed() -> void:
	var level := make_level()
	var cars: Array[Car] = [_add_applied_car(level, 0), _add_applied_car(level, 1)]
	add_child(level)
	await wait(1.0)
	check(cars[0].car.engine_force > 0.0 and cars[1].car.engine_force > 0.0, "both would be on the throttle")
	cars[0].racer.apply_controls = false
	cars[1].racer.free()
	await wait(0.1)
	for car in cars:
		check_equal([car.car.engine_force, car.car.brake, car.car.steering], [0.0, 0.0, 0.0])


func test_racers_join_a_race_that_replaces_theirs() -> void:
	var level := make_level()
	var kart := add_kart(level)
	kart.racer.race = null
	add_child(level)
	await wait(0.5)
	var next := KartwitRace.new()
	next.track = level.track
	level.race.queue_free()
	level.add_child(next)
	await wait(0.5)
	check_equal(next.get_standings(), [kart.racer])


func test_a_racer_that_enters_the_tree_before_its_race_does_not_join_a_further_one() -> void:
	var other := make_level()
	add_child(other)
	await wait(0.1)
	var level := make_level()
	var kart := add_kart(level)
	kart.racer.race = null
	level.remove_child(level.race)
	level.add_child(level.race)
	add_child(level)
	await wait(0.1)
	check_equal([level.race.get_standings(), other.race.get_standings()], [[kart.racer], []])


func test_the_grid_is_in_the_trees_order_wherever_the_race_is_among_the_racers() -> void:
	var level := make_level()
	level.race.place_on_grid = true
	level.race.autostart = false
	level.remove_child(level.race)
	var karts: Array[Vehicle] = [add_kart(level, 0)]
	level.add_child(level.race)
	karts.append(add_kart(level, 1))
	for kart in karts:
		kart.racer.race = null
	add_child(level)
	await wait(0.2)
	check(karts[0].racer.driver.progress > karts[1].racer.driver.progress, "the first would be on pole")


func test_an_automatic_warp_does_not_cut_a_stun_short() -> void:
	var level := make_level()
	var car := add_vehicle(level, Car.new(level.grid_pose(0)))
	car.body.transform = car.body.transform.translated(Vector3.UP).rotated_local(Vector3.BACK, PI)
	add_child(level)
	car.racer.driver.stun(10.0)
	if await wait_until(func() -> bool: return car.warps > 0, 6.0, "it would be turned over"):
		check(car.racer.driver.is_stunned, "it would still be stunned")


func _add_applied_car(level: Level, slot := 0) -> Car:
	var car: Car = add_vehicle(level, Car.new(level.grid_pose(slot)))
	car.pilot = null
	car.racer.apply_controls = true
	return car
