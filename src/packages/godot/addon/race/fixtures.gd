@tool
extends RefCounted
# The things in a race that are not racers: the track's spots and gates, and the hazards. Their 2D and 3D nodes have
# the same properties, which are read by name.

const Course := preload("../track/course.gd")
const Log := preload("../common/log.gd")
const Rules := preload("rules.gd")
const Space := preload("../common/space.gd")


class Hazard:
	var node: Node
	var handle := [] # the library's; the core fills it
	var position := Vector3.INF


var _course: Course
var _core: KartwitCoreRace
var _rules: Rules
var _hazards: Array[Hazard] = []
var _empty_spots: Dictionary[int, float] = {} # seconds until each is restored
var _clock := 0.0 # s since the start, for the gates' timetables
var _box_replaces_item: bool
var _random := RandomNumberGenerator.new()


func _init(race: KartwitRace, course: Course, core: KartwitCoreRace, rules: Rules) -> void:
	_course = course
	_core = core
	_rules = rules
	_random.seed = race.random_seed
	_box_replaces_item = race.box_replaces_item


func add_hazard(node: Node) -> void:
	if not _hazards.any(func(hazard: Hazard) -> bool: return hazard.node == node):
		_hazards.append(Hazard.new())
		_hazards[-1].node = node


# Tells the library how things stand.
func send(delta: float, is_held: bool) -> void:
	_clock += 0.0 if is_held else delta
	for index in _course.gates.size():
		if is_instance_valid(_course.gates[index]):
			_send_gate(index, _course.gates[index])
		else:
			_core.set_gate(index, true, -1.0)
	for index in range(_hazards.size() - 1, -1, -1):
		if not _send_hazard(_hazards[index], delta):
			_core.remove_hazard(_hazards[index].handle)
			_hazards.remove_at(index)


# Makes the changes that emit signals.
func announce(delta: float) -> void:
	for index in _course.gates.size():
		if is_instance_valid(_course.gates[index]):
			var timetable := _timetable(_course.gates[index])
			if timetable != 0.0:
				_course.gates[index].set("open", timetable > 0.0)
	for index: int in _empty_spots.keys():
		if _empty_spots.has(index):
			_empty_spots[index] -= delta
			if _empty_spots[index] <= 0.0:
				_restore(index)


func restore_all() -> void:
	for index: int in _empty_spots.keys():
		_restore(index)


func enter_spot(index: int, driver: KartwitDriver) -> void:
	if _empty_spots.has(index) or not is_instance_valid(_course.spots[index]):
		return
	var spot := _course.spots[index]
	var items: Array[KartwitItem] = spot.get("items")
	var item: KartwitItem = items[_random.randi() % items.size()] if items else null
	var has_given := driver.give_item(item)
	if item and not has_given and _box_replaces_item:
		driver.set_item(0, item)
		has_given = true
	for meter in _rules.meters:
		var amount: float = meter.pickups.get(spot.get("tag"), 0.0)
		driver.set_meter(meter, driver.get_meter(meter) + amount)
	var boost: float = spot.get("boost")
	var boost_seconds: float = spot.get("boost_seconds")
	if boost != 1.0:
		driver.boost(boost, boost_seconds)
	var respawn_seconds: float = spot.get("respawn_seconds")
	if respawn_seconds > 0.0 and spot.get("tag") not in Course.LASTING_TAGS:
		_empty_spots[index] = respawn_seconds
		_core.set_spot(index, respawn_seconds)
		spot.set("visible", false)
	spot.emit_signal(&"entered", driver.node)
	if has_given and is_instance_valid(driver.node):
		driver.node.emit_signal(&"item_collected", item)


func _restore(index: int) -> void:
	_empty_spots.erase(index)
	if is_instance_valid(_course.spots[index]):
		_course.spots[index].set("visible", true)
		_course.spots[index].emit_signal(&"restored")


# The seconds until a gate next changes: positive while it is open, negative while it is shut, and 0 with no timetable.
func _timetable(gate: Node) -> float:
	var open: float = gate.get("open_seconds")
	var shut: float = gate.get("shut_seconds")
	if open <= 0.0 or shut <= 0.0:
		return 0.0
	var phase: float = gate.get("phase")
	var into := fposmod(_clock + phase, open + shut)
	return open - into if into < open else into - open - shut


func _send_gate(index: int, gate: Node) -> void:
	var timetable := _timetable(gate)
	if timetable != 0.0:
		_core.set_gate(index, timetable > 0.0, absf(timetable))
	else:
		var is_open: bool = gate.get("open")
		_core.set_gate(index, is_open, -1.0)


# False if it is a hazard no more.
func _send_hazard(hazard: Hazard, delta: float) -> bool:
	if not is_instance_valid(hazard.node) or not hazard.node.is_inside_tree():
		return false
	var node := hazard.node
	var position := Space.position_of(node)
	var velocity := (position - hazard.position) / delta if hazard.position.is_finite() else Vector3.ZERO
	hazard.position = position
	var figures: Vector3 = node.call("_figures")
	var sender := KartwitDriver._core_of(node.get("sender"))
	var target := KartwitDriver._core_of(node.get("target"))
	return Log.check(node, _core.put_hazard(hazard.handle, position, velocity, figures, sender, target))
