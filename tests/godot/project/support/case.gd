extends Node3D
# What the tests have in common. Each runs in a new one of these, which is in the tree.

const Car := preload("car.gd")
const Level := preload("level.gd")
const SphereKart := preload("sphere_kart.gd")
const Vehicle := preload("vehicle.gd")

const LOG := "user://log"
# Jolt says this on a busy machine, and then waits for its threads.
const JOLT_IS_BEHIND := "WARNING: Jolt Physics job system exceeded"

var _failures := PackedStringArray()
var _checks := 0
var _log_read_to := FileAccess.get_file_as_bytes(LOG).size()


func check(is_true: bool, what: String) -> void:
	_checks += 1
	if not is_true:
		_failures.append("expected that " + what)


func check_equal(found: Variant, wanted: Variant) -> void:
	var is_equal: bool = found == wanted
	check(is_equal, "%s would be %s" % [found, wanted])


func check_near(found: Variant, wanted: float, tolerance: float) -> void:
	var number: float = found
	check(absf(number - wanted) <= tolerance, "%s would be within %s of %s" % [found, tolerance, wanted])


func check_has(text: Variant, part: Variant) -> void:
	check(str(part) in str(text), "\"%s\" would be in: %s" % [part, text])


# Since the last such check, the add-on has reported one error, which has all these words.
func check_error(words: PackedStringArray) -> void:
	var logged := _read_log()
	var is_alone := logged.count("ERROR: ") == 1 and "SCRIPT ERROR" not in logged
	check(is_alone and Array(words).all(logged.contains), "one error would have %s, not: %s" % [words, logged])


func finish() -> PackedStringArray:
	if not FileAccess.file_exists(LOG):
		_failures.append("there is no log to read; run with --log-file " + LOG)
	if _checks == 0:
		_failures.append("it checked nothing")
	var logged := _read_log().replace(JOLT_IS_BEHIND, "")
	if "ERROR: " in logged or "WARNING: " in logged:
		_failures.append("the engine reported: " + logged)
	return _failures


func wait(seconds: float) -> void:
	for frame in ceili(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


# False, and a failure, if it does not come true in time.
func wait_until(is_done: Callable, seconds: float, what: String) -> bool:
	for frame in ceili(seconds * Engine.physics_ticks_per_second):
		if is_done.call():
			break
		await get_tree().physics_frame
	var has_happened: bool = is_done.call()
	check(has_happened, "%s within %s s" % [what, seconds])
	return has_happened


func wait_for_finish(vehicles: Array, seconds: float) -> bool:
	var has_finished := func(vehicle: Vehicle) -> bool: return vehicle.racer.driver.has_finished
	return await wait_until(vehicles.all.bind(has_finished), seconds, "all would finish")


# A level of about 450 m a lap, which is not yet in the tree.
func make_level(laps := 1) -> Level:
	return Level.new(Level.make_curve(1, 0.5), 12.0, laps)


func add_vehicle(level: Level, vehicle: Vehicle) -> Vehicle:
	vehicle.add_racer(level.race)
	level.add_child(vehicle)
	return vehicle


func add_kart(level: Level, slot := 0) -> Vehicle:
	return add_vehicle(level, SphereKart.new(level.grid_pose(slot)))


# The arguments of each emission, as they come.
func listen(emitted: Signal) -> Array[Array]:
	var heard: Array[Array] = []
	emitted.connect(func(a: Variant = null, b: Variant = null, c: Variant = null) -> void: heard.append([a, b, c]))
	return heard


func write_file(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func make_yaml(text: String) -> KartwitFile:
	var file := KartwitFile.new()
	file.text = "kartwit: 1\n" + text
	return file


func _read_log() -> String:
	var bytes := FileAccess.get_file_as_bytes(LOG)
	var fresh := bytes.slice(_log_read_to).get_string_from_utf8()
	_log_read_to = bytes.size()
	return fresh
