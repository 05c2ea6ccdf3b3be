extends SceneTree
# What eight bots add to a physics frame: the time from just before the race's step to just after it, and then for a
# script to read each one's controls. That includes the add-on's calls to the engine, and the library's update.

const Trials := preload("../support/trials.gd")

const FRAMES := 3600


class Stopwatch:
	extends Node
	var on_frame: Callable

	func _init(priority: int, callback: Callable) -> void:
		process_physics_priority = priority
		on_frame = callback

	func _physics_process(_delta: float) -> void:
		on_frame.call()


var _started_at := 0
var _ours: Array[int] = []
var _frames: Array[int] = []


func _initialize() -> void:
	print("microseconds a physics frame, over the first %d frames of a race of eight" % FRAMES)
	for kind in Trials.KINDS:
		await _measure(kind)
	quit()


func _measure(kind: String) -> void:
	var level := Trials.make_level(2)
	var racers: Array[KartwitRacer3D] = []
	for index in 8:
		var vehicle := Trials.make_vehicle(kind, level.grid_pose(index), index)
		racers.append(vehicle.add_racer(level.race))
		level.add_child(vehicle)
	level.add_child(Stopwatch.new(-101, _start))
	level.add_child(Stopwatch.new(-99, _stop.bind(racers)))
	root.add_child(level)
	for frame in 3: # the first builds the track and the racing line
		await physics_frame
	_ours.clear()
	_frames.clear()
	for frame in FRAMES:
		await physics_frame
	print("%-6s kartwit: %s; the whole frame: %s" % [kind, _summary(_ours), _summary(_frames)])
	level.free()


func _start() -> void:
	var now := Time.get_ticks_usec()
	_frames.append(now - _started_at)
	_started_at = now


func _stop(racers: Array[KartwitRacer3D]) -> void:
	for racer in racers:
		var _controls := Vector4(racer.steer, racer.throttle, racer.brake, float(racer.reverse))
	_ours.append(Time.get_ticks_usec() - _started_at)


func _summary(times: Array[int]) -> String:
	times.sort()
	var total: int = times.reduce(func(sum: int, time: int) -> int: return sum + time)
	var at := func(share: float) -> int: return times[int(share * times.size())]
	return "mean %.0f, median %d, 90th centile %d" % [float(total) / times.size(), at.call(0.5), at.call(0.9)]
