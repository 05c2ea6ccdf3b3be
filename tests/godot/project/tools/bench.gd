extends SceneTree
# What eight bots add to a physics frame. Each field races once with kartwit, and then again with no kartwit node,
# by the controls that were recorded. The difference includes all that the engine does for the add-on.
# The bots avoid each other, but their bodies do not collide, since collisions do not repeat exactly.

const Trials := preload("../support/trials.gd")
const Vehicle := preload("../support/vehicle.gd")

const FRAMES := 3600 # the first minute, in which there is most traffic and most to learn
const REPEATS := 4 # each frame counts at its quickest, which leaves out the machine's other work
const SETTING_UP := 3 # frames, in which the track and the racing line are built


# Stands between a vehicle and its racer, to record the controls or to play them back.
class Tape:
	var steer := 0.0
	var throttle := 0.0
	var brake := 0.0
	var reverse := false
	var _frames := PackedVector4Array()

	func run(frame: int, racer: KartwitRacer3D) -> void:
		if racer:
			_frames.resize(FRAMES)
			_frames[frame] = Vector4(racer.steer, racer.throttle, racer.brake, float(racer.reverse))
		steer = _frames[frame].x
		throttle = _frames[frame].y
		brake = _frames[frame].z
		reverse = _frames[frame].w > 0.0


# Runs after the race, and before the vehicles.
class Deck:
	extends Node
	signal ended
	var field: Array[Vehicle] = []
	var microseconds: Array[int] = []
	var _last := 0

	func _physics_process(_delta: float) -> void:
		for vehicle in field:
			(vehicle.pilot as Tape).run(microseconds.size(), vehicle.racer)
		var now := Time.get_ticks_usec()
		microseconds.append(now - _last)
		_last = now
		if microseconds.size() == FRAMES:
			set_physics_process(false)
			ended.emit.call_deferred()


var _endings: Array[Array] = []


func _initialize() -> void:
	for kind in Trials.KINDS:
		var tapes: Array[Tape] = []
		for index in 8:
			tapes.append(Tape.new())
		var with_bots: Array[Array] = []
		var without: Array[Array] = []
		for repeat in REPEATS:
			with_bots.append(await _time_frames(kind, tapes, true))
			without.append(await _time_frames(kind, tapes, false))
		var means := Vector2(_mean_frame(with_bots), _mean_frame(without))
		var line := "eight of %s: a frame takes %.0f µs with kartwit and %.0f without, so it adds %.0f"
		print(line % [kind, means.x, means.y, means.x - means.y])
		if _endings[-1] != _endings[-2]:
			print("The second race went another way, so these do not compare.")
	quit()


func _time_frames(kind: String, tapes: Array[Tape], has_bots: bool) -> Array[int]:
	var level := Trials.make_level(2)
	var deck := Deck.new()
	deck.process_physics_priority = -1
	level.add_child(deck)
	for index in tapes.size():
		var vehicle := Trials.make_vehicle(kind, level.grid_pose(index), index)
		if has_bots:
			vehicle.add_racer(level.race)
		vehicle.body.collision_layer = 0
		vehicle.pilot = tapes[index]
		deck.field.append(vehicle)
		level.add_child(vehicle)
	if not has_bots:
		level.race.free()
	root.add_child(level)
	await deck.ended
	var times := deck.microseconds.slice(SETTING_UP)
	_endings.append(deck.field.map(func(vehicle: Vehicle) -> Vector3: return vehicle.body.position.round()))
	await process_frame
	level.free()
	return times


func _mean_frame(runs: Array[Array]) -> float:
	var total := 0.0
	for frame in runs[0].size():
		total += runs.map(func(run: Array) -> int: return run[frame]).min()
	return total / runs[0].size()
