extends "../support/case.gd"
# The race node: starts, standings, joining and leaving, and all that Godot may do to a scene meanwhile.


func test_signals_and_standings_tell_of_the_whole_race() -> void:
	var level := make_level(2)
	var slow := add_kart(level, 0)
	var quick := add_kart(level, 1)
	slow.racer.driver.set_param("pace", 0.6)
	var laps := listen(level.race.lap_completed)
	var finishes := listen(level.race.racer_finished)
	var passes := listen(quick.racer.passed)
	var actions := listen(quick.racer.action_changed)
	var ends := listen(level.race.finished)
	add_child(level)
	await wait_until(func() -> bool: return not ends.is_empty(), 90.0, "the race would end")
	check_equal(level.race.get_standings(), [quick.racer, slow.racer])
	check_equal(laps.map(func(heard: Array) -> int: return heard[1]).count(2), 2)
	check_equal(finishes[0].slice(0, 2) + finishes[1].slice(0, 2), [quick.racer, 1, slow.racer, 2])
	check_equal(passes[0][0], slow.racer)
	check(actions.any(func(heard: Array) -> bool: return heard[1] == "main"), "actions would change")


func test_a_race_that_waits_holds_the_grid_until_its_countdown_ends() -> void:
	var level := make_level()
	level.race.autostart = false
	level.race.countdown = 2.0
	level.race.place_on_grid = true
	var kart := add_vehicle(level, SphereKart.new(Transform3D(Basis(Vector3.UP, 1.0), Vector3(0, 50, 0))))
	var ticks := listen(level.race.countdown_ticked)
	add_child(level)
	await wait(1.0)
	var slot := level.race.get_grid_slot(0, 1)
	check_near(kart.body.position.distance_to(slot.origin), 0.75, 0.1)
	check_near(kart.racer.global_basis.z.dot(slot.basis.z), 1.0, 0.001)
	level.race.start()
	await wait(1.9)
	check_equal([kart.racer.throttle, kart.racer.driver.time, level.race.is_started()], [0.0, 0.0, false])
	await wait(0.3)
	check(kart.racer.throttle > 0.5 and level.race.is_started(), "it would be let go")
	check_equal(ticks.map(func(heard: Array) -> int: return heard[0]), [2, 1])


func test_a_rolling_start_keeps_to_its_speed_until_the_line() -> void:
	var level := make_level()
	level.race.place_on_grid = true
	level.race.rolling_speed = 10.0
	var kart := add_kart(level)
	add_child(level)
	await wait(3.0)
	check(level.race.is_rolling(), "it would roll")
	check_near(kart.racer.driver.speed, 10.0, 2.0)
	await wait_until(func() -> bool: return not level.race.is_rolling(), 10.0, "the light would turn green")


func test_a_racer_joins_later_and_finds_the_race_by_itself() -> void:
	var level := make_level()
	add_child(level)
	await wait(1.0)
	var late := SphereKart.new(level.grid_pose(0))
	late.add_racer(null)
	level.add_child(late)
	await wait_for_finish([late], 40.0)


func test_a_player_gets_the_input_until_a_bot_takes_over() -> void:
	var level := make_level()
	var kart := add_kart(level)
	kart.racer.player = true
	add_child(level)
	Input.action_press("ui_left", 0.5)
	Input.action_press("ui_down")
	await wait(0.2)
	check_equal([kart.racer.steer, kart.racer.throttle, kart.racer.reverse], [-0.5, 1.0, true])
	Input.action_release("ui_left")
	Input.action_release("ui_down")
	await wait(1.0)
	check_equal(kart.racer.throttle, 0.0)
	kart.racer.player = false
	await wait_for_finish([kart], 40.0)


func test_the_director_holds_back_a_bot_that_leaves_the_player_behind() -> void:
	var level := make_level(0)
	level.race.director = KartwitRace.Director.RUBBER_BAND
	var bot := add_kart(level, 0)
	add_kart(level, 1).racer.player = true
	add_child(level)
	await wait_until(func() -> bool: return bot.racer.power < 0.97, 12.0, "its power would fall")
	level.race.director = KartwitRace.Director.NONE
	await wait(0.1)
	check_equal(bot.racer.power, 1.0)


func test_the_clock_follows_a_pause_and_the_time_scale() -> void:
	var level := make_level()
	var kart := add_kart(level)
	add_child(level)
	await wait(1.0)
	get_tree().paused = true
	var before := kart.racer.driver.time
	await wait(1.0)
	get_tree().paused = false
	Engine.time_scale = 0.0
	await wait(0.5)
	check_near(kart.racer.driver.time, before, 0.04)
	Engine.time_scale = 0.25
	await wait(2.0)
	check_near(kart.racer.driver.time, before + 0.5, 0.05)
	Engine.time_scale = 2.0
	await wait_for_finish([kart], 20.0)


func test_a_restart_clears_the_laps_and_the_items() -> void:
	var level := make_level(0)
	level.race.place_on_grid = true
	var kart := add_kart(level)
	add_child(level)
	await wait(4.0)
	kart.racer.driver.give_item(KartwitItem.new())
	level.race.restart()
	await wait(0.1)
	check(kart.racer.driver.progress < 0.0 and kart.racer.driver.time < 0.2, "it would be back on the grid")
	check_equal(kart.racer.driver.get_item(), null)


func test_the_nodes_can_be_freed_in_any_order() -> void:
	for order: String in ["0123", "0312", "1023", "1302", "2103", "2301", "3012", "3210"]:
		var level := make_level()
		var kart := add_kart(level, 0)
		var other := add_kart(level, 1)
		level.add_child(KartwitOverlay.new())
		add_child(level)
		await wait(0.1)
		var nodes: Array[Node] = [level.race, level.track, level.path, kart]
		for index in order:
			nodes[int(index)].free()
			await wait(0.05)
		check_equal([other.racer.throttle, other.racer.driver.place], [0.0, 0])
		level.free()


func test_a_handler_may_free_the_whole_level() -> void:
	for moment: StringName in [&"prepared", &"started", &"lap_completed"]:
		var level := Level.new(Level.make_curve(1, 0.25), 8.0, 1)
		add_kart(level, 0)
		add_kart(level, 1)
		var id := level.get_instance_id()
		level.race.connect(moment, func(_a: Variant = 0, _b: Variant = 0, _c: Variant = 0) -> void: level.queue_free())
		add_child(level)
		await wait_until(func() -> bool: return not is_instance_id_valid(id), 40.0, "it would be freed")


func test_a_handler_may_free_a_rival_and_the_track_at_once() -> void:
	var level := make_level()
	var kart := add_kart(level, 0)
	for doomed: Node in [add_kart(level, 1), level.track]:
		kart.racer.action_changed.connect(func(_a: String, _b: String) -> void: doomed.free(), CONNECT_ONE_SHOT)
	add_child(level)
	await wait(0.5)
	check_equal([is_instance_valid(level.track), level.race.get_standings()], [false, [kart.racer]])


func test_a_racer_that_is_moved_in_the_tree_keeps_its_race() -> void:
	var level := make_level()
	var kart := add_kart(level)
	add_child(level)
	await wait(2.0)
	kart.reparent(self)
	await wait(0.1)
	check_near(kart.racer.driver.time, 2.1, 0.05)


func test_a_scene_can_be_reloaded_and_races_alike() -> void:
	var progress := PackedFloat32Array()
	get_tree().change_scene_to_file("res://files/first_race.tscn")
	for run in 2:
		await wait(3.0)
		var racer: KartwitRacer3D = get_tree().current_scene.find_child("KartwitRacer3D")
		progress.append(racer.driver.progress)
		get_tree().reload_current_scene()
	await wait(0.1)
	get_tree().unload_current_scene()
	check(progress[0] > 10.0, "it would drive")
	check_near(progress[1], progress[0], 1.0)
