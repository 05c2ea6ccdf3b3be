extends "../support/case.gd"
# Behaviours as resources, reloading, dumps and baking.

const WITH_MOOD := """kartwit: 1
extends: racer.yaml
channels: {mood: {}}
actions:
  %s: {channel: mood, score: 1}
"""


func test_saving_a_base_file_reloads_it_and_a_mistake_leaves_the_last_good_one() -> void:
	write_file("user://base.yaml", WITH_MOOD % "calm")
	write_file("user://top.yaml", "kartwit: 1\nextends: base.yaml\n")
	var driver := await _start_with(_load("user://top.yaml"))
	check_equal(driver.get_decision("mood")["action"], "calm")
	write_file("user://base.yaml", WITH_MOOD % "wild")
	await wait(1.0)
	check_equal(driver.get_decision("mood")["action"], "wild")
	write_file("user://base.yaml", (WITH_MOOD % "typo").replace("score", "scroe"))
	await wait(2.0)
	check_error(["user://base.yaml:5:", "scroe", "last good"])
	check_equal(driver.get_decision("mood")["action"], "wild")


func test_a_behaviour_that_has_never_loaded_gives_the_stock_racer_until_it_is_mended() -> void:
	var file := make_yaml("actions: [")
	var driver := await _start_with(file)
	check_error(["res://<text"])
	await wait(1.0)
	check(driver.speed > 5.0, "it would drive")
	file.text = WITH_MOOD % "mended"
	await wait(1.0)
	check_equal(driver.get_decision("mood")["action"], "mended")


func test_files_with_a_byte_order_mark_or_windows_line_ends_read_like_clean_ones() -> void:
	var text := (WITH_MOOD % "calme_é").replace("\n", "\r\n")
	var utf8 := PackedByteArray([0xef, 0xbb, 0xbf]) + text.to_utf8_buffer()
	var utf16 := PackedByteArray([0xff, 0xfe]) + text.to_utf16_buffer()
	for bytes: PackedByteArray in [utf8, utf16]:
		var path := "user://façon %d.yaml" % bytes.size()
		FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
		var file := _load(path)
		var driver := await _start_with(file)
		check_equal(driver.get_decision("mood")["action"], "calme_é")
		check_equal(file.text.replace("\r", ""), WITH_MOOD % "calme_é")
		get_child(0).free()


func test_a_file_depends_on_what_it_extends_and_saves_as_its_text() -> void:
	for base: String in ["one.yaml", "two words.yaml", "unused.yaml"]:
		write_file("user://" + base, "kartwit: 1\n")
	var file := make_yaml("# not unused.yaml\nextends: [racer.yaml, one.yaml, 'two words.yaml']\n")
	check_equal(ResourceSaver.save(file, "user://saved.yaml"), OK)
	check_equal(FileAccess.get_file_as_string("user://saved.yaml"), file.text)
	var needed := ResourceLoader.get_dependencies("user://saved.yaml")
	check_equal(Array(needed), ["user://one.yaml", "user://two words.yaml"])


func test_every_built_in_difficulty_personality_and_director_loads() -> void:
	var level := make_level()
	var racer := add_kart(level).racer
	add_child(level)
	for value in KartwitDriver.Personality.size():
		racer.personality = value as KartwitDriver.Personality
		racer.difficulty = value % KartwitDriver.Difficulty.size() as KartwitDriver.Difficulty
		level.race.director = value % KartwitRace.Director.size() as KartwitRace.Director
		await wait(0.2)
		check(racer.driver.get_decision().has("action"), "it would decide")


func test_one_switch_records_a_dump() -> void:
	var level := make_level()
	add_kart(level).racer.racer_name = "Zoë"
	level.race.record = true
	add_child(level)
	await wait(2.0)
	level.race.record = false
	await wait(1.0)
	var lines := Array(FileAccess.get_file_as_string(level.race.dump_path).split("\n", false)).map(JSON.parse_string)
	var decisions := lines.filter(func(line: Dictionary) -> bool: return line["type"] == "decision")
	check_equal(lines[0]["agents"][0]["name"], "Zoë")
	check_near(decisions[-1]["t"], 2.0, 0.2)


func test_what_is_baked_makes_a_new_bot_quicker_on_its_first_lap() -> void:
	var first_laps := PackedFloat32Array()
	for is_baked: bool in [false, true]:
		var level := make_level(1 if is_baked else 2)
		var car := add_vehicle(level, Car.new(level.grid_pose(0)))
		var laps := listen(car.racer.lap_completed)
		if is_baked:
			car.racer.calibration = _load("user://baked/car.yaml")
		else:
			car.racer.bake_path = "user://baked/car.yaml"
		add_child(level)
		await wait_for_finish([car], 60.0)
		check_equal(car.racer.driver.save_vehicle("user://baked/vehicle.yaml"), OK)
		var seconds: float = laps[0][1]
		first_laps.append(seconds)
		level.free()
	check(first_laps[1] < first_laps[0] - 0.2, "the second of %s would be less" % first_laps)


func test_the_overlay_says_what_has_won_and_why() -> void:
	var driver := await _start_with(make_yaml("""
extends: racer.yaml
inputs: {anger: {range: [0, 10]}}
channels: {mood: {}}
actions:
  shout: {channel: mood, score: {input: anger}}
"""))
	driver.set_input("anger", 7)
	var overlay := KartwitOverlay.new()
	add_child(overlay)
	await wait(0.3)
	check_has(overlay.get_text(), "mood  wins because it scores most\nshout\nanger  7")
	driver.force_action("shout")
	await wait(0.3)
	check_has(overlay.get_text(), "mood  wins because the game forces it")


func _load(path: String) -> KartwitFile:
	return ResourceLoader.load(path)


func _start_with(behaviour: KartwitFile) -> KartwitDriver:
	var level := make_level()
	var kart := add_kart(level)
	kart.racer.behaviour = behaviour
	add_child(level)
	await wait(0.2)
	return kart.racer.driver
