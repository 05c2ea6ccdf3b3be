extends Node
# Plays each of the demo's scenes, and checks that it shows what it is there to show. check.sh adds it to the demo as
# an autoload, so that it also runs in an exported pack.

var _failures := 0
var _counts: Dictionary[String, int] = {}


func _ready() -> void:
	await _wait(0.1)
	await _drive_as_the_player()
	await _play_kart_race()
	for scene: String in ["first_race/first_race", "sphere_kart/sphere_race", "top_down/top_down"]:
		await _play_a_lap(scene)
	await _play_village()
	print("the demo has %d failures" % _failures)
	get_tree().quit(int(_failures > 0))


func _drive_as_the_player() -> void:
	await _choose("Easy")
	var player: KartwitRacer3D = get_tree().current_scene.get("player")
	_press_key(KEY_UP, true)
	await _wait(5.0)
	_check(player.driver.speed > 15.0, "the up key to drive the player's kart")
	_press_key(KEY_RIGHT, true)
	_press_key(KEY_SHIFT, true)
	await _wait(0.2)
	_check(player.driver.drift_direction == 1, "shift to drift")
	for key: Key in [KEY_UP, KEY_RIGHT, KEY_SHIFT]:
		_press_key(key, false)
	var used: Array[KartwitItem] = []
	player.item_used.connect(func(item: KartwitItem, _backwards: bool) -> void: used.append(item))
	player.driver.set_item(0, KartwitItem.new())
	player.driver.get_item().role = "flag"
	for key: Key in [KEY_SPACE, KEY_ESCAPE]:
		_press_key(key, true)
		await _wait(0.1)
		_press_key(key, false)
	_check(used.size() == 1, "the space bar to use an item")


func _choose(title: String) -> void:
	for button: Button in get_tree().current_scene.find_children("*", "Button", true, false):
		if button.text == title:
			button.pressed.emit()
	await _wait(0.1)


func _press_key(key: Key, is_down: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)


func _play_kart_race() -> void:
	await _choose("Watch")
	var racers := _racers()
	for racer: KartwitRacer3D in racers:
		racer.item_used.connect(func(item: KartwitItem, _backwards: bool) -> void: _count(item.role))
		racer.was_hit.connect(_count.bind("hit").unbind(2))
		racer.warp_wanted.connect(_count.bind("warp").unbind(1))
	for step in 1500:
		await _wait(0.1)
		for racer: KartwitRacer3D in racers:
			_watch_kart(racer)
		if racers.all(func(racer: KartwitRacer3D) -> bool: return racer.driver.has_finished):
			_count("finish")
			break
	print("# seen in the kart race: ", _counts)
	_check(racers.size() == 8, "eight karts")
	for sight: String in ["finish", "projectile", "trap", "boost", "hit", "charged drift", "shortcut", "horn"]:
		_check(_counts.has(sight), "in the kart race: " + sight)


func _watch_kart(racer: KartwitRacer3D) -> void:
	var track: KartwitTrack3D = get_tree().current_scene.get_node("KartwitTrack3D")
	if racer.driver.drift_seconds > 0.7:
		_count("charged drift")
	if racer.driver.is_pressing("horn"):
		_count("horn")
	if racer.driver.is_off_road:
		_count("off road")
	if track.locate(racer.global_position)["road"] == 1:
		_count("shortcut")


func _play_a_lap(scene: String) -> void:
	get_tree().change_scene_to_file("res://%s.tscn" % scene)
	await _wait(0.1)
	_counts.clear()
	for racer in _racers():
		racer.connect(&"warp_wanted", _count.bind("warp").unbind(1))
	await _wait(35.0)
	for racer in _racers():
		var driver: KartwitDriver = racer.get("driver")
		print("# %s: a lap of %.1f s" % [scene, driver.best_lap])
		_check(driver.laps > 0 and not _counts.has("warp"), "a lap with no warp in " + scene)
	_check(not _racers().is_empty(), "a racer in " + scene)


func _play_village() -> void:
	get_tree().change_scene_to_file("res://village/village.tscn")
	await _wait(0.1)
	for agent: KartwitAgent in get_tree().get_nodes_in_group(KartwitAgent.GROUP):
		agent.action_changed.connect(func(action: String, _channel: String) -> void: _count(action))
	await _wait(45.0)
	for action: String in ["find_food", "eat", "sleep"]:
		_check(_counts.has(action), "in the village: " + action)


func _racers() -> Array[Node]:
	return get_tree().get_nodes_in_group(&"kartwit_racers")


func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds, true, true).timeout


func _count(sight: String) -> void:
	_counts[sight] = _counts.get(sight, 0) + 1


func _check(is_true: bool, what: String) -> void:
	if not is_true:
		_failures += 1
		printerr("expected " + what)
