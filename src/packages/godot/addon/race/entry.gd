@tool
extends RefCounted
# A racer node's tie to its race. It enters the race that the node's properties name, and passes on their changes.

const Log := preload("../common/log.gd")
const Seat := preload("seat.gd")
const Setup := preload("setup.gd")

var _driver: KartwitDriver
var _race: KartwitRace


func _init(driver: KartwitDriver) -> void:
	_driver = driver


# The node has entered the tree, or has been given another race.
func enter() -> void:
	if Engine.is_editor_hint() or not _driver.node.is_inside_tree():
		return
	if not _try_to_enter():
		_enter_or_complain.call_deferred() # the race may be the next node to enter the tree


# A race has come. A racer that is not yet racing, or whose race has gone, enters it if it is now the nearest.
func consider(race: KartwitRace) -> void:
	if Setup.is_lasting(_race) and (_race == race or _seat()):
		return
	if Setup.race_of(_driver.node) == race:
		enter()


# It joins afresh, as it must with another body.
func enter_again() -> void:
	withdraw()
	enter()


func withdraw() -> void:
	if is_instance_valid(_race):
		_race._withdraw(_driver)
	_race = null


func change_driver() -> void:
	if _seat():
		_seat().change_driver()


func change_vehicle() -> void:
	if _seat():
		_seat().change_vehicle(_race._session.course.space)
	else:
		enter() # it may have been refused for the old figures


func _seat() -> Seat:
	return _race._seat_of(_driver) if is_instance_valid(_race) else null


func _try_to_enter() -> bool:
	var race := Setup.race_of(_driver.node)
	if not is_instance_valid(_race) or race != _race:
		withdraw()
	_race = race
	if race:
		race._enter(_driver)
	return race != null


func _enter_or_complain() -> void:
	if is_instance_valid(_driver.node) and _driver.node.is_inside_tree() and not _try_to_enter():
		Log.check(_driver.node, "There is no race; add a KartwitRace to the scene, and set this racer's race to it.")
