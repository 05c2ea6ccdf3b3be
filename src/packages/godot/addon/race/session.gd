@tool
extends RefCounted
# One running of a race, from its grid to its restart.
#
# A signal's handler may free any node, the race's own included. So the signals of a step are emitted last, and each
# node is checked before it is used.

const Body := preload("body.gd")
const Compiled := preload("../files/compiled.gd")
const Course := preload("../track/course.gd")
const Dump := preload("../files/dump.gd")
const Fixtures := preload("fixtures.gd")
const Log := preload("../common/log.gd")
const Rules := preload("rules.gd")
const Seat := preload("seat.gd")

const STEPS_BETWEEN_LOOKS_AT_FILES := 8

var core := KartwitCoreRace.new()
var course: Course
var fixtures: Fixtures
var seats: Dictionary[int, Seat] = {}
var dump := Dump.new()

var _race: KartwitRace
var _rules: Rules
var _director: Compiled
var _next_id := 0
var _steps := 0
var _can_warp := true
var _has_finished := false


# Returns what is wrong, or "".
func open(race: KartwitRace, track: Course) -> String:
	_race = race
	course = track
	_can_warp = race.warps != KartwitRace.Warps.NEVER
	var error := core.create(course.core, race._describe())
	if not error.is_empty():
		return error
	_rules = Rules.new(race, core)
	for button in race.buttons:
		_rules.add_button(button)
	for meter in race.meters:
		if meter:
			_rules.add_meter(meter)
	fixtures = Fixtures.new(race, course, core, _rules)
	return ""


func close() -> void:
	for seat: Seat in seats.values():
		seat.leave()
	seats.clear()
	if fixtures:
		fixtures.restore_all()


func seat_of(driver: KartwitDriver) -> Seat:
	var seat: Seat = seats.get(driver.id)
	return seat if seat and seat.driver == driver else null


func admit(driver: KartwitDriver) -> bool:
	var seat := Seat.new(driver)
	if not seat.join(core, _rules, course.space, _next_id, _race.item_slots):
		return false
	driver._boosts.add_up = _race.boosts_add_up
	seats[_next_id] = seat
	_next_id += 1
	return true


func dismiss(seat: Seat) -> void:
	seats.erase(seats.find_key(seat))
	seat.leave()


func use_director(director: Compiled) -> void:
	if _director:
		_director.reloaded.disconnect(_adopt_director)
	_director = director
	if _director:
		_director.reloaded.connect(_adopt_director)
	_adopt_director()


# The largest of the field, for which the grid is laid out.
func largest_vehicle() -> Dictionary:
	var largest := {"length": 0.0, "width": 0.0, "top_speed": 0.0}
	for seat: Seat in seats.values():
		for key: String in largest:
			largest[key] = max(largest[key], seat.size[key])
	return largest if seats else course.usual_vehicle()


func step(delta: float, is_held: bool) -> void:
	var condition := Body.ON_GRID if is_held else 0
	for seat: Seat in seats.values():
		if not seat.sense(delta, condition):
			dismiss(seat)
			_finish_if_all_have.call_deferred()
	fixtures.send(delta, is_held)
	dump.follow_switch(_race, core, _race.record, _race.dump_path)
	if not Log.check(_race, core.update(delta)):
		return
	dump.write(_race, core)
	var field := seats.values()
	for seat: Seat in field:
		seat.act(delta, is_held)
	var events := core.poll()

	_steps += 1
	if _steps % STEPS_BETWEEN_LOOKS_AT_FILES == 0:
		_watch_files()
	fixtures.announce(delta)
	for event: Dictionary in events:
		_deliver(event, is_held)
	for seat: Seat in field:
		if is_held or not is_instance_valid(seat.driver.node) or not seat.driver._racer:
			continue
		if seat._input:
			seat.act_on_presses()
		elif _can_warp and seat.has_given_up():
			_ask_for_warp(seat.driver)


func _watch_files() -> void:
	for seat: Seat in seats.values():
		seat.watch_files()
	if _director:
		_director.watch()


func _adopt_director() -> void:
	if not _director or _director.core:
		Log.check(_race, core.set_director(_director.core if _director else null))


func _node_of(id: Variant) -> Node:
	var seat: Seat = seats.get(id)
	return seat.driver.node if seat and is_instance_valid(seat.driver.node) else null


func _deliver(event: Dictionary, is_held: bool) -> void:
	var node := _node_of(event["id"])
	if not node:
		return
	var seat: Seat = seats[event["id"]]
	match event["kind"]:
		"action":
			node.emit_signal(&"action_changed", event["action"], event["channel"])
		"lap":
			seat.bake()
			_announce(node, &"lap_completed", &"lap_completed", seat.driver.laps, seat.driver.last_lap)
		"finish":
			_announce(node, &"finished", &"racer_finished", seat.driver.place, seat.driver.time)
			_finish_if_all_have()
		"warp":
			_ask_for_warp(seat.driver)
		"use" when not is_held:
			var slot: int = event["slot"]
			var backwards: bool = event["backwards"]
			seat.driver.use_item(slot, backwards)
		"spot":
			var spot: int = event["spot"]
			fixtures.enter_spot(spot, seat.driver)
		"hit":
			var item: int = event["item"]
			node.emit_signal(&"was_hit", _node_of(event["other"]), _rules.item_of(item))
		"pass":
			node.emit_signal(&"passed", _node_of(event["other"]))


# Emits a racer's signal, and then the race's own with the racer as its first argument.
func _announce(racer: Node, of_racer: StringName, of_race: StringName, count: int, seconds: float) -> void:
	racer.emit_signal(of_racer, count, seconds)
	if is_instance_valid(_race) and is_instance_valid(racer):
		_race.emit_signal(of_race, racer, count, seconds)


func _ask_for_warp(driver: KartwitDriver) -> void:
	driver.node.emit_signal(&"warp_wanted", course.transform_of(driver._racer.warp_pose()))
	if is_instance_valid(_race) and is_instance_valid(driver.node) and _race.warps == KartwitRace.Warps.AUTOMATIC:
		driver.warp()
		driver.stun(maxf(_race.warp_seconds, driver._stun_seconds))


func _finish_if_all_have() -> void:
	if _has_finished or seats.is_empty() or not is_instance_valid(_race):
		return
	for seat: Seat in seats.values():
		if not seat.driver.has_finished:
			return
	_has_finished = true
	_race.finished.emit()
