extends "../support/case.gd"
# Scenes that are set up wrongly. Each gives one error with its cause, and nothing else is harmed.


func test_a_missing_path() -> void:
	var level := make_level()
	level.track.path = null
	await _check_no_race(level, ["no path"])


func test_a_path_with_no_curve() -> void:
	var level := make_level()
	add_kart(level)
	level.path.curve = null
	add_child(level)
	await wait(0.3)
	check_error(["too few points"])


func test_a_loop_of_two_points() -> void:
	var level := make_level()
	level.path.curve.point_count = 2
	await _check_no_race(level, ["two points", "Loop"])


func test_a_width_below_zero() -> void:
	var level := make_level()
	level.track.width = -3.0
	await _check_no_race(level, ["width is -3"])


func test_ray_casts_that_find_nothing() -> void:
	var level := make_level()
	level.track.width = 0.0
	level.track.collision_mask = 2
	await _check_no_race(level, ["ray casts"])


func test_a_race_with_no_track_starts_once_it_has_one() -> void:
	var level := make_level()
	level.race.track = null
	var kart := await _check_no_race(level, ["no track"])
	level.race.track = level.track
	await wait(0.3)
	check(kart.racer.throttle > 0.0, "it would start")


func test_a_racer_with_no_race() -> void:
	add_child(KartwitRacer3D.new())
	await wait(0.3)
	check_error(["no race"])


func test_a_2d_racer_on_a_3d_track() -> void:
	var level := make_level()
	level.add_child(KartwitRacer2D.new())
	add_child(level)
	await wait(0.3)
	check_error(["2D", "3D"])


func test_a_scaled_path_is_reported_and_taken_at_its_size_in_the_world() -> void:
	var level := make_level()
	level.path.scale = Vector3.ONE * 2.0
	add_child(level)
	await wait(0.1)
	check_error(["scaled by (2"])
	check_near(level.track.get_length(), 2.0 * level.path.curve.get_baked_length(), 4.0)


func test_a_scaled_racer_is_reported_and_drives() -> void:
	var level := make_level()
	var kart := add_kart(level)
	kart.racer.scale = Vector3.ONE * 3.0
	add_child(level)
	await wait(1.0)
	check_error(["scaled by (3"])
	check(kart.racer.driver.speed > 5.0, "it would drive")
	check_equal(kart.racer._get_configuration_warnings().size(), 1)


func test_a_top_speed_of_zero_keeps_one_racer_out_until_it_is_mended() -> void:
	var level := make_level()
	var kart := add_kart(level, 0)
	var other := add_kart(level, 1)
	kart.racer.top_speed = 0.0
	add_child(level)
	await wait(0.3)
	check_error(["top"])
	check_equal(level.race.get_standings(), [other.racer])
	kart.racer.top_speed = 28.0
	await wait(0.3)
	check_equal(level.race.get_standings().size(), 2)


func test_a_freed_body_takes_one_racer_out() -> void:
	var level := make_level()
	var kart := add_kart(level, 0)
	var other := add_kart(level, 1)
	add_child(level)
	await wait(0.5)
	kart.body.free()
	await wait(0.5)
	check_error(["body has been freed"])
	check_equal([level.race.get_standings(), kart.racer.throttle], [[other.racer], 0.0])


func test_a_full_race_refuses_one_more() -> void:
	var level := make_level()
	level.race.max_racers = 1
	add_kart(level, 0)
	add_kart(level, 1)
	add_child(level)
	await wait(0.3)
	check_error(["max_racers"])


func test_a_parameter_that_does_not_exist_and_a_dump_that_cannot_be_written() -> void:
	var level := make_level()
	var kart := add_kart(level)
	add_child(level)
	await wait(0.1)
	kart.racer.driver.set_param("paec", 1.0)
	check_error(["paec"])
	level.race.dump_path = "user://"
	level.race.record = true
	await wait(0.3)
	check_error(["Cannot write"])


func test_configuration_warnings_name_what_is_set_up_wrongly() -> void:
	var level := make_level()
	level.process_mode = Node.PROCESS_MODE_DISABLED
	var car := add_vehicle(level, Car.new(level.grid_pose(0)))
	var kart := add_kart(level, 1)
	var stray := KartwitSpot3D.new()
	level.add_child(stray)
	add_child(level)
	check_equal(car.racer._get_configuration_warnings() + level.race._get_configuration_warnings(), PackedStringArray())
	car.racer.rotation.y = PI
	kart.racer.apply_controls = true
	level.race.track = null
	var wanted := {car.racer: "arrow", kart.racer: "VehicleBody3D", level.race: "no track", stray: "below a"}
	for node: Node in wanted:
		check_has(node.call("_get_configuration_warnings"), wanted[node])


func test_the_core_refuses_calls_before_it_is_set_up() -> void:
	var race := KartwitCoreRace.new()
	var racer := KartwitCoreRacer.new()
	var track := KartwitCoreTrack.new()
	var errors: Array[String] = [race.update(0.1), race.create(track, {}), race.create(racer, {}), track.create({})]
	errors.append_array([racer.join(race, null, {}, {}), racer.set_param("a", 1), KartwitCoreAgent.new().update(0.1)])
	errors.append_array([racer.set_behaviour(track), race.remove_hazard([]), track.outline({})["error"]])
	check_equal(errors.count(""), 0)
	check_equal([race.poll(), race.draw(racer, 255), racer.explain(), racer.findings()], [[], [], [], []])


func _check_no_race(level: Level, words: PackedStringArray) -> Vehicle:
	var kart := add_kart(level)
	add_child(level)
	await wait(0.3)
	check_error(words)
	check_equal([kart.racer.throttle, kart.racer.driver.place], [0.0, 0])
	return kart
