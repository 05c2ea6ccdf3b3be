extends "../support/case.gd"
# Each kind of body, and what the racer works out about it. check.sh runs these under both physics engines.

const CharacterKart := preload("../support/character_kart.gd")


# Its path is seven clicks with sharp corners, and its car stands at the origin, half in the ground.
func test_the_scene_of_the_manuals_first_page_laps_with_no_script() -> void:
	var scene: PackedScene = load("res://files/first_race.tscn")
	add_child(scene.instantiate())
	var racer: KartwitRacer3D = get_child(0).get_node("Car/KartwitRacer3D")
	var warps := listen(racer.warp_wanted)
	var laps := listen(racer.lap_completed)
	if await wait_until(func() -> bool: return laps.size() == 3, 90.0, "it would drive three laps"):
		check(racer.driver.last_lap < racer.driver.time / 3.0, "it would get quicker")
		check_equal([warps, racer.driver.get_health()], [[], []])


func test_applied_controls_drive_a_car_that_faces_either_way() -> void:
	var level := make_level(2)
	var cars: Array[Vehicle] = []
	for index in 2:
		var car := add_vehicle(level, Car.new(level.grid_pose(index), 1.0 - 2.0 * index))
		car.pilot = null
		car.racer.apply_controls = true
		cars.append(car)
	add_child(level)
	await wait_for_finish(cars, 60.0)
	for car in cars:
		check_equal(car.warps, 0)
		check_equal(car.racer.driver.get_health(), [])


func test_a_tall_car_with_the_engines_own_friction_learns_not_to_roll_over() -> void:
	var level := make_level(3)
	var cars: Array[Vehicle] = []
	for index in 3:
		var car := Car.new(level.grid_pose(index), -1.0 if index == 1 else 1.0, 10.5)
		car.car.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_AUTO
		car.car.collision_layer = 0
		add_vehicle(level, car).racer.prevent_rollover = index < 2
		cars.append(car)
	add_child(level)
	await wait_for_finish(cars.slice(0, 2), 80.0)
	check(cars[0].warps <= 1 and cars[1].warps <= 1, "each would roll at most once, in finding its limit")
	check(cars[2].warps > 1, "the one without the help would go on rolling")


func test_a_character_body_laps_and_is_never_airborne_on_level_road() -> void:
	var level := make_level()
	var kart := add_vehicle(level, CharacterKart.new(level.grid_pose(0)))
	add_child(level)
	await wait(1.0)
	var driver := kart.racer.driver
	await wait_until(func() -> bool: return driver.is_airborne or driver.has_finished, 40.0, "a lap")
	check(kart.racer.driver.has_finished and kart.warps == 0, "it would finish with no flight or warp")


func test_each_kind_of_body_knows_when_it_flies() -> void:
	var level := make_level()
	level.race.autostart = false
	var field: Array[Vehicle] = [Car.new(level.pose_at(0)), SphereKart.new(level.pose_at(10))]
	field.append(CharacterKart.new(level.pose_at(20)))
	for vehicle in field:
		add_vehicle(level, vehicle)
	add_child(level)
	var is_flying := func(vehicle: Vehicle) -> bool: return vehicle.racer.driver.is_airborne
	await wait(1.5)
	check_equal(field.filter(is_flying).size(), 0)
	for vehicle in field:
		vehicle.body.global_position += Vector3.UP * 6.0
	await wait(0.4)
	check_equal(field.filter(is_flying).size(), 3)
	await wait(4.0)
	check_equal(field.filter(is_flying).size(), 0)


func test_a_body_that_hovers_is_not_in_flight() -> void:
	var level := make_level()
	level.race.autostart = false
	var craft := SphereKart.new(level.pose_at(0).translated(Vector3.UP))
	craft.ball.constant_force = Vector3.UP * 9.8 * craft.ball.gravity_scale
	add_vehicle(level, craft)
	add_child(level)
	await wait(1.0)
	check(craft.ball.position.y > 1.5 and not craft.racer.driver.is_airborne, "it would hover, and not fly")


func test_a_wall_is_a_touch_and_the_ground_is_not() -> void:
	var level := make_level()
	level.race.autostart = false
	var kart := SphereKart.new(level.pose_at(0))
	add_vehicle(level, kart)
	add_child(level)
	await wait(1.0)
	check(not kart.racer.driver.is_touching, "the road would be no touch")
	kart.ball.apply_central_impulse(level.pose_at(0).basis.x * 25.0)
	await wait_until(func() -> bool: return kart.racer.driver.is_touching, 2.0, "the wall would be a touch")


func test_a_car_on_its_roof_and_a_kart_that_falls_are_put_back() -> void:
	var level := make_level()
	var car := add_vehicle(level, Car.new(level.grid_pose(0)))
	var kart := add_vehicle(level, SphereKart.new(level.pose_at(40.0, 30.0).rotated_local(Vector3.UP, PI)))
	car.body.transform = car.body.transform.translated(Vector3.UP).rotated_local(Vector3.BACK, PI)
	add_child(level)
	await wait_for_finish([car, kart], 70.0)
	check_equal([car.warps, kart.warps], [1, 1])


func test_a_race_that_only_signals_leaves_the_warp_to_the_game() -> void:
	var level := make_level()
	level.race.warps = KartwitRace.Warps.SIGNAL_ONLY
	var kart := add_vehicle(level, SphereKart.new(level.pose_at(40.0, 30.0)))
	var wanted := listen(kart.racer.warp_wanted)
	add_child(level)
	if await wait_until(func() -> bool: return not wanted.is_empty(), 15.0, "it would ask"):
		await wait(0.2)
		var pose: Transform3D = wanted[0][0]
		check(kart.body.position.y < -1.0, "it would not be moved")
		check_equal(level.track.locate(pose.origin)["on_road"], true)


func test_toy_karts_lap_at_another_tick_rate_on_a_road_found_by_ray_casts() -> void:
	Engine.physics_ticks_per_second = 120
	var level := Level.new(Level.make_curve(4, 0.125), 3.0, 1)
	level.track.width = 0.0
	var kart := add_vehicle(level, SphereKart.new(level.grid_pose(0), 0.25))
	add_child(level)
	await wait_for_finish([kart], 40.0)
	check_equal(kart.warps, 0)
	check_near(level.track.locate(level.pose_at(20.0).origin)["width"], 3.0, 0.2)


func test_a_car_laps_at_thirty_ticks_a_second() -> void:
	Engine.physics_ticks_per_second = 30
	var level := make_level()
	var car := add_vehicle(level, Car.new(level.grid_pose(0)))
	add_child(level)
	await wait_for_finish([car], 40.0)
	check_equal(car.warps, 0)


func test_the_health_report_names_a_racer_that_is_mounted_backwards() -> void:
	var level := make_level()
	var car := add_vehicle(level, Car.new(level.grid_pose(0).rotated_local(Vector3.UP, PI)))
	car.racer.rotation.y = PI
	level.race.warps = KartwitRace.Warps.NEVER
	var overlay := KartwitOverlay.new()
	level.add_child(overlay)
	add_child(level)
	if await wait_until(func() -> bool: return not car.racer.driver.get_health().is_empty(), 30.0, "a finding"):
		var finding := car.racer.driver.get_health()[0]
		check_equal(finding["id"], "forward_wrong")
		check_has(overlay.get_text(), finding["text"])
