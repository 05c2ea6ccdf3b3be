@tool
@icon("../icons/race.svg")
class_name KartwitRace
extends Node
## Runs a race on a track: it counts laps and places, and drives the bots.
##
## Give it a [KartwitTrack3D] or a [KartwitTrack2D]. It starts in its first physics frame unless
## [member autostart] is off, and racers may join and leave at any time. It runs before your own nodes'
## [method Node._physics_process], so they read controls that are up to date.

# The running race emits these.
@warning_ignore_start("unused_signal")

## The track is built and the first racers have joined. With ray casts, that takes a few physics frames.
signal prepared
## Another second of the [member countdown] has begun.
signal countdown_ticked(seconds_left: int)
## The racers are let go.
signal started
## A racer has completed a lap.
signal lap_completed(racer: Node, laps: int, lap_seconds: float)
## A racer has completed its last lap.
signal racer_finished(racer: Node, place: int, race_seconds: float)
## Every racer has finished.
signal finished

## What happens to a bot that has fallen off, or cannot get free.
enum Warps {
	AUTOMATIC, ## It emits [signal KartwitRacer3D.warp_wanted], and is put back on the road.
	SIGNAL_ONLY, ## It only emits the signal. Call [method KartwitDriver.warp], or move it yourself.
	NEVER, ## It goes on trying to drive out.
}

## The built-in directors.
enum Director {
	NONE, ## The bots race at their own pace.
	RUBBER_BAND, ## Keeps the field near the players.
	CLIMB, ## Lets a player climb through the field during the race.
}

const Compiled := preload("../files/compiled.gd")
const Course := preload("../track/course.gd")
const EditorWatch := preload("../common/editor_watch.gd")
const Entry := preload("entry.gd")
const Log := preload("../common/log.gd")
const Seat := preload("seat.gd")
const Session := preload("session.gd")
const Setup := preload("setup.gd")
const Space := preload("../common/space.gd")

## The group that every race is in.
const GROUP := &"kartwit_races"

## The [KartwitTrack3D] or [KartwitTrack2D] to race on. Changing it restarts the race.
@export_custom(PROPERTY_HINT_NODE_TYPE, "KartwitTrack3D,KartwitTrack2D") var track: Node:
	set(value):
		track = value
		restart()
## The laps to the finish, or 0 for no finish. This and the rules are read when the race is prepared.
@export_range(0, 20, 1, "or_greater") var laps := 3

@export_group("Start")
## Whether the race starts by itself. If not, the controls are idle until you call [method start].
@export var autostart := true
## How long the racers wait once the race is started.
@export_range(0, 10, 0.1, "or_greater", "suffix:s") var countdown := 0.0
## Moves the first racers to the grid, in the order in which they entered the tree.
@export var place_on_grid := false
## If above 0, the field rolls up to the start line in formation at this speed, and the clocks start there.
@export_range(0, 50, 0.1, "or_greater") var rolling_speed := 0.0

@export_group("Director")
## What holds bots back or urges them on. It changes their pace, and offers [member KartwitRacer3D.power].
@export var director := Director.NONE:
	set(value):
		director = value
		_choose_director()
## A director of your own, in place of a built-in one.
@export var director_file: KartwitFile:
	set(value):
		director_file = value
		_choose_director()

@export_group("Rules")
## What happens to a bot that is stuck.
@export var warps := Warps.AUTOMATIC
## What a warp costs in your game. A bot that knows this warps whenever that is quicker than driving out of trouble.
## At 0 it warps only as a last resort. An automatic warp stuns the racer for this long.
@export_range(0, 10, 0.1, "or_greater", "suffix:s") var warp_seconds := 0.0
## Whether a box gives an item to a racer whose slots are full, in place of its first.
@export var box_replaces_item := false
## Whether a boost adds its speed to those that are running, instead of replacing them.
@export var boosts_add_up := false
## How many items a racer can carry.
@export_range(1, 4) var item_slots := 2
## The meters that every racer has; at most three.
@export var meters: Array[KartwitMeter] = []
## The buttons that a behaviour may [code]press[/code]. See [method KartwitDriver.is_pressing].
@export var buttons := PackedStringArray()
## The fraction of its top speed that a vehicle gains in your game when it is close behind another.
@export_range(0, 0.5, 0.01) var slipstream_gain := 0.0
## Decides the bots' chances and mistakes, and what the boxes give.
@export var random_seed := 1

@export_group("Limits")
## The most racers at one time.
@export_range(1, 128, 1, "or_greater") var max_racers := 32
## The most hazards at one time.
@export_range(0, 1024, 1, "or_greater") var max_hazards := 128
## How often each bot decides. It steers in every physics frame.
@export_range(1, 60, 1, "suffix:Hz") var decision_rate := 15.0

@export_group("Debug")
## Records every decision to [member dump_path], for the command [code]kartwit inspect[/code].
@export var record := false
## Where the dump goes. A new recording replaces the last.
@export var dump_path := "user://kartwit/race.jsonl"

var _session: Session
var _drivers: Array[KartwitDriver] = [] # all that have entered, in order
var _newcomers: Array[KartwitDriver] = []
var _hazards: Array[Node] = [] # those that the session has not been given
var _is_restart_due := false
var _has_failed := false
var _is_start_asked := false
var _countdown_left := INF # until it is started
var _edited_director: Compiled
var _watch := EditorWatch.new()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PHYSICS_PROCESS:
			_step(get_physics_process_delta_time())
		NOTIFICATION_PROCESS:
			if _watch.is_due(self):
				_edited_director = _compile_director()
				_watch.show(self, _get_configuration_warnings())
		NOTIFICATION_ENTER_TREE:
			add_to_group(GROUP)
			_invite()
		NOTIFICATION_READY when Engine.is_editor_hint():
			set_process(true)
		NOTIFICATION_READY:
			if process_physics_priority == 0:
				process_physics_priority = -100
			set_physics_process(true)
		NOTIFICATION_EXIT_TREE when _session:
			for seat: Seat in _session.seats.values():
				seat.idle()
		NOTIFICATION_PREDELETE when _session:
			_session.close()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	for fault: String in [_track_fault(), _edited_director.error if _edited_director else ""]:
		if not fault.is_empty():
			warnings.append(fault)
	if meters.size() > 3:
		warnings.append("A race has at most three meters.")
	return warnings


## Begins the [member countdown], for a race whose [member autostart] is off.
func start() -> void:
	_is_start_asked = true


## Begins again in the next physics frame, with no laps, items or learning. It reads the laps and the rules again.
func restart() -> void:
	_is_restart_due = true
	_is_start_asked = false


## Whether the racers have been let go.
func is_started() -> bool:
	return _session != null and _countdown_left <= 0.0


## Whether the field is still rolling up to the line. See [member rolling_speed].
func is_rolling() -> bool:
	return _session != null and _session.core.is_rolling()


## The racer nodes, from first place to last. Each one's [KartwitDriver] has its laps and times.
func get_standings() -> Array[Node]:
	var drivers := _drivers.filter(_is_racing)
	drivers.sort_custom(func(a: KartwitDriver, b: KartwitDriver) -> bool: return a.place < b.place)
	var racers: Array[Node] = []
	for driver: KartwitDriver in drivers:
		racers.append(driver.node)
	return racers


## The racer whose [member KartwitDriver.id] this is, or [code]null[/code].
func find_racer(id: int) -> Node:
	return _session._node_of(id) if _session else null


## A slot of a staggered grid of [param count], from 0 for pole position. It is on the road's surface, with -Z ahead.
## A track that is found by ray casts has none before [signal prepared].
func get_grid_slot(index: int, count := 8) -> Transform3D:
	return Space.transform_3d(_grid_pose(index, count))


## The same in 2D, with +X ahead.
func get_grid_slot_2d(index: int, count := 8) -> Transform2D:
	return Space.transform_2d(_grid_pose(index, count))


## Tells the bots that the grip of the whole track has changed by a factor, as in rain. 1 puts it back.
func set_grip(factor: float) -> void:
	if _session or Log.check(self, "The race is not prepared yet; call set_grip after its prepared signal."):
		Log.check(self, _session.core.set_grip(0, -1, 0.0, 0.0, factor))


# ---- For the racers and the hazards ----


func _enter(driver: KartwitDriver) -> void:
	if driver not in _drivers:
		_drivers.append(driver)
	if driver not in _newcomers:
		_newcomers.append(driver)


# Racers that were in the tree first have found no race, or one that is further off or is about to be freed.
func _invite() -> void:
	for racer in get_tree().get_nodes_in_group(Setup.GROUP):
		var entry: Entry = racer.get("_entry")
		entry.consider(self)


func _withdraw(driver: KartwitDriver) -> void:
	_drivers.erase(driver)
	_newcomers.erase(driver)
	if _seat_of(driver):
		_session.dismiss(_seat_of(driver))


func _seat_of(driver: KartwitDriver) -> Seat:
	return _session.seat_of(driver) if _session else null


func _add_hazard(hazard: Node) -> void:
	_hazards.append(hazard)


func _describe() -> Dictionary:
	return {
		"laps": laps,
		"random_seed": random_seed,
		"max_racers": max_racers,
		"max_hazards": max_hazards,
		"decision_rate": decision_rate,
		"can_warp": warps != Warps.NEVER,
		"warp_seconds": warp_seconds,
		"item_slots": item_slots,
		"box_replaces_item": box_replaces_item,
		"boosts_add_up": boosts_add_up,
		"slipstream_gain": slipstream_gain,
	}


# ---- Running ----


func _step(delta: float) -> void:
	if _is_restart_due:
		_close()
	if delta <= 0.0 or _has_failed:
		return
	var is_new := not _session
	if is_new and not _open():
		return
	if _newcomers or _hazards:
		_admit()
	var session := _session # it outlives this node, if a signal's handler frees that
	if is_new:
		_line_up()
	if _countdown_left > 0.0:
		_count_down(delta)
	session.step(delta, _countdown_left > 0.0)


func _track_fault() -> String:
	if not is_instance_valid(track) or not (track is KartwitTrack3D or track is KartwitTrack2D):
		return "The race has no track; set its Track to a KartwitTrack3D or a KartwitTrack2D."
	return ""


# Null while the track waits for the physics engine, and after it has failed.
func _course() -> Course:
	if not Log.check(self, _track_fault()):
		_has_failed = true
		return null
	var course: Course = track.call("_get_course", _drivers)
	_has_failed = course != null and not course.error.is_empty()
	return null if _has_failed else course


func _open() -> bool:
	var course := _course()
	if not course:
		return false
	var session := Session.new()
	_has_failed = not Log.check(self, session.open(self, course))
	if _has_failed:
		return false
	_session = session
	_choose_director()
	_invite()
	var hazards := get_tree().get_nodes_in_group(&"kartwit_hazards")
	_hazards.assign(hazards.filter(func(hazard: Node) -> bool: return Setup.race_of(hazard) == self))
	return true


func _close() -> void:
	_is_restart_due = false
	_has_failed = false
	_countdown_left = INF
	_newcomers = _drivers.duplicate()
	if _session:
		for driver in _drivers:
			driver._forget_the_race()
		var session := _session
		_session = null
		session.close()


func _admit() -> void:
	_drivers.assign(_drivers.filter(func(driver: KartwitDriver) -> bool: return is_instance_valid(driver.node)))
	for driver in _newcomers:
		if is_instance_valid(driver.node) and driver.node.is_inside_tree() and not _seat_of(driver):
			if (driver.node is Node2D) == _session.course.space["flat"]:
				_session.admit(driver)
			else:
				Log.check(driver.node, "A racer and its race's track must both be 2D or both be 3D.")
	_newcomers.clear()
	for index in _hazards.size():
		if is_instance_valid(_hazards[index]):
			_session.fixtures.add_hazard(_hazards[index])
	_hazards.clear()


func _line_up() -> void:
	if place_on_grid:
		var field := _session.seats.values()
		for index in field.size():
			var seat: Seat = field[index]
			var pose := _grid_pose(index, field.size())
			if pose:
				seat.driver._body.place(pose)
	if rolling_speed > 0.0:
		Log.check(self, _session.core.begin_rolling_start(rolling_speed, 0))
	prepared.emit()


func _count_down(delta: float) -> void:
	var before := _countdown_left
	if before < INF:
		_countdown_left -= delta
	elif autostart or _is_start_asked:
		_countdown_left = countdown
	else:
		return
	if _countdown_left <= 0.0:
		started.emit()
	elif ceilf(_countdown_left) < ceilf(before):
		countdown_ticked.emit(ceili(_countdown_left))


func _grid_pose(index: int, count: int) -> Dictionary:
	var course := _session.course if _session else _course()
	if not course:
		Log.check(self, "There is no grid until the track is built; wait for the prepared signal.")
		return {}
	var vehicle := _session.largest_vehicle() if _session else course.usual_vehicle()
	var run_up := 4.0 * rolling_speed # four seconds' road
	var pose := course.core.grid_slot(index, maxi(count, index + 1), vehicle, run_up)
	return pose if Log.check(self, str(pose["error"])) else {}


func _compile_director() -> Compiled:
	if director_file:
		return Compiled.shared(Compiled.Kind.DIRECTOR, [director_file])
	if director == Director.NONE:
		return null
	return Compiled.shared(Compiled.Kind.DIRECTOR, [Setup.file_name(Director, director)])


func _choose_director() -> void:
	if _session:
		_session.use_director(_compile_director())


func _is_racing(driver: KartwitDriver) -> bool:
	return is_instance_valid(driver.node) and _seat_of(driver) != null
